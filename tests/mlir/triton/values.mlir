// RUN: runner test %s
// RUN: runner opt %s --split-input-file | runner test -
// RUN: runner opt %s --split-input-file --canonicalize --cse --print-syntax=generic | runner test -
// The values follow from Triton's op definitions, and from IEEE 754 for the roundings.

tt.func @main() {
  %r = tt.make_range {start = 1 : i32, end = 5 : i32} : tensor<4xi32>
  %square = tt.reshape %r allow_reorder : tensor<4xi32> -> tensor<2x2xi32>
  %turned = tt.trans %square {order = array<i32: 1, 0>} : tensor<2x2xi32> -> tensor<2x2xi32>
  check.expect_eq_const %turned, dense<[[1, 3], [2, 4]]> : tensor<2x2xi32>
  %odd, %even = tt.split %square : tensor<2x2xi32> -> tensor<2xi32>
  %joined = tt.join %even, %odd : tensor<2xi32> -> tensor<2x2xi32>
  check.expect_eq_const %joined, dense<[[2, 1], [4, 3]]> : tensor<2x2xi32>
  %both = tt.cat %even, %odd : tensor<2xi32> -> tensor<4xi32>
  check.expect_eq_const %both, dense<[2, 4, 1, 3]> : tensor<4xi32>
  %column = tt.expand_dims %odd {axis = 1 : i32} : tensor<2xi32> -> tensor<2x1xi32>
  %wide = tt.broadcast %column : tensor<2x1xi32> -> tensor<2x2xi32>
  check.expect_eq_const %wide, dense<[[1, 1], [3, 3]]> : tensor<2x2xi32>
  %rows = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %picked = tt.gather %square[%rows] {axis = 0 : i32} : (tensor<2x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  check.expect_eq_const %picked, dense<[[3, 2]]> : tensor<1x2xi32>
  %seven = tt.make_range {start = 7 : i32, end = 8 : i32} : tensor<1xi32>
  %scalar = tt.unsplat %seven : tensor<1xi32>
  %sevens = tt.call @twice(%scalar) : (i32) -> tensor<2xi32>
  check.expect_eq_const %sevens, dense<7> : tensor<2xi32>
  tt.return
}

tt.func private @twice(%x: i32) -> tensor<2xi32> attributes {noinline = true} {
  %y = tt.splat %x : i32 -> tensor<2xi32>
  tt.return %y : tensor<2xi32>
}

// -----

tt.func @main() {
  // 1000 saturates, 17 is a tie that goes to 16, and 2051 lies between 2050 and 2052 in f16.
  %x = arith.constant dense<[1000.0, 17.0, -2051.0, 0x7FC00000]> : tensor<4xf32>
  %byte = tt.fp_to_fp %x, rounding = rtne : tensor<4xf32> -> tensor<4xf8E4M3FN>
  %back = tt.fp_to_fp %byte : tensor<4xf8E4M3FN> -> tensor<4xf32>
  check.expect_eq_const %back, dense<[448.0, 16.0, -448.0, 0x7FC00000]> : tensor<4xf32>
  %cut = tt.fp_to_fp %x, rounding = rtz : tensor<4xf32> -> tensor<4xf16>
  check.expect_eq_const %cut, dense<[1000.0, 17.0, -2050.0, 0x7E00]> : tensor<4xf16>
  %low = arith.constant dense<4.0> : tensor<4xf32>
  %high = arith.constant dense<25.0> : tensor<4xf32>
  %kept = tt.clampf %x, %low, %high, propagateNan = all : tensor<4xf32>
  check.expect_eq_const %kept, dense<[25.0, 17.0, 4.0, 0x7FC00000]> : tensor<4xf32>
  %dropped = tt.clampf %x, %low, %high, propagateNan = none : tensor<4xf32>
  check.expect_eq_const %dropped, dense<[25.0, 17.0, 4.0, 4.0]> : tensor<4xf32>
  %root = tt.precise_sqrt %high : tensor<4xf32>
  %ratio = tt.precise_divf %root, %low : tensor<4xf32>
  %bits = tt.bitcast %ratio : tensor<4xf32> -> tensor<4xi32>
  check.expect_eq_const %bits, dense<0x3FA00000> : tensor<4xi32>
  %all = arith.constant dense<[-1, 65536]> : tensor<2xi32>
  %top = tt.mulhiui %all, %all : tensor<2xi32>
  check.expect_eq_const %top, dense<[-2, 1]> : tensor<2xi32>
  tt.return
}

// -----

tt.func @main() {
  %x = arith.constant dense<[3.0, -2.5]> : tensor<2xf32>
  %y = arith.constant dense<[4.0, 6.0]> : tensor<2xf32>
  %n = arith.constant dense<[-2, 12]> : tensor<2xi32>
  %hypot = tt.extern_elementwise %x, %y {libname = "", libpath = "", pure = true, symbol = "__nv_hypotf"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const %hypot, dense<[5.0, 6.5]> : tensor<2xf32>
  %ldexp = tt.extern_elementwise %x, %n {symbol = "__nv_ldexpf"} : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  check.expect_eq_const %ldexp, dense<[0.75, -10240.0]> : tensor<2xf32>
  %down = tt.extern_elementwise %x {symbol = "__nv_float2int_rd"} : (tensor<2xf32>) -> tensor<2xi32>
  check.expect_eq_const %down, dense<[3, -3]> : tensor<2xi32>
  %sign = tt.extern_elementwise %x {symbol = "__nv_signbitf"} : (tensor<2xf32>) -> tensor<2xi32>
  check.expect_eq_const %sign, dense<[0, 1]> : tensor<2xi32>
  %finite = tt.extern_elementwise %x {symbol = "__nv_finitef"} : (tensor<2xf32>) -> tensor<2xi32>
  check.expect_eq_const %finite, dense<1> : tensor<2xi32>
  %first = tt.extern_elementwise %n {symbol = "__nv_ffs"} : (tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const %first, dense<[2, 3]> : tensor<2xi32>
  // 4/3 is 0x3FAAAAAA.AA…, and 6/-2.5 is 0xC0199999.99….
  %quotient = tt.extern_elementwise %y, %x {symbol = "__nv_fdiv_rz"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const %quotient, dense<[0x3FAAAAAA, 0xC0199999]> : tensor<2xf32>
  %floor = tt.extern_elementwise %x {symbol = "__ocml_floor_f32"} : (tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const %floor, dense<[3.0, -3.0]> : tensor<2xf32>
  tt.return
}

// -----

tt.func @main() {
  %x = arith.constant dense<[[1, 2, 3, 4], [5, 0, 2, 2]]> : tensor<2x4xi32>
  %ten = arith.constant 10 : i32
  %sums = "tt.reduce"(%x) <{axis = 0 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    tt.reduce.return %sum : i32
  }) : (tensor<2x4xi32>) -> tensor<4xi32>
  check.expect_eq_const %sums, dense<[6, 2, 5, 6]> : tensor<4xi32>
  // A region with a branch runs lane by lane.
  %greatest = "tt.reduce"(%x) <{axis = 1 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %is_less = arith.cmpi slt, %a, %b : i32
    %chosen = scf.if %is_less -> i32 { scf.yield %b : i32 } else { scf.yield %a : i32 }
    tt.reduce.return %chosen : i32
  }) : (tensor<2x4xi32>) -> tensor<2xi32>
  check.expect_eq_const %greatest, dense<[4, 5]> : tensor<2xi32>
  // Appending a digit shows the order of the lanes.
  %digits = "tt.scan"(%x) <{axis = 1 : i32, reverse = true}> ({
  ^bb0(%a: i32, %b: i32):
    %shifted = arith.muli %a, %ten : i32
    %next = arith.addi %shifted, %b : i32
    tt.scan.return %next : i32
  }) : (tensor<2x4xi32>) -> tensor<2x4xi32>
  check.expect_eq_const %digits, dense<[[4321, 432, 43, 4], [2205, 220, 22, 2]]> : tensor<2x4xi32>
  %running = "tt.scan"(%x) <{axis = 1 : i32, reverse = false}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    tt.scan.return %sum : i32
  }) : (tensor<2x4xi32>) -> tensor<2x4xi32>
  check.expect_eq_const %running, dense<[[1, 3, 6, 10], [5, 5, 7, 9]]> : tensor<2x4xi32>
  %squares = "tt.map_elementwise"(%sums) <{pack = 1 : i32}> ({
  ^bb0(%a: i32):
    %square = arith.muli %a, %a : i32
    tt.map_elementwise.return %square : i32
  }) : (tensor<4xi32>) -> tensor<4xi32>
  check.expect_eq_const %squares, dense<[36, 4, 25, 36]> : tensor<4xi32>
  %values = arith.constant dense<[1, 3, 1, 1, -1, 4, 0, 3]> : tensor<8xi32>
  %mask = arith.constant dense<[true, true, true, false, true, true, true, true]> : tensor<8xi1>
  %counts = tt.histogram %values, %mask : tensor<8xi32> -> tensor<4xi32>
  check.expect_eq_const %counts, dense<[1, 2, 0, 2]> : tensor<4xi32>
  tt.return
}

// -----

tt.func @main() {
  // 1 + 2^-11 is 1 as a tf32.
  %a = arith.constant dense<[[1.00048828125, 2.0]]> : tensor<1x2xf32>
  %b = arith.constant dense<[[2048.0], [3.0]]> : tensor<2x1xf32>
  %c = arith.constant dense<10.0> : tensor<1x1xf32>
  %ieee = tt.dot %a, %b, %c : tensor<1x2xf32> * tensor<2x1xf32> -> tensor<1x1xf32>
  check.expect_eq_const %ieee, dense<2065.0> : tensor<1x1xf32>
  %tf32 = tt.dot %a, %b, %c, inputPrecision = tf32 : tensor<1x2xf32> * tensor<2x1xf32> -> tensor<1x1xf32>
  check.expect_eq_const %tf32, dense<2064.0> : tensor<1x1xf32>
  // The nibbles are 1, 1.5, -6 and 0.5. The scales are 2 and 1 on the left, and 1 and 4 on the right.
  %packed = arith.constant dense<[[0x32, 0x1F]]> : tensor<1x2xi8>
  %left = arith.constant dense<[[128, 127]]> : tensor<1x2xi8>
  %column = arith.constant dense<[[1.0], [2.0], [0.5], [4.0]]> : tensor<4x1xf8E4M3FN>
  %right = arith.constant dense<[[127, 129]]> : tensor<1x2xi8>
  %scaled = tt.dot_scaled %packed scale %left, %column scale %right, %c lhs = e2m1 rhs = e4m3 {fastMath = false}
    : tensor<1x2xi8>, tensor<1x2xi8> * tensor<4x1xf8E4M3FN>, tensor<1x2xi8> -> tensor<1x1xf32>
  check.expect_eq_const %scaled, dense<14.0> : tensor<1x1xf32>
  %wide = ttg.fp4_to_fp %packed {axis = 0 : i32} : tensor<1x2xi8> -> tensor<2x2xbf16>
  check.expect_eq_const %wide, dense<[[1.0, -6.0], [1.5, 0.5]]> : tensor<2x2xbf16>
  tt.return
}
