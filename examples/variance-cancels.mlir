// A variance that cancels to zero.
//
// The variance of 10000 and 10001 is 0.25. The mean of the squares and the
// square of the mean are both near 1e8, where f32 values are 8 apart, so
// their difference has no right digit.

func.func @main(%a: f32, %b: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %sum = arith.addf %a, %b : f32
  %mean = arith.mulf %sum, %half : f32
  %aa = arith.mulf %a, %a : f32
  %bb = arith.mulf %b, %b : f32
  %squares = arith.addf %aa, %bb : f32
  %mean_square = arith.mulf %squares, %half : f32
  %squared_mean = arith.mulf %mean, %mean : f32
  %variance = arith.subf %mean_square, %squared_mean : f32
  return %variance : f32
}

// RUN: runner run %s --input=10000 --input=10001 | FileCheck %s
// CHECK: 0.0 : f32
