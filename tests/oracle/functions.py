"""The elementary functions, by mpmath. It takes a few minutes.

    python tests/oracle/functions.py > core/num/src/tests/functions.txt

A `sum` line has the checksums of a function on every finite, nonzero f16 and bf16, correctly
rounded. `real` and `complex` lines have its f64 values at the points of the first such line.
"""

import math
from collections.abc import Callable
from typing import Any

import ml_dtypes
import mpmath

from formats import TYPES, checksum, decode

PLAIN = (
    "Exp Expm1 Log Log10 Log1p Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc"
)
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(mpmath, name.lower()) for name in PLAIN.split()},
    "Exp2": lambda x: mpmath.power(2, x),
    "Log2": lambda x: mpmath.log(x, 2),
    "Rsqrt": lambda x: 1 / mpmath.sqrt(x),
    "Cbrt": lambda x: -mpmath.cbrt(-x) if x.imag == 0 and x.real < 0 else mpmath.cbrt(x),
    "Logistic": mpmath.sigmoid,
}
# Past 200 these have overflowed, vanished or levelled off in 16 bits, and mpmath gets slow.
SATURATING = ("Exp", "Exp2", "Expm1", "Sinh", "Cosh", "Tanh", "Logistic", "Erf", "Erfc")
REAL = (-720.5, -37.25, -0.9999, -3e-9, 0.13, 0.49, 0.77, 1.0017, 1.24, 2.49, 2.51, 26.7, 710.3)
COMPLEX = (0.6 + 0.8j, -1e-9 + 3e-10j, -2.5 - 0.125j, 1 - 1e-12j, 1e-7 + 1.5j, 30 - 2j)


def real(name: str, x: float) -> Any:
    """The function's value, or NaN outside its real domain."""
    value = FUNCTIONS[name](mpmath.mpf(x))
    return mpmath.nan if isinstance(value, mpmath.mpc) else value


def nearest(value: Any, info: ml_dtypes.finfo) -> float:
    """Round once, to nearest even."""
    if not mpmath.isnormal(value):
        return float(value)
    unit = max(mpmath.frexp(value)[1] - 1, info.minexp) - info.nmant
    size = math.ldexp(float(mpmath.nint(mpmath.ldexp(abs(value), -unit))), unit)
    return math.copysign(size if size <= float(info.max) else math.inf, mpmath.sign(value))


def exhaustive(name: str, format_name: str) -> str:
    info = ml_dtypes.finfo(TYPES[format_name])
    limit = 200 if name in SATURATING else math.inf
    points = (x for x in decode(format_name) if x and math.isfinite(x))
    return checksum(nearest(real(name, max(-limit, min(limit, x))), info) for x in points)


def main() -> None:
    mpmath.mp.prec = 120
    print("real x", *REAL)
    print("complex x", *(part for z in COMPLEX for part in (z.real, z.imag)))
    for name, function in FUNCTIONS.items():
        print("sum", name, exhaustive(name, "f16"), exhaustive(name, "bf16"))
        print("real", name, *(float(real(name, x)) for x in REAL))
        if not name.startswith("Erf"):
            values = (complex(function(mpmath.mpc(z))) for z in COMPLEX)
            print("complex", name, *(part for z in values for part in (z.real, z.imag)))


if __name__ == "__main__":
    main()
