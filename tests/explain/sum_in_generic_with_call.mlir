// A region with a call is run point by point.
// INPUT: ones
func.func private @add(%a: bf16, %b: bf16) -> bf16 {
  %s = arith.addf %a, %b : bf16 // BLAME absorption
  return %s : bf16
}
func.func @main(%x: tensor<1000xbf16>) -> tensor<bf16> {
  %z = arith.constant dense<0.0> : tensor<bf16>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%x : tensor<1000xbf16>) outs(%z : tensor<bf16>) {
  ^bb0(%a: bf16, %s: bf16):
    %t = func.call @add(%s, %a) : (bf16, bf16) -> bf16
    linalg.yield %t : bf16
  } -> tensor<bf16>
  return %r : tensor<bf16>
}
