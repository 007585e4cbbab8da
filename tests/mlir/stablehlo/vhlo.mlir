// VHLO is read as the StableHLO that it stands for. The values are worked out from the specification.

vhlo.func_v1 @rows(%x: !vhlo.tensor_v1<2x2x!vhlo.i32_v1>) -> (!vhlo.tensor_v1<2x!vhlo.i32_v1>) {
  %zero = "vhlo.constant_v1"() <{value = #vhlo.tensor_v1<dense<0> : tensor<i32>>}> : () -> !vhlo.tensor_v1<!vhlo.i32_v1>
  %sums = "vhlo.reduce_v1"(%x, %zero) <{dimensions = #vhlo.tensor_v1<dense<1> : tensor<1xi64>>}> ({
  ^bb0(%a: !vhlo.tensor_v1<!vhlo.i32_v1>, %b: !vhlo.tensor_v1<!vhlo.i32_v1>):
    %sum = "vhlo.add_v1"(%a, %b) : (!vhlo.tensor_v1<!vhlo.i32_v1>, !vhlo.tensor_v1<!vhlo.i32_v1>) -> !vhlo.tensor_v1<!vhlo.i32_v1>
    "vhlo.return_v1"(%sum) : (!vhlo.tensor_v1<!vhlo.i32_v1>) -> ()
  }) : (!vhlo.tensor_v1<2x2x!vhlo.i32_v1>, !vhlo.tensor_v1<!vhlo.i32_v1>) -> !vhlo.tensor_v1<2x!vhlo.i32_v1>
  "vhlo.return_v1"(%sums) : (!vhlo.tensor_v1<2x!vhlo.i32_v1>) -> ()
} {arg_attrs = #vhlo.array_v1<[#vhlo.dict_v1<{#vhlo.string_v1<"a.name"> = #vhlo.string_v1<"x">}>]>, res_attrs = #vhlo.array_v1<[]>, sym_visibility = #vhlo.string_v1<"private">}

func.func @main() {
  %x = stablehlo.constant dense<[[1, 2], [30, 40]]> : tensor<2x2xi32>
  %sums = "vhlo.call_v1"(%x) <{callee = #vhlo.string_v1<"rows">}> : (tensor<2x2xi32>) -> tensor<2xi32>
  check.expect_eq_const %sums, dense<[3, 70]> : tensor<2xi32>

  %zeros = stablehlo.constant dense<[-0.0, 0.0]> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<2xf32>
  %less = "vhlo.compare_v1"(%zeros, %zero) <{
    compare_type = #vhlo<comparison_type_v1 TOTALORDER>, comparison_direction = #vhlo<comparison_direction_v1 LT>
  }> : (tensor<2xf32>, tensor<2xf32>) -> !vhlo.tensor_v1<2x!vhlo.bool_v1>
  check.expect_eq_const %less, dense<[true, false]> : tensor<2xi1>
  return
}
