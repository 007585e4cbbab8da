// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints. Integers show more digits than floats would.

func.func @main() {
  %min = arith.constant -1.0e+6 : f64
  %max = arith.constant 3.0e+6 : f64
  %seed = arith.constant 42 : i32
  %empty = tensor.empty() : tensor<2x3xi32>
  %random = linalg.fill_rng_2d ins(%min, %max, %seed : f64, f64, i32)
    outs(%empty : tensor<2x3xi32>) -> tensor<2x3xi32>

  %start = arith.constant 0 : index
  %padding = arith.constant 0 : i32
  %vector = vector.transfer_read %random[%start, %start], %padding : tensor<2x3xi32>, vector<2x3xi32>
  // CHECK: ( ( 39637, 1067366, 2095094 ), ( -919187, 108540, 1136269 ) )
  vector.print %vector : vector<2x3xi32>
  return
}
