// The product is left in an argument, of dynamic shape.
// INPUT: 2x1000xbf16=1
// INPUT: 1000x2xbf16=1
// INPUT: 2x2xbf16=0
func.func @main(%a: memref<?x?xbf16>, %b: memref<?x?xbf16>, %c: memref<?x?xbf16>) {
  linalg.matmul ins(%a, %b : memref<?x?xbf16>, memref<?x?xbf16>) outs(%c : memref<?x?xbf16>) // BLAME absorption
  return
}
