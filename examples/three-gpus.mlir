// One product, three GPUs, three answers.
//
// The products are 2^24, -2^24, 1 and 0.75, and a CPU adds them up to 1.75.
// A tensor core first aligns them all to the largest, and cuts off what lies
// too far below it. A V100 keeps 23 bits, an A100 24 and an H100 25.
// So they count in steps of 2, 1 and 0.5, and give 0, 1 and 1.5.
//
// Pick another arithmetic, or change 4096 to 2048.

func.func @main() -> tensor<1x1xf32> {
  %a = stablehlo.constant dense<[[4096.0, -4096.0, 1.0, 0.75]]> : tensor<1x4xf16>
  %b = stablehlo.constant dense<[[4096.0], [4096.0], [1.0], [1.0]]> : tensor<4x1xf16>
  %c = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<1x4xf16>, tensor<4x1xf16>) -> tensor<1x1xf32>
  return %c : tensor<1x1xf32>
}

// RUN: runner run %s --like=h100 | FileCheck %s
// RUN: runner run %s --like=a100 | FileCheck %s --check-prefix=A100
// RUN: runner run %s --like=v100 | FileCheck %s --check-prefix=V100
// RUN: runner run %s | FileCheck %s --check-prefix=CPU
// CHECK: 1.5]]> : tensor<1x1xf32>
// A100: 1.0]]> : tensor<1x1xf32>
// V100: 0.0]]> : tensor<1x1xf32>
// CPU: 1.75]]> : tensor<1x1xf32>
