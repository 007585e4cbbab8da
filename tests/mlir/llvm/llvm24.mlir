// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// LLVM 24 writes alignments and fast-math flags outside the dictionary of attributes.

func.func @main() {
  %four = llvm.mlir.constant(4 : i64) : i64
  %memory = llvm.alloca %four x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr
  %x = llvm.mlir.constant(dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>) : vector<4xf32>
  %mask = llvm.mlir.constant(dense<[true, false, false, true]> : vector<4xi1>) : vector<4xi1>
  %minus = llvm.fneg %x fastmath<contract> : vector<4xf32>
  llvm.store %x, %memory <alignment = 4> : vector<4xf32>, !llvm.ptr
  llvm.intr.masked.store(%minus, %memory, %mask), alignment(4) : vector<4xf32>, vector<4xi1> into !llvm.ptr

  // CHECK: ( -1, 2, 3, -4 )
  %all = llvm.load %memory <alignment = 4, nontemporal> : !llvm.ptr -> vector<4xf32>
  vector.print %all : vector<4xf32>

  // CHECK-NEXT: ( -1, 4, 9, -4 )
  %squares = llvm.fmul %x, %x fastmath<nnan, contract> : vector<4xf32>
  %some = llvm.intr.masked.load(%memory, %mask, %squares), alignment(4) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  vector.print %some : vector<4xf32>

  // CHECK-NEXT: 3
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %sum = llvm.intr.vector.reduce.fadd(%one, %some) fastmath<reassoc> : (f32, vector<4xf32>) -> f32
  %root = llvm.intr.sqrt(%sum) fastmath<afn> : (f32) -> f32
  %is_less = llvm.fcmp "olt" %root, %sum fastmath<contract> : f32
  %least = llvm.select %is_less, %root, %sum fastmath<contract> : i1, f32
  %wide = llvm.fpext %least fastmath<contract> : f32 to f64
  vector.print %wide : f64
  return
}
