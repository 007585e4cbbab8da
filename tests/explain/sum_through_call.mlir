// The accumulator is passed to a function and back.
func.func private @add(%a: f16, %b: f16) -> f16 {
  %s = arith.addf %a, %b : f16 // BLAME absorption
  return %s : f16
}
func.func @main() -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> f16 {
    %t = func.call @add(%s, %one) : (f16, f16) -> f16
    scf.yield %t : f16
  }
  return %r : f16
}
