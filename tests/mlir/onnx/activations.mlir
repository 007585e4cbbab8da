// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @Relu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.Relu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.0625, 2.0, 3.5625, 0.0, 0.0]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LeakyRelu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.LeakyRelu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.0025, 0.0625, 2.0, 3.5625, -0.037499998, -0.028749999]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ThresholdedRelu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.ThresholdedRelu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.0, 2.0, 3.5625, 0.0, 0.0]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Elu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.Elu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.22119921, 0.0625, 2.0, 3.5625, -0.9764823, -0.94358385]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Selu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.Selu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.38889018, 0.065668814, 2.101402, 3.7431223, -1.7167528, -1.6589141]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Celu_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.Celu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.22119921, 0.0625, 2.0, 3.5625, -0.9764823, -0.94358385]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sigmoid_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.Sigmoid"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.4378235, 0.51561993, 0.8807971, 0.97241473, 0.022977382, 0.053403348]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @HardSigmoid_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.HardSigmoid"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.45, 0.5125, 0.9, 1.0, 0.0, 0.0]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @HardSwish_1() {
  %x0 = onnx.Constant dense<[-0.25, 0.0625, 2.0, 3.5625, -3.75, -2.875]> : tensor<6xf32>
  %y0 = "onnx.HardSwish"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.114583336, 0.031901043, 1.6666667, 3.5625, -0.0, -0.059895776]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Softplus_1() {
  %x0 = onnx.Constant dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>
  %y0 = "onnx.Softplus"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[2.6367831, 3.590473, 0.11967967, 0.19029914, 2.9891415, 0.4287007]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Softsign_1() {
  %x0 = onnx.Constant dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>
  %y0 = "onnx.Softsign"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.71929824, 0.7808219, -0.67346936, -0.60975605, 0.74603176, -0.3846154]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Mish_1() {
  %x0 = onnx.Constant dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>
  %y0 = "onnx.Mish"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[2.536367, 3.5570824, -0.24566747, -0.29380435, 2.9226553, -0.2526468]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Gelu_1() {
  %x0 = onnx.Constant dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>
  %y0 = "onnx.Gelu"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[2.549185, 3.5618455, -0.040383887, -0.09232052, 2.9326403, -0.16624096]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Shrink_1() {
  %x0 = onnx.Constant dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>
  %y0 = "onnx.Shrink"(%x0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[2.5625, 3.5625, -2.0625, -1.5625, 2.9375, -0.625]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LeakyRelu_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.LeakyRelu"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.703125, 1.25, -0.75, -0.28125, 0.5625, 0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ThresholdedRelu_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.ThresholdedRelu"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 1.25, 0.0, 0.0, 0.0, 0.0]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Elu_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.Elu"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.4562958, 1.25, -0.4740904, -0.23453303, 0.5625, 0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Selu_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.Selu"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.47943044, 1.3133763, -0.49812725, -0.24642408, 0.59101933, 0.19700643]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Celu_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.Celu"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.5351214, 1.25, -0.5523021, -0.295102, 0.5625, 0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @HardSigmoid_2() {
  %x0 = onnx.Constant dense<[-0.9375, 1.25, -1.0, -0.375, 0.5625, 0.1875]> : tensor<6xf32>
  %y0 = "onnx.HardSigmoid"(%x0) {alpha = 0.75 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 1.0, 0.0, 0.21875, 0.921875, 0.640625]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Swish_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[-1.6875, -1.9375, 1.4375, 1.0]> : tensor<4xf32>
  %y0 = "onnx.Swish"(%x0) {alpha = 0.5 : f32} : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.50750816, -0.5330639, 0.9664768, 0.62245935]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SwiGLU_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[1.3125, 0.125, 1.25, -0.6875]> : tensor<4xf32>
  %x1 = onnx.Constant dense<[-0.25, 1.125, -1.5625, -0.8125]> : tensor<4xf32>
  %y0 = "onnx.SwiGLU"(%x0, %x1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.25853992, 0.074701324, -1.5181638, 0.18689959]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GeGLU_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[1.3125, 0.125, 1.25, -0.6875]> : tensor<4xf32>
  %x1 = onnx.Constant dense<[-0.25, 1.125, -1.5625, -0.8125]> : tensor<4xf32>
  %y0 = "onnx.GeGLU"(%x0, %x1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.2970595, 0.07730694, -1.7467778, 0.13734919]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Gelu_2() {
  %x0 = onnx.Constant dense<[-1.5625, -0.1875, 1.875, -1.5]> : tensor<4xf32>
  %y0 = "onnx.Gelu"(%x0) {approximate = "tanh"} : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.0925194, -0.079806834, 1.817999, -0.10042843]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Shrink_2() {
  %x0 = onnx.Constant dense<[-0.5, -0.4375, 1.5625, -1.1875, 0.0, -1.0]> : tensor<6xf32>
  %y0 = "onnx.Shrink"(%x0) {bias = 0.25 : f32, lambd = 1.0 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.0, 1.3125, -0.9375, 0.0, 0.0]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @PRelu_1() {
  %x0 = onnx.Constant dense<[[-1.9375, 1.0, -1.8125], [-0.9375, -0.0625, -0.0625]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[-1.5625, 1.875, 0.9375]> : tensor<3xf32>
  %y0 = "onnx.PRelu"(%x0, %x1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.0273438, 1.0, -1.6992188], [1.4648438, -0.1171875, -0.05859375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @QuickGelu_1() {
  %x0 = onnx.Constant dense<[1.8125, -1.6875, 0.875, -0.875]> : tensor<4xf32>
  %y0 = "onnx.QuickGelu"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.7332296, -0.09036362, 0.71396995, -0.16103002]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @BiasGelu_1() {
  %x0 = onnx.Constant dense<[[0.125, 1.6875, -0.9375], [0.875, -1.375, -0.75]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1.875, -0.375, 0.0625]> : tensor<3xf32>
  %y0 = "onnx.BiasGelu"(%x0, %x1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.9544997, 1.188238, -0.16693856], [2.7418056, -0.07010351, -0.16904515]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @FastGelu_1() {
  %x0 = onnx.Constant dense<[[0.125, 1.6875, -0.9375], [0.875, -1.375, -0.75]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1.875, -0.375, 0.0625]> : tensor<3xf32>
  %y0 = "onnx.FastGelu"(%x0, %x1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.9545977, 1.1880066, -0.1670473], [2.7422767, -0.07020464, -0.16909729]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Softmax_1() {
  %x0 = onnx.Constant dense<[[[-0.875, -1.5625], [-0.3125, 0.4375]], [[-0.1875, 1.0625], [-0.5625, 0.4375]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.Softmax"(%x0) {axis = 1 : si64} : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.36296922, 0.11920291], [0.6370308, 0.880797]], [[0.5926666, 0.6513549], [0.40733343, 0.34864518]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LogSoftmax_1() {
  %x0 = onnx.Constant dense<[[[-0.875, -1.5625], [-0.3125, 0.4375]], [[-0.1875, 1.0625], [-0.5625, 0.4375]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.LogSoftmax"(%x0) {axis = 1 : si64} : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-1.0134373, -2.126928], [-0.4509373, -0.12692805]], [[-0.52312326, -0.42870066], [-0.89812326, -1.0537007]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Hardmax_1() {
  %x0 = onnx.Constant dense<[[[-0.875, -1.5625], [-0.3125, 0.4375]], [[-0.1875, 1.0625], [-0.5625, 0.4375]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.Hardmax"(%x0) {axis = 1 : si64} : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0, 0.0], [1.0, 1.0]], [[1.0, 1.0], [0.0, 0.0]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SoftmaxV11_1() {
  %x0 = onnx.Constant dense<[[[-0.875, -1.5625], [-0.3125, 0.4375]], [[-0.1875, 1.0625], [-0.5625, 0.4375]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.SoftmaxV11"(%x0) {axis = 1 : si64} : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.14340337, 0.07210774], [0.25168073, 0.5328081]], [[0.14192696, 0.49537373], [0.09754487, 0.26515445]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LogSoftmax_2() attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %x0 = onnx.Constant dense<[[[1.0625, 1.625], [-0.3125, -1.875]], [[0.8125, 0.0625], [1.4375, -0.1875]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.LogSoftmax"(%x0) : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-1.1187065, -0.55620646], [-2.4937065, -4.0562067]], [[-1.3106253, -2.0606253], [-0.6856254, -2.3106253]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Hardmax_2() attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %x0 = onnx.Constant dense<[[[1.0625, 1.625], [-0.3125, -1.875]], [[0.8125, 0.0625], [1.4375, -0.1875]]]> : tensor<2x2x2xf32>
  %y0 = "onnx.Hardmax"(%x0) : (tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0, 1.0], [0.0, 0.0]], [[0.0, 0.0], [1.0, 0.0]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Softmax_2() {
  %x0 = onnx.Constant dense<[[-0.5625, -1.8125, -0.1875, 0.5625], [1.0625, 1.375, -1.1875, 0.3125]]> : tensor<2x4xf16>
  %y0 = "onnx.Softmax"(%x0) : (tensor<2x4xf16>) -> (tensor<2x4xf16>)
  check.expect_eq_const %y0, dense<[[0.17175293, 0.049224854, 0.24987793, 0.5292969], [0.3395996, 0.46411133, 0.03579712, 0.16040039]]> : tensor<2x4xf16>
  return
}

func.func @Softmax_3() {
  %x0 = onnx.Constant dense<[1000.0, 1001.0]> : tensor<2xf32>
  %y0 = "onnx.Softmax"(%x0) : (tensor<2xf32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.26894143, 0.7310586]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Dropout_1() {
  %x0 = onnx.Constant dense<[1.1875, -1.0, -0.625, 1.3125]> : tensor<4xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0, %y1 = "onnx.Dropout"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<4xi1>)
  check.expect_almost_eq_const %y0, dense<[1.1875, -1.0, -0.625, 1.3125]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[true, true, true, true]> : tensor<4xi1>
  return
}
