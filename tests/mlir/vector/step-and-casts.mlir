func.func @step_wraps_in_a_narrow_type() {
  %0 = vector.step : vector<258xi8>
  %1 = vector.extract_strided_slice %0 offsets = [254], sizes = [4], strides = [1] : vector<258xi8> to vector<4xi8>
  check.expect_eq_const %1, dense<[-2, -1, 0, 1]> : vector<4xi8>
  return
}

// This is how --convert-vector-to-scf takes a vector apart.
func.func @type_cast() {
  %c1 = arith.constant 1 : index
  %whole = memref.alloca() : memref<vector<2x3xi32>>
  %value = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  memref.store %value, %whole[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  check.expect_eq_const %row, dense<[4, 5, 6]> : vector<3xi32>
  return
}
