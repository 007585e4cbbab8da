// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --mlir-print-op-generic | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --canonicalize --cse | runner run - | FileCheck %s --match-full-lines

#matmul = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ten = arith.constant 10 : i32
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi32>

  // CHECK: ( 4, 5, -6 )
  %row = vector.extract %grid[%c1] : vector<3xi32> from vector<2x3xi32>
  vector.print %row : vector<3xi32>
  // CHECK-NEXT: ( ( 1, 4 ), ( 2, 5 ), ( 10, -6 ) )
  %changed = vector.insert %ten, %grid [0, %c2] : i32 into vector<2x3xi32>
  %turned = vector.transpose %changed, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  // CHECK-NEXT: ( 10, -6, 4 )
  %tens = vector.broadcast %ten : i32 to vector<2xi32>
  %picked = vector.shuffle %row, %tens [3, 2, 0] : vector<3xi32>, vector<2xi32>
  vector.print %picked : vector<3xi32>
  // CHECK-NEXT: ( 4, 10, 5, -6, -6, 4 )
  %zipped = vector.interleave %row, %picked : vector<3xi32> -> vector<6xi32>
  vector.print %zipped : vector<6xi32>
  // CHECK-NEXT: ( 10, -6, 4 )
  %even, %odd = vector.deinterleave %zipped : vector<6xi32> -> vector<3xi32>
  vector.print %odd : vector<3xi32>
  // CHECK-NEXT: ( 2, 3, 5, -6 )
  %block = vector.extract_strided_slice %grid {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi32> to vector<2x2xi32>
  %flat = vector.shape_cast %block : vector<2x2xi32> to vector<4xi32>
  vector.print %flat : vector<4xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 10, 10 ) )
  %patched = vector.insert_strided_slice %tens, %grid {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %patched : vector<2x3xi32>
  // CHECK-NEXT: ( 4, 0, 5, 0, -6, -1 )
  %halves = vector.bitcast %row : vector<3xi32> to vector<6xi16>
  vector.print %halves : vector<6xi16>

  // CHECK-NEXT: -6, 5
  %unsigned = vector.reduction <maxui>, %row : vector<3xi32> into i32
  %signed = vector.reduction <maxsi>, %row : vector<3xi32> into i32
  vector.print %unsigned : i32 punctuation <comma>
  vector.print %signed : i32
  // CHECK-NEXT: 13, 19
  %mask = vector.create_mask %c2 : vector<3xi1>
  %all = vector.reduction <add>, %row, %ten : vector<3xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %row, %ten : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %all : i32 punctuation <comma>
  vector.print %some : i32
  // CHECK-NEXT: ( 60, -1200 )
  %products = vector.multi_reduction <mul>, %grid, %tens [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %products : vector<2xi32>
  // CHECK-NEXT: ( ( 16, -1 ), ( 1, 71 ) )
  %gram = vector.contract #matmul %grid, %grid, %block : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>
  vector.print %gram : vector<2x2xi32>
  // Only the first row of the result takes in products, and only two each.
  // CHECK-NEXT: ( ( 7, 17 ), ( 5, -6 ) )
  %space = vector.constant_mask [1, 2, 2] : vector<2x2x3xi1>
  %part = vector.mask %space {
    vector.contract #matmul %grid, %grid, %block : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>
  } : vector<2x2x3xi1> -> vector<2x2xi32>
  vector.print %part : vector<2x2xi32>
  // CHECK-NEXT: ( ( 41, 52, -57 ), ( 44, 55, -66 ) )
  %outer = vector.outerproduct %tens, %row, %grid : vector<2xi32>, vector<3xi32>
  vector.print %outer : vector<2x3xi32>

  // 4097 * 4097 is 1 above an f32, and only a fused operation keeps that 1.
  // CHECK-NEXT: ( 1 )
  %x = arith.constant dense<4097.0> : vector<f32>
  %y = arith.constant dense<-16785408.0> : vector<f32>
  %fused = vector.fma %x, %x, %y : vector<f32>
  vector.print %fused : vector<f32>

  // CHECK-NEXT: steps ( 0, 1, 2 )
  %steps = vector.step : vector<3xindex>
  vector.print str "steps "
  vector.print %steps : vector<3xindex>
  // CHECK-NEXT: ( ( 1, 1, 0 ), ( 0, 0, 0 ) )
  %corner = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %corner : vector<2x3xi1>
  // CHECK-NEXT: ( -6, 4 )
  %parts:3 = vector.to_elements %row : vector<3xi32>
  %ends = vector.from_elements %parts#2, %parts#0 : vector<2xi32>
  vector.print %ends : vector<2xi32>

  // The values of the scans are those of LLVM's lowering.
  // CHECK-NEXT: ( ( 1, 3, 6 ), ( 4, 9, 3 ) )
  // CHECK-NEXT: ( 6, 3 )
  %with:2 = vector.scan <add>, %grid, %tens {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %with#0 : vector<2x3xi32>
  vector.print %with#1 : vector<2xi32>
  // CHECK-NEXT: ( ( 10, 11, 13 ), ( 10, 14, 19 ) )
  %without:2 = vector.scan <add>, %grid, %tens {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %without#0 : vector<2x3xi32>
  // CHECK-NEXT: ( 4, 5, -6 )
  %greatest:2 = vector.scan <maxui>, %grid, %row {inclusive = true, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  vector.print %greatest#1 : vector<3xi32>

  // These are the spellings of older releases.
  // CHECK-NEXT: ( 2, 5 )
  %one = arith.constant 1 : i32
  %five = vector.extractelement %row[%one : i32] : vector<3xi32>
  %two = vector.extract %grid[0, 1] : vector<2x3xi32>
  %twos = vector.splat %two : vector<2xi32>
  %pair = vector.insertelement %five, %twos[%c1 : index] : vector<2xi32>
  vector.print %pair : vector<2xi32>
  return
}
