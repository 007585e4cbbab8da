// RUN: not runner run %s -e in_loop --input=iota 2>&1 | FileCheck %s --check-prefix=LOOP
// RUN: not runner run %s -e in_body --input=iota 2>&1 | FileCheck %s --check-prefix=BODY
// RUN: runner run %s -e in_body --input=ones | FileCheck %s --check-prefix=HOLDS

func.func @in_loop(%m: memref<4096xi32>) {
  %bound = arith.constant 3000 : i32
  affine.for %i = 0 to 4096 {
    %x = affine.load %m[%i] : memref<4096xi32>
    %fits = arith.cmpi slt, %x, %bound : i32
    // LOOP: error: 'cf.assert' op failed: too large {0}, at loop index 3000
    cf.assert %fits, "too large {0}"
    affine.store %bound, %m[%i] : memref<4096xi32>
  }
  return
}

// HOLDS: dense<{{.*}}> : tensor<4096xi32>
func.func @in_body(%t: tensor<4096xi32>) -> tensor<4096xi32> {
  %bound = arith.constant 3000 : i32
  %0 = linalg.map ins(%t : tensor<4096xi32>) outs(%t : tensor<4096xi32>) (%x: i32, %out: i32) {
    %fits = arith.cmpi slt, %x, %bound : i32
    // BODY: error: 'cf.assert' op failed: too large{{.*}}3000
    cf.assert %fits, "too large"
    linalg.yield %x : i32
  }
  return %0 : tensor<4096xi32>
}
