// RUN: runner run %s --split-input-file --verify-diagnostics
// Races, and meetings that some thread misses. A part that expects no error has neither.

// The barrier between the store and the load is missing.
func.func @main(%x: f32) {
  %c1 = arith.constant 1 : index
  %c39 = arith.constant 39 : index
  %c40 = arith.constant 40 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %y, %z) in (%sx = %c40, %sy = %c1, %sz = %c1)
      workgroup(%tile : memref<40xf32, 3>) {
    // expected-error@+1 {{thread 20 of block 0 writes the element at offset 20, and thread 19 of block 0 reads it}}
    memref.store %x, %tile[%t] : memref<40xf32, 3>
    %opposite = arith.subi %c39, %t : index
    %0 = memref.load %tile[%opposite] : memref<40xf32, 3>
    gpu.terminator
  }
  return
}

// -----

// A barrier orders nothing between blocks.
func.func @main(%m: memref<2xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c2, %gz = %c1) threads(%t, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    gpu.barrier
    // expected-error@+1 {{thread 0 of block [0, 1] writes the element at offset 0, and thread 0 of block 0 writes it}}
    memref.store %x, %m[%t] : memref<2xf32>
    gpu.terminator
  }
  return
}

// -----

// Atomic updates do not race, and each block has its own workgroup memory.
func.func @main(%m: memref<f32>, %x: f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%t, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %tile = memref.alloc() : memref<2xf32, #gpu.address_space<workgroup>>
    %own = memref.alloca() : memref<f32>
    memref.store %x, %tile[%t] : memref<2xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c1, %t : index
    %theirs = memref.load %tile[%other] : memref<2xf32, #gpu.address_space<workgroup>>
    memref.store %theirs, %own[] : memref<f32>
    %0 = memref.atomic_rmw addf %theirs, %m[] : (f32, memref<f32>) -> f32
    gpu.printf "%f", %theirs : f32
    gpu.terminator
  }
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %is_low = arith.cmpi ule, %t, %c1 : index
    scf.if %is_low {
      // expected-error@+1 {{is reached by thread 0 of block 0, but not by thread 2 of block 0, which has returned}}
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

// -----

func.func @main(%m: memref<3xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      gpu.barrier
      // expected-error@+1 {{the sizes are [3], in thread 3 of block 0}}
      memref.store %x, %m[%t] : memref<3xf32>
      gpu.terminator
    }
  }
  return
}

// -----

func.func private @summing() {
  %x = stablehlo.constant dense<1> : tensor<i32>
  // expected-error@+1 {{never ends on device 0: it waits for device 1, which has returned}}
  %sum = "stablehlo.cross-replica-sum"(%x) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  return
}
func.func private @idle() {
  return
}
func.func @main() {
  "interpreter.run_parallel"() {programs = [[@summing], [@idle]]} : () -> ()
  return
}
