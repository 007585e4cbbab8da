// A race between Triton programs.
//
// Each program adds its number to a total, with a load and a store. A GPU
// gives the right sum on some runs and loses an update on others. Here the race
// is an error on every run, with both programs and both lines.
//
// Set "Grid" to 1, or put this in place of the load, the sum and the store:
//   %old = tt.atomic_rmw fadd, relaxed, gpu, %total, %mine : (!tt.ptr<f32>, f32) -> f32

tt.func public @sum(%x: !tt.ptr<f32>, %total: !tt.ptr<f32>) {
  %id = tt.get_program_id x : i32
  %from = tt.addptr %x, %id : !tt.ptr<f32>, i32
  %mine = tt.load %from : !tt.ptr<f32>
  %old = tt.load %total : !tt.ptr<f32> loc("sum.py":7:18)
  %new = arith.addf %old, %mine : f32
  tt.store %total, %new : !tt.ptr<f32> loc("sum.py":8:20)
  tt.return
}

// RUN: not runner run %s --grid=4 --input="4xf32=1 2 3 4" --input=1xf32=0 2>&1 | FileCheck %s
// CHECK: has a data race with program 0, which writes element 0 of argument 1
// CHECK: sum.py:8:20
