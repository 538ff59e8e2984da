"""`hypodb hook` without click. Whatever goes wrong, it exits 0 and lets the work go on."""

import os

_BY_HAND = "hypodb: `hook` reads a client's event on standard input. To try a rule, use `hypodb check`.\n"


def run_if_meant(arguments: list[str]) -> None:
    """Run the hook and end the process, if the arguments name it. Options that it does not know are passed over."""
    folder, rest = None, iter(arguments)
    for word in rest:
        if word in ("-C", "--db"):
            value = next(rest, None)
            folder = value if word == "-C" else folder
        elif word.startswith("-C"):
            folder = word[2:]
        elif word == "hook" and {"-h", "--help", "--version"}.isdisjoint(arguments):
            run_hook(folder)
            # There is nothing to close, and Python's own shutdown would add a tenth to the call.
            os._exit(0)
        elif not word.startswith("-"):
            return


def run_hook(folder: str | None) -> None:
    try:
        _answer(folder)
    except BaseException as error:
        if os.environ.get("HYPODB_DEBUG") and not isinstance(error, ValueError | OSError):
            raise
        _write(2, f"hypodb: the hook let this pass, after {type(error).__name__}: {str(error)[:200]!r}\n")


def _answer(folder: str | None) -> None:
    if os.isatty(0):
        _write(2, _BY_HAND)
        return
    import json

    with open(0, "rb", closefd=False) as given:
        event = json.loads(given.read().decode("utf-8-sig", errors="replace"))
    if not isinstance(event, dict):
        return
    from hypodb.hooks.respond import respond

    if answer := respond(event, folder):
        _write(1, json.dumps(answer) + "\n")


def _write(stream: int, text: str) -> None:
    try:
        with open(stream, "wb", closefd=False) as output:
            output.write(text.encode(errors="replace"))
    except OSError:
        return
