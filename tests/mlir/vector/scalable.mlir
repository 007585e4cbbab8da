// RUN: runner run %s --vscale=2 | FileCheck %s
// RUN: runner opt %s | runner run - --vscale=2 | FileCheck %s
// A scalable length is its number times vscale. So is the position of a scalable part, as in LLVM's
// `llvm.vector.insert`, and the bound of a mask along a scalable axis.

func.func @twice(%x: vector<[4]xi32>) -> vector<[4]xi32> {
  %two = arith.constant dense<2> : vector<[4]xi32>
  %y = arith.muli %x, %two : vector<[4]xi32>
  return %y : vector<[4]xi32>
}

func.func @main() {
  // CHECK: 2
  %vscale = vector.vscale
  vector.print %vscale : index

  // CHECK-NEXT: ( 0, 2, 4, 6, 8, 10, 12, 14 )
  %step = vector.step : vector<[4]xindex>
  %x = arith.index_cast %step : vector<[4]xindex> to vector<[4]xi32>
  %even = func.call @twice(%x) : (vector<[4]xi32>) -> vector<[4]xi32>
  vector.print %even : vector<[4]xi32>

  // CHECK-NEXT: ( 8, 10, 12, 14 )
  %half = vector.scalable.extract %even[2] : vector<[2]xi32> from vector<[4]xi32>
  vector.print %half : vector<[2]xi32>

  // CHECK-NEXT: ( 0, 2, -1, -2, 8, 10, 12, 14 )
  %pair = arith.constant dense<[-1, -2]> : vector<2xi32>
  %patched = vector.scalable.insert %pair, %even[2] : vector<2xi32> into vector<[4]xi32>
  vector.print %patched : vector<[4]xi32>

  // CHECK-NEXT: ( ( 1, 1, 1, 1 ), ( 0, 0, 0, 0 ) )
  %mask = vector.constant_mask [1, 2] : vector<2x[2]xi1>
  vector.print %mask : vector<2x[2]xi1>

  // CHECK-NEXT: ( ( 1, 1, 1, 1 ) )
  %row = vector.extract_strided_slice %mask {offsets = [0, 0], sizes = [1, 2], strides = [1, 1]} : vector<2x[2]xi1> to vector<1x[2]xi1>
  vector.print %row : vector<1x[2]xi1>
  return
}
