// RUN: runner opt %s --print-syntax=llvm22 | FileCheck %s --check-prefix=OLD
// RUN: runner opt %s --print-syntax=llvm24 | FileCheck %s --check-prefix=NEW
// RUN: runner opt %s --print-syntax=llvm22 | runner opt --print-syntax=llvm24 | FileCheck %s --check-prefix=NEW

func.func @f(%m: memref<8xf32>, %i: index, %v: vector<4xf32>, %w: vector<4x4xf32>, %k: vector<4xi1>) {
  // OLD: vector.load %arg0[%arg1] {alignment = 16 : i64, nontemporal = true} :
  // NEW: vector.load %arg0[%arg1] alignment = 16 nontemporal = true :
  %0 = vector.load %m[%i] alignment = 16 nontemporal = true : memref<8xf32>, vector<4xf32>
  // OLD: vector.maskedstore %arg0[%arg1], %arg4, %arg2 {alignment = 8 : i64} :
  // NEW: vector.maskedstore %arg0[%arg1], %arg4, %arg2 alignment = 8 :
  vector.maskedstore %m[%i], %k, %v alignment(8) : memref<8xf32>, vector<4xi1>, vector<4xf32>
  // OLD: vector.extract_strided_slice %arg2 {offsets = [1], sizes = [2], strides = [1]} :
  // NEW: vector.extract_strided_slice %arg2 offsets = [1], sizes = [2], strides = [1] :
  %1 = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
  // OLD: vector.insert_strided_slice %arg2, %arg3 {offsets = [1, 0], strides = [1]} :
  // NEW: vector.insert_strided_slice %arg2, %arg3 offsets = [1, 0], strides = [1] :
  %2 = vector.insert_strided_slice %v, %w offsets = [1, 0], strides = [1] : vector<4xf32> into vector<4x4xf32>
  return
}
