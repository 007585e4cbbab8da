!v = tensor<2xf32>

func.func @iree() {
  %a = arith.constant dense<[100.0, 0x7FC00000]> : !v
  %b = arith.constant dense<[100.00005, 0xFFC00001]> : !v
  check.expect_eq(%a, %a) : !v
  check.expect_almost_eq(%a, %b) : !v
  check.expect_almost_eq_const(%a, dense<[101.0, 0x7FC00000]> : !v, atol 0.5, rtol 0.005) : !v
  %yes = arith.constant 2 : i32
  %no = arith.constant false
  %all = arith.constant dense<[1, -1]> : tensor<2xi8>
  check.expect_true(%yes) : i32
  check.expect_false(%no) : i1
  check.expect_all_true(%all) : tensor<2xi8>
  return
}

func.func @stablehlo() {
  %a = arith.constant dense<[-0.0, 0x3F800000]> : !v
  %b = arith.constant dense<[0x00000002, 0x3F800003]> : !v
  check.expect_eq_const %a, dense<[0.0, 1.0]> : !v
  check.expect_almost_eq %a, %b, tolerance = 1.0e-6 : !v
  check.expect_close %a, %b, max_ulp_difference = 3, min_ulp_difference = 2 : !v, !v
  stablehlo.custom_call @check.expect_close(%a, %b) : (!v, !v) -> ()
  %held = stablehlo.custom_call @check.eq(%a, %b) : (!v, !v) -> tensor<i1>
  check.expect_all_true(%held) : tensor<i1>
  %first = interpreter.probe %a, probe_id = "p" : !v
  %second = interpreter.probe %b, probe_id = "p" : !v
  check.expect_serialized_eq %second, probe_id = "p", iter = 1 : !v
  return
}
