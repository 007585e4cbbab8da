// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%a: memref<2x3xf32>, %c: memref<2x2xf32>) {
  // expected-error @+1 {{has size 2 on axis 0 of operand #1, but size 3 on axis 1 of operand #0}}
  linalg.matmul ins(%a, %c : memref<2x3xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %w: memref<2xf32>) {
  // expected-error @+1 {{d0 + d1 reaches index 4 on axis 0 of operand #0, whose size is 4}}
  linalg.conv_1d ins(%a, %w : memref<4xf32>, memref<2xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xi32>) {
  // expected-error @+1 {{cannot apply 'exp' to elements of type 'i32'}}
  linalg.exp ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{needs 2 operand(s) in 'ins' and 1 in 'outs', but has 1 and 1}}
  linalg.add ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{cannot tell how long loop d1 is}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%x: index) {
    // expected-error @+1 {{asks for loop 1, but 'linalg.map' has 1 loop(s)}}
    %i = linalg.index 1 : index
    linalg.yield %i : index
  }
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %s: f32) {
  // expected-error @+1 {{has 0 results for 1 tensor output}}
  linalg.fill ins(%s : f32) outs(%a : tensor<4xf32>)
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %p: tensor<3x2xf32>) {
  // expected-error @+1 {{needs a padding_value, since tiles of 2 do not divide the size 5}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%w: tensor<2x3x3x5xf32>, %out: tensor<4x4x5x2xf32>) {
  // expected-error @+1 {{needs the output 'tensor<6x6x5x2xf32>'}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%w : tensor<2x3x3x5xf32>) outs(%out : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
