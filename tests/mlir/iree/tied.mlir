// RUN: runner run %s
// RUN: runner opt %s | runner run -
// A result that is tied to an argument reuses its storage, which changes no value.

util.func private @add(%a: tensor<2xi32>, %b: tensor<2xi32>) -> (%a, tensor<2xi32>) {
  %sum = arith.addi %a, %b : tensor<2xi32>
  util.return %sum, %b : tensor<2xi32>, tensor<2xi32>
}

"util.func"() <{function_type = (tensor<2xi32>) -> tensor<2xi32>, inlining_policy = #util.inline.never, sym_name = "square", sym_visibility = "private", tied_operands = [0 : index]}> ({
^bb0(%a: tensor<2xi32>):
  %square = arith.muli %a, %a : tensor<2xi32>
  "util.return"(%square) : (tensor<2xi32>) -> ()
}) : () -> ()

util.func public @main() {
  %x = arith.constant dense<[1, -2]> : tensor<2xi32>
  %r:2 = util.call @add(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> (%x, tensor<2xi32>)
  %s = "util.call"(%r#0) <{callee = @square, tied_operands = [0 : index]}> : (tensor<2xi32>) -> tensor<2xi32>
  %t = util.call @square(%s) : (tensor<2xi32>) -> %s as tensor<2xi32>
  check.expect_eq_const(%r#1, dense<[1, -2]> : tensor<2xi32>) : tensor<2xi32>
  check.expect_eq_const(%t, dense<[16, 256]> : tensor<2xi32>) : tensor<2xi32>
  util.return
}
