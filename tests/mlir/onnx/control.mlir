// Subgraphs, sequences and optional values. The values are worked out from ONNX's operator pages.

func.func @branches() {
  %true = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.If"(%true) ({
    %then = onnx.Constant dense<1> : tensor<i64>
    onnx.Yield %then : tensor<i64>
  }, {
    %else = onnx.Constant dense<2> : tensor<i64>
    onnx.Yield %else : tensor<i64>
  }) : (tensor<i1>) -> tensor<i64>
  check.expect_eq_const %y, dense<1> : tensor<i64>
  return
}

// torch-mlir's importer puts the else branch first.
func.func @branches_in_torch() {
  %true = torch.operator "onnx.Constant"() {torch.onnx.value = dense<true> : tensor<i1>} : () -> !torch.vtensor<[],i1>
  %y = torch.operator "onnx.If"(%true) : (!torch.vtensor<[],i1>) -> !torch.vtensor<[1],si64> {
    %else = torch.operator "onnx.Constant"() {torch.onnx.value_ints = [2 : si64]} : () -> !torch.vtensor<[1],si64>
    torch.operator_terminator %else : !torch.vtensor<[1],si64>
  }, {
    %then = torch.operator "onnx.Constant"() {torch.onnx.value = dense<1> : tensor<1xsi64>} : () -> !torch.vtensor<[1],si64>
    torch.operator_terminator %then : !torch.vtensor<[1],si64>
  }
  %got = torch_c.to_builtin_tensor %y : !torch.vtensor<[1],si64> -> tensor<1xi64>
  check.expect_eq_const %got, dense<1> : tensor<1xi64>
  return
}

// Adds 0, 1, 2, … while the sum is under 5.
func.func @loop() {
  %most = onnx.Constant dense<100> : tensor<i64>
  %true = onnx.Constant dense<true> : tensor<i1>
  %zero = onnx.Constant dense<0> : tensor<i64>
  %five = onnx.Constant dense<5> : tensor<i64>
  %last, %all = "onnx.Loop"(%most, %true, %zero) ({
  ^bb0(%i: tensor<i64>, %holds: tensor<i1>, %sum: tensor<i64>):
    %next = "onnx.Add"(%sum, %i) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %goes_on = "onnx.Less"(%next, %five) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    onnx.Yield %goes_on, %next, %next : tensor<i1>, tensor<i64>, tensor<i64>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>) -> (tensor<i64>, tensor<4xi64>)
  check.expect_eq_const %last, dense<6> : tensor<i64>
  check.expect_eq_const %all, dense<[0, 1, 3, 6]> : tensor<4xi64>
  return
}

func.func @scan_backward() {
  %zero = onnx.Constant dense<0> : tensor<2xi64>
  %x = onnx.Constant dense<[[1, 2, 3], [10, 20, 30]]> : tensor<2x3xi64>
  %last, %all = "onnx.Scan"(%zero, %x) ({
  ^bb0(%sum: tensor<2xi64>, %column: tensor<2xi64>):
    %next = "onnx.Add"(%sum, %column) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    onnx.Yield %next, %next : tensor<2xi64>, tensor<2xi64>
  }) {num_scan_inputs = 1 : si64, scan_input_axes = [1], scan_input_directions = [1]}
    : (tensor<2xi64>, tensor<2x3xi64>) -> (tensor<2xi64>, tensor<3x2xi64>)
  check.expect_eq_const %last, dense<[6, 60]> : tensor<2xi64>
  check.expect_eq_const %all, dense<[[3, 30], [5, 50], [6, 60]]> : tensor<3x2xi64>
  return
}

// Before opset 9, every input has a batch axis first, and the first input is the lengths.
func.func @scan_of_a_batch() attributes {torch.onnx_meta.opset_version = 8 : si64} {
  %none = "onnx.NoValue"() {value} : () -> none
  %zero = onnx.Constant dense<0> : tensor<2xi64>
  %x = onnx.Constant dense<[[1, 2, 3], [10, 20, 30]]> : tensor<2x3xi64>
  %last, %all = "onnx.Scan"(%none, %zero, %x) ({
  ^bb0(%sum: tensor<i64>, %element: tensor<i64>):
    %next = "onnx.Add"(%sum, %element) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    onnx.Yield %next, %next : tensor<i64>, tensor<i64>
  }) {num_scan_inputs = 1 : si64} : (none, tensor<2xi64>, tensor<2x3xi64>) -> (tensor<2xi64>, tensor<2x3xi64>)
  check.expect_eq_const %last, dense<[6, 60]> : tensor<2xi64>
  check.expect_eq_const %all, dense<[[1, 3, 6], [10, 30, 60]]> : tensor<2x3xi64>
  return
}

!row = tensor<?xi64>
!rows = !onnx.Seq<tensor<?xi64>>
func.func @sequences() {
  %x = onnx.Constant dense<[1, 2, 3, 4, 5]> : tensor<5xi64>
  %nine = onnx.Constant dense<9> : tensor<1xi64>
  %one = onnx.Constant dense<1> : tensor<i64>
  %two = onnx.Constant dense<2> : tensor<i64>
  %parts = "onnx.SplitToSequence"(%x, %two) : (tensor<5xi64>, tensor<i64>) -> !rows
  %fewer = "onnx.SequenceErase"(%parts, %one) : (!rows, tensor<i64>) -> !rows
  %more = "onnx.SequenceInsert"(%fewer, %nine, %one) : (!rows, tensor<1xi64>, tensor<i64>) -> !rows
  %negated = "onnx.SequenceMap"(%more) ({
  ^bb0(%row: !row):
    %y = "onnx.Neg"(%row) : (!row) -> !row
    onnx.Yield %y : !row
  }) : (!rows) -> !rows
  %joined = "onnx.ConcatFromSequence"(%negated) {axis = 0 : si64} : (!rows) -> tensor<4xi64>
  check.expect_eq_const %joined, dense<[-1, -2, -9, -5]> : tensor<4xi64>
  %pair = "onnx.SequenceConstruct"(%x, %nine) : (tensor<5xi64>, tensor<1xi64>) -> !rows
  %second = "onnx.SequenceAt"(%pair, %one) : (!rows, tensor<i64>) -> tensor<1xi64>
  check.expect_eq_const %second, dense<9> : tensor<1xi64>
  %empty = "onnx.SequenceEmpty"() {dtype = 7 : si64} : () -> !rows
  %length = "onnx.SequenceLength"(%empty) : (!rows) -> tensor<i64>
  check.expect_eq_const %length, dense<0> : tensor<i64>
  return
}

!maybe = !onnx.Opt<tensor<i64>>
func.func @optional_values() {
  %x = onnx.Constant dense<7> : tensor<i64>
  %some = "onnx.Optional"(%x) : (tensor<i64>) -> !maybe
  %none = "onnx.Optional"() {type = tensor<i64>} : () -> !maybe
  %has = "onnx.OptionalHasElement"(%none) : (!maybe) -> tensor<i1>
  %got = "onnx.OptionalGetElement"(%some) : (!maybe) -> tensor<i64>
  check.expect_eq_const %has, dense<false> : tensor<i1>
  check.expect_eq_const %got, dense<7> : tensor<i64>
  return
}
