"""The `runner` command that the wheel installs."""

import signal
import sys

from ulpwise import _native


def main() -> int:
    # Python's own handler would only take note of Ctrl-C until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["runner", *sys.argv[1:]])
