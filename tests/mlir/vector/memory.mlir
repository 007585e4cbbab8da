// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --mlir-print-op-generic | runner run - | FileCheck %s --match-full-lines

!grid = memref<2x3xi32>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %rest = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %values = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %grid = memref.alloca() : !grid
  vector.transfer_write %values, %grid[%c0, %c0] : vector<2x3xi32>, !grid

  // CHECK: ( ( 2, 5 ), ( 3, 6 ), ( -1, -1 ) )
  %turned = vector.transfer_read %grid[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : !grid, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  // CHECK-NEXT: ( ( 4, -1, 6 ), ( 4, -1, 6 ) )
  %twice = vector.transfer_read %grid[%c1, %c0], %pad, %mask
      {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : !grid, vector<2x3xi32>
  vector.print %twice : vector<2x3xi32>
  // CHECK-NEXT: ( 1, 8, 3 )
  %masked = vector.maskedload %grid[%c0, %c0], %mask, %rest : !grid, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %masked : vector<3xi32>
  // CHECK-NEXT: ( 1, 8, 2 )
  %expanded = vector.expandload %grid[%c0, %c0], %mask, %rest : !grid, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %expanded : vector<3xi32>
  // The lane that is masked off may point anywhere.
  // CHECK-NEXT: ( 6, 8, 1 )
  %offsets = arith.constant dense<[4, 99, -1]> : vector<3xi32>
  %gathered = vector.gather %grid[%c0, %c1] [%offsets], %mask, %rest
      : !grid, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32>

  // CHECK-NEXT: ( ( 9, 7, 3 ), ( 7, 9, 7 ) )
  vector.scatter %grid[%c0, %c1] [%offsets], %mask, %rest : !grid, vector<3xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %grid[%c1, %c0], %mask, %rest : !grid, vector<3xi1>, vector<3xi32>
  vector.mask %mask { vector.transfer_write %rest, %grid[%c0, %c1] : vector<3xi32>, !grid } : vector<3xi1>
  %all = vector.load %grid[%c0, %c0] : !grid, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>

  // CHECK-NEXT: ( 0, 7, 8 )
  %zeros = arith.constant dense<0> : tensor<3xi32>
  %written = vector.transfer_write %rest, %zeros[%c1] : vector<3xi32>, tensor<3xi32>
  %read = vector.transfer_read %written[%c0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %read : vector<3xi32>

  // CHECK-NEXT: ( ( 7, 8, 9 ), ( -1, -1, -1 ) )
  %rows = memref.alloca() : memref<2xvector<3xi32>>
  %pads = vector.broadcast %pad : i32 to vector<3xi32>
  vector.store %rest, %rows[%c1] : memref<2xvector<3xi32>>, vector<3xi32>
  %last = vector.transfer_read %rows[%c1], %pads : memref<2xvector<3xi32>>, vector<2x3xi32>
  vector.print %last : vector<2x3xi32>
  return
}
