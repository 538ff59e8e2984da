"""The entry point. A hook runs before every tool call and cannot afford click, so it is told apart here."""

import atexit
import gc
import sys


def main() -> None:
    # Imports make many objects that live to the end. Scanning them, and again at exit, is a third of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:]
    if "hook" in arguments:
        from hypodb.cli.hook import run_if_meant

        run_if_meant(arguments)
    from hypodb.cli.group import run

    run()
