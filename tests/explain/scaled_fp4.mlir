// One scale serves values of very different sizes.
// INPUT: 4xf32=0.1 1 3 200
func.func @main(%x: vector<4xf32>) -> vector<4xf32> {
  %s = arith.constant dense<32.0> : vector<4xf8E8M0FNU>
  %q = arith.scaling_truncf %x, %s : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN> // BLAME underflow
  %r = arith.scaling_extf %q, %s : vector<4xf4E2M1FN>, vector<4xf8E8M0FNU> to vector<4xf32>
  return %r : vector<4xf32>
}
