"""Runs each Python example of the manual as a script, and then any tests that it defines.

`needs=MODULE` after a block's language skips it unless that module is installed. A `text output`
block after an example is what it must print.
"""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = re.compile(
    r"^```python(?: needs=(\w+))?\n(.*?)^```\n(?:\n```text output\n(.*?)^```)?", re.M | re.S
)
PATHS = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
PAGES = {path.name: path.read_text("utf-8") for path in PATHS}
EXAMPLES = [
    pytest.param(*example, id=f"{name}-{number}")
    for name, text in sorted(PAGES.items())
    for number, example in enumerate(EXAMPLE.findall(text))
]


def test_every_example_is_found() -> None:
    assert len(EXAMPLES) == sum(text.count("```python") for text in PAGES.values()) > 0


@pytest.mark.parametrize(("needs", "code", "shown"), EXAMPLES)
def test_an_example_prints_what_its_page_shows(
    needs: str, code: str, shown: str, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    if needs:
        pytest.importorskip(needs)
    # JAX and Triton read a function's source from its file.
    script = tmp_path / "example.py"
    script.write_text(code, "utf-8")
    for name, value in runpy.run_path(str(script)).items():
        if name.startswith("test_"):
            value()
    assert capsys.readouterr().out == shown
