"""Triton kernels as programs. The expected values are numpy's."""

from typing import Any

import ml_dtypes
import numpy as np
import pytest

import ulpwise

triton = pytest.importorskip("triton")
tl = pytest.importorskip("triton.language")


@triton.jit
def scale(x, out, n, stride, factor, BLOCK: tl.constexpr, MASKED: tl.constexpr = True):  # noqa: ANN001, ANN201
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    values = tl.load(x + i * stride, (i < n) if MASKED else None)
    tl.store(out + i, values * factor, i < n)


@triton.jit
def shift(x, out):  # noqa: ANN001, ANN201
    i = tl.arange(0, 4)
    tl.store(out + i, (tl.load(x + i) + 2048) - 2048)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
@pytest.mark.parametrize("stride", [1, 3])
def test_a_kernel_writes_to_its_arrays(dtype: Any, stride: int) -> None:
    x, whole = np.arange(6 * stride).astype(dtype)[::stride], np.zeros(8, dtype)
    grid = lambda meta: (triton.cdiv(6, meta["BLOCK"]),)  # noqa: E731
    assert ulpwise.run(scale, x, whole[1:7], 6, stride, 0.5, BLOCK=4, grid=grid) is None
    assert whole.tolist() == [0, *(x.astype(float) / 2), 0]


def test_a_fault_names_the_program_the_lane_and_the_line() -> None:
    x, out = np.ones(6, np.float32), np.zeros(6, np.float32)
    with pytest.raises(ulpwise.InvalidError, match=r"(?s)lane 2.*program 1.*test_triton\.py:18"):
        ulpwise.run(scale, x, out, 6, 1, 2.0, BLOCK=4, MASKED=False, grid=2, num_warps=1)
    assert not out.any()


def test_a_kernel_is_explained_and_judged() -> None:
    x, out = np.full(4, 0.5, np.float16), np.ones(4, np.float16)
    assert ulpwise.explain(shift, x, out, grid=1).accuracy == "inaccurate"
    ulpwise.testing.assert_plausible(np.zeros(4, np.float16), shift, x, out, grid=1)
    with pytest.raises(AssertionError, match="unexplained"):
        ulpwise.testing.assert_plausible(np.full(4, 99, np.float16), shift, x, out, grid=1)


def test_what_cannot_be_launched_is_refused() -> None:
    x = np.ones(4, np.float16)
    with pytest.raises(ulpwise.UsageError, match="grid"):
        ulpwise.run(shift, x, x.copy())
    with pytest.raises(ulpwise.UnsupportedError, match="share memory"):
        ulpwise.run(shift, x, x, grid=1)
