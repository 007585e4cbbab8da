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

  %column = tensor.extract_slice %grid[0, %c2] [3, 1] [1, 1] : tensor<3x4xi32> to tensor<3xi32>
  %moved = tensor.insert_slice %column into %grid[%c1, 1] [1, 3] [1, 1] : tensor<3xi32> into tensor<3x4xi32>
  %show1 = tensor.cast %moved : tensor<3x4xi32> to tensor<*xi32>
  call @printMemrefI32(%show1) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 4] strides = [4, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1,   2,   3],
  // CHECK-NEXT:  [4,   2,   6,   10],
  // CHECK-NEXT:  [8,   9,   10,   11]]

  // The insertion has left its destination as it was.
  %odd = tensor.extract_slice %grid[0, 1] [3, %c2] [1, 2] : tensor<3x4xi32> to tensor<3x?xi32>
  %joined = tensor.concat dim(1) %odd, %moved : (tensor<3x?xi32>, tensor<3x4xi32>) -> tensor<3x?xi32>
  %show2 = tensor.cast %joined : tensor<3x?xi32> to tensor<*xi32>
  call @printMemrefI32(%show2) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 6] strides = [6, 1]
  // CHECK-NEXT{LITERAL}: [[1,   3,   0,   1,   2,   3],
  // CHECK-NEXT:  [5,   7,   4,   2,   6,   10],
  // CHECK-NEXT:  [9,   11,   8,   9,   10,   11]]
  return
}
