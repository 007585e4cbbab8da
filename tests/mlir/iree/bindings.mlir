// RUN: runner run %s --input=2xi32=3,-4 --input=2xi32=0
// RUN: runner opt %s | runner run - --input=2xi32=3,-4 --input=2xi32=0
// A dispatch by itself. Its bindings are its arguments, in their own order.

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">, #hal.pipeline.binding<storage_buffer, Indirect>], flags = Indirect>

func.func @square() {
  %c0 = arith.constant 0 : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) alignment(64) offset(%c0) flags(Indirect) : memref<2xi32, #hal.descriptor_type<storage_buffer>>
  %in = hal.interface.binding.subspan layout(#layout) binding(0) flags("ReadOnly|Indirect") : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>> -> tensor<2xi32>
  %y = arith.muli %x, %x : tensor<2xi32>
  bufferization.materialize_in_destination %y in writable %out : (tensor<2xi32>, memref<2xi32, #hal.descriptor_type<storage_buffer>>) -> ()
  %written = bufferization.to_tensor %out : memref<2xi32, #hal.descriptor_type<storage_buffer>> to tensor<2xi32>
  check.expect_eq_const(%written, dense<[9, 16]> : tensor<2xi32>) : tensor<2xi32>
  return
}
