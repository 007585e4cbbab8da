// RUN: runner run %s --split-input-file --verify-diagnostics
// What the LLVM language reference leaves undefined.

llvm.func @main() -> i32 {
  %four = llvm.mlir.constant(4 : i64) : i64
  // expected-note@+1 {{'llvm.alloca'}}
  %p = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  %neighbour = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  %end = llvm.getelementptr %p[%four] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  // expected-error@+1 {{is out of bounds: it reads 4 byte(s) at offset 16 of an allocation of 16}}
  %x = llvm.load %end : !llvm.ptr -> i32
  llvm.return %x : i32
}

// -----

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @main() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  // expected-note@+1 {{'llvm.call'}}
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %other = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  // expected-error@+1 {{uses memory after it was freed}}
  llvm.store %eight, %p : i64, !llvm.ptr
  llvm.return
}

// -----

llvm.func internal @local() -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.store %one, %p : i64, !llvm.ptr
  // expected-note@+1 {{freed the function's stack memory}}
  llvm.return %p : !llvm.ptr
}
llvm.func @main() -> i64 {
  %p = llvm.call @local() : () -> !llvm.ptr
  // expected-error@+1 {{uses memory after it was freed}}
  %x = llvm.load %p : !llvm.ptr -> i64
  llvm.return %x : i64
}

// -----

llvm.func @main() -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  // expected-error@+1 {{reads through a null pointer}}
  %x = llvm.load %null : !llvm.ptr -> i32
  llvm.return %x : i32
}

// -----

llvm.func @main() -> i32 {
  %two = llvm.mlir.constant(2 : i32) : i32
  %p = llvm.alloca %two x i32 : (i32) -> !llvm.ptr
  %odd = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  // expected-error@+1 {{promises an alignment of 4 bytes}}
  llvm.store %two, %odd : i32, !llvm.ptr
  llvm.return %two : i32
}

// -----

llvm.mlir.global internal constant @answer(42 : i32) : i32
llvm.func @main() {
  %x = llvm.mlir.constant(2 : i32) : i32
  %p = llvm.mlir.addressof @answer : !llvm.ptr
  // expected-error@+1 {{writes to}}
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @main() {
  %big = llvm.mlir.constant(127 : i8) : i8
  // expected-note@+1 {{made the value poison}}
  %sum = llvm.add %big, %big overflow<nsw> : i8
  %less = llvm.icmp "slt" %sum, %big : i8
  // expected-error@+1 {{branches on an undefined value}}
  llvm.cond_br %less, ^done, ^done
^done:
  llvm.return
}

// -----

llvm.func @main() {
  // expected-error@+1 {{traps}}
  llvm.intr.trap
  llvm.unreachable
}
