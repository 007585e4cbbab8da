// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.

!ints = vector<4xi32>
!mask = vector<4xi1>
!pointers = vector<4x!llvm.ptr>

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[1, 2, 3, 4]> : !ints) : !ints
  %b = llvm.mlir.constant(dense<[-5, 6, 70, 8]> : !ints) : !ints
  %mask = llvm.mlir.constant(dense<[true, false, true, false]> : !mask) : !mask
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %c2 = llvm.sub %c3, %c1 : i32
  %0 = llvm.extractelement %b[%c2 : i32] : !ints
  vector.print %0 : i32
  %1 = llvm.insertelement %0, %a[%c2 : i32] : !ints
  %2 = llvm.insertelement %0, %1[%c3 : i32] : !ints
  vector.print %2 : !ints
  %poison = llvm.mlir.poison : !ints
  %3 = llvm.shufflevector %a, %poison [3, 2, 2, 0, 1] : !ints
  vector.print %3 : vector<5xi32>
  %4 = llvm.select %mask, %a, %b : !mask, !ints
  vector.print %4 : !ints
  %5 = llvm.intr.vector.extract %b[2] : vector<2xi32> from !ints
  %6 = llvm.intr.vector.insert %5, %a[0] : vector<2xi32> into !ints
  vector.print %6 : !ints
  %steps = llvm.intr.stepvector : !ints
  vector.print %steps : !ints
  %7 = llvm.intr.get.active.lane.mask %c1, %c3 : i32, i32 to !mask
  vector.print %7 : !mask
  %8 = llvm.intr.matrix.transpose %b {rows = 2 : i32, columns = 2 : i32} : !ints into !ints
  vector.print %8 : !ints
  %9 = llvm.intr.matrix.multiply %a, %b {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (!ints, !ints) -> !ints
  vector.print %9 : !ints

  // The memory has three elements, so the last lane must stay off.
  %p = llvm.alloca %c3 x i32 : (i32) -> !llvm.ptr
  llvm.intr.masked.store %b, %p, %mask {alignment = 4 : i32} : !ints, !mask into !llvm.ptr
  %10 = llvm.intr.masked.load %p, %mask, %a {alignment = 4 : i32} : (!llvm.ptr, !mask, !ints) -> !ints
  vector.print %10 : !ints
  "llvm.intr.masked.compressstore"(%a, %p, %mask) : (!ints, !llvm.ptr, !mask) -> ()
  %11 = "llvm.intr.masked.expandload"(%p, %mask, %b) : (!llvm.ptr, !mask, !ints) -> !ints
  vector.print %11 : !ints
  %order = llvm.mlir.constant(dense<[2, 9, 1, 9]> : !ints) : !ints
  %each = llvm.getelementptr %p[%order] : (!llvm.ptr, !ints) -> !pointers, i32
  %12 = llvm.intr.masked.gather %each, %mask, %a {alignment = 4 : i32} : (!pointers, !mask, !ints) -> !ints
  vector.print %12 : !ints
  llvm.intr.masked.scatter %b, %each, %mask {alignment = 4 : i32} : !ints, !mask into !pointers
  %13 = llvm.load %p {alignment = 4} : !llvm.ptr -> vector<3xi32>
  vector.print %13 : vector<3xi32>

  // In order, the first 1 is lost and the second is kept.
  %terms = llvm.mlir.constant(dense<[1.0e8, 1.0, -1.0e8, 1.0]> : vector<4xf32>) : vector<4xf32>
  %start = llvm.mlir.constant(0.5 : f32) : f32
  %14 = "llvm.intr.vector.reduce.fadd"(%start, %terms) : (f32, vector<4xf32>) -> f32
  vector.print %14 : f32
  %15 = "llvm.intr.vector.reduce.fmul"(%start, %terms) : (f32, vector<4xf32>) -> f32
  vector.print %15 : f32
  %16 = llvm.intr.powi(%terms, %c3) : (vector<4xf32>, i32) -> vector<4xf32>
  vector.print %16 : vector<4xf32>
  %tenth = llvm.mlir.constant(0.1 : f64) : f64
  %17 = llvm.fptrunc %tenth : f64 to f32
  %18 = llvm.intr.experimental.constrained.fptrunc %tenth tonearest ignore : f64 to f32
  %19 = llvm.bitcast %17 : f32 to i32
  %20 = llvm.bitcast %18 : f32 to i32
  vector.print %19 : i32
  vector.print %20 : i32
  llvm.return
}

// CHECK: 70
// CHECK-NEXT: ( 1, 2, 70, 70 )
// CHECK-NEXT: ( 4, 3, 3, 1, 2 )
// CHECK-NEXT: ( 1, 6, 3, 8 )
// CHECK-NEXT: ( 70, 8, 3, 4 )
// CHECK-NEXT: ( 0, 1, 2, 3 )
// CHECK-NEXT: ( 1, 1, 0, 0 )
// CHECK-NEXT: ( -5, 70, 6, 8 )
// CHECK-NEXT: ( 13, 14, 94, 172 )
// CHECK-NEXT: ( -5, 2, 70, 4 )
// CHECK-NEXT: ( 1, 6, 3, 8 )
// CHECK-NEXT: ( 70, 2, 3, 4 )
// CHECK-NEXT: ( 1, 70, -5 )
// CHECK-NEXT: 1
// CHECK-NEXT: -5e+15
// CHECK-NEXT: ( 1e+24, 1, -1e+24, 1 )
// CHECK-NEXT: 1036831949
// CHECK-NEXT: 1036831949
