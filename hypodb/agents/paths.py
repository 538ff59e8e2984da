"""Turning the paths that a client reports into paths in the repository."""

import os
import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

# Claude Code removes its worktrees when it is done, so they are no longer among the roots when a transcript is read.
_AGENT_WORKTREE = re.compile(r"^\.claude/worktrees/[^/]+(?:/|$)")


class Roots:
    """The checkouts of one repository, under the names given and with links resolved."""

    def __init__(self, roots: Iterable[Path]) -> None:
        names = {name for root in roots for name in (str(root.absolute()), os.path.realpath(root))}
        # Longest first, so that a worktree inside the main checkout wins.
        self.names = sorted((posixpath.normpath(name) for name in names), key=len, reverse=True)
        # A session names the same few files and folders over and over.
        self.holding = lru_cache(maxsize=1024)(self._holding)
        self.relative = lru_cache(maxsize=1024)(self._relative)
        self.seen_from = lru_cache(maxsize=1024)(self._seen_from)
        self.home = posixpath.expanduser("~")

    def _holding(self, path: str) -> str | None:
        return next((name for name in self.names if f"{path}/".startswith(name.rstrip("/") + "/")), None)

    def _seen_from(self, cwd: str | None) -> tuple[str, ...]:
        """All the roots, with that of the checkout that holds the folder first."""
        if not cwd or (root := self.holding(cwd)) is None:
            return tuple(self.names)
        own = _AGENT_WORKTREE.match(cwd[len(root) :].lstrip("/"))
        return tuple(dict.fromkeys([posixpath.join(root, own[0].rstrip("/")) if own else root, *self.names]))

    def _relative(self, path: str, cwd: str | None = None) -> str | None:
        """The path from its root, or None if it is outside them all or in git's own folder."""
        if not path or not self.names:
            return None
        absolute = posixpath.normpath(posixpath.join(cwd or self.names[0], path))
        if (root := self.holding(absolute)) is None:
            return None
        inside = _AGENT_WORKTREE.sub("", absolute[len(root) :].lstrip("/"))
        return inside if inside and not f"{inside}/".startswith(".git/") else None
