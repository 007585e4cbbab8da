// RUN: not runner run %s --split-input-file 2>&1 | FileCheck %s

// CHECK: error: 'tosa.slice' op takes 2 element(s) from position 3 on axis 0, which has only 4
func.func @main() -> tensor<2xi8> {
  %x = tosa.const values(dense<1> : tensor<4xi8>) : () -> tensor<4xi8>
  %start = tosa.const_shape values(dense<[3]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %size = tosa.const_shape values(dense<[2]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %y = tosa.slice %x, %start, %size : (tensor<4xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return %y : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.gather' op {{.*}}7
func.func @main() -> tensor<1x2x1xi8> {
  %x = tosa.const values(dense<1> : tensor<1x3x1xi8>) : () -> tensor<1x3x1xi8>
  %at = tosa.const values(dense<[[0, 7]]> : tensor<1x2xi32>) : () -> tensor<1x2xi32>
  %y = tosa.gather %x, %at : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8>
  return %y : tensor<1x2x1xi8>
}

// -----

// CHECK: error: 'tosa.scatter' op
func.func @main() -> tensor<1x2x1xi8> {
  %x = tosa.const values(dense<1> : tensor<1x2x1xi8>) : () -> tensor<1x2x1xi8>
  %at = tosa.const values(dense<1> : tensor<1x2xi32>) : () -> tensor<1x2xi32>
  %y = tosa.scatter %x, %at, %x : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %y : tensor<1x2x1xi8>
}

// -----

// CHECK: error: {{.*}}overflows in adding the bias 2147483647 to the sum 1
func.func @main() -> tensor<1x1x1x1xi32> {
  %x = tosa.const values(dense<1> : tensor<1x1x1x1xi8>) : () -> tensor<1x1x1x1xi8>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %bias = tosa.const values(dense<2147483647> : tensor<1xi32>) : () -> tensor<1xi32>
  %y = tosa.conv2d %x, %x, %bias, %zero, %zero pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  return %y : tensor<1x1x1x1xi32>
}

// -----

// CHECK: error: {{.*}}finds that [2] and [3] differ at position 0
func.func @main() {
  %a = tosa.const_shape values(dense<[2]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %b = tosa.const_shape values(dense<[3]> : tensor<1xindex>) : () -> !tosa.shape<1>
  tosa.assert_equal_shape %a, %b allow_broadcast(true) : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  return
}

// -----

tosa.variable @empty : tensor<2xi8>
// CHECK: error: {{.*}}reads @empty before anything is written to it
func.func @main() -> tensor<2xi8> {
  %y = tosa.variable_read @empty : tensor<2xi8>
  return %y : tensor<2xi8>
}
