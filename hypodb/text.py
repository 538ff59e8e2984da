"""Making other people's text safe to store and show."""

import re
from collections.abc import Sequence
from functools import lru_cache

# These are compiled on first use, which `--help` and a hook that allows a command never reach.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_TOKEN = r"""(?x)(?<![A-Za-z0-9])(?:
        (?:sk|rk|pk)[-_](?=[\w-]{0,80}\d)[\w-]{16,}
      | (?:gh[pousr]|github_pat|npm|hf)_(?=\w{0,80}[\dA-Z])\w{20,}
      | (?:glpat|pypi|xox[abeprs])-(?=[\w-]{0,80}\d)[\w-]{12,}
      | (?:AKIA|ASIA)[A-Z0-9]{16}
      | AIza[\w-]{30,}
      | eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*
    )
    | -----BEGIN[A-Z ]{0,30}PRIVATE\ KEY-----(?s:.*?)(?:-----END[A-Z ]{0,30}PRIVATE\ KEY-----|\Z)"""
_SECRET_NAME = r"(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[-_]?key)"
_LABELLED = rf"""(?xi)(?P<label>
        ://[^/\s:@]{{0,100}}:(?=[^/\s@]+@)
      | \b(?:bearer|basic)\s+(?=[\w.+/=-]{{16}})(?=[\w.+/=-]{{0,200}}[\d=])
      | --{_SECRET_NAME}[ =]["']?(?![$-])
      | {_SECRET_NAME}["']?\s{{0,4}}(?:[:=]|:=|=>)\s{{0,4}}(?:["'](?![$<{{])|(?=[\w+/.-]{{0,200}}\d))
      | (?-i:[A-Z]{{0,20}}(?:SECRET|TOKEN|PASSWORD|_KEY))=(?![$"'])
    )[^\s"'@]+"""


def redact(text: str) -> str:
    """Hide anything shaped like a secret."""
    return re.sub(_LABELLED, r"\g<label>[redacted]", re.sub(_TOKEN, "[redacted]", text))


def printable(text: str) -> str:
    """Replace what a terminal would obey or a database refuse. Tabs and newlines stay."""
    return re.sub(_CONTROLS, "\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shorten(text: str, width: int) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 3].rstrip() + "..."


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """A receipt or a title as it may be stored."""
    return shorten(redact(text[:2000]), 240)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def without_colour(text: str) -> str:
    return re.sub(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\([A-Z]|\][^\x07\x1b]*(?:\x07|\x1b\\))", "", text)


def figure(value: float, sign: str = "") -> str:
    """A measured value: whole numbers in full, others to the digits that a float's arithmetic has not spoilt."""
    return f"{value + 0:{sign}.0f}" if value == round(value) and abs(value) < 1e15 else f"{value:{sign}.10g}"


def as_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def listing(paths: Sequence[str], most: int = 3) -> str:
    return ", ".join(paths[:most]) + (f" and {len(paths) - most} more" if len(paths) > most else "")


def lines_of(text: str) -> list[str]:
    """Each line with its ending. Unlike `str.splitlines`, only CR and LF end one."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def encoding_of(data: bytes) -> str:
    """UTF-8, unless a byte-order mark says UTF-16, as Windows PowerShell's does."""
    return "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
