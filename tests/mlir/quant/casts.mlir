// RUN: runner run %s --split-input-file --verify-diagnostics

// x / 0.5 + 3 is 5.8, 0.4, 403 and -17. It is truncated, and then clamped to the range 1:200.
func.func @main() {
  %x = arith.constant dense<[1.4, -1.3, 200.0, -10.0]> : tensor<4xf32>
  %q = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<u8<1:200>:f32, 0.5:3>>
  %stored = quant.scast %q : tensor<4x!quant.uniform<u8<1:200>:f32, 0.5:3>> to tensor<4xi8>
  check.expect_eq_const %stored, dense<[5, 1, 200, 1]> : tensor<4xi8>
  %back = quant.dcast %q : tensor<4x!quant.uniform<u8<1:200>:f32, 0.5:3>> to tensor<4xf32>
  check.expect_eq_const %back, dense<[1.0, -1.0, 98.5, -1.0]> : tensor<4xf32>
  return
}

// -----

// Each column has its own scale and zero point, also where the shape is known only at run time.
!columns = !quant.uniform<i8:f32:1, {2.0:1, 0.25:-4}>
func.func @main() {
  %stored = arith.constant dense<[[3, 0], [-1, 4]]> : tensor<2x2xi8>
  %unranked = tensor.cast %stored : tensor<2x2xi8> to tensor<*xi8>
  %q = quant.scast %unranked : tensor<*xi8> to tensor<*x!columns>
  %real = quant.dcast %q : tensor<*x!columns> to tensor<*xf32>
  %x = tensor.cast %real : tensor<*xf32> to tensor<2x2xf32>
  check.expect_eq_const %x, dense<[[4.0, 1.0], [-4.0, 2.0]]> : tensor<2x2xf32>
  %again = quant.qcast %x : tensor<2x2xf32> to tensor<2x2x!columns>
  %same = quant.scast %again : tensor<2x2x!columns> to tensor<2x2xi8>
  check.expect_eq %same, %stored : tensor<2x2xi8>
  return
}

// -----

func.func @main() {
  %stored = arith.constant -6 : i8
  %q = quant.scast %stored : i8 to !quant.uniform<i8:f16, 0.5:2>
  %x = quant.dcast %q : !quant.uniform<i8:f16, 0.5:2> to f16
  %0 = tensor.from_elements %x : tensor<1xf16>
  check.expect_eq_const %0, dense<-4.0> : tensor<1xf16>
  return
}

// -----

// TOSA moves the stored integers of a type that has no scale.
func.func @main() {
  %stored = arith.constant dense<[1, -8]> : tensor<2xi8>
  %q = quant.scast %stored : tensor<2xi8> to tensor<2x!quant.any<i8<-8:7>>>
  %r = tosa.reverse %q {axis = 0 : i32} : (tensor<2x!quant.any<i8<-8:7>>>) -> tensor<2x!quant.any<i8<-8:7>>>
  %0 = quant.scast %r : tensor<2x!quant.any<i8<-8:7>>> to tensor<2xi8>
  check.expect_eq_const %0, dense<[-8, 1]> : tensor<2xi8>
  return
}

// -----

func.func @main(%x: tensor<3xf32>) {
  // expected-error@+1 {{has 2 scales for axis 0, whose size is 3}}
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return
}

// -----

func.func @main(%x: f16) {
  // expected-error@+1 {{needs floats of the expressed type 'f32', but got 'f16'}}
  %0 = quant.qcast %x : f16 to !quant.uniform<i8:f32, 1.0>
  return
}

// -----

func.func @main(%x: i16) {
  // expected-error@+1 {{needs a quantized type and an integer as wide as its storage}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 1.0>
  return
}
