// RUN: runner run %s --split-input-file --verify-diagnostics
// Promises about where a memref lies. A part that expects no error keeps its promises.

func.func @main(%x: f32, %v: vector<4xf32>, %argument: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() {alignment = 64} : memref<4x8xf32>
  %aligned = memref.assume_alignment %m, 64 : memref<4x8xf32>
  memref.store %x, %m[%c2, %c0] {alignment = 64} : memref<4x8xf32>
  vector.store %v, %m[%c1, %c4] {alignment = 16} : memref<4x8xf32>, vector<4xf32>
  // Memory that states no alignment starts on any boundary that is needed.
  %0 = affine.load %argument[0] {alignment = 128} : memref<8xf32>
  // With no lane set, nothing is accessed.
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.maskedstore %m[%c0, %c1], %none, %v {alignment = 16} : memref<4x8xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// Were it aligned, this loop would run as a kernel.
func.func @main(%m: memref<1024xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1024 = arith.constant 1024 : index
  scf.for %i = %c0 to %c1024 step %c1 {
    // expected-error@+1 {{promises an alignment of 8 bytes, but the address is 4 byte(s) past such a boundary, at loop index 1}}
    memref.store %x, %m[%i] {alignment = 8} : memref<1024xf32>
  }
  return
}

// -----

func.func @main(%bytes: memref<16xi8>) {
  %c2 = arith.constant 2 : index
  %words = memref.view %bytes[%c2][] : memref<16xi8> to memref<2xi32>
  // expected-error@+1 {{the address is 2 byte(s) past}}
  %0 = affine.load %words[1] {alignment = 4} : memref<2xi32>
  return
}

// -----

func.func @main(%m: memref<16xi16>) {
  %view = memref.subview %m[3] [8] [1] : memref<16xi16> to memref<8xi16, strided<[1], offset: 3>>
  // expected-error@+1 {{the address is 6 byte(s) past}}
  %0 = memref.assume_alignment %view, 16 : memref<8xi16, strided<[1], offset: 3>>
  return
}

// -----

memref.global @table : memref<4xf32> = dense<1.0> {alignment = 16}
func.func @main() {
  %c0 = arith.constant 0 : index
  %table = memref.get_global @table : memref<4xf32>
  // expected-error@+1 {{promises an alignment of 32 bytes, but its allocation is aligned only to 16}}
  %0 = vector.load %table[%c0] {alignment = 32} : memref<4xf32>, vector<4xf32>
  return
}

// -----

func.func @main(%m: memref<8xf32>, %v: vector<2xf32>) {
  %c1 = arith.constant 1 : index
  %second = arith.constant dense<[false, true]> : vector<2xi1>
  // expected-error@+1 {{the address is 4 byte(s) past}}
  %0 = vector.maskedload %m[%c1], %second, %v {alignment = 8} : memref<8xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

// Each lane of a gather makes the promise.
func.func @main(%m: memref<8xf32>, %v: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [2] : vector<2xi1>
  %offsets = arith.constant dense<[4, 6]> : vector<2xi32>
  // expected-error@+1 {{the address is 8 byte(s) past}}
  %0 = vector.gather %m[%c0] [%offsets], %all, %v {alignment = 16} : memref<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @main(%m: memref<8xf32>) {
  %even = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  %odd = memref.subview %m[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
  %0:2 = memref.distinct_objects %even, %odd : memref<4xf32, strided<[2]>>, memref<4xf32, strided<[2], offset: 1>>
  // expected-error@+1 {{operands #0 and #1 share elements}}
  %1:2 = memref.distinct_objects %even, %m : memref<4xf32, strided<[2]>>, memref<8xf32>
  return
}

// -----

func.func @main(%m: memref<8xf32>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // expected-error@+1 {{copies between places that overlap}}
  memref.dma_start %m[%c0], %m[%c3], %c4, %tag[%c0] : memref<8xf32>, memref<8xf32>, memref<1xi32>
  return
}
