// RUN: runner run %s | FileCheck %s
// What `jax.debug.print` becomes. Its format stays in Python.

// CHECK: dense<[3, -4]> : tensor<2xi32>
func.func @main() {
  %x = stablehlo.constant dense<[3, -4]> : tensor<2xi32>
  stablehlo.custom_call @xla_ffi_python_cpu_callback(%x) {backend_config = "", has_side_effect = true, mhlo.backend_config = {index = 0 : ui64}} : (tensor<2xi32>) -> ()
  return
}
