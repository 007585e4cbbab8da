// The operators that no other implementation fixes the values of. These follow from their definitions.

func.func @of_onnx_mlir() {
  %x = onnx.Constant dense<[[3.0, -3.0, 3.0]]> : tensor<1x3xf32>
  %size = "onnx.Dim"(%x) {axis = 1 : si64} : (tensor<1x3xf32>) -> tensor<1xi64>
  check.expect_eq_const %size, dense<3> : tensor<1xi64>
  %scale = onnx.Constant dense<2.0> : tensor<3xf32>
  %y, %unused = "onnx.RMSLayerNormalization"(%x, %scale, %x) {epsilon = 0.0 : f32}
    : (tensor<1x3xf32>, tensor<3xf32>, tensor<1x3xf32>) -> (tensor<1x3xf32>, none)
  check.expect_eq_const %y, dense<[[5.0, -5.0, 5.0]]> : tensor<1x3xf32>
  onnx.Return
}
"onnx.EntryPoint"() {func = @of_onnx_mlir} : () -> ()

// Four equal inputs have the probability 1/4, which is 64 steps of 1/256.
func.func @quantized_softmax() {
  %x = onnx.Constant dense<17> : tensor<4xui8>
  %step = onnx.Constant dense<0.00390625> : tensor<f32>
  %zero = onnx.Constant dense<0> : tensor<ui8>
  %y = "onnx.QLinearSoftmax"(%x, %step, %zero, %step, %zero) {opset = 13 : si64}
    : (tensor<4xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<4xui8>
  check.expect_eq_const %y, dense<64> : tensor<4xui8>
  return
}

!samples = tensor<1x4000xf32>

// Each tolerance is over six standard errors of the mean.
func.func @random() {
  %quarters = onnx.Constant dense<0.25> : !samples
  %0 = "onnx.RandomUniform"() {shape = [1, 4000], low = 2.0 : f32, high = 3.0 : f32} : () -> !samples
  %1 = "onnx.RandomUniformLike"(%quarters) : (!samples) -> !samples
  %2 = "onnx.RandomNormal"() {shape = [1, 4000], mean = 7.0 : f32, scale = 0.5 : f32} : () -> !samples
  %3 = "onnx.RandomNormalLike"(%quarters) {scale = 0.5 : f32} : (!samples) -> !samples
  %4 = "onnx.Bernoulli"(%quarters) : (!samples) -> !samples
  // The odds are 1 to 3.
  %logits = onnx.Constant dense<[[0.0, 1.0986123]]> : tensor<1x2xf32>
  %classes = "onnx.Multinomial"(%logits) {sample_size = 4000 : si64} : (tensor<1x2xf32>) -> tensor<1x4000xi32>
  %5 = "onnx.Cast"(%classes) {to = f32} : (tensor<1x4000xi32>) -> !samples
  %all = "onnx.Concat"(%0, %1, %2, %3, %4, %5) {axis = 0 : si64}
    : (!samples, !samples, !samples, !samples, !samples, !samples) -> tensor<6x4000xf32>
  %means = "onnx.ReduceMeanV13"(%all) {axes = [1], keepdims = 0 : si64} : (tensor<6x4000xf32>) -> tensor<6xf32>
  check.expect_almost_eq_const %means, dense<[2.5, 0.5, 7.0, 0.0, 0.25, 0.75]> : tensor<6xf32>, tolerance = 0.05
  return
}
