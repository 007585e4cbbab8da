"""The exceptions, one for each failing exit status of `runner`, and the warning."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """A command failed. It reads as a compiler's messages do.

    `code` says which error it is, and `line` and `column` where it is in the program's text.
    `diagnostics` has every message, as in `runner`'s JSON.
    """

    def __init__(self, text: str, diagnostics: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(text)
        self.diagnostics = list(diagnostics)
        first = next((each for each in diagnostics if each["kind"] in BY_KIND), {})
        self.code: str | None = first.get("code")
        self.line: int | None = first.get("line")
        self.column: int | None = first.get("column")


class InvalidError(Error):
    """The program is invalid, illegal or undefined, or an expectation failed."""


class UsageError(Error, ValueError):
    """The call is wrong: a flag, a file, or an argument that does not fit."""


class UnsupportedError(Error):
    """The program needs an op, a type or a pass that is not supported."""


class LimitError(Error):
    """A limit was reached, such as `max_steps` or `max_memory`."""


class Note(UserWarning):
    """Something that `run` had to assume, such as that elided constants are random."""


BY_KIND: dict[str, type[Error]] = {
    "invalid": InvalidError,
    "usage": UsageError,
    "unsupported": UnsupportedError,
    "limit": LimitError,
}
