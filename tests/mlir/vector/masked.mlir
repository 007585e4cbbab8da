// The ops that `vector.mask` may hold. Where VectorOps.td leaves a masked lane open, the expected
// value is the one that LLVM 22's --lower-vector-mask gives.

func.func @gather() {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
  // Only the last lane is masked by `vector.mask`, and it is out of bounds.
  %offsets = arith.constant dense<[1, 0, -1, 99]> : vector<4xi32>
  %outer = vector.constant_mask [3] : vector<4xi1>
  %own = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %rest = arith.constant dense<-1> : vector<4xi32>
  %passthru = arith.constant dense<7> : vector<4xi32>
  %0 = vector.mask %outer {
    vector.gather %table[%c1] [%offsets], %own, %rest : tensor<3xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  check.expect_eq_const %0, dense<[30, -1, 10, 0]> : vector<4xi32>
  %1 = vector.mask %outer, %passthru {
    vector.gather %table[%c1] [%offsets], %own, %rest : tensor<3xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  check.expect_eq_const %1, dense<[30, -1, 10, 7]> : vector<4xi32>
  return
}

// A masked lane passes through. One that is only out of bounds is padded.
func.func @transfer_read() {
  %c0 = arith.constant 0 : index
  %padding = arith.constant -1 : i32
  %table = arith.constant dense<[10, 20]> : tensor<2xi32>
  %mask = arith.constant dense<[false, true, true, false]> : vector<4xi1>
  %passthru = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %0 = vector.mask %mask, %passthru {
    vector.transfer_read %table[%c0], %padding : tensor<2xi32>, vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  check.expect_eq_const %0, dense<[1, 20, -1, 4]> : vector<4xi32>
  return
}

func.func @no_op() {
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %value = arith.constant dense<[1, 2]> : vector<2xi32>
  %passthru = arith.constant dense<[8, 9]> : vector<2xi32>
  %0 = vector.mask %mask, %passthru { vector.yield %value : vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  check.expect_eq_const %0, dense<[8, 2]> : vector<2xi32>
  return
}

func.func @outer_product() {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[10, 20]> : vector<2xi32>
  %acc = arith.constant dense<5> : vector<2x2xi32>
  %mask = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
  %0 = vector.mask %mask {
    vector.outerproduct %a, %b, %acc : vector<2xi32>, vector<2xi32>
  } : vector<2x2xi1> -> vector<2x2xi32>
  check.expect_eq_const %0, dense<[[15, 5], [5, 45]]> : vector<2x2xi32>
  return
}
