// RUN: runner run %s
// RUN: runner opt %s | runner run -
// The third lane is masked off and the fourth is past the length, so each reduction is of 6, 5 and -3.

func.func @main() {
  %mask = arith.constant dense<[true, true, false, true]> : vector<4xi1>
  %length = arith.constant 3 : i32
  %i = arith.constant 6 : i32
  %is = arith.constant dense<[5, -3, 12, -1]> : vector<4xi32>
  %f = arith.constant 6.0 : f32
  %fs = arith.constant dense<[5.0, -3.0, 0x7FC00000, -40.0]> : vector<4xf32>
  %add = "llvm.intr.vp.reduce.add"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %add_wanted = arith.constant 8 : i32
  check.expect_eq %add, %add_wanted : i32
  %mul = "llvm.intr.vp.reduce.mul"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %mul_wanted = arith.constant -90 : i32
  check.expect_eq %mul, %mul_wanted : i32
  %and = "llvm.intr.vp.reduce.and"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %and_wanted = arith.constant 4 : i32
  check.expect_eq %and, %and_wanted : i32
  %or = "llvm.intr.vp.reduce.or"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %or_wanted = arith.constant -1 : i32
  check.expect_eq %or, %or_wanted : i32
  %xor = "llvm.intr.vp.reduce.xor"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %xor_wanted = arith.constant -2 : i32
  check.expect_eq %xor, %xor_wanted : i32
  %smax = "llvm.intr.vp.reduce.smax"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %smax_wanted = arith.constant 6 : i32
  check.expect_eq %smax, %smax_wanted : i32
  %smin = "llvm.intr.vp.reduce.smin"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %smin_wanted = arith.constant -3 : i32
  check.expect_eq %smin, %smin_wanted : i32
  %umax = "llvm.intr.vp.reduce.umax"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %umax_wanted = arith.constant -3 : i32
  check.expect_eq %umax, %umax_wanted : i32
  %umin = "llvm.intr.vp.reduce.umin"(%i, %is, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %umin_wanted = arith.constant 5 : i32
  check.expect_eq %umin, %umin_wanted : i32
  %fadd = "llvm.intr.vp.reduce.fadd"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fadd_wanted = arith.constant 8.0 : f32
  check.expect_eq %fadd, %fadd_wanted : f32
  %fmul = "llvm.intr.vp.reduce.fmul"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmul_wanted = arith.constant -90.0 : f32
  check.expect_eq %fmul, %fmul_wanted : f32
  %fmax = "llvm.intr.vp.reduce.fmax"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmax_wanted = arith.constant 6.0 : f32
  check.expect_eq %fmax, %fmax_wanted : f32
  %fmin = "llvm.intr.vp.reduce.fmin"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmin_wanted = arith.constant -3.0 : f32
  check.expect_eq %fmin, %fmin_wanted : f32
  %fmaximum = "llvm.intr.vp.reduce.fmaximum"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmaximum_wanted = arith.constant 6.0 : f32
  check.expect_eq %fmaximum, %fmaximum_wanted : f32
  %fminimum = "llvm.intr.vp.reduce.fminimum"(%f, %fs, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fminimum_wanted = arith.constant -3.0 : f32
  check.expect_eq %fminimum, %fminimum_wanted : f32
  return
}
