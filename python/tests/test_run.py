"""`run`: arrays in and out, flags, errors, threads and signals. Expected values are numpy's."""

import gc
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import ulpwise

ADD = """
func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.addf %a, %b : tensor<?xf32>
  return %0 : tensor<?xf32>
}
"""
FOREVER = "func.func @main() {\n  cf.br ^loop\n^loop:\n  cf.br ^loop\n}"
X = np.float32([1, 2.5, -3])


def identity(ty: str) -> str:
    return f"func.func @f(%x: tensor<{ty}>) -> tensor<{ty}> {{ return %x : tensor<{ty}> }}"


def test_a_program_is_text_bytes_or_a_path(tmp_path: Path) -> None:
    path = tmp_path / "add.mlir"
    path.write_text(ADD)
    for program in (ADD, ADD.encode(), path, str(path)):
        assert ulpwise.run(program, X, X).tolist() == (X + X).tolist()


def test_other_text_never_names_a_file(tmp_path: Path) -> None:
    (tmp_path / "add.txt").write_text(ADD)
    with pytest.raises(ulpwise.Error):
        ulpwise.run(str(tmp_path / "add.txt"), X, X)


@pytest.mark.parametrize(
    "pair",
    "f16:float16 bf16:bfloat16 f32:float32 f64:float64 f8E4M3FN:float8_e4m3fn f8E5M2:float8_e5m2 "
    "f8E4M3B11FNUZ:float8_e4m3b11fnuz f8E8M0FNU:float8_e8m0fnu f6E2M3FN:float6_e2m3fn "
    "f4E2M1FN:float4_e2m1fn i4:int4 ui4:uint4 i8:int8 ui8:uint8 i64:int64 ui32:uint32 i1:bool "
    "complex<f32>:complex64 complex<f64>:complex128".split(),
)
def test_every_dtype_goes_in_and_comes_out(pair: str) -> None:
    ty, name = pair.split(":")
    dtype = np.dtype(getattr(ml_dtypes, name, name))
    is_unsigned = name.startswith("u") or name.endswith("e8m0fnu")
    given = np.array([[1, 2], [4, 1 if is_unsigned else -2]]).astype(dtype)
    got = ulpwise.run(identity(f"2x?x{ty}"), given)
    assert (got.dtype, got.tolist()) == (dtype, given.tolist())


def test_any_layout_gives_the_same_elements() -> None:
    base = np.arange(24, dtype=np.int16).reshape(4, 6)
    shifted = np.frombuffer(b"\0" + base.tobytes(), np.int16, offset=1).reshape(4, 6)
    spread = np.broadcast_to(base[0], (3, 6))
    for given in (base.T, base[::-1, ::2], base[1:], base.astype(">i2"), base[:0], shifted, spread):
        np.testing.assert_array_equal(ulpwise.run(identity("?x?xi16"), given), given)
    assert ulpwise.run(identity("i16"), np.int16(7)).shape == ()


def test_bytes_that_look_like_a_file_are_still_elements() -> None:
    given = np.frombuffer(b"\x93NUMPY\x01\x00", np.uint8)
    assert ulpwise.run(identity("?xui8"), given).tobytes() == given.tobytes()


def test_numbers_lists_and_strings_take_the_type_of_the_signature() -> None:
    got = ulpwise.run(ADD, [0.1, np.float32(2)], "2xf32=ones")
    assert got.tolist() == (np.float32([0.1, 2]) + 1).tolist()
    assert ulpwise.run(identity("f64"), 0.1) == 0.1
    assert ulpwise.run(identity("2xi1"), [True, False]).tolist() == [True, False]


def test_no_array_is_converted() -> None:
    with pytest.raises(ulpwise.UsageError, match="input 1 .*3xfloat64.*xf32"):
        ulpwise.run(ADD, X, np.float64(X))
    with pytest.raises(ulpwise.UsageError):
        ulpwise.run(identity("1xui8"), np.int8([-1]))
    with pytest.raises(ulpwise.UsageError, match="array of numbers"):
        ulpwise.run(ADD, X, {"x": X})


def test_a_result_shares_nothing_and_an_argument_is_never_written() -> None:
    program = """
    func.func @f(%x: tensor<3xf32>, %m: memref<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
      %zero = arith.constant 0.0 : f32
      linalg.fill ins(%zero : f32) outs(%m : memref<3xf32>)
      %y = arith.negf %x : tensor<3xf32>
      return %x, %y, %y : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
    }"""  # noqa: E501
    given = X.copy()
    same, first, second = ulpwise.run(program, given, given)
    gc.collect()
    same[:], first[:] = 9, 9
    assert (given.tolist(), second.tolist()) == (X.tolist(), (-X).tolist())


def test_printing_and_notes(capsys: pytest.CaptureFixture[str]) -> None:
    assert ulpwise.run("func.func @main(%x: i8) {\n vector.print %x : i8\n return\n}", 7) is None
    assert capsys.readouterr().out == "7\n"
    with pytest.warns(ulpwise.Note, match="generated from seed 3"):
        ulpwise.run(ADD, seed=3)


def test_flags_are_keyword_arguments() -> None:
    total = """
    func.func @sum(%x: tensor<3000xf16>) -> tensor<1xf16> {
      %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<3000xf16>) -> tensor<1xf16>
      return %0 : tensor<1xf16>
    }"""
    ones = np.ones(3000, np.float16)
    # Past 2048, adding 1 in f16 changes nothing.
    assert ulpwise.run(total + ADD, ones, function="sum", passes="cse") == 2048
    assert ulpwise.run(total, ones, accumulator="f32", threads=None) == 3000
    with pytest.raises(ulpwise.UsageError, match="max-steps"):
        ulpwise.run(total, ones, max_step=1)
    with pytest.raises(ulpwise.Error, match="no-such-flag"):
        ulpwise.run(total, ones, no_such_flag=1)
    with pytest.raises(ulpwise.InvalidError):
        ulpwise.run(total, ones, expected_output=np.float16([3000]))


def test_errors_have_a_class_a_code_and_a_place() -> None:
    with pytest.raises(ulpwise.InvalidError, match="%missing") as caught:
        ulpwise.run("func.func @main() -> i32 {\n  return %missing : i32\n}")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.line, error.column, error.code) == (2, 10, "syntax")
    with pytest.raises(ulpwise.LimitError):
        ulpwise.run(FOREVER, max_steps=1000)
    with pytest.raises(ulpwise.UsageError, match="cannot read"):
        ulpwise.run(Path("no such file"))


@pytest.mark.skipif(os.name != "posix", reason="it sends itself a signal")
def test_other_threads_run_and_ctrl_c_stops_a_call() -> None:
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ulpwise.run(FOREVER, max_steps=2**62)
    signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - start < 20
    assert ulpwise.run(ADD, X, X).tolist() == (X + X).tolist()
