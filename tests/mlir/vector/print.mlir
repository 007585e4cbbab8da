// RUN: runner run %s | FileCheck %s --match-full-lines
// The expected text is what mlir-runner 22 prints, given a bare `vector.print` in the generic form.

func.func @main() {
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  %signed_bits = vector.bitcast %bits : vector<2xi1> to vector<2xsi1>
  // CHECK: ( 1, 0 )
  vector.print %signed_bits : vector<2xsi1>
  %pairs = arith.constant dense<[-1, 0]> : vector<2xi2>
  %signed_pairs = vector.bitcast %pairs : vector<2xi2> to vector<2xsi2>
  // CHECK-NEXT: ( -1, 0 )
  vector.print %signed_pairs : vector<2xsi2>
  %unsigned_pairs = vector.bitcast %pairs : vector<2xi2> to vector<2xui2>
  // CHECK-NEXT: ( 3, 0 )
  vector.print %unsigned_pairs : vector<2xui2>
  // With no operand it ends a line, and the next op's results are not its operand.
  // CHECK-EMPTY:
  vector.print
  %low, %high = arith.mulsi_extended %pairs, %pairs : vector<2xi2>
  // CHECK-EMPTY:
  vector.print
  %both:2 = arith.mulsi_extended %pairs, %low : vector<2xi2>
  // CHECK-NEXT: ( -1, 0 )
  vector.print
    %both#0 : vector<2xi2>
  return
}
