// RUN: runner run %s -e division | FileCheck %s --check-prefix=DIV
// RUN: runner run %s -e bits | FileCheck %s --check-prefix=BITS
// RUN: runner run %s -e floats | FileCheck %s --check-prefix=FLOAT
// RUN: runner run %s -e casts | FileCheck %s --check-prefix=CAST
// RUN: runner run %s -e scaling | FileCheck %s --check-prefix=SCALE
// RUN: runner opt %s | runner run - -e casts | FileCheck %s --check-prefix=CAST

// As unsigned, -7 is 249 and -2 is 254.
// DIV: dense<[3, -3, -3, 3]>
// DIV-NEXT: dense<[3, -4, -4, 3]>
// DIV-NEXT: dense<[4, -3, -3, 4]>
// DIV-NEXT: dense<[1, -1, 1, -1]>
// DIV-NEXT: dense<[3, 124, 0, 0]>
// DIV-NEXT: dense<[4, 125, 1, 1]>
func.func @division() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 7, -7]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -2, -2]> : tensor<4xi8>
  %0 = arith.divsi %a, %b : tensor<4xi8>
  %1 = arith.floordivsi %a, %b : tensor<4xi8>
  %2 = arith.ceildivsi %a, %b : tensor<4xi8>
  %3 = arith.remsi %a, %b : tensor<4xi8>
  %4 = arith.divui %a, %b : tensor<4xi8>
  %5 = arith.ceildivui %a, %b : tensor<4xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -100 is 156 as unsigned: 156 * 3 = 0x01D4, -100 * 3 = 0xFED4, and 156 + 156 = 256 + 56.
// BITS: -13 : i8
// BITS-NEXT: 19 : i8
// BITS-NEXT: -2 : i8
// BITS-NEXT: 1 : i8
// BITS-NEXT: 56 : i8
// BITS-NEXT: true
// BITS-NEXT: false
// BITS-NEXT: 3 : i8
func.func @bits() -> (i8, i8, i8, i8, i8, i1, i1, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 3 : i8
  %0 = arith.shrsi %a, %b : i8
  %1 = arith.shrui %a, %b : i8
  %2:2 = arith.mulsi_extended %a, %b : i8
  %3:2 = arith.mului_extended %a, %b : i8
  %4:2 = arith.addui_extended %a, %a : i8, i1
  %5 = arith.cmpi ult, %a, %b : i8
  %6 = arith.minui %a, %b : i8
  return %0, %1, %2#1, %3#1, %4#0, %4#1, %5, %6 : i8, i8, i8, i8, i8, i1, i1, i8
}

// f16 values are 2 apart above 2048.
// FLOAT: dense<[0x7E00, -0.0, 1.0]>
// FLOAT-NEXT: dense<[1.0, -0.0, 1.0]>
// FLOAT-NEXT: dense<[false, false, true]>
// FLOAT-NEXT: dense<[true, false, true]>
// FLOAT-NEXT: dense<[0x7E00, 0.0, 2048.0]>
// FLOAT-NEXT: dense<[0x7E00, 0.0, 2050.0]>
func.func @floats() -> (vector<3xf16>, vector<3xf16>, vector<3xi1>, vector<3xi1>, vector<3xf16>, vector<3xf16>) {
  %a = arith.constant dense<[0x7E00, 0.0, 2048.0]> : vector<3xf16>
  %b = arith.constant dense<[1.0, -0.0, 1.0]> : vector<3xf16>
  %0 = arith.minimumf %a, %b : vector<3xf16>
  %1 = arith.minnumf %a, %b : vector<3xf16>
  %2 = arith.cmpf one, %a, %b : vector<3xf16>
  %3 = arith.cmpf ugt, %a, %b : vector<3xf16>
  %4 = arith.addf %a, %b fastmath<nsz> : vector<3xf16>
  %5 = arith.addf %a, %b upward : vector<3xf16>
  return %0, %1, %2, %3, %4, %5 : vector<3xf16>, vector<3xf16>, vector<3xi1>, vector<3xi1>, vector<3xf16>, vector<3xf16>
}

// CAST: -1 : i32
// CAST-NEXT: 1 : i32
// CAST-NEXT: -1.0 : f32
// CAST-NEXT: -1 : i8
// CAST-NEXT: 255.0 : bf16
// CAST-NEXT: 256.0 : bf16
// CAST-NEXT: 255 : index
func.func @casts() -> (i32, i32, f32, i8, bf16, bf16, index) {
  %true = arith.constant true
  %x = arith.constant 255.75 : f32
  %0 = arith.extsi %true : i1 to i32
  %1 = arith.extui %true : i1 to i32
  %2 = arith.sitofp %true : i1 to f32
  %3 = arith.fptoui %x : f32 to i8
  %4 = arith.truncf %x toward_zero : f32 to bf16
  %5 = arith.truncf %x : f32 to bf16
  %6 = arith.index_castui %3 : i8 to index
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, f32, i8, bf16, bf16, index
}

// 20 / 4 = 5 is halfway between the fp4 values 4 and 6, and 4 is the even one.
// SCALE: 4.0 : f4E2M1FN
// SCALE-NEXT: 16.0 : f32
func.func @scaling() -> (f4E2M1FN, f32) {
  %x = arith.constant 20.0 : f32
  %scale = arith.constant 4.0 : f8E8M0FNU
  %0 = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  %1 = arith.scaling_extf %0, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %0, %1 : f4E2M1FN, f32
}
