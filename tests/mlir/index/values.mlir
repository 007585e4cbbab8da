// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints. An unsigned op reads -23 as 2^64 - 23.

func.func @main() {
  %minus_23 = index.constant -23
  %minus_7 = index.constant -7
  %five = index.constant 5
  %seven = index.constant 7

  %add = index.add %minus_23, %five
  call @print(%add) : (index) -> ()  // CHECK: -18
  %sub = index.sub %minus_23, %five
  call @print(%sub) : (index) -> ()  // CHECK-NEXT: -28
  %mul = index.mul %minus_23, %five
  call @print(%mul) : (index) -> ()  // CHECK-NEXT: -115
  %divs = index.divs %minus_23, %five
  call @print(%divs) : (index) -> ()  // CHECK-NEXT: -4
  %divu = index.divu %minus_23, %five
  call @print(%divu) : (index) -> ()  // CHECK-NEXT: 3689348814741910318
  %ceildivs = index.ceildivs %minus_23, %five
  call @print(%ceildivs) : (index) -> ()  // CHECK-NEXT: -4
  %ceildivs_of_negatives = index.ceildivs %minus_23, %minus_7
  call @print(%ceildivs_of_negatives) : (index) -> ()  // CHECK-NEXT: 4
  %ceildivu = index.ceildivu %minus_23, %five
  call @print(%ceildivu) : (index) -> ()  // CHECK-NEXT: 3689348814741910319
  %rems = index.rems %minus_23, %five
  call @print(%rems) : (index) -> ()  // CHECK-NEXT: -3
  %remu = index.remu %minus_23, %five
  call @print(%remu) : (index) -> ()  // CHECK-NEXT: 3
  %maxs = index.maxs %minus_23, %five
  call @print(%maxs) : (index) -> ()  // CHECK-NEXT: 5
  %maxu = index.maxu %minus_23, %five
  call @print(%maxu) : (index) -> ()  // CHECK-NEXT: -23
  %mins = index.mins %minus_23, %five
  call @print(%mins) : (index) -> ()  // CHECK-NEXT: -23
  %minu = index.minu %minus_23, %five
  call @print(%minu) : (index) -> ()  // CHECK-NEXT: 5
  %shl = index.shl %minus_23, %five
  call @print(%shl) : (index) -> ()  // CHECK-NEXT: -736
  %shrs = index.shrs %minus_23, %five
  call @print(%shrs) : (index) -> ()  // CHECK-NEXT: -1
  %shru = index.shru %minus_23, %five
  call @print(%shru) : (index) -> ()  // CHECK-NEXT: 576460752303423487
  %and = index.and %minus_23, %seven
  call @print(%and) : (index) -> ()  // CHECK-NEXT: 1
  %or = index.or %minus_23, %seven
  call @print(%or) : (index) -> ()  // CHECK-NEXT: -17
  %xor = index.xor %minus_23, %seven
  call @print(%xor) : (index) -> ()  // CHECK-NEXT: -18

  %byte = arith.constant -23 : i8
  %widened = index.castu %byte : i8 to index
  call @print(%widened) : (index) -> ()  // CHECK-NEXT: 233
  %narrowed = index.castu %widened : index to i8
  vector.print %narrowed : i8  // CHECK-NEXT: -23

  %bits = index.sizeof
  call @print(%bits) : (index) -> ()  // CHECK-NEXT: 64
  %true = index.bool.constant true
  vector.print %true : i1  // CHECK-NEXT: 1
  %false = index.bool.constant false
  vector.print %false : i1  // CHECK-NEXT: 0
  return
}

// Prints an index as a signed number.
func.func private @print(%value: index) {
  %signed = index.casts %value : index to i64
  vector.print %signed : i64
  return
}
