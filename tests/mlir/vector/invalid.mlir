// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{cannot broadcast 'vector<3xf32>' to 'vector<3x2xf32>'}}
  %0 = vector.broadcast %v : vector<3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{has the position [3], which is outside 'vector<3xf32>'}}
  %0 = vector.extract %v[3] : f32 from vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>) {
  // expected-error @+1 {{needs 'vector<3x2xf32>' for its result, but got 'vector<2x3xf32>'}}
  %0 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{cannot apply 'xor' to 'f32'}}
  %0 = vector.reduction <xor>, %v : vector<3xf32> into f32
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %x: f32, %mask: vector<2xi1>) {
  // expected-error @+1 {{needs 'vector<4xi1>' for its mask, but got 'vector<2xi1>'}}
  %0 = vector.transfer_read %m[%i], %x, %mask : memref<8xf32>, vector<4xf32>
  return
}
