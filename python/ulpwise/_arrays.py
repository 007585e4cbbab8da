"""numpy's arrays as bytes, and back. Only this module imports numpy, so `runner` starts quickly."""

from typing import Any

import numpy as np

from ulpwise._errors import UnsupportedError, UsageError
from ulpwise._native import Elements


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


def take(shape: list[int], dtype: str | None, elements: Elements) -> np.ndarray[Any, Any]:
    """A result as an array that owns `elements`."""
    if dtype is None:
        raise UnsupportedError("a result has an element type that numpy and ml_dtypes lack")
    if dtype not in np.sctypeDict:
        import ml_dtypes  # noqa: F401  Importing it teaches numpy the names of its types.
    return np.asarray(elements).view(dtype).reshape(shape)
