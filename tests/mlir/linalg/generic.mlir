// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// An output that is never read may be uninitialized. A row is added to each row, with the index.
// CHECK{LITERAL}: dense<[[11, 23, 35], [14, 26, 38]]>
func.func @main() -> tensor<2x3xindex> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xindex>
  %b = arith.constant dense<[10, 20, 30]> : tensor<3xindex>
  %e = tensor.empty() : tensor<2x3xindex>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a, %b : tensor<2x3xindex>, tensor<3xindex>) outs(%e : tensor<2x3xindex>) {
  ^bb0(%x: index, %y: index, %out: index):
    %j = linalg.index 1 : index
    %s = arith.addi %x, %y : index
    %t = arith.addi %s, %j : index
    linalg.yield %t : index
  } -> tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}

// -----

// The loops' order decides a reduction's, whatever the operand's layout: the digits are read by column.
// CHECK: dense<1324>
func.func @main() -> tensor<i32> {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %ten = arith.constant 10 : i32
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } ins(%a : tensor<2x2xi32>) outs(%zero : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %m = arith.muli %sum, %ten : i32
    %s = arith.addi %m, %x : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// An output's elements that no iteration reaches keep their values.
// CHECK: dense<[9, 1, 9, 2, 9]>
func.func @main() -> tensor<5xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %nines = arith.constant dense<9> : tensor<5xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2 + 1)>], iterator_types = ["parallel"]
  } ins(%a : tensor<2xi32>) outs(%nines : tensor<5xi32>) {
  ^bb0(%x: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// A map that is not linear.
// CHECK: dense<[7, 7, 8, 8]>
func.func @main() -> tensor<4xi32> {
  %a = arith.constant dense<[7, 8]> : tensor<2xi32>
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]
  } ins(%a : tensor<2xi32>) outs(%e : tensor<4xi32>) {
  ^bb0(%x: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// One lookup gives the index of the next.
// CHECK: dense<[1, 2, 0]>
func.func @main() -> tensor<3xindex> {
  %next = arith.constant dense<[2, 0, 1]> : tensor<3xindex>
  %e = tensor.empty() : tensor<3xindex>
  %r = linalg.map ins(%next : tensor<3xindex>) outs(%e : tensor<3xindex>) (%x: index, %out: index) {
    %i = linalg.index 0 : index
    %once = tensor.extract %next[%i] : tensor<3xindex>
    %twice = tensor.extract %next[%once] : tensor<3xindex>
    linalg.yield %twice : index
  }
  return %r : tensor<3xindex>
}

// -----

// Index [0, 2] lies within the storage, but not within the tensor.
func.func @main() -> tensor<3xi32> {
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<3xi32>
  %r = linalg.map outs(%e : tensor<3xi32>) (%out: i32) {
    %i = linalg.index 0 : index
    // expected-error @+1 {{out of bounds}}
    %x = tensor.extract %table[%c0, %i] : tensor<2x2xi32>
    linalg.yield %x : i32
  }
  return %r : tensor<3xi32>
}

// -----

// A loop that is not parallel runs in order. Each iteration reads what the one before it wrote, so
// the first element spreads.
// CHECK: dense<[5, 5, 5, 5]>
func.func @main() -> tensor<4xi32> {
  %a = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi32>
  %m = memref.alloc() : memref<4xi32>
  bufferization.materialize_in_destination %a in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  %from = memref.subview %m[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %to = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
      ins(%from : memref<3xi32, strided<[1]>>) outs(%to : memref<3xi32, strided<[1], offset: 1>>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  %r = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

func.func @main() -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = tensor.empty(%c2) : tensor<?xf32>
  %b = tensor.empty(%c3) : tensor<?xf32>
  // expected-error @+1 {{has size 3 on axis 0 of operand #1, but size 2 on axis 0 of operand #0}}
  %r = linalg.copy ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// A sum that starts from an uninitialized output is undefined.
func.func @main() -> tensor<f32> {
  %a = arith.constant dense<1.0> : tensor<4xf32>
  %e = tensor.empty() : tensor<f32>
  %r = linalg.dot ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<f32>) -> tensor<f32>
  // expected-error @+1 {{undefined}}
  return %r : tensor<f32>
}
