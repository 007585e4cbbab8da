// Parallel loops that come close to a race, and have none.

// Each iteration has scratch memory of its own, and all share one table and one atomic counter.
func.func @private_and_shared() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %table = memref.alloc() : memref<32xi32>
  %total = memref.alloc() : memref<i32>
  linalg.fill ins(%one : i32) outs(%table : memref<32xi32>)
  memref.store %zero, %total[] : memref<i32>
  scf.forall (%i) in (3) {
    %own = memref.alloc() : memref<32xi32>
    memref.copy %table, %own : memref<32xi32> to memref<32xi32>
    scf.parallel (%j) = (%c0) to (%c32) step (%c1) {
      %x = memref.load %own[%j] : memref<32xi32>
      %old = memref.generic_atomic_rmw %total[] : memref<i32> {
      ^bb0(%sum: i32):
        %next = arith.addi %sum, %x : i32
        memref.atomic_yield %next : i32
      }
      memref.store %zero, %own[%j] : memref<32xi32>
    }
    memref.dealloc %own : memref<32xi32>
  }
  %result = memref.load %total[] : memref<i32>
  %expected = arith.constant 96 : i32
  check.expect_eq %result, %expected : i32
  return
}

// The end of a parallel loop orders its iterations before those of its next run.
func.func @sweeps() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %initial = arith.constant dense<[1, 2, 3, 4, 5]> : vector<5xi32>
  %m = memref.alloc() : memref<5xi32>
  vector.store %initial, %m[%c0] : memref<5xi32>, vector<5xi32>
  scf.for %phase = %c0 to %c2 step %c1 {
    scf.parallel (%i) = (%phase) to (%c4) step (%c2) {
      %j = arith.addi %i, %c1 : index
      %a = memref.load %m[%i] : memref<5xi32>
      %b = memref.load %m[%j] : memref<5xi32>
      memref.store %a, %m[%j] : memref<5xi32>
      memref.store %b, %m[%i] : memref<5xi32>
    }
  }
  %result = vector.load %m[%c0] : memref<5xi32>, vector<5xi32>
  check.expect_eq_const %result, dense<[2, 4, 1, 5, 3]> : vector<5xi32>
  return
}

// The inner loop and the linalg op run as kernels, and each reads only its own row of the buffer.
func.func @kernels_on_rows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c600 = arith.constant 600 : index
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<2x600xi32>
  scf.forall (%i) in (2) {
    %row = memref.subview %m[%i, 0] [1, 600] [1, 1] : memref<2x600xi32> to memref<600xi32, strided<[1], offset: ?>>
    linalg.fill ins(%one : i32) outs(%row : memref<600xi32, strided<[1], offset: ?>>)
    scf.for %j = %c0 to %c600 step %c1 {
      %x = memref.load %m[%i, %j] : memref<2x600xi32>
      %twice = arith.addi %x, %x : i32
      memref.store %twice, %m[%i, %j] : memref<2x600xi32>
    }
    %own = memref.alloca() : memref<4xi32>
    linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%own : memref<4xi32>) {
    ^bb0(%out: i32):
      %j = linalg.index 0 : index
      %x = memref.load %m[%i, %j] : memref<2x600xi32>
      linalg.yield %x : i32
    }
    %last = memref.load %own[%c3] : memref<4xi32>
    %expected = arith.constant 2 : i32
    check.expect_eq %last, %expected : i32
  }
  return
}

// The map does not show that the iterations are apart, and the dropped loop has one iteration.
func.func @linalg_maps() {
  %a = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
  %b = arith.constant dense<10> : tensor<4xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(b, i, j) -> (b, i, j)>, affine_map<(b, i, j) -> (j * 2 + i)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x2x2xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  check.expect_eq_const %0, dense<[11, 13, 12, 14]> : tensor<4xi32>
  return
}

// As unsigned numbers, these bounds are 2^63 - 1 and 2^63 + 2.
func.func @unsigned_bounds() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %lower = arith.constant 0x7FFFFFFFFFFFFFFF : index
  %upper = arith.addi %lower, %c3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = scf.parallel unsigned (%i) = (%lower) to (%upper) step (%c1) init (%zero) -> i32 {
    scf.reduce(%one : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  %expected = arith.constant 3 : i32
  check.expect_eq %trips, %expected : i32
  return
}
