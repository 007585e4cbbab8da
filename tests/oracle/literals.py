"""Writes NumPy arrays as MLIR constants and as checks."""

import numpy as np
from numpy.typing import NDArray

ELEMENTS = {
    "bool": "i1",
    "bfloat16": "bf16",
    "float8_e4m3fn": "f8E4M3FN",
    "float8_e4m3fnuz": "f8E4M3FNUZ",
    "float8_e5m2": "f8E5M2",
    "float8_e5m2fnuz": "f8E5M2FNUZ",
    "float8_e8m0fnu": "f8E8M0FNU",
    "float4_e2m1fn": "f4E2M1FN",
    "complex64": "complex<f32>",
    "complex128": "complex<f64>",
}


def element(array: NDArray) -> str:
    name = array.dtype.name
    return ELEMENTS.get(name) or name.replace("float", "f").replace("int", "i")


def tensor_type(array: NDArray) -> str:
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}{element(array)}>"


def number(value: np.generic) -> str:
    name = value.dtype.name
    if name == "bool":
        return str(value).lower()
    if "int" in name:
        return str(int(value))
    if "complex" in name:
        return f"({number(value.real)}, {number(value.imag)})"
    if not np.isfinite(value):
        return f"0x{int.from_bytes(value.tobytes(), 'little'):X}"
    text = str(value if name == "float64" else np.float32(value))
    return text if "." in text else text.replace("e", ".0e")


def dense(array: NDArray) -> str:
    """The attribute, without its type."""

    def nested(part: NDArray) -> str:
        return f"[{', '.join(map(nested, part))}]" if part.ndim else number(part[()])

    return f"dense<{nested(array) if array.size else ''}>"


def check(name: str, expected: NDArray) -> str:
    """f32 and f64 may differ in their last digits, as sums have no order. Others are exact."""
    constant = f"{name}, {dense(expected)} : {tensor_type(expected)}"
    bound = {"float32": "1.0e-5", "complex64": "1.0e-5", "float64": "1.0e-12"}.get(
        expected.dtype.name
    )
    if bound:
        return f"check.expect_almost_eq_const {constant}, tolerance = {bound}, rtol = {bound}"
    return f"check.expect_eq_const {constant}"


def function(name: str, lines: list[str], attributes: str = "") -> str:
    body = "".join(f"  {line}\n" for line in [*lines, "return"])
    return f"\nfunc.func @{name}() {attributes}{{\n{body}}}\n"
