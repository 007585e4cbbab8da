// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @add.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.add.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-5> : tensor<i64>
  return
}

func.func @sub.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.sub.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-9> : tensor<i64>
  return
}

func.func @mul.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.mul.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-14> : tensor<i64>
  return
}

func.func @div.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.div.int %0, %1 : !torch.int, !torch.int -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<-3.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @floordiv.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.floordiv.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-4> : tensor<i64>
  return
}

func.func @remainder.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.remainder.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<1> : tensor<i64>
  return
}

func.func @prim.max.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.prim.max.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<2> : tensor<i64>
  return
}

func.func @prim.min.int_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.prim.min.int %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-7> : tensor<i64>
  return
}

func.func @add_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.add %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-5> : tensor<i64>
  return
}

func.func @sub_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.sub %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-9> : tensor<i64>
  return
}

func.func @mul_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.mul %0, %1 : !torch.int, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<-14> : tensor<i64>
  return
}

func.func @div_1() {
  %0 = torch.constant.int -7
  %1 = torch.constant.int 2
  %y0 = torch.aten.div %0, %1 : !torch.int, !torch.int -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<-3.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @eq.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.eq.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @ne.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.ne.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @lt.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.lt.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @le.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.le.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @gt.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.gt.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @ge.int_1() {
  %0 = torch.constant.int 2
  %y0 = torch.aten.ge.int %0, %0 : !torch.int, !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @add.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.add.float %0, %1 : !torch.float, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<0.30000000000000004> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @sub.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.sub.float %0, %1 : !torch.float, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<-0.1> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @mul.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.mul.float %0, %1 : !torch.float, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<0.020000000000000004> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @div.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.div.float %0, %1 : !torch.float, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<0.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @eq.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.eq.float %0, %1 : !torch.float, !torch.float -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @lt.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.lt.float %0, %1 : !torch.float, !torch.float -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @gt.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.gt.float %0, %1 : !torch.float, !torch.float -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @ge.float_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.float 0.2
  %y0 = torch.aten.ge.float %0, %1 : !torch.float, !torch.float -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @add.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.add.float_int %0, %1 : !torch.float, !torch.int -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<4.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @mul.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.mul.float_int %0, %1 : !torch.float, !torch.int -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<5.0> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @ne.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.ne.float_int %0, %1 : !torch.float, !torch.int -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @lt.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.lt.float_int %0, %1 : !torch.float, !torch.int -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @gt.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.gt.float_int %0, %1 : !torch.float, !torch.int -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @ge.float_int_1() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.int 2
  %y0 = torch.aten.ge.float_int %0, %1 : !torch.float, !torch.int -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @mul.int_float_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.float 0.5
  %y0 = torch.aten.mul.int_float %0, %1 : !torch.int, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<1.0> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @pow.int_float_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.float 0.5
  %y0 = torch.aten.pow.int_float %0, %1 : !torch.int, !torch.float -> !torch.float
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.float %y0, %2, %3, %4 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %6, dense<1.4142135623730951> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @eq.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %y0 = torch.aten.eq.bool %0, %1 : !torch.bool, !torch.bool -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.aten.tensor.bool %y0, %2, %3, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @ne.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %y0 = torch.aten.ne.bool %0, %1 : !torch.bool, !torch.bool -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.aten.tensor.bool %y0, %2, %3, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @__and__.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %y0 = torch.aten.__and__.bool %0, %1 : !torch.bool, !torch.bool -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.aten.tensor.bool %y0, %2, %3, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @__or__.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %y0 = torch.aten.__or__.bool %0, %1 : !torch.bool, !torch.bool -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.aten.tensor.bool %y0, %2, %3, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @__not___1() {
  %0 = torch.constant.bool true
  %y0 = torch.aten.__not__ %0 : !torch.bool -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<false> : tensor<i1>
  return
}

func.func @Int.bool_1() {
  %0 = torch.constant.bool true
  %y0 = torch.aten.Int.bool %0 : !torch.bool -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<1> : tensor<i64>
  return
}

func.func @neg.int_1() {
  %0 = torch.constant.int 3
  %y0 = torch.aten.neg.int %0 : !torch.int -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<-3> : tensor<i64>
  return
}

func.func @sqrt.int_1() {
  %0 = torch.constant.int 3
  %y0 = torch.aten.sqrt.int %0 : !torch.int -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<1.7320508075688772> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @log.int_1() {
  %0 = torch.constant.int 3
  %y0 = torch.aten.log.int %0 : !torch.int -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<1.0986122886681098> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @Bool.int_1() {
  %0 = torch.constant.int 3
  %y0 = torch.aten.Bool.int %0 : !torch.int -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @Float.Scalar_1() {
  %0 = torch.constant.int 3
  %y0 = torch.aten.Float.Scalar %0 : !torch.int -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<3.0> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @neg.float_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.neg.float %0 : !torch.float -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<2.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @prim.abs.Scalar_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.prim.abs.Scalar %0 : !torch.float -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<2.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @ceil.float_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.ceil.float %0 : !torch.float -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<-2> : tensor<i64>
  return
}

func.func @ceil.Scalar_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.ceil.Scalar %0 : !torch.float -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<-2> : tensor<i64>
  return
}

func.func @Int.float_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.Int.float %0 : !torch.float -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<-2> : tensor<i64>
  return
}

func.func @Int.Scalar_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.Int.Scalar %0 : !torch.float -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<-2> : tensor<i64>
  return
}

func.func @Bool.float_1() {
  %0 = torch.constant.float -2.5
  %y0 = torch.aten.Bool.float %0 : !torch.float -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @Int.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[2.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %y0 = torch.aten.Int.Tensor %0 : !torch.vtensor<[1],f32> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<2> : tensor<i64>
  return
}

func.func @Float.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[2.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %y0 = torch.aten.Float.Tensor %0 : !torch.vtensor<[1],f32> -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<2.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @Bool.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[2.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %y0 = torch.aten.Bool.Tensor %0 : !torch.vtensor<[1],f32> -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @item_1() {
  %0 = torch.vtensor.literal(dense<[2.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %y0 = torch.aten.item %0 : !torch.vtensor<[1],f32> -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<2.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @_local_scalar_dense_1() {
  %0 = torch.vtensor.literal(dense<[2.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %y0 = torch.operator "torch.aten._local_scalar_dense"(%0) : (!torch.vtensor<[1],f32>) -> (!torch.float)
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<2.5> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @IntImplicit_1() {
  %0 = torch.vtensor.literal(dense<3> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.IntImplicit %0 : !torch.vtensor<[],si64> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<3> : tensor<i64>
  return
}

func.func @ScalarImplicit_1() {
  %0 = torch.vtensor.literal(dense<3> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.ScalarImplicit %0 : !torch.vtensor<[],si64> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<3> : tensor<i64>
  return
}

func.func @FloatImplicit_1() {
  %0 = torch.vtensor.literal(dense<0.1> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.FloatImplicit %0 : !torch.vtensor<[],f32> -> !torch.float
  %1 = torch.constant.int 7
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.float %y0, %1, %2, %3 : !torch.float, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],f64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %5, dense<0.10000000149011612> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @size_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten.size %0 : !torch.vtensor<[2,1,3],f32> -> !torch.list<int>
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor %y0, %1, %2, %3 : !torch.list<int>, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[3],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %5, dense<[2, 1, 3]> : tensor<3xi64>
  return
}

func.func @_shape_as_tensor_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten._shape_as_tensor %0 : !torch.vtensor<[2,1,3],f32> -> !torch.vtensor<[3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %1, dense<[2, 1, 3]> : tensor<3xi64>
  return
}

func.func @len.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten.len.Tensor %0 : !torch.vtensor<[2,1,3],f32> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<2> : tensor<i64>
  return
}

func.func @dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten.dim %0 : !torch.vtensor<[2,1,3],f32> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<3> : tensor<i64>
  return
}

func.func @numel_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten.numel %0 : !torch.vtensor<[2,1,3],f32> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<6> : tensor<i64>
  return
}

func.func @sym_numel_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.operator "torch.aten.sym_numel"(%0) : (!torch.vtensor<[2,1,3],f32>) -> (!torch.int)
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<6> : tensor<i64>
  return
}

func.func @prim.dtype_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.prim.dtype %0 : !torch.vtensor<[2,1,3],f32> -> !torch.int
  %1 = torch.constant.int 4
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.int %y0, %1, %2, %3 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %5, dense<6> : tensor<i64>
  return
}

func.func @is_floating_point_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %y0 = torch.aten.is_floating_point %0 : !torch.vtensor<[2,1,3],f32> -> !torch.bool
  %1 = torch.constant.int 11
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %4 = torch.aten.tensor.bool %y0, %1, %2, %3 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %5, dense<true> : tensor<i1>
  return
}

func.func @size.int_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %1 = torch.constant.int -1
  %y0 = torch.aten.size.int %0, %1 : !torch.vtensor<[2,1,3],f32>, !torch.int -> !torch.int
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<3> : tensor<i64>
  return
}

func.func @sym_size.int_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0, 1.0]], [[1.75, -1.875, -1.4375]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %1 = torch.constant.int -1
  %y0 = torch.operator "torch.aten.sym_size.int"(%0, %1) : (!torch.vtensor<[2,1,3],f32>, !torch.int) -> (!torch.int)
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.int %y0, %2, %3, %4 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %6, dense<3> : tensor<i64>
  return
}

func.func @eq.str_1() {
  %0 = torch.constant.str "a"
  %1 = torch.constant.str "b"
  %y0 = torch.aten.eq.str %0, %1 : !torch.str, !torch.str -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @ne.str_1() {
  %0 = torch.constant.str "a"
  %1 = torch.constant.str "b"
  %y0 = torch.aten.ne.str %0, %1 : !torch.str, !torch.str -> !torch.bool
  %2 = torch.constant.int 11
  %3 = torch.constant.none
  %4 = torch.constant.bool false
  %5 = torch.aten.tensor.bool %y0, %2, %3, %4 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @eq.int_list_1() {
  %0 = torch.constant.int 1
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 3
  %4 = torch.prim.ListConstruct %0, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.eq.int_list %2, %4 : !torch.list<int>, !torch.list<int> -> !torch.bool
  %5 = torch.constant.int 11
  %6 = torch.constant.none
  %7 = torch.constant.bool false
  %8 = torch.aten.tensor.bool %y0, %5, %6, %7 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %9 = torch_c.to_builtin_tensor %8 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %9, dense<false> : tensor<i1>
  return
}

func.func @ne.int_list_1() {
  %0 = torch.constant.int 1
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 3
  %4 = torch.prim.ListConstruct %0, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.ne.int_list %2, %4 : !torch.list<int>, !torch.list<int> -> !torch.bool
  %5 = torch.constant.int 11
  %6 = torch.constant.none
  %7 = torch.constant.bool false
  %8 = torch.aten.tensor.bool %y0, %5, %6, %7 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %9 = torch_c.to_builtin_tensor %8 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %9, dense<true> : tensor<i1>
  return
}

func.func @__contains__.int_list_1() {
  %0 = torch.constant.int 4
  %1 = torch.constant.int -1
  %2 = torch.constant.int 6
  %3 = torch.prim.ListConstruct %0, %1, %2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.__contains__.int_list %3, %1 : !torch.list<int>, !torch.int -> !torch.bool
  %4 = torch.constant.int 11
  %5 = torch.constant.none
  %6 = torch.constant.bool false
  %7 = torch.aten.tensor.bool %y0, %4, %5, %6 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %8 = torch_c.to_builtin_tensor %7 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %8, dense<true> : tensor<i1>
  return
}

func.func @prim.max.self_int_1() {
  %0 = torch.constant.int 4
  %1 = torch.constant.int -1
  %2 = torch.constant.int 6
  %3 = torch.prim.ListConstruct %0, %1, %2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.prim.max.self_int %3 : !torch.list<int> -> !torch.int
  %4 = torch.constant.none
  %5 = torch.constant.bool false
  %6 = torch.aten.tensor.int %y0, %0, %4, %5 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %7 = torch_c.to_builtin_tensor %6 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %7, dense<6> : tensor<i64>
  return
}

func.func @prim.min.self_int_1() {
  %0 = torch.constant.int 4
  %1 = torch.constant.int -1
  %2 = torch.constant.int 6
  %3 = torch.prim.ListConstruct %0, %1, %2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.prim.min.self_int %3 : !torch.list<int> -> !torch.int
  %4 = torch.constant.none
  %5 = torch.constant.bool false
  %6 = torch.aten.tensor.int %y0, %0, %4, %5 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %7 = torch_c.to_builtin_tensor %6 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %7, dense<-1> : tensor<i64>
  return
}

func.func @any.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.bool, !torch.bool) -> !torch.list<bool>
  %y0 = torch.aten.any.bool %2 : !torch.list<bool> -> !torch.bool
  %3 = torch.constant.int 11
  %4 = torch.constant.none
  %5 = torch.aten.tensor.bool %y0, %3, %4, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<true> : tensor<i1>
  return
}

func.func @all.bool_1() {
  %0 = torch.constant.bool true
  %1 = torch.constant.bool false
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.bool, !torch.bool) -> !torch.list<bool>
  %y0 = torch.aten.all.bool %2 : !torch.list<bool> -> !torch.bool
  %3 = torch.constant.int 11
  %4 = torch.constant.none
  %5 = torch.aten.tensor.bool %y0, %3, %4, %1 : !torch.bool, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  %6 = torch_c.to_builtin_tensor %5 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %6, dense<false> : tensor<i1>
  return
}

func.func @__range_length_1() {
  %0 = torch.constant.int 10
  %1 = torch.constant.int 3
  %2 = torch.constant.int -3
  %y0 = torch.aten.__range_length %0, %1, %2 : !torch.int, !torch.int, !torch.int -> !torch.int
  %3 = torch.constant.int 4
  %4 = torch.constant.none
  %5 = torch.constant.bool false
  %6 = torch.aten.tensor.int %y0, %3, %4, %5 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %7 = torch_c.to_builtin_tensor %6 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %7, dense<3> : tensor<i64>
  return
}

func.func @__derive_index_1() {
  %0 = torch.constant.int 10
  %1 = torch.constant.int 3
  %2 = torch.constant.int -3
  %y0 = torch.aten.__derive_index %0, %1, %2 : !torch.int, !torch.int, !torch.int -> !torch.int
  %3 = torch.constant.int 4
  %4 = torch.constant.none
  %5 = torch.constant.bool false
  %6 = torch.aten.tensor.int %y0, %3, %4, %5 : !torch.int, !torch.int, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %7 = torch_c.to_builtin_tensor %6 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %7, dense<-27> : tensor<i64>
  return
}

func.func @_assert_scalar_1() {
  %0 = torch.constant.int 1
  %1 = torch.constant.str "holds"
  torch.aten._assert_scalar %0, %1 : !torch.int, !torch.str
  return
}

func.func @_assert_async.msg_1() {
  %0 = torch.vtensor.literal(dense<true> : tensor<i1>) : !torch.vtensor<[],i1>
  %1 = torch.constant.str "holds"
  torch.operator "torch.aten._assert_async.msg"(%0, %1) : (!torch.vtensor<[],i1>, !torch.str) -> ()
  return
}

func.func @sym_constrain_range_1() {
  %0 = torch.constant.int 3
  %1 = torch.constant.int 0
  %2 = torch.constant.int 9
  torch.aten.sym_constrain_range %0, %1, %2 : !torch.int, !torch.int, !torch.int
  return
}

func.func @sym_constrain_range_for_size_1() {
  %0 = torch.constant.int 3
  %1 = torch.constant.int 0
  %2 = torch.constant.int 9
  torch.aten.sym_constrain_range_for_size %0, %1, %2 : !torch.int, !torch.int, !torch.int
  return
}
