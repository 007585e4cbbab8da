// These ops are verified, but a run that reaches one is refused. tests/cli/refusals.rs runs each function.
// RUN: runner opt %s

func.func @torch.aten.dropout(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %p = torch.constant.float 0.5
  %true = torch.constant.bool true
  %y = torch.aten.dropout %x, %p, %true : !torch.vtensor<[4],f32>, !torch.float, !torch.bool -> !torch.vtensor<[4],f32>
  return %y : !torch.vtensor<[4],f32>
}

// The scale of an argument is not in the program.
func.func @torch.aten.dequantize.self(%x: !torch.vtensor<[4],!torch.qint8>) -> !torch.vtensor<[4],f32> {
  %y = torch.aten.dequantize.self %x : !torch.vtensor<[4],!torch.qint8> -> !torch.vtensor<[4],f32>
  return %y : !torch.vtensor<[4],f32>
}

func.func @torch.aten.neg(%x: !torch.vtensor<[4],!torch.qint8>) -> !torch.vtensor<[4],!torch.qint8> {
  %y = torch.aten.neg %x : !torch.vtensor<[4],!torch.qint8> -> !torch.vtensor<[4],!torch.qint8>
  return %y : !torch.vtensor<[4],!torch.qint8>
}

func.func @onnx.Relu(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %y = torch.operator "onnx.Relu"(%x) {torch.onnx.ceiling = 6.0 : f32} : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %y : !torch.vtensor<[4],f32>
}
