!f = tensor<f32>
!i = tensor<i32>

func.func @minimum_keeps_nan_and_the_sign_of_zero() {
  %a = stablehlo.constant dense<[[1.0, 0x7E00, -1.0], [0.0, -0.0, 0.0]]> : tensor<2x3xf16>
  %init = stablehlo.constant dense<0x7C00> : tensor<f16>
  %r = stablehlo.reduce(%a init: %init) applies stablehlo.minimum across dimensions = [1] : (tensor<2x3xf16>, tensor<f16>) -> tensor<2xf16>
  check.expect_eq_const(%r, dense<[0x7E00, -0.0]> : tensor<2xf16>) : tensor<2xf16>
  return
}

func.func @minimum_of_four_bits() {
  %a = stablehlo.constant dense<[4.0, -0.5, 1.5]> : tensor<3xf4E2M1FN>
  %init = stablehlo.constant dense<6.0> : tensor<f4E2M1FN>
  %r = stablehlo.reduce(%a init: %init) applies stablehlo.minimum across dimensions = [0] : (tensor<3xf4E2M1FN>, tensor<f4E2M1FN>) -> tensor<f4E2M1FN>
  check.expect_eq_const %r, dense<-0.5> : tensor<f4E2M1FN>
  return
}

// Past 2048, adding 1 in f16 changes nothing. A wider region goes on.
func.func @the_region_gives_the_accumulator() {
  %ones = stablehlo.constant dense<1.0> : tensor<5120xf16>
  %zero = stablehlo.constant dense<0.0> : tensor<f16>
  %narrow = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<5120xf16>, tensor<f16>) -> tensor<f16>
  check.expect_eq_const %narrow, dense<2048.0> : tensor<f16>
  %wide = stablehlo.reduce(%ones init: %zero) across dimensions = [0] : (tensor<5120xf16>, tensor<f16>) -> !f
   reducer(%sum: !f, %x: !f) {
    %next = stablehlo.add %sum, %x : !f
    stablehlo.return %next : !f
  }
  check.expect_eq_const %wide, dense<5120.0> : !f
  return
}

func.func @arg_max() {
  %values = stablehlo.constant dense<[2.0, 7.0, 7.0]> : tensor<3xf32>
  %places = stablehlo.constant dense<[0, 1, 2]> : tensor<3xi32>
  %low = stablehlo.constant dense<0xFF800000> : !f
  %none = stablehlo.constant dense<-1> : !i
  %r:2 = stablehlo.reduce(%values init: %low), (%places init: %none) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, !f, !i) -> (!f, !i)
   reducer(%best: !f, %x: !f) (%at: !i, %here: !i) {
    %better = stablehlo.compare GT, %x, %best : (!f, !f) -> tensor<i1>
    %value = stablehlo.select %better, %x, %best : tensor<i1>, !f
    %place = stablehlo.select %better, %here, %at : tensor<i1>, !i
    stablehlo.return %value, %place : !f, !i
  }
  check.expect_eq_const %r#1, dense<1> : !i
  return
}

// The digits show the order, whether the region is flat or has to be run step by step.
func.func @row_major_order_with_a_captured_value() {
  %a = stablehlo.constant dense<[[[1, 2], [5, 6]], [[3, 4], [7, 8]]]> : tensor<2x2x2xi32>
  %zero = stablehlo.constant dense<0> : !i
  %hidden = stablehlo.constant dense<10> : !i
  %ten = stablehlo.optimization_barrier %hidden : !i
  %flat = "stablehlo.reduce"(%a, %zero) ({
  ^bb0(%sum: !i, %x: !i):
    %shifted = stablehlo.multiply %sum, %ten : !i
    %next = stablehlo.add %shifted, %x : !i
    stablehlo.return %next : !i
  }) {dimensions = array<i64: 2, 0>} : (tensor<2x2x2xi32>, !i) -> tensor<2xi32>
  check.expect_eq_const %flat, dense<[1234, 5678]> : tensor<2xi32>
  %stepped = "stablehlo.reduce"(%a, %zero) ({
  ^bb0(%sum: !i, %x: !i):
    %shifted = stablehlo.multiply %sum, %ten : !i
    %kept = stablehlo.optimization_barrier %shifted : !i
    %next = stablehlo.add %kept, %x : !i
    stablehlo.return %next : !i
  }) {dimensions = array<i64: 2, 0>} : (tensor<2x2x2xi32>, !i) -> tensor<2xi32>
  check.expect_eq %stepped, %flat : tensor<2xi32>
  return
}

func.func @nothing_to_reduce() {
  %a = stablehlo.constant dense<> : tensor<2x0xi32>
  %init = stablehlo.constant dense<7> : !i
  %r = stablehlo.reduce(%a init: %init) applies stablehlo.multiply across dimensions = [1] : (tensor<2x0xi32>, !i) -> tensor<2xi32>
  check.expect_eq_const %r, dense<7> : tensor<2xi32>
  return
}
