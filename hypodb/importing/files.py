"""Telling the kind of a file from its content."""

import json
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import psutil

from hypodb.errors import HypodbError
from hypodb.importing.agentdb.file import SQLITE_HEADER, Tables, from_database, from_mirror
from hypodb.importing.agentdb.merge import merge_agentdb
from hypodb.importing.dump.file import read_dump
from hypodb.importing.dump.restore import restore
from hypodb.importing.hypotheses.file import read_hypotheses
from hypodb.importing.hypotheses.merge import merge_hypotheses
from hypodb.importing.outcome import Importer
from hypodb.rules.decoding import decode
from hypodb.store.dump import FORMAT
from hypodb.workspace.project import Project

KINDS = "hypodb imports agent.db, agent.db.json, its own JSON exports, a results.tsv and a plan's journal."
_HEAD = 4096
_SWELLING = 8
"""About how many times its size a JSON file takes in memory."""


def read_file(path: Path, project: Project, shared: bool = False) -> Importer:
    """Nothing is stored yet. The path `-` is standard input, and a `shared` store gets no personal rule."""
    piped = str(path) == "-"
    name = "Standard input" if piped else str(path)
    if not piped and (path.is_dir() or not path.exists()):
        problem = "is a folder" if path.is_dir() else "does not exist"
        raise HypodbError(f"{name} {problem}", "Name a file, such as _meta/agentdb/agent.db.")
    with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as file:
        head = file.read(_HEAD)
        if not head.startswith(SQLITE_HEADER):
            return _recognise(_parse(head, file, name), name, project, shared)
    if piped or not path.is_file():
        raise HypodbError("An SQLite database cannot be read from a pipe", "Name the file itself.")
    return partial(merge_agentdb, project=project, source=from_database(path))


def _parse(head: bytes, file: BinaryIO, name: str) -> Any:
    # Whatever the encoding, only its mark, zeros and white space can come before the first bracket.
    start = head.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")
    if not start and len(head) < _HEAD:
        raise HypodbError(f"{name} is empty", KINDS)
    if start.startswith(b"version https://git-lfs"):
        raise HypodbError(f"{name} is only a Git LFS pointer", "Fetch the file with `git lfs pull`.")
    if not start.startswith((b"{", b"[")):
        raise HypodbError(f"{name} is neither JSON nor an SQLite database", KINDS)
    room, data = psutil.virtual_memory().available // _SWELLING, bytearray(head)
    while chunk := file.read(1 << 24):
        data += chunk
        if len(data) > room:
            cause = f"{name} is over {room >> 20:,} MB, too large for this machine's free memory"
            raise HypodbError(cause, "Free some memory, or import it on a larger machine.")
    decoded = decode(bytes(data))
    if decoded is None:
        raise HypodbError(f"{name} is not text, or is cut short", "Export it again; nothing was imported.")
    return _loads(decoded.text, name)


def _loads(text: str, name: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if "\n<<<<<<< " in text:
            raise HypodbError(f"{name} holds a merge conflict", "Resolve it, then import again.") from error
        short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        problem = "is cut short" if short else f"is not valid JSON: {error.msg.removesuffix(' at')}"
        cause = f"{name} {problem} at line {error.lineno}, column {error.colno}"
        raise HypodbError(cause, "Mend it or export it again; nothing was imported.") from error
    except (ValueError, RecursionError) as error:
        raise HypodbError(f"{name} is nested too deeply, or holds an endless number", KINDS) from error


def _recognise(data: Any, name: str, project: Project, shared: bool) -> Importer:
    if isinstance(data, dict) and data.get("format") == FORMAT:
        return partial(restore, name=name, tables=read_dump(data, name), shared=shared)
    if isinstance(data, dict) and isinstance(data.get("tables"), dict):
        return partial(merge_agentdb, project=project, source=from_mirror(data, name))
    # `hypothesis show --json` prints one hypothesis, and the other commands print an array.
    entries = data if isinstance(data, list) else [data]
    fields = {field for entry in entries if isinstance(entry, dict) for field in entry}
    if not entries or {"statement", "revisions"} <= fields:
        return partial(merge_hypotheses, name=name, entries=read_hypotheses(entries, name), shared=shared)
    if {"id", "statement", "confidence"} <= fields:
        source = Tables("list of hypotheses", {"hypotheses": entries}, [])
        return partial(merge_agentdb, project=project, source=source)
    raise HypodbError(f"{name} is another program's JSON", KINDS)
