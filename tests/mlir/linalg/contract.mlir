// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected line is what mlir-runner 22 prints.

// result[n, m] = 100 + the sum over k of a[k, m] * b[n, k]
func.func @main() {
  %a = arith.constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %b = arith.constant dense<[[7, -8], [9, 2]]> : tensor<2x2xi8>
  %hundreds = arith.constant dense<100> : tensor<2x3xi32>
  %result = linalg.contract
    indexing_maps = [
      affine_map<(m, n, k) -> (k, m)>,
      affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (n, m)>
    ]
    ins(%a, %b : tensor<2x3xi8>, tensor<2x2xi8>) outs(%hundreds : tensor<2x3xi32>) -> tensor<2x3xi32>

  %start = arith.constant 0 : index
  %padding = arith.constant 0 : i32
  %vector = vector.transfer_read %result[%start, %start], %padding : tensor<2x3xi32>, vector<2x3xi32>
  // CHECK: ( ( 75, 46, 169 ), ( 117, 92, 115 ) )
  vector.print %vector : vector<2x3xi32>
  return
}
