// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s --print-syntax=generic | runner opt - | FileCheck %s

// A valid op that Ulpwise reads and prints, but does not evaluate. tests/cli/refusals.rs runs the
// function, and expects a refusal of the op that it is named after.
// The CHECK lines also match what mlir-opt 22 prints.

// CHECK: %{{.*}} = vector.vscale
func.func @vector.vscale() -> index {
  %scale = vector.vscale
  return %scale : index
}
