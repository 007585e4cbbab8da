// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[-7, 2147483647, 96, -2147483647]> : vector<4xi32>) : vector<4xi32>
  %b = llvm.mlir.constant(dense<[3, 5, -40, 9]> : vector<4xi32>) : vector<4xi32>
  %n = llvm.mlir.constant(dense<[1, 0, 31, 7]> : vector<4xi32>) : vector<4xi32>
  %0 = llvm.add %a, %b : vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = llvm.sub %a, %b : vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = llvm.mul %a, %b : vector<4xi32>
  vector.print %2 : vector<4xi32>
  %3 = llvm.sdiv %a, %b : vector<4xi32>
  vector.print %3 : vector<4xi32>
  %4 = llvm.udiv %a, %b : vector<4xi32>
  vector.print %4 : vector<4xi32>
  %5 = llvm.srem %a, %b : vector<4xi32>
  vector.print %5 : vector<4xi32>
  %6 = llvm.urem %a, %b : vector<4xi32>
  vector.print %6 : vector<4xi32>
  %7 = llvm.and %a, %b : vector<4xi32>
  vector.print %7 : vector<4xi32>
  %8 = llvm.or %a, %b : vector<4xi32>
  vector.print %8 : vector<4xi32>
  %9 = llvm.xor %a, %b : vector<4xi32>
  vector.print %9 : vector<4xi32>
  %10 = llvm.shl %a, %n : vector<4xi32>
  vector.print %10 : vector<4xi32>
  %11 = llvm.ashr %a, %n : vector<4xi32>
  vector.print %11 : vector<4xi32>
  %12 = llvm.lshr %a, %n : vector<4xi32>
  vector.print %12 : vector<4xi32>
  %13 = llvm.icmp "eq" %a, %b : vector<4xi32>
  vector.print %13 : vector<4xi1>
  %14 = llvm.icmp "ne" %a, %b : vector<4xi32>
  vector.print %14 : vector<4xi1>
  %15 = llvm.icmp "slt" %a, %b : vector<4xi32>
  vector.print %15 : vector<4xi1>
  %16 = llvm.icmp "sle" %a, %b : vector<4xi32>
  vector.print %16 : vector<4xi1>
  %17 = llvm.icmp "sgt" %a, %b : vector<4xi32>
  vector.print %17 : vector<4xi1>
  %18 = llvm.icmp "sge" %a, %b : vector<4xi32>
  vector.print %18 : vector<4xi1>
  %19 = llvm.icmp "ult" %a, %b : vector<4xi32>
  vector.print %19 : vector<4xi1>
  %20 = llvm.icmp "ule" %a, %b : vector<4xi32>
  vector.print %20 : vector<4xi1>
  %21 = llvm.icmp "ugt" %a, %b : vector<4xi32>
  vector.print %21 : vector<4xi1>
  %22 = llvm.icmp "uge" %a, %b : vector<4xi32>
  vector.print %22 : vector<4xi1>
  %23 = llvm.freeze %a : vector<4xi32>
  vector.print %23 : vector<4xi32>
  %24 = "llvm.intr.smax"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %24 : vector<4xi32>
  %25 = "llvm.intr.smin"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %25 : vector<4xi32>
  %26 = "llvm.intr.umax"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %26 : vector<4xi32>
  %27 = "llvm.intr.umin"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %27 : vector<4xi32>
  %28 = "llvm.intr.scmp"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %28 : vector<4xi32>
  %29 = "llvm.intr.ucmp"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %29 : vector<4xi32>
  %30 = "llvm.intr.sadd.sat"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %30 : vector<4xi32>
  %31 = "llvm.intr.uadd.sat"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %31 : vector<4xi32>
  %32 = "llvm.intr.ssub.sat"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %32 : vector<4xi32>
  %33 = "llvm.intr.usub.sat"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %33 : vector<4xi32>
  %34 = "llvm.intr.ctpop"(%a) : (vector<4xi32>) -> vector<4xi32>
  vector.print %34 : vector<4xi32>
  %35 = "llvm.intr.bitreverse"(%a) : (vector<4xi32>) -> vector<4xi32>
  vector.print %35 : vector<4xi32>
  %36 = "llvm.intr.bswap"(%a) : (vector<4xi32>) -> vector<4xi32>
  vector.print %36 : vector<4xi32>
  %37 = "llvm.intr.fshl"(%a, %b, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %37 : vector<4xi32>
  %38 = "llvm.intr.fshr"(%a, %b, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  vector.print %38 : vector<4xi32>
  %39 = "llvm.intr.abs"(%a) {is_int_min_poison = true} : (vector<4xi32>) -> vector<4xi32>
  vector.print %39 : vector<4xi32>
  %40 = "llvm.intr.ctlz"(%n) {is_zero_poison = false} : (vector<4xi32>) -> vector<4xi32>
  vector.print %40 : vector<4xi32>
  %41 = "llvm.intr.cttz"(%n) {is_zero_poison = false} : (vector<4xi32>) -> vector<4xi32>
  vector.print %41 : vector<4xi32>
  %42 = "llvm.intr.sadd.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r42.0 = llvm.extractvalue %42[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r42.0 : vector<4xi32>
  %r42.1 = llvm.extractvalue %42[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r42.1 : vector<4xi1>
  %43 = "llvm.intr.uadd.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r43.0 = llvm.extractvalue %43[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r43.0 : vector<4xi32>
  %r43.1 = llvm.extractvalue %43[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r43.1 : vector<4xi1>
  %44 = "llvm.intr.ssub.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r44.0 = llvm.extractvalue %44[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r44.0 : vector<4xi32>
  %r44.1 = llvm.extractvalue %44[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r44.1 : vector<4xi1>
  %45 = "llvm.intr.usub.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r45.0 = llvm.extractvalue %45[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r45.0 : vector<4xi32>
  %r45.1 = llvm.extractvalue %45[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r45.1 : vector<4xi1>
  %46 = "llvm.intr.smul.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r46.0 = llvm.extractvalue %46[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r46.0 : vector<4xi32>
  %r46.1 = llvm.extractvalue %46[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r46.1 : vector<4xi1>
  %47 = "llvm.intr.umul.with.overflow"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %r47.0 = llvm.extractvalue %47[0] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r47.0 : vector<4xi32>
  %r47.1 = llvm.extractvalue %47[1] : !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  vector.print %r47.1 : vector<4xi1>
  %48 = "llvm.intr.vector.reduce.add"(%b) : (vector<4xi32>) -> i32
  vector.print %48 : i32
  %49 = "llvm.intr.vector.reduce.mul"(%b) : (vector<4xi32>) -> i32
  vector.print %49 : i32
  %50 = "llvm.intr.vector.reduce.and"(%b) : (vector<4xi32>) -> i32
  vector.print %50 : i32
  %51 = "llvm.intr.vector.reduce.or"(%b) : (vector<4xi32>) -> i32
  vector.print %51 : i32
  %52 = "llvm.intr.vector.reduce.xor"(%b) : (vector<4xi32>) -> i32
  vector.print %52 : i32
  %53 = "llvm.intr.vector.reduce.smax"(%b) : (vector<4xi32>) -> i32
  vector.print %53 : i32
  %54 = "llvm.intr.vector.reduce.smin"(%b) : (vector<4xi32>) -> i32
  vector.print %54 : i32
  %55 = "llvm.intr.vector.reduce.umax"(%b) : (vector<4xi32>) -> i32
  vector.print %55 : i32
  %56 = "llvm.intr.vector.reduce.umin"(%b) : (vector<4xi32>) -> i32
  vector.print %56 : i32
  %57 = llvm.sext %a : vector<4xi32> to vector<4xi64>
  vector.print %57 : vector<4xi64>
  %58 = llvm.zext %a : vector<4xi32> to vector<4xi64>
  vector.print %58 : vector<4xi64>
  %59 = llvm.trunc %a : vector<4xi32> to vector<4xi8>
  vector.print %59 : vector<4xi8>
  %60 = llvm.sitofp %a : vector<4xi32> to vector<4xf32>
  vector.print %60 : vector<4xf32>
  %61 = llvm.uitofp %a : vector<4xi32> to vector<4xf32>
  vector.print %61 : vector<4xf32>
  %62 = llvm.bitcast %a : vector<4xi32> to vector<8xi16>
  vector.print %62 : vector<8xi16>
  llvm.return
}

// CHECK: ( -4, -2147483644, 56, -2147483638 )
// CHECK-NEXT: ( -10, 2147483642, 136, 2147483640 )
// CHECK-NEXT: ( -21, 2147483643, -3840, -2147483639 )
// CHECK-NEXT: ( -2, 429496729, -2, -238609294 )
// CHECK-NEXT: ( 1431655763, 429496729, 0, 238609294 )
// CHECK-NEXT: ( -1, 2, 16, -1 )
// CHECK-NEXT: ( 0, 2, 96, 3 )
// CHECK-NEXT: ( 1, 5, 64, 1 )
// CHECK-NEXT: ( -5, 2147483647, -8, -2147483639 )
// CHECK-NEXT: ( -6, 2147483642, -72, -2147483640 )
// CHECK-NEXT: ( -14, 2147483647, 0, 128 )
// CHECK-NEXT: ( -4, 2147483647, 0, -16777216 )
// CHECK-NEXT: ( 2147483644, 2147483647, 0, 16777216 )
// CHECK-NEXT: ( 0, 0, 0, 0 )
// CHECK-NEXT: ( 1, 1, 1, 1 )
// CHECK-NEXT: ( 1, 0, 0, 1 )
// CHECK-NEXT: ( 1, 0, 0, 1 )
// CHECK-NEXT: ( 0, 1, 1, 0 )
// CHECK-NEXT: ( 0, 1, 1, 0 )
// CHECK-NEXT: ( 0, 0, 1, 0 )
// CHECK-NEXT: ( 0, 0, 1, 0 )
// CHECK-NEXT: ( 1, 1, 0, 1 )
// CHECK-NEXT: ( 1, 1, 0, 1 )
// CHECK-NEXT: ( -7, 2147483647, 96, -2147483647 )
// CHECK-NEXT: ( 3, 2147483647, 96, 9 )
// CHECK-NEXT: ( -7, 5, -40, -2147483647 )
// CHECK-NEXT: ( -7, 2147483647, -40, -2147483647 )
// CHECK-NEXT: ( 3, 5, 96, 9 )
// CHECK-NEXT: ( -1, 1, 1, -1 )
// CHECK-NEXT: ( 1, 1, -1, 1 )
// CHECK-NEXT: ( -4, 2147483647, 56, -2147483638 )
// CHECK-NEXT: ( -4, -2147483644, -1, -2147483638 )
// CHECK-NEXT: ( -10, 2147483642, 136, -2147483648 )
// CHECK-NEXT: ( -10, 2147483642, 0, 2147483640 )
// CHECK-NEXT: ( 30, 31, 2, 2 )
// CHECK-NEXT: ( -1610612737, -2, 100663296, -2147483647 )
// CHECK-NEXT: ( -100663297, -129, 1610612736, 16777344 )
// CHECK-NEXT: ( -14, 2147483647, 2147483628, 128 )
// CHECK-NEXT: ( -2147483647, 5, 193, 33554432 )
// CHECK-NEXT: ( 7, 2147483647, 96, 2147483647 )
// CHECK-NEXT: ( 31, 32, 27, 29 )
// CHECK-NEXT: ( 0, 32, 0, 0 )
// CHECK-NEXT: ( -4, -2147483644, 56, -2147483638 )
// CHECK-NEXT: ( 0, 1, 0, 0 )
// CHECK-NEXT: ( -4, -2147483644, 56, -2147483638 )
// CHECK-NEXT: ( 0, 0, 1, 0 )
// CHECK-NEXT: ( -10, 2147483642, 136, 2147483640 )
// CHECK-NEXT: ( 0, 0, 0, 1 )
// CHECK-NEXT: ( -10, 2147483642, 136, 2147483640 )
// CHECK-NEXT: ( 0, 0, 1, 0 )
// CHECK-NEXT: ( -21, 2147483643, -3840, -2147483639 )
// CHECK-NEXT: ( 0, 1, 0, 1 )
// CHECK-NEXT: ( -21, 2147483643, -3840, -2147483639 )
// CHECK-NEXT: ( 1, 1, 1, 1 )
// CHECK-NEXT: -23
// CHECK-NEXT: -5400
// CHECK-NEXT: 0
// CHECK-NEXT: -33
// CHECK-NEXT: -41
// CHECK-NEXT: 9
// CHECK-NEXT: -40
// CHECK-NEXT: -40
// CHECK-NEXT: 3
// CHECK-NEXT: ( -7, 2147483647, 96, -2147483647 )
// CHECK-NEXT: ( 4294967289, 2147483647, 96, 2147483649 )
// CHECK-NEXT: ( -7, -1, 96, 1 )
// CHECK-NEXT: ( -7, 2.14748e+09, 96, -2.14748e+09 )
// CHECK-NEXT: ( 4.29497e+09, 2.14748e+09, 96, 2.14748e+09 )
// CHECK-NEXT: ( -7, -1, -1, 32767, 96, 0, 1, -32768 )
