// RUN: runner opt %s --verify-diagnostics

// mlir-opt 22 rejects it too.
func.func @main() {
  // expected-error@+1 {{must be index}}
  %scale = "vector.vscale"() : () -> i32
  return
}
