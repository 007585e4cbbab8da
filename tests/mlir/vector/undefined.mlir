// RUN: not runner run %s -e past_end 2>&1 | FileCheck %s --check-prefix=PAST_END
// RUN: not runner run %s -e false_promise 2>&1 | FileCheck %s --check-prefix=PROMISE
// RUN: not runner run %s -e position 2>&1 | FileCheck %s --check-prefix=POSITION

memref.global @table : memref<3xi32> = dense<[1, 2, 3]>

func.func @past_end() {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<3xi32>
  %0 = vector.load %table[%c1] : memref<3xi32>, vector<4xi32>
  // PAST_END: error: 'vector.print' op prints a value whose element [2] is undefined
  // PAST_END: note: 'vector.load' read it from out of bounds here
  vector.print %0 : vector<4xi32>
  return
}

func.func @false_promise(%0: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %table = memref.get_global @table : memref<3xi32>
  // PROMISE: error: 'vector.transfer_write' op is out of bounds
  vector.transfer_write %0, %table[%c0] {in_bounds = [true]} : vector<4xi32>, memref<3xi32>
  return
}

func.func @position(%0: vector<4xi32>) {
  %c4 = arith.constant 4 : index
  %1 = vector.extract %0[%c4] : i32 from vector<4xi32>
  // POSITION: error: 'vector.print' op prints an undefined value
  // POSITION: note: 'vector.extract' made the value poison
  vector.print %1 : i32
  return
}
