"""Writes the tests of linalg's named contractions, convolutions and poolings.

    python tests/oracle/linalg.py

It draws small inputs, has `mlir-runner` compute each op, and writes both to tests/mlir/linalg/.
It needs numpy, and LLVM 22's `mlir-opt` and `mlir-runner` on PATH.
"""

import ast
import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from shutil import which

import numpy as np
from numpy.typing import NDArray

# An op, and the axes of its two inputs and of its output, with one letter for each axis.
# D, H and W are the axes that a window slides over, z, y and x are the window's own,
# and d, h and w count its positions.
CONTRACTIONS = """
matvec mk k m
vecmat k kj j
batch_matvec bmk bk bm
batch_vecmat bk bkj bj
batch_matmul bmk bkj bmj
batch_reduce_matmul bmk bkj mj
quantized_batch_matmul bmk bkj bmj
mmt4d pqmk rqjk prmj
batch_mmt4d bpqmk brqjk bprmj
"""
CONVOLUTIONS = """
conv_2d HW yx hw
conv_3d DHW zyx dhw
conv_1d_nwc_wcf bWc xcf bwf
conv_2d_nhwc_hwcf nHWc yxcf nhwf
conv_2d_nhwc_hwcf_q nHWc yxcf nhwf
conv_2d_nhwc_fhwc nHWc fyxc nhwf
conv_2d_nhwc_fhwc_q nHWc fyxc nhwf
conv_2d_nchw_fchw bcHW fcyx bfhw
conv_2d_nchw_fchw_q ncHW fcyx nfhw
conv_2d_ngchw_fgchw ngcHW fgcyx ngfhw
conv_2d_ngchw_gfchw ngcHW gfcyx ngfhw
conv_2d_ngchw_gfchw_q ngcHW gfcyx ngfhw
conv_2d_nhwgc_gfhwc nHWgc gfyxc nhwgf
conv_2d_nhwgc_gfhwc_q nHWgc gfyxc nhwgf
conv_3d_ndhwc_dhwcf nDHWc zyxcf ndhwf
conv_3d_ndhwc_dhwcf_q nDHWc zyxcf ndhwf
conv_3d_ncdhw_fcdhw ncDHW fczyx nfdhw
"""
DEPTHWISE = """
depthwise_conv_1d_nwc_wc bWc xc bwc
depthwise_conv_1d_ncw_cw bcW cx bcw
depthwise_conv_1d_nwc_wcm bWc xcf bwcf
depthwise_conv_2d_nchw_chw ncHW cyx nchw
depthwise_conv_2d_nhwc_hwc nHWc yxc nhwc
depthwise_conv_2d_nhwc_hwc_q nHWc yxc nhwc
depthwise_conv_2d_nhwc_hwcm nHWc yxcf nhwcf
depthwise_conv_2d_nhwc_hwcm_q nHWc yxcf nhwcf
depthwise_conv_3d_ndhwc_dhwc nDHWc zyxc ndhwc
depthwise_conv_3d_ncdhw_cdhw ncDHW czyx ncdhw
depthwise_conv_3d_ndhwc_dhwcm nDHWc zyxcf ndhwcf
"""
POOLINGS = """
pooling_nwc_sum bWc x bwc
pooling_nwc_max bWc x bwc
pooling_nwc_min bWc x bwc
pooling_nwc_max_unsigned bWc x bwc
pooling_nwc_min_unsigned bWc x bwc
pooling_ncw_sum bcW x bcw
pooling_nhwc_sum nHWc yx nhwc
pooling_nhwc_max nHWc yx nhwc
pooling_nhwc_min nHWc yx nhwc
pooling_nhwc_max_unsigned nHWc yx nhwc
pooling_nhwc_min_unsigned nHWc yx nhwc
pooling_nchw_sum ncHW yx nchw
pooling_nchw_max ncHW yx nchw
pooling_ndhwc_sum nDHWc zyx ndhwc
pooling_ndhwc_max nDHWc zyx ndhwc
pooling_ndhwc_min nDHWc zyx ndhwc
"""
FILES = {
    "contractions": CONTRACTIONS,
    "convolutions": CONVOLUTIONS,
    "depthwise": DEPTHWISE,
    "poolings": POOLINGS,
}

# An axis has size 2 unless it is listed. Random data tells apart the axes of equal size.
SIZES = {"n": 1, "j": 3}
# The strides and the dilations, by the number of sliding axes. No two axes slide alike.
WINDOWS = {1: ([2], [3]), 2: ([2, 1], [1, 2]), 3: ([1, 2, 1], [2, 1, 1])}
# What `outs` holds where 10 would win too many windows, by the end of the op's name.
STARTS = {"_max": -70, "_min": 70, "_min_unsigned": 200}
MAX_COLUMNS = 100
LOWERING = [
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
HEADER = """\
// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of mlir-runner 22. tests/oracle/linalg.py writes this file.
// Each op widens i8 to i32, which shows how it reads the sign, and starts from its `outs`.
"""


@dataclass
class Case:
    name: str
    # The lines that compute `%result`.
    body: str
    result_type: str


def tensor_type(shape: list[int], element: str) -> str:
    return f"tensor<{'x'.join(map(str, shape))}x{element}>"


def nested_list(values: NDArray[np.int64], indent: int) -> str:
    """The elements in brackets, broken over lines where they would be too wide."""
    flat = str(values.tolist())
    if indent + len(flat) <= MAX_COLUMNS or values.ndim == 1:
        return flat
    separator = ",\n" + " " * (indent + 1)
    return "[" + separator.join(nested_list(row, indent + 1) for row in values) + "]"


def with_literal(prefix: str, values: NDArray[np.int64], ty: str) -> str:
    line = f"  {prefix} dense<{values.tolist()}> : {ty}"
    if len(line) <= MAX_COLUMNS:
        return line
    return f"  {prefix} dense<\n    {nested_list(values, 4)}\n  > : {ty}"


def make_case(name: str, *layouts: str) -> Case:
    sliding = [axis for axis in layouts[0] if axis.isupper()]
    strides = dilations = [1] * len(sliding)
    attributes = ""
    if sliding and name not in ("conv_2d", "conv_3d"):
        strides, dilations = WINDOWS[len(sliding)]
        ty = tensor_type([len(sliding)], "i64")
        attributes = (
            f"\n    {{strides = dense<{strides}> : {ty}, dilations = dense<{dilations}> : {ty}}}"
        )
    # Two positions of a window of two taps span one stride and one dilation.
    spans = {axis: 1 + strides[i] + dilations[i] for i, axis in enumerate(sliding)}
    shapes = [[(SIZES | spans).get(axis, 2) for axis in layout] for layout in layouts]

    rng = random.Random(name)
    is_pooling = name.startswith("pooling")
    limit = 99 if is_pooling else 9
    lines, operands = [], {}
    for operand, shape in zip(("%input", "%weights"), shapes[:2], strict=True):
        ty = tensor_type(shape, "i8")
        if is_pooling and operand == "%weights":
            lines.append(f"  %window = tensor.empty() : {ty}")
            operands["%window"] = ty
            continue
        values = np.reshape([rng.randint(-limit, limit) for _ in range(np.prod(shape))], shape)
        lines.append(with_literal(f"{operand} = arith.constant", values, ty))
        operands[operand] = ty
    if name.endswith("_q") or name.startswith("quantized"):
        for operand, zero_point in (("%input_zp", 3), ("%weights_zp", -2)):
            lines.append(f"  {operand} = arith.constant {zero_point} : i32")
            operands[operand] = "i32"

    start = next((value for suffix, value in STARTS.items() if name.endswith(suffix)), 10)
    result_type = tensor_type(shapes[2], "i32")
    lines += [
        f"  %start = arith.constant dense<{start}> : {result_type}",
        f"  %result = linalg.{name}{attributes}",
        f"    ins({', '.join(operands)} : {', '.join(operands.values())})",
        f"    outs(%start : {result_type}) -> {result_type}",
    ]
    return Case(name, "\n".join(lines), result_type)


def output_of(command: list[str], text: str) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def run_with_mlir(cases: list[Case]) -> list[NDArray[np.int64]]:
    program = "func.func private @printMemrefI32(tensor<*xi32>)\n"
    for case in cases:
        program += f"""func.func @{case.name}() {{
            {case.body}
            %unranked = tensor.cast %result : {case.result_type} to tensor<*xi32>
            call @printMemrefI32(%unranked) : (tensor<*xi32>) -> ()
            return
        }}\n"""
    calls = "".join(f"call @{case.name}() : () -> ()\n" for case in cases)
    program += f"func.func @main() {{\n{calls}return\n}}"

    llvm = Path(which("mlir-runner") or "").resolve().parent.parent
    utilities = f"--shared-libs={llvm / 'lib' / 'libmlir_runner_utils.so'}"
    lowered = output_of(["mlir-opt", *LOWERING], program)
    printed = output_of(["mlir-runner", "--entry-point-result=void", utilities], lowered)
    results = re.split(r"Unranked Memref .* data = *\n", printed)[1:]
    return [np.array(ast.literal_eval(result)) for result in results]


def main() -> None:
    folder = Path(__file__).parent.parent / "mlir" / "linalg"
    for file, table in FILES.items():
        cases = [make_case(*row.split()) for row in table.strip().splitlines()]
        text = HEADER
        for case, expected in zip(cases, run_with_mlir(cases), strict=True):
            check = with_literal("check.expect_eq_const %result,", expected, case.result_type)
            text += f"\nfunc.func @{case.name}() {{\n{case.body}\n{check}\n  return\n}}\n"
        (folder / f"{file}.mlir").write_text(text)


if __name__ == "__main__":
    main()
