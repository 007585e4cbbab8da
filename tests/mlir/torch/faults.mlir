// What PyTorch and ONNX raise an error for, or leave undefined, is reported at its op.
// RUN: runner run %s --split-input-file --verify-diagnostics

func.func @main() -> !torch.vtensor<[1],f32> {
  %x = torch.vtensor.literal(dense<1.0> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %index = torch.vtensor.literal(dense<-1> : tensor<1xsi64>) : !torch.vtensor<[1],si64>
  %int0 = torch.constant.int 0
  // expected-error@+1 {{has the negative index -1}}
  %y = torch.aten.index_select %x, %int0, %index : !torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[1],si64> -> !torch.vtensor<[1],f32>
  return %y : !torch.vtensor<[1],f32>
}

// -----

func.func @main() -> !torch.vtensor<[3],si64> {
  %x = torch.vtensor.literal(dense<1> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %int0 = torch.constant.int 0
  // expected-error@+1 {{divides an integer by zero}}
  %y = torch.aten.remainder.Scalar %x, %int0 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  return %y : !torch.vtensor<[3],si64>
}

// -----

func.func @main() -> !torch.vtensor<[2],f32> {
  %x = torch.vtensor.literal(dense<1.0> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  // expected-error@+1 {{but its result is declared as '!torch.vtensor<[2],f32>'}}
  %y = torch.aten.relu %x : !torch.vtensor<[3],f32> -> !torch.vtensor<[2],f32>
  return %y : !torch.vtensor<[2],f32>
}

// -----

func.func @main(%x: !torch.vtensor<[3],f32>) {
  // expected-error@+1 {{has 1 operand(s), but takes 3}}
  %y = torch.aten.add.Tensor %x : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  return
}

// -----

func.func @main() {
  %false = torch.constant.bool false
  %message = torch.constant.str "u0 >= 0"
  // expected-error@+1 {{fails: u0 >= 0}}
  torch.aten._assert_scalar %false, %message : !torch.bool, !torch.str
  return
}

// -----

func.func @main() {
  %false = torch.constant.bool false
  // expected-error@+1 {{fails: mismatched sizes}}
  torch.runtime.assert %false, "mismatched sizes"
  return
}

// -----

func.func @main() -> tensor<2xf32> {
  %a = onnx.Constant dense<1.0> : tensor<2xf32>
  %b = onnx.Constant dense<1.0> : tensor<3xf32>
  // expected-error@+1 {{cannot broadcast [2] with [3]}}
  %y = "onnx.Add"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
