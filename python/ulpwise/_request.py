"""Spells a Python call as a command of `runner`, and runs it.

`explain(text, x, "ones", like="h100", ops=True)` becomes

    explain <program> --input=2xfloat32=@input0.raw --input=ones --like=h100 --ops

where `<program>` and `input0.raw` name bytes that are lent to the command.
"""

import json
import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from ulpwise import _native
from ulpwise._errors import BY_KIND, UsageError

Text: TypeAlias = str | bytes | bytearray | os.PathLike[str]
"""MLIR in any form, a report or a share link, or the path of a file that holds one."""

Program: TypeAlias = Text | Callable[..., Any]
"""A `Text`, a JAX function, a `triton.jit` kernel, or a PyTorch module or `ExportedProgram`."""

# The flags that take one value for each result, spelled like an input.
_RESULT_FLAGS = ("observed", "expected", "expected_output")


class Lowered(NamedTuple):
    """A JAX function or a PyTorch module, as MLIR."""

    text: str
    """The module, with the source line and the named scope of each op."""
    arrays: list[Any]
    """One for each argument of its entry."""
    results: Any
    """The structure of the pytree that the function returns."""


class Request:
    def __init__(self, command: str) -> None:
        self._words = [command]
        self._files: dict[str, bytes | memoryview] = {}
        self._passes: list[str] = []
        self._results: Any = None
        """The structure of the results, if the program is a function or a module."""
        self._is_jax = False
        self.kernel_inputs: Sequence[Any] = ()
        """What the entry is given, if the program is a Triton kernel."""

    def add_call(
        self, programs: Sequence[Program], arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> Mapping[str, Any]:
        """Adds programs that take the same arguments, and gives the keywords that are flags."""
        inputs, flags = arguments, keywords
        for number, program in enumerate(programs):
            if type(program).__module__.startswith("triton."):
                from ulpwise import _triton

                launch = _triton.lower(program, arguments, keywords)
                program, inputs, flags = launch.text, launch.inputs, launch.flags
                self.kernel_inputs = inputs
            elif _is_torch(program, "nn.Module", "export.ExportedProgram"):
                from ulpwise import _torch

                program, inputs, self._results = _torch.lower(program, arguments)
            elif callable(program):
                from ulpwise import _jax

                program, inputs, self._results = _jax.lower(program, arguments)
                self._is_jax = True
            self._words.append(self._file(program, "<other>" if number else "<program>"))
        self._add_values("input", inputs)
        return flags

    def add_flags(self, flags: Mapping[str, Any]) -> None:
        if self._is_jax and flags.get("like") is None:
            # It is the default for JAX's programs, and saying so spares the note about it.
            flags = {**flags, "like": "xla"}
        for name, value in flags.items():
            if value is None or value is False:
                continue
            if name in ("json", "output", "help"):
                raise UsageError(f"`{name}` is only for the command line")
            if name in _RESULT_FLAGS:
                self._add_values(name, self.flatten_results(value))
            elif name == "passes":
                self._passes += _pass_flags(value)
            else:
                self._words += _flag_words(name, value)

    def flatten_results(self, values: Any) -> list[Any]:
        """One value for each result. They come as `run` would return them."""
        if self._results is None:
            return list(values) if isinstance(values, tuple) else [values]
        try:
            return list(self._results.flatten_up_to(values))
        except ValueError as error:
            raise UsageError(f"expected values shaped like the function's: {error}") from None

    def unflatten_results(self, arrays: list[Any]) -> Any:
        if self._results is not None:
            return self._results.unflatten(arrays)
        return arrays[0] if len(arrays) == 1 else tuple(arrays) or None

    def send(self) -> tuple[_native.Outcome, dict[str, Any]]:
        """Runs the command, and gives its outcome and its JSON."""
        passes = ["--", *self._passes] if self._passes else []
        outcome = _native.invoke(self._words + passes, self._files)
        return outcome, json.loads(outcome.json)

    def _file(self, text: Text, name: str) -> str:
        """The name by which the command reads `text`."""
        if isinstance(text, os.PathLike) or _is_file_name(text):
            path = os.fsdecode(text if isinstance(text, os.PathLike) else str(text))
            return os.path.join(os.curdir, path) if path.startswith("-") else path
        if not isinstance(text, str | bytes | bytearray):
            found = type(text).__name__
            raise TypeError(f"expected text, bytes, a path, a function or a module, found {found}")
        self._files[name] = text.encode() if isinstance(text, str) else bytes(text)
        return name

    def _add_values(self, flag: str, values: Sequence[Any]) -> None:
        for number, value in enumerate(values):
            self._words.append(f"--{flag}={self._spell(value, f'{flag}{number}.raw')}")

    def _spell(self, value: Any, file: str) -> str:
        if value is None:
            return ""
        if isinstance(value, os.PathLike):
            return f"@{os.fsdecode(value)}"
        if isinstance(value, list | tuple):
            return _numbers(value)
        # Python's own numbers have no type, so they take that of the signature.
        if type(value) in (str, bool, int, float, complex):
            return str(value)
        from ulpwise import _arrays

        if _is_torch(value, "Tensor"):
            value = _arrays.from_torch(value)
        spelling, self._files[file] = _arrays.lend(value)
        return f"{spelling}=@{file}"


def _is_torch(value: object, *classes: str) -> bool:
    """Whether it is of one of PyTorch's classes. It cannot be unless the user has imported that."""
    torch = sys.modules.get("torch")
    return any(torch and isinstance(value, attrgetter(name)(torch)) for name in classes)


def _is_file_name(text: object) -> bool:
    """Only a name such as `model.mlir` counts, so that a pasted report never chooses a file."""
    return (
        isinstance(text, str)
        and text.endswith((".mlir", ".mlirbc", ".tosa"))
        and not any(mark in text for mark in ("\n", "//", "%"))
    )


def _numbers(value: Any) -> str:
    """Nested lists of numbers as text, with all their digits."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_numbers, value))}]"
    return str(value.tolist() if hasattr(value, "tolist") else value)


def _pass_flags(passes: str | Sequence[str]) -> list[str]:
    """Takes a pipeline such as `canonicalize,cse`, or `mlir-opt`'s flags in a string or a list."""
    if isinstance(passes, str):
        return shlex.split(passes) if passes.startswith("-") else [f"--pass-pipeline={passes}"]
    return [each if each.startswith("-") else f"--{each}" for each in passes]


def _flag_words(name: str, value: Any) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return [flag]
    if isinstance(value, list):
        return [word for each in value for word in _flag_words(name, each)]
    if isinstance(value, tuple):
        value = ",".join(map(str, value))
    elif name == "weights" and not (isinstance(value, str) and "=@" in f"={value}"):
        value = f"@{os.fsdecode(value)}"
    elif isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    return [f"{flag}={value}"]


def raise_errors(outcome: _native.Outcome, report: Mapping[str, Any]) -> None:
    """Raises the first error among the command's diagnostics, with the text of them all."""
    diagnostics = report.get("diagnostics", [])
    for diagnostic in diagnostics:
        if error := BY_KIND.get(diagnostic["kind"]):
            text = outcome.messages.removeprefix("runner: error: ").rstrip()
            raise error(text, diagnostics)
