// RUN: runner opt %s --verify-diagnostics --tosa-attach-target="specification_version=1.1.draft profiles=pro_int extensions=controlflow,dynamic" --tosa-validate=strict-op-spec-alignment
// RUN: runner opt %s --tosa-infer-shapes --tosa-attach-target="profiles=pro_int extensions=controlflow" --tosa-validate=strict-op-spec-alignment

func.func @open_size(%c: tensor<i1>, %x: tensor<3xi32>) -> tensor<3xi32> {
  // expected-error@+1 {{yields 'tensor<?xi32>' for the result 'tensor<3xi32>'}}
  %0 = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<3xi32>):
    %1 = tosa.abs %a : (tensor<3xi32>) -> tensor<?xi32>
    tosa.yield %1 : tensor<?xi32>
  }, {
  ^bb0(%a: tensor<3xi32>):
    tosa.yield %a : tensor<3xi32>
  }) : (tensor<i1>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
