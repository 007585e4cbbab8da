// RUN: runner run %s
// The descriptor of a `memref.view` has its base inside the allocation.

!unranked = !llvm.struct<(i64, ptr)>

func.func @bytes() {
  %all = memref.alloc() : memref<8xi8>
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %seven = arith.constant 7 : i8
  memref.store %seven, %all[%c5] : memref<8xi8>
  %view = memref.view %all[%c4][] : memref<8xi8> to memref<4xi8>
  %any = memref.cast %view : memref<4xi8> to memref<*xi8>
  %lowered = builtin.unrealized_conversion_cast %any : memref<*xi8> to !unranked
  %raised = builtin.unrealized_conversion_cast %lowered : !unranked to memref<*xi8>
  %back = memref.cast %raised : memref<*xi8> to memref<4xi8>
  %found = memref.load %back[%c1] : memref<4xi8>
  check.expect_eq %found, %seven : i8
  return
}
