// The first NaN is never chosen, so only the second matters. No wider type would help.
func.func @main() -> f32 {
  %x = arith.constant -1.0 : f32
  %true = arith.constant true
  %root = math.sqrt %x : f32
  %chosen = arith.select %true, %x, %root : f32
  %log = math.log %chosen : f32 // BLAME invalid
  %sum = arith.addf %log, %x : f32
  return %sum : f32
}
