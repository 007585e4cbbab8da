// Types and ranks that TOSA does not allow.
//
// Each function is valid MLIR, but illegal for the target in "Passes".
// The validator names the nearest types that would be legal.

func.func @all_of_floats(%flags: tensor<4x8xf32>) -> tensor<4x1xf32> {
  // expected-error@+1 {{did you mean (i1,i1)?}}
  %all = tosa.reduce_all %flags axis(1) : (tensor<4x8xf32>) -> tensor<4x1xf32>
  return %all : tensor<4x1xf32>
}

// -----

!spectrum = tensor<1x4x3xbf16>
func.func @fft_of_bf16(%image: tensor<1x4x4xbf16>) -> !spectrum {
  // expected-error@+1 {{did you mean (f32,f32,f32)?}}
  %real, %imaginary = tosa.rfft2d %image : (tensor<1x4x4xbf16>) -> (!spectrum, !spectrum)
  return %real : !spectrum
}

// -----

!rank7 = tensor<2x2x2x2x2x2x2xi32>
func.func @past_the_level(%value: !rank7, %shift: !rank7) -> !rank7 {
  // expected-error@+1 {{failed level check}}
  %shifted = tosa.arithmetic_right_shift %value, %shift {round = true} : (!rank7, !rank7) -> !rank7
  return %shifted : !rank7
}

// RUN: runner opt %s --split-input-file --verify-diagnostics --tosa-attach-target="profiles=pro_int,pro_fp extensions=bf16,fft" --tosa-validate="strict-op-spec-alignment"
