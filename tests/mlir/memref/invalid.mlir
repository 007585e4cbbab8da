// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{needs 1 operand(s) for the dynamic entries of its sizes [?, 2], but has 0}}
  %0 = memref.alloc() : memref<?x2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs an alignment that is a power of 2, but got 3}}
  %0 = memref.alloca() alignment = 3 : memref<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 0 symbol operand(s)}}
  %0 = memref.alloc() : memref<2xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{has 1 indices, but needs 2}}
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{gives 'memref<2x3xf32, strided<[6, 2], offset: 7>>'}}
  %0 = memref.subview %m[1, 1] [2, 3] [1, 2] : memref<4x6xf32> to memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{reaches index 4 along axis 0}}
  %0 = memref.subview %m[3, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32, strided<[6, 1], offset: 18>>
  return
}

// -----

func.func @f(%s: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{their static sizes, strides or offsets differ}}
  %0 = memref.cast %s : memref<4x6xf32, strided<[8, 1]>> to memref<4x6xf32>
  return
}

// -----

func.func @f(%s: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{which are not contiguous}}
  %0 = memref.collapse_shape %s [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{has the strides [2], but}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<4x6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{needs a map that permutes 2 axes}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{cannot apply 'addi' to 'f32'}}
  %0 = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, memref<4x6xf32>) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{refers to @f, which is not a}}
  %0 = memref.get_global @f : memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{needs a source memref as operand #0}}
  memref.dma_start %m[%i], %m[%i, %i], %i, %m[%i, %i] : memref<4x6xf32>, memref<4x6xf32>, memref<4x6xf32>
  return
}

// -----

// A broken function does not hide the global that follows it.
func.func @broken() {
  // expected-error @+1 {{expected}}
  %0 = memref.alloc( : memref<f32>
  return
}

memref.global @g : memref<f32> = dense<1.0>

func.func @sound() {
  %0 = memref.get_global @g : memref<f32>
  return
}
