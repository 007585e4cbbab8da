// RUN: runner opt %s | runner opt | FileCheck %s

// As in LLVM, an empty terminator is printed only if the loop has results.

// CHECK-LABEL: @without_results
// CHECK-NEXT: scf.forall
// CHECK-NEXT: memref.store
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @without_results(%m: memref<4xindex>) {
  scf.forall (%i) in (4) {
    memref.store %i, %m[%i] : memref<4xindex>
    scf.forall.in_parallel {
    }
  }
  return
}

// CHECK-LABEL: @with_results
// CHECK-NEXT: scf.forall
// CHECK-NEXT: scf.forall.in_parallel {
func.func @with_results(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
  }
  return %r : tensor<4xf32>
}
