// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// RUN: runner opt %s --canonicalize --print-syntax=llvm24 | runner run - | FileCheck %s
// The expected text is what mlir-runner 22 prints.
memref.global constant @f32 : memref<2x2x2xf32> = dense<[[[1.5, -0.0], [1.0e10, 0.1]], [[0x7FC00000, 0xFF800000], [123456.7, 1.0e-5]]]>
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
memref.global constant @f64 : memref<f64> = dense<0.333333333333>
func.func private @printMemrefF64(memref<*xf64>) attributes {llvm.emit_c_interface}
memref.global constant @f16 : memref<3xf16> = dense<[0.1, 65504.0, -2.0]>
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
memref.global constant @bf16 : memref<2xbf16> = dense<[0.1, 3.0e38]>
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
memref.global constant @i8 : memref<2xi8> = dense<[65, 122]>
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
memref.global constant @i16 : memref<3x1xi16> = dense<[[-1], [2], [3]]>
func.func private @printMemrefI16(memref<*xi16>) attributes {llvm.emit_c_interface}
memref.global constant @i64 : memref<1x2xi64> = dense<[[-9223372036854775807, 1]]>
func.func private @printMemrefI64(memref<*xi64>) attributes {llvm.emit_c_interface}
memref.global constant @ind : memref<1xindex> = dense<-1>
func.func private @printMemrefInd(memref<*xindex>) attributes {llvm.emit_c_interface}
memref.global constant @c32 : memref<2xcomplex<f32>> = dense<[(1.0, -2.5), (0.0, 3.0)]>
func.func private @printMemrefC32(memref<*xcomplex<f32>>) attributes {llvm.emit_c_interface}
memref.global constant @c64 : memref<1xcomplex<f64>> = dense<(0.5, 2.0)>
func.func private @printMemrefC64(memref<*xcomplex<f64>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI8(memref<2xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<1x2xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()

func.func @main() {
  %f32 = memref.get_global @f32 : memref<2x2x2xf32>
  %any_f32 = memref.cast %f32 : memref<2x2x2xf32> to memref<*xf32>
  call @printMemrefF32(%any_f32) : (memref<*xf32>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data =
  // CHECK-NEXT{LITERAL}: [[[1.5,    -0],
  // CHECK-NEXT:   [1e+10,    0.1]],
  // CHECK-NEXT{LITERAL}:  [[nan,    -inf],
  // CHECK-NEXT:   [123457,    1e-05]]]

  %f64 = memref.get_global @f64 : memref<f64>
  %any_f64 = memref.cast %f64 : memref<f64> to memref<*xf64>
  call @printMemrefF64(%any_f64) : (memref<*xf64>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 0 offset = 0 sizes = [] strides = [] data =
  // CHECK-NEXT: [0.333333]

  %f16 = memref.get_global @f16 : memref<3xf16>
  %any_f16 = memref.cast %f16 : memref<3xf16> to memref<*xf16>
  call @printMemrefF16(%any_f16) : (memref<*xf16>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [3] strides = [1] data =
  // CHECK-NEXT: [0.0999756,  65504,  -2]

  %bf16 = memref.get_global @bf16 : memref<2xbf16>
  %any_bf16 = memref.cast %bf16 : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%any_bf16) : (memref<*xbf16>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [2] strides = [1] data =
  // CHECK-NEXT: [0.100098,  3.00406e+38]

  %i8 = memref.get_global @i8 : memref<2xi8>
  %any_i8 = memref.cast %i8 : memref<2xi8> to memref<*xi8>
  call @printMemrefI8(%any_i8) : (memref<*xi8>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [2] strides = [1] data =
  // CHECK-NEXT: [A,  z]

  %i16 = memref.get_global @i16 : memref<3x1xi16>
  %any_i16 = memref.cast %i16 : memref<3x1xi16> to memref<*xi16>
  call @printMemrefI16(%any_i16) : (memref<*xi16>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 2 offset = 0 sizes = [3, 1] strides = [1, 1] data =
  // CHECK-NEXT{LITERAL}: [[-1],
  // CHECK-NEXT:  [2],
  // CHECK-NEXT:  [3]]

  %i64 = memref.get_global @i64 : memref<1x2xi64>
  %any_i64 = memref.cast %i64 : memref<1x2xi64> to memref<*xi64>
  call @printMemrefI64(%any_i64) : (memref<*xi64>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 2 offset = 0 sizes = [1, 2] strides = [2, 1] data =
  // CHECK-NEXT{LITERAL}: [[-9223372036854775807,   1]]

  %ind = memref.get_global @ind : memref<1xindex>
  %any_ind = memref.cast %ind : memref<1xindex> to memref<*xindex>
  call @printMemrefInd(%any_ind) : (memref<*xindex>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [1] strides = [1] data =
  // CHECK-NEXT: [18446744073709551615]

  %c32 = memref.get_global @c32 : memref<2xcomplex<f32>>
  %any_c32 = memref.cast %c32 : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any_c32) : (memref<*xcomplex<f32>>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [2] strides = [1] data =
  // CHECK-NEXT: [(1,-2.5),  (0,3)]

  %c64 = memref.get_global @c64 : memref<1xcomplex<f64>>
  %any_c64 = memref.cast %c64 : memref<1xcomplex<f64>> to memref<*xcomplex<f64>>
  call @printMemrefC64(%any_c64) : (memref<*xcomplex<f64>>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [1] strides = [1] data =
  // CHECK-NEXT: [(0.5,2)]

  call @printMemrefShapeF32(%any_f32) : (memref<*xf32>) -> ()
  // CHECK: Unranked Memref base@ = 0x1000 rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1]
  call @printMemref1dI8(%i8) : (memref<2xi8>) -> ()
  // CHECK: Memref base@ = 0x1000 rank = 1 offset = 0 sizes = [2] strides = [1] data =
  // CHECK-NEXT: [A,  z]

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1.0> : vector<4x4xf32>
  %vectors = memref.alloca() : memref<1x2xvector<4x4xf32>>
  memref.store %ones, %vectors[%c0, %c0] : memref<1x2xvector<4x4xf32>>
  %loaded = memref.load %vectors[%c0, %c0] : memref<1x2xvector<4x4xf32>>
  %twos = arith.addf %loaded, %loaded : vector<4x4xf32>
  memref.store %twos, %vectors[%c0, %c1] : memref<1x2xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%vectors) : (memref<1x2xvector<4x4xf32>>) -> ()
  // CHECK: Memref base@ = 0x1000 rank = 2 offset = 0 sizes = [1, 2] strides = [2, 1] data =
  // CHECK-NEXT{LITERAL}: [[((1, 1, 1, 1),   (1, 1, 1, 1),   (1, 1, 1, 1),  (1, 1, 1, 1)),   ((2, 2, 2, 2),   (2, 2, 2, 2),   (2, 2, 2, 2),  (2, 2, 2, 2))]]

  // A NaN and an infinity each differ even from themselves.
  %differences = call @verifyMemRefF32(%any_f32, %any_f32) : (memref<*xf32>, memref<*xf32>) -> i64
  %minus = arith.constant -1 : i64
  %large = arith.constant 1234567.0 : f32
  call @printOpen() : () -> ()
  call @printI64(%differences) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%large) : (f32) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  // CHECK: ( 2, 18446744073709551615, 1.23457e+06 )
  return
}
