// The accumulator is a block argument.
func.func @main() -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 3000 : index
  %z = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  cf.br ^head(%c0, %z : index, f16)
^head(%i: index, %s: f16):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^body, ^done
^body:
  %t = arith.addf %s, %one : f16 // BLAME absorption
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j, %t : index, f16)
^done:
  return %s : f16
}
