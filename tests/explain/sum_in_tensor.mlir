// The accumulator is one element of a tensor.
func.func @main() -> tensor<2xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %e = tensor.from_elements %z, %z : tensor<2xf16>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %e) -> tensor<2xf16> {
    %v = tensor.extract %s[%c1] : tensor<2xf16>
    %t = arith.addf %v, %one : f16 // BLAME absorption
    %u = tensor.insert %t into %s[%c1] : tensor<2xf16>
    scf.yield %u : tensor<2xf16>
  }
  return %r : tensor<2xf16>
}
