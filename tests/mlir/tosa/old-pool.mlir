// RUN: runner run %s --read-syntax=llvm19 --input=iota | FileCheck %s
// RUN: not runner opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED

// LLVM 19 lets the window stop short, LLVM 22 does not, and both spell this text alike.
// CHECK: [10.0]{{.*}} : tensor<1x1x1x1xf32>
// REFUSED: wholly divisible by the stride 2
// REFUSED: --read-syntax=llvm19
func.func @main(%x: tensor<1x4x4x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
