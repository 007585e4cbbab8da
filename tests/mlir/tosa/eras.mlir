// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm24 | FileCheck %s --check-prefix=NEW
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | FileCheck %s --check-prefix=OLD
// RUN: runner opt %s --split-input-file --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// CHECK: dense<[3, -3]> : tensor<2xi32>
// CHECK: dense<[4, -3]> : tensor<2xi32>
// CHECK: dense<[-49]> : tensor<1xi32>
// NEW: tosa.const values(dense<[7, -7]> : tensor<2xi32>)
// NEW: tosa.intdiv
// NEW: %[[SHIFT:.*]] = tosa.const values(dense<2> : tensor<1xi8>)
// NEW: tosa.mul %0, %1, %[[SHIFT]] :
// NEW: tosa.reduce_product %0 axis(0)
// OLD: "tosa.const"() <{values = dense<[7, -7]> : tensor<2xi32>}>
// OLD: tosa.reduce_product %0 {axis = 0 : i32}
func.func @main() -> (tensor<2xi32>, tensor<2xi32>, tensor<1xi32>) {
  %a = "tosa.const"() {value = dense<[7, -7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tosa.const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %quotient = "tosa.div"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %half = "tosa.mul"(%a, %b) {shift = 2 : i32} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %product = "tosa.reduce_prod"(%a) {axis = 0 : i64} : (tensor<2xi32>) -> tensor<1xi32>
  return %quotient, %half, %product : tensor<2xi32>, tensor<2xi32>, tensor<1xi32>
}

// -----

// Each bound is brought into the range of the elements.
// CHECK: dense<[0.0, 0x7C00]> : tensor<2xf16>
// CHECK: dense<[0.0, 6.0]> : tensor<2xf16>
// CHECK: dense<[-128, 5]> : tensor<2xi8>
// NEW: min_val(0.000000e+00 : f16) max_val(0x7C00 : f16)
// NEW: min_val(-128 : i8) max_val(5 : i8)
func.func @main() -> (tensor<2xf16>, tensor<2xf16>, tensor<2xi8>) {
  %a = "tosa.const"() {value = dense<[-1.0, 0x7C00]> : tensor<2xf16>} : () -> tensor<2xf16>
  %b = "tosa.const"() {value = dense<[-128, 127]> : tensor<2xi8>} : () -> tensor<2xi8>
  %relu = tosa.clamp %a {min_fp = 0.0 : f32, max_fp = 3.40282347E+38 : f32, min_int = 0 : i64, max_int = 2147483647 : i64} : (tensor<2xf16>) -> tensor<2xf16>
  %relu6 = "tosa.reluN"(%a) {max_fp = 6.0 : f32, max_int = 0 : i64} : (tensor<2xf16>) -> tensor<2xf16>
  %low = tosa.clamp %b {min_fp = 0.0 : f32, max_fp = 0.0 : f32, min_int = -1000 : i64, max_int = 5 : i64} : (tensor<2xi8>) -> tensor<2xi8>
  return %relu, %relu6, %low : tensor<2xf16>, tensor<2xf16>, tensor<2xi8>
}

// -----

// The type alone says that the input is unsigned: 255 - 128 and 0 - 128, and then 1 - x.
// CHECK: dense<[-126, 127]> : tensor<2xi8>
// NEW: tosa.const values(dense<[255, 0]> : tensor<2xui8>)
// NEW: scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false)
// OLD: rounding_mode = DOUBLE_ROUND
!bytes = tensor<2x!quant.uniform<u8:f32, 0.5:128>>
func.func @main() -> tensor<2xi8> {
  %a = "tosa.const"() {value = dense<[-1, 0]> : tensor<2xi8>} : () -> !bytes
  %signed = "tosa.rescale"(%a) {double_round = true, input_zp = 128 : i32, multiplier = [1073741824 : i32], output_zp = 0 : i32, per_channel = false, scale32 = true, shift = [30 : i32]} : (!bytes) -> tensor<2xi8>
  %r = tosa.negate %signed {quantization_info = #tosa.unary_quant<input_zp = -2, output_zp = 3>} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
