// RUN: runner test %s
// RUN: runner opt %s | runner test -

// By the op's definition, it frees the tensor's storage and changes no value that was read before.
func.func @dealloc_tensor() {
  %values = arith.constant dense<[3, -4]> : tensor<2xi32>
  %copy = bufferization.alloc_tensor() copy(%values) : tensor<2xi32>
  %doubled = arith.addi %copy, %copy : tensor<2xi32>
  bufferization.dealloc_tensor %copy : tensor<2xi32>
  check.expect_eq_const %doubled, dense<[6, -8]> : tensor<2xi32>
  return
}
