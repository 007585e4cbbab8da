// An MX splat that must not be folded.
//
// Reversing a splat changes nothing, so canonicalizing removes the reverse.
// But in an MX tensor each block of 32 has a scale of its own. Here every
// stored value is 1.5 and the scales are 1 and 4, so the order matters.

!mx = tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>

// CHECK-LABEL: @scales_differ
// CHECK: tosa.reverse
func.func @scales_differ() -> !mx {
  %blocks = tosa.const values(dense<tensor<64x!tosa.block_scaled<
      BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {1.0, 4.0}>> : 1.5 : f4E2M1FN>) : () -> !mx
  %reversed = tosa.reverse %blocks axis(0) : (!mx) -> !mx
  return %reversed : !mx
}

// CHECK-LABEL: @plain_splat
// CHECK-NOT: tosa.reverse
func.func @plain_splat() -> tensor<64xf16> {
  %splat = tosa.const values(dense<1.5> : tensor<64xf16>) : () -> tensor<64xf16>
  %reversed = tosa.reverse %splat axis(0) : (tensor<64xf16>) -> tensor<64xf16>
  return %reversed : tensor<64xf16>
}

// RUN: runner opt %s --canonicalize | FileCheck %s
