"""Checksums of how gfloat and ml_dtypes decode and round the formats of 16 bits or fewer.

    python tests/oracle/formats.py > core/num/src/tests/formats.txt

Each line holds a format, then Adler-32 sums over little-endian f64 values: of every bit
pattern decoded, and of the probes rounded in each mode. The probes are each finite value, the
midpoint above it, and the f64 on either side of both.
"""

import math
import struct
import zlib
from collections.abc import Iterable
from itertools import pairwise

import ml_dtypes
import numpy as np
from gfloat import Domain, FormatInfo, RoundMode, decode_float, round_float

TYPES = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "f8E4M3": ml_dtypes.float8_e4m3,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
    "f8E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "f8E4M3B11FNUZ": ml_dtypes.float8_e4m3b11fnuz,
    "f8E3M4": ml_dtypes.float8_e3m4,
    "f8E8M0FNU": ml_dtypes.float8_e8m0fnu,
    "f6E2M3FN": ml_dtypes.float6_e2m3fn,
    "f6E3M2FN": ml_dtypes.float6_e3m2fn,
    "f4E2M1FN": ml_dtypes.float4_e2m1fn,
}
# ml_dtypes lacks this one. Its fields are those that LLVM's APFloat gives it.
E5M3 = FormatInfo(
    "f8E5M3FNU",
    k=8,
    precision=4,
    bias=15,
    is_signed=False,
    domain=Domain.Finite,
    has_nz=False,
    num_high_nans=1,
    has_subnormals=True,
    is_twos_complement=False,
)
MODES = (
    RoundMode.TiesToEven,
    RoundMode.TiesToAway,
    RoundMode.TowardZero,
    RoundMode.TowardNegative,
    RoundMode.TowardPositive,
)


def checksum(values: Iterable[float]) -> str:
    """Sum the values' bytes, with every NaN written alike."""
    packed = (struct.pack("<d", math.nan if math.isnan(x) else x) for x in values)
    return f"{zlib.adler32(b''.join(packed)):08x}"


def decode(name: str) -> list[float]:
    """The value of every bit pattern, in order."""
    dtype = np.dtype(TYPES[name])
    patterns = np.arange(2 ** ml_dtypes.finfo(dtype).bits, dtype=f"u{dtype.itemsize}")
    with np.errstate(invalid="ignore"):
        return [float(x) for x in patterns.view(dtype).astype(np.float64)]


def describe(name: str, values: list[float]) -> FormatInfo:
    """Tell gfloat what ml_dtypes knows of a format."""
    info = ml_dtypes.finfo(TYPES[name])
    signed, has_zero = -1.0 in values, 0.0 in values
    return FormatInfo(
        name,
        k=info.bits,
        precision=info.nmant + 1,
        bias=int(has_zero) - info.minexp,
        is_signed=signed,
        domain=Domain.Extended if math.inf in values else Domain.Finite,
        has_nz=values.count(0.0) == 2,
        num_high_nans=sum(map(math.isnan, values[: len(values) >> signed])),
        has_subnormals=has_zero,
        is_twos_complement=False,
    )


def probes(values: list[float], info: FormatInfo) -> list[float]:
    """The places where rounding changes, with the tie past the largest value."""
    steps = sorted({abs(x) for x in values if math.isfinite(x)})
    steps.append(2 * steps[-1] - steps[-2] if info.precision > 1 else 2 * steps[-1])
    marks = [x for low, high in pairwise(steps) for x in (low, (low + high) / 2)]
    near = [y for x in marks for y in (math.nextafter(x, 0), x, math.nextafter(x, math.inf))]
    return [*near, *(-x for x in near)] if info.is_signed else near[1:]


def rounded(info: FormatInfo, x: float, mode: RoundMode) -> float:
    """Round with gfloat, saturating where there is no NaN."""
    if info.precision == 1 and mode == RoundMode.TiesToEven:
        # With no mantissa, ml_dtypes and LLVM send every tie up.
        mode = RoundMode.TiesToAway
    elif mode == RoundMode.TiesToAway and abs(x) < info.smallest / 2:
        # gfloat adds 0.5 in f64, and so takes the value just under the first tie for the tie.
        mode = RoundMode.TiesToEven
    return float(round_float(info, x, mode, sat=info.num_nans == 0))


def main() -> None:
    tables = {name: decode(name) for name in TYPES}
    formats = [(describe(name, values), values) for name, values in tables.items()]
    formats.append((E5M3, [decode_float(E5M3, bits).fval for bits in range(256)]))
    for info, values in formats:
        points = probes(values, info)
        sums = (checksum(rounded(info, x, mode) for x in points) for mode in MODES)
        print(info.name, checksum(values), *sums)


if __name__ == "__main__":
    main()
