// RUN: not runner run %s -e empty 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: not runner run %s -e past_end 2>&1 | FileCheck %s --check-prefix=PAST_END
// RUN: not runner run %s -e false_cast 2>&1 | FileCheck %s --check-prefix=FALSE_CAST
// RUN: not runner run %s -e uneven 2>&1 | FileCheck %s --check-prefix=UNEVEN
// RUN: not runner run %s -e repeated 2>&1 | FileCheck %s --check-prefix=REPEATED
// RUN: not runner run %s -e scalar 2>&1 | FileCheck %s --check-prefix=SCALAR

func.func @empty() -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<2xf32>
  %half = tensor.insert %one into %empty[%c0] : tensor<2xf32>
  // EMPTY: error: 'func.return' op gives as result #0 a value whose element [1] is undefined
  // EMPTY: note: 'tensor.empty' left it uninitialized here
  return %half : tensor<2xf32>
}

func.func @past_end() {
  %c3 = arith.constant 3 : index
  %all = arith.constant dense<1> : tensor<4xi8>
  // PAST_END: error: 'tensor.extract_slice' op is out of bounds: it reaches index 4
  %part = tensor.extract_slice %all[%c3] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return
}

func.func @false_cast() {
  %c3 = arith.constant 3 : index
  %three = tensor.empty(%c3) : tensor<?xi8>
  // FALSE_CAST: error: 'tensor.cast' op gives 'tensor<3xi8>', but its result is declared as 'tensor<4xi8>'
  %four = tensor.cast %three : tensor<?xi8> to tensor<4xi8>
  return
}

func.func @uneven() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %three = tensor.empty(%c3) : tensor<?xi8>
  // UNEVEN: error: 'tensor.expand_shape' op cannot split the size 3 of axis 0 into [1, 2]
  %pairs = tensor.expand_shape %three [[0, 1]] output_shape [%c1, 2] : tensor<?xi8> into tensor<?x2xi8>
  return
}

func.func @repeated() {
  %all = arith.constant dense<1> : tensor<2xi8>
  %at = arith.constant dense<0> : tensor<2x1xindex>
  // REPEATED: error: 'tensor.scatter' op
  %new = tensor.scatter %all into %all[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  return
}

func.func @scalar() {
  %c2 = arith.constant 2 : index
  %one = tensor.empty() : tensor<i8>
  // SCALAR: error: 'tensor.expand_shape' op cannot expand one element to the sizes [2]
  %two = tensor.expand_shape %one [] output_shape [%c2] : tensor<i8> into tensor<?xi8>
  return
}
