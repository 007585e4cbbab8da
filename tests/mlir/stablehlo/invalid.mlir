// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf16>) {
  // expected-error@+1 {{needs one element type, but got 'f32' and 'f16' (C1)}}
  %r = stablehlo.add %a, %b : (tensor<4xf32>, tensor<4xf16>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  // expected-error@+1 {{needs equal shapes}}
  %r = stablehlo.multiply %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<?xf32, #stablehlo.bounds<3>>) {
  // expected-error@+1 {{exceeds the bounds}}
  %r = stablehlo.add %a, %b : (tensor<4xf32>, tensor<?xf32, #stablehlo.bounds<3>>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xui8>) {
  // expected-error@+1 {{operand #0 must be ranked tensor of signed integer}}
  %r = stablehlo.abs %a : tensor<4xui8>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{needs a last axis of size 2}}
  %r = stablehlo.bitcast_convert %a : (tensor<4xf32>) -> tensor<f64>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{needs at least 1 exponent bit (C2)}}
  %r = stablehlo.reduce_precision %a, format = e0m3 : tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{takes values expressed in f32, but gives them in f16 (C2)}}
  %r = stablehlo.uniform_quantize %a : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f16, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<f32>) {
  // expected-error@+1 {{has 1 in 'dimensions', which is not an axis}}
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<f32>) {
  // expected-error@+1 {{expected one of stablehlo.add}}
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.divide across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xi32>, %b: tensor<i32>) {
  // expected-error@+1 {{cannot promote the 'i32' of input #0 to the region's 'i8' (C6)}}
  %r = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<i8>, %y: tensor<i8>):
    stablehlo.return %x : tensor<i8>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i32>) -> tensor<i8>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@+1 {{has 'tensor<f32>' for condition #0}}
  %r = stablehlo.while(%x = %a) : tensor<f32> cond { stablehlo.return %x : tensor<f32> } do { stablehlo.return %x : tensor<f32> }
  return
}

// -----

func.func @f(%a: tuple<tensor<f32>>) {
  // expected-error@+1 {{finds no element 1}}
  %r = stablehlo.get_tuple_element %a[1] : (tuple<tensor<f32>>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@+1 {{needs a name with a namespace}}
  %r = stablehlo.composite "plain" %a {decomposition = @f} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{has 0 twice in the layout}}
  %r = stablehlo.custom_call @g() {operand_layouts = [], result_layouts = [dense<0> : tensor<2xindex>]} : () -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{cannot divide 'tensor<6xf32>' into parts}}
  %r = "stablehlo.all_gather"(%a) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{has device 0 twice}}
  %r = "stablehlo.all_reduce"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) {replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{needs replica groups of size 4 (C8)}}
  %r = "stablehlo.all_to_all"(%a) {split_dimension = 0, concat_dimension = 0, split_count = 4, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: !stablehlo.token) {
  // expected-error@+1 {{has a channel of type 2, but 'is_host_transfer' implies 1}}
  %r = "stablehlo.send"(%t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>} : (!stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<3xf32>) {
  // expected-error@+1 {{cannot broadcast 'tensor<3xf32>'}}
  %r = chlo.broadcast_add %a, %b : (tensor<4xf32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

// expected-error@+1 {{expected !stablehlo.token or}}
func.func private @unknown_type(!stablehlo.tokn)

// -----

func.func @manual() {
  // expected-error@+1 {{needs 'manual_axes' to be #sdy<manual_axes{}}
  "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, out_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<axes{}>}> ({
    sdy.return
  }) : () -> ()
  return
}

// -----

// expected-error@+1 {{has 1 bound, but needs one for each of 2 axes}}
func.func private @f(tensor<?x?xf32, #stablehlo.bounds<3>>)

// -----

// expected-error@+1 {{axis 0 has the size 3, so its bound must be '?'}}
func.func private @f(tensor<3xf32, #stablehlo.type_extensions<bounds = [3]>>)

// -----

// expected-error@+1 {{expected a size or '?' for each bound, found 'many'}}
func.func private @f(tensor<?xf32, #stablehlo.bounds<many>>)

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error@+1 {{needs a body}}
  "sdy.manual_computation"(%a) <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{}>, out_shardings = #sdy.sharding_per_value<[]>}> ({}) : (tensor<4xf32>) -> ()
  return
}
