// Every step rounds and cancels, and the compensation makes up for it.
// INPUT: uniform
func.func @main(%x: tensor<5000xf16>) -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 5000 : index
  %z = arith.constant 0.0 : f16
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z, %c = %z) -> (f16, f16) {
    %v = tensor.extract %x[%i] : tensor<5000xf16>
    %y = arith.subf %v, %c : f16
    %t = arith.addf %s, %y : f16
    %d = arith.subf %t, %s : f16
    %e = arith.subf %d, %y : f16
    scf.yield %t, %e : f16, f16
  }
  return %r#0 : f16
}
