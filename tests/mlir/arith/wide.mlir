// RUN: runner test %s
// RUN: runner run %s -e echo --input=-170141183460469231731687303715884105728 "--input=0xFFFFFFFFFFFFFFFFFF 5" | FileCheck %s
// RUN: not runner run %s -e echo --input=340282366920938463463374607431768211456 --input=0 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not runner run %s -e negate --input=-170141183460469231731687303715884105728 2>&1 | FileCheck %s --check-prefix=OVERFLOW

// Integers of 65 to 128 bits. The expected values are from Python's integers.

// CHECK: -170141183460469231731687303715884105728
// CHECK-NEXT: -170141183460469231731687303715884105728 : i128
// CHECK-NEXT: dense<[-1, 5]> : tensor<2xi72>
// RANGE: an integer from -170141183460469231731687303715884105728 to 340282366920938463463374607431768211455
func.func @echo(%a: i128, %b: tensor<2xi72>) -> (i128, tensor<2xi72>) {
  vector.print %a : i128
  return %a, %b : i128, tensor<2xi72>
}

// OVERFLOW: divides -170141183460469231731687303715884105728 by -1, which overflows
func.func @negate(%a: i128) -> i128 {
  %minus_one = arith.constant -1 : i128
  %0 = arith.divsi %a, %minus_one : i128
  return %0 : i128
}

func.func @full_products() {
  %a = arith.constant dense<[-1, 1267650600228229401496703205376]> : tensor<2xi128>
  %b = arith.constant dense<[-1, -1267650600228229401496703205376]> : tensor<2xi128>
  %low, %signed = arith.mulsi_extended %a, %b : tensor<2xi128>
  %same, %unsigned = arith.mului_extended %a, %b : tensor<2xi128>
  check.expect_eq_const %low, dense<[1, 0]> : tensor<2xi128>
  check.expect_eq_const %signed, dense<[0, -4722366482869645213696]> : tensor<2xi128>
  check.expect_eq_const %unsigned, dense<[-2, 1267650595505862918627057991680]> : tensor<2xi128>
  return
}

func.func @casts() {
  %x = arith.constant dense<[-1.5, 1.0e30]> : tensor<2xf64>
  %whole = arith.fptosi %x : tensor<2xf64> to tensor<2xi101>
  check.expect_eq_const %whole, dense<[-1, 1000000000000000019884624838656]> : tensor<2xi101>
  %zeros = arith.extui %whole : tensor<2xi101> to tensor<2xi128>
  check.expect_eq_const %zeros, dense<[2535301200456458802993406410751, 1000000000000000019884624838656]> : tensor<2xi128>
  %back = arith.sitofp %whole : tensor<2xi101> to tensor<2xf64>
  check.expect_eq_const %back, dense<[-1.0, 1.0e30]> : tensor<2xf64>
  return
}

// 30!, with the product carried by a loop and each step stored to memory.
func.func @factorial() {
  %c1 = arith.constant 1 : index
  %c31 = arith.constant 31 : index
  %one = arith.constant 1 : i128
  %steps = memref.alloca() : memref<31xi128>
  %product = scf.for %i = %c1 to %c31 step %c1 iter_args(%so_far = %one) -> i128 {
    %factor = arith.index_cast %i : index to i128
    %next = arith.muli %so_far, %factor : i128
    memref.store %next, %steps[%i] : memref<31xi128>
    scf.yield %next : i128
  }
  %c25 = arith.constant 25 : index
  %stored = memref.load %steps[%c25] : memref<31xi128>
  %both = tensor.from_elements %product, %stored : tensor<2xi128>
  check.expect_eq_const %both, dense<[265252859812191058636308480000000, 15511210043330985984000000]> : tensor<2xi128>
  return
}

// 40 elements are enough for the tiled kernels.
func.func @dot_of_narrower_factors() {
  %a = arith.constant dense<-9223372036854775807> : tensor<40xi64>
  %b = arith.constant dense<1099511627776> : tensor<40xi64>
  %zero = arith.constant dense<0> : tensor<i128>
  %sum = linalg.dot ins(%a, %b : tensor<40xi64>, tensor<40xi64>) outs(%zero : tensor<i128>) -> tensor<i128>
  check.expect_eq_const %sum, dense<-405648192073033408434964560609280> : tensor<i128>
  return
}

func.func @greatest_by_every_kind_of_reduction() {
  %values = arith.constant dense<[-5, 1267650600228229401496703205376, 7]> : vector<3xi128>
  %by_loop = affine.parallel (%i) = (0) to (3) reduce ("maxs") -> i128 {
    %value = vector.extract %values[%i] : i128 from vector<3xi128>
    affine.yield %value : i128
  }
  %by_vector = vector.reduction <maxsi>, %values : vector<3xi128> into i128
  %both = tensor.from_elements %by_loop, %by_vector : tensor<2xi128>
  check.expect_eq_const %both, dense<1267650600228229401496703205376> : tensor<2xi128>
  return
}
