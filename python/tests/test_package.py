"""What the wheel installs, and what importing it costs."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import ulpwise

RUNNER = Path(sysconfig.get_path("scripts"), "runner")
ADD = "%0 = arith.addf %a, %b : f32"

FIRST_CALL = f"""
import sys, time, numpy
start = time.process_time()
import ulpwise
assert ulpwise.run({ADD!r}, numpy.float32(1), numpy.float32(2)) == 3
print(time.process_time() - start)
assert "jax" not in sys.modules
"""


def test_runner_comes_with_it() -> None:
    def runner(*words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([RUNNER, *words], input=ADD, capture_output=True, text=True)

    assert runner("--version").stdout.split() == ["runner", ulpwise.__version__]
    assert runner("run", "--input=1", "--input=2").stdout == "3.0 : f32\n"
    assert runner("run", "--input=1").returncode == 2


def test_it_is_marked_as_typed() -> None:
    assert {"py.typed", "_native.pyi"} <= {
        path.name for path in Path(ulpwise.__file__).parent.iterdir()
    }


def test_importing_it_and_a_first_run_take_under_50_ms() -> None:
    # Processor time, and the best of three, since other work may share the machine.
    times = [float(subprocess.check_output([sys.executable, "-Ic", FIRST_CALL])) for _ in range(3)]
    assert min(times) < 0.05
