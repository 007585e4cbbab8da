// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%x: f32) {
  // expected-error @+1 {{has 1 element(s), but}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{has 1 offsets, but needs 2}}
  %0 = tensor.extract_slice %t[0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{even with 1s left out}}
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{gives 'tensor<8x6xf32>'}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{needs the size 24 on axis 0}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<20xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{needs groups of consecutive axes}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{needs slices of type 'tensor<3x1x6xf32>' or 'tensor<3x6xf32>'}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 0 block arguments for 1 result dimension}}
  %0 = tensor.generate { tensor.yield %x : f32 } : tensor<2xf32>
  return
}
