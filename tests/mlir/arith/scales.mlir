// A scale that is not f8E8M0FNU is first rounded to that by `arith.truncf`: 3.5 to 4, and 2.5 to 2.
func.func @scales_of_f32() {
  %x = arith.constant dense<3.0> : tensor<2xf8E4M3FN>
  %scales = arith.constant dense<[3.5, 2.5]> : tensor<2xf32>
  %wide = arith.scaling_extf %x, %scales : tensor<2xf8E4M3FN>, tensor<2xf32> to tensor<2xf32>
  check.expect_eq_const %wide, dense<[12.0, 6.0]> : tensor<2xf32>
  %y = arith.constant dense<8.0> : tensor<2xf32>
  %narrow = arith.scaling_truncf %y, %scales : tensor<2xf32>, tensor<2xf32> to tensor<2xf8E4M3FN>
  check.expect_eq_const %narrow, dense<[2.0, 4.0]> : tensor<2xf8E4M3FN>
  return
}

// f8E5M3FNU has no sign. Its least value above zero is 2^-17, and its greatest is 1.75 * 2^16.
func.func @unsigned_scale_format() {
  %x = arith.constant dense<[0.0, 7.0e-6, 2.7, 115000.0, 200000.0, -1.0]> : tensor<6xf32>
  %narrow = arith.truncf %x : tensor<6xf32> to tensor<6xf8E5M3FNU>
  %bits = arith.bitcast %narrow : tensor<6xf8E5M3FNU> to tensor<6xi8>
  check.expect_eq_const %bits, dense<[0x00, 0x01, 0x83, 0xFE, 0xFF, 0xFF]> : tensor<6xi8>
  return
}

// These formats have no -infinity from which a maximum could start.
func.func @greatest_scale() {
  %scales = arith.constant dense<[0.5, 6.0, 0.0]> : vector<3xf8E5M3FNU>
  %greatest = vector.reduction <maximumf>, %scales : vector<3xf8E5M3FNU> into f8E5M3FNU
  %0 = tensor.from_elements %greatest : tensor<1xf8E5M3FNU>
  check.expect_eq_const %0, dense<6.0> : tensor<1xf8E5M3FNU>
  return
}
