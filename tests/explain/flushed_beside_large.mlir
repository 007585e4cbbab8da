// The small element is lost, although it is nothing beside the large one.
func.func @main() -> tensor<2xf32> {
  %x = stablehlo.constant dense<[1000.0, 1.0e-9]> : tensor<2xf32>
  %narrow = stablehlo.convert %x : (tensor<2xf32>) -> tensor<2xf16> // BLAME underflow
  %order = stablehlo.reverse %narrow, dims = [0] : tensor<2xf16>
  %wide = stablehlo.convert %order : (tensor<2xf16>) -> tensor<2xf32>
  return %wide : tensor<2xf32>
}
