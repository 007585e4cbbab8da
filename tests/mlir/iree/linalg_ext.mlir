// RUN: runner test %s
// RUN: runner opt %s | runner test -
// The values are those that IREE 3.14 computes on its llvm-cpu target.

func.func @sort() {
  %keys = util.unfoldable_constant dense<[[3, 1, 2], [0, 9, -4]]> : tensor<2x3xi32>
  %data = util.unfoldable_constant dense<[[0.5, 1.5, 2.5], [3.5, 4.5, 5.5]]> : tensor<2x3xf32>
  %no_keys = tensor.empty() : tensor<2x3xi32>
  %no_data = tensor.empty() : tensor<2x3xf32>
  %r:2 = iree_linalg_ext.sort dimension(1) ins(%keys, %data : tensor<2x3xi32>, tensor<2x3xf32>) outs(%no_keys, %no_data : tensor<2x3xi32>, tensor<2x3xf32>) {
  ^bb0(%a: i32, %b: i32, %x: f32, %y: f32):
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  } -> tensor<2x3xi32>, tensor<2x3xf32>
  check.expect_eq_const(%r#1, dense<[[1.5, 2.5, 0.5], [5.5, 3.5, 4.5]]> : tensor<2x3xf32>) : tensor<2x3xf32>
  return
}

func.func @best() {
  %x = util.unfoldable_constant dense<[4.0, 7.0, -1.0, 7.0, 2.0]> : tensor<5xf32>
  %values = util.unfoldable_constant dense<[5.0, 0.0, -9.0]> : tensor<3xf32>
  %indices = util.unfoldable_constant dense<[50, 60, 70]> : tensor<3xi32>
  %merged:2 = iree_linalg_ext.topk dimension(0) ins(%x : tensor<5xf32>) outs(%values, %indices : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%a: f32, %b: f32):
    %greater = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %greater : i1
  } -> tensor<3xf32>, tensor<3xi32>
  check.expect_eq_const(%merged#1, dense<[1, 3, 50]> : tensor<3xi32>) : tensor<3xi32>
  %start = util.unfoldable_constant dense<0xFF800000> : tensor<f32>
  %none = util.unfoldable_constant dense<0> : tensor<i32>
  %base = arith.constant 10 : index
  %best:2 = iree_linalg_ext.arg_compare dimension(0) ins(%x : tensor<5xf32>) outs(%start, %none : tensor<f32>, tensor<i32>) index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %greater = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %greater : i1
  } -> tensor<f32>, tensor<i32>
  check.expect_eq_const(%best#1, dense<11> : tensor<i32>) : tensor<i32>
  return
}

func.func @least() {
  %x = util.unfoldable_constant dense<[4.0, 7.0, -1.0, 8.0, 2.0]> : tensor<5xf32>
  %values = tensor.empty() : tensor<2xf32>
  %indices = tensor.empty() : tensor<2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<5xf32>) outs(%values, %indices : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %less : i1
  } -> tensor<2xf32>, tensor<2xi32>
  check.expect_eq_const(%r#1, dense<[2, 4]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @scan() {
  %x = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %start = util.unfoldable_constant dense<100> : tensor<i32>
  %empty = tensor.empty() : tensor<4xi32>
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<4xi32>) outs(%empty, %start : tensor<4xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    iree_linalg_ext.yield %sum : i32
  } -> tensor<4xi32>, tensor<i32>
  check.expect_eq_const(%r#0, dense<[100, 101, 103, 106]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%r#1, dense<106> : tensor<i32>) : tensor<i32>
  return
}

func.func @gather_and_scatter() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %places = util.unfoldable_constant dense<[[2, 0], [0, 1], [2, 0]]> : tensor<3x2xi32>
  %empty = tensor.empty() : tensor<3xi32>
  %read = iree_linalg_ext.gather dimension_map = [1, 0] ins(%x, %places : tensor<2x3xi32>, tensor<3x2xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%read, dense<[3, 4, 3]> : tensor<3xi32>) : tensor<3xi32>
  %updates = util.unfoldable_constant dense<[10, 20, 40]> : tensor<3xi32>
  %written = iree_linalg_ext.scatter dimension_map = [1, 0] unique_indices(false) ins(%updates, %places : tensor<3xi32>, tensor<3x2xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%update: i32, %old: i32):
    %difference = arith.subi %old, %update : i32
    iree_linalg_ext.yield %difference : i32
  } -> tensor<2x3xi32>
  check.expect_eq_const(%written, dense<[[1, 2, -47], [-16, 5, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

func.func @maps() {
  %x = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<3xi32>
  %even = iree_linalg_ext.map_load %x into %empty {
  ^bb0(%i: index):
    %padding = arith.constant -1 : i32
    %twice = arith.addi %i, %i : index
    iree_linalg_ext.yield %twice, %padding : index, i32
  } : tensor<4xi32> into tensor<3xi32> -> tensor<3xi32>
  check.expect_eq_const(%even, dense<[1, 3, -1]> : tensor<3xi32>) : tensor<3xi32>
  %turned = iree_linalg_ext.map_store %x into %empty {
  ^bb0(%i: index):
    %c2 = arith.constant 2 : index
    %fits = arith.cmpi ule, %i, %c2 : index
    %opposite = arith.subi %c2, %i : index
    iree_linalg_ext.yield %opposite, %fits : index, i1
  } : tensor<4xi32> into tensor<3xi32> -> tensor<3xi32>
  check.expect_eq_const(%turned, dense<[3, 2, 1]> : tensor<3xi32>) : tensor<3xi32>
  return
}

#query = affine_map<(b, m, k, l, n) -> (b, m, k)>
#key = affine_map<(b, m, k, l, n) -> (b, l, k)>
#value = affine_map<(b, m, k, l, n) -> (b, n, l)>
#scale = affine_map<(b, m, k, l, n) -> ()>
#mask = affine_map<(b, m, k, l, n) -> (b, m, l)>
#output = affine_map<(b, m, k, l, n) -> (b, m, n)>
#row = affine_map<(b, m, k, l, n) -> (b, m)>

func.func @attention() {
  %q = util.unfoldable_constant dense<[[[1.0, 0.0], [1.0, 2.0]]]> : tensor<1x2x2xf32>
  %k = util.unfoldable_constant dense<[[[2.0, 0.0], [0.0, 2.0]]]> : tensor<1x2x2xf32>
  %v = util.unfoldable_constant dense<[[[1.0, 0.0], [4.0, 8.0]]]> : tensor<1x2x2xf32>
  %mask = util.unfoldable_constant dense<[[[true, false], [true, true]]]> : tensor<1x2x2xi1>
  %scale = arith.constant 0.5 : f32
  %empty = tensor.empty() : tensor<1x2x2xf32>
  %r = iree_linalg_ext.attention <{indexing_maps = [#query, #key, #value, #scale, #mask, #output]}>
      ins(%q, %k, %v, %scale, %mask : tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, f32, tensor<1x2x2xi1>) outs(%empty : tensor<1x2x2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<1x2x2xf32>
  check.expect_almost_eq_const(%r, dense<[[[1.0, 4.0], [0.26894, 6.92423]]]> : tensor<1x2x2xf32>) : tensor<1x2x2xf32>
  return
}

func.func @online_attention() {
  %q = util.unfoldable_constant dense<[[[1.0, 0.0], [1.0, 2.0]]]> : tensor<1x2x2xf32>
  %k = util.unfoldable_constant dense<[[[2.0, 0.0], [0.0, 2.0]]]> : tensor<1x2x2xf32>
  %v = util.unfoldable_constant dense<[[[1.0, 0.0], [4.0, 8.0]]]> : tensor<1x2x2xf32>
  %scale = arith.constant 0.5 : f32
  %sums = arith.constant dense<0.0> : tensor<1x2x2xf32>
  %greatest = arith.constant dense<0xFF800000> : tensor<1x2xf32>
  %total = arith.constant dense<0.0> : tensor<1x2xf32>
  %r:3 = iree_linalg_ext.online_attention <{indexing_maps = [#query, #key, #value, #scale, #output, #row, #row]}>
      ins(%q, %k, %v, %scale : tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, f32)
      outs(%sums, %greatest, %total : tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>
  check.expect_almost_eq_const(%r#0, dense<[[[1.0, 6.94304], [0.36788, 9.47152]]]> : tensor<1x2x2xf32>) : tensor<1x2x2xf32>
  check.expect_almost_eq_const(%r#1, dense<[[1.4427, 2.88539]]> : tensor<1x2xf32>) : tensor<1x2xf32>
  check.expect_almost_eq_const(%r#2, dense<1.36788> : tensor<1x2xf32>) : tensor<1x2xf32>
  return
}

// With nothing between them, the two transforms convolve with a filter whose transform is all ones.
func.func @winograd() {
  %image = util.unfoldable_constant dense<[[[[1.0], [2.0], [0.0]], [[0.0], [0.0], [0.0]], [[0.0], [4.0], [-1.0]]]]> : tensor<1x3x3x1xf32>
  %no_tiles = tensor.empty() : tensor<8x8x1x1x1x1xf32>
  %tiles = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%image : tensor<1x3x3x1xf32>) outs(%no_tiles : tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32>
  %no_image = tensor.empty() : tensor<1x6x6x1xf32>
  %back = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%tiles : tensor<8x8x1x1x1x1xf32>) outs(%no_image : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  %corner = tensor.extract_slice %back[0, 0, 0, 0] [1, 2, 3, 1] [1, 1, 1, 1] : tensor<1x6x6x1xf32> to tensor<2x3xf32>
  check.expect_almost_eq_const(%corner, dense<[[-26.5625, 138.0, -31.5], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>) : tensor<2x3xf32>
  return
}
