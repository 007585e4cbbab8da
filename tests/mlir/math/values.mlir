// RUN: runner opt %s | runner run - -e floats | FileCheck %s --check-prefix=FLOAT
// RUN: runner opt %s | runner run - -e integers | FileCheck %s --check-prefix=INT
// RUN: runner opt %s | runner run - -e complex | FileCheck %s --check-prefix=COMPLEX

// FLOAT: dense<[-0.0, 3.0, 0x7F800000, 1.0]>
// FLOAT-NEXT: dense<[-1.0, 3.0, 0x7F800000, 0.0]>
// FLOAT-NEXT: dense<[-0.0, 2.0, 0x7F800000, 0.0]>
// FLOAT-NEXT: dense<[true, true, false, false]>
// FLOAT-NEXT: dense<[-0.125, 15.625, 0x7F800000, 0.0]>
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xf32>) {
  %x = arith.constant dense<[-0.5, 2.5, 0x7F800000, 1.0e-40]> : tensor<4xf32>
  %three = arith.constant dense<3> : tensor<4xi32>
  %0 = math.ceil %x : tensor<4xf32>
  %1 = math.round %x : tensor<4xf32>
  %2 = math.roundeven %x : tensor<4xf32>
  %3 = math.isnormal %x : tensor<4xf32>
  %4 = math.fpowi %x, %three : tensor<4xf32>, tensor<4xi32>
  return %0, %1, %2, %3, %4 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xf32>
}

// 12 is 0b1100.
// INT: 12 : i16
// INT-NEXT: 2 : i16
// INT-NEXT: 144 : i16
// INT-NEXT: -2 : index
// INT-NEXT: false
func.func @integers() -> (i16, i16, i16, index, i1) {
  %x = arith.constant 12 : i16
  %0 = math.ctlz %x : i16
  %1 = math.cttz %x : i16
  %2 = math.ipowi %x, %1 : i16
  %a = index.constant -13
  %b = index.casts %x : i16 to index
  %3 = index.floordivs %a, %b
  %4 = index.cmp ult(%a, %b)
  return %0, %1, %2, %3, %4 : i16, i16, i16, index, i1
}

// (3 + 4i)(3 - 4i) = 25, and |3 + 4i| = 5.
// COMPLEX: 25.0 : f32
// COMPLEX-NEXT: -4.0 : f32
// COMPLEX-NEXT: 5.0 : f32
func.func @complex() -> (f32, f32, f32) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %conjugate = complex.conj %z : complex<f32>
  %product = complex.mul %z, %conjugate : complex<f32>
  %0 = complex.re %product : complex<f32>
  %1 = complex.im %conjugate : complex<f32>
  %2 = complex.abs %z : complex<f32>
  return %0, %1, %2 : f32, f32, f32
}
