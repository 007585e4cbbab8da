// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// RUN: not runner run %s -e freed 2>&1 | FileCheck %s --check-prefix=FREED

// A tensor keeps what its memref held, and a clone has memory of its own.
// CHECK: dense<[1, 2]> : tensor<2xi8>
// CHECK: dense<[3, 4]>
// CHECK: true
// CHECK: false
func.func @main() -> (tensor<2xi8>, memref<2xi8>, i1, i1) {
  %true = arith.constant true
  %first = arith.constant dense<[1, 2]> : tensor<2xi8>
  %second = arith.constant dense<[3, 4]> : tensor<2xi8>
  %source = bufferization.to_buffer %first read_only : tensor<2xi8> to memref<2xi8>
  %kept = bufferization.clone %source : memref<2xi8> to memref<2xi8>
  %before = bufferization.to_tensor %kept restrict : memref<2xi8> to tensor<2xi8>
  %copy = bufferization.alloc_tensor() copy(%second) : tensor<2xi8>
  bufferization.materialize_in_destination %copy in writable %kept : (tensor<2xi8>, memref<2xi8>) -> ()
  %lost = bufferization.clone %kept : memref<2xi8> to memref<2xi8>
  %owned:2 = bufferization.dealloc (%kept, %lost, %lost : memref<2xi8>, memref<2xi8>, memref<2xi8>) if (%true, %true, %true) retain (%kept, %source : memref<2xi8>, memref<2xi8>)
  return %before, %kept, %owned#0, %owned#1 : tensor<2xi8>, memref<2xi8>, i1, i1
}

// FREED: note: 'bufferization.dealloc' freed it here
func.func @freed() -> memref<2xi8> {
  %true = arith.constant true
  %memory = memref.alloc() : memref<2xi8>
  bufferization.dealloc (%memory : memref<2xi8>) if (%true)
  return %memory : memref<2xi8>
}
