// The inner loop turns from one accumulator to the next.
// INPUT: ones
func.func @main(%x: memref<3000x4xf16>) -> memref<4xf16> {
  %z = arith.constant 0.0 : f16
  %m = memref.alloc() : memref<4xf16>
  linalg.fill ins(%z : f16) outs(%m : memref<4xf16>)
  affine.for %i = 0 to 3000 {
   affine.for %j = 0 to 4 {
    %v = affine.load %x[%i, %j] : memref<3000x4xf16>
    %s = affine.load %m[%j] : memref<4xf16>
    %t = arith.addf %s, %v : f16 // BLAME absorption
    affine.store %t, %m[%j] : memref<4xf16>
  }}
  return %m : memref<4xf16>
}
