// Each step of the sum is a fused multiply-add.
func.func @main() -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %r:2 = scf.while (%i = %c0, %s = %z) : (index, f16) -> (index, f16) {
    %go = arith.cmpi slt, %i, %n : index
    scf.condition(%go) %i, %s : index, f16
  } do {
  ^bb0(%i: index, %s: f16):
    %t = math.fma %one, %one, %s : f16 // BLAME absorption
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %t : index, f16
  }
  return %r#1 : f16
}
