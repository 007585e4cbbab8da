// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --canonicalize --print-syntax=generic | runner run - | FileCheck %s --match-full-lines
// The values follow from the definitions in MLIR's GPUOps.td, with subgroups of 32 lanes.

!shared = memref<64xi32, #gpu.address_space<workgroup>>

module attributes {gpu.container_module} {
  gpu.module @device {
    func.func @wait() {
      gpu.barrier
      return
    }

    // Each block adds up its 64 global ids, by halving in workgroup memory.
    gpu.func @tree(%sums: memref<?xi32>) workgroup(%tile : !shared) private(%own : memref<i32, #gpu.address_space<private>>)
        kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c7 = arith.constant 7 : index
      %thread = gpu.thread_id x upper_bound 64
      %size = gpu.block_dim x
      %global = gpu.global_id x
      %id = arith.index_cast %global : index to i32
      memref.store %id, %own[] : memref<i32, #gpu.address_space<private>>
      gpu.barrier
      %mine = memref.load %own[] : memref<i32, #gpu.address_space<private>>
      memref.store %mine, %tile[%thread] : !shared
      scf.for %level = %c1 to %c7 step %c1 {
        func.call @wait() : () -> ()
        %half = arith.shrui %size, %level : index
        %is_active = arith.cmpi ult, %thread, %half : index
        scf.if %is_active {
          %partner = arith.addi %thread, %half : index
          %a = memref.load %tile[%thread] : !shared
          %b = memref.load %tile[%partner] : !shared
          %sum = arith.addi %a, %b : i32
          memref.store %sum, %tile[%thread] : !shared
        }
      }
      %is_first = arith.cmpi eq, %thread, %c0 : index
      scf.if %is_first {
        %block = gpu.block_id x
        %total = memref.load %tile[%c0] : !shared
        memref.store %total, %sums[%block] : memref<?xi32>
      }
      gpu.return
    }
  }

  // CHECK: ( 2016, 6112, -1 )
  func.func @outlined() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c64 = arith.constant 64 : index
    %zero = arith.constant 0 : i32
    %unset = arith.constant -1 : i32
    gpu.set_default_device %zero
    %host = memref.alloc(%c3) : memref<?xi32>
    %any = memref.cast %host : memref<?xi32> to memref<*xi32>
    gpu.host_register %any : memref<*xi32>
    %t0 = gpu.wait async
    %sums, %t1 = gpu.alloc async [%t0] (%c3) : memref<?xi32>
    %t2 = gpu.memset async [%t1] %sums, %unset : memref<?xi32>, i32
    %t3 = gpu.launch_func async [%t2] @device::@tree blocks in (%c2, %c1, %c1) threads in (%c64, %c1, %c1) args(%sums : memref<?xi32>)
    %t4 = gpu.memcpy async [%t3] %host, %sums : memref<?xi32>, memref<?xi32>
    gpu.wait [%t4]
    gpu.dealloc %sums : memref<?xi32>
    gpu.host_unregister %any : memref<*xi32>
    %all = vector.load %host[%c0] : memref<?xi32>, vector<3xi32>
    vector.print %all : vector<3xi32>
    return
  }

  // A block of 8 by 5 threads has a whole subgroup and one of 8 lanes. Thread [5, 4] is number 37.
  // CHECK-NEXT: lane 5 of subgroup 1 of 2, size 32, grid 1
  // CHECK-NEXT: sum 780, xor 0, subgroup 284, cluster 39
  // CHECK-NEXT: xor 38, up 34, down 0, idx 35, rotated 32, first 32, lane 35
  // CHECK-NEXT: shared 39
  func.func @subgroups() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %c8 = arith.constant 8 : index
    %c39 = arith.constant 39 : index
    %three = arith.constant 3 : i32
    %eight = arith.constant 8 : i32
    %chosen = arith.constant 37 : i32
    %bytes = arith.constant 160 : i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c8, %sy = %c5, %sz = %c1)
        dynamic_shared_memory_size %bytes {
      %row = arith.muli %y, %sx : index
      %number = arith.addi %row, %x : index
      %n = arith.index_cast %number : index to i32
      %raw = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %cells = memref.view %raw[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<40xi32, #gpu.address_space<workgroup>>
      memref.store %n, %cells[%number] : memref<40xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %sum = gpu.all_reduce add %n uniform {} : (i32) -> i32
      %parity = gpu.all_reduce %n {
      ^bb0(%a: i32, %b: i32):
        %c = arith.xori %a, %b : i32
        gpu.yield %c : i32
      } : (i32) -> i32
      %part = gpu.subgroup_reduce add %n uniform : (i32) -> i32
      %cluster = gpu.subgroup_reduce maxui %n cluster(size = 2, stride = 2) : (i32) -> i32
      %xor, %v0 = gpu.shuffle xor %n, %three, %eight : i32
      %up, %v1 = gpu.shuffle up %n, %three, %eight : i32
      %down, %has_source = gpu.shuffle down %n, %three, %eight : i32
      %idx, %v3 = gpu.shuffle idx %n, %three, %eight : i32
      %rotated, %v4 = gpu.rotate %n, 3, 8 : i32
      %first = gpu.subgroup_broadcast %n, first_active_lane : i32
      %third = gpu.subgroup_broadcast %n, specific_lane %three : i32
      %is_chosen = arith.cmpi eq, %n, %chosen : i32
      scf.if %is_chosen {
        %lane = gpu.lane_id
        %subgroup = gpu.subgroup_id : index
        %count = gpu.num_subgroups : index
        %size = gpu.subgroup_size : index
        %grid = gpu.grid_dim y
        %valid = arith.extui %has_source : i1 to i32
        %last = memref.load %cells[%c39] : memref<40xi32, #gpu.address_space<workgroup>>
        gpu.printf "lane %lld of subgroup %lld of %lld, size %lld, grid %lld\n", %lane, %subgroup, %count, %size, %grid : index, index, index, index, index
        gpu.printf "sum %d, xor %d, subgroup %d, cluster %d\n", %sum, %parity, %part, %cluster : i32, i32, i32, i32
        gpu.printf "xor %d, up %d, down %d, idx %d, rotated %d, first %d, lane %d\n", %xor, %up, %valid, %idx, %rotated, %first, %third : i32, i32, i32, i32, i32, i32, i32
        gpu.printf "shared %d\n", %last : i32
      }
      gpu.terminator
    }
    return
  }

  func.func @main() {
    call @outlined() : () -> ()
    call @subgroups() : () -> ()
    return
  }
}
