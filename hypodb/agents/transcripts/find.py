"""Finding the transcripts that belong to a repository."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

from hypodb.agents import homes
from hypodb.agents.fields import Row, mapping, string
from hypodb.agents.paths import Roots
from hypodb.agents.transcripts.rows import Notes, rows

_HEAD_ROWS = 200
_HEAD_BUFFER = 1 << 14


@dataclass(frozen=True)
class TranscriptFile:
    client: str
    id: str
    """The client's name and its id for the session. It stays the same when the file grows or moves."""
    path: Path
    size: int
    """In bytes, with the sub-agents' files."""
    modified: datetime
    """The latest change to any of the files, in UTC."""
    sub_agents: tuple[Path, ...] = ()
    forked_from: tuple[Path, ...] = ()
    """Transcripts whose rows this one may repeat without marking them."""


class _ClaudeHead(TypedDict, total=False):
    cwd: Any
    sessionId: Any
    isSidechain: Any


class _CodexMeta(TypedDict, total=False):
    id: Any
    cwd: Any
    source: Any
    parent_thread_id: Any
    forked_from_id: Any
    history_base: Any


class _CodexHead(TypedDict, total=False):
    payload: _CodexMeta


def find_transcripts(roots: Sequence[Path]) -> list[TranscriptFile]:
    """The sessions that started in one of the roots, the least recently changed first."""
    inside = Roots(roots)
    # Of two copies of a session, the longer is the one that went on.
    by_id = {file.id: file for file in sorted([*_claude(inside), *_codex(inside)], key=lambda file: file.size)}
    return sorted(by_id.values(), key=lambda file: (file.modified, file.id))


def _claude(roots: Roots) -> Iterator[TranscriptFile]:
    """A folder's name cannot decide: /a/b-c and /a/b/c share one, and a long one is cut."""
    sessions, beside = [], defaultdict(list)
    for path in _listing(homes.claude_home() / "projects", "*/*.jsonl"):
        head = next((row for row in _head(path, _ClaudeHead) if row.get("cwd")), {})
        if head.get("isSidechain") and path.name.startswith("agent-"):
            beside[string(head.get("sessionId"))].append(path)
        elif _is_ours(string(head.get("cwd")), roots):
            sessions.append(path)
    for path in sessions:
        below = _listing(path.with_suffix("") / "subagents", "**/agent-*.jsonl")
        yield from _described("claude-code", path.stem, path, [*below, *beside[path.stem]])


def _codex(roots: Roots) -> Iterator[TranscriptFile]:
    threads: dict[str, tuple[Path, Row]] = {}
    for folder in ("archived_sessions", "sessions"):
        for path in _listing(homes.codex_home() / folder, "**/rollout-*.jsonl"):
            meta = mapping(next(_head(path, _CodexHead), {}).get("payload"))
            threads[string(meta.get("id")) or path.stem] = path, meta
    children = defaultdict(list)
    for name, (_, meta) in threads.items():
        children[_parent(meta)].append(name)
    for name in children.pop("", []):
        path, meta = threads[name]
        if _is_ours(string(meta.get("cwd")), roots):
            family = [name]
            for member in family:
                family += children.pop(member, [])
            # With a `history_base`, a fork points at its origin's rows instead of copying them.
            origin = None if meta.get("history_base") else threads.get(string(meta.get("forked_from_id")))
            yield from _described(
                "codex", name, path, [threads[one][0] for one in family[1:]], origin[:1] if origin else ()
            )


def _parent(meta: Row) -> str:
    sub_agent = mapping(meta.get("source")).get("subagent")
    spawn = mapping(mapping(sub_agent).get("thread_spawn"))
    return string(meta.get("parent_thread_id") or spawn.get("parent_thread_id")) or ("unknown" if sub_agent else "")


def _is_ours(cwd: str, roots: Roots) -> bool:
    """Whether the folder is in a root, and not in another repository that lies inside it."""
    if "\0" in cwd or (root := roots.holding(os.path.normpath(cwd))) is None:
        return False
    between = [folder for folder in (Path(cwd), *Path(cwd).parents) if len(str(folder)) > len(root)]
    return not any(os.path.lexists(folder / ".git") for folder in between)


def _listing(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.glob(pattern) if path.is_file())
    return []


def _head(path: Path, shape: type[object]) -> Iterator[Row]:
    return map(mapping, islice(rows(path, shape, Notes(), buffer=_HEAD_BUFFER), _HEAD_ROWS))


def _described(
    client: str, name: str, path: Path, sub_agents: list[Path], forked_from: tuple[Path, ...] = ()
) -> Iterator[TranscriptFile]:
    # The client may delete a file at any time.
    with suppress(OSError):
        facts = [file.stat() for file in (path, *sub_agents)]
        size, modified = sum(fact.st_size for fact in facts), max(fact.st_mtime for fact in facts)
        yield TranscriptFile(
            client,
            f"{client}:{name}",
            path,
            size,
            datetime.fromtimestamp(modified, UTC),
            tuple(sub_agents),
            forked_from,
        )
