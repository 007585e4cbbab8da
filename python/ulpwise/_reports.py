"""The reports: `runner`'s JSON with its fields as attributes, and its text."""

import copy
import json
from typing import TYPE_CHECKING, Any, Literal

from ulpwise import _native, _notebook
from ulpwise._errors import LimitError, UnsupportedError
from ulpwise._request import Request, raise_errors

Accuracy = Literal["accurate", "inaccurate", "unknown"]


class Record(dict[str, Any]):
    """A JSON object whose keys are attributes too. `record.class_` is `record["class"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name.removesuffix("_")]
        except KeyError:
            raise AttributeError(name) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


# Every object in a report is a plain `Record`. These classes only give its fields their types.


class Source(Record):
    """Where an op came from, as far as its `loc` says."""

    file: str | None
    line: int | None
    function: str | None
    scope: str | None


class Finding(Record):
    """An op that lost accuracy. `line` counts in the IR, and `source.line` in your program."""

    op: str
    kind: str
    message: str
    line: int
    source: Source | None
    confirmation: str | None
    share: float | None
    advice: str | None


class Layer(Record):
    """A named scope or a source line, with its share of the output's error."""

    name: str
    share: float | None
    relative_error: float | None


class Plan(Record):
    """The scopes or source lines to keep wide, and the error of a run that did so."""

    widen: list[str]
    element_type: str
    relative_error: float
    is_met: bool
    message: str


class Observed(Record):
    """Whether rounding explains what your own compiler gave."""

    kind: Literal["equal", "reproduced", "plausible", "unexplained", "unknown"]
    message: str


class Output(Record):
    """How far one output is from its value in high precision."""

    label: str
    accuracy: Accuracy
    relative_error: float
    ulps: float
    top_class: Record | None
    message: str


class Report:
    """A command's answer. It prints as `runner` words it, and each JSON field is an attribute."""

    diagnostics: list[Record]

    def __init__(self, outcome: _native.Outcome, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._record: Record = json.loads(outcome.json, object_hook=Record)
        self._text = (outcome.messages + outcome.text).rstrip()
        self._question = outcome.question

    def to_dict(self) -> dict[str, Any]:
        """What `runner` prints with `--json`."""
        return copy.deepcopy(self._fields)

    def link(self, base_url: str | None = None) -> str:
        """A link that opens the same program, inputs and view in the playground.

        It holds the arguments as they are now, and any file names in the program's locations.
        Nothing is sent anywhere.
        """
        if self._question is None:
            raise UnsupportedError("no link can hold this report's question")
        try:
            fragment = self._question.fragment()
        except ValueError as error:
            raise LimitError(str(error)) from None
        request = Request("share")
        request.add_call([f"#{fragment}".encode()], [], {})
        request.add_flags({"base_url": base_url})
        outcome, answer = request.send()
        if "link" not in answer:
            raise_errors(outcome, answer)
        return str(answer["link"])

    # A type checker sees only the declared fields, so that it catches a misspelled one.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            return getattr(self._record, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._record]

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return _notebook.preformatted(self._text)


class Explanation(Report):
    """What `explain` found."""

    accuracy: Accuracy
    headline: str | None
    verdict: str
    outputs: list[Output]
    findings: list[Finding]
    scopes: list[Layer]
    """The layers, with the greatest share of the error first."""
    layers: list[Layer]
    """The same, in the order in which they run."""
    lines: list[Layer]
    what_ifs: list[Record]
    gpus: list[Record]
    ops: list[Record]
    observed: Observed | None
    plan: Plan | None
    line_plan: Plan | None
    fix: Record | None

    def _repr_html_(self) -> str:
        return _notebook.explanation(self._fields, self._text)


class Comparison(Report):
    """What `compare` found. `differ` is `None` if a function could not be compared."""

    differ: bool | None
    class_: str | None
    difference: Record | None
    functions: list[Record]

    def _repr_html_(self) -> str:
        return _notebook.comparison(self._fields, self._text)


class Bisection(Report):
    """What `bisect` found."""

    pass_: str | None
    passed_over: list[str]
    unchecked: int
    difference: Record | None
    steps: list[Record]

    def _repr_html_(self) -> str:
        return _notebook.bisection(self._fields, self._text)


class Triage(Report):
    """What `triage` found."""

    verdict: Literal[
        "miscompile", "rounding", "correct", "undefined", "invalid", "answer", "unknown"
    ]
