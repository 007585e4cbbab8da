// RUN: runner test %s
// RUN: runner opt %s | runner test -
// RUN: runner opt %s | FileCheck %s

// By Shardy's definition, a sharding says where elements are kept and changes none of them.

sdy.mesh @mesh = <["x"=2]>

// CHECK: sdy.reshard %{{.*}} <@mesh, [{"x"}, {}]> : tensor<2x2xi32>
// CHECK: sdy.sharding_group %{{.*}} group_id=7 : tensor<2x2xi32>
func.func @main() {
  %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %spread = sdy.reshard %x <@mesh, [{"x"}, {}]> : tensor<2x2xi32>
  sdy.sharding_group %spread group_id=7 : tensor<2x2xi32>
  check.expect_eq_const %spread, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  return
}
