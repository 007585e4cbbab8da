// Each iteration needs the one before it, so nothing here can use vectors.
func.func @main(%start: f16) -> f16 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = arith.constant 200000 : index
  %decay = arith.constant 0.75 : f16
  %end = scf.for %i = %zero to %count step %one iter_args(%x = %start) -> (f16) {
    %decayed = arith.mulf %x, %decay : f16
    %next = arith.subf %start, %decayed : f16
    scf.yield %next : f16
  }
  return %end : f16
}
