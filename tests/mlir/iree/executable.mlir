// RUN: runner run %s -e scale --input=4xi32=1,2,3,4 --input=4xi32=0 --input=i32=-3 | FileCheck %s
// RUN: runner opt %s | runner run - -e scale --input=4xi32=1,2,3,4 --input=4xi32=0 --input=i32=-3 | FileCheck %s
// RUN: runner run %s -e place --input=3xi32=0 | FileCheck %s --check-prefix=PLACE
// RUN: runner run %s -e hinted --input=3xi32=0 | FileCheck %s --check-prefix=HINTED
// A dispatch runs once for each workgroup. A push constant that is a size or an offset keeps what is
// promised of it, and any other is an input.

#layout = #hal.pipeline.layout<constants = 3, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>

hal.executable private @kernels {
  hal.executable.variant public @cpu target(<"llvm-cpu", "embedded-elf-x86_64", {cpu = "generic"}>) {
    hal.executable.export public @scale ordinal(0) layout(#layout) count(%device: !hal.device, %size: index) -> (index, index, index) {
      %c1 = arith.constant 1 : index
      %pairs = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%size]
      hal.return %pairs, %c1, %c1 : index, index, index
    } <workgroup_size = [1 : index, 1 : index, 1 : index]>
    builtin.module {
      // CHECK: ( -3, -6, 0, 0 )
      // CHECK-NEXT: ( -3, -6, -9, -12 )
      func.func @scale() {
        %0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
        %1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
        %factor = hal.interface.constant.load layout(#layout) ordinal(2) : i32
        %2 = arith.index_castui %0 : i32 to index
        %3 = arith.index_castui %1 : i32 to index
        %4:2 = util.assume.int %2<umin = 1, umax = 5, udiv = 2>, %3[<umin = 64, umax = 64>, <umin = 0, umax = 0>] : index, index
        %size = iree_tensor_ext.dispatch.workload.ordinal %4#0, 0 : index
        %in = hal.interface.binding.subspan layout(#layout) binding(0) : memref<?xi32>{%size}
        %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%4#1) : memref<?xi32, strided<[1], offset: ?>>{%size}
        %id = hal.interface.workgroup.id[0] : index
        %first = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%id]
        %all = iree_codegen.load_from_buffer %in : memref<?xi32> -> tensor<?xi32>
        %x = tensor.extract_slice %all[%first] [2] [1] : tensor<?xi32> to tensor<2xi32>
        %factors = tensor.splat %factor : tensor<2xi32>
        %y = arith.muli %x, %factors : tensor<2xi32>
        %own = memref.subview %out[%first] [2] [1] : memref<?xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
        iree_codegen.store_to_buffer %y, %own : tensor<2xi32> into memref<2xi32, strided<[1], offset: ?>>
        %c0 = arith.constant 0 : index
        %so_far = vector.load %out[%c0] : memref<?xi32, strided<[1], offset: ?>>, vector<4xi32>
        vector.print %so_far : vector<4xi32>
        return
      }

      // PLACE: 3
      // PLACE-NEXT: 4
      // PLACE-NEXT: 5
      // PLACE-NOT: 6
      func.func @place() {
        %out = hal.interface.binding.subspan layout(#layout) binding(1) : memref<3xi32>
        %id = hal.interface.workgroup.id[1] : index
        %count = hal.interface.workgroup.count[1] : index
        %sum = arith.addi %id, %count : index
        %value = arith.index_cast %sum : index to i32
        memref.store %value, %out[%id] : memref<3xi32>
        vector.print %value : i32
        return
      }
      iree_codegen.dispatch_config @place workgroup_size = [1, 1, 1] {
      ^bb0(%device: !hal.device):
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        iree_codegen.yield %c1, %c3, %c1 : index, index, index
      }

      // HINTED: 0
      // HINTED-NEXT: 1
      // HINTED-NOT: 2
      func.func @hinted() {
        %out = hal.interface.binding.subspan layout(#layout) binding(1) : memref<3xi32>
        %id = hal.interface.workgroup.id[2] : index
        %c2 = arith.constant 2 : index
        %c7 = arith.constant 7 : i32
        memref.store %c7, %out[%id] : memref<3xi32>
        vector.print %id : index
        iree_codegen.workgroup_count_hint(1, 1, %c2)
        return
      }
    }
  }
}
