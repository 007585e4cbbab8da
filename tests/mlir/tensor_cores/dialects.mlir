// RUN: runner run %s --split-input-file --like=h100
//
// An H100 keeps 25 bits below a block's largest exponent. So beside 2^24 it counts in halves, and
// 2^24 - 2^24 + 1 + 0.75 is 1.5. Ordinary arithmetic gives 1.75.

!row = tensor<1x4xf16>
!one = tensor<1x1xf32>
#rows = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]

func.func @main() {
  %a = arith.constant dense<[[4096.0, -4096.0, 1.0, 0.75]]> : !row
  %b = arith.constant dense<[[4096.0, 4096.0, 1.0, 1.0]]> : !row
  %zero = arith.constant dense<0.0> : !one

  %dot = stablehlo.dot_general %a, %b, contracting_dims = [1] x [1] : (!row, !row) -> !one
  check.expect_eq_const %dot, dense<1.5> : !one
  %einsum = stablehlo.einsum %a, %b, config = "mk,nk->mn" : (!row, !row) -> !one
  check.expect_eq_const %einsum, dense<1.5> : !one

  %named = linalg.matmul indexing_maps = #rows ins(%a, %b : !row, !row) outs(%zero : !one) -> !one
  check.expect_eq_const %named, dense<1.5> : !one
  %generic = linalg.generic {indexing_maps = #rows, iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : !row, !row) outs(%zero : !one) {
  ^bb0(%x: f16, %y: f16, %sum: f32):
    %wide_x = arith.extf %x : f16 to f32
    %wide_y = arith.extf %y : f16 to f32
    %product = arith.mulf %wide_x, %wide_y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> !one
  check.expect_eq_const %generic, dense<1.5> : !one

  %image = tensor.expand_shape %a [[0, 1, 2], [3]] output_shape [1, 1, 1, 4] : !row into tensor<1x1x1x4xf16>
  %filter = tensor.expand_shape %b [[0, 1, 2], [3]] output_shape [1, 1, 1, 4] : !row into tensor<1x1x1x4xf16>
  %none = arith.constant dense<0.0> : tensor<1xf16>
  %tosa = tosa.conv2d %image, %filter, %none, %none, %none
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x1x4xf16>, tensor<1x1x1x4xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  check.expect_eq_const %tosa, dense<1.5> : tensor<1x1x1x1xf16>
  %conv = stablehlo.convolution(%image, %filter) dim_numbers = [b, 0, 1, f]x[o, 0, 1, i]->[b, 0, 1, f], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x1x1x4xf16>, tensor<1x1x1x4xf16>) -> tensor<1x1x1x1xf16>
  check.expect_eq_const %conv, dense<1.5> : tensor<1x1x1x1xf16>
  return
}

// -----

// TOSA's matmul, and linalg on memrefs.
func.func @main() {
  %a = arith.constant dense<[[[4096.0, -4096.0, 1.0, 0.75]]]> : tensor<1x1x4xf16>
  %b = arith.constant dense<[[[4096.0], [4096.0], [1.0], [1.0]]]> : tensor<1x4x1xf16>
  %none = arith.constant dense<0.0> : tensor<1xf16>
  %tosa = tosa.matmul %a, %b, %none, %none
      : (tensor<1x1x4xf16>, tensor<1x4x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf32>
  check.expect_eq_const %tosa, dense<1.5> : tensor<1x1x1xf32>

  %left = bufferization.to_buffer %a : tensor<1x1x4xf16> to memref<1x1x4xf16>
  %right = bufferization.to_buffer %b : tensor<1x4x1xf16> to memref<1x4x1xf16>
  %out = memref.alloc() : memref<1x1x1xf32>
  %start = arith.constant 0.75 : f32
  linalg.fill ins(%start : f32) outs(%out : memref<1x1x1xf32>)
  linalg.batch_matmul ins(%left, %right : memref<1x1x4xf16>, memref<1x4x1xf16>) outs(%out : memref<1x1x1xf32>)
  // The initial value is cut like any product.
  %sums = bufferization.to_tensor %out : memref<1x1x1xf32> to tensor<1x1x1xf32>
  check.expect_eq_const %sums, dense<2.0> : tensor<1x1x1xf32>
  return
}

// -----

// A loop that is hot enough to be compiled keeps to the tensor cores: 1.5 is added each time.
#dot = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
func.func @main() {
  %a = arith.constant dense<[4096.0, -4096.0, 1.0, 0.75]> : vector<4xf16>
  %b = arith.constant dense<[4096.0, 4096.0, 1.0, 1.0]> : vector<4xf16>
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 4000 : index
  %total = scf.for %i = %c0 to %trips step %c1 iter_args(%sum = %zero) -> f32 {
    %next = vector.contract {indexing_maps = #dot, iterator_types = ["reduction"]} %a, %b, %sum
        : vector<4xf16>, vector<4xf16> into f32
    scf.yield %next : f32
  }
  %result = tensor.from_elements %total : tensor<f32>
  check.expect_eq_const %result, dense<6000.0> : tensor<f32>
  return
}

// -----

// The frameworks widen f16 to f32 first. As tf32, the last two products would be in a block of their own.
!row = !torch.vtensor<[1,10],f16>
!column = !torch.vtensor<[10,1],f16>
!one = !torch.vtensor<[1,1],f16>
func.func @main() {
  %a = torch.vtensor.literal(dense<[[4096.0, -4096.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.75]]> : tensor<1x10xf16>) : !row
  %b = torch.vtensor.literal(dense<[[4096.0, 4096.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]]> : tensor<1x10xf16>) : !row
  %none = torch.constant.none
  %linear = torch.aten.linear %a, %b, %none : !row, !row, !torch.none -> !one
  %0 = torch_c.to_builtin_tensor %linear : !one -> tensor<1x1xf16>
  check.expect_eq_const %0, dense<1.5> : tensor<1x1xf16>
  %column = torch.aten.t %b : !row -> !column
  %onnx = torch.operator "onnx.MatMul"(%a, %column) : (!row, !column) -> !one
  %1 = torch_c.to_builtin_tensor %onnx : !one -> tensor<1x1xf16>
  check.expect_eq_const %1, dense<1.5> : tensor<1x1xf16>
  return
}

// -----

// An f32 is truncated to tf32, so 1 + 3 * 2^-12 is read as 1, unless the op asks for more.
!one = tensor<1xf32>
func.func @main() {
  %x = arith.constant dense<1.000732421875> : !one
  %y = arith.constant dense<1.0> : !one
  %default = stablehlo.dot_general %x, %y, contracting_dims = [0] x [0] : (!one, !one) -> tensor<f32>
  check.expect_eq_const %default, dense<1.0> : tensor<f32>
  %highest = stablehlo.dot_general %x, %y, contracting_dims = [0] x [0], precision = [HIGHEST, HIGHEST]
      : (!one, !one) -> tensor<f32>
  check.expect_eq_const %highest, dense<1.000732421875> : tensor<f32>
  %three = stablehlo.dot_general %x, %y, contracting_dims = [0] x [0], algorithm = <
      lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1,
      rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>
      : (!one, !one) -> tensor<f32>
  check.expect_eq_const %three, dense<1.000732421875> : tensor<f32>

  // A sum of squares is no matrix product: (1 + 3 * 2^-12)^2 is 1 + 3 * 2^-11 + 9 * 2^-24, rounded to even.
  %zero = arith.constant dense<0.0> : tensor<f32>
  %squares = linalg.reduce ins(%x : !one) outs(%zero : tensor<f32>) dimensions = [0] (%term: f32, %sum: f32) {
    %square = arith.mulf %term, %term : f32
    %next = arith.addf %sum, %square : f32
    linalg.yield %next : f32
  }
  check.expect_eq_const %squares, dense<0x3F803004> : tensor<f32>
  return
}

// -----

// linalg declares an f16 accumulator, which rounds 2048 + 1 to even after each block of 16 products.
// There is no bf16 accumulator, so 256 + 1 + 1 is summed in f32 and rounded once.
func.func @main() {
  %a = arith.constant dense<0.25> : tensor<32xf16>
  %c = arith.constant dense<2048.0> : tensor<f16>
  %half = linalg.dot ins(%a, %a : tensor<32xf16>, tensor<32xf16>) outs(%c : tensor<f16>) -> tensor<f16>
  check.expect_eq_const %half, dense<2048.0> : tensor<f16>
  %b = arith.constant dense<0.25> : tensor<32xbf16>
  %d = arith.constant dense<256.0> : tensor<bf16>
  %brain = linalg.dot ins(%b, %b : tensor<32xbf16>, tensor<32xbf16>) outs(%d : tensor<bf16>) -> tensor<bf16>
  check.expect_eq_const %brain, dense<258.0> : tensor<bf16>
  return
}
