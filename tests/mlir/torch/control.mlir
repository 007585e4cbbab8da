// Control flow, lists and notes on sizes. The values are those of the Python in each comment.

func.func private @expect(%got: !torch.int, %expected: !torch.int) {
  %a = torch_c.to_i64 %got
  %b = torch_c.to_i64 %expected
  check.expect_eq(%a, %b) : i64
  return
}

// total = 0
// for i in range(100):
//     total += i if i % 2 else 10
//     if total > 21: break
func.func @loop_with_a_branch() {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int10 = torch.constant.int 10
  %int21 = torch.constant.int 21
  %int24 = torch.constant.int 24
  %int100 = torch.constant.int 100
  %true = torch.constant.bool true
  %result = torch.prim.Loop %int100, %true, init(%int0) {
  ^bb0(%i: !torch.int, %total: !torch.int):
    %rest = torch.aten.remainder.int %i, %int2 : !torch.int, !torch.int -> !torch.int
    %is_odd = torch.aten.Bool.int %rest : !torch.int -> !torch.bool
    %term = torch.prim.If %is_odd -> (!torch.int) {
      torch.prim.If.yield %i : !torch.int
    } else {
      torch.prim.If.yield %int10 : !torch.int
    }
    %next = torch.aten.add.int %total, %term : !torch.int, !torch.int -> !torch.int
    %goes_on = torch.aten.le.int %next, %int21 : !torch.int, !torch.int -> !torch.bool
    torch.prim.Loop.condition %goes_on, iter(%next : !torch.int)
  } : (!torch.int, !torch.bool, !torch.int) -> !torch.int
  call @expect(%result, %int24) : (!torch.int, !torch.int) -> ()
  return
}

// if x is None: raise Exception("absent")
func.func @optional_values() {
  %none = torch.constant.none
  %int5 = torch.constant.int 5
  %x = torch.derefine %int5 : !torch.int to !torch.optional<int>
  %is_absent = torch.aten.__is__ %x, %none : !torch.optional<int>, !torch.none -> !torch.bool
  %is_there = torch.aten.__isnot__ %x, %none : !torch.optional<int>, !torch.none -> !torch.bool
  torch.runtime.assert %is_there, "absent"
  %unused = torch.prim.Uninitialized : !torch.int
  %y = torch.prim.If %is_absent -> (!torch.int) {
    %message = torch.constant.str "absent"
    torch.prim.RaiseException %message, %none : !torch.str, !torch.none
    torch.prim.If.yield %unused : !torch.int
  } else {
    %held = torch.prim.unchecked_cast %x : !torch.optional<int> -> !torch.int
    torch.prim.If.yield %held : !torch.int
  }
  call @expect(%y, %int5) : (!torch.int, !torch.int) -> ()
  return
}

// a = list(([1, 2] + [1, 2])[1::2]); (len(a), a[-1])[1]
func.func @lists() {
  %none = torch.constant.none
  %int-1 = torch.constant.int -1
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %pair = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %both = torch.aten.add.t %pair, %pair : !torch.list<int>, !torch.list<int> -> !torch.list<int>
  %odd = torch.aten.slice.t %both, %int1, %none, %int2 : !torch.list<int>, !torch.int, !torch.none, !torch.int -> !torch.list<int>
  %a = torch.aten.list.t %odd : !torch.list<int> -> !torch.list<int>
  %length = torch.aten.len.t %a : !torch.list<int> -> !torch.int
  %last = torch.aten.__getitem__.t %a, %int-1 : !torch.list<int>, !torch.int -> !torch.int
  %tuple = torch.prim.TupleConstruct %length, %last : !torch.int, !torch.int -> !torch.tuple<int, int>
  %second = torch.prim.TupleIndex %tuple, %int1 : !torch.tuple<int, int>, !torch.int -> !torch.int
  call @expect(%length, %int2) : (!torch.int, !torch.int) -> ()
  call @expect(%second, %int2) : (!torch.int, !torch.int) -> ()
  return
}

// x.view(x.size(0) // 2, -1).size(1)
func.func private @halved(%x: !torch.vtensor<[?],f32>) -> !torch.int {
  %s0 = torch.symbolic_int "s0" {min_val = 2, max_val = 100} : !torch.int
  torch.bind_symbolic_shape %x, [%s0], affine_map<()[s0] -> (s0)> : !torch.vtensor<[?],f32>
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %size = torch.aten.size.int %x, %int0 : !torch.vtensor<[?],f32>, !torch.int -> !torch.int
  %half = torch.aten.floordiv.int %size, %int2 : !torch.int, !torch.int -> !torch.int
  %sizes = torch.prim.ListConstruct %half, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y = torch.aten.view %x, %sizes : !torch.vtensor<[?],f32>, !torch.list<int> -> !torch.vtensor<[?,?],f32>
  %width = torch.aten.size.int %y, %int-1 : !torch.vtensor<[?,?],f32>, !torch.int -> !torch.int
  return %width : !torch.int
}

func.func @dynamic_sizes_and_devices() {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %literal = torch.tensor.literal(dense<1.0> : tensor<6xf32>) : !torch.tensor<[6],f32>
  %value = torch.copy.to_vtensor %literal : !torch.vtensor<[6],f32>
  %mutable = torch.copy.to_tensor %value : !torch.tensor<[6],f32>
  %moved = torch.aten.cuda %value : !torch.vtensor<[6],f32> -> !torch.vtensor<[?],f32>
  %six = call @halved(%moved) : (!torch.vtensor<[?],f32>) -> !torch.int
  call @expect(%six, %int2) : (!torch.int, !torch.int) -> ()
  %three = torch.vtensor.literal(dense<1.0> : tensor<3xf32>) : !torch.vtensor<[?],f32>
  %width = call @halved(%three) : (!torch.vtensor<[?],f32>) -> !torch.int
  call @expect(%width, %int3) : (!torch.int, !torch.int) -> ()
  %layout = torch.prim.layout %mutable : !torch.tensor<[6],f32> -> !torch.int
  call @expect(%layout, %int0) : (!torch.int, !torch.int) -> ()
  %cpu = torch.constant.device "cpu"
  %device = torch.prim.device %mutable : !torch.tensor<[6],f32> -> !torch.Device
  %is_cpu = torch.aten.eq.device %device, %cpu : !torch.Device, !torch.Device -> !torch.bool
  torch.runtime.assert %is_cpu, "is elsewhere"
  return
}
