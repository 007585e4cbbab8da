"""Compiles a `triton.jit` kernel to TTIR, with no GPU. Only this module imports Triton."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from triton._C.libtriton import ir
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.runtime.jit import JITFunction, MockTensor, create_function_from_signature

from ulpwise._errors import UnsupportedError, UsageError

_CAPABILITIES = {"v100": 70, "a100": 80, "ada": 89, "h100": 90, "b200": 100}

# The keywords of a launch that are for Triton's compiler.
_OPTIONS = ("num_warps", "num_stages", "num_ctas", "debug", "enable_fp_fusion", "maxnreg")


@dataclass(frozen=True)
class Launch:
    text: str
    """The module, with the source line of each op."""
    inputs: list[Any]
    """One for each argument of its entry. A buffer shares its memory with the caller's array."""
    flags: dict[str, Any]
    """The keywords that are not the kernel's, with the grid as a tuple."""


def lower(kernel: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Launch:
    """Specializes the kernel to its arguments as a launch would."""
    if not isinstance(kernel, JITFunction):
        raise UsageError("expected a plain `triton.jit` kernel: pass its `.fn`, and one config")
    own = {name: it for name, it in keywords.items() if name in (*kernel.arg_names, *_OPTIONS)}
    flags = {name: it for name, it in keywords.items() if name not in own}
    if flags.get("grid") is None:
        raise UsageError("expected a grid for the kernel, as in grid=(4,)")

    target = GPUTarget("cuda", _CAPABILITIES.get(flags.get("like", ""), 90), 32)
    backend = make_backend(target)
    bind = create_function_from_signature(kernel.signature, kernel.params, backend)
    own_stand_ins = {name: _stand_in(it) for name, it in own.items()}
    bound, specialization, options = bind(*map(_stand_in, arguments), **own_stand_ins)
    options, signature, constants, attrs = kernel._pack_args(
        backend, {"debug": bool(kernel.debug), **own}, bound, specialization, options
    )
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ASTSource(kernel, signature, constants, attrs).make_ir(
        target,
        options,
        backend.get_codegen_implementation(options),
        backend.get_module_map(),
        context,
    )
    module = backend.make_ttir(module, {}, options, target.arch)

    grid = flags["grid"](bound) if callable(flags["grid"]) else flags["grid"]
    flags["grid"] = tuple(np.atleast_1d(grid).tolist())
    inputs = list(_passed(tuple(bound.values()), tuple(signature.values())))
    buffers = [it for it in inputs if isinstance(it, np.ndarray)]
    if any(np.may_share_memory(a, b) for a, b in itertools.combinations(buffers, 2)):
        raise UnsupportedError("two arguments share memory, but each gets a buffer of its own")
    return Launch(str(module), inputs, flags)


class _Pointer(MockTensor):  # type: ignore[misc]
    """What Triton takes for a tensor on the GPU."""

    def __init__(self, array: np.ndarray[Any, Any]) -> None:
        super().__init__(array.dtype, array.shape)
        self.array = array


def _stand_in(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_stand_in, value))
    if isinstance(value, np.generic):
        return value.item()
    return _Pointer(np.asarray(value)) if hasattr(value, "__array__") else value


def _passed(value: Any, type_: Any) -> Iterator[Any]:
    """The values that the compiled kernel still takes."""
    if isinstance(type_, tuple):
        for member, member_type in zip(value, type_, strict=True):
            yield from _passed(member, member_type)
    elif isinstance(value, _Pointer):
        yield _memory(value.array)
    elif type_ != "constexpr":
        yield int(value) if isinstance(value, bool) else value


def _memory(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """All that lies from an array's first element to its last, since a kernel knows its strides."""
    if array.flags.c_contiguous:
        return array
    if any(stride < 0 or stride % array.itemsize for stride in array.strides):
        raise UnsupportedError("expected an array whose strides are whole, positive elements")
    last = sum((size - 1) * stride for size, stride in zip(array.shape, array.strides, strict=True))
    elements = array.view(f"u{array.itemsize}")
    span = np.lib.stride_tricks.as_strided(
        elements, (last // array.itemsize + 1,), (array.itemsize,)
    )
    return np.asarray(span.view(array.dtype))
