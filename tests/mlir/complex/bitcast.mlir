// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected bits are numpy's: np.complex64(1 - 2j).view(np.uint64). The real part is the low half.

func.func @bitcast() {
  %z = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %bits = arith.constant 0xC00000003F800000 : i64
  %to_bits = complex.bitcast %z : complex<f32> to i64
  check.expect_eq %to_bits, %bits : i64
  %from_bits = complex.bitcast %bits : i64 to complex<f32>
  check.expect_eq %from_bits, %z : complex<f32>
  return
}
