// RUN: runner opt %s --print-syntax=llvm22 | runner opt - --print-syntax=llvm22 | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: runner opt %s --print-syntax=llvm24 | runner opt - --print-syntax=llvm24 | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: runner opt %s --mlir-print-op-generic | runner opt - --print-syntax=llvm22 | FileCheck %s --check-prefixes=CHECK,OLD

func.func @former(%a: tensor<4x4xf32>, %s: f32, %p: tensor<2x4x2xf32>) {
  // CHECK: tensor.empty() : tensor<4x4xf32>
  %e = linalg.init_tensor [4, 4] : tensor<4x4xf32>
  // CHECK: linalg.fill ins(%arg1 : f32) outs(%0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %f = linalg.fill(%s, %e) : f32, tensor<4x4xf32> -> tensor<4x4xf32>
  // CHECK: linalg.matmul indexing_maps = [
  %0 = linalg.matmul_transpose_a ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  // CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins
  %1 = linalg.matmul_unsigned ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  // CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]}
  // CHECK: arith.mulf %in, %in_{{.*}} : f32
  %2 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%a, %s : tensor<4x4xf32>, f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  // CHECK: linalg.map { math.absf } ins
  %3 = linalg.map ins(%a : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) (%x: f32) {
    %y = math.absf %x : f32
    linalg.yield %y : f32
  }
  // CHECK: linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg2
  %4 = tensor.pack %a inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4x4xf32> -> tensor<2x4x2xf32>
  // OLD: linalg.max ins
  // NEW: linalg.elementwise <max_signed> ins
  %5 = linalg.max ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  // OLD: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins
  // NEW: linalg.elementwise <exp> ins
  %6 = linalg.elementwise <exp> ins(%a : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
