// RUN: runner run %s --split-input-file --verify-diagnostics --grid=2 --input=8xi32=iota
// Each kernel runs as two programs on a buffer that holds 0 to 7.

tt.func @past_the_end(%x: !tt.ptr<i32>) {
  %lanes = tt.make_range {start = 5 : i32, end = 9 : i32} : tensor<4xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<4x!tt.ptr<i32>>
  %at = tt.addptr %xs, %lanes : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
  // expected-error@+1 {{is out of bounds in lane 3: it reads element 8 of argument 0, which has 8, in program 0}}
  %y = tt.load %at : tensor<4x!tt.ptr<i32>>
  tt.return
}

// -----

// The offset 2^32 wraps to 0, which is in bounds.
tt.func @wraps_into_the_buffer(%x: !tt.ptr<i32>) {
  %stride = arith.constant 65536 : i32
  %id = tt.get_program_id x : i32
  %row = arith.muli %id, %stride : i32
  // expected-note@+1 {{'arith.muli' gave 0 for 4294967296}}
  %offset = arith.muli %row, %stride : i32
  %at = tt.addptr %x, %offset : !tt.ptr<i32>, i32
  // expected-error@+1 {{reads at an offset that has wrapped around 32 bits, in program 1}}
  %y = tt.load %at : !tt.ptr<i32>
  tt.return
}

// -----

// No fault: the second wrap undoes the first, and the lane that stays wrapped is masked off.
tt.func @wraps_harmlessly(%x: !tt.ptr<i32>) {
  %large = arith.constant dense<[2147483647, 0]> : tensor<2xi32>
  %step = arith.constant dense<[3, 2147483647]> : tensor<2xi32>
  %ones = arith.constant dense<1> : tensor<2xi32>
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %up = arith.addi %large, %step : tensor<2xi32>
  %down = arith.subi %up, %large : tensor<2xi32>
  %offsets = arith.addi %down, %ones : tensor<2xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<2x!tt.ptr<i32>>
  %at = tt.addptr %xs, %offsets : tensor<2x!tt.ptr<i32>>, tensor<2xi32>
  %y = tt.load %at, %mask, %ones : tensor<2x!tt.ptr<i32>>
  check.expect_eq_const %y, dense<[4, 1]> : tensor<2xi32>
  tt.return
}

// -----

tt.func @no_other(%x: !tt.ptr<i32>) {
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %lanes = tt.make_range {start = 0 : i32, end = 2 : i32} : tensor<2xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<2x!tt.ptr<i32>>
  %at = tt.addptr %xs, %lanes : tensor<2x!tt.ptr<i32>>, tensor<2xi32>
  // expected-note@+1 {{has a mask and no 'other'}}
  %y = tt.load %at, %mask : tensor<2x!tt.ptr<i32>>
  // expected-error@+1 {{stores an undefined value in lane 1, in program 0}}
  tt.store %at, %y : tensor<2x!tt.ptr<i32>>
  tt.return
}

// -----

tt.func @one_address(%x: !tt.ptr<i32>) {
  %id = tt.get_program_id x : i32
  // expected-error@+1 {{has a data race with program 0, which writes element 0 of argument 0}}
  tt.store %x, %id : !tt.ptr<i32>
  tt.return
}

// -----

tt.func @one_address_and_one_value(%x: !tt.ptr<i32>) {
  %count = tt.get_num_programs x : i32
  // expected-warning@+1 {{only equal values keep that from being a data race}}
  tt.store %x, %count : !tt.ptr<i32>
  tt.return
}

// -----

tt.func @lanes_collide(%x: !tt.ptr<i32>) {
  %lanes = tt.make_range {start = 0 : i32, end = 2 : i32} : tensor<2xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<2x!tt.ptr<i32>>
  // expected-error@+1 {{writes one value to element 0 of argument 0 in lane 0, and another in lane 1}}
  tt.store %xs, %lanes : tensor<2x!tt.ptr<i32>>
  tt.return
}

// -----

// A relaxed ticket orders nothing.
tt.func @relaxed(%x: !tt.ptr<i32>) {
  %c1 = arith.constant 1 : i32
  %data = tt.addptr %x, %c1 : !tt.ptr<i32>, i32
  %id = tt.get_program_id x : i32
  %before = tt.atomic_rmw add, relaxed, gpu, %x, %c1 : (!tt.ptr<i32>, i32) -> i32
  // expected-error@+1 {{has a data race with program 0}}
  tt.store %data, %id : !tt.ptr<i32>
  %after = tt.atomic_rmw add, relaxed, gpu, %x, %c1 : (!tt.ptr<i32>, i32) -> i32
  tt.return
}

// -----

// A release does not cover what follows it.
tt.func @released_too_soon(%x: !tt.ptr<i32>) {
  %c1 = arith.constant 1 : i32
  %data = tt.addptr %x, %c1 : !tt.ptr<i32>, i32
  %ticket = tt.atomic_rmw add, acq_rel, gpu, %x, %c1 : (!tt.ptr<i32>, i32) -> i32
  // expected-error@+1 {{has a data race with program 0}}
  tt.store %data, %ticket : !tt.ptr<i32>
  tt.return
}

// -----

// Program 1 may add before program 0 has cleared the sum. An acquire that is never read is no wait.
tt.func @cleared_by_the_first(%x: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %id = tt.get_program_id x : i32
  %is_first = arith.cmpi eq, %id, %c0 : i32
  tt.store %x, %c0, %is_first : !tt.ptr<i32>
  // expected-error@+1 {{has a data race with program 0}}
  %before = tt.atomic_rmw add, acq_rel, gpu, %x, %id : (!tt.ptr<i32>, i32) -> i32
  tt.return
}

// -----

// The program with the highest id need not be the last to add.
tt.func @read_by_the_highest(%x: !tt.ptr<i32>) {
  %c1 = arith.constant 1 : i32
  %id = tt.get_program_id x : i32
  %before = tt.atomic_rmw add, acq_rel, gpu, %x, %c1 : (!tt.ptr<i32>, i32) -> i32
  %is_highest = arith.cmpi eq, %id, %c1 : i32
  // expected-error@+1 {{has a data race with program 0}}
  %total = tt.load %x, %is_highest, %c1 : !tt.ptr<i32>
  tt.return
}

// -----

// After a relaxed look at a flag, an acquire that is never read is a fence. There is no race.
tt.func @fenced(%x: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %id = tt.get_program_id x : i32
  %data = tt.addptr %x, %c1 : !tt.ptr<i32>, i32
  %is_first = arith.cmpi eq, %id, %c0 : i32
  scf.if %is_first {
    tt.store %data, %c1 : !tt.ptr<i32>
    %set = tt.atomic_rmw exch, release, gpu, %x, %c1 : (!tt.ptr<i32>, i32) -> i32
  } else {
    %flag = tt.atomic_rmw add, relaxed, gpu, %x, %c0 : (!tt.ptr<i32>, i32) -> i32
    %is_set = arith.cmpi eq, %flag, %c1 : i32
    %fence = tt.atomic_rmw add, acquire, gpu, %x, %c0 : (!tt.ptr<i32>, i32) -> i32
    tt.store %data, %c0, %is_set : !tt.ptr<i32>
  }
  tt.return
}

// -----

tt.func @waits_for_ever(%x: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  scf.while : () -> () {
    // expected-error@+1 {{while no program changed memory}}
    %flag = tt.load %x {isVolatile = true} : !tt.ptr<i32>
    %is_clear = arith.cmpi eq, %flag, %c0 : i32
    scf.condition(%is_clear)
  } do {
    scf.yield
  }
  tt.return
}

// -----

!stage = !ttg.memdesc<1xi32, #ttg.swizzled_shared<{}>, #ttg.shared_memory, mutable>

tt.func @lax_wait(%x: !tt.ptr<i32>) {
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<1x!tt.ptr<i32>>
  %stage = ttg.local_alloc : () -> !stage
  // expected-note@+1 {{started a copy that was not waited for}}
  %copy = ttg.async_copy_global_to_local %xs, %stage : tensor<1x!tt.ptr<i32>> -> !stage
  %group = ttg.async_commit_group tokens %copy
  %done = ttg.async_wait %group {num = 1 : i32}
  %y = ttg.local_load %stage token %done : !stage -> tensor<1xi32>
  // expected-error@+1 {{stores an undefined value in lane 0}}
  tt.store %xs, %y : tensor<1x!tt.ptr<i32>>
  tt.return
}

// -----

!barrier = !ttg.memdesc<1xi64, #ttg.swizzled_shared<{}>, #ttg.shared_memory, mutable>

tt.func @bytes_never_come(%x: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %true = arith.constant true
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  ttng.barrier_expect %barrier, 64, %true : !barrier
  // expected-error@+1 {{would wait for ever: the phase still lacks 0 arrival(s) and 64 byte(s)}}
  ttng.wait_barrier %barrier, %c0 : !barrier
  tt.return
}

// -----

tt.func @assertion(%x: !tt.ptr<i32>) {
  %holds = arith.constant dense<[[true, true], [false, true]]> : tensor<2x2xi1>
  // expected-error@+1 {{failed in lane [1, 0]: negative input, in program 0}}
  tt.assert %holds, "negative input" : tensor<2x2xi1>
  tt.return
}
