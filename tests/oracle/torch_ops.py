"""Writes the tests of PyTorch's operators.

    python tests/oracle/torch_ops.py

It draws small inputs, has PyTorch compute each operator on the CPU, and writes both to
tests/mlir/torch/. It needs torch, ml_dtypes, and torch-mlir, which checks how each op is written.
"""

import importlib
import math
from collections import Counter
from functools import reduce
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, tensor
from torch_mlir import ir
from torch_mlir.dialects import torch as dialect

from literals import check, dense, element, function, number, tensor_type

importlib.import_module("torch.ao.quantization.fx._decomposed")

HEADER = "// Written by tests/oracle/torch_ops.py. The values are PyTorch's.\n"
NAMESPACES = ("prim", "prims", "quantized_decomposed")
DTYPES = (
    "uint8 int8 int16 int32 int64 float16 float32 float64 - complex64 "
    "complex128 bool qint8 quint8 qint32 bfloat16"
)
KNOWN = {getattr(op, "OPERATION_NAME", None) for op in vars(dialect).values()}
CPU = torch.device("cpu")

context = ir.Context()
dialect.register_dialect(context)
random = np.random.default_rng()
tests: list[str] = []
counts: Counter[str] = Counter()


def f(*shape: int, low: float = -2, high: float = 2) -> Tensor:
    """Floats that are short to write."""
    return tensor(random.integers(low * 16, high * 16, shape) / 16, dtype=torch.float32)


def positive(*shape: int) -> Tensor:
    return f(*shape, low=0.25)


def n(*shape: int, low: int = -9, high: int = 10) -> Tensor:
    return tensor(random.integers(low, high, shape))


def b(*shape: int) -> Tensor:
    return n(*shape, low=0, high=2).bool()


def to_numpy(value: Tensor) -> NDArray:
    name = str(value.dtype).removeprefix("torch.")
    if hasattr(ml_dtypes, name):
        return value.float().numpy().astype(getattr(ml_dtypes, name))
    return value.resolve_conj().numpy()


def signed(array: NDArray) -> str:
    return "s" * (array.dtype.kind == "i") + element(array)


def type_of(value: Any) -> str:
    """The type, without its `!torch.`."""
    match value:
        case Tensor():
            return f"vtensor<[{','.join(map(str, value.shape))}],{signed(to_numpy(value))}>"
        case list() | tuple() if any(it is None for it in value):
            return "list<optional<vtensor>>"
        case list() | tuple():
            return f"list<{type_of(value[0]).split('<')[0] if value else 'int'}>"
        case torch.dtype():
            return "int"
        case torch.device():
            return "Device"
    return "none" if value is None else type(value).__name__


def types_of(values: Any) -> str:
    return ", ".join(f"!torch.{type_of(value)}" for value in values)


class Body:
    """The lines of one test."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.names: dict[str, str] = {}

    def add(self, text: str) -> str:
        if text not in self.names:
            self.names[text] = f"%{len(self.names)}"
            self.lines.append(f"{self.names[text]} = {text}")
        return self.names[text]

    def constant(self, value: Any) -> str:
        match value:
            case Tensor():
                array = to_numpy(value)
                literal = (
                    f"{dense(array)} : {tensor_type(array).replace(element(array), signed(array))}"
                )
                return self.add(f"torch.vtensor.literal({literal}) : {types_of([value])}")
            case list() | tuple():
                members = ", ".join(map(self.constant, value))
                return self.add(
                    f"torch.prim.ListConstruct {members} : ({types_of(value)}) -> "
                    f"{types_of([value])}"
                )
            case torch.dtype():
                return self.constant(DTYPES.split().index(str(value).removeprefix("torch.")))
            case None:
                return self.add("torch.constant.none")
            case str() | torch.device():
                return self.add(f'torch.constant.{type_of(value).lower()} "{value}"')
        return self.add(f"torch.constant.{type_of(value)} {number(np.asarray(value)[()])}")

    def expect(self, name: str, declared: str, value: Any) -> None:
        if isinstance(value, list) and type_of(value) == "list<vtensor>":
            members = [f"{name}_{at}" for at in range(len(value))]
            self.lines.append(
                f"{', '.join(members)} = torch.prim.ListUnpack {name} : {declared} -> "
                f"{types_of(value)}"
            )
            for member, expected in zip(members, value, strict=False):
                self.expect(member, types_of([expected]), expected)
        elif isinstance(value, Tensor):
            array = to_numpy(value)
            self.lines.append(
                check(
                    self.add(
                        f"torch_c.to_builtin_tensor {name} : {declared} -> {tensor_type(array)}"
                    ),
                    array,
                )
            )
        else:
            expected = tensor(value, dtype=torch.float64 if isinstance(value, float) else None)
            overload = "" if isinstance(value, list) else f".{type_of(value)}"
            operands = [expected.dtype, None, False]
            name = self.add(
                f"torch.aten.tensor{overload} {', '.join([name, *map(self.constant, operands)])} : "
                f"{declared}, {types_of(operands)} -> {types_of([expected])}"
            )
            self.expect(name, types_of([expected]), expected)


def case(
    names: str, *given: Any, vague: bool = False, checked: int | None = None, **named: Any
) -> None:
    """Adds a test of each operator in `names`, which checks the first `checked` results.

    With `vague`, the results are declared without an element type, so that promotion decides it.
    """
    for name in names.split():
        path = name.split(".") if name.startswith(NAMESPACES) else ["aten", *name.split(".")]
        operator = reduce(getattr, [*path, "default"][:3], torch.ops)
        returned = operator(
            *(it.clone() if isinstance(it, Tensor) else it for it in given), **named
        )
        results = (
            []
            if returned is None
            else list(returned)
            if isinstance(returned, tuple)
            else [returned]
        )
        rest = operator._schema.arguments[len(given) :]
        operands = [*given, *(named.get(it.name, it.default_value) for it in rest)]
        declared = ["!torch.vtensor" if vague else types_of([result]) for result in results]
        body, op = Body(), ".".join(["torch", *path])
        listed = ", ".join(map(body.constant, operands))
        if op in KNOWN:
            text = f"{op} {listed} : {types_of(operands)}" + f" -> {', '.join(declared)}" * bool(
                results
            )
        else:
            text = (
                f'torch.operator "{op}"({listed}) : ({types_of(operands)}) -> '
                f"({', '.join(declared)})"
            )
        values = [f"%y{at}" for at in range(len(results))]
        body.lines.append(f"{', '.join(values)} = " * bool(results) + text)
        ir.Module.parse(function("test", body.lines), context)
        for value, ty, result in list(zip(values, declared, results, strict=False))[:checked]:
            body.expect(value, ty, result)
        counts[name] += 1
        tests.append(function(f"{name}_{counts[name]}", body.lines))


def overloads(names: str, overload: str) -> str:
    return " ".join(f"{name}.{overload}" for name in names.split())


SPECIAL = tensor([-math.inf, -2.5, -0.5, 0, 1.5, 2.5, math.inf, math.nan])
COMPARISONS = "eq ne lt le gt ge"


def elementwise() -> None:
    case(
        "abs absolute neg sign sgn signbit floor ceil trunc fix round square "
        "nan_to_num logical_not",
        SPECIAL,
    )
    case("isnan isinf isposinf isneginf isfinite", SPECIAL)
    case(
        "frac exp exp2 expm1 special_expm1 sin cos tan atan sinh cosh tanh asinh sigmoid erf erfc",
        f(3),
    )
    case("deg2rad rad2deg", f(3))
    case("reciprocal sqrt prims.sqrt rsqrt log log2 log10 log1p lgamma digamma", positive(3))
    case("asin acos atanh erfinv", f(3, low=-0.875, high=1))
    case("acosh", positive(3) + 1)
    case("logit", tensor([0.0, 0.3, 1.0]), 0.01)
    case("round.decimals", f(3), decimals=1)
    case("bitwise_not", n(3))
    a, c = tensor([7.5, -7.5, 7.5, -1.0]), tensor([2.0, 2.0, -2.0, -0.1])
    for x, y in ((a, c), (a.long(), tensor([2, 2, -2, -3]))):
        case(overloads("div remainder fmod", "Tensor") + " floor_divide", x, y)
        case(overloads("mul div remainder fmod floor_divide", "Scalar"), x, -2)
        for mode in ("trunc", "floor"):
            case("div.Tensor_mode", x, y, rounding_mode=mode)
    case("div.Scalar_mode", a, 2, rounding_mode="floor")
    case(overloads("add sub rsub", "Tensor"), f(2, 1), f(3), alpha=3)
    case(overloads("add sub rsub", "Scalar"), n(3), 5, 2)
    case("mul.Tensor atan2 copysign.Tensor logaddexp logaddexp2 heaviside", f(2, 1), f(3))
    case("pow.Tensor_Tensor float_power.Tensor_Tensor xlogy.Tensor", positive(3), positive(3))
    for exponent in (2, 3.0, 0.5, -0.5, -1, -2, 1.5):
        case("pow.Tensor_Scalar", positive(2), exponent)
    case("pow.Scalar", 2, n(3, low=0))
    case("ldexp.Tensor", f(3), n(3))
    case("maximum minimum max.other min.other fmax fmin", SPECIAL, tensor(1.0))
    case("clamp hardtanh", SPECIAL, -1, 2.0)
    case("clamp.Tensor", f(3), None, f(2, 1))
    case("clamp_min clamp_max", n(4), 2)
    case("clamp_min.Tensor clamp_max.Tensor", f(3), f(3))
    case(overloads("bitwise_and bitwise_or bitwise_xor __and__ __or__", "Tensor"), n(3), n(3))
    case(
        overloads("bitwise_and bitwise_or bitwise_xor __and__ __lshift__ __rshift__", "Scalar"),
        n(3),
        3,
    )
    case("bitwise_left_shift.Tensor bitwise_right_shift.Tensor", n(3), tensor([0, 1, 3]))
    case("logical_and logical_or logical_xor", tensor([0.0, 0.5]), tensor([[0], [2]]))
    case(overloads(COMPARISONS, "Tensor"), SPECIAL, tensor(1.5))
    case(overloads(COMPARISONS, "Scalar"), tensor([1, 2, 3]), 2.0)
    case("isclose", SPECIAL, SPECIAL * 1.001, 1e-4, 1e-3, True)
    case("where.self", b(2, 1), f(3), f())
    case("where.Scalar", b(3), 1.5, 2)
    case("where.ScalarSelf", b(3), 1, f(3))
    case("where.ScalarOther", b(3), n(3), 7)
    case("masked_fill.Scalar", f(2, 3), b(3), -math.inf)
    case("masked_fill.Tensor", n(4), b(4), n())
    case("addcmul addcdiv", f(3), f(3), positive(3), value=0.5)
    case("lerp.Tensor", f(4), f(4), f(4))
    case("lerp.Scalar", f(3), f(3), 0.75)


def promotion() -> None:
    half, third = (f(8) * 1.37).half(), 1 / 3
    for x, y in (
        (n(2).int(), n(2)),
        (n(2).int(), n()),
        (n(2).to(torch.int8), n(2, low=0, high=256).byte()),
        (n(2), f(2).half()),
        (n(2), f().double()),
        (f(2).half(), f(2).bfloat16()),
        (f(2).half(), f().double()),
        (b(4), b(4)),
        (b(2), n(2).short()),
        (f(2).double(), torch.complex(f(2), f(2))),
    ):
        case("add.Tensor mul.Tensor", x, y, vague=True)
    for x in (half, half.bfloat16()):
        case("add.Scalar mul.Scalar div.Scalar", x, third, vague=True)
        case("exp gelu silu", x, vague=True)
        case("softmax.int cumsum", x, 0, vague=True)
    case("eq.Scalar", tensor([third]).half(), third, vague=True)
    case("add.Scalar mul.Scalar", b(3), 2, vague=True)
    case("add.Scalar clamp_min pow.Tensor_Scalar", n(3, low=1).int(), 2.5, vague=True)
    case("div.Tensor", n(2), n(2, low=1), vague=True)
    case("sqrt sum prod", n(3, low=1).to(torch.int8), vague=True)
    case("sum mean", tensor([2048, 1, 1, 1, 1]).half(), vague=True)
    case("cumsum", tensor([2.0**24, 1, 1, -(2.0**24)]), 0, vague=True)
    case("mm", tensor([[2048, 1, 1]]).half(), torch.ones(3, 1).half(), vague=True)
    case("layer_norm", half, [8], vague=True)
    case("cat", [n(2).int(), f(1).half()], vague=True)
    case("full", [2], 1.5, vague=True)
    case("arange", 3, vague=True)


def activations() -> None:
    x, grad = f(5, low=-7, high=7), f(5)
    case("relu relu6 leaky_relu selu gelu silu mish hardsigmoid hardswish log_sigmoid", x)
    case("celu hardshrink softshrink", x, 1.5)
    case("elu", x, 0.5, 2, 1.5)
    case("gelu", x, approximate="tanh")
    case("softplus threshold", x, 2, 5)
    case("prelu", f(1, 2, 3), f(2))
    case("glu", f(4, 2), 0)
    case("softmax.int log_softmax.int", f(2, 3), 0, torch.float64)
    case("_softmax _log_softmax", f(2, 3), -1, False)
    case("softmax.int", f(), 0)
    case("_safe_softmax", tensor([[1.0, -math.inf], [-math.inf, -math.inf]]), 1)
    case("threshold_backward", grad, x, 0)
    case("hardtanh_backward", grad, x, -3, 3)
    case("leaky_relu_backward", grad, x, 0.25, False)
    case("sigmoid_backward tanh_backward gelu_backward", grad, f(5))
    case("gelu_backward", grad, f(5), approximate="tanh")
    case("_softmax_backward_data _log_softmax_backward_data", grad, f(5), 0, torch.float32)
    case("dropout", x, 0.5, False)
    case("native_dropout", x, 0.5, False)


def reductions() -> None:
    x, ties = f(2, 3, 2), tensor([[1.0, 3.0, 3.0, 1.0], [2.0, math.nan, 0.0, 5.0]])
    case("sum prod mean max min argmax argmin var std var_mean count_nonzero norm.Scalar", x)
    case("sum.dim_IntList mean.dim amax amin logsumexp frobenius_norm.dim", x, [0, -1], True)
    case("prims.sum count_nonzero.dim_IntList", x, [1])
    case("sum.dim_IntList", x, [], dtype=torch.float64)
    case("prod.dim_int cumsum cumprod", x, 1)
    case("max.dim min.dim argmax argmin", ties, 1, True)
    case("max.dim cumsum", f(), 0)
    case("aminmax", x, dim=1)
    case("any all", b(2, 2))
    case("any.dim all.dim", n(4, 2, low=0, high=2), 1)
    case("any.dims all.dims", b(2, 3, 1), [0, 2], True)
    case("var.dim std.dim var_mean.dim", x, [1], False, True)
    case("var.correction std.correction var_mean.correction", x, [0, 1], correction=2)
    case("prims.var", x, [1], 1.0)
    for p in (0, 1, 2.5, math.inf, -math.inf):
        case("linalg_vector_norm", x, p, [1])
    case("norm.ScalarOpt_dim", x, 3, [0], True)
    for descending in (False, True):
        case("sort argsort", ties, 1, descending)
        case("topk", tensor([[1.0, 4.0, -2.0, 3.0]]), 2, -1, descending)
        case("bucketize.Tensor", tensor([0, 3, 4, 9]), tensor([1, 3, 5]), right=descending)
    case("sort.stable", ties, stable=True, dim=0)
    case("kthvalue", tensor([[1.0, 4.0, -2.0, 3.0]]), 2)
    for reduction in (0, 1):
        case("mse_loss l1_loss kl_div", f(3), positive(3), reduction)
        case(
            "nll_loss_forward cross_entropy_loss",
            f(3, 3),
            tensor([2, 1, 0]),
            positive(3),
            reduction,
            1,
        )
    case("nll_loss2d_forward", f(1, 2, 1, 2), tensor([[[1, 0]]]), None, 2, -100)
    case("binary_cross_entropy", tensor([0.0, 0.25, 0.5]), tensor([1.0, 0.0, 0.5]), positive(3))
    case(
        "binary_cross_entropy_with_logits", f(3), tensor([1.0, 0.0, 0.5]), positive(3), positive(3)
    )


def shapes() -> None:
    x, matrix = n(2, 1, 3), n(3, 4)
    case("view view_copy reshape _unsafe_view", x, [3, -1])
    case("_reshape_alias _reshape_alias_copy", x, [3, 2], [2, 1])
    case("reshape_as", x, n(6))
    case("flatten.using_ints prims.collapse transpose.int transpose_copy.int movedim.int", x, 0, 2)
    case("unflatten.int", matrix, -1, [-1, 2])
    case("prims.split_dim", matrix, 1, 2)
    case("squeeze squeeze_copy numpy_T", x)
    case("squeeze.dim squeeze_copy.dim unsqueeze unsqueeze_copy", x, -2)
    case("squeeze.dims flip", x, [0, 1])
    case("prims.squeeze", x, [1])
    case("atleast_1d atleast_2d", n())
    case("permute permute_copy", x, [2, 0, 1])
    case("t t_copy trace triu tril", matrix)
    case("triu tril", matrix, -1)
    case("expand expand_copy broadcast_to", x, [1, -1, 2, 3])
    case("expand_as", n(3), x)
    case("broadcast_tensors", [n(2, 1), n(3)])
    case("meshgrid", [n(2), n(3)])
    case("meshgrid.indexing", [n(2), n(3)], indexing="xy")
    case("repeat", n(2), [2, 2])
    case("tile", n(2, 2), [2])
    case("repeat_interleave.self_int", n(2, 2), 2, 0)
    case("cat", [n(2, 1), n(0), n(2, 2)], 1)
    case("stack", [n(2), n(2)], -1)
    case("roll", matrix, [1, -5], [0, 1])
    case("roll", matrix, [2], [])
    case("pixel_shuffle", n(8, 1, 2), 2)
    case("pixel_unshuffle", n(2, 2, 4), 2)
    case("channel_shuffle", n(1, 6, 1), 2)
    case("slice.Tensor slice_copy.Tensor", matrix, 1, -3, 99, 2)
    case("slice_scatter", matrix, n(3, 2), 1, None, None, 2)
    case("narrow", matrix, 1, -3, 2)
    case("narrow.Tensor", matrix, 0, tensor(1), 2)
    case("select.int select_copy.int", matrix, 1, -1)
    case("select_scatter", matrix, n(4), 0, 1)
    case("diagonal diagonal_copy diag_embed", n(2, 2, 3), -1, 2, 0)
    case("diagonal_scatter", matrix, n(2), 2)
    case("as_strided as_strided_copy", matrix, [2, 3], [1, 2], 1)
    case("as_strided_scatter", matrix, n(2, 2), [2, 2], [1, 4], 1)
    case("unfold unfold_copy", n(5, 2), 0, 3, 2)
    case("split_with_sizes split_with_sizes_copy split.sizes", matrix, [1, 3], 1)
    case("split.Tensor split_copy.Tensor chunk", matrix, 2)
    case("unbind.int unbind_copy.int", n(2, 2), 1)
    case("constant_pad_nd", f(2, 3), [1, -1, 0, 1], 0.5)
    case("pad", f(1, 1, 3), [2, 1], "circular")
    for rank in (1, 2, 3):
        case(
            f"reflection_pad{rank}d replication_pad{rank}d",
            n(1, *[2] * rank).float(),
            [1, 0, 0, 1, 1, 0][: 2 * rank],
        )


def creation() -> None:
    x = f(2)
    case("zeros ones", [2, 1])
    case("zeros_like ones_like zero", n(2))
    case("new_zeros new_ones", x, [3], dtype=torch.int32)
    case("full", [2], 7)
    case("full_like fill.Scalar", n(2), 2.5)
    case("new_full", x, [1], 0.1)
    case("fill.Tensor", x, n())
    case("empty.memory_format", [0, 2])
    case("empty_strided", [0, 2], [2, 1])
    case("empty_like", f(0))
    case("new_empty", x, [0])
    case("new_empty_strided", x, [0], [1])
    case("scalar_tensor prim.NumToTensor.Scalar", 0.1)
    case("arange", 2.5)
    case("arange.start", -1, 2)
    case("arange.start_step", 10, 3, -3)
    case("arange.start_step", 0.5, 1, 0.125, dtype=torch.float16)
    case("prims.iota", 3, start=1, step=2, dtype=torch.int32, device=CPU, requires_grad=False)
    case("linspace", -1, 2.5, 5)
    case("eye", 2)
    case("eye.m", 2, 3, dtype=torch.int64)
    case("hann_window.periodic", 5, False)
    case(
        "alias alias_copy detach detach_copy lift_fresh_copy cpu prims.view_of clone contiguous", x
    )
    case("to.dtype prims.convert_element_type", tensor([-2.75, 0.5, 3.5]), torch.int32)
    case("to.dtype_layout _to_copy", tensor([0.1, 65520.0]), dtype=torch.float16)
    case("to.device to.prim_Device", n(3), CPU, torch.bool)
    case("type_as to.other copy", x, n(2))
    case("view.dtype view_copy.dtype", x, torch.int16)
    case("_assert_tensor_metadata", x, [2], None, torch.float32)


def indexing() -> None:
    x, rows, columns = f(2, 3, 2), tensor([[1], [-2]]), tensor([1, 0, 1])
    mask = tensor([[True, False, True], [False, False, True]])
    for indices in ([rows, columns], [None, rows, columns], [rows, None, columns], [mask]):
        case("index.Tensor", x, indices)
        case("index_put", x, indices, f(*torch.ops.aten.index(x, indices).shape), True)
    case("index.Tensor_hacked_twin _unsafe_index.Tensor", x, [columns])
    case("index_put.hacked_twin _unsafe_index_put.hacked_twin _index_put_impl", x, [rows], f(2))
    case("index_select", x, 1, columns)
    matrix, index = f(2, 3), tensor([[2, 2], [0, 1]])
    case("gather", matrix, 1, index)
    case("scatter.src", matrix, 0, tensor([[1, 0]]), f(2, 3))
    case("scatter.value", matrix, 1, index, 7)
    case("scatter_add", matrix, 1, index, f(2, 2))
    case("scatter.reduce", matrix, 1, index, f(2, 2), reduce="multiply")
    for how, includes in (
        ("sum", False),
        ("prod", False),
        ("amax", False),
        ("amin", True),
        ("mean", True),
        ("mean", False),
    ):
        case("scatter_reduce.two", matrix, 1, index, f(2, 2), how, include_self=includes)
    case("index_add", matrix, 0, columns, f(3, 3), alpha=2)
    case("index_copy", matrix, 1, tensor([2, 0]), f(2, 2))
    case("nonzero", mask)
    case("masked_select", matrix, mask[0])
    case("masked_scatter", matrix, mask, f(4))
    case("one_hot", index)
    table = f(3, 2)
    case("embedding", table, index)
    words, offsets = tensor([0, 2, 1, 2, 0]), tensor([0, 2, 2])
    for mode in (0, 1, 2):
        case("_embedding_bag", table, words, offsets, False, mode, padding_idx=1, checked=1)
    bag = (False, 0, False, f(5), True)
    case(
        "_embedding_bag_forward_only embedding_bag.padding_idx",
        table,
        words,
        tensor([0, 3, 5]),
        *bag,
        1,
        checked=1,
    )
    case("embedding_dense_backward", f(2, 2, 2), index, 3, 0, True)


def layers() -> None:
    case("mm", f(2, 3), f(3, 2))
    case("bmm matmul", f(2, 1, 3), f(2, 3, 2))
    case("mv matmul", f(2, 3), f(3))
    case("dot outer linalg_cross", f(3), f(3))
    case("_int_mm", n(2, 3, low=100, high=128).char(), n(3, 2, low=-128, high=-100).char())
    case("addmm", f(2), f(2, 3), f(3, 2), beta=0.5, alpha=2)
    case("addmm", tensor([math.nan]), f(1, 2), f(2, 1), beta=0)
    case("addmv", f(2), f(2, 3), f(3))
    case("baddbmm addbmm", f(2), f(2, 1, 3), f(2, 3, 2), beta=2)
    case("linear", f(1, 2, 3), f(2, 3), f(2))
    eight = [f(*shape).to(torch.float8_e4m3fn) for shape in ((1, 16), (16, 16))]
    case("_scaled_mm", *eight, tensor(0.5), tensor(3.0), out_dtype=torch.float32)
    case("einsum", "bij,bj->bi", [f(2, 2, 3), f(2, 3)])
    case("linalg_det", f(3, 3))
    case("cosine_similarity", f(2, 3), f(1, 3))
    case("_cdist_forward", f(2, 3), f(2, 3), 1.5, None)
    case("_pdist_forward", f(3, 2))
    queries, keys, values = f(1, 2, 2, 2), f(1, 2, 3, 2), f(1, 2, 3, 2)
    attention = "scaled_dot_product_attention"
    case(attention, queries, keys, values, tensor([[True, False, True], [False, False, False]]))
    case(attention, f(1, 4, 2, 2), keys, values, is_causal=True, enable_gqa=True)
    flash = "_scaled_dot_product_flash_attention_for_cpu"
    case(f"{attention} {flash}", queries, keys, values, attn_mask=f(2, 3), scale=0.5)
    x, weight, bias, mean, variance = f(2, 4, 2), f(4), f(4), f(4), positive(4)
    case("layer_norm native_layer_norm", x, [4, 2], f(4, 2), f(4, 2), 1e-5)
    case("rms_norm", x, [2], f(2))
    case("group_norm", x, 2, weight, bias)
    case("native_group_norm", x, weight, None, 2, 4, 2, 2, 1e-5)
    for training in (False, True):
        statistics = (x, weight, bias, mean, variance, training, 0.25, 1e-5)
        case(
            "native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_functional",
            *statistics,
        )
        case("batch_norm instance_norm", *statistics, False)
    case("_native_batch_norm_legit.no_stats", x, None, None, True, 0.1, 1e-5)
    case("_native_batch_norm_legit_no_training", x, weight, bias, mean, variance, 0.1, 1e-5)
    case("_weight_norm_interface", f(2, 3), f(2, 1))
    _, *saved = torch.native_layer_norm(x, [4, 2], None, None, 1e-5)
    case("native_layer_norm_backward", f(2, 4, 2), x, [4, 2], *saved, f(4, 2), f(4, 2), [True] * 3)
    _, *saved = torch.native_group_norm(x, None, None, 2, 4, 2, 2, 1e-5)
    case("native_group_norm_backward", f(2, 4, 2), x, *saved, weight, 2, 4, 2, 2, [True] * 3)
    z = torch.complex(f(2, 3), f(2, 3))
    case("complex polar", positive(2), f(2))
    case("real imag view_as_real abs", z)
    case("view_as_complex", f(2, 2))
    for norm in (None, "ortho", "forward"):
        case("fft_fft fft_ifft", z, 4, 0, norm)
    case("fft_rfft", f(5))
    case("_fft_r2c", f(2, 4), [0, 1], 1, True)


def images() -> None:
    for transposed in (False, True):
        x, filters = f(1, 2, 4, 3), f(2, 1, 2, 2)
        how = ([2, 1], [1, 0], [1, 2], transposed, [int(transposed), 0], 2)
        case("convolution", x, filters, f(2), *how)
        grad = f(*torch.convolution(x, filters, None, *how).shape)
        case("convolution_backward", grad, x, filters, [2], *how, [True] * 3)
    line = (f(1, 1, 4), f(1, 1, 2), None, [1], [0], [1], False, [0], 1, False, False, False)
    case("_convolution.deprecated", *line)
    case("_convolution", *line, False)
    for rank in (1, 2, 3):
        x, filters, ones = f(1, 1, *(5, 3, 2)[:rank]), f(1, 1, *[2] * rank), [1] * rank
        case(f"conv{rank}d", x[0], filters, f(1), [2] * rank, ones, ones)
        case(f"conv{rank}d.padding", x, filters, None, ones, "same", ones)
        case(
            f"conv_transpose{rank}d{'.input' * (rank > 1)}",
            x,
            filters,
            None,
            ones,
            ones,
            [0] * rank,
            1,
            ones,
        )
        window, sizes = ([2] * rank, [], [1, 0, 0][:rank]), [3, 2, 1][:rank]
        case(f"max_pool{rank}d max_pool{rank}d_with_indices", x, *window, ones, True)
        case(f"avg_pool{rank}d", x, *window, True, rank != 1)
        case(f"adaptive_avg_pool{rank}d adaptive_max_pool{rank}d", x, sizes)
        linear = ("linear", "bilinear", "trilinear")[rank - 1]
        case(f"upsample_nearest{rank}d", x, sizes)
        case(f"upsample_nearest{rank}d.vec", x, None, [1.5, 0.7, 1.0][:rank])
        case(f"upsample_{linear}{rank}d", x, sizes, True)
        case(f"upsample_{linear}{rank}d.vec", x, None, False, [1.5, 0.7, 1.0][:rank])
        if rank > 1:
            pooled, indices = getattr(torch.ops.aten, f"max_pool{rank}d_with_indices")(x, *window)
            case(f"max_pool{rank}d_with_indices_backward", pooled, x, *window, ones, False, indices)
            case(
                f"max_unpool{rank}d",
                pooled,
                indices,
                list(x.shape[2:]),
                *[[2] * 3, window[2]] * (rank == 3),
            )
            case(f"avg_pool{rank}d_backward", pooled, x, *window, False, False, None)
            case(f"_adaptive_avg_pool{rank}d", x, sizes)
            case(f"_adaptive_avg_pool{rank}d_backward", f(1, 1, *sizes), x)
    x = f(1, 1, 3, 4)
    case("avg_pool2d", x, [2, 2], [1, 2], [0, 0], divisor_override=3)
    case("im2col", f(1, 2, 2, 3), [2, 2], [1, 1], [0, 1], [1, 2])
    case("col2im", f(1, 4, 4), [3, 3], [2, 2], [1, 1], [0, 0], [1, 1])
    case("upsample_bicubic2d", x, [2, 5], False)
    case("upsample_bicubic2d.vec", x, [4, 2], True, None)
    case("__interpolate.size_list_scale_list", x, [2, 6], None, "bilinear", False)
    for mode in (0, 1, 2):
        for padding in (0, 1, 2):
            case(
                "grid_sampler_2d",
                x,
                f(1, 1, 3, 2, low=-1.25, high=1.25),
                mode,
                padding,
                mode == padding,
            )
    case(
        "grid_sampler grid_sampler_3d",
        f(1, 1, 2, 2, 2),
        f(1, 1, 1, 2, 3, low=-1, high=1),
        0,
        0,
        False,
    )
    case("_upsample_bilinear2d_aa _upsample_bicubic2d_aa", f(1, 1, 7, 3), [3, 4], False)
    case("_upsample_bilinear2d_aa _upsample_bicubic2d_aa", f(1, 1, 2, 7), [2, 2], False, 1.0, 0.4)


def quantized() -> None:
    # Dividing by the scale would round some of these the other way.
    x, scales, zeros = (
        tensor([[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]),
        tensor([0.1, 0.3]),
        tensor([1, -2]),
    )
    limits, q, namespace = (
        (-100, 100, torch.int8),
        n(2, 4, low=-100, high=100).char(),
        "quantized_decomposed",
    )
    for direction, operand in (("quantize", x), ("dequantize", q)):
        case(f"{namespace}.{direction}_per_tensor", operand, 0.1, 3, *limits)
        case(f"{namespace}.{direction}_per_tensor.tensor", operand, tensor(0.1), tensor(3), *limits)
        case(f"{namespace}.{direction}_per_channel", operand, scales, zeros, 0, *limits)
    groups = (positive(2, 2) / 16, n(2, 2), *limits, 2)
    case(f"{namespace}.quantize_per_channel_group", x, *groups)
    case(f"{namespace}.dequantize_per_channel_group", q, *groups, torch.float32)
    case(
        "fake_quantize_per_tensor_affine fake_quantize_per_tensor_affine_cachemask",
        x,
        0.1,
        3,
        -100,
        100,
    )
    case(
        "fake_quantize_per_tensor_affine.tensor_qparams", x, scales[:1], zeros[:1].int(), -100, 100
    )
    case(
        "fake_quantize_per_channel_affine fake_quantize_per_channel_affine_cachemask",
        x,
        scales,
        zeros.int(),
        0,
        -100,
        100,
    )


def scalars() -> None:
    case(
        overloads("add sub mul div floordiv remainder prim.max prim.min", "int")
        + " add sub mul div",
        -7,
        2,
    )
    case(overloads(COMPARISONS, "int"), 2, 2)
    case(overloads("add sub mul div eq lt gt ge", "float"), 0.1, 0.2)
    case(overloads("add mul ne lt gt ge", "float_int"), 2.5, 2)
    case("mul.int_float pow.int_float", 2, 0.5)
    case(overloads("eq ne __and__ __or__", "bool"), True, False)
    case("__not__ Int.bool", True)
    case("neg.int sqrt.int log.int Bool.int Float.Scalar", 3)
    case("neg.float prim.abs.Scalar ceil.float ceil.Scalar Int.float Int.Scalar Bool.float", -2.5)
    case("Int.Tensor Float.Tensor Bool.Tensor item _local_scalar_dense", tensor([2.5]))
    case("IntImplicit ScalarImplicit", tensor(3))
    case("FloatImplicit", tensor(0.1))
    x = f(2, 1, 3)
    case("size _shape_as_tensor len.Tensor dim numel sym_numel prim.dtype is_floating_point", x)
    case("size.int sym_size.int", x, -1)
    case("eq.str ne.str", "a", "b")
    case("eq.int_list ne.int_list", [1, 2], [1, 3])
    case("__contains__.int_list", [4, -1, 6], -1)
    case("prim.max.self_int prim.min.self_int", [4, -1, 6])
    case("any.bool all.bool", [True, False])
    case("__range_length __derive_index", 10, 3, -3)
    case("_assert_scalar", 1, "holds")
    case("_assert_async.msg", tensor(True), "holds")
    case("sym_constrain_range sym_constrain_range_for_size", 3, min=0, max=9)


if __name__ == "__main__":
    folder = Path(__file__).parent.parent / "mlir/torch"
    groups = (
        elementwise,
        promotion,
        activations,
        reductions,
        shapes,
        creation,
        indexing,
        layers,
        images,
        quantized,
        scalars,
    )
    for group in groups:
        random = np.random.default_rng(1)
        tests.clear()
        group()
        (folder / f"{group.__name__}.mlir").write_text(HEADER + "".join(tests))
