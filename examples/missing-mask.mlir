// A Triton kernel with a missing mask.
//
// Two programs of four lanes double six numbers. The store has a mask, but
// the load has none. A GPU would read past the buffer and most likely say
// nothing. Here it is an error, with its program, its lane and its Python line.
//
// Change `tt.load %from` to `tt.load %from, %mask`.

tt.func public @double(%x: !tt.ptr<f32>, %out: !tt.ptr<f32>, %n: i32) {
  %four = arith.constant 4 : i32
  %id = tt.get_program_id x : i32
  %start = arith.muli %id, %four : i32
  %starts = tt.splat %start : i32 -> tensor<4xi32>
  %lanes = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %i = arith.addi %starts, %lanes : tensor<4xi32>
  %ns = tt.splat %n : i32 -> tensor<4xi32>
  %mask = arith.cmpi slt, %i, %ns : tensor<4xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %from = tt.addptr %xs, %i : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
  %values = tt.load %from : tensor<4x!tt.ptr<f32>> loc("double.py":8:21)
  %doubled = arith.addf %values, %values : tensor<4xf32>
  %outs = tt.splat %out : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %to = tt.addptr %outs, %i : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
  tt.store %to, %doubled, %mask : tensor<4x!tt.ptr<f32>> loc("double.py":9:22)
  tt.return
}

// RUN: not runner run %s --grid=2 --input="6xf32=1 2 3 4 5 6" --input=6xf32=0 --input=6 2>&1 | FileCheck %s
// CHECK: out of bounds in lane 2: it reads element 6 of argument 0, which has 6, in program 1
// CHECK: double.py:8:21
