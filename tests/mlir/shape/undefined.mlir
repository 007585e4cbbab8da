// RUN: runner run %s --split-input-file --verify-diagnostics

func.func @main() {
  %two = shape.const_shape [2] : tensor<1xindex>
  %three = shape.const_shape [3] : tensor<1xindex>
  // expected-error @+1 {{cannot broadcast the shapes [[2], [3]]}}
  %fit = shape.cstr_broadcastable %two, %three : tensor<1xindex>, tensor<1xindex>
  return
}

// -----

func.func @main() -> tensor<2xindex> {
  %two = shape.const_shape [2] : tensor<?xindex>
  // expected-error @+1 {{gives 1 size(s), but declares 'tensor<2xindex>'}}
  %sizes = shape.to_extent_tensor %two : tensor<?xindex> -> tensor<2xindex>
  return %sizes : tensor<2xindex>
}

// -----

func.func @main() -> index {
  %two = shape.const_shape [2] : tensor<1xindex>
  %one = arith.constant 1 : index
  // expected-error @+1 {{asks for axis 1, but the sizes are [2]}}
  %size = shape.get_extent %two, %one : tensor<1xindex>, index -> index
  return %size : index
}

// -----

func.func @main() {
  // expected-error@+1 {{needs at least one witness}}
  %0 = "shape.assuming_all"() : () -> !shape.witness
  return
}
