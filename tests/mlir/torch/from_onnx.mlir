// Forms that PyTorch lacks, and that torch-mlir writes as it lowers ONNX. The values are those of
// the ONNX operator in each comment.

// AveragePool with kernel_shape = [2], dilations = [2] and pads = [1, 0].
func.func @dilated_average() {
  %x = torch.vtensor.literal(dense<[[[1.0, 2.0, 4.0, 8.0]]]> : tensor<1x1x4xf32>) : !torch.vtensor<[1,1,4],f32>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %kernel = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %steps = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %pads = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %y = torch.aten.avg_pool1d %x, %kernel, %steps, %pads, %false, %false : !torch.vtensor<[1,1,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_eq_const %got, dense<[[[2.0, 2.5, 5.0]]]> : tensor<1x1x3xf32>
  return
}

// DequantizeLinear of 16 bits.
func.func @wide_dequantize() {
  %x = torch.vtensor.literal(dense<[30000, 32768]> : tensor<2xui16>) : !torch.vtensor<[2],ui16>
  %scale = torch.constant.float 2.0
  %zero = torch.constant.int 32767
  %q = torch.aten._make_per_tensor_quantized_tensor %x, %scale, %zero : !torch.vtensor<[2],ui16>, !torch.float, !torch.int -> !torch.vtensor<[2],ui16>
  %y = torch.aten.dequantize.self %q : !torch.vtensor<[2],ui16> -> !torch.vtensor<[2],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_eq_const %got, dense<[-5534.0, 2.0]> : tensor<2xf32>
  return
}

// Reshape to [1, 2], then Gather of the sizes at [1], and OneHot of that in f32.
func.func @declared_types() {
  %sizes = torch.vtensor.literal(dense<[1, 2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %list = torch.prim.tolist(%sizes) : !torch.vtensor<[2],si64> -> !torch.list<int>
  %row = torch.aten.view %sizes, %list : !torch.vtensor<[2],si64>, !torch.list<int> -> !torch.vtensor<[1,2],si64>
  %0 = torch_c.to_builtin_tensor %row : !torch.vtensor<[1,2],si64> -> tensor<1x2xi64>
  check.expect_eq_const %0, dense<[[1, 2]]> : tensor<1x2xi64>
  %last = torch.aten.select.int %sizes, %int0, %int1 : !torch.vtensor<[2],si64>, !torch.int, !torch.int -> !torch.vtensor<[1],si64>
  %hot = torch.aten.one_hot %last, %int3 : !torch.vtensor<[1],si64>, !torch.int -> !torch.vtensor<[1,3],f32>
  %1 = torch_c.to_builtin_tensor %hot : !torch.vtensor<[1,3],f32> -> tensor<1x3xf32>
  check.expect_eq_const %1, dense<[[0.0, 0.0, 1.0]]> : tensor<1x3xf32>
  return
}

// PRelu with a slope for each row.
func.func @broadcast_slope() {
  %x = torch.vtensor.literal(dense<[[[-1.0, 2.0], [-4.0, -8.0]]]> : tensor<1x2x2xf32>) : !torch.vtensor<[1,2,2],f32>
  %slope = torch.vtensor.literal(dense<[[0.5], [0.25]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %y = torch.aten.prelu %x, %slope : !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2,1],f32> -> !torch.vtensor<[1,2,2],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[1,2,2],f32> -> tensor<1x2x2xf32>
  check.expect_eq_const %got, dense<[[[-0.5, 2.0], [-1.0, -2.0]]]> : tensor<1x2x2xf32>
  return
}

// Resize to a width of 4, with mode = "cubic". The kernel's weights at 0.25, 0.75, 1.25 and 1.75 are
// 225, 67, -27 and -9 parts in 256.
func.func @cubic() {
  %x = torch.vtensor.literal(dense<[[[[0.0, 256.0]]]]> : tensor<1x1x1x2xf32>) : !torch.vtensor<[1,1,1,2],f32>
  %int1 = torch.constant.int 1
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %false = torch.constant.bool false
  %mode = torch.constant.str "cubic"
  %size = torch.prim.ListConstruct %int1, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %y = torch.aten.__interpolate.size_list_scale_list %x, %size, %none, %mode, %false, %none, %false : !torch.vtensor<[1,1,1,2],f32>, !torch.list<int>, !torch.none, !torch.str, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,1,1,4],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[1,1,1,4],f32> -> tensor<1x1x1x4xf32>
  check.expect_eq_const %got, dense<[[[[-27.0, 58.0, 198.0, 283.0]]]]> : tensor<1x1x1x4xf32>
  return
}

// Cast of a uint8 of 200 to float, after a lowering has made the literal signless.
func.func @signless_literal() {
  %x = torch.vtensor.literal(dense<[-56, 3]> : tensor<2xi8>) : !torch.vtensor<[2],ui8>
  %int6 = torch.constant.int 6
  %y = torch.prims.convert_element_type %x, %int6 : !torch.vtensor<[2],ui8>, !torch.int -> !torch.vtensor<[2],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_eq_const %got, dense<[200.0, 3.0]> : tensor<2xf32>
  return
}

// Neg, while its shape and its element type are being refined.
func.func @calculations() {
  %x = torch.vtensor.literal(dense<[1.0, -2.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y = torch.shape.calculate {
    %0 = torch.dtype.calculate {
      %1 = torch.aten.neg %x : !torch.vtensor<[2],f32> -> !torch.vtensor<[?],f32>
      torch.dtype.calculate.yield %1 : !torch.vtensor<[?],f32>
    } dtypes {
      %int6 = torch.constant.int 6
      torch.dtype.calculate.yield.dtypes %int6 : !torch.int
    } : !torch.vtensor<[?],f32>
    torch.shape.calculate.yield %0 : !torch.vtensor<[?],f32>
  } shapes {
    %0 = torch.aten.size %x : !torch.vtensor<[2],f32> -> !torch.list<int>
    torch.shape.calculate.yield.shapes %0 : !torch.list<int>
  } : !torch.vtensor<[?],f32>
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[?],f32> -> tensor<2xf32>
  check.expect_eq_const %got, dense<[-1.0, 2.0]> : tensor<2xf32>
  return
}
