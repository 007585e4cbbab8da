// RUN: not runner run %s -e past_view 2>&1 | FileCheck %s --check-prefix=PAST_VIEW
// RUN: not runner run %s -e past_source 2>&1 | FileCheck %s --check-prefix=PAST_SOURCE
// RUN: not runner run %s -e after_free 2>&1 | FileCheck %s --check-prefix=AFTER_FREE
// RUN: not runner run %s -e freed_twice 2>&1 | FileCheck %s --check-prefix=FREED_TWICE
// RUN: not runner run %s -e escaped 2>&1 | FileCheck %s --check-prefix=ESCAPED
// RUN: not runner run %s -e out_of_scope 2>&1 | FileCheck %s --check-prefix=OUT_OF_SCOPE
// RUN: not runner run %s -e read_only 2>&1 | FileCheck %s --check-prefix=READ_ONLY
// RUN: not runner run %s -e uninitialized 2>&1 | FileCheck %s --check-prefix=UNINITIALIZED
// RUN: not runner run %s -e false_cast 2>&1 | FileCheck %s --check-prefix=FALSE_CAST
// RUN: not runner run %s -e gaps 2>&1 | FileCheck %s --check-prefix=GAPS
// RUN: not runner run %s -e negative 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not runner run %s -e misdeclared 2>&1 | FileCheck %s --check-prefix=MISDECLARED

memref.global constant @table : memref<i32> = dense<1>
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printF32(f64)

func.func private @local() -> memref<i32> {
  %cell = memref.alloca() : memref<i32>
  return %cell : memref<i32>
}

func.func @past_view() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %all = memref.alloc() : memref<8xindex>
  %part = memref.subview %all[0] [2] [1] : memref<8xindex> to memref<2xindex, strided<[1]>>
  scf.for %i = %c0 to %c3 step %c1 {
    // PAST_VIEW: error: 'memref.store' op is out of bounds: the index is [2], and the sizes are [2], at loop index 2
    memref.store %i, %part[%i] : memref<2xindex, strided<[1]>>
  }
  return
}

func.func @past_source() {
  %c7 = arith.constant 7 : index
  %all = memref.alloc() : memref<8xf32>
  // PAST_SOURCE: error: 'memref.subview' op is out of bounds: it reaches index 8
  %part = memref.subview %all[%c7] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  return
}

func.func @after_free() {
  %cell = memref.alloc() : memref<f32>
  memref.dealloc %cell : memref<f32>
  // AFTER_FREE: error: 'memref.load' op uses memory after it was freed
  // AFTER_FREE: note: 'memref.dealloc' freed it here
  %value = memref.load %cell[] : memref<f32>
  return
}

func.func @freed_twice() {
  %old = memref.alloc() : memref<1xf32>
  %new = memref.realloc %old : memref<1xf32> to memref<2xf32>
  // FREED_TWICE: error: 'memref.dealloc' op frees memory that was already freed
  // FREED_TWICE: note: 'memref.realloc' freed the old memory
  memref.dealloc %old : memref<1xf32>
  return
}

func.func @escaped() {
  %cell = call @local() : () -> memref<i32>
  // ESCAPED: error: 'memref.load' op uses memory after it was freed
  // ESCAPED: note: 'func.return' freed the function's stack memory here
  %value = memref.load %cell[] : memref<i32>
  return
}

func.func @out_of_scope() {
  %escaped = memref.alloca_scope -> memref<i32> {
    %cell = memref.alloca() : memref<i32>
    memref.alloca_scope.return %cell : memref<i32>
  }
  // OUT_OF_SCOPE: note: 'memref.alloca_scope' freed its stack memory here
  %value = memref.load %escaped[] : memref<i32>
  return
}

func.func @read_only() {
  %table = memref.get_global @table : memref<i32>
  %value = memref.load %table[] : memref<i32>
  // READ_ONLY: error: 'memref.store' op writes to memory that is read-only
  memref.store %value, %table[] : memref<i32>
  return
}

func.func @uninitialized() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %pair = memref.alloc() : memref<2xf32>
  memref.store %one, %pair[%c0] : memref<2xf32>
  %any = memref.cast %pair : memref<2xf32> to memref<*xf32>
  // UNINITIALIZED: error: 'func.call' op prints a value whose element [1] is undefined
  // UNINITIALIZED: note: 'memref.alloc' allocated it uninitialized here
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @false_cast() {
  %c1 = arith.constant 1 : index
  %all = memref.alloc() : memref<8xf32>
  %part = memref.subview %all[%c1] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  // FALSE_CAST: error: 'memref.cast' op casts a 'memref<2xf32, strided<[1], offset: 1>>' to 'memref<2xf32>'
  %dense = memref.cast %part : memref<2xf32, strided<[1], offset: ?>> to memref<2xf32>
  return
}

func.func @gaps() {
  %c2 = arith.constant 2 : index
  %all = memref.alloc() : memref<2x3xf32>
  %part = memref.subview %all[0, 0] [2, %c2] [1, 1] : memref<2x3xf32> to memref<2x?xf32, strided<[3, 1]>>
  // GAPS: error: 'memref.collapse_shape' op cannot collapse the axes [0, 1], which are not contiguous
  %flat = memref.collapse_shape %part [[0, 1]] : memref<2x?xf32, strided<[3, 1]>> into memref<?xf32, strided<[?]>>
  return
}

func.func @negative() {
  %size = arith.constant -1 : index
  // NEGATIVE: error: 'memref.alloc' op is given the sizes [-1], but none may be negative
  %all = memref.alloc(%size) : memref<?xf32>
  return
}

func.func @misdeclared() {
  %one = arith.constant 1.0 : f64
  // MISDECLARED: calls @printF32 as '(f64) -> ()', but the runner defines it as '(f32) -> ()'
  call @printF32(%one) : (f64) -> ()
  return
}
