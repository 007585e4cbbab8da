// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --mlir-print-op-generic | runner run - | FileCheck %s --match-full-lines
// RUN: runner opt %s --canonicalize | runner run - | FileCheck %s --match-full-lines

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = arith.constant 84 : index
  %b = arith.constant 36 : index

  // Euclid's algorithm. The regions take their values in different orders.
  // CHECK: 12
  %gcd:2 = scf.while (%x = %a, %y = %b) : (index, index) -> (index, index) {
    %more = arith.cmpi ne, %y, %c0 : index
    scf.condition(%more) %y, %x : index, index
  } do {
  ^bb0(%y: index, %x: index):
    %rest = arith.remui %x, %y : index
    scf.yield %y, %rest : index, index
  }
  vector.print %gcd#1 : index

  // CHECK-NEXT: 84
  // CHECK-NEXT: 4
  // CHECK-NEXT: 36
  // CHECK-NEXT: 4
  scf.for %i = %c0 to %c4 step %c1 {
    %chosen = scf.index_switch %i -> index
    case 2 { scf.yield %b : index }
    case 0 { scf.yield %a : index }
    default { scf.yield %c4 : index }
    vector.print %chosen : index
  }

  // CHECK-NEXT: 36
  %left = scf.execute_region -> index {
    %is_less = arith.cmpi ult, %a, %gcd#1 : index
    cf.cond_br %is_less, ^less, ^more
  ^less:
    scf.yield %a : index
  ^more:
    scf.yield %b : index
  }
  vector.print %left : index

  // With i in {0, 2} and j in {1, 2, 3}, the i + j sum to 18, and the j multiply to 36.
  // CHECK-NEXT: 18
  // CHECK-NEXT: 36
  %totals:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%c4, %c4) step (%c2, %c1) init (%c0, %c1) -> (index, index) {
    %both = arith.addi %i, %j : index
    scf.reduce(%both, %j : index, index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }, {
    ^bb0(%x: index, %y: index):
      %product = arith.muli %x, %y : index
      scf.reduce.return %product : index
    }
  }
  vector.print %totals#0 : index
  vector.print %totals#1 : index

  // Up to LLVM 17 a reduction was not the terminator.
  // CHECK-NEXT: 6
  %old = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%c0) -> index {
    scf.reduce(%i) : index {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
    scf.yield
  }
  vector.print %old : index

  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  scf.forall (%i, %j) in (1, %c2) {
    vector.print %j : index
  }

  // CHECK-NEXT: ( 9, 1, 1, 9, 4, 4 )
  %nines = arith.constant dense<9> : tensor<6xindex>
  %filled = scf.forall (%i) = (1) to (6) step (3) shared_outs(%out = %nines) -> tensor<6xindex> {
    %pair = tensor.splat %i : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %pair into %out[%i] [2] [1] : tensor<2xindex> into tensor<6xindex>
    }
  }
  %all = vector.transfer_read %filled[%c0], %c0 : tensor<6xindex>, vector<6xindex>
  vector.print %all : vector<6xindex>
  return
}
