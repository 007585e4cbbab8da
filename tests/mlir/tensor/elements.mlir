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

  %six = tensor.extract %grid[%c1, %c2] : tensor<3x4xi32>
  %nine = tensor.extract %grid[%c2, %c1] : tensor<3x4xi32>
  %square = tensor.from_elements %six, %nine, %nine, %nine : tensor<2x2xi32>
  %show1 = tensor.cast %square : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%show1) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2, 2] strides = [2, 1]
  // CHECK-NEXT{LITERAL}: [[6,   9],
  // CHECK-NEXT:  [9,   9]]

  %rank = tensor.rank %grid : tensor<3x4xi32>
  %rows = tensor.dim %grid, %c0 : tensor<3x4xi32>
  %sixes = tensor.splat %six[%rows] : tensor<?xi32>
  %changed = tensor.insert %nine into %sixes[%rank] : tensor<?xi32>
  %show2 = tensor.cast %changed : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%show2) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3] strides = [1]
  // CHECK-NEXT: [6,  6,  9]

  // Nothing undefined is left once each element has been written.
  %empty = tensor.empty(%c2) : tensor<?xi32>
  %half = tensor.insert %nine into %empty[%c0] : tensor<?xi32>
  %full = tensor.insert %six into %half[%c1] : tensor<?xi32>
  %show3 = tensor.cast %full : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%show3) : (tensor<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2] strides = [1]
  // CHECK-NEXT: [9,  6]
  return
}
