// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints.

func.func @main() {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %z = complex.create %one, %two : complex<f32>
  %real = complex.re %z : complex<f32>
  vector.print %real : f32  // CHECK: 1
  %imaginary = complex.im %z : complex<f32>
  vector.print %imaginary : f32  // CHECK-NEXT: 2

  %other_real = complex.create %two, %two : complex<f32>
  %other_imaginary = complex.create %one, %one : complex<f32>
  %with_nan = complex.create %one, %nan : complex<f32>
  call @compare(%z, %z) : (complex<f32>, complex<f32>) -> ()  // CHECK-NEXT: ( 1, 0 )
  call @compare(%z, %other_real) : (complex<f32>, complex<f32>) -> ()  // CHECK-NEXT: ( 0, 1 )
  call @compare(%z, %other_imaginary) : (complex<f32>, complex<f32>) -> ()  // CHECK-NEXT: ( 0, 1 )
  call @compare(%with_nan, %with_nan) : (complex<f32>, complex<f32>) -> ()  // CHECK-NEXT: ( 0, 1 )
  return
}

// Prints ( equal, not equal ).
func.func private @compare(%a: complex<f32>, %b: complex<f32>) {
  %equal = complex.eq %a, %b : complex<f32>
  %not_equal = complex.neq %a, %b : complex<f32>
  %both = vector.from_elements %equal, %not_equal : vector<2xi1>
  vector.print %both : vector<2xi1>
  return
}
