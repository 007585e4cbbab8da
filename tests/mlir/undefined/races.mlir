// RUN: runner run %s --split-input-file --verify-diagnostics
// Races between the iterations of scf.parallel, scf.forall and affine.parallel.

func.func @main(%m: memref<16xi32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  // expected-note@+1 {{the iterations of this 'scf.parallel' may run at once}}
  scf.parallel (%i) = (%c2) to (%c12) step (%c3) {
    %next = arith.addi %i, %c3 : index
    // expected-note@+1 {{iteration 2 reads it here}}
    %x = memref.load %m[%next] : memref<16xi32>
    // expected-error@+1 {{data race with 'memref.load': iteration 5 writes the element at offset 5, and iteration 2 reads it}}
    memref.store %x, %m[%i] : memref<16xi32>
  }
  return
}

// -----

// This one is large enough to run as a reduction kernel, were it sequential.
func.func @main(%a: memref<64x64xi32>, %sums: memref<64xi32>) {
  affine.parallel (%i, %j) = (0, 0) to (64, 64) {
    %x = affine.load %a[%i, %j] : memref<64x64xi32>
    // expected-error@+1 {{iteration [0, 1] reads the element at offset 0, and iteration [0, 0] writes it}}
    %sum = affine.load %sums[%i] : memref<64xi32>
    %next = arith.addi %sum, %x : i32
    affine.store %next, %sums[%i] : memref<64xi32>
  }
  return
}

// -----

// The inner loop runs as a kernel, and the error still names its store.
func.func @main(%m: memref<2048xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %c1001 = arith.constant 1001 : index
  scf.forall (%tile) in (2) {
    %start = arith.muli %tile, %c1000 : index
    %view = memref.subview %m[%start] [1001] [1] : memref<2048xi32> to memref<1001xi32, strided<[1], offset: ?>>
    scf.for %i = %c0 to %c1001 step %c1 {
      // expected-error@+1 {{iteration 1 writes the element at offset 1000, and iteration 0 writes it}}
      memref.store %x, %view[%i] : memref<1001xi32, strided<[1], offset: ?>>
    }
  }
  return
}

// -----

// The inner loops are sound, but two iterations of the outer one meet.
func.func @main(%m: memref<16xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  scf.parallel (%i) = (%c1) to (%c4) step (%c1) {
    %start = arith.muli %i, %c2 : index
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      %at = arith.addi %start, %j : index
      %clamped = arith.minsi %at, %c5 : index
      %is_first = arith.cmpi eq, %j, %c0 : index
      %place = arith.select %is_first, %clamped, %at : index
      // expected-error@+1 {{iteration 3 writes the element at offset 5, and iteration 2 writes it}}
      memref.store %x, %m[%place] : memref<16xi32>
    }
  }
  return
}

// -----

// The global is first used inside the loop, in a callee.
memref.global @counter : memref<i32> = dense<0>
func.func private @count() {
  %counter = memref.get_global @counter : memref<i32>
  // expected-error@+1 {{iteration 1 reads the element at offset 0, and iteration 0 writes it}}
  %old = memref.load %counter[] : memref<i32>
  memref.store %old, %counter[] : memref<i32>
  return
}
func.func @main() {
  scf.forall (%i) in (2) {
    func.call @count() : () -> ()
  }
  return
}

// -----

func.func @main(%m: memref<16xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.parallel (%i) = (%c0) to (%c12) step (%c3) {
    // expected-error@+1 {{iteration 3 writes the element at offset 3, and iteration 0 writes it}}
    vector.store %v, %m[%i] : memref<16xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @main(%m: memref<16xf32>, %v: vector<2xf32>) {
  %mask = vector.constant_mask [2] : vector<2xi1>
  %offsets = arith.constant dense<[0, 2]> : vector<2xi32>
  scf.forall (%i) in (4) {
    // expected-error@+1 {{data race with 'vector.maskedstore': iteration 1 reads the element at offset 1}}
    %0 = vector.gather %m[%i] [%offsets], %mask, %v : memref<16xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    vector.maskedstore %m[%i], %mask, %0 : memref<16xf32>, vector<2xi1>, vector<2xf32>
  }
  return
}

// -----

// Only the last iteration writes what all have copied.
func.func @main(%shared: memref<64xf32>, %x: f32) {
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (3) {
    %own = memref.alloca() : memref<64xf32>
    memref.copy %shared, %own : memref<64xf32> to memref<64xf32>
    %is_last = arith.cmpi eq, %i, %c2 : index
    scf.if %is_last {
      // expected-error@+1 {{data race with 'memref.copy': iteration 2 writes the element at offset 0}}
      linalg.fill ins(%x : f32) outs(%shared : memref<64xf32>)
    }
  }
  return
}

// -----

// The two views have different element types, and share one byte.
func.func @main(%bytes: memref<8xi8>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c3) {
    %word = memref.view %bytes[%i][] : memref<8xi8> to memref<i32>
    // expected-error@+1 {{iteration 3 writes the element at offset 3}}
    memref.store %x, %word[] : memref<i32>
  }
  return
}

// -----

func.func @main(%total: memref<i32>, %x: i32) {
  scf.forall (%i) in (2) {
    // expected-error@+1 {{iteration 1 atomically updates the element at offset 0, and iteration 0 reads it}}
    %old = memref.atomic_rmw addi %x, %total[] : (i32, memref<i32>) -> i32
    %now = memref.load %total[] : memref<i32>
  }
  return
}

// -----

func.func @main(%x: i32) {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  scf.forall (%i) in (2) {
    memref.store %x, %m[%i] : memref<2xi32>
    %is_last = arith.cmpi eq, %i, %c1 : index
    scf.if %is_last {
      // expected-error@+1 {{data race with 'memref.store'}}
      memref.dealloc %m : memref<2xi32>
    }
  }
  return
}

// -----

func.func @main(%m: memref<i32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %sum = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%x) -> i32 {
    // expected-error@+1 {{iteration 1 writes the element at offset 0, and iteration 0 writes it}}
    memref.store %x, %m[] : memref<i32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %a : i32
    }
  }
  return %sum : i32
}

// -----

func.func @main(%m: memref<i32>, %x: i32, %v: vector<2xi32>) -> vector<2xi32> {
  %sum = affine.parallel (%i) = (5) to (7) reduce ("addi") -> vector<2xi32> {
    // expected-error@+1 {{iteration 6 writes the element at offset 0, and iteration 5 writes it}}
    affine.store %x, %m[] : memref<i32>
    affine.yield %v : vector<2xi32>
  }
  return %sum : vector<2xi32>
}

// -----

func.func @main(%t: tensor<4x8xi32>, %tile: tensor<2x3xi32>) -> tensor<4x8xi32> {
  %0 = scf.forall (%i, %j) = (0, 0) to (4, 4) step (2, 2) shared_outs(%out = %t) -> tensor<4x8xi32> {
    scf.forall.in_parallel {
      // expected-error@+1 {{iteration [0, 2] writes the element at offset 2, and iteration [0, 0] writes it}}
      tensor.parallel_insert_slice %tile into %out[%i, %j] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<4x8xi32>
    }
  }
  return %0 : tensor<4x8xi32>
}

// -----

// The insertions of one iteration have no order either.
func.func @main(%t: tensor<4xi32>, %pair: tensor<2xi32>) -> tensor<4xi32> {
  %0 = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %pair into %out[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
      // expected-error@+1 {{iteration 0 writes the element at offset 1, and iteration 0 writes it}}
      tensor.parallel_insert_slice %pair into %out[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}
