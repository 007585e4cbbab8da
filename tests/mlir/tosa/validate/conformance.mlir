// RUN: runner opt %s --split-input-file --verify-diagnostics --tosa-attach-target="profiles=pro_int,pro_fp extensions=controlflow,doubleround,variable" --tosa-validate=strict-op-spec-alignment
// RUN: runner opt %s --split-input-file --verify-diagnostics --tosa-attach-target="profiles=pro_int extensions=doubleround" --tosa-validate

func.func @constants(%x: tensor<2xi32>, %shift: tensor<1xi8>) {
  // expected-error@+1 {{expected compile time resolvable constant, but got variable value for operand #2}}
  %0 = tosa.mul %x, %x, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

!byte = tensor<1xi8>
func.func @rounding(%x: !byte) {
  %zero = tosa.const values(dense<0> : !byte) : () -> !byte
  %shift = tosa.const values(dense<30> : !byte) : () -> !byte
  %by = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %0 = tosa.rescale %x, %by, %shift, %zero, %zero {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (!byte, tensor<1xi32>, !byte, !byte, !byte) -> !byte
  // expected-error@+1 {{rounding_mode = INEXACT_ROUND requires extension [inexactround]}}
  %1 = tosa.rescale %x, %by, %shift, %zero, %zero {scale32 = true, rounding_mode = INEXACT_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (!byte, tensor<1xi32>, !byte, !byte, !byte) -> !byte
  // expected-error@+1 {{needs a table of 256 entries}}
  %2 = tosa.table %x, %zero : (!byte, !byte) -> !byte
  return
}

// -----

func.func @needs_the_draft(%i: tensor<2xi8>, %a: tensor<2x1x1xf32>, %b: tensor<1x1x1xf32>) {
  // expected-error@+1 {{input_unsigned requires version 1.1.draft}}
  %0 = "tosa.cast"(%i) <{input_unsigned = true}> : (tensor<2xi8>) -> tensor<2xi32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{needs version 1.1.draft}}
  %1 = tosa.matmul %a, %b, %zero, %zero : (tensor<2x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1x1xf32>
  return
}

// -----

func.func @error_ifs(%x: tensor<2x2x1xf32>, %c: tensor<i1>) {
  %open = tosa.const_shape values(dense<-1> : tensor<1xindex>) : () -> !tosa.shape<1>
  // expected-error@+1 {{has -1 in 'shape'}}
  %0 = tosa.reshape %x, %open : (tensor<2x2x1xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %edges = tosa.const_shape values(dense<[0, 0, 1, -1, 0, 0]> : tensor<6xindex>) : () -> !tosa.shape<6>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{must all be non-negative, got -1}}
  %padded = tosa.pad %x, %edges, %zero : (tensor<2x2x1xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<2x2x1xf32>
  %twice = tosa.const values(dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>) : () -> tensor<2x2xi32>
  // expected-error@+1 {{batch 1 has 1 twice}}
  %1 = tosa.scatter %x, %twice, %x : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  // expected-error@+1 {{its 'else' region must be isolated from above}}
  %2 = "tosa.cond_if"(%c, %c) ({
  ^bb0(%own: tensor<i1>):
    tosa.yield %own : tensor<i1>
  }, {
  ^bb0(%own: tensor<i1>):
    tosa.yield %c : tensor<i1>
  }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return
}

// -----

tosa.variable @count : tensor<2xi8>
// expected-error@+1 {{got (i32), did you mean (i8)?}}
tosa.variable @wide : tensor<2xi32>
func.func @variables() {
  %0 = tosa.variable_read @count : tensor<2xi8>
  // expected-error@+2 {{shape dimension cannot be dynamic}}
  // expected-error@+1 {{has the type 'tensor<?xi8>', but its variable has 'tensor<2xi8>'}}
  %1 = tosa.variable_read @count : tensor<?xi8>
  return
}
