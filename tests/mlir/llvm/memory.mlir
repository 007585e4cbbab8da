// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.

!record = !llvm.struct<(i8, array<2 x f32>, ptr)>

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.mlir.global internal constant @table(dense<[10, 20, 30, 40]> : tensor<4xi32>) : !llvm.array<4 x i32>
llvm.mlir.global internal @third() : !llvm.ptr {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %third = llvm.getelementptr %table[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.return %third : !llvm.ptr
}

llvm.func @records() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %x = llvm.mlir.constant(1.5 : f32) : f32
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !record
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  vector.print %size : i64

  %mark = llvm.intr.stacksave : !llvm.ptr
  %both = llvm.alloca %two x !record : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %both : !llvm.ptr
  %second = llvm.getelementptr inbounds %both[%one] : (!llvm.ptr, i64) -> !llvm.ptr, !record
  %global = llvm.mlir.addressof @third : !llvm.ptr
  %third = llvm.load %global : !llvm.ptr -> !llvm.ptr
  %0 = llvm.mlir.undef : !record
  %1 = llvm.insertvalue %x, %0[1, 1] : !record
  %2 = llvm.insertvalue %third, %1[2] : !record
  llvm.store %2, %second : !record, !llvm.ptr
  "llvm.intr.memcpy"(%both, %second, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %field = llvm.getelementptr %both[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  %bits = llvm.load %field : !llvm.ptr -> i32
  vector.print %bits : i32
  %copy = llvm.load %both : !llvm.ptr -> !record
  %pointer = llvm.extractvalue %copy[2] : !record
  %address = llvm.ptrtoint %pointer : !llvm.ptr to i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %next = llvm.add %address, %four overflow<nuw> : i64
  %far = llvm.inttoptr %next : i64 to !llvm.ptr<1>
  %near = llvm.addrspacecast %far : !llvm.ptr<1> to !llvm.ptr
  %last = llvm.load %near : !llvm.ptr -> i32
  vector.print %last : i32
  llvm.intr.lifetime.end %both : !llvm.ptr
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.return
}

llvm.func @bytes() {
  %three = llvm.mlir.constant(3 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %wide = llvm.mlir.constant(64 : i64) : i64
  %byte = llvm.mlir.constant(1 : i8) : i8
  %true = llvm.mlir.constant(true) : i1
  %small = llvm.call @calloc(%four, %four) : (i64, i64) -> !llvm.ptr
  "llvm.intr.memset"(%small, %byte, %three) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %p = llvm.call @realloc(%small, %wide) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.intr.assume %true ["align"(%p, %four : !llvm.ptr, i64)] : i1
  "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
  %q = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memmove"(%q, %p, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %all = llvm.load %p {alignment = 4} : !llvm.ptr -> vector<4xi32>
  vector.print %all : vector<4xi32>
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @atomics() {
  %four = llvm.mlir.constant(4 : i64) : i64
  %five = llvm.mlir.constant(5 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %p = llvm.call @malloc(%four) : (i64) -> !llvm.ptr
  llvm.store %five, %p atomic release {alignment = 4} : i32, !llvm.ptr
  %0 = llvm.atomicrmw sub %p, %nine monotonic : !llvm.ptr, i32
  %1 = llvm.atomicrmw umin %p, %nine monotonic : !llvm.ptr, i32
  %2 = llvm.atomicrmw nand %p, %five monotonic : !llvm.ptr, i32
  %3 = llvm.atomicrmw xchg %p, %five monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  %hit = llvm.cmpxchg %p, %five, %nine acq_rel monotonic : !llvm.ptr, i32
  %miss = llvm.cmpxchg %p, %five, %0 acq_rel monotonic : !llvm.ptr, i32
  %4 = llvm.extractvalue %hit[1] : !llvm.struct<(i32, i1)>
  %5 = llvm.extractvalue %miss[0] : !llvm.struct<(i32, i1)>
  vector.print %0 : i32
  vector.print %1 : i32
  vector.print %2 : i32
  vector.print %3 : i32
  vector.print %4 : i1
  vector.print %5 : i32
  llvm.return
}

// A memref and its descriptor are the same memory.
func.func @descriptors() {
  %c1 = arith.constant 1 : index
  %x = arith.constant 2.5 : f32
  %m = memref.alloc() : memref<2x3xf32>
  %d = builtin.unrealized_conversion_cast %m : memref<2x3xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %base = llvm.extractvalue %d[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %p = llvm.getelementptr %base[4] : (!llvm.ptr) -> !llvm.ptr, f32
  llvm.store %x, %p : f32, !llvm.ptr
  %y = memref.load %m[%c1, %c1] : memref<2x3xf32>
  vector.print %y : f32
  return
}

func.func @main() {
  llvm.call @records() : () -> ()
  llvm.call @bytes() : () -> ()
  llvm.call @atomics() : () -> ()
  call @descriptors() : () -> ()
  return
}

// CHECK: 24
// CHECK-NEXT: 1069547520
// CHECK-NEXT: 40
// CHECK-NEXT: ( 16843009, 257, 0, 0 )
// CHECK-NEXT: 5
// CHECK-NEXT: -4
// CHECK-NEXT: 9
// CHECK-NEXT: -2
// CHECK-NEXT: 1
// CHECK-NEXT: 9
// CHECK-NEXT: 2.5
