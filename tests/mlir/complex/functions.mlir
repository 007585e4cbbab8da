// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are mpmath's, rounded to f64.

func.func @add() {
  %a = complex.constant [-0.75, 1.5] : complex<f64>
  %b = complex.constant [2.0, -0.5] : complex<f64>
  %result = complex.add %a, %b : complex<f64>
  %expected = complex.constant [1.25, 1.0] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @sub() {
  %a = complex.constant [-0.75, 1.5] : complex<f64>
  %b = complex.constant [2.0, -0.5] : complex<f64>
  %result = complex.sub %a, %b : complex<f64>
  %expected = complex.constant [-2.75, 2.0] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @div() {
  %a = complex.constant [-0.75, 1.5] : complex<f64>
  %b = complex.constant [2.0, -0.5] : complex<f64>
  %result = complex.div %a, %b : complex<f64>
  %expected = complex.constant [-0.5294117647058824, 0.6176470588235294] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @pow() {
  %a = complex.constant [-0.75, 1.5] : complex<f64>
  %b = complex.constant [2.0, -0.5] : complex<f64>
  %result = complex.pow %a, %b : complex<f64>
  %expected = complex.constant [-6.102447201037281, -4.822551051271859] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

// The dialect defines atan2(y, x) as -i * log((x + i * y) / sqrt(x^2 + y^2)).
func.func @atan2() {
  %a = complex.constant [-0.75, 1.5] : complex<f64>
  %b = complex.constant [2.0, -0.5] : complex<f64>
  %result = complex.atan2 %a, %b : complex<f64>
  %expected = complex.constant [-0.6307987072339111, 0.47897697468787864] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @neg() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.neg %z : complex<f64>
  %expected = complex.constant [0.75, -1.5] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @sign() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.sign %z : complex<f64>
  %expected = complex.constant [-0.4472135954999579, 0.8944271909999159] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @sqrt() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.sqrt %z : complex<f64>
  %expected = complex.constant [0.6808270643580653, 1.1016013305921617] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @rsqrt() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.rsqrt %z : complex<f64>
  %expected = complex.constant [0.4059668258203355, -0.6568681224822113] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @exp() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.exp %z : complex<f64>
  %expected = complex.constant [0.03341388810231878, 0.47118326819860185] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @expm1() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.expm1 %z : complex<f64>
  %expected = complex.constant [-0.9665861118976812, 0.47118326819860185] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @log() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.log %z : complex<f64>
  %expected = complex.constant [0.5170368837652692, 2.0344439357957027] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @log1p() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.log1p %z : complex<f64>
  %expected = complex.constant [0.4191645952022216, 1.4056476493802699] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @sin() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.sin %z : complex<f64>
  %expected = complex.constant [-1.6034935732013758, 1.5579700760145927] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @cos() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.cos %z : complex<f64>
  %expected = complex.constant [1.721231930505232, 1.451399407513992] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @tan() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.tan %z : complex<f64>
  %expected = complex.constant [-0.0983878191396714, 0.9881121005704792] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @tanh() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.tanh %z : complex<f64>
  %expected = complex.constant [-1.5628689818694737, 0.10358061868779705] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @powi() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %exponent = arith.constant -3 : i32
  %result = complex.powi %z, %exponent : complex<f64>, i32
  %expected = complex.constant [0.20859259259259258, 0.037925925925925925] : complex<f64>
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : complex<f64>
  return
}

func.func @angle() {
  %z = complex.constant [-0.75, 1.5] : complex<f64>
  %result = complex.angle %z : complex<f64>
  %expected = arith.constant 2.0344439357957027 : f64
  check.expect_almost_eq %result, %expected, tolerance = 1.0e-14 : f64
  return
}
