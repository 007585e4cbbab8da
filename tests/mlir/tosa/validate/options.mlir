// RUN: runner opt %s --tosa-attach-target="profiles=pro_fp,pro_int extensions=int4,fft level=none" --tosa-validate="allow-invalid-op-datatype-combinations validate-function-signature=false" | FileCheck %s
// RUN: runner opt %s --pass-pipeline='builtin.module(tosa-attach-target{level=none profiles={pro_fp, pro_int} extensions=int4,fft})' | FileCheck %s
// RUN: not runner opt %s --tosa-validate 2>&1 | FileCheck %s --check-prefix=OP
// RUN: not runner opt %s --tosa-validate=validate-function-signature 2>&1 | FileCheck %s --check-prefix=SIGNATURE
// RUN: not runner opt %s --tosa-validate=allow-invalid-op-datatype-combinations 2>&1 | FileCheck %s --check-prefix=SIGNATURE

// CHECK: #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp, pro_int], extensions = [int4, fft]>
// OP: 'tosa.exp' op illegal
// SIGNATURE: input argument 2 is 'f32'
func.func @main(%i: tensor<2xi32>, %b: tensor<2xbf16>, %scalar: f32) {
  %0 = tosa.exp %i : (tensor<2xi32>) -> tensor<2xi32>
  // Only strict validation asks for the extension.
  %1 = tosa.exp %b : (tensor<2xbf16>) -> tensor<2xbf16>
  return
}
