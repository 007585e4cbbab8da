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
  %minus = arith.constant -1 : i32

  %products = tensor.generate %c2 {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    %number = arith.index_cast %sum : index to i32
    %product = arith.muli %number, %minus : i32
    tensor.yield %product : i32
  } : tensor<?x3xi32>
  %show1 = tensor.cast %products : tensor<?x3xi32> to tensor<*xi32>
  call @printMemrefI32(%show1) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2, 3] strides = [3, 1]
  // CHECK-NEXT{LITERAL}: [[0,   -1,   -2],
  // CHECK-NEXT:  [-1,   -2,   -3]]

  %framed = tensor.pad %products low[%c1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %minus : i32
  } : tensor<?x3xi32> to tensor<?x5xi32>
  %show2 = tensor.cast %framed : tensor<?x5xi32> to tensor<*xi32>
  call @printMemrefI32(%show2) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 5] strides = [5, 1]
  // CHECK-NEXT{LITERAL}: [[-1,   -1,   -1,   -1,   -1],
  // CHECK-NEXT:  [0,   -1,   -2,   -1,   -1],
  // CHECK-NEXT:  [-1,   -2,   -3,   -1,   -1]]

  // A region that reads a tensor is run index by index.
  %filled = tensor.pad %products low[1, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %element = tensor.extract %grid[%i, %j] : tensor<3x4xi32>
    tensor.yield %element : i32
  } : tensor<?x3xi32> to tensor<?x4xi32>
  %show3 = tensor.cast %filled : tensor<?x4xi32> to tensor<*xi32>
  call @printMemrefI32(%show3) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 4] strides = [4, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1,   2,   3],
  // CHECK-NEXT:  [4,   0,   -1,   -2],
  // CHECK-NEXT:  [8,   -1,   -2,   -3]]
  return
}
