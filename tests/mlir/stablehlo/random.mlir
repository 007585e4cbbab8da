// The expected bits are those of XLA's CPU back end. The counter wraps in each test.

func.func @three_fry_8() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x3xui8>)
  check.expect_eq_const %next, dense<[7, 5]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[[7, 106, 47], [147, 185, 208], [177, 180, 108]]> : tensor<3x3xui8>
  return
}

func.func @three_fry_32() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui32>)
  check.expect_eq_const %next, dense<[7, 2]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[[3493762567, 1599218323], [3901892970, 3158004665], [2964889903, 1334547408]]> : tensor<3x2xui32>
  return
}

func.func @three_fry_64() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
  check.expect_eq_const %next, dense<[7, 2]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[6868590399942727175, 13563526760692328810, 5731837475286458671]> : tensor<3xui64>
  return
}

func.func @philox_8() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x3xui8>)
  check.expect_eq_const %next, dense<[7, 2]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[[49, 15, 3], [137, 206, 76], [111, 20, 232]]> : tensor<3x3xui8>
  return
}

func.func @philox_32() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui32>)
  check.expect_eq_const %next, dense<[7, 1]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[[3825527345, 2929620239], [4033760259, 866587273], [2720144846, 492154188]]> : tensor<3x2xui32>
  return
}

func.func @philox_64() {
  %state = stablehlo.constant dense<[7, 0xFFFFFFFFFFFFFFFF]> : tensor<2xui64>
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
  check.expect_eq_const %next, dense<[7, 1]> : tensor<2xui64>
  check.expect_eq_const %bits, dense<[12582623120030231089, 3721964000698584067, 2113786144769580494]> : tensor<3xui64>
  return
}

// A thousand draws of 3 or 4 reach both, and a normal distribution has its mean.
func.func @distributions() {
  %shape = stablehlo.constant dense<1000> : tensor<1xi64>
  %three = stablehlo.constant dense<3> : tensor<i8>
  %five = stablehlo.constant dense<5> : tensor<i8>
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %ints = stablehlo.rng %three, %five, %shape, distribution = UNIFORM : (tensor<i8>, tensor<i8>, tensor<1xi64>) -> tensor<1000xi8>
  %least = stablehlo.reduce(%ints init: %five) applies stablehlo.minimum across dimensions = [0] : (tensor<1000xi8>, tensor<i8>) -> tensor<i8>
  %most = stablehlo.reduce(%ints init: %zero) applies stablehlo.maximum across dimensions = [0] : (tensor<1000xi8>, tensor<i8>) -> tensor<i8>
  check.expect_eq %least, %three : tensor<i8>
  check.expect_eq_const %most, dense<4> : tensor<i8>
  %mean = stablehlo.constant dense<9.0> : tensor<f32>
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %normal = stablehlo.rng %mean, %one, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<1000xf32>
  %sum = stablehlo.reduce(%normal init: %one) applies stablehlo.add across dimensions = [0] : (tensor<1000xf32>, tensor<f32>) -> tensor<f32>
  check.expect_almost_eq_const %sum, dense<9001.0> : tensor<f32>, tolerance = 150.0
  %uniform = stablehlo.rng %one, %mean, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<1000xf32>
  %total = stablehlo.reduce(%uniform init: %one) applies stablehlo.add across dimensions = [0] : (tensor<1000xf32>, tensor<f32>) -> tensor<f32>
  check.expect_almost_eq_const %total, dense<5001.0> : tensor<f32>, tolerance = 350.0
  return
}
