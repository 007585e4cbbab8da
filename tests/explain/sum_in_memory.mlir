// Row sums that go through memory, in a nest that is large enough to run as a kernel.
// INPUT: ones
func.func @main(%x: memref<8x3000xf16>) -> memref<8xf16> {
  %zero = arith.constant 0.0 : f16
  %sums = memref.alloc() : memref<8xf16>
  linalg.fill ins(%zero : f16) outs(%sums : memref<8xf16>)
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 3000 {
      %addend = affine.load %x[%i, %j] : memref<8x3000xf16>
      %old = affine.load %sums[%i] : memref<8xf16>
      %new = arith.addf %addend, %old : f16 // BLAME absorption
      affine.store %new, %sums[%i] : memref<8xf16>
    }
  }
  return %sums : memref<8xf16>
}
