// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @main(%x: tensor<1x1x5x1xi8>) -> tensor<1x1x2x1xi8> {
  // expected-error @below {{wholly divisible by the stride 2}}
  %y = tosa.max_pool2d %x kernel([1, 2]) stride([1, 2]) pad([0, 0, 0, 0]) : (tensor<1x1x5x1xi8>) -> tensor<1x1x2x1xi8>
  return %y : tensor<1x1x2x1xi8>
}

// -----

func.func @main(%x: tensor<1x1x5x1xi8>) -> tensor<1x1x6x1xi8> {
  // expected-error @below {{below the kernel's width, 2, but got 2}}
  %y = tosa.max_pool2d %x kernel([1, 2]) stride([1, 1]) pad([0, 0, 2, 0]) : (tensor<1x1x5x1xi8>) -> tensor<1x1x6x1xi8>
  return %y : tensor<1x1x6x1xi8>
}

// -----

func.func @main(%x: tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8> {
  // expected-error @below {{needs 2 entries in 'stride', but got 1}}
  %y = tosa.max_pool2d %x kernel([1, 1]) stride([1]) pad([0, 0, 0, 0]) : (tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8>
  return %y : tensor<1x1x5x1xi8>
}

// -----

func.func @main(%x: tensor<1x2x3xi8>, %zp: tensor<1xi8>) -> tensor<1x2x3xi32> {
  // expected-error @below {{to match size 3, got 2}}
  %y = tosa.matmul %x, %x, %zp, %zp : (tensor<1x2x3xi8>, tensor<1x2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3xi32>
  return %y : tensor<1x2x3xi32>
}

// -----

func.func @main(%x: tensor<4xi8>) -> tensor<2x3xi8> {
  %to = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @below {{cannot reshape 4 elements into 6}}
  %y = tosa.reshape %x, %to : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  return %y : tensor<2x3xi8>
}

// -----

func.func @main(%x: tensor<4xi8>, %to: !tosa.shape<2>) -> tensor<2x2xi8> {
  // expected-error @below {{not compile time resolvable}}
  %y = tosa.reshape %x, %to : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  return %y : tensor<2x2xi8>
}

// -----

func.func @main(%x: tensor<2x2xi8>) -> tensor<2x2xi8> {
  // expected-error @below {{has 0 twice in 'perms'}}
  %y = tosa.transpose %x perms([0, 0]) : (tensor<2x2xi8>) -> tensor<2x2xi8>
  return %y : tensor<2x2xi8>
}

// -----

func.func @main() -> tensor<2xi8> {
  // expected-error @below {{'lost' has not been declared}}
  %y = tosa.variable_read @lost : tensor<2xi8>
  return %y : tensor<2xi8>
}
