// RUN: runner run %s -e places --grid=2,1,2 | FileCheck %s --check-prefix=PLACES --match-full-lines
// RUN: runner run %s -e meet --grid=3 --input=1xi32=0 --input=3xi32=0 | FileCheck %s --check-prefix=MEET
// RUN: runner run %s -e described --input=2x3xf32=iota --input=2 --input=2 --input=3 --input=1 | FileCheck %s --check-prefix=HOST
// RUN: not runner run %s -e meet --grid=3 2>&1 | FileCheck %s --check-prefix=SIZES
// RUN: not runner run %s -e places --grid=1,2,3,4 2>&1 | FileCheck %s --check-prefix=GRID
// RUN: runner opt %s | FileCheck %s --check-prefix=ASSEMBLY
// SIZES: the kernel @meet needs its inputs
// GRID: expected one to three sizes

// PLACES:      pid (0, 0, 0) idx () depth: 2
// PLACES-NEXT: pid (1, 0, 0) idx () depth: 2
// PLACES-NEXT: pid (0, 0, 1) idx () depth: 2
// PLACES-NEXT: pid (1, 0, 1) idx () depth: 2
tt.func public @places() {
  %depth = tt.get_num_programs z : i32
  tt.print " depth: " {hex = false, isSigned = array<i32: 1>} : %depth : i32
  tt.return
}

// Each program stores its id, waits until all have, and reads the next one's. That is no race.
// MEET-DAG: pid (0, 0, 0) idx () next: 1
// MEET-DAG: pid (1, 0, 0) idx () next: 2
// MEET-DAG: pid (2, 0, 0) idx () next: 0
tt.func public @meet(%arrived: !tt.ptr<i32>, %ids: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %id = tt.get_program_id x : i32
  %count = tt.get_num_programs x : i32
  %own = tt.addptr %ids, %id : !tt.ptr<i32>, i32
  tt.store %own, %id : !tt.ptr<i32>
  %before = tt.atomic_rmw add, release, gpu, %arrived, %c1 : (!tt.ptr<i32>, i32) -> i32
  scf.while : () -> () {
    %so_far = tt.atomic_rmw add, acquire, gpu, %arrived, %c0 : (!tt.ptr<i32>, i32) -> i32
    %waits = arith.cmpi slt, %so_far, %count : i32
    scf.condition(%waits)
  } do {
    scf.yield
  }
  %after = arith.addi %id, %c1 : i32
  %next = arith.remsi %after, %count : i32
  %theirs = tt.addptr %ids, %next : !tt.ptr<i32>, i32
  %read = tt.load %theirs : !tt.ptr<i32>
  tt.print " next: " {hex = false, isSigned = array<i32: 1>} : %read : i32
  tt.return
}

// A descriptor from the host takes a buffer, and is followed by its sizes and strides.
// HOST: dense<{{\[\[}}3.0, 4.0], [0.0, 0.0]]>
tt.func public @described(%desc: !tt.tensordesc<tensor<2x2xf32>>, %rows: i32, %columns: i32, %row_stride: i64, %stride: i64) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %block = tt.descriptor_load %desc[%c1, %c0] : !tt.tensordesc<tensor<2x2xf32>> -> tensor<2x2xf32>
  tt.return %block : tensor<2x2xf32>
}

// Inline assembly is read and printed, and does not keep the other kernels from running.
// ASSEMBLY: tt.elementwise_inline_asm "brev.b32 $0, $1;" {constraints = "=r,r", {{.*}}} %{{.*}} : i32 -> i32
tt.func public @assembly(%a: i32) {
  %b = tt.elementwise_inline_asm "brev.b32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %a : i32 -> i32
  tt.return
}
