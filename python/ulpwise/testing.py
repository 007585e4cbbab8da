"""Checks a result against the rounding that its program allows, in place of a guessed tolerance.

ulpwise.testing.assert_plausible(jax.jit(f)(x), f, x)
"""

from typing import Any

from ulpwise._errors import UsageError
from ulpwise._reports import Explanation
from ulpwise._request import Program, Request, raise_errors

__all__ = ["assert_plausible"]


def assert_plausible(got: Any, program: Program, /, *arguments: Any, **flags: Any) -> None:
    """Raises `AssertionError` unless `got` is a result that `program` can give on `arguments`.

    `got` is shaped as `ulpwise.run` returns it, and `None` in it skips a result. The failure names
    the element and the reason. A result that cannot be judged fails too, and says what is missing.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    request = Request("explain")
    own_flags = request.add_call([program], arguments, flags)
    values = request.flatten_results(got)
    if all(value is None for value in values):
        raise UsageError("expected a result to check, found none")
    request.add_flags({**own_flags, "observed": got})
    outcome, report = request.send()
    if outcome.result_count and outcome.result_count != len(values):
        raise UsageError(
            f"the program has {outcome.result_count} results, but got {len(values)}: "
            "give a tuple with a value or None for each"
        )
    raise_errors(outcome, report)
    observed = Explanation(outcome, report).observed
    if observed is None:
        raise AssertionError(f"unknown: nothing was judged\n{outcome.text}")
    if observed.kind not in ("equal", "reproduced", "plausible"):
        raise AssertionError(f"{observed.kind}: {observed.message}")
