// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// RUN: runner opt %s --canonicalize --print-syntax=llvm24 | runner run - | FileCheck %s
// The expected text is what mlir-runner 22 prints.
func.func private @printMemrefI32(tensor<*xi32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = arith.constant dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]> : tensor<3x4xi32>

  %any = tensor.cast %grid : tensor<3x4xi32> to tensor<3x?xi32>
  %cube = tensor.expand_shape %any [[0], [1, 2]] output_shape [3, %c2, 2] : tensor<3x?xi32> into tensor<3x?x2xi32>
  %tall = tensor.collapse_shape %cube [[0, 1], [2]] : tensor<3x?x2xi32> into tensor<?x2xi32>
  %show1 = tensor.cast %tall : tensor<?x2xi32> to tensor<*xi32>
  call @printMemrefI32(%show1) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [6, 2] strides = [2, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1],
  // CHECK-NEXT:  [2,   3],
  // CHECK-NEXT:  [4,   5],
  // CHECK-NEXT:  [6,   7],
  // CHECK-NEXT:  [8,   9],
  // CHECK-NEXT:  [10,   11]]

  %shape = arith.constant dense<[2, 6]> : tensor<2xi32>
  %wide = tensor.reshape %tall(%shape) : (tensor<?x2xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %show2 = tensor.cast %wide : tensor<?x?xi32> to tensor<*xi32>
  call @printMemrefI32(%show2) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2, 6] strides = [6, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1,   2,   3,   4,   5],
  // CHECK-NEXT:  [6,   7,   8,   9,   10,   11]]
  return
}
