// RUN: runner opt %s --split-input-file --verify-diagnostics --tosa-validate=strict-op-spec-alignment

// The default target has both profiles of 1.0, and no extension.
func.func @default(%f: tensor<2xf32>, %b: tensor<2xbf16>, %l: tensor<2xi64>, %d: tensor<2xf64>) {
  %0 = tosa.abs %f : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error@+1 {{illegal: requires any of [bf16] profiles/extensions to be specified in the target environment}}
  %1 = tosa.abs %b : (tensor<2xbf16>) -> tensor<2xbf16>
  // expected-error@+1 {{illegal: requires all of [bf16, fp8e5m2] profiles/extensions}}
  %2 = tosa.cast %b : (tensor<2xbf16>) -> tensor<2xf8E5M2>
  // expected-error@+1 {{illegal: requires specification version compatible with 1.1.draft (got 1.0) and requires any of [int64]}}
  %3 = tosa.abs %l : (tensor<2xi64>) -> tensor<2xi64>
  // expected-error@+1 {{illegal: requires specification version compatible with 1.1.draft (got 1.0) to be specified}}
  %4 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi1>
  // expected-error@+1 {{element type 'f64' is not legal}}
  %5 = tosa.abs %d : (tensor<2xf64>) -> tensor<2xf64>
  return
}

// -----

func.func @suggestions(%i: tensor<2xi16>, %shift: tensor<1xi8>) {
  // expected-error@+1 {{did not align with any profile or extension, got (i16,i16,i16), did you mean (i16,i16,i32)?}}
  %0 = tosa.mul %i, %i, %shift : (tensor<2xi16>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi16>
  // expected-error@+1 {{got (i16,i16), did you mean (f16,f16)?}}
  %1 = tosa.exp %i : (tensor<2xi16>) -> tensor<2xi16>
  return
}

// -----

// Either profile adds i32, but only the integer one has its maximum.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = []>} {
  func.func @any_of(%i: tensor<2xi32>) {
    %0 = tosa.add %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    // expected-error@+1 {{illegal: requires any of [pro_int]}}
    %1 = tosa.maximum %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    // expected-error@+1 {{illegal: requires any of [pro_int] profiles/extensions OR requires specification version compatible with 1.1.draft (got 1.0) to be}}
    %2 = tosa.reverse %i axis(0) : (tensor<2xi32>) -> tensor<2xi32>
    return
  }
  // The nearest target counts, and the draft lets either profile move integers.
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_fp], extensions = []>} {
    func.func @second_row(%i: tensor<2xi32>) {
      %0 = tosa.reverse %i axis(0) : (tensor<2xi32>) -> tensor<2xi32>
      return
    }
  }
}

// -----

// expected-error@+1 {{extension 'bf16' needs the profile pro_fp}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [bf16]>} {}

// -----

// expected-error@+1 {{extension 'int64' is not compatible with the target version 1.0}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int64]>} {}

// -----

// expected-error@+1 {{found 'pro_itn'; did you mean 'pro_int'?}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_itn], extensions = []>} {}

// -----

!scales = tensor<1xf8E8M0FNU>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [mx_common, mx_fp8e5m2]>} {
  func.func @formats(%a: tensor<32xf8E5M2>, %b: tensor<32xf4E2M1FN>, %s: !scales) {
    %shape = tosa.const_shape values(dense<32> : tensor<1xindex>) : () -> !tosa.shape<1>
    %0:2 = tosa.reshape_block_scaled %a, %s, %shape block_size<BLOCK_SIZE_32> : (tensor<32xf8E5M2>, !scales, !tosa.shape<1>) -> (tensor<32xf8E5M2>, !scales)
    // expected-error@+1 {{requires all of [mx_common, mx_fp4e2m1]}}
    %1:2 = tosa.reshape_block_scaled %b, %s, %shape block_size<BLOCK_SIZE_32> : (tensor<32xf4E2M1FN>, !scales, !tosa.shape<1>) -> (tensor<32xf4E2M1FN>, !scales)
    return
  }
}
