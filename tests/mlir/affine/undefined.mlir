// RUN: not runner run %s -e past_end 2>&1 | FileCheck %s --check-prefix=PAST_END
// RUN: not runner run %s -e by_zero 2>&1 | FileCheck %s --check-prefix=BY_ZERO
// RUN: not runner run %s -e in_kernel 2>&1 | FileCheck %s --check-prefix=IN_KERNEL

// The nest is large enough to run as a kernel, which must not hide where it goes wrong.
func.func @past_end() {
  %one = arith.constant 1.0 : f32
  %grid = memref.alloc() : memref<40x40xf32>
  affine.for %i = 0 to 40 {
    affine.for %j = 0 to 40 {
      // PAST_END: error: 'affine.store' op is out of bounds: the index is [40, 0], and the sizes are [40, 40], at loop indices [39, 0]
      affine.store %one, %grid[%i + 1, %j] : memref<40x40xf32>
    }
  }
  return
}

func.func @by_zero() -> i64 {
  %c0 = arith.constant 0 : index
  %sum = affine.parallel (%i) = (-2) to (2) reduce ("addi") -> i64 {
    // BY_ZERO: error: 'affine.apply' op divides by 0, but an affine divisor must be positive, at loop index -2
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%c0]
    %1 = arith.index_cast %0 : index to i64
    affine.yield %1 : i64
  }
  return %sum : i64
}

// The divisor is first 0 at [7, 38]. Had a kernel's increments been kept, it would be at [6, 38].
func.func @in_kernel() {
  %one = arith.constant 1 : i32
  %start = arith.constant -46 : i32
  %rows = memref.alloc() : memref<40xi32>
  %grid = memref.alloc() : memref<40x40xi32>
  linalg.fill ins(%start : i32) outs(%rows : memref<40xi32>)
  affine.for %i = 0 to 40 {
    %old = affine.load %rows[%i] : memref<40xi32>
    %new = arith.addi %old, %one : i32
    affine.store %new, %rows[%i] : memref<40xi32>
    affine.for %j = 2 to 40 step 2 {
      %both = arith.addi %i, %j : index
      %offset = arith.index_cast %both : index to i32
      %divisor = arith.addi %new, %offset : i32
      // IN_KERNEL: error: 'arith.divsi' op divides 1 by zero, at loop indices [7, 38]
      %quotient = arith.divsi %one, %divisor : i32
      affine.store %quotient, %grid[%i, %j] : memref<40x40xi32>
    }
  }
  return
}
