"""The instruction files of each arm."""

import hashlib
import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from hypodb.agents.loading import Loading
from hypodb.agents.spec import AgentSpec
from hypodb.artifacts.names import is_generated
from hypodb.artifacts.removal import remove_rules
from hypodb.checks.kinds import parts
from hypodb.config import FOLDER, REPORT
from hypodb.errors import HypodbError
from hypodb.methods.trials.sections import remove_own_sections
from hypodb.rules.catalog import Catalog
from hypodb.rules.decoding import decode
from hypodb.rules.dedupe import similarity, statement_key
from hypodb.rules.discovery import is_instruction_file
from hypodb.store.records import Hypothesis, Presence
from hypodb.workspace.checkout import File
from hypodb.workspace.paths import is_outside, locate, name_of

_ALIKE_FROM = 75
_OTHER_COPIES = re.compile(
    r"(?:^|/)(?:\.(?:windsurf|cline|roo)rules|\.(?:windsurf|roo)/rules/|(?:CLAUDE|AGENTS?|GEMINI)\.[^/]*$)"
)
_NEVER_EMPTY = b"# Notes\n"
"""Claude Code takes an empty CLAUDE.md for a missing one, and would load AGENTS.md in that arm alone."""


class Arms:
    """The files come from the working tree, so that a rule can be tried before it is committed."""

    def __init__(self, root: Path, catalog: Catalog, agent: AgentSpec, hypotheses: Sequence[Hypothesis]) -> None:
        self._root = root
        self._hypotheses = {one.id: one for one in hypotheses if one.presence in (Presence.IN_FILE, Presence.ADDED)}
        self._loading = Loading(agent, root, catalog.files)
        self._texts: dict[str, bytes] = {}
        self._places: dict[str, str] = {}
        """Each path in a workspace, with the file whose text it holds."""
        for file in catalog.files:
            links = [entry for entry in file.loaded_as if name_of(locate(entry, root), root) == file.path]
            places = [path for path in (file.path, *links) if not is_outside(path) and not _personal(path, agent)]
            self._places |= dict.fromkeys(places, file.path)
            self._texts |= {file.path: locate(file.path, root).read_bytes()} if places else {}
        self._keys = {file.path: {statement_key(rule.statement) for rule in file.mined.rules} for file in catalog.files}
        self.twins = _twins(list(self._hypotheses.values()))
        self.digest = hashlib.sha256(repr(sorted(self._texts.items())).encode()).hexdigest()[:16]

    def omits(self, path: str) -> bool:
        """What no workspace takes from a commit: old instruction files, and hypodb's own, which quote the rules."""
        return (
            path in self._places
            or is_instruction_file(path)
            or is_generated(path)
            or bool(_OTHER_COPIES.search(path))
            or f"/{FOLDER}/" in f"/{path}"
            or path.endswith(REPORT)
        )

    def obstacle(self, hypothesis: Hypothesis) -> str | None:
        """Why the rule cannot differ between two arms, if it cannot."""
        if hypothesis.presence is Presence.IN_FILE:
            if not any(source.path in self._texts for source in hypothesis.sources):
                return "in a personal file or outside the repository, which trials leave out"
            if not any(self._loading.loads(source.path, source.line or 1) for source in hypothesis.sources):
                return (
                    "in a skill, which an agent loads only on demand"
                    if hypothesis.on_demand
                    else "in text that this client never loads"
                )
        try:
            self.files(without=[hypothesis.id])
        except HypodbError:
            return "that cannot be taken out of the file without changing another rule"
        return None

    def files(
        self, holding: Collection[str] = (), without: Collection[str] = (), *, as_evolve: bool = False
    ) -> dict[str, File]:
        """One arm, in which the other rules stand as they are.

        A rule that is taken out takes its twins and its own section along, unless it goes as evolve would take it.
        """
        added = [one for label in sorted(holding) if is_comparative(one := self._hypotheses[label])]
        # A new wording stands in the place of the old one, and not beside it.
        replaced = {label for one in added for label in (one.id, one.parent) if label in self._hypotheses}
        groups = {self.twins[label] for label in without}
        absent = {label for label, group in self.twins.items() if group in groups} if not as_evolve else set(without)
        keys = {
            statement_key(source.text)
            for label in absent | replaced
            for source in self._hypotheses[label].sources
            if source.text
        }
        texts = {path: self._without(path, keys, not as_evolve) for path in self._texts}
        places = dict(self._places)
        if any(is_comparative(self._hypotheses[label]) for label in (*holding, *without)):
            main = places.setdefault(self._loading.main_file(), self._loading.main_file())
            texts[main] = _with_rules(texts.get(main, _NEVER_EMPTY), (one.statement for one in added))
        return {
            place: self._file(place, path, texts[path])
            for place, path in places.items()
            if not self._behind_link(place, path)
        }

    def _without(self, path: str, keys: set[str], sections: bool) -> bytes:
        present = keys & self._keys[path]
        if not present:
            return self._texts[path]
        text = remove_own_sections(self._texts[path], path, present) if sections else self._texts[path]
        text = remove_rules(text, path, present)
        return text if text.strip() else _NEVER_EMPTY

    def _behind_link(self, place: str, path: str) -> bool:
        """A linked folder comes with the base tree, and already leads to the file."""
        return place != path and not is_outside(path) and not (self._root / place).is_symlink()

    def _file(self, place: str, path: str, text: bytes) -> File:
        if place == path or path not in self._places:
            return File(text)
        return File(posixpath.relpath(path, posixpath.dirname(place) or ".").encode(), link=True)


def is_comparative(hypothesis: Hypothesis) -> bool:
    """Whether no file holds its words, so that one arm gains the rule rather than the other losing it."""
    return statement_key(hypothesis.statement) not in {statement_key(source.text) for source in hypothesis.sources}


def _personal(path: str, agent: AgentSpec) -> bool:
    return agent.client != "cmd" and posixpath.basename(path) == "CLAUDE.local.md"


def _with_rules(data: bytes, statements: Iterable[str]) -> bytes:
    """Under a heading of their own, so that no lead-in above changes what they mean."""
    decoded = decode(data)
    addition = "\n\n# Further rules\n\n" + "".join(f"- {statement}\n" for statement in statements)
    return decoded.encode(decoded.exact.rstrip() + addition) if decoded else data


def _twins(hypotheses: Sequence[Hypothesis]) -> dict[str, str]:
    """Each hypothesis's group: rules that share words or a part of a check, read alike, or reword each other."""
    leader = {one.id: one.id for one in hypotheses}

    def find(label: str) -> str:
        while leader[label] != label:
            label = leader[label]
        return label

    first: dict[object, str] = {}
    for one in hypotheses:
        words = map(statement_key, (one.statement, *(source.text for source in one.sources if source.text)))
        check = one.claim.general_check
        marks = (*words, *(parts(check) if check else ()))
        shared = [first.setdefault(mark, one.id) for mark in marks]
        alike = (other.id for other in hypotheses if check is None and _read_alike(one, other))
        for label in (*shared, *alike, *([one.parent] if one.parent in leader else [])):
            leader[find(label)] = find(one.id)
    return {label: find(label) for label in leader}


def _read_alike(one: Hypothesis, other: Hypothesis) -> bool:
    if similarity(one.statement, other.statement) < _ALIKE_FROM:
        return False
    spans = [set(re.findall(r"`[^`]+`|\d+", found.statement)) for found in (one, other)]
    return spans[0] <= spans[1] or spans[1] <= spans[0]
