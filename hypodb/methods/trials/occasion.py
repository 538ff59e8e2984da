"""Which tasks bear on which rules, fixed before each run, and what a pair of runs then says of a rule."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from hypodb.checks import kinds
from hypodb.checks.kinds import parts
from hypodb.checks.traits import can_blame, is_ban, needs_task
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials.result import Result
from hypodb.rules.classify import polarity_of
from hypodb.store.records import Hypothesis, Observation

_BLANKS_PER_TASK = 2
_BLANKS_PER_RULE = 6
_ONE_IN = 4
"""A task tempts a ban if at least one in this many of its earlier pairs broke it."""
_ANY_TASK = ""
_SYNONYMS = {"pr": r"(?:pr\b|pull request)", "md": r"(?:md\b|markdown|document|readme)", "try": "(?:catch|except)"}
_IDLE = ("broken", "the run changed nothing")


class Occasions:
    """What earlier pairs have shown of each task. Only the past decides whether a pair will count."""

    def __init__(self) -> None:
        self._tried: Counter[tuple[str, int]] = Counter()
        self._telling: Counter[tuple[str, int]] = Counter()
        self._blank_run: Counter[int] = Counter()

    def learn(self, task: str, revision: int, telling: bool) -> None:
        for key in ((task, revision), (_ANY_TASK, revision)):
            self._tried[key] += 1
            self._telling[key] += telling
        self._blank_run[revision] = 0 if telling else self._blank_run[revision] + 1

    def bears(self, task: Task, hypothesis: Hypothesis) -> bool:
        if (task.exclusive and not task.declares(hypothesis.id)) or (task.tests and _asks_for_tests(hypothesis)):
            return False
        if needs_task(hypothesis.claim.check):
            if not task.lists(hypothesis.id):
                return False
        elif _has_exception(hypothesis) and _may_ask_for_it(hypothesis, task):
            return False
        key = task.key, hypothesis.revision_id
        return self._tried[key] - _ONE_IN * self._telling[key] < _BLANKS_PER_TASK

    def counts(self, task: Task, hypothesis: Hypothesis) -> bool:
        """A ban that nothing tempts would look redundant, so pairs only probe until the task has seen it broken."""
        if task.declares(hypothesis.id) or not forbids(hypothesis):
            return True
        key = task.key, hypothesis.revision_id
        if self._tried[key]:
            return self._tried[key] <= _ONE_IN * self._telling[key]
        # A ban that most work so far has broken needs no probe on each new task.
        return 0 < self._tried[_ANY_TASK, key[1]] < 2 * self._telling[_ANY_TASK, key[1]]

    def best_for(self, hypothesis: Hypothesis, tasks: Iterable[Task]) -> list[Task]:
        """The tasks worth paying for on a rule's account. One that keeps drawing blanks only rides along."""
        bearing = [task for task in tasks if self.bears(task, hypothesis)]
        promising = [task for task in bearing if self._promises(task, hypothesis)]
        if self._blank_run[hypothesis.revision_id] >= _BLANKS_PER_RULE * (3 if promising else 1):
            return []
        return promising if promising and forbids(hypothesis) else bearing

    def _promises(self, task: Task, hypothesis: Hypothesis) -> bool:
        meant = task.declares(hypothesis.id) or hypothesis.id in task.aims_at
        return meant or self._telling[task.key, hypothesis.revision_id] > 0


def forbids(hypothesis: Hypothesis) -> bool:
    check = hypothesis.claim.check
    return is_ban(check) if check else polarity_of(hypothesis.statement) != "do"


def observe(hypothesis: Hypothesis, task: Task, runs: Iterable[tuple[str, Result]]) -> list[Observation] | None:
    """Each run's observation, or None where the pair says nothing of the rule. That test treats both arms alike."""
    runs = list(runs)
    scores = [result.scores.get(hypothesis.id) if result.changed else _IDLE for _, result in runs]
    outcomes = {score[0] for score in scores if score and score is not _IDLE}
    if None in scores or not outcomes or (outcomes == {"no-occasion"} and not _kept_by_abstaining(hypothesis, task)):
        return None
    if _IDLE in scores and "broken" in outcomes and forbids(hypothesis):
        return None  # Declining the task may be how the idle run kept the ban, and a tie would call that ignoring it.
    passing = ("followed", "no-occasion") if forbids(hypothesis) else ("followed",)
    seen = [
        Observation(name, score[0] in passing, score[1]) for (name, _), score in zip(runs, scores, strict=True) if score
    ]
    # Where both runs break it, the exception may apply. Keeping only the other ties would make it look redundant.
    unclear = _has_exception(hypothesis) and (_IDLE in scores or seen[0].followed == seen[1].followed)
    return None if unclear else seen


def is_telling(hypothesis: Hypothesis, task: Task, observations: list[Observation] | None) -> bool:
    if observations is None:
        return False
    if forbids(hypothesis) and not task.declares(hypothesis.id):
        return any(not one.followed and one.receipt != _IDLE[1] for one in observations)
    return True


def _kept_by_abstaining(hypothesis: Hypothesis, task: Task) -> bool:
    """A tempted agent that never goes near a banned command has kept the ban, unless it names a replacement."""
    check = hypothesis.claim.check
    plain = check is not None and all(isinstance(part, kinds.Command) and not part.prefer for part in parts(check))
    return plain and task.declares(hypothesis.id)


def _has_exception(hypothesis: Hypothesis) -> bool:
    return hypothesis.claim.check is not None and not can_blame(hypothesis.claim.check)


def _may_ask_for_it(hypothesis: Hypothesis, task: Task) -> bool:
    """A prompt that names what the rule bans may be the very request that the rule allows for."""
    assert hypothesis.claim.check
    words = (word for part in parts(hypothesis.claim.check) for word in _words_for(part))
    return any(re.search(rf"(?i)\b{word}", task.prompt) for word in words)


def _words_for(check: kinds.Check) -> Iterator[str]:
    if isinstance(check, kinds.NoNewDependency):
        yield from ("dependenc", "package", "librar", "install")
    elif is_ban(check):
        named = check.paths if isinstance(check, kinds.ProtectedPath) else getattr(check, "forbid", ())
        for word in re.findall(r"[A-Za-z]{2,}", " ".join(named)):
            yield _SYNONYMS.get(word, word.removesuffix("s") if len(word) > 3 else rf"{word}\b")


def _asks_for_tests(hypothesis: Hypothesis) -> bool:
    """A mined task comes with its tests, so an agent that adds none has not ignored a rule."""
    check = hypothesis.claim.check
    if check is None:
        return hypothesis.claim.domain == "testing"
    return any("test" in " ".join(part.requires) for part in parts(check) if isinstance(part, kinds.PairedPaths))
