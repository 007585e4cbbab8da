// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[0.75, -0.125, 0.5, -0.875]> : vector<4xf32>) : vector<4xf32>
  %b = llvm.mlir.constant(dense<[2.5, 0.5, 7.25, 3.5]> : vector<4xf32>) : vector<4xf32>
  %c = llvm.mlir.constant(dense<[-2.5, 0x7FC00000, 1.5, -0.25]> : vector<4xf32>) : vector<4xf32>
  %0 = llvm.fadd %b, %a : vector<4xf32>
  vector.print %0 : vector<4xf32>
  %1 = llvm.fsub %b, %a : vector<4xf32>
  vector.print %1 : vector<4xf32>
  %2 = llvm.fmul %b, %a : vector<4xf32>
  vector.print %2 : vector<4xf32>
  %3 = llvm.fdiv %b, %a : vector<4xf32>
  vector.print %3 : vector<4xf32>
  %4 = llvm.frem %b, %a : vector<4xf32>
  vector.print %4 : vector<4xf32>
  %5 = llvm.fneg %a : vector<4xf32>
  vector.print %5 : vector<4xf32>
  %6 = llvm.fcmp "_false" %a, %c : vector<4xf32>
  vector.print %6 : vector<4xi1>
  %7 = llvm.fcmp "oeq" %a, %c : vector<4xf32>
  vector.print %7 : vector<4xi1>
  %8 = llvm.fcmp "ogt" %a, %c : vector<4xf32>
  vector.print %8 : vector<4xi1>
  %9 = llvm.fcmp "oge" %a, %c : vector<4xf32>
  vector.print %9 : vector<4xi1>
  %10 = llvm.fcmp "olt" %a, %c : vector<4xf32>
  vector.print %10 : vector<4xi1>
  %11 = llvm.fcmp "ole" %a, %c : vector<4xf32>
  vector.print %11 : vector<4xi1>
  %12 = llvm.fcmp "one" %a, %c : vector<4xf32>
  vector.print %12 : vector<4xi1>
  %13 = llvm.fcmp "ord" %a, %c : vector<4xf32>
  vector.print %13 : vector<4xi1>
  %14 = llvm.fcmp "ueq" %a, %c : vector<4xf32>
  vector.print %14 : vector<4xi1>
  %15 = llvm.fcmp "ugt" %a, %c : vector<4xf32>
  vector.print %15 : vector<4xi1>
  %16 = llvm.fcmp "uge" %a, %c : vector<4xf32>
  vector.print %16 : vector<4xi1>
  %17 = llvm.fcmp "ult" %a, %c : vector<4xf32>
  vector.print %17 : vector<4xi1>
  %18 = llvm.fcmp "ule" %a, %c : vector<4xf32>
  vector.print %18 : vector<4xi1>
  %19 = llvm.fcmp "une" %a, %c : vector<4xf32>
  vector.print %19 : vector<4xi1>
  %20 = llvm.fcmp "uno" %a, %c : vector<4xf32>
  vector.print %20 : vector<4xi1>
  %21 = llvm.fcmp "_true" %a, %c : vector<4xf32>
  vector.print %21 : vector<4xi1>
  %22 = "llvm.intr.acos"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %22 : vector<4xf32>
  %23 = "llvm.intr.asin"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %23 : vector<4xf32>
  %24 = "llvm.intr.atan"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %24 : vector<4xf32>
  %25 = "llvm.intr.cos"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %25 : vector<4xf32>
  %26 = "llvm.intr.cosh"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %26 : vector<4xf32>
  %27 = "llvm.intr.sin"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %27 : vector<4xf32>
  %28 = "llvm.intr.sinh"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %28 : vector<4xf32>
  %29 = "llvm.intr.tan"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %29 : vector<4xf32>
  %30 = "llvm.intr.tanh"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %30 : vector<4xf32>
  %31 = "llvm.intr.exp"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %31 : vector<4xf32>
  %32 = "llvm.intr.exp2"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %32 : vector<4xf32>
  %33 = "llvm.intr.exp10"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %33 : vector<4xf32>
  %34 = "llvm.intr.fabs"(%a) : (vector<4xf32>) -> vector<4xf32>
  vector.print %34 : vector<4xf32>
  %35 = "llvm.intr.log"(%b) : (vector<4xf32>) -> vector<4xf32>
  vector.print %35 : vector<4xf32>
  %36 = "llvm.intr.log10"(%b) : (vector<4xf32>) -> vector<4xf32>
  vector.print %36 : vector<4xf32>
  %37 = "llvm.intr.log2"(%b) : (vector<4xf32>) -> vector<4xf32>
  vector.print %37 : vector<4xf32>
  %38 = "llvm.intr.sqrt"(%b) : (vector<4xf32>) -> vector<4xf32>
  vector.print %38 : vector<4xf32>
  %39 = "llvm.intr.ceil"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %39 : vector<4xf32>
  %40 = "llvm.intr.floor"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %40 : vector<4xf32>
  %41 = "llvm.intr.round"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %41 : vector<4xf32>
  %42 = "llvm.intr.roundeven"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %42 : vector<4xf32>
  %43 = "llvm.intr.rint"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %43 : vector<4xf32>
  %44 = "llvm.intr.nearbyint"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %44 : vector<4xf32>
  %45 = "llvm.intr.trunc"(%c) : (vector<4xf32>) -> vector<4xf32>
  vector.print %45 : vector<4xf32>
  %46 = "llvm.intr.atan2"(%a, %b) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %46 : vector<4xf32>
  %47 = "llvm.intr.copysign"(%b, %a) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %47 : vector<4xf32>
  %48 = "llvm.intr.pow"(%b, %a) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %48 : vector<4xf32>
  %49 = "llvm.intr.maxnum"(%a, %c) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %49 : vector<4xf32>
  %50 = "llvm.intr.minnum"(%a, %c) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %50 : vector<4xf32>
  %51 = "llvm.intr.maximum"(%a, %c) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %51 : vector<4xf32>
  %52 = "llvm.intr.minimum"(%a, %c) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %52 : vector<4xf32>
  %53 = "llvm.intr.fma"(%a, %b, %c) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %53 : vector<4xf32>
  %54 = "llvm.intr.fmuladd"(%a, %b, %c) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.print %54 : vector<4xf32>
  %55 = "llvm.intr.sincos"(%a) : (vector<4xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  %r55.0 = llvm.extractvalue %55[0] : !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  vector.print %r55.0 : vector<4xf32>
  %r55.1 = llvm.extractvalue %55[1] : !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  vector.print %r55.1 : vector<4xf32>
  %56 = "llvm.intr.is.fpclass"(%c) {bit = 3 : i32} : (vector<4xf32>) -> vector<4xi1>
  vector.print %56 : vector<4xi1>
  %57 = "llvm.intr.is.fpclass"(%c) {bit = 8 : i32} : (vector<4xf32>) -> vector<4xi1>
  vector.print %57 : vector<4xi1>
  %58 = "llvm.intr.is.fpclass"(%c) {bit = 256 : i32} : (vector<4xf32>) -> vector<4xi1>
  vector.print %58 : vector<4xi1>
  %59 = "llvm.intr.vector.reduce.fmax"(%c) : (vector<4xf32>) -> f32
  vector.print %59 : f32
  %60 = "llvm.intr.vector.reduce.fmin"(%c) : (vector<4xf32>) -> f32
  vector.print %60 : f32
  %61 = "llvm.intr.vector.reduce.fmaximum"(%c) : (vector<4xf32>) -> f32
  vector.print %61 : f32
  %62 = "llvm.intr.vector.reduce.fminimum"(%c) : (vector<4xf32>) -> f32
  vector.print %62 : f32
  %63 = llvm.fptosi %b : vector<4xf32> to vector<4xi32>
  vector.print %63 : vector<4xi32>
  %64 = llvm.fptoui %b : vector<4xf32> to vector<4xi32>
  vector.print %64 : vector<4xi32>
  %65 = llvm.fpext %a : vector<4xf32> to vector<4xf64>
  vector.print %65 : vector<4xf64>
  %66 = llvm.bitcast %a : vector<4xf32> to vector<4xi32>
  vector.print %66 : vector<4xi32>
  llvm.return
}

// CHECK: ( 3.25, 0.375, 7.75, 2.625 )
// CHECK-NEXT: ( 1.75, 0.625, 6.75, 4.375 )
// CHECK-NEXT: ( 1.875, -0.0625, 3.625, -3.0625 )
// CHECK-NEXT: ( 3.33333, -4, 14.5, -4 )
// CHECK-NEXT: ( 0.25, 0, 0.25, 0 )
// CHECK-NEXT: ( -0.75, 0.125, -0.5, 0.875 )
// CHECK-NEXT: ( 0, 0, 0, 0 )
// CHECK-NEXT: ( 0, 0, 0, 0 )
// CHECK-NEXT: ( 1, 0, 0, 0 )
// CHECK-NEXT: ( 1, 0, 0, 0 )
// CHECK-NEXT: ( 0, 0, 1, 1 )
// CHECK-NEXT: ( 0, 0, 1, 1 )
// CHECK-NEXT: ( 1, 0, 1, 1 )
// CHECK-NEXT: ( 1, 0, 1, 1 )
// CHECK-NEXT: ( 0, 1, 0, 0 )
// CHECK-NEXT: ( 1, 1, 0, 0 )
// CHECK-NEXT: ( 1, 1, 0, 0 )
// CHECK-NEXT: ( 0, 1, 1, 1 )
// CHECK-NEXT: ( 0, 1, 1, 1 )
// CHECK-NEXT: ( 1, 1, 1, 1 )
// CHECK-NEXT: ( 0, 1, 0, 0 )
// CHECK-NEXT: ( 1, 1, 1, 1 )
// CHECK-NEXT: ( 0.722734, 1.69612, 1.0472, 2.63623 )
// CHECK-NEXT: ( 0.848062, -0.125328, 0.523599, -1.06544 )
// CHECK-NEXT: ( 0.643501, -0.124355, 0.463648, -0.71883 )
// CHECK-NEXT: ( 0.731689, 0.992198, 0.877583, 0.640997 )
// CHECK-NEXT: ( 1.29468, 1.00782, 1.12763, 1.40787 )
// CHECK-NEXT: ( 0.681639, -0.124675, 0.479426, -0.767543 )
// CHECK-NEXT: ( 0.822317, -0.125326, 0.521095, -0.991007 )
// CHECK-NEXT: ( 0.931596, -0.125655, 0.546302, -1.19742 )
// CHECK-NEXT: ( 0.635149, -0.124353, 0.462117, -0.703906 )
// CHECK-NEXT: ( 2.117, 0.882497, 1.64872, 0.416862 )
// CHECK-NEXT: ( 1.68179, 0.917004, 1.41421, 0.545254 )
// CHECK-NEXT: ( 5.62341, 0.749894, 3.16228, 0.133352 )
// CHECK-NEXT: ( 0.75, 0.125, 0.5, 0.875 )
// CHECK-NEXT: ( 0.916291, -0.693147, 1.981, 1.25276 )
// CHECK-NEXT: ( 0.39794, -0.30103, 0.860338, 0.544068 )
// CHECK-NEXT: ( 1.32193, -1, 2.85798, 1.80735 )
// CHECK-NEXT: ( 1.58114, 0.707107, 2.69258, 1.87083 )
// CHECK-NEXT: ( -2, nan, 2, -0 )
// CHECK-NEXT: ( -3, nan, 1, -1 )
// CHECK-NEXT: ( -3, nan, 2, -0 )
// CHECK-NEXT: ( -2, nan, 2, -0 )
// CHECK-NEXT: ( -2, nan, 2, -0 )
// CHECK-NEXT: ( -2, nan, 2, -0 )
// CHECK-NEXT: ( -2, nan, 1, -0 )
// CHECK-NEXT: ( 0.291457, -0.244979, 0.0688565, -0.244979 )
// CHECK-NEXT: ( 2.5, -0.5, 7.25, -3.5 )
// CHECK-NEXT: ( 1.98818, 1.09051, 2.69258, 0.334149 )
// CHECK-NEXT: ( 0.75, -0.125, 1.5, -0.25 )
// CHECK-NEXT: ( -2.5, -0.125, 0.5, -0.875 )
// CHECK-NEXT: ( 0.75, nan, 1.5, -0.25 )
// CHECK-NEXT: ( -2.5, nan, 0.5, -0.875 )
// CHECK-NEXT: ( -0.625, nan, 5.125, -3.3125 )
// CHECK-NEXT: ( -0.625, nan, 5.125, -3.3125 )
// CHECK-NEXT: ( 0.681639, -0.124675, 0.479426, -0.767543 )
// CHECK-NEXT: ( 0.731689, 0.992198, 0.877583, 0.640997 )
// CHECK-NEXT: ( 0, 1, 0, 0 )
// CHECK-NEXT: ( 1, 0, 0, 1 )
// CHECK-NEXT: ( 0, 0, 1, 0 )
// CHECK-NEXT: 1.5
// CHECK-NEXT: -2.5
// CHECK-NEXT: nan
// CHECK-NEXT: nan
// CHECK-NEXT: ( 2, 0, 7, 3 )
// CHECK-NEXT: ( 2, 0, 7, 3 )
// CHECK-NEXT: ( 0.75, -0.125, 0.5, -0.875 )
// CHECK-NEXT: ( 1061158912, -1107296256, 1056964608, -1084227584 )
