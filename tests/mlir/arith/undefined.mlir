// RUN: not runner run %s -e divide --input=i8=7 --input=i8=0 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not runner run %s -e divide --input=i8=-128 --input=i8=-1 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not runner run %s -e remainder --input=i8=-128 --input=i8=-1 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: runner run %s -e remainder --input=i8=-127 --input=i8=-1 --expected_output=i8=0
// RUN: runner run %s -e shift --input=i8=6 --expected_output=i8=64
// RUN: not runner run %s -e shift --input=i8=7 2>&1 | FileCheck %s --check-prefix=SHIFT
// RUN: not runner run %s -e shift --input=i8=8 2>&1 | FileCheck %s --check-prefix=SHIFT
// RUN: runner run %s -e narrow "--input=2xf32=127.9 -128.9" "--expected_output=2xi8=127 -128"
// RUN: not runner run %s -e narrow "--input=2xf32=1 128" 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: runner run %s -e choose --input=i1=1 --expected_output=i32=5
// RUN: not runner run %s -e choose --input=i1=0 2>&1 | FileCheck %s --check-prefix=CHOOSE

// ZERO: 'arith.divsi' op divides 7 by zero
// OVERFLOW: divides -128 by -1, which overflows
func.func @divide(%a: i8, %b: i8) -> i8 {
  %0 = arith.divsi %a, %b : i8
  return %0 : i8
}

func.func @remainder(%a: i8, %b: i8) -> i8 {
  %0 = arith.remsi %a, %b : i8
  return %0 : i8
}

// SHIFT: 'arith.shli' made the value poison
func.func @shift(%by: i8) -> i8 {
  %one = arith.constant 1 : i8
  %0 = arith.shli %one, %by overflow<nsw> : i8
  return %0 : i8
}

// NARROW: element [1] is undefined
// NARROW: 'arith.fptosi' made the value poison
func.func @narrow(%x: tensor<2xf32>) -> tensor<2xi8> {
  %0 = arith.fptosi %x : tensor<2xf32> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// Poison on the side that is not chosen is harmless.
// CHOOSE: 'ub.poison' made the value poison
func.func @choose(%first: i1) -> i32 {
  %five = arith.constant 5 : i32
  %poison = ub.poison : i32
  %0 = arith.select %first, %five, %poison : i32
  return %0 : i32
}
