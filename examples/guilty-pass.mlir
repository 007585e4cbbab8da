// Which pass changed the answer.
//
// Paste what --mlir-print-ir-after-all wrote, and each dump is held against
// the one before. This one is made up: its last pass multiplies by a third,
// which is not dividing by 3, and no fast-math flag allows it.
//
// RUN: runner opt %s --split-input-file

// -----// IR Dump After Inliner (inline) //----- //
func.func @main(%x: f16) -> (f16, f16) {
  %three = arith.constant 3.0 : f16
  %a = arith.divf %x, %three : f16
  %b = arith.divf %x, %three : f16
  return %a, %b : f16, f16
}

// -----// IR Dump After CSE (cse) //----- //
func.func @main(%x: f16) -> (f16, f16) {
  %three = arith.constant 3.0 : f16
  %a = arith.divf %x, %three : f16
  return %a, %a : f16, f16
}

// -----// IR Dump After DivideByConstant (divide-by-constant) //----- //
func.func @main(%x: f16) -> (f16, f16) {
  %third = arith.constant 0.33325 : f16
  %a = arith.mulf %x, %third : f16
  return %a, %a : f16, f16
}
