// RUN: runner opt %s | FileCheck %s

// Flags, constants and names as mlir-opt 22 prints them.
func.func @f(%x: f32, %i: i32) {
  // CHECK: arith.addf %arg0, %arg0 fastmath<fast> : f32
  %0 = arith.addf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  // CHECK: arith.mulf %arg0, %arg0 fastmath<nnan,ninf> : f32
  %1 = arith.mulf %x, %x fastmath<ninf, nnan, ninf> : f32
  // CHECK: arith.negf %arg0 fastmath<fast> : f32
  %2 = "arith.negf"(%x) <{fastmath = #arith.fastmath<nsz,fast>}> : (f32) -> f32
  // CHECK: arith.addi %arg1, %arg1 overflow<nsw, nuw> : i32
  %3 = arith.addi %i, %i overflow<nuw,nsw> : i32
  // CHECK: %c255_i128 = arith.constant 255 : i128
  %4 = arith.constant 0xFF : i128
  // CHECK: %c-1_i72 = arith.constant -1 : i72
  %5 = arith.constant 4722366482869645213695 : i72
  // CHECK: %c7_i256 = arith.constant 7 : i256
  %6 = arith.constant 7 : i256
  // CHECK: arith.constant dense<16> : tensor<2xi128>
  %7 = arith.constant dense<[16, 0x10]> : tensor<2xi128>
  // CHECK: %sum, %overflow = arith.addui_extended
  %8:2 = arith.addui_extended %i, %i : i32, i1
  // CHECK: %low, %high = arith.mulsi_extended
  %9:2 = arith.mulsi_extended %i, %i : i32
  // CHECK: %sin, %cos = math.sincos
  %10:2 = math.sincos %x : f32
  // CHECK: ub.poison : i32
  %11 = ub.poison <#ub.poison> : i32
  return
}

// LLVM 24 has a builtin token.
// CHECK: func.func private @signal() -> token
func.func private @signal() -> token
