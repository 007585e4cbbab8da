// RUN: runner run %s --seed=1
// RUN: runner run %s --seed=2
// RUN: runner run %s --seed=3 --inline
// Each statistic of 10,000 draws must lie within 4 standard deviations of its expected value.

func.func private @mean(%x: tensor<10000xf64>) -> tensor<f64> {
  %zero = stablehlo.constant dense<0.0> : tensor<f64>
  %count = stablehlo.constant dense<10000.0> : tensor<f64>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<10000xf64>, tensor<f64>) -> tensor<f64>
  %mean = stablehlo.divide %sum, %count : tensor<f64>
  return %mean : tensor<f64>
}

// Two independent samples of mean 0 and variance 1 have products of mean 0 and variance 1.
func.func private @expect_uncorrelated(%x: tensor<10000xf64>, %y: tensor<10000xf64>) {
  %products = stablehlo.multiply %x, %y : tensor<10000xf64>
  %mean = func.call @mean(%products) : (tensor<10000xf64>) -> tensor<f64>
  check.expect_almost_eq_const %mean, dense<0.0> : tensor<f64>, tolerance = 0.04
  return
}

// From -sqrt(3) to sqrt(3), the mean is 0 and the variance 1.
func.func private @uniform() -> tensor<10000xf64> {
  %shape = stablehlo.constant dense<10000> : tensor<1xi64>
  %low = stablehlo.constant dense<-1.7320508> : tensor<f32>
  %high = stablehlo.constant dense<1.7320508> : tensor<f32>
  %x = stablehlo.rng %low, %high, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<10000xf32>
  %wide = stablehlo.convert %x : (tensor<10000xf32>) -> tensor<10000xf64>
  return %wide : tensor<10000xf64>
}

func.func @main() {
  %shape = stablehlo.constant dense<10000> : tensor<1xi64>
  %ones = stablehlo.constant dense<1.0> : tensor<10000xf64>
  %x = func.call @uniform() : () -> tensor<10000xf64>
  func.call @expect_uncorrelated(%x, %ones) : (tensor<10000xf64>, tensor<10000xf64>) -> ()
  // The squares have a variance of 0.8.
  %squares = stablehlo.multiply %x, %x : tensor<10000xf64>
  %variance = func.call @mean(%squares) : (tensor<10000xf64>) -> tensor<f64>
  check.expect_almost_eq_const %variance, dense<1.0> : tensor<f64>, tolerance = 0.036

  // Neighbouring elements.
  %head = stablehlo.slice %x [0:1] : (tensor<10000xf64>) -> tensor<1xf64>
  %tail = stablehlo.slice %x [1:10000] : (tensor<10000xf64>) -> tensor<9999xf64>
  %rotated = stablehlo.concatenate %tail, %head, dim = 0 : (tensor<9999xf64>, tensor<1xf64>) -> tensor<10000xf64>
  func.call @expect_uncorrelated(%x, %rotated) : (tensor<10000xf64>, tensor<10000xf64>) -> ()

  // Another call, and then that call in successive iterations.
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%before = %x) -> tensor<10000xf64> {
    %next = func.call @uniform() : () -> tensor<10000xf64>
    func.call @expect_uncorrelated(%before, %next) : (tensor<10000xf64>, tensor<10000xf64>) -> ()
    scf.yield %next : tensor<10000xf64>
  }

  // A standard normal has a fourth moment of 3, whose terms have a variance of 96.
  %zero = stablehlo.constant dense<0.0> : tensor<f16>
  %one = stablehlo.constant dense<1.0> : tensor<f16>
  %half = stablehlo.rng %zero, %one, %shape, distribution = NORMAL : (tensor<f16>, tensor<f16>, tensor<1xi64>) -> tensor<10000xf16>
  %normal = stablehlo.convert %half : (tensor<10000xf16>) -> tensor<10000xf64>
  func.call @expect_uncorrelated(%normal, %ones) : (tensor<10000xf64>, tensor<10000xf64>) -> ()
  func.call @expect_uncorrelated(%normal, %x) : (tensor<10000xf64>, tensor<10000xf64>) -> ()
  %second = stablehlo.multiply %normal, %normal : tensor<10000xf64>
  %fourth = stablehlo.multiply %second, %second : tensor<10000xf64>
  %moment = func.call @mean(%fourth) : (tensor<10000xf64>) -> tensor<f64>
  check.expect_almost_eq_const %moment, dense<3.0> : tensor<f64>, tolerance = 0.4

  // -1, 0 and 1 are equally likely, so the variance is 2/3.
  %minus_one = stablehlo.constant dense<-1> : tensor<i4>
  %two = stablehlo.constant dense<2> : tensor<i4>
  %small = stablehlo.rng %minus_one, %two, %shape, distribution = UNIFORM : (tensor<i4>, tensor<i4>, tensor<1xi64>) -> tensor<10000xi4>
  %whole = stablehlo.convert %small : (tensor<10000xi4>) -> tensor<10000xf64>
  %whole_mean = func.call @mean(%whole) : (tensor<10000xf64>) -> tensor<f64>
  check.expect_almost_eq_const %whole_mean, dense<0.0> : tensor<f64>, tolerance = 0.033
  %magnitudes = stablehlo.abs %whole : tensor<10000xf64>
  %nonzero = func.call @mean(%magnitudes) : (tensor<10000xf64>) -> tensor<f64>
  check.expect_almost_eq_const %nonzero, dense<0.66667> : tensor<f64>, tolerance = 0.019
  return
}
