// RUN: runner run %s | FileCheck %s --match-full-lines
// Each nest has enough iterations to be tried as a kernel. The later ones carry dependences.

!grid = memref<32x32xindex>

func.func private @show_corners(%grid: !grid) {
  %0 = affine.load %grid[0, 31] : !grid
  %1 = affine.load %grid[31, 0] : !grid
  %2 = affine.load %grid[31, 31] : !grid
  %corners = vector.from_elements %0, %1, %2 : vector<3xindex>
  vector.print %corners : vector<3xindex>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : !grid
  %b = memref.alloc() : !grid

  // a[i, j] is 2i + j.
  // CHECK: ( 31, 62, 93 )
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %x = affine.apply affine_map<(i, j) -> (2 * i + j)>(%i, %j)
      affine.store %x, %a[%i, %j] : !grid
    }
  }
  call @show_corners(%a) : (!grid) -> ()

  // The k sum to 496 and their squares to 10416, so (a a)[i, j] is 64ij + 1984i + 496j + 20832.
  // CHECK-NEXT: ( 36208, 82336, 159216 )
  affine.parallel (%i, %j) = (0, 0) to (32, 32) {
    %sum = affine.for %k = 0 to 32 iter_args(%total = %c0) -> index {
      %x = affine.load %a[%i, %k] : !grid
      %y = affine.load %a[%k, %j] : !grid
      %product = arith.muli %x, %y : index
      %next = arith.addi %total, %product : index
      affine.yield %next : index
    }
    affine.store %sum, %b[%i, %j] : !grid
  }
  call @show_corners(%b) : (!grid) -> ()

  // A transposition in place reads what it has written, so the lower triangle wins.
  // CHECK-NEXT: ( 82336, 82336, 159216 )
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %x = affine.load %b[%j, %i] : !grid
      affine.store %x, %b[%i, %j] : !grid
    }
  }
  call @show_corners(%b) : (!grid) -> ()

  // Running sums along the rows end at 64i + 496.
  // CHECK-NEXT: ( 496, 62, 2480 )
  affine.for %i = 0 to 32 {
    affine.for %j = 1 to 32 {
      %x = affine.load %a[%i, %j - 1] : !grid
      %y = affine.load %a[%i, %j] : !grid
      %sum = arith.addi %x, %y : index
      affine.store %sum, %a[%i, %j] : !grid
    }
  }
  call @show_corners(%a) : (!grid) -> ()
  return
}
