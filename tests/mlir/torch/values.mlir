// The types of the torch dialect as values. Every op here passes its operands on unchanged.

func.func @scalars() {
  %int = torch.constant.int -3
  %float = torch.constant.float 2.500000e+00
  %true = torch.constant.bool true
  %i = torch_c.to_i64 %int
  %f = torch_c.to_f64 %float
  %b = torch_c.to_i1 %true
  %int_again = torch_c.from_i64 %i
  %float_again = torch_c.from_f64 %f
  %true_again = torch_c.from_i1 %b
  %tuple = torch.prim.TupleConstruct %int_again, %float_again, %true_again : !torch.int, !torch.float, !torch.bool -> !torch.tuple<int, float, bool>
  %members:3 = torch.prim.TupleUnpack %tuple : !torch.tuple<int, float, bool> -> !torch.int, !torch.float, !torch.bool
  %got_int = torch_c.to_i64 %members#0
  %got_float = torch_c.to_f64 %members#1
  %got_bool = torch_c.to_i1 %members#2
  %minus_three = arith.constant -3 : i64
  %two_and_a_half = arith.constant 2.5 : f64
  check.expect_eq(%got_int, %minus_three) : i64
  check.expect_eq(%got_float, %two_and_a_half) : f64
  check.expect_true(%got_bool) : i1
  return
}

func.func @lists() {
  %int1 = torch.constant.int 1
  %int7 = torch.constant.int 7
  %ints = torch.prim.ListConstruct %int1, %int7 : (!torch.int, !torch.int) -> !torch.list<int>
  %first, %second = torch.prim.ListUnpack %ints : !torch.list<int> -> !torch.int, !torch.int
  %got = torch_c.to_i64 %second
  %seven = arith.constant 7 : i64
  check.expect_eq(%got, %seven) : i64

  %a = torch.vtensor.literal(dense<[1, -2]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %bytes = arith.constant dense<[-1]> : tensor<1xi8>
  %b = torch_c.from_builtin_tensor %bytes : tensor<1xi8> -> !torch.vtensor<[1],ui8>
  %vague = torch.tensor_static_info_cast %a : !torch.vtensor<[2],si32> to !torch.vtensor
  %tensors = torch.prim.ListConstruct %vague, %b : (!torch.vtensor, !torch.vtensor<[1],ui8>) -> !torch.list<vtensor>
  %c, %d = torch.prim.ListUnpack %tensors : !torch.list<vtensor> -> !torch.vtensor<[?],si32>, !torch.vtensor<[1],ui8>
  %got_c = torch_c.to_builtin_tensor %c : !torch.vtensor<[?],si32> -> tensor<2xi32>
  %got_d = torch_c.to_builtin_tensor %d : !torch.vtensor<[1],ui8> -> tensor<1xui8>
  check.expect_eq_const %got_c, dense<[1, -2]> : tensor<2xi32>
  check.expect_eq_const %got_d, dense<[255]> : tensor<1xui8>
  return
}
