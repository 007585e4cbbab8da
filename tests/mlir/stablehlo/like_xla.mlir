// RUN: runner run %s --split-input-file --like=xla
// The expected values are those of XLA on a CPU, as JAX 0.10.2 has it.

func.func @bf16_products() {
  %a = stablehlo.constant dense<[256.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xbf16>
  %b = stablehlo.constant dense<1.0> : tensor<5xbf16>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<5xbf16>, tensor<5xbf16>) -> tensor<bf16>
  check.expect_eq_const %r, dense<260.0> : tensor<bf16>
  return
}

// -----

func.func @f16_products() {
  %a = stablehlo.constant dense<[2048.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf16>
  %b = stablehlo.constant dense<1.0> : tensor<5xf16>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<5xf16>, tensor<5xf16>) -> tensor<f16>
  check.expect_eq_const %r, dense<2052.0> : tensor<f16>
  return
}

// -----

func.func @e4m3_products() {
  %a = stablehlo.constant dense<[256.0, 0.015625, -256.0]> : tensor<3xf8E4M3FN>
  %b = stablehlo.constant dense<1.0> : tensor<3xf8E4M3FN>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf8E4M3FN>, tensor<3xf8E4M3FN>) -> tensor<f8E4M3FN>
  check.expect_eq_const %r, dense<0.015625> : tensor<f8E4M3FN>
  return
}

// -----

func.func @e5m2_products() {
  %a = stablehlo.constant dense<[8.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf8E5M2>
  %b = stablehlo.constant dense<1.0> : tensor<5xf8E5M2>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<5xf8E5M2>, tensor<5xf8E5M2>) -> tensor<f8E5M2>
  check.expect_eq_const %r, dense<12.0> : tensor<f8E5M2>
  return
}

// -----

func.func @widened_to_less_than_f32() {
  %a = stablehlo.constant dense<[4096.0, 0.015625, -4096.0]> : tensor<3xf8E5M2>
  %b = stablehlo.constant dense<1.0> : tensor<3xf8E5M2>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf8E5M2>, tensor<3xf8E5M2>) -> tensor<f16>
  check.expect_eq_const %r, dense<0.015625> : tensor<f16>
  return
}

// -----

func.func @f32_to_f16() {
  %a = stablehlo.constant dense<[1.0001220703125, -1.0, 0.0]> : tensor<3xf32>
  %b = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf32>, tensor<3xf32>) -> tensor<f16>
  check.expect_eq_const %r, dense<0.0001220703125> : tensor<f16>
  return
}

// -----

func.func @f64_to_f32() {
  %a = stablehlo.constant dense<[1.0000000009313226, -1.0, 0.0]> : tensor<3xf64>
  %b = stablehlo.constant dense<1.0> : tensor<3xf64>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf64>, tensor<3xf64>) -> tensor<f32>
  check.expect_eq_const %r, dense<9.3132257461547852e-10> : tensor<f32>
  return
}

// -----

func.func @bf16_to_f16() {
  %a = stablehlo.constant dense<[1048576.0, -1048576.0, 1.0]> : tensor<3xbf16>
  %b = stablehlo.constant dense<1.0> : tensor<3xbf16>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xbf16>, tensor<3xbf16>) -> tensor<f16>
  check.expect_eq_const %r, dense<1.0> : tensor<f16>
  return
}

// -----

func.func @f16_is_rounded_to_bf16_first() {
  %a = stablehlo.constant dense<[1.0009765625, -1.0, 0.0]> : tensor<3xf16>
  %b = stablehlo.constant dense<1.0> : tensor<3xf16>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf16>, tensor<3xf16>) -> tensor<bf16>
  check.expect_eq_const %r, dense<0.0> : tensor<bf16>
  return
}

// -----

func.func @operands_meet_in_bf16() {
  %a = stablehlo.constant dense<[1.0009765625, -1.0, 0.0]> : tensor<3xf16>
  %b = stablehlo.constant dense<1.0> : tensor<3xbf16>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf16>, tensor<3xbf16>) -> tensor<f16>
  check.expect_eq_const %r, dense<0.0> : tensor<f16>
  return
}

// -----

func.func @i8_to_bf16() {
  %a = stablehlo.constant dense<[127, 127, 2, 1, 1]> : tensor<5xi8>
  %b = stablehlo.constant dense<1> : tensor<5xi8>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<5xi8>, tensor<5xi8>) -> tensor<bf16>
  check.expect_eq_const %r, dense<258.0> : tensor<bf16>
  return
}

// -----

func.func @i32_is_rounded_to_bf16_first() {
  %a = stablehlo.constant dense<[257, -256, 0]> : tensor<3xi32>
  %b = stablehlo.constant dense<1> : tensor<3xi32>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xi32>, tensor<3xi32>) -> tensor<bf16>
  check.expect_eq_const %r, dense<0.0> : tensor<bf16>
  return
}

// -----

func.func @convolution_bf16_products() {
  %a = stablehlo.constant dense<[[[256.0, 1.0, 1.0, 1.0, 1.0]]]> : tensor<1x1x5xbf16>
  %b = stablehlo.constant dense<1.0> : tensor<1x1x5xbf16>
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x5xbf16>, tensor<1x1x5xbf16>) -> tensor<1x1x1xbf16>
  check.expect_eq_const %r, dense<260.0> : tensor<1x1x1xbf16>
  return
}

// -----

func.func @convolution_f32_to_f16() {
  %a = stablehlo.constant dense<[[[1.0001220703125, -1.0, 0.0]]]> : tensor<1x1x3xf32>
  %b = stablehlo.constant dense<1.0> : tensor<1x1x3xf32>
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<1x1x1xf16>
  check.expect_eq_const %r, dense<0.0001220703125> : tensor<1x1x1xf16>
  return
}

// -----

func.func @complex_f64_to_f32() {
  %a = stablehlo.constant dense<[(1.0000000009313226, 0.0), (-1.0, 0.0)]> : tensor<2xcomplex<f64>>
  %b = stablehlo.constant dense<(1.0, 0.0)> : tensor<2xcomplex<f64>>
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> tensor<complex<f32>>
  check.expect_eq_const %r, dense<(9.313225746154785e-10, 0.0)> : tensor<complex<f32>>
  return
}

// -----

// XLA rounds each step of a reduction, as its body says.
func.func @reduce_stays_narrow() {
  %a = stablehlo.constant dense<[256.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xbf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %r = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<5xbf16>, tensor<bf16>) -> tensor<bf16>
  check.expect_eq_const %r, dense<256.0> : tensor<bf16>
  return
}
