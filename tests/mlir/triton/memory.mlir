// RUN: runner test %s
// RUN: runner opt %s --split-input-file | runner test -
// RUN: runner opt %s --split-input-file --canonicalize --cse --print-syntax=generic | runner test -
// The values follow from Triton's op definitions.

tt.func @main() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %true = arith.constant true
  // A 3x4 matrix that holds 0 to 11, and four more elements.
  %bytes = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 64 : i32} : !tt.ptr<i8>
  %base = tt.bitcast %bytes : !tt.ptr<i8> -> !tt.ptr<i32>
  %lanes = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %bases = tt.splat %base : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %all = tt.addptr %bases, %lanes : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %all, %lanes : tensor<16x!tt.ptr<i32>>

  %address = tt.ptr_to_int %base : !tt.ptr<i32> -> i64
  %next = arith.addi %address, %four : i64
  %second = tt.int_to_ptr %next : i64 -> !tt.ptr<i32>
  %offsets = arith.constant dense<[2, -1, 2, 99]> : tensor<4xi32>
  %mask = arith.constant dense<[true, true, true, false]> : tensor<4xi1>
  %other = arith.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
  %seconds = tt.splat %second : !tt.ptr<i32> -> tensor<4x!tt.ptr<i32>>
  %some = tt.addptr %seconds, %offsets : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
  %read = tt.load %some, %mask, %other cacheModifier = cg evictionPolicy = evict_last : tensor<4x!tt.ptr<i32>>
  check.expect_eq_const %read, dense<[3, 0, 3, 40]> : tensor<4xi32>

  // The third lane finds what the first has left.
  %found = tt.atomic_rmw add, acq_rel, gpu, %some, %other, %mask : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>, tensor<4xi1>) -> tensor<4xi32>
  %old = arith.select %mask, %found, %other : tensor<4xi1>, tensor<4xi32>
  check.expect_eq_const %old, dense<[3, 0, 13, 40]> : tensor<4xi32>
  %swapped = tt.atomic_cas relaxed, cta, %second, %c1, %c3 : (!tt.ptr<i32>, i32, i32) -> i32
  %refused = tt.atomic_cas relaxed, cta, %second, %c1, %c0 : (!tt.ptr<i32>, i32, i32) -> i32
  %end = tt.load %all : tensor<16x!tt.ptr<i32>>
  check.expect_eq_const %end, dense<[20, 3, 2, 43, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]> : tensor<16xi32>

  // A lane that is masked off may be divided by, and may meet its mask again.
  %loose = tt.load %some, %mask : tensor<4x!tt.ptr<i32>>
  %ratio = arith.divsi %other, %loose : tensor<4xi32>
  %zeros = arith.constant dense<0> : tensor<4xi32>
  %is_positive = arith.cmpi sgt, %ratio, %zeros : tensor<4xi32>
  %narrower = arith.andi %is_positive, %mask : tensor<4xi1>
  check.expect_eq_const %narrower, dense<[false, true, false, false]> : tensor<4xi1>
  tt.return
}

// -----

tt.func @main() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %true = arith.constant true
  // A 3x4 matrix that holds 0 to 11, and four more elements.
  %bytes = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 64 : i32} : !tt.ptr<i8>
  %base = tt.bitcast %bytes : !tt.ptr<i8> -> !tt.ptr<i32>
  %lanes = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %bases = tt.splat %base : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %all = tt.addptr %bases, %lanes : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %all, %lanes : tensor<16x!tt.ptr<i32>>

  %three = arith.constant 3 : i64
  %start = tt.make_tensor_ptr %base, [%three, %four], [%four, %one], [%c0, %c2] {order = array<i32: 1, 0>} : <tensor<2x2xi32>>
  %corner = tt.advance %start, [%c2, %c1] : <tensor<2x2xi32>>
  %block = tt.load %corner {boundaryCheck = array<i32: 0, 1>, padding = 1 : i32} : !tt.ptr<tensor<2x2xi32>>
  check.expect_eq_const %block, dense<[[11, 0], [0, 0]]> : tensor<2x2xi32>
  tt.store %start, %block : !tt.ptr<tensor<2x2xi32>>

  %c4 = arith.constant 4 : i32
  %desc = tt.make_tensor_descriptor %base, [%c3, %c4], [%four, %one] : <i32>, <tensor<2x2xsi32>>
  %edge = tt.descriptor_load %desc[%c2, %c0] : !tt.tensordesc<tensor<2x2xsi32>> -> tensor<2x2xi32>
  check.expect_eq_const %edge, dense<[[8, 9], [0, 0]]> : tensor<2x2xi32>
  tt.descriptor_store %desc[%c2, %c3], %edge : !tt.tensordesc<tensor<2x2xsi32>>, tensor<2x2xi32>
  tt.descriptor_reduce add, %desc[%c0, %c0], %edge : !tt.tensordesc<tensor<2x2xsi32>>, tensor<2x2xi32>
  %by_row = tt.make_tensor_descriptor %base, [%c3, %c4], [%four, %one] : <i32>, <tensor<1x2xsi32>>
  %rows = arith.constant dense<[2, 1]> : tensor<2xi32>
  %pieces = tt.descriptor_gather %by_row[%rows, %c0] : (!tt.tensordesc<tensor<1x2xsi32>>, tensor<2xi32>, i32) -> tensor<2x2xi32>
  tt.descriptor_scatter %by_row[%rows, %c1], %pieces : !tt.tensordesc<tensor<1x2xsi32>>, tensor<2xi32>, i32, tensor<2x2xi32>
  %end = tt.load %all : tensor<16x!tt.ptr<i32>>
  check.expect_eq_const %end, dense<[8, 10, 11, 0, 4, 4, 5, 0, 8, 8, 9, 8, 12, 13, 14, 15]> : tensor<16xi32>
  tt.return
}

// -----

#smem = #ttg.shared_memory
#shared = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>
#blocked = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
!stages = !ttg.memdesc<2x16xi32, #shared, #smem, mutable>
!stage = !ttg.memdesc<16xi32, #shared, #smem, mutable>
!square = !ttg.memdesc<4x4xi32, #shared, #smem, mutable>
!corner = !ttg.memdesc<2x2xi32, #shared, #smem, mutable, 4x4>

tt.func @main() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %true = arith.constant true
  // A 3x4 matrix that holds 0 to 11, and four more elements.
  %bytes = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 64 : i32} : !tt.ptr<i8>
  %base = tt.bitcast %bytes : !tt.ptr<i8> -> !tt.ptr<i32>
  %lanes = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %bases = tt.splat %base : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %all = tt.addptr %bases, %lanes : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %all, %lanes : tensor<16x!tt.ptr<i32>>

  %stages = ttg.local_alloc : () -> !stages
  %stage = ttg.memdesc_index %stages[%c1] : !stages -> !stage
  %copy = ttg.async_copy_global_to_local %all, %stage : tensor<16x!tt.ptr<i32>> -> <16xi32, #shared, #smem, mutable>
  %group = ttg.async_commit_group tokens %copy
  %empty = ttg.async_commit_group
  %done = ttg.async_wait %group {num = 1 : i32}
  %square = ttg.memdesc_reshape %stage : !stage -> !square
  %turned = ttg.memdesc_trans %square {order = array<i32: 1, 0>} : !square -> !square
  %corner = ttg.memdesc_subslice %turned[2, 0] : !square -> !corner
  %read = ttg.local_load %corner token %done : !corner -> tensor<2x2xi32>
  check.expect_eq_const %read, dense<[[2, 6], [3, 7]]> : tensor<2x2xi32>
  %first = ttg.memdesc_subview %square[%c0, %c0] : !square -> !corner
  ttg.local_store %read, %first : tensor<2x2xi32> -> !corner
  ttg.local_barrier
  gpu.barrier
  %laid_out = ttg.local_load %stage : !stage -> tensor<16xi32, #blocked>
  %end = ttg.convert_layout %laid_out : tensor<16xi32, #blocked> -> tensor<16xi32>
  check.expect_eq_const %end, dense<[2, 6, 2, 3, 3, 7, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]> : tensor<16xi32>
  ttg.local_dealloc %stages : !stages
  tt.return
}

// -----

!tile = !ttg.memdesc<2x2xi32, #ttg.nvmma_shared<{}>, #ttg.shared_memory, mutable>
!barrier = !ttg.memdesc<1xi64, #ttg.swizzled_shared<{}>, #ttg.shared_memory, mutable>
!desc = !tt.tensordesc<tensor<2x2xsi32>>
!by_row = !tt.tensordesc<tensor<1x2xsi32>>

tt.func @main() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %true = arith.constant true
  // A 3x4 matrix that holds 0 to 11, and four more elements.
  %bytes = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 64 : i32} : !tt.ptr<i8>
  %base = tt.bitcast %bytes : !tt.ptr<i8> -> !tt.ptr<i32>
  %lanes = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %bases = tt.splat %base : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %all = tt.addptr %bases, %lanes : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %all, %lanes : tensor<16x!tt.ptr<i32>>

  %c4 = arith.constant 4 : i32
  %row_bytes = arith.constant 16 : i64
  %map = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 128 : i32} : !tt.ptr<i8>
  ttng.tensormap_create %map, %base, [%c2, %c2], [%c4, %c3], [%row_bytes], [%c1, %c1]
    {elem_type = 3 : i32, fill_mode = 0 : i32, interleave_layout = 0 : i32, swizzle_mode = 0 : i32}
    : (!tt.ptr<i8>, !tt.ptr<i32>, i32, i32, i32, i32, i64, i32, i32) -> ()
  ttng.tensormap_fenceproxy_acquire %map : !tt.ptr<i8>
  %desc = ttng.reinterpret_tensor_descriptor %map : !tt.ptr<i8> to !desc
  %by_row = ttng.reinterpret_tensor_descriptor %map : !tt.ptr<i8> to !by_row
  %tile = ttg.local_alloc : () -> !tile
  %pieces = ttg.local_alloc : () -> !tile
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 2 : !barrier
  ttng.barrier_expect %barrier, 32, %true : !barrier
  ttng.async_tma_copy_global_to_local %desc[%c2, %c1] %tile, %barrier, %true : !desc, !barrier -> !tile
  %rows = arith.constant dense<[1, 0]> : tensor<2xi32>
  ttng.async_tma_gather %by_row[%rows, %c0] %pieces, %barrier, %true : !by_row, tensor<2xi32>, i32, !barrier, !tile, i1
  ttng.arrive_barrier %barrier, 1 : !barrier
  ttng.wait_barrier %barrier, %c0, %true deps %tile : !barrier, !tile
  ttng.inval_barrier %barrier : !barrier
  %read = ttg.local_load %tile : !tile -> tensor<2x2xi32>
  check.expect_eq_const %read, dense<[[9, 10], [0, 0]]> : tensor<2x2xi32>
  ttng.fence_async_shared {bCluster = false}
  ttng.async_tma_copy_local_to_global %desc[%c0, %c0] %tile : !desc, !tile
  ttng.async_tma_reduce max, %desc[%c2, %c0] %tile : !desc, !tile
  ttng.async_tma_scatter %by_row[%rows, %c2] %pieces : !by_row, tensor<2xi32>, i32, !tile
  ttng.async_tma_store_wait {pendings = 0 : i32}
  %end = tt.load %all : tensor<16x!tt.ptr<i32>>
  check.expect_eq_const %end, dense<[9, 10, 0, 1, 0, 0, 4, 5, 9, 10, 10, 11, 12, 13, 14, 15]> : tensor<16xi32>
  tt.return
}

// -----

!factor = !ttg.memdesc<2x2xf16, #ttg.nvmma_shared<{}>, #ttg.shared_memory>
!sum = !ttg.memdesc<2x2xf32, #ttng.tensor_memory_encoding<>, #ttng.tensor_memory, mutable>
!column = !ttg.memdesc<2x1xf32, #ttng.tensor_memory_encoding<>, #ttng.tensor_memory, mutable>
!barrier = !ttg.memdesc<1xi64, #ttg.swizzled_shared<{}>, #ttg.shared_memory, mutable>

tt.func @main() {
  %c0 = arith.constant 0 : i32
  %true = arith.constant true
  %false = arith.constant false
  %values = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf16>
  %c = arith.constant dense<100.0> : tensor<2x2xf32>
  %a = ttg.local_alloc %values : (tensor<2x2xf16>) -> !factor
  %started = ttng.warp_group_dot %values, %a, %c, %false {isAsync = true} : tensor<2x2xf16> * !factor -> tensor<2x2xf32>
  %square, %same = ttng.warp_group_dot_wait %started, %a {pendings = 0 : i32} : tensor<2x2xf32>, !factor
  check.expect_eq_const %square, dense<[[7.0, 10.0], [15.0, 22.0]]> : tensor<2x2xf32>

  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 2 : !barrier
  %sum, %made = ttng.tmem_alloc : () -> (!sum, !ttg.async.token)
  %stored = ttng.tmem_store %c, %sum[%made], %true : tensor<2x2xf32> -> !sum
  %added = ttng.tc_gen5_mma %a, %same, %sum[%stored], %true, %true, %barrier[%true] {is_async} : !factor, !factor, !sum, !barrier
  ttng.tc_gen5_mma %a, %a, %sum, %false, %false : !factor, !factor, !sum
  ttng.tc_gen5_commit %barrier : !barrier
  ttng.wait_barrier %barrier, %c0 : !barrier
  %right = ttng.tmem_subslice %sum {N = 1 : i32} : !sum -> !column
  %read, %token = ttng.tmem_load %right[] : !column -> tensor<2x1xf32>
  check.expect_eq_const %read, dense<[[110.0], [122.0]]> : tensor<2x1xf32>
  tt.return
}
