"""One function for each command of `runner`."""

import sys
import warnings
from typing import Any

from ulpwise._errors import Note
from ulpwise._reports import Bisection, Comparison, Explanation, Triage
from ulpwise._request import Program, Request, Text, raise_errors


def run(program: Program, /, *arguments: Any, **flags: Any) -> Any:
    """Evaluates `program`, and returns its result as a numpy array, or several as a tuple.

    `program` is MLIR as text or bytes, a path, a JAX function, or a PyTorch module or
    `ExportedProgram`. Those of JAX and PyTorch take and return pytrees. Otherwise each argument is
    an array, a number, a list of numbers, the path of a `.npy` or `.npz` file, or a string as after
    `--input=`. Arrays are read in place, so no other thread may write to them during the call.

    A `triton.jit` kernel takes `grid=` and its own keywords, and writes to its arrays.

    What the program prints goes to `sys.stdout`.
    """
    from ulpwise import _arrays

    request = _request("run", [program], arguments, flags)
    with _arrays.saving(request.kernel_inputs) as saved:
        request.add_flags({"save_argument": saved})
        outcome, report = request.send()
        if printed := report.get("printed"):
            sys.stdout.write(printed)
        raise_errors(outcome, report)
    if outcome.messages:
        warnings.warn(outcome.messages.rstrip(), Note, stacklevel=2)
    return request.unflatten_results([_arrays.take(*result) for result in outcome.results])


def explain(program: Program, /, *arguments: Any, **flags: Any) -> Explanation:
    """Says how accurate the outputs are, which layers and ops lost the accuracy, and what helps.

    It takes what `run` takes. `observed=` is what your own compiler gave, shaped as `run` returns
    it, and `budget=1e-3` asks which scopes to keep wide to stay within that relative error.
    """
    outcome, report = _request("explain", [program], arguments, flags).send()
    if "accuracy" not in report:
        raise_errors(outcome, report)
    return Explanation(outcome, report)


def compare(
    reference: Program, other: Program | None = None, /, *arguments: Any, **flags: Any
) -> Comparison:
    """Looks for an input on which `other` gives another answer than `reference`.

    With no `other`, the reference is compared with itself after `passes=`. With `arguments`, only
    those are tried.
    """
    programs = [reference] if other is None else [reference, other]
    outcome, report = _request("compare", programs, arguments, flags).send()
    raise_errors(outcome, report)
    return Comparison(outcome, report)


def bisect(log: Text, /, *arguments: Any, **flags: Any) -> Bisection:
    """Names the first pass that changes the answer, in a log from `--mlir-print-ir-after-all`.

    With `tool="mlir-opt"` and `passes=`, `log` is a program, and that tool makes the log.
    """
    outcome, report = _request("bisect", [log], arguments, flags).send()
    raise_errors(outcome, report)
    return Bisection(outcome, report)


def triage(report: Text, /, *arguments: Any, **flags: Any) -> Triage:
    """Reads a whole bug report, and says whether it shows a miscompile, rounding or neither."""
    outcome, answer = _request("triage", [report], arguments, flags).send()
    if "verdict" not in answer:
        raise_errors(outcome, answer)
    return Triage(outcome, answer)


def _request(
    command: str, programs: list[Program], arguments: tuple[Any, ...], flags: dict[str, Any]
) -> Request:
    request = Request(command)
    request.add_flags(request.add_call(programs, arguments, flags))
    return request
