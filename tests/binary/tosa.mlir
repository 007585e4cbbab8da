// A variable, a loop, packed constants, and each way to store an attribute.
tosa.variable @total = dense<[0.5, -8.0]> : tensor<2xf16>

func.func @main() -> (tensor<2xf16>, tensor<1x1x2x1xf32>, tensor<3xi4>, tensor<5xf6E2M3FN>, tensor<2xi48>, tensor<3xi1>) {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %count = tosa.while_loop (%i = %zero) : (tensor<1xi32>) -> tensor<1xi32> {
    %three = "tosa.const"() {values = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
    %more = tosa.greater %three, %i : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%i: tensor<1xi32>):
    %old = tosa.variable_read @total : tensor<2xf16>
    %new = tosa.add %old, %old : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
    tosa.variable_write @total, %new : tensor<2xf16>
    %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
    %next = tosa.add %i, %one : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %next : tensor<1xi32>
  }
  %total = tosa.variable_read @total : tensor<2xf16>
  %clamped = tosa.clamp %total {min_val = -9.5 : f16, max_val = 5.0 : f16, nan_mode = IGNORE} : (tensor<2xf16>) -> tensor<2xf16>
  %flat = "tosa.const"() {values = dense<[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]> : tensor<6xf32>} : () -> tensor<6xf32>
  %shape = tosa.const_shape {values = dense<[1, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %image = tosa.reshape %flat, %shape : (tensor<6xf32>, !tosa.shape<4>) -> tensor<1x2x3x1xf32>
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %means = tosa.avg_pool2d %image, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, acc_type = f32}
    : (tensor<1x2x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %reversed = tosa.reverse %means {axis = 2 : i32} : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  %i4 = "tosa.const"() {values = dense<[1, -2, 7]> : tensor<3xi4>} : () -> tensor<3xi4>
  %f6 = "tosa.const"() {values = dense<[1.0, 2.0, -3.0, 0.5, 1.5]> : tensor<5xf6E2M3FN>} : () -> tensor<5xf6E2M3FN>
  %i48 = "tosa.const"() {values = dense<[-2, 5000000000]> : tensor<2xi48>} : () -> tensor<2xi48>
  %i1 = "tosa.const"() {values = dense<[true, false, true]> : tensor<3xi1>} : () -> tensor<3xi1>
  return %clamped, %reversed, %i4, %f6, %i48, %i1
    : tensor<2xf16>, tensor<1x1x2x1xf32>, tensor<3xi4>, tensor<5xf6E2M3FN>, tensor<2xi48>, tensor<3xi1>
}
