"""Shows a report in a notebook, as tables and a plot. All text from a report is escaped here."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

Fields = Mapping[str, Any]

# A table has at most so many rows. The report's fields have them all.
_MAX_ROWS = 12

# The parts of an explanation that answer a flag.
_ANSWERS = ("observed", "plan", "line_plan")

# The plot's frame, in pixels.
_LEFT, _TOP, _WIDTH, _HEIGHT = 56, 24, 560, 150


def explanation(report: Fields, text: str) -> str:
    outputs = [
        (each["label"], each["accuracy"], _number(each["relative_error"]), each["message"])
        for each in report["outputs"]
    ]
    findings = [
        (_place(each), each["op"], each["kind"], each["message"]) for each in report["findings"]
    ]
    scopes = [
        (each["name"], _percent(each["share"]), _number(each["relative_error"]))
        for each in report["scopes"]
    ]
    lines = [
        (each["name"], _percent(each["share"]), each["op"])
        for each in report["lines"]
        if each["share"] is not None
    ]
    what_ifs = [
        (each["label"], _number(each["relative_error"]), each["outcome"])
        for each in report["what_ifs"]
    ]
    if any(each["relative_error"] for each in report["layers"]):
        series = [(each["name"], each["relative_error"]) for each in report["layers"]]
        plot = _plot("Relative error after each layer", series)
    else:
        series = [(f"line {each['line']}: {each['op']}", each["error"]) for each in report["ops"]]
        plot = _plot("Error after each op, in ULPs", series)
    answers = [each["message"] for key in _ANSWERS if (each := report[key])]
    return _page(
        [report["headline"], report["verdict"], *answers],
        _table(["Output", "Accuracy", "Relative error", "Worst element"], outputs),
        plot,
        _table(["Layer", "Share of the error", "Relative error after it"], scopes),
        _table(["Source line", "Share of the error", "Mostly from"], lines),
        _table(["Where", "Op", "Cause", "What happened"], findings),
        _table(["What if", "Relative error", "Accuracy"], what_ifs),
        text=text,
    )


def comparison(report: Fields, text: str) -> str:
    rows = [(each["function"], each["message"]) for each in report["functions"]]
    return _page(report["summary"], _table(["Function", "Outcome"], rows), text=text)


def bisection(report: Fields, text: str) -> str:
    changes = [each for each in report["steps"] if each["status"] != "unchanged"]
    rows = [(each["line"], each["after"], each["status"]) for each in changes]
    return _page(report["summary"], _table(["Line", "After", "Outcome"], rows), text=text)


def preformatted(text: str) -> str:
    return f'<pre style="white-space: pre-wrap">{escape(text)}</pre>'


def _page(sentences: Iterable[str | None], *parts: str, text: str) -> str:
    lead = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences if sentence)
    whole = f"<details><summary>The whole report</summary>{preformatted(text)}</details>"
    # The classes keep MathJax from reading a `$` in a name as the start of a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{lead}{"".join(parts)}{whole}</div>'


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        texts = (escape("" if cell is None else str(cell)) for cell in cells)
        marked = (f'<{tag} style="text-align: left">{text}</{tag}>' for text in texts)
        return f"<tr>{''.join(marked)}</tr>"

    if not rows:
        return ""
    body = "".join(row("td", cells) for cells in rows[:_MAX_ROWS])
    if len(rows) > _MAX_ROWS:
        body += row("td", [f"and {len(rows) - _MAX_ROWS} more"])
    return f"<table><thead>{row('th', heads)}</thead><tbody>{body}</tbody></table>"


def _plot(title: str, series: Sequence[tuple[str, float | None]]) -> str:
    """A bar for each value, on a logarithmic scale. An infinite one is red and fills the height."""
    powers = [math.log10(value) for _, value in series if value and not _is_infinite(value)]
    if not any(value for _, value in series):
        return ""
    low = math.ceil(min(powers, default=0)) - 1
    high = math.ceil(max(powers, default=0))

    def height(power: float) -> float:
        return _HEIGHT * min(1, (power - low) / (high - low))

    base, step = _TOP + _HEIGHT, _WIDTH / len(series)
    marks = [_label(_LEFT, 12, "start", title)]
    for power in range(low, high + 1, math.ceil((high - low) / 6)):
        y = base - height(power)
        line = f'd="M{_LEFT} {y:.1f}h{_WIDTH}" stroke="currentColor" opacity="0.2"'
        marks += [f"<path {line}/>", _label(_LEFT - 6, y + 4, "end", f"1e{power}")]
    for position, (name, value) in enumerate(series):
        if not value:
            continue
        size, colour = height(math.log10(value)), "#d1495b" if _is_infinite(value) else "#3b82c4"
        place = f'x="{_LEFT + position * step:.2f}" y="{base - size:.1f}"'
        marks.append(
            f'<rect {place} width="{min(0.85 * step, 60):.2f}" height="{size:.1f}" fill="{colour}">'
            f"<title>{escape(name)}: {_number(value)}</title></rect>"
        )
    marks.append(_label(_LEFT, base + 16, "start", series[0][0]))
    if len(series) > 1:
        marks.append(_label(_LEFT + _WIDTH, base + 16, "end", series[-1][0]))
    width = _LEFT + _WIDTH + 8
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" '
        f'viewBox="0 0 {width} {base + 24}" width="{width}" style="max-width: 100%" '
        f'font-size="12" fill="currentColor">{"".join(marks)}</svg>'
    )


def _label(x: float, y: float, anchor: str, text: str) -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _place(finding: Fields) -> str:
    return finding["subject"] or f"line {finding['line']}"


def _is_infinite(value: float) -> bool:
    """JSON has no infinity, so a report gives the largest float in its place."""
    return value > 1e308


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return "inf" if _is_infinite(value) else f"{value:.3g}"


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"
