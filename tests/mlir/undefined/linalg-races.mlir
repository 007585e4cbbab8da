// RUN: runner run %s --split-input-file --verify-diagnostics
// Races between the iterations of the parallel loops of a linalg op.

// A reduction that is declared parallel.
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error@+1 {{iteration [0, 1] writes the element at offset 0, and iteration [0, 0] writes it}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// The parallel loop is the inner one, and the map folds it.
func.func @main(%a: memref<2x4xi32>, %b: memref<2xi32>) {
  // expected-error@+1 {{iteration 1 reads the element at offset 0, and iteration 0 writes it}}
  linalg.generic {indexing_maps = [affine_map<(k, j) -> (k, j)>, affine_map<(k, j) -> (j floordiv 2)>], iterator_types = ["reduction", "parallel"]}
      ins(%a : memref<2x4xi32>) outs(%b : memref<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  }
  return
}

// -----

func.func @main(%a: memref<3x3xi32>) {
  // expected-error@+1 {{iteration [1, 0] reads the element at offset 1, and iteration [0, 1] writes it}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<3x3xi32>) outs(%a : memref<3x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  return
}

// -----

func.func @main(%a: memref<2x2xf32>, %b: memref<2x2xf32>) {
  // expected-error@+1 {{has a data race with 'linalg.matmul'}}
  linalg.matmul ins(%a, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  return
}

// -----

// The region reads its neighbour's output.
func.func @main(%a: memref<4xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%b : memref<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    // expected-error@+1 {{data race with 'linalg.generic': iteration 1 reads the element at offset 0}}
    %first = memref.load %b[%c0] : memref<4xi32>
    linalg.yield %first : i32
  }
  return
}

// -----

func.func @main(%a: memref<4xi32>, %b: memref<4xi32>, %last: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%b : memref<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    // expected-error@+1 {{iteration 1 writes the element at offset 0, and iteration 0 writes it}}
    memref.store %in, %last[] : memref<i32>
    linalg.yield %in : i32
  }
  return
}
