// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values follow from the ops' definitions: they only copy and store elements.

// A store to the clone does not show in the original.
func.func @constant_and_clone() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %original = flow.tensor.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %clone = flow.tensor.clone %original : tensor<2x2xi32>
  %changed = flow.tensor.store %nine, %clone[%c0, %c1] : tensor<2x2xi32>
  check.expect_eq_const %changed, dense<[[1, 9], [3, 4]]> : tensor<2x2xi32>
  check.expect_eq_const %original, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  return
}

// The operand in braces gives the dynamic size, which the cast then checks.
func.func @alloca() {
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i32
  %unset = flow.tensor.alloca : tensor<2x?xi32>{%c3}
  %filled = linalg.fill ins(%seven : i32) outs(%unset : tensor<2x?xi32>) -> tensor<2x?xi32>
  %static = tensor.cast %filled : tensor<2x?xi32> to tensor<2x3xi32>
  check.expect_eq_const %static, dense<7> : tensor<2x3xi32>
  return
}
