// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// (x - 1) / 2 + 100, with halves rounded up and then clamped.
// CHECK: dense<[99, 101, 102, 127]> : tensor<4xi8>
func.func @main() -> tensor<4xi8> {
  %a = tosa.const values(dense<[-2, 2, 4, 127]> : tensor<4xi8>) : () -> tensor<4xi8>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<31> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<100> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// A quarter of 1 rounds down, and a quarter of -2 up.
// CHECK: dense<[0, 0, 1]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %a = tosa.const values(dense<[1, -2, 2]> : tensor<3xi32>) : () -> tensor<3xi32>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<32> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// Rounding twice moves both a quarter away from zero first.
// CHECK: dense<[1, -1]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[1, -2]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<32> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// The channels are scaled by 1/2 and by 3.
// CHECK{LITERAL}: dense<[[5, 30], [-3, 32767]]> : tensor<2x2xi16>
func.func @main() -> tensor<2x2xi16> {
  %a = tosa.const values(dense<[[10, 10], [-7, 20000]]> : tensor<2x2xi48>) : () -> tensor<2x2xi48>
  %b = tosa.const values(dense<[16384, 12]> : tensor<2xi16>) : () -> tensor<2xi16>
  %c = tosa.const values(dense<[15, 2]> : tensor<2xi8>) : () -> tensor<2xi8>
  %d = tosa.const values(dense<0> : tensor<1xi48>) : () -> tensor<1xi48>
  %e = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(false) rounding_mode<INEXACT_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (tensor<2x2xi48>, tensor<2xi16>, tensor<2xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<2x2xi16>
  return %r : tensor<2x2xi16>
}

// -----

// The bits of -1 are 255, and those of the zero point -128 are 128.
// CHECK: dense<[127, -128]> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<[-1, 0]> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false) : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: dense<[0, 65535]> : tensor<2xui16>
func.func @main() -> tensor<2xui16> {
  %a = tosa.const values(dense<[-32768, 32767]> : tensor<2xi16>) : () -> tensor<2xi16>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %e = tosa.const values(dense<32768> : tensor<1xui16>) : () -> tensor<1xui16>
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(true) : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xui16>) -> tensor<2xui16>
  return %r : tensor<2xui16>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[7, 8]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<4> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{requires a value that fits as many bits as the shift, 4, but got 8 at index [1]}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<1> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1> : tensor<2xi32>) : () -> tensor<2xi32>
  %c = tosa.const values(dense<[30, 63]> : tensor<2xi8>) : () -> tensor<2xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{requires a shift of 2 to 62, but got 63 at index [1]}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.const values(dense<-1> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{requires a multiplier that is not negative, but got -1}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<2147483647> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.const values(dense<8> : tensor<1xi16>) : () -> tensor<1xi16>
  %c = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{overflows i32 in scaling 2147483647 to 4294967294}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(false) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.const values(dense<8> : tensor<1xi16>) : () -> tensor<1xi16>
  %c = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{needs scale32 for DOUBLE_ROUND}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(false) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<1> : tensor<1xi48>) : () -> tensor<1xi48>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi48>) : () -> tensor<1xi48>
  %e = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{takes inputs of at most 32 bits when scale32 is true}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @main() -> tensor<1xi8> {
  %a = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error@+1 {{pairs an unsigned type only with i8 or i16}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(true) : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

func.func @main() -> tensor<1xi8> {
  %a = tosa.const values(dense<1> : tensor<1xi16>) : () -> tensor<1xi16>
  %b = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %d = tosa.const values(dense<5> : tensor<1xi16>) : () -> tensor<1xi16>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error@+1 {{has 5 for 'input_zp', but 'ui16' allows only 0 or 32768}}
  %r = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false) : (tensor<1xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// 1000 * 3 / 16 = 187.5.
// CHECK: 188 : i32
func.func @main() -> i32 {
  %a = arith.constant 1000 : i32
  %b = arith.constant 3 : i32
  %c = arith.constant 4 : i8
  %r = tosa.apply_scale %a, %b, %c rounding_mode<SINGLE_ROUND> : (i32, i32, i8) -> i32
  return %r : i32
}

// -----

// CHECK: dense<[1, 0]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[1, 1]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1073741824> : tensor<2xi32>) : () -> tensor<2xi32>
  %c = tosa.const values(dense<[32, 33]> : tensor<2xi8>) : () -> tensor<2xi8>
  %r = tosa.apply_scale %a, %b, %c rounding_mode<DOUBLE_ROUND> : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// The entry for x is the one at x + 128, and here that is -1 - x.
// CHECK: dense<[127, -1, -128]> : tensor<3xi8>
func.func @main() -> tensor<3xi8> {
  %a = tosa.const values(dense<[-128, 0, 127]> : tensor<3xi8>) : () -> tensor<3xi8>
  %b = tosa.const values(dense<"0x7F7E7D7C7B7A797877767574737271706F6E6D6C6B6A696867666564636261605F5E5D5C5B5A595857565554535251504F4E4D4C4B4A494847464544434241403F3E3D3C3B3A393837363534333231302F2E2D2C2B2A292827262524232221201F1E1D1C1B1A191817161514131211100F0E0D0C0B0A09080706050403020100FFFEFDFCFBFAF9F8F7F6F5F4F3F2F1F0EFEEEDECEBEAE9E8E7E6E5E4E3E2E1E0DFDEDDDCDBDAD9D8D7D6D5D4D3D2D1D0CFCECDCCCBCAC9C8C7C6C5C4C3C2C1C0BFBEBDBCBBBAB9B8B7B6B5B4B3B2B1B0AFAEADACABAAA9A8A7A6A5A4A3A2A1A09F9E9D9C9B9A999897969594939291908F8E8D8C8B8A89888786858483828180"> : tensor<256xi8>) : () -> tensor<256xi8>
  %r = tosa.table %a, %b : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// The entries start 100, 300, 0 and end 0, 7. Each is worth 128 steps.
// CHECK: dense<[12800, 19200, 19200, 889]> : tensor<4xi32>
func.func @main() -> tensor<4xi32> {
  %a = tosa.const values(dense<[-32768, -32736, -32576, 32767]> : tensor<4xi16>) : () -> tensor<4xi16>
  %b = tosa.const values(dense<[100, 300, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7]> : tensor<513xi16>) : () -> tensor<513xi16>
  %r = tosa.table %a, %b : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

func.func @main() -> tensor<1xi8> {
  %a = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %b = tosa.const values(dense<0> : tensor<255xi8>) : () -> tensor<255xi8>
  // expected-error@+1 {{needs a table of 256 entries for 'i8'}}
  %r = tosa.table %a, %b : (tensor<1xi8>, tensor<255xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// What `tosa.mul` with a shift of 1 is lowered to: (7 * -3 + 1) >> 1 is -10.
// CHECK: -10 : i32
func.func @main() -> i32 {
  %value = arith.constant 7 : i32
  %multiplier = arith.constant -3 : i32
  %shift = arith.constant 1 : i8
  %scaled = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %scaled : i32
}
