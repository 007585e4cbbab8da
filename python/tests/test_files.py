"""Files that numpy and safetensors wrote, and how much memory large inputs take."""

import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

import ulpwise

SCALE = """
func.func @main(%x: tensor<2xbf16>, %n: tensor<2xi8>) -> (tensor<2xbf16>, tensor<2xi8>) {
  %w = arith.constant dense_resource<fc.weight> : tensor<2xbf16>
  %0 = arith.mulf %x, %w : tensor<2xbf16>
  return %0, %n : tensor<2xbf16>, tensor<2xi8>
}
"""


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_arguments_from_npz_and_weights_from_safetensors(tmp_path: Path, save) -> None:
    x, w = np.array([[1.5, 3], [2, -7]], ml_dtypes.bfloat16)
    save(tmp_path / "all.npz", z=x, a=np.int8([4, -5]))
    save_file({"other": np.int8([1]), "fc.weight": w}, tmp_path / "w.safetensors", {"a": "b"})
    got = ulpwise.run(SCALE, tmp_path / "all.npz", weights=tmp_path / "w.safetensors")
    assert [each.tolist() for each in got] == [(x * w).tolist(), [4, -5]]


COUNT = 32 << 20
TYPE = f"tensor<{COUNT}xi32>"
LAST = f"""
func.func @main(ARGUMENT) -> i32 {{
  CONSTANT
  %last = arith.constant {COUNT - 1} : index
  %0 = tensor.extract %w[%last] : {TYPE}
  return %0 : i32
}}
"""
MEASURE = """
import pathlib, re, sys, numpy, ulpwise
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10
program, path = sys.argv[1], pathlib.Path(sys.argv[2])
array = numpy.load(path) if path.suffix == ".npy" else path
before = peak()
got = ulpwise.run(program, weights=path) if "resource" in program else ulpwise.run(program, array)
print(got, peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("name, most", [("w.npy", 0.3), ("w.safetensors", 0.3), ("w.npz", 1.3)])
def test_a_large_array_is_never_in_memory_twice(tmp_path: Path, name: str, most: float) -> None:
    array, path = np.arange(COUNT, dtype=np.int32), tmp_path / name
    if name == "w.safetensors":
        save_file({"w": array}, path)
        argument, constant = "", f"%w = arith.constant dense_resource<w> : {TYPE}"
    else:
        (np.save if name == "w.npy" else np.savez)(path, array)
        argument, constant = f"%w: {TYPE}", ""
    program = LAST.replace("ARGUMENT", argument).replace("CONSTANT", constant)
    printed = subprocess.check_output([sys.executable, "-Ic", MEASURE, program, path])
    path.unlink()
    last, growth = map(int, printed.split())
    assert last == COUNT - 1
    assert growth < most * array.nbytes
