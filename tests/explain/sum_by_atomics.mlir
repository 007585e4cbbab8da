// An accumulator that only an atomic update touches.
func.func @main() -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %m = memref.alloc() : memref<f16>
  memref.store %z, %m[] : memref<f16>
  scf.for %i = %c0 to %n step %c1 {
    %o = memref.atomic_rmw addf %one, %m[] : (f16, memref<f16>) -> f16 // BLAME absorption
  }
  %q = memref.load %m[] : memref<f16>
  return %q : f16
}
