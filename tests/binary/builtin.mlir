// Every kind of builtin attribute and type, each way to store properties, and uses before definitions.
#map = affine_map<(d0)[s0] -> ((d0 * 3 - s0) floordiv 2 + d0 mod 4)>
module attributes {
  note.array = [unit, "a\00\FF\22", "typed" : i32, @outer::@inner, f32, {flag, key = -5 : si9}],
  note.arrays = [array<i1: true, false>, array<f32: 1.5>, array<i8>, array<i16: -2>],
  note.location = loc(fused<"why">["a.py":1:2 to 3:4, callsite("f"("b.py":5:6) at unknown)]),
  note.numbers = [255 : ui8, -1 : i128, 70000 : index, 0.1 : bf16, -0.0 : f64, 1.5 : f8E4M3FN],
  note.types = [tuple<none, complex<f32>>, tensor<*xtf32>, tensor<?x2xi4, "encoding">, vector<2x[4]xf16>,
                memref<*xf64, 3>, memref<?xi8, strided<[2], offset: ?>, 1>, () -> ((i1) -> f80),
                !quant.uniform<u8<1:255>:f32, 0.25:128>, !quant.uniform<i8:f32:1, {0.5:-1, 1.0e-3}>]
} {
  func.func @blocks(%x: i32) -> i32 {
    cf.br ^define
  ^use(%z: i32):
    %r = llvm.sub %y, %z overflow<nsw> : i32
    return %r : i32
  ^define:
    %y = arith.muli %x, %x : i32
    %small = arith.cmpi slt, %y, %x : i32
    cf.cond_br %small, ^use(%y : i32), ^use(%x : i32)
  }

  func.func @main() -> (i32, index, tensor<3x2xf16>, tensor<2xi16>, tensor<10xi1>, tensor<3xi1>, tensor<2x2xi8>) {
    %c7 = arith.constant 7 : i32
    %square = call @blocks(%c7) : (i32) -> i32 loc("layer/call"("model.py":4:9))
    %i = arith.constant 6 : index
    %mapped = affine.apply #map(%i)[%i]
    %index = affine.if affine_set<(d0) : (d0 - 6 == 0, d0 >= 0)>(%i) -> index {
      affine.yield %mapped : index
    } else {
      affine.yield %i : index
    }
    %x = arith.constant dense<[[1.5, -2.0, 0.1], [4.0, 5.0, 6.0]]> : tensor<2x3xf16>
    %ones = arith.constant dense<1.0> : tensor<3x2xf16>
    %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]
    } ins(%x : tensor<2x3xf16>) outs(%ones : tensor<3x2xf16>) {
    ^bb0(%a: f16, %b: f16):
      %sum = arith.addf %a, %b fastmath<nnan> : f16
      linalg.yield %sum : f16
    } -> tensor<3x2xf16>
    %weights = arith.constant dense_resource<weights> : tensor<3xi16>
    %slice = tensor.extract_slice %weights[1] [2] [1] : tensor<3xi16> to tensor<2xi16>
    %mask = arith.constant dense<[true, false, false, true, true, false, false, false, false, true]> : tensor<10xi1>
    %all = arith.constant dense<true> : tensor<3xi1>
    %sparse = arith.constant sparse<[[0, 1], [1, 0]], [5, -6]> : tensor<2x2xi8>
    return %square, %index, %sums, %slice, %mask, %all, %sparse
      : i32, index, tensor<3x2xf16>, tensor<2xi16>, tensor<10xi1>, tensor<3xi1>, tensor<2x2xi8>
  }
}

{-# dialect_resources: { builtin: { weights: "0x400000000100FFFF0300" } } #-}
