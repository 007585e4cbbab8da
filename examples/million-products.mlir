// A million bf16 products, as a picture.
//
// A multiplication table of 1024 by 1024. bf16 has 8 significant bits, so
// most entries are rounded, and the factors past 256 are too.
//
// In the viewer, try "Heat map" and "Error map", and click a cell for its bits.

!table = tensor<1024x1024xbf16>

func.func @main() -> !table {
  %rows = stablehlo.iota dim = 0 : !table
  %columns = stablehlo.iota dim = 1 : !table
  %products = stablehlo.multiply %rows, %columns : !table
  return %products : !table
}

// RUN: runner run %s | FileCheck %s
// CHECK: tensor<1024x1024xbf16>
