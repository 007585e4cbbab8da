// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// Ties go to even, and what is too large saturates.
// CHECK: dense<[0, 2, -2, 127, -128]> : tensor<5xi8>
func.func @main() -> tensor<5xi8> {
  %a = tosa.const values(dense<[0.5, 1.5, -2.5, 300.0, 0xFF800000]> : tensor<5xf32>) : () -> tensor<5xf32>
  %r = tosa.cast %a : (tensor<5xf32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// Integers wrap.
// CHECK: dense<[44, 127]> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<[300, -129]> : tensor<2xi32>) : () -> tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: dense<[true, false]> : tensor<2xi1>
func.func @main() -> tensor<2xi1> {
  %a = tosa.const values(dense<[256, 0]> : tensor<2xi32>) : () -> tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: dense<[false, true]> : tensor<2xi1>
func.func @main() -> tensor<2xi1> {
  %a = tosa.const values(dense<[-0.0, 0x7FC00000]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: dense<[1, 0]> : tensor<2xi16>
func.func @main() -> tensor<2xi16> {
  %a = tosa.const values(dense<[true, false]> : tensor<2xi1>) : () -> tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: dense<[255.0, 5.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[-1, 5]> : tensor<2xi8>) : () -> tensor<2xi8>
  %r = tosa.cast %a input_unsigned(true) : (tensor<2xi8>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// 464 is the tie above the largest f8E4M3FN, and anything more is NaN.
// CHECK: dense<[448.0, 0x7F]> : tensor<2xf8E4M3FN>
func.func @main() -> tensor<2xf8E4M3FN> {
  %a = tosa.const values(dense<[464.0, 465.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[1.0, 0x7FC00000]> : tensor<2xf32>) : () -> tensor<2xf32>
  // expected-note@+1 {{cast a NaN to an integer}}
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi32>
  // expected-error@+1 {{element [1] is undefined}}
  return %r : tensor<2xi32>
}

// -----

// 1000 needs the scale 4, and 250 rounds to 256 in steps of 16.
// CHECK: dense<[1024.0]> : tensor<1xf32>
!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>
func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<1000.0> : tensor<32xf32>) : () -> tensor<32xf32>
  %mx = tosa.cast %a : (tensor<32xf32>) -> tensor<32x!mx>
  %back = tosa.cast %mx : (tensor<32x!mx>) -> tensor<32xf32>
  %r = tosa.reduce_max %back axis(0) : (tensor<32xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// Reversing equal values moves their scales.
// CHECK{LITERAL}: dense<[[6.0], [1.5]]> : tensor<2x1xf32>
!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>
func.func @main() -> tensor<2x1xf32> {
  %a = tosa.const values(dense<tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN, {1.0, 4.0}>> : 1.5 : f8E4M3FN>) : () -> tensor<2x32x!mx>
  %flipped = tosa.reverse %a axis(0) : (tensor<2x32x!mx>) -> tensor<2x32x!mx>
  %back = tosa.cast %flipped : (tensor<2x32x!mx>) -> tensor<2x32xf32>
  %r = tosa.reduce_max %back axis(1) : (tensor<2x32xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// f4E2M1FN ends at 6 and overflows from 7, so 20 needs the scale 4, and 5 is a tie that gives 4.
// CHECK{LITERAL}: dense<[[4.0], [4.0]]> : tensor<2x1xf8E8M0FNU>
// CHECK{LITERAL}: dense<[[16.0], [16.0]]> : tensor<2x1xf32>
func.func @main() -> (tensor<2x1xf8E8M0FNU>, tensor<2x1xf32>) {
  %a = tosa.const values(dense<20.0> : tensor<64xf32>) : () -> tensor<64xf32>
  %values, %scales = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32> : (tensor<64xf32>) -> (tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>)
  %shape = tosa.const_shape values(dense<[2, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %rows:2 = tosa.reshape_block_scaled %values, %scales, %shape block_size<BLOCK_SIZE_32> : (tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
  %back = tosa.cast_from_block_scaled %rows#0, %rows#1 block_size<BLOCK_SIZE_32> : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32>
  %r = tosa.reduce_max %back axis(1) : (tensor<2x32xf32>) -> tensor<2x1xf32>
  return %rows#1, %r : tensor<2x1xf8E8M0FNU>, tensor<2x1xf32>
}

// -----

// CHECK{LITERAL}: dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
func.func @main() -> tensor<2x2xi8> {
  %a = tosa.const values(dense<[1, 2, 3, 4]> : tensor<4xi8>) : () -> tensor<4xi8>
  %b = tosa.const_shape values(dense<[2, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.reshape_block_scaled %a, %b block_size<BLOCK_SIZE_1> : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
