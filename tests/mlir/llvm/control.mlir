// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.

#file = #llvm.di_file<"collatz.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = None>
#scope = #llvm.di_subprogram<compileUnit = #unit, name = "collatz", file = #file, subprogramFlags = Definition>
#variable = #llvm.di_local_variable<scope = #scope, name = "n">

llvm.module_flags [#llvm.mlir.module_flag<warning, "PIC Level", 2 : i32>]
llvm.mlir.global private constant @format("%d steps, %5.2f|%-4x|%s\0A\00")
llvm.mlir.global private constant @word("done\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @cbrt(f64) -> f64

llvm.func internal fastcc @collatz(%start: i32) -> i32 {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %slot = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.br ^loop(%start, %c0 : i32, i32)
^loop(%n: i32, %steps: i32):
  llvm.intr.dbg.value #variable = %n : i32
  %is_one = llvm.icmp "eq" %n, %c1 : i32
  llvm.cond_br %is_one, ^done, ^step
^step:
  %next = llvm.add %steps, %c1 : i32
  %low = llvm.and %n, %c1 : i32
  %bit = llvm.intr.expect %low, %c0 : i32
  llvm.switch %bit : i32, ^never [
    0: ^even,
    1: ^odd(%c3 : i32)
  ]
^even:
  %half = llvm.lshr exact %n, %c1 : i32
  llvm.br ^loop(%half, %next : i32, i32)
^odd(%factor: i32):
  %product = llvm.mul %n, %factor overflow<nsw> : i32
  %sum = llvm.add %product, %c1 : i32
  llvm.br ^loop(%sum, %next : i32, i32)
^never:
  llvm.unreachable
^done:
  llvm.return %steps : i32
}

llvm.func @main() {
  %start = llvm.mlir.constant(27 : i32) : i32
  %direct = llvm.call fastcc @collatz(%start) : (i32) -> i32
  %function = llvm.mlir.addressof @collatz : !llvm.ptr
  %indirect = llvm.call fastcc %function(%direct) : !llvm.ptr, (i32) -> i32
  %x = llvm.sitofp %direct : i32 to f64
  %root = llvm.call @cbrt(%x) : (f64) -> f64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %length = llvm.call @printf(%format, %direct, %root, %indirect, %word) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64, i32, !llvm.ptr) -> i32
  vector.print %length : i32
  llvm.return
}

// CHECK: 111 steps,  4.81|45  |done
// CHECK-NEXT: 27
