// RUN: runner run %s -e main --input=3xf32=1,2,3 | FileCheck %s
// RUN: runner opt %s | runner run - -e main --input=3xf32=1,2,3 | FileCheck %s
// RUN: runner opt %s --canonicalize --print-syntax=generic | runner run - -e main --input=3xf32=1,2,3 | FileCheck %s
// A program with a dispatch in each form, behind IREE's asynchronous ABI. The values are numpy's:
// `y = -x * x; y[1] = x[0]; y + 10`.
// CHECK: dense<[9.0, 11.0, 1.0]> : tensor<3xf32>

!source = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>
!target = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>

flow.executable private @executable {
  flow.executable.export public @square as("squared") workgroups(%n: index) -> (index, index, index) {
    %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)
    flow.return %x, %y, %z : index, index, index
  }
  builtin.module {
    func.func @square(%in: !source, %size: index, %out: !target) {
      %n = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
      %tied = flow.dispatch.tie_shape %in : !source{%n}
      %x = iree_tensor_ext.dispatch.tensor.load %tied, offsets = [0], sizes = [%n], strides = [1] : !source{%n} -> tensor<?xf32>
      %y = arith.mulf %x, %x : tensor<?xf32>
      iree_tensor_ext.dispatch.tensor.store %y, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !target{%n}
      return
    }
  }
}

ml_program.global private @bias(dense<10.0> : tensor<f32>) : tensor<f32>
ml_program.global private mutable @kept : tensor<f32>

util.func public @main$async(%view: !hal.buffer_view, %wait: !hal.fence, %signal: !hal.fence) -> !hal.buffer_view {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %imported = hal.tensor.import wait(%wait) => %view "x" : !hal.buffer_view -> tensor<?xf32>{%n}
  %x = iree_tensor_ext.compute_barrier.start %imported : tensor<?xf32>{%n} -> tensor<?xf32>
  %squares = flow.dispatch @executable::@squared[%n](%x, %n) : (tensor<?xf32>{%n}, index) -> tensor<?xf32>{%n}
  %negated = flow.dispatch.region -> (tensor<?xf32>{%n}) {
    %encoded = iree_encoding.set_encoding %squares : tensor<?xf32> -> tensor<?xf32, #iree_encoding.testing<>>
    %plain = iree_encoding.unset_encoding %encoded : tensor<?xf32, #iree_encoding.testing<>> -> tensor<?xf32>{%n}
    %0 = arith.negf %plain : tensor<?xf32>
    flow.return %0 : tensor<?xf32>
  }
  %patched = flow.dispatch.workgroups[%n](%x, %negated, %n) : (tensor<?xf32>{%n}, tensor<?xf32>{%n}, index) -> %negated{%n} =
      (%in: !source, %out: !both, %size: index) {
    %first = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [1], strides = [1] : !source{%size} -> tensor<f32>
    iree_tensor_ext.dispatch.tensor.store %first, %out, offsets = [1], sizes = [1], strides = [1] : tensor<f32> -> !both{%size}
    flow.return
  } count(%size: index) -> (index, index, index) {
    %cx, %cy, %cz = iree_tensor_ext.dispatch.workgroup_count_from_slice(%size)
    flow.return %cx, %cy, %cz : index, index, index
  }
  %constant = ml_program.global_load_const @bias : tensor<f32>
  ml_program.global_store @kept = %constant : tensor<f32>
  %kept = ml_program.global_load @kept : tensor<f32>
  %bias = tensor.extract %kept[] : tensor<f32>
  %biases = flow.tensor.splat %bias : tensor<?xf32>{%n}
  %sum = arith.addf %patched, %biases : tensor<?xf32>
  %y = iree_tensor_ext.compute_barrier.end %sum : tensor<?xf32>{%n} -> tensor<?xf32>
  %ready = hal.tensor.barrier join(%y : tensor<?xf32>) => %signal : !hal.fence
  %result = hal.tensor.export %ready "y" : tensor<?xf32>{%n} -> !hal.buffer_view
  util.return %result : !hal.buffer_view
}

util.func public @main(%view: !hal.buffer_view) -> !hal.buffer_view {
  %c0 = arith.constant 0 : index
  %forever = arith.constant -1 : i32
  %none = util.null : !hal.fence
  %device = hal.devices.get %c0 : !hal.device
  %fence = hal.fence.create device(%device : !hal.device) flags("None") : !hal.fence
  %result = util.call @main$async(%view, %none, %fence) : (!hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view
  hal.fence.signal<%fence : !hal.fence>
  %status = hal.fence.await until([%fence]) timeout_millis(%forever) flags("None") : i32
  util.return %result : !hal.buffer_view
}
