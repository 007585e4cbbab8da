// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --mlir-print-op-generic | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --inline --canonicalize | runner run - | FileCheck %s --match-full-lines

func.func private @show(%a: index, %b: index, %c: index) {
  %indices = vector.from_elements %a, %b, %c : vector<3xindex>
  %signed = arith.index_cast %indices : vector<3xindex> to vector<3xi64>
  vector.print %signed : vector<3xi64>
  return
}

// Inlined into an scf loop, the bound would no longer be a symbol.
func.func private @count_to(%n: index) {
  affine.for %i = 0 to %n {
    vector.print %i : index
  }
  return
}

func.func @main() {
  %n = arith.constant -7 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index

  // CHECK: ( -3, -2, 2 )
  %floor = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%n)[%c3]
  %ceil = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%n)
  %mod = affine.apply affine_map<(d0) -> (d0 mod 3)>(%n)
  call @show(%floor, %ceil, %mod) : (index, index, index) -> ()

  // -7 is -2 * 6 + 1 * 3 + 2.
  // CHECK-NEXT: ( -2, 1, 2 )
  %parts:3 = affine.delinearize_index %n into (2, %c3) : index, index, index
  call @show(%parts#0, %parts#1, %parts#2) : (index, index, index) -> ()

  // CHECK-NEXT: ( -7, -14, 7 )
  %whole = affine.linearize_index [%parts#0, %parts#1, %parts#2] by (5, 2, %c3) : index
  %min = affine.min affine_map<(d0) -> (d0, 2 * d0, 0)>(%n)
  %max = affine.max affine_map<(d0) -> (-d0, 4)>(%n)
  call @show(%whole, %min, %max) : (index, index, index) -> ()

  // The counter is 3, 5, 7 and 9, and only 3 and 9 are added.
  // CHECK-NEXT: 13
  %sum = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%c3] to min affine_map<() -> (20, 10)>() step 2
      iter_args(%total = %c1) -> index {
    %next = affine.if affine_set<(d0) : (d0 mod 3 == 0, d0 - 1 >= 0)>(%i) -> index {
      %more = arith.addi %total, %i : index
      affine.yield %more : index
    } else {
      affine.yield %total : index
    }
    affine.yield %next : index
  }
  vector.print %sum : index

  // CHECK-NEXT: ( 2, 1, 0 )
  %grid = memref.alloca() : memref<2x3xindex>
  affine.parallel (%i, %j) = (0, 0) to (2, min(symbol(%c3), 8)) {
    affine.store %j, %grid[%i, 2 - %j] : memref<2x3xindex>
  }
  %row = affine.vector_load %grid[1, 0] : memref<2x3xindex>, vector<3xindex>
  vector.print %row : vector<3xindex>

  // CHECK-NEXT: 3, 2
  %totals:2 = affine.parallel (%j) = (0) to (3) reduce ("addi", "maximumf") -> (i32, f32) {
    %x = affine.load %grid[0, %j] : memref<2x3xindex>
    %int = arith.index_cast %x : index to i32
    %float = arith.sitofp %int : i32 to f32
    affine.yield %int, %float : i32, f32
  }
  vector.print %totals#0 : i32 punctuation <comma>
  vector.print %totals#1 : f32

  // The elements are consecutive in memory, across the end of a row.
  // CHECK-NEXT: ( 1, 0, 2 )
  %copy = memref.alloca() : memref<3xindex>
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %grid[0, symbol(%c1)], %copy[0], %tag[0], %c3 : memref<2x3xindex>, memref<3xindex>, memref<1xi32>
  affine.dma_wait %tag[0], %c3 : memref<1xi32>
  %copied = affine.vector_load %copy[0] : memref<3xindex>, vector<3xindex>
  vector.print %copied : vector<3xindex>

  // CHECK-NEXT: 0
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  scf.for %i = %c1 to %c3 step %c1 {
    func.call @count_to(%i) : (index) -> ()
  }
  return
}
