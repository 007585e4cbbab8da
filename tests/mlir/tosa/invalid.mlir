// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @main(%a: tensor<2x0xf32>, %b: tensor<2x0xf32>) -> tensor<2x0xf32> {
  // expected-error@+1 {{operand #0 must be tosa-conformant tensor of number values, but got 'tensor<2x0xf32>'}}
  %r = tosa.add %a, %b : (tensor<2x0xf32>, tensor<2x0xf32>) -> tensor<2x0xf32>
  return %r : tensor<2x0xf32>
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  // expected-error@+1 {{needs operands of one rank}}
  %r = tosa.add %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error@+1 {{cannot broadcast 'tensor<3xf32>'}}
  %r = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @main(%a: tensor<?xf32>, %b: tensor<3xf32>) -> tensor<1xf32> {
  // expected-error@+1 {{gives 'tensor<3xf32>', but result #0 is declared as 'tensor<1xf32>'}}
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<3xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

func.func @main(%a: tensor<3xf32>, %b: tensor<3xf16>) -> tensor<3xi1> {
  // expected-error@+1 {{needs operands of one element type, but got 'f32' and 'f16'}}
  %r = tosa.equal %a, %b : (tensor<3xf32>, tensor<3xf16>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

func.func @main(%a: tensor<3xi16>, %b: tensor<3xi16>) -> tensor<3xi8> {
  %c = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error@+1 {{cannot give a product of 'i16' as the narrower 'i8'}}
  %r = tosa.mul %a, %b, %c : (tensor<3xi16>, tensor<3xi16>, tensor<1xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

func.func @main(%a: tensor<3xi16>) -> tensor<3xi16> {
  %b = tosa.const values(dense<1> : tensor<1xi16>) : () -> tensor<1xi16>
  %c = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  // expected-error@+1 {{has 1 for 'input1_zp', but only 8-bit integers}}
  %r = tosa.negate %a, %b, %c : (tensor<3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<3xi16>
  return %r : tensor<3xi16>
}

// -----

func.func @main(%a: tensor<3xi8>) -> tensor<3xi8> {
  // expected-error@+1 {{needs min_val <= max_val}}
  %r = tosa.clamp %a min_val(2 : i8) max_val(1 : i8) : (tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

func.func @main(%a: tensor<3xf16>) -> tensor<3xf16> {
  // expected-error@+1 {{needs a number of type 'f16' for 'min_val'}}
  %r = tosa.clamp %a min_val(0.0 : f32) max_val(1.0 : f32) : (tensor<3xf16>) -> tensor<3xf16>
  return %r : tensor<3xf16>
}

// -----

func.func @main(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  // expected-error@+1 {{has 2 in 'axis', which is not an axis of a value of rank 2}}
  %r = tosa.reduce_sum %a axis(2) : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

func.func @main(%a: tensor<2x3xf32>) -> tensor<3xf32> {
  // expected-error@+1 {{cannot have 'f32' elements}}
  %r = tosa.argmax %a axis(0) : (tensor<2x3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@+1 {{expected non-negative reverse axis}}
  %r = tosa.reverse %a axis(-1) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @main(%a: tensor<40x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<40x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>> {
  // expected-error@+1 {{operand #0 must be tosa-conformant tensor of at least rank 1}}
  %r = tosa.reverse %a axis(0) : (tensor<40x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<40x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return %r : tensor<40x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
}

// -----

func.func @main(%a: tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>) {
  // expected-error@+1 {{needs a width that is a power of two, but got 6}}
  %r, %s = tosa.rfft2d %a : (tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return %r, %s : tensor<1x4x4xf32>, tensor<1x4x4xf32>
}

// -----

func.func @main(%a: tensor<32xi8>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>> {
  // expected-error@+1 {{only to or from a float type, but got 'i8'}}
  %r = tosa.cast %a : (tensor<32xi8>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return %r : tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
}

// -----

func.func @main(%a: tensor<3xf16>) -> tensor<3xf32> {
  // expected-error@+1 {{needs an integer input, but got 'f16'}}
  %r = tosa.cast %a input_unsigned(true) : (tensor<3xf16>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @main(%a: tensor<48xf32>) -> (tensor<48xf8E5M2>, tensor<1xf8E8M0FNU>) {
  // expected-error@+1 {{(48) to be divisible by block_size (32)}}
  %r, %s = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32> : (tensor<48xf32>) -> (tensor<48xf8E5M2>, tensor<1xf8E8M0FNU>)
  return %r, %s : tensor<48xf8E5M2>, tensor<1xf8E8M0FNU>
}

// -----

func.func @main(%a: tensor<96xf8E5M2>, %b: tensor<2xf8E8M0FNU>) -> tensor<96xf32> {
  // expected-error@+1 {{expect last dimension of scale_data (2) to be 96/32}}
  %r = tosa.cast_from_block_scaled %a, %b block_size<BLOCK_SIZE_32> : (tensor<96xf8E5M2>, tensor<2xf8E8M0FNU>) -> tensor<96xf32>
  return %r : tensor<96xf32>
}

// -----

func.func @main(%a: tensor<96xf8E5M2>, %b: tensor<3xf8E8M0FNU>) -> (tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>) {
  %c = tosa.const_shape values(dense<[2, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error@+1 {{cannot reshape 96 elements into 64}}
  %r, %s = tosa.reshape_block_scaled %a, %b, %c block_size<BLOCK_SIZE_32> : (tensor<96xf8E5M2>, tensor<3xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return %r, %s : tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>
}

// -----

func.func @main(%a: tensor<96xf8E5M2>, %b: tensor<3xf8E8M0FNU>) -> (tensor<3x32xf8E5M2>, tensor<3x2xf8E8M0FNU>) {
  %c = tosa.const_shape values(dense<[3, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error@+1 {{result scale shape is inconsistent with new shape}}
  %r, %s = tosa.reshape_block_scaled %a, %b, %c block_size<BLOCK_SIZE_32> : (tensor<96xf8E5M2>, tensor<3xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<3x32xf8E5M2>, tensor<3x2xf8E8M0FNU>)
  return %r, %s : tensor<3x32xf8E5M2>, tensor<3x2xf8E8M0FNU>
}

// -----

func.func @main(%a: tensor<2x3xi8>, %b: tensor<2xi32>, %c: tensor<3xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<2x3xi8> {
  // expected-error@+1 {{needs 3 multiplier(s), but got 'tensor<2xi32>'}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi8>, tensor<2xi32>, tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----

// expected-error@+1 {{holds values of type 'tensor<2xi8>', but its result is declared as 'tensor<2xi16>'}}
%a = tosa.const values(dense<1> : tensor<2xi8>) : () -> tensor<2xi16>

// -----

// expected-error@+1 {{needs values of type 'tensor<3xindex>'}}
%a = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<3>

// -----

// expected-error@+1 {{cannot hold elements of type 'tuple<>'}}
"tosa.variable"() <{sym_name = "v", type = tuple<>, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
