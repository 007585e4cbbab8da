// RUN: runner run %s | FileCheck %s

memref.global "private" constant @weights : memref<2xf32> = dense_resource<__elided__>

// Whatever stands in for the data, both uses see it.
// CHECK: dense<[[WEIGHTS:.*]]> : tensor<2xf32>
// CHECK-NEXT: dense<[[WEIGHTS]]> : tensor<2xf32>
func.func @main() -> (memref<2xf32>, memref<2xf32>) {
  %0 = memref.get_global @weights : memref<2xf32>
  %1 = memref.get_global @weights : memref<2xf32>
  return %0, %1 : memref<2xf32>, memref<2xf32>
}
