// Four sums run side by side in one op.
// INPUT: ones
func.func @main(%x: tensor<4xbf16>) -> tensor<4xbf16> {
  %z = stablehlo.constant dense<0.0> : tensor<4xbf16>
  %c0 = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %c0, %s = %z) : tensor<i32>, tensor<4xbf16>
  cond {
    %n = stablehlo.constant dense<1000> : tensor<i32>
    %c = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  } do {
    %c1 = stablehlo.constant dense<1> : tensor<i32>
    %j = stablehlo.add %i, %c1 : tensor<i32>
    %t = stablehlo.add %s, %x : tensor<4xbf16> // BLAME absorption
    stablehlo.return %j, %t : tensor<i32>, tensor<4xbf16>
  }
  return %r#1 : tensor<4xbf16>
}
