// RUN: runner opt %s --split-input-file --verify-diagnostics --tosa-validate
// RUN: runner opt %s --split-input-file --tosa-attach-target="profiles=pro_fp level=none" --tosa-validate

func.func @tensors(%six: tensor<1x1x1x1x1x1xf32>, %seven: tensor<1x1x1x1x1x1x1xf32>,
    %fits: tensor<536870911xf32>, %large: tensor<536870912xf32>, %open: tensor<?xf32>, %any: tensor<*xf32>) {
  %0 = tosa.abs %six : (tensor<1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1xf32>
  // expected-error@+1 {{failed level check: operand rank(shape) <= MAX_RANK}}
  %1 = tosa.abs %seven : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
  %2 = tosa.abs %fits : (tensor<536870911xf32>) -> tensor<536870911xf32>
  // expected-error@+1 {{failed level check: operand tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)}}
  %3 = tosa.abs %large : (tensor<536870912xf32>) -> tensor<536870912xf32>
  // expected-error@+1 {{failed level check: operand shape dimension cannot be dynamic}}
  %4 = tosa.abs %open : (tensor<?xf32>) -> tensor<?xf32>
  // expected-error@+1 {{failed level check: unranked tensor}}
  %5 = tosa.abs %any : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

// expected-error@+1 {{failed level check: return value 0 rank(shape) <= MAX_RANK}}
func.func private @signature() -> tensor<1x1x1x1x1x1x1xf32>

// -----

func.func @windows(%image: tensor<1x8193x1x1xf32>, %weight: tensor<1x2x1x1xf32>, %wide: tensor<1x1x16384xf32>) {
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.max_pool2d %image {kernel = array<i64: 8192, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8193x1x1xf32>) -> tensor<1x2x1x1xf32>
  // expected-error@+1 {{failed level check: kernel <= MAX_KERNEL (8192), got 8193}}
  %1 = tosa.max_pool2d %image {kernel = array<i64: 8193, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8193x1x1xf32>) -> tensor<1x1x1x1xf32>
  // expected-error@+1 {{failed level check: dilation_y * KH <= MAX_KERNEL (8192), got 16384}}
  %2 = tosa.conv2d %image, %weight, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 8192, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<1x8193x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  // expected-error@+1 {{failed level check: W <= MAX_KERNEL (8192), got 16384}}
  %3:2 = tosa.rfft2d %wide : (tensor<1x1x16384xf32>) -> (tensor<1x1x8193xf32>, tensor<1x1x8193xf32>)
  %scale = tosa.const_shape values(dense<[257, 1, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %none = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error@+1 {{failed level check: scale_y_n/scale_y_d <= MAX_SCALE (256), got 257}}
  %4 = tosa.resize %weight, %scale, %none, %none {mode = BILINEAR} : (tensor<1x2x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x258x1x1xf32>
  %long = tosa.const_shape values(dense<1> : tensor<17xindex>) : () -> !tosa.shape<17>
  // expected-error@+1 {{'!tosa.shape<17>' exceeds MAX_SHAPE_LEN}}
  %5 = tosa.add_shape %long, %long : (!tosa.shape<17>, !tosa.shape<17>) -> !tosa.shape<17>
  return
}

// -----

!t = tensor<f32>
func.func @lists_and_nesting(%c: tensor<i1>) {
  // expected-error@+1 {{failed level check: length(tensor_list_shape(output_list)) <= MAX_TENSOR_LIST_SIZE (64), got 65}}
  %0:65 = "tosa.custom"() <{operator_name = "o", domain_name = "d", implementation_attrs = ""}> : () -> (
    !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t,
    !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t,
    !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t,
    !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t,
    !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
  "tosa.cond_if"(%c, %c) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c1: tensor<i1>):
    "tosa.cond_if"(%c1, %c1) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c2: tensor<i1>):
      "tosa.cond_if"(%c2, %c2) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c3: tensor<i1>):
        "tosa.cond_if"(%c3, %c3) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c4: tensor<i1>):
          "tosa.cond_if"(%c4, %c4) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c5: tensor<i1>):
            // expected-error@+1 {{failed level check: tosa_nesting_depth < MAX_NESTING (6), got 6}}
            "tosa.cond_if"(%c5, %c5) ({ ^then(%unused: tensor<i1>): "tosa.yield"() : () -> () }, { ^else(%c6: tensor<i1>):
            "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
          "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
        "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
      "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
    "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
  "tosa.yield"() : () -> () }) : (tensor<i1>, tensor<i1>) -> ()
  return
}
