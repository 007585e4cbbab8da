// A sum in a carried value. The second sum stalls too, but nothing uses it.
func.func @main() -> f32 {
  %zero = arith.constant 0.0 : bf16
  %one = arith.constant 1.0 : bf16
  %sums:2 = affine.for %i = 0 to 1000 iter_args(%unused = %zero, %used = %zero) -> (bf16, bf16) {
    %0 = arith.addf %unused, %one : bf16
    %1 = arith.addf %used, %one : bf16 // BLAME absorption
    affine.yield %0, %1 : bf16, bf16
  }
  %wide = arith.extf %sums#1 : bf16 to f32
  return %wide : f32
}
