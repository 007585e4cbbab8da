// RUN: runner test %s
// RUN: runner opt %s | runner test -

// A conversion leaves these casts between types that hold the same bits. The expected values are
// those bits: -3 in i8 is 256 - 3 in ui8.
builtin.module {
  func.func @unrealized_conversion_cast() {
    %index = arith.constant -5 : index
    %signless = arith.constant dense<[-3, 4]> : tensor<2xi8>
    %integer, %unsigned = builtin.unrealized_conversion_cast %index, %signless
      : index, tensor<2xi8> to i64, tensor<2xui8>
    %expected = arith.constant -5 : i64
    check.expect_eq %integer, %expected : i64
    check.expect_eq_const %unsigned, dense<[253, 4]> : tensor<2xui8>
    func.return
  }
}
