"""numpy's arrays as bytes, and back. It is imported only on demand, so `runner` starts quickly."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ulpwise._errors import UnsupportedError, UsageError
from ulpwise._native import Elements

NARROW_FLOATS = ("bfloat16", "float8_")
"""numpy and PyTorch cannot exchange these types, but name them alike, so they go as their bits."""


def lend(value: object) -> tuple[str, memoryview]:
    """An array's type, as in `2x3xbfloat16`, and its bytes.

    These are its own, unless it is strided or big-endian.
    """
    array = np.asarray(value)
    if array.dtype.kind not in "biufcV" or array.dtype.fields:
        raise UsageError(f"expected an array of numbers, found one of {array.dtype}")
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder())
    spelling = "x".join([*map(str, array.shape), array.dtype.name])
    return spelling, np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def from_torch(tensor: Any) -> Any:
    """A PyTorch tensor as an array, which shares its elements if it is on the CPU."""
    name = str(tensor.dtype).removeprefix("torch.")
    if not name.startswith(NARROW_FLOATS):
        return tensor.numpy(force=True)
    import ml_dtypes

    bits = tensor.detach().contiguous().reshape(-1).view(sys.modules["torch"].uint8)
    return bits.numpy(force=True).view(getattr(ml_dtypes, name)).reshape(tensor.shape)


def take(shape: list[int], dtype: str | None, elements: Elements) -> np.ndarray[Any, Any]:
    """A result as an array that owns `elements`."""
    if dtype is None:
        raise UnsupportedError("a result has an element type that numpy and ml_dtypes lack")
    if dtype not in np.sctypeDict:
        import ml_dtypes  # noqa: F401  Importing it teaches numpy the names of its types.
    return np.asarray(elements).view(dtype).reshape(shape)


@contextmanager
def saving(inputs: Sequence[Any]) -> Iterator[list[str]]:
    """Gives `--save-argument` a file for each array, and then writes back those that changed."""
    arrays = {at: it for at, it in enumerate(inputs) if isinstance(it, np.ndarray)}
    if not arrays:
        yield []
        return
    with tempfile.TemporaryDirectory() as folder:
        yield [f"{at}=@{Path(folder, f'{at}.bin')}" for at in arrays]
        for at, array in arrays.items():
            ended = Path(folder, f"{at}.bin").read_bytes()
            native = array.dtype.newbyteorder("=") if not array.dtype.isnative else array.dtype
            if ended != lend(array)[1]:
                array[...] = np.frombuffer(ended, native).reshape(array.shape)
