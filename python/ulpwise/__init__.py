"""Runs MLIR and JAX functions bit-exactly, and says which layer lost the accuracy.

    report = ulpwise.explain(model, weights, tokens)
    print(report.accuracy, report.scopes[0].name)

Each function is a command of `runner`, run in this process. Its keyword arguments are that
command's flags, as in `like="h100"` or `max_memory="16G"`, and a report is the command's JSON.
"""

from ulpwise import testing
from ulpwise._commands import bisect, compare, explain, run, triage
from ulpwise._errors import (
    Error,
    InvalidError,
    LimitError,
    Note,
    UnsupportedError,
    UsageError,
)
from ulpwise._native import VERSION
from ulpwise._reports import (
    Bisection,
    Comparison,
    Explanation,
    Finding,
    Layer,
    Observed,
    Output,
    Plan,
    Record,
    Report,
    Source,
    Triage,
)
from ulpwise._request import Program, Text

__version__ = VERSION

__all__ = [
    "Bisection",
    "Comparison",
    "Error",
    "Explanation",
    "Finding",
    "InvalidError",
    "Layer",
    "LimitError",
    "Note",
    "Observed",
    "Output",
    "Plan",
    "Program",
    "Record",
    "Report",
    "Source",
    "Text",
    "Triage",
    "UnsupportedError",
    "UsageError",
    "bisect",
    "compare",
    "explain",
    "run",
    "testing",
    "triage",
]
