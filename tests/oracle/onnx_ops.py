"""Writes the tests of ONNX's operators.

    python tests/oracle/onnx_ops.py

It draws small inputs, has onnxruntime compute each operator, and writes both to tests/mlir/onnx/.
ONNX's reference evaluator computes what onnxruntime has no kernel for. It needs both packages.
"""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from literals import check, dense, function, number, tensor_type

HEADER = (
    "// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, "
    "unless a comment says otherwise.\n"
)
OPSET = 23
CONTRIB = "com.microsoft"
# onnx-mlir's own names for standard operators.
STANDARD = {"MaxPoolSingleOut": "MaxPool", "BatchNormalizationInferenceMode": "BatchNormalization"}

random = np.random.default_rng()
tests: list[str] = []
counts: Counter[str] = Counter()


def f(*shape: int, low: float = -2, high: float = 2, dtype: Any = np.float32) -> NDArray:
    """Floats that are short to write."""
    return np.asarray(random.integers(low * 16, high * 16, shape) / 16).astype(dtype)


def positive(*shape: int) -> NDArray:
    return f(*shape, low=0.25)


def n(*shape: int, low: int = -9, high: int = 10, dtype: Any = np.int64) -> NDArray:
    return np.asarray(random.integers(low, high, shape)).astype(dtype)


def u8(*shape: int) -> NDArray:
    return n(*shape, low=0, high=256, dtype=np.uint8)


def i8(*shape: int) -> NDArray:
    return n(*shape, low=-60, high=60, dtype=np.int8)


def b(*shape: int) -> NDArray:
    return n(*shape, low=0, high=2, dtype=bool)


def as_array(value: Any) -> NDArray:
    """Python's floats become f32, and its integers i64."""
    array = np.asarray(value)
    is_python = not isinstance(value, np.ndarray | np.generic)
    return array.astype(np.float32) if is_python and array.dtype == float else array


def attribute(value: Any) -> str:
    match value:
        case str():
            return f'"{value}"'
        case int():
            return f"{value} : si64"
        case float():
            return f"{number(np.float32(value))} : f32"
        case list():
            return f"[{', '.join(map(attribute, value))}]"
    return f"{dense(value)} : {tensor_type(value)}"


def evaluate(
    node: onnx.NodeProto, inputs: dict[str, NDArray], opset: int, reference: bool
) -> list[NDArray]:
    types = [
        helper.make_tensor_value_info(
            name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape
        )
        for name, array in inputs.items()
    ]
    graph = helper.make_graph(
        [node], "case", types, [helper.make_empty_tensor_value_info(it) for it in node.output]
    )
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid(CONTRIB, 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    evaluator = (
        ReferenceEvaluator(model)
        if reference
        else onnxruntime.InferenceSession(model.SerializeToString())
    )
    return [np.asarray(output) for output in evaluator.run(None, inputs)]


def case(
    names: str,
    *operands: Any,
    outputs: int = 1,
    opset: int = OPSET,
    domain: str = "",
    reference: bool = False,
    **attrs: Any,
) -> None:
    """Adds a test of each operator in `names`. A name such as `ClipV11` states its own opset."""
    inputs = {
        f"x{at}": as_array(operand) for at, operand in enumerate(operands) if operand is not None
    }
    listed = [f"x{at}" if f"x{at}" in inputs else "" for at in range(len(operands))]
    for name in names.split():
        operator, version = re.fullmatch(r"(.*?)(?:V(\d+))?", STANDARD.get(name, name)).groups()
        protos = {
            key: numpy_helper.from_array(it) if isinstance(it, np.ndarray) else it
            for key, it in attrs.items()
        }
        node = helper.make_node(
            operator, listed, [f"y{at}" for at in range(outputs)], domain=domain, **protos
        )
        results = evaluate(node, inputs, int(version or opset), reference)
        lines = ["// By ONNX's reference evaluator."] * reference
        lines += [f"%{key} = onnx.Constant {attribute(array)}" for key, array in inputs.items()]
        lines += ['%none = "onnx.NoValue"() {value} : () -> none'] * ("" in listed)
        written = (
            f" {{{', '.join(f'{key} = {attribute(it)}' for key, it in attrs.items())}}}"
            * bool(attrs)
        )
        lines.append(
            f'{", ".join(f"%{it}" for it in node.output)} = "onnx.{name}"'
            f"({', '.join(f'%{it}' if it else '%none' for it in listed)}){written} : "
            f"({', '.join(tensor_type(inputs[it]) if it else 'none' for it in listed)}) -> "
            f"({', '.join(map(tensor_type, results))})"
        )
        lines += [
            check(f"%{key}", result) for key, result in zip(node.output, results, strict=False)
        ]
        counts[name] += 1
        stated = f"attributes {{torch.onnx_meta.opset_version = {opset} : si64}} " * (
            opset != OPSET
        )
        tests.append(function(f"{name}_{counts[name]}", lines, stated))


SPECIAL = np.float32([-np.inf, -2.5, -0.5, 0, 1.5, 2.5, np.inf, np.nan])
NEWEST = {"opset": onnx.defs.onnx_opset_version(), "reference": True}


def elementwise() -> None:
    case("Abs Neg Floor Ceil Round IsNaN IsInf", SPECIAL)
    case("IsInf", SPECIAL, detect_negative=0)
    case("Sign Exp Erf Sin Cos Tan Atan Sinh Cosh Tanh Asinh", f(4))
    case("Reciprocal Sqrt Log", positive(4))
    case("Expm1 Log1p", positive(4), **NEWEST)
    case("Asin Acos Atanh", f(4, low=-0.875, high=1))
    case("Acosh", positive(4) + 1)
    case("Not", b(4))
    case("And Or Xor", b(2, 1), b(4))
    case("BitwiseNot", u8(4))
    case("BitwiseAnd BitwiseOr BitwiseXor", i8(2, 1), i8(3))
    for direction in ("LEFT", "RIGHT"):
        case("BitShift", u8(4), np.uint8([0, 1, 3, 7]), direction=direction)
    case("Add Sub Mul Div Pow", positive(2, 1), positive(3))
    case("Add Mul Div", positive(4).astype(np.float16), np.float16(0.3))
    case("Div Mod", [7, -7, 7, -7], [2, 2, -2, -2])
    case("Mod", [7.5, -7.5, 7.5, -7.5], [2.0, 2.0, -2.0, -2.0], fmod=1)
    case("Pow", f(4), [0, 1, 2, 3])
    case("Pow", [1, 2, 3], [4.0, 5.0, 6.0])
    case("Equal Less LessOrEqual Greater GreaterOrEqual", [1.0, 2.0, 3.0, np.nan], 2.0)
    case("Max Min Sum Mean", f(2, 1), f(3), f())
    case("Where", b(2, 1), f(3), f())
    case("Clip ClipV11 ClipV12", f(6), -0.5, 1.0)
    case("Clip", i8(6), None, np.int8(3))
    case("Clip", f(3), 1.0, -1.0)
    case("ClipV6", f(6), min=-0.5, max=1.0)
    case("Cast", [-2.75, 0.0, 3.5], to=TensorProto.INT32)
    case("Cast", [-2.75, 0.0, np.nan], to=TensorProto.BOOL)
    case("Cast", [200, -129, 70000], to=TensorProto.INT8)
    case("CastLike", [0.1, 65520.0, 1e-8], np.float16([0]))
    for to in (TensorProto.FLOAT8E4M3FN, TensorProto.FLOAT8E5M2, TensorProto.FLOAT8E5M2FNUZ):
        case("Cast", [0.47, -1e6, 1e-7, 1000.0], to=to, reference=True)
    case("Cast", [0.47, -1e6], to=TensorProto.FLOAT8E5M2, saturate=0, reference=True)
    case("Cast", [0.47, 3.0, 4.0], to=TensorProto.FLOAT8E8M0, **NEWEST)
    case("BitCast", f(3), to=TensorProto.INT32, **NEWEST)


def activations() -> None:
    case(
        "Relu LeakyRelu ThresholdedRelu Elu Selu Celu Sigmoid HardSigmoid HardSwish",
        f(6, low=-4, high=4),
    )
    case("Softplus Softsign Mish Gelu Shrink", f(6, low=-4, high=4))
    case("LeakyRelu ThresholdedRelu Elu Selu Celu HardSigmoid", f(6), alpha=0.75)
    case("Swish", f(4), alpha=0.5, **NEWEST)
    case("SwiGLU GeGLU", f(4), f(4), **NEWEST)
    case("Gelu", f(4), approximate="tanh")
    case("Shrink", f(6), bias=0.25, lambd=1.0)
    case("PRelu", f(2, 3), f(3))
    case("QuickGelu", f(4), domain=CONTRIB)
    case("BiasGelu FastGelu", f(2, 3), f(3), domain=CONTRIB)
    case("Softmax LogSoftmax Hardmax SoftmaxV11", f(2, 2, 2), axis=1)
    case("LogSoftmax Hardmax", f(2, 2, 2), opset=11)
    case("Softmax", f(2, 4, dtype=np.float16))
    case("Softmax", [1000.0, 1001.0])
    case("Dropout", f(4), 0.5, outputs=2)


def shapes() -> None:
    case("Identity Size Shape Flatten Transpose", n(2, 1, 3))
    case("Shape", n(2, 1, 3), start=-2, end=9)
    case("Reshape", n(2, 3, 2), [0, -1])
    case("Reshape", n(0, 3), [3, 0], allowzero=1)
    case("Flatten", n(2, 3), axis=0)
    case("Squeeze", n(1, 3, 1))
    case("Squeeze Unsqueeze", n(1, 3, 1), [-1])
    case("SqueezeV11 UnsqueezeV11", n(1, 3, 1), axes=[2, 0])
    case("Transpose", n(2, 3, 2), perm=[1, 2, 0])
    case("Expand", n(3, 1), [2, 1, 2])
    case("Tile", n(2, 2), [2, 3])
    case("Concat", n(2, 1), n(2, 0), n(2, 2), axis=-1)
    for mode in ("DCR", "CRD"):
        case("DepthToSpace", f(1, 8, 1, 2), blocksize=2, mode=mode)
    case("SpaceToDepth", f(1, 2, 2, 4), blocksize=2)
    case("ReverseSequence", n(3, 3), [1, 3, 2], batch_axis=0, time_axis=1)
    case("Slice", n(3, 5), [-1, 1], [-9, 99], [1, 0], [-2, 1])
    case("Slice", n(3, 4), opset=9, starts=[1], ends=[-1], axes=[1])
    case("Split", n(7), outputs=3, num_outputs=3)
    case("Split SplitV13", n(2, 3), [1, 2], outputs=2, axis=1)
    case("SplitV11", n(3), outputs=2, split=[2, 1])
    for mode in ("constant", "reflect", "edge", "wrap"):
        case("Pad", f(2, 3), [1, 2, 0, 1], mode=mode)
    case("PadV11 PadV13", f(2, 3), [0, -1, 1, 1], 0.5)
    case("PadV18", f(2, 2), [1, 2], 0.5, [-1])
    case("PadV2", f(2), pads=[1, 2], value=0.5)
    case("CenterCropPad", n(5, 2), [2, 5])
    case("Trilu", n(3, 4), 1)
    case("Trilu", n(2, 2, 3), upper=0)
    case("ConstantOfShape", [2, 1], value=np.int32([7]))
    case("Range", 10, 3, -3)
    case("Range", 1.0, 2.1, 0.25)
    case("EyeLike", n(2, 3), k=1, dtype=TensorProto.FLOAT)
    case("OneHot", [[0, -1], [2, 5]], 3, [0.5, 2.0], axis=1)


def indexing() -> None:
    case("Gather", f(2, 3), [[0, -1], [1, 1]], axis=1)
    case("GatherElements", f(3, 3), [[2, -1], [0, 1]], axis=1)
    case("GatherND", f(2, 2, 2), [[1, 0], [0, -1]])
    case("GatherND", f(2, 2, 2), [[1], [0]], batch_dims=1)
    case("Scatter", f(1, 4), [[3, 1]], f(1, 2), axis=1, opset=10)
    for reduction in ("add", "mul", "max", "min"):
        case("ScatterElements", f(2, 3), [[1, 1], [0, -1]], f(2, 2), axis=1, reduction=reduction)
        case("ScatterND", f(3, 2), [[1], [1]], f(2, 2), reduction=reduction)
    case("ScatterND", f(3, 2), [[2, 0], [0, 1]], f(2))
    case("TensorScatter", f(2, 3, 1), f(2, 2, 1), [0, 2], mode="circular", **NEWEST)
    for largest in (0, 1):
        case("TopK", [[3.0, 1.0, 3.0, 2.0, 1.0]], [3], outputs=2, largest=largest)
    case("NonZero", b(2, 3))
    case("Compress", f(3, 2), [True, False], axis=0)
    case("Compress", f(2, 2), [False, True, True])
    case("Unique", [2.0, 1.0, 1.0, 3.0, 2.0], outputs=4, sorted=0)
    case("Unique", [[1.0, 0.0, 1.0], [2.0, 3.0, 2.0]], outputs=4, axis=1)
    grams = {
        "ngram_counts": [0, 2],
        "ngram_indexes": [0, 1, 2, 3],
        "pool_int64s": [2, 3, 5, 6, 2, 5],
    }
    case(
        "TfIdfVectorizer",
        [[2, 3, 5, 6, 2]],
        mode="TF",
        min_gram_length=1,
        max_gram_length=2,
        max_skip_count=1,
        **grams,
    )


def reductions() -> None:
    names = [f"Reduce{it}" for it in "Mean Prod Max Min L1 L2 SumSquare LogSum LogSumExp".split()]
    case(
        " ".join([*names, "ReduceSum", "ReduceMaxV18", "ReduceMinV18"]),
        positive(2, 2, 2),
        [0, -1],
        keepdims=0,
    )
    case(" ".join([*(f"{name}V13" for name in names), "ReduceSumV11"]), positive(2, 3), axes=[1])
    case("ReduceSum ReduceProd ReduceMax ReduceMin ReduceLogSumExp", f(2, 0), [1])
    case("ReduceSum ReduceMean", n(2, 3))
    case("ReduceSum", f(3), noop_with_empty_axes=1)
    case("ReduceMax ReduceMin", b(3, 2), [1])
    case("ReduceSum", np.float16([2048, 1, 1, 1, 1]))
    for last in (0, 1):
        case("ArgMax ArgMin", [[1.0, 3.0, 3.0, 1.0]], axis=-1, select_last_index=last)
    case("CumSum", f(2, 3), 1, exclusive=1, reverse=1)
    case("CumProd", f(2, 3), 0, **NEWEST)
    for reduction in ("mean", "sum", "none"):
        losses = "NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss"
        case(losses, f(2, 3, 2), [[0, 2], [1, 2]], positive(3), reduction=reduction, ignore_index=1)


def layers() -> None:
    case("MatMul", f(2, 1, 2, 3), f(2, 3, 1))
    case("MatMul", f(3), f(2, 3, 2))
    case("MatMul", np.float16([[2048, 1, 1]]), np.ones((3, 1), np.float16))
    case("Gemm", f(3, 2), f(2, 3), f(2), alpha=0.5, beta=2.0, transA=1, transB=1)
    case("FusedMatMul", f(2, 2, 3), f(2, 2, 3), alpha=0.5, transB=1, domain=CONTRIB)
    case("Einsum", f(2, 2, 3), f(2, 3), equation="...ij,...j->...i")
    case("Einsum", f(3, 3), equation="ii")
    case("Det", f(2, 3, 3))
    statistics = (f(2, 2, 2), f(2), f(2), f(2), positive(2))
    case("BatchNormalization BatchNormalizationInferenceMode", *statistics, epsilon=0.01)
    case("BatchNormalization", *statistics, outputs=3, training_mode=1, reference=True)
    case("InstanceNormalization", f(1, 2, 3), f(2), f(2))
    case("GroupNormalization", f(1, 4, 2), f(4), f(4), num_groups=2)
    case("GroupNormalizationV18", f(1, 4, 2), f(2), f(2), num_groups=2, reference=True)
    case("LayerNormalization", f(2, 2, 2), f(2, 2), f(2, 2), outputs=3, axis=1)
    case("RMSNormalization SimplifiedLayerNormalization", f(2, 3), f(3), epsilon=0.01)
    case("SkipLayerNormalization", f(1, 2, 3), f(1, 2, 3), f(3), f(3), f(3), domain=CONTRIB)
    case("SkipSimplifiedLayerNormalization", f(1, 2, 3), f(1, 2, 3), f(3), domain=CONTRIB)
    case("MeanVarianceNormalization", f(2, 2, 1, 2))
    case("LpNormalization", f(2, 3), p=1, axis=0)
    case("LRN", f(1, 4, 1, 2), size=3, alpha=0.5)
    case("Attention", f(1, 2, 2, 2), f(1, 1, 3, 2), f(1, 1, 3, 2), f(2, 3), softcap=2.0)
    past = (f(1, 2, 1, 2), f(1, 2, 1, 2))
    heads = {"q_num_heads": 2, "kv_num_heads": 2}
    case(
        "Attention",
        f(1, 2, 4),
        f(1, 2, 4),
        f(1, 2, 4),
        None,
        *past,
        outputs=3,
        is_causal=1,
        **heads,
    )
    for interleaved in (0, 1):
        case("RotaryEmbedding", f(1, 1, 2, 4), f(3, 2), f(3, 2), [[2, 0]], interleaved=interleaved)
    for name, gates, states in (("RNN", 1, 1), ("GRU", 3, 1), ("LSTM", 4, 2)):
        weights = (f(2, 2 * gates, 1), f(2, 2 * gates, 2), f(2, 4 * gates))
        sizes = {"outputs": 1 + states, "hidden_size": 2}
        case(
            name,
            f(3, 2, 1),
            *weights,
            np.int32([3, 2]),
            f(2, 2, 2),
            direction="bidirectional",
            **sizes,
        )
        case(name, f(1, 3, 1), *(it[:1] for it in weights), layout=1, reference=True, **sizes)
    case("GRU", f(2, 1, 1), f(1, 6, 1), f(1, 6, 2), f(1, 12), hidden_size=2, linear_before_reset=1)
    case(
        "LSTM",
        f(2, 1, 1),
        f(1, 8, 1),
        f(1, 8, 2),
        None,
        None,
        None,
        f(1, 1, 2),
        f(1, 6),
        hidden_size=2,
    )


def images() -> None:
    case(
        "Conv",
        f(1, 2, 3, 4),
        f(2, 1, 2, 2),
        f(2),
        group=2,
        pads=[1, 0, 0, 1],
        strides=[2, 1],
        dilations=[1, 2],
    )
    for auto_pad in ("SAME_UPPER", "SAME_LOWER", "VALID"):
        case("Conv ConvTranspose", f(1, 1, 4), f(1, 1, 3), strides=[2], auto_pad=auto_pad)
        case(
            "MaxPool AveragePool LpPool",
            f(1, 1, 5),
            kernel_shape=[2],
            strides=[2],
            auto_pad=auto_pad,
        )
    case(
        "ConvTranspose",
        f(1, 2, 3),
        f(2, 2, 2),
        f(4),
        group=2,
        strides=[2],
        pads=[1, 0],
        output_padding=[1],
    )
    case("ConvTranspose", f(1, 1, 3), f(1, 1, 3), strides=[3], output_shape=[10])
    case(
        "DeformConv",
        f(1, 1, 3, 3),
        f(1, 1, 2, 2),
        f(1, 8, 2, 2),
        f(1),
        positive(1, 4, 2, 2),
        reference=True,
    )
    case("Col2Im", f(1, 4, 4), [3, 3], [2, 2])
    window = {"kernel_shape": [2, 3], "strides": [2, 2], "pads": [1, 1, 0, 1], "ceil_mode": 1}
    case("MaxPoolSingleOut AveragePool LpPool", f(1, 1, 4, 4), **window)
    case("AveragePool", f(1, 1, 4, 4), count_include_pad=1, **window)
    for order in (0, 1):
        case("MaxPool", f(1, 2, 3, 3), outputs=2, kernel_shape=[2, 2], storage_order=order)
    case("MaxPool AveragePool", f(1, 1, 6), kernel_shape=[2], dilations=[3])
    case("GlobalMaxPool GlobalAveragePool GlobalLpPool", f(1, 2, 2, 2), opset=21)
    case("MaxUnpool", f(1, 1, 2), [[[1, 2]]], kernel_shape=[2], strides=[2])
    for transformation in (
        "half_pixel",
        "half_pixel_symmetric",
        "pytorch_half_pixel",
        "align_corners",
        "asymmetric",
    ):
        for mode in ("nearest", "linear", "cubic"):
            how = {"mode": mode, "coordinate_transformation_mode": transformation}
            case("Resize", f(3, 2), None, [0.7, 2.5], reference=True, **how)
    for nearest_mode in ("round_prefer_ceil", "floor", "ceil"):
        case(
            "Resize",
            f(4),
            None,
            None,
            [8],
            nearest_mode=nearest_mode,
            coordinate_transformation_mode="asymmetric",
        )
    for mode in ("linear", "cubic"):
        case("Resize", f(1, 7), None, None, [1, 3], mode=mode, antialias=1, reference=True)
    case(
        "Resize", f(2, 4), None, None, [3, 3], keep_aspect_ratio_policy="not_larger", reference=True
    )
    crop = {"coordinate_transformation_mode": "tf_crop_and_resize", "extrapolation_value": 9.0}
    case("Resize", f(2, 4), [0.25, 1.5], None, [4], mode="linear", axes=[1], reference=True, **crop)
    case(
        "ResizeV13 ResizeV18",
        f(2, 2),
        None,
        [1.0, 2.0],
        mode="cubic",
        exclude_outside=1,
        cubic_coeff_a=-0.5,
    )
    case("ResizeV11", f(2, 2), f(0), [1.0, 2.0], mode="linear")
    case("ResizeV10", f(2, 4), [1.5, 0.75])
    case("Upsample", f(2, 2), [1.0, 2.0], mode="linear", opset=9)
    case("UpsampleV7", f(2, 2), scales=[1.0, 2.0])
    for mode in ("linear", "nearest", "cubic"):
        for corners, padding_mode in (
            (0, "zeros"),
            (1, "border"),
            (0, "reflection"),
            (1, "reflection"),
        ):
            grid = f(1, 1, 3, 2, low=-1.25, high=1.25)
            case(
                "GridSample",
                f(1, 1, 3, 3),
                grid,
                mode=mode,
                padding_mode=padding_mode,
                align_corners=corners,
            )
    case("GridSampleV16", f(1, 1, 2, 2), f(1, 1, 2, 2, low=-1, high=1), mode="bilinear")
    case("AffineGrid", f(1, 2, 3), [1, 1, 2, 3], align_corners=1)
    for mode in ("avg", "max"):
        case(
            "RoiAlign",
            f(1, 1, 4, 4),
            [[0.5, 0.0, 3.0, 3.5]],
            [0],
            mode=mode,
            output_height=2,
            reference=True,
        )
    case("MaxRoiPool", f(1, 1, 4, 4), [[0.0, 0.0, 1.0, 3.0, 3.0]], pooled_shape=[2, 2], opset=21)
    boxes = [
        [[0.0, 0.0, 1.0, 1.0], [0.0, 0.1, 1.0, 1.1], [1.0, 6.0, 0.0, 5.0], [0.0, 9.0, 1.0, 10.0]]
    ]
    case(
        "NonMaxSuppression",
        boxes,
        [[[0.5, 0.9, 0.7, 0.1], [0.9, 0.3, 0.1, 0.6]]],
        [3],
        [0.5],
        [0.2],
    )


def signals() -> None:
    case("HannWindow HammingWindow BlackmanWindow", 5)
    case("HannWindow", 5, periodic=0)
    case("DFT", f(1, 5, 1), onesided=1)
    case("DFT", f(1, 3, 2), 4, 1, inverse=1)
    case("DFTV17", f(1, 2, 3, 2), axis=2)
    case("STFT", f(1, 8, 1), 2, f(4))
    case("MelWeightMatrix", 4, 16, 8192, 0.0, 4096.0)


def quantized() -> None:
    halves = [-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]
    for dtype in (np.uint8, np.int8, np.int16):
        case("QuantizeLinear", halves, 0.5, dtype(3))
    case("QuantizeLinear", halves, 0.5)
    for dtype in (
        ml_dtypes.int4,
        ml_dtypes.uint4,
        ml_dtypes.float8_e4m3fn,
        ml_dtypes.float4_e2m1fn,
    ):
        case("QuantizeLinear", halves, 0.5, np.zeros((), dtype), reference=True)
        case("DequantizeLinear", np.array([0, 1, 3, 6], dtype), 0.5, reference=True)
    case("QuantizeLinear", f(2, 3), [0.1, 0.02], u8(2), axis=0)
    case("QuantizeLinear", f(2, 3), positive(2, 2) / 16, i8(2, 2), block_size=2)
    case("DequantizeLinear", u8(2, 3), positive(3), u8(3))
    case("DequantizeLinear", i8(2, 3), positive(2, 2), i8(2, 2), block_size=2)
    case("DequantizeLinear", np.int32([-70000, 2**24 + 1]), 0.5)
    for x in (f(6), positive(4), np.zeros(2, np.float32)):
        case("DynamicQuantizeLinear", x, outputs=3)
    case("MatMulInteger", u8(2, 3), u8(3, 2), u8(), u8(2))
    case("ConvInteger", u8(1, 1, 2, 3), u8(1, 1, 2, 2), u8(), u8(), pads=[1, 0, 0, 1])
    x, y, out = (u8(2, 3), 0.02, u8()), (u8(2, 3), 0.03, u8()), (0.07, np.uint8(120))
    case("QLinearMatMul", *x, i8(3, 2), [0.01, 0.02], np.int8([0, 0]), *out)
    image = (u8(1, 2, 2, 3), 0.02, u8())
    filters = (i8(2, 2, 2, 2), [0.01, 0.02], np.int8([0, 0]))
    case("QLinearConv", *image, *filters, *out, np.int32([900, -4000]), pads=[1, 0, 0, 0])
    case("QLinearAdd QLinearMul", *x, *y, *out, domain=CONTRIB)
    case("QLinearWhere", b(2, 3), *x, *y, *out, domain=CONTRIB)
    case("QLinearConcat", *out, *x, *y, axis=0, domain=CONTRIB)
    case("QLinearSigmoid QLinearLeakyRelu", *x, *out, domain=CONTRIB)
    case("QLinearGlobalAveragePool", *image, *out, domain=CONTRIB)
    case("QLinearAveragePool", *image, *out, kernel_shape=[2, 2], domain=CONTRIB)
    case("QGemm", *x, *y, np.int32([5, -900]), *out, transB=1, domain=CONTRIB)
    case(
        "MatMulIntegerToFloat",
        u8(2, 3),
        i8(3, 2),
        0.02,
        [0.01, 0.03],
        u8(),
        None,
        f(2),
        domain=CONTRIB,
    )
    case("DynamicQuantizeMatMul", f(2, 3), i8(3, 2), 0.01, np.int8(2), domain=CONTRIB)
    case(
        "MatMulNBits",
        f(1, 16),
        u8(2, 1, 8),
        positive(2),
        K=16,
        N=2,
        bits=4,
        block_size=16,
        domain=CONTRIB,
    )


if __name__ == "__main__":
    folder = Path(__file__).parent.parent / "mlir/onnx"
    for group in (
        elementwise,
        activations,
        shapes,
        indexing,
        reductions,
        layers,
        images,
        signals,
        quantized,
    ):
        random = np.random.default_rng(1)
        tests.clear()
        group()
        (folder / f"{group.__name__}.mlir").write_text(HEADER + "".join(tests))
