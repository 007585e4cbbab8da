// The last lane is out of bounds, so the vectors move lane by lane.
// INPUT: ones
func.func @main(%x: memref<3000x4xf16>) -> memref<3xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %m = memref.alloc() : memref<3xf16>
  linalg.fill ins(%z : f16) outs(%m : memref<3xf16>)
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.load %x[%i, %c0] : memref<3000x4xf16>, vector<4xf16>
    %s = vector.transfer_read %m[%c0], %z : memref<3xf16>, vector<4xf16>
    %t = arith.addf %s, %v : vector<4xf16> // BLAME absorption
    vector.transfer_write %t, %m[%c0] : vector<4xf16>, memref<3xf16>
  }
  return %m : memref<3xf16>
}
