"""Scoring the agents' stored transcripts. Only scores and receipts are kept, and they outlive the files."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from hypodb.agents.transcripts import TranscriptFile, find_transcripts, read_transcript
from hypodb.checks.check import Check, fingerprint
from hypodb.checks.scoring import SCORER_VERSION, score
from hypodb.methods.history.batch import to_stored
from hypodb.methods.method import Watcher
from hypodb.rules.discovery import folder_scope
from hypodb.rules.history import Marks, marks_of_rules
from hypodb.rules.miner import mine_bytes
from hypodb.store import scores
from hypodb.store.connection import Store
from hypodb.store.scores import TRANSCRIPT, Sheet, Work
from hypodb.text import clean
from hypodb.workspace.project import Project


class Transcripts:
    """This project's transcripts, as they were when the command began."""

    def __init__(self, project: Project) -> None:
        self._roots = _checkouts(project)
        self.files: Sequence[TranscriptFile] = find_transcripts(self._roots) if project.config.transcripts else []

    def score(self, store: Store, wanted: Mapping[Check, Marks], watcher: Watcher) -> int:
        """Score those that are new or have grown, and return how many had to be read."""
        if not self.files:
            return 0
        with store.write() as session:
            ids = scores.work_ids(session, TRANSCRIPT)
            numbers = scores.scorer_ids(session, [fingerprint(check) for check in wanted], SCORER_VERSION)
            scorers = list(zip(wanted, numbers, scores.seen_episodes(session, numbers), strict=True))
        pending = []
        for file in self.files:
            number = ids.get((file.id, file.size))
            if due := {check: scorer for check, scorer, seen in scorers if number is None or not seen >> number & 1}:
                pending.append((file, due))
        with watcher.progress("Scoring transcripts", len(pending)) as advance:
            for file, due in pending:
                self._score_one(store, file, wanted, due, watcher)
                advance()
        return len(pending)

    def _score_one(
        self,
        store: Store,
        file: TranscriptFile,
        wanted: Mapping[Check, Marks],
        scorers: Mapping[Check, int],
        watcher: Watcher,
    ) -> None:
        found = read_transcript(file, self._roots)
        if found.note:
            watcher.warn(f"{file.path.name}: {found.note}")
        episode, recorded = found.episode, found.instructions
        at_start, at_end = _held(recorded or {}), _held({**(recorded or {}), **found.revised})
        subjects = [clean(message.partition("\n")[0]) for message in episode.commits]
        started = int(found.started.timestamp())
        work = Work(file.id, file.size, TRANSCRIPT, started, found.client, True, False, "", found.client, subjects)
        results = {check: score(check, episode) for check in scorers}
        with store.write() as session:
            [number] = scores.add_work(session, [work])
            sheets = {}
            for check, scorer in scorers.items():
                held = not wanted[check].isdisjoint(at_start)
                scored = to_stored(number, results[check], None if recorded is None else held)
                # A session in which the rule came or went belongs to neither arm.
                steady = held != wanted[check].isdisjoint(at_end)
                sheets[scorer] = Sheet([scored] if scored and steady else [])
            scores.save_scores(session, [number], sheets)


def _held(instructions: Mapping[str, str]) -> Marks:
    return frozenset().union(*(_marks(*item) for item in instructions.items()))


@lru_cache(maxsize=256)
def _marks(path: str, text: str) -> Marks:
    return marks_of_rules(mine_bytes(text.encode(errors="replace"), path, folder_scope(path)).rules)


def _checkouts(project: Project) -> list[Path]:
    listing = project.repository.run("worktree", "list", "--porcelain") if project.repository else b""
    lines = listing.decode(errors="surrogateescape").split("\n")
    worktrees = (Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree "))
    return list(dict.fromkeys([project.root, *worktrees]))
