!i = tensor<i32>
!v = tensor<2xi32>

func.func @factorial() {
  %one = stablehlo.constant dense<1> : !i
  %five = stablehlo.constant dense<5> : !i
  %r:2 = stablehlo.while(%n = %five, %product = %one) : !i, !i
  cond {
    %more = stablehlo.compare GT, %n, %one, SIGNED : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %less = stablehlo.subtract %n, %one : !i
    %next = stablehlo.multiply %product, %n : !i
    stablehlo.return %less, %next : !i, !i
  }
  check.expect_eq_const %r#1, dense<120> : !i
  return
}

func.func @an_index_out_of_range_picks_the_last_branch() {
  %index = stablehlo.constant dense<-3> : !i
  %no = stablehlo.constant dense<false> : tensor<i1>
  %r = "stablehlo.case"(%index) ({
    stablehlo.return %index : !i
  }, {
    %inner = "stablehlo.if"(%no) ({
      stablehlo.return %index : !i
    }, {
      %size = stablehlo.abs %index : !i
      stablehlo.return %size : !i
    }) : (tensor<i1>) -> !i
    stablehlo.return %inner : !i
  }) : (!i) -> !i
  check.expect_eq_const %r, dense<3> : !i
  return
}

func.func private @twice(%a: !v) -> !v {
  %r = stablehlo.add %a, %a : !v
  return %r : !v
}

func.func @tuples_tokens_and_composites() {
  %a = stablehlo.constant dense<[1, 2]> : !v
  %first = stablehlo.create_token : !stablehlo.token
  %token = stablehlo.after_all %first, %first : !stablehlo.token
  %pair = stablehlo.tuple %token, %a : tuple<!stablehlo.token, !v>
  %b = stablehlo.get_tuple_element %pair[1] : (tuple<!stablehlo.token, !v>) -> !v
  %c = stablehlo.custom_call @Sharding(%b) {mhlo.sharding = "{replicated}"} : (!v) -> !v
  %d = sdy.sharding_constraint %c <@mesh, [{"x"}]> : !v
  %r = stablehlo.composite "my.twice" %d {decomposition = @twice} : (!v) -> !v
  check.expect_eq_const %r, dense<[2, 4]> : !v
  %id = stablehlo.replica_id : tensor<ui32>
  check.expect_eq_const %id, dense<0> : tensor<ui32>
  return
}

sdy.mesh @mesh = <["x"=1]>

func.func @map_flat_and_step_by_step() {
  %a = stablehlo.constant dense<[1, 2]> : !v
  %b = stablehlo.constant dense<[10, 30]> : !v
  %flat = "stablehlo.map"(%a, %b) ({
  ^bb0(%x: !i, %y: !i):
    %gap = stablehlo.subtract %y, %x : !i
    stablehlo.return %gap : !i
  }) {dimensions = array<i64: 0>} : (!v, !v) -> !v
  %r = "stablehlo.map"(%flat) ({
  ^bb0(%x: !i):
    %kept = stablehlo.optimization_barrier %x : !i
    %negated = stablehlo.negate %kept : !i
    stablehlo.return %negated : !i
  }) {dimensions = array<i64: 0>} : (!v) -> !v
  check.expect_eq_const %r, dense<[-9, -28]> : !v
  return
}
