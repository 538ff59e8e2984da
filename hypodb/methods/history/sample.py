"""One rule's occasions, put on the side with the rule or the side without."""

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hypodb.belief.gate import IGNORED_UP_TO
from hypodb.belief.tally import AGENT_HISTORY, HISTORY, Tally
from hypodb.checks.traits import is_attribution, is_path_rule
from hypodb.episodes.commits import Commit
from hypodb.methods.history import limits
from hypodb.methods.history.reading import RECENT, Comparison, Rate, Reading, Side, Start, Violation
from hypodb.store.records import Hypothesis, Observation, Pair, Presence
from hypodb.store.scores import COMMIT, Scored, Work

_VIOLATIONS_KEPT = 50


class Occasion(NamedTuple):
    work: Work
    score: Scored


class Window(NamedTuple):
    """The commits to read for one rule, each side nearest the start first."""

    start: Start
    birth: Commit | None
    time: int | None
    before: Sequence[Commit]
    after: Sequence[Commit]


@dataclass(frozen=True)
class Sample:
    hypothesis: Hypothesis
    window: Window
    before: Sequence[Occasion]
    after: Sequence[Occasion]
    undated: Sequence[Occasion]
    """Occasions, oldest first, of which nobody can say whether the rule was there."""

    def pairs(self, tally: Tally) -> list[Pair]:
        return [Pair(_observe(after), _observe(before)) for after, before in self._paired(tally)]

    def reading(self) -> Reading:
        since = self.after or self.undated[-RECENT:]
        agents = [occasion for occasion in since if occasion.work.by_agent]
        broken = [occasion for occasion in since if not occasion.score.followed]
        newest = sorted(broken, key=lambda occasion: occasion.work.time)[::-1][:_VIOLATIONS_KEPT]
        return Reading(
            start=self.window.start,
            birth=self.window.birth.id if self.window.birth else None,
            born_at=self.window.time,
            before=_rate(self.before),
            since=_rate(since),
            agents=_rate(agents),
            recent=_rate(since[-RECENT:]),
            recent_agents=_rate([occasion for occasion in since[-RECENT:] if occasion.work.by_agent]),
            recent_in_tests=sum(occasion.score.in_tests for occasion in since[-RECENT:]),
            broken_in_tests=sum(occasion.score.in_tests for occasion in broken),
            transcripts=sum(occasion.work.source != COMMIT for occasion in since),
            clients=tuple(sorted({one.work.client for one in agents if one.work.client})),
            violations=tuple(
                Violation(work.key, work.time, work.author, work.by_agent, score.receipt, score.in_tests)
                for work, score in newest
            ),
            everyone=self._compare(HISTORY, may_be_ignored=False),
            agents_only=self._compare(AGENT_HISTORY, may_be_ignored=self._may_be_ignored(agents)),
        )

    def _may_be_ignored(self, agents: Sequence[Occasion]) -> bool:
        """Agents cannot ignore a rule that they were never given, and one that they have since taken up is good."""
        # Many a rule for code was never meant for its tests.
        about_tests = self.hypothesis.claim.domain == "testing"
        kept = [one.score.followed or (one.score.in_tests and not about_tests) for one in agents]
        # A short "before" leaves most occasions unpaired, so the pairs alone would miss what these show.
        seldom = sum(kept) <= IGNORED_UP_TO * len(kept) and 2 * sum(kept[-RECENT:]) < len(kept[-RECENT:])
        return self.hypothesis.presence is Presence.IN_FILE and seldom

    def _paired(self, tally: Tally) -> list[tuple[Occasion, Occasion]]:
        check = self.hypothesis.claim.check
        # Nothing shows whether a skill was in use. And an agent that obeys a ban on attribution looks like a person.
        if self.hypothesis.on_demand or (tally == AGENT_HISTORY and check and is_attribution(check)):
            return []
        sides = ([one for one in side if one.work.by_agent or tally == HISTORY] for side in (self.after, self.before))
        return list(zip(*sides, strict=False))[: limits.MOST_PAIRS]

    def _compare(self, tally: Tally, may_be_ignored: bool) -> Comparison:
        paired = self._paired(tally)
        outcomes = [(after.score.followed, before.score.followed) for after, before in paired]
        finding = limits.finding_of(outcomes, safety=self.hypothesis.claim.safety, may_be_ignored=may_be_ignored)
        return Comparison(finding, _side([before for _, before in paired]), _side([after for after, _ in paired]))


def take_sample(
    hypothesis: Hypothesis,
    window: Window,
    scores: Iterable[Scored],
    work: Mapping[int, Work],
    superseded: Collection[int],
) -> Sample:
    """`superseded` are the ids of transcripts that have since grown and been read again."""
    assert hypothesis.claim.check
    occasions = [Occasion(work[score.episode_id], score) for score in scores if score.episode_id not in superseded]
    sessions = sorted((one for one in occasions if one.work.source != COMMIT), key=lambda one: one.work.time)
    # A commit that a transcript made is the same piece of work, and a bot's files are nobody's choice.
    made = {subject for one in sessions for subject in one.work.subjects or ()}
    paths = is_path_rule(hypothesis.claim.check)
    commits = {
        one.work.key: one
        for one in occasions
        if one.work.source == COMMIT and one.work.title not in made and not (paths and one.work.with_bot)
    }
    before, after = ([commits[c.id] for c in side if c.id in commits] for side in (window.before, window.after))
    arms: dict[bool | None, list[Occasion]] = {True: [], False: [], None: []}
    for session in sessions:
        arms[_arm(session, window)].append(session)
    if window.start is Start.UNKNOWN:
        return Sample(hypothesis, window, arms[False][::-1], arms[True], _in_time_order(after, arms[None]))
    start = window.time or 0
    without = sorted(arms[False], key=lambda one: abs(one.work.time - start))
    before = list(heapq.merge(before, without, key=lambda one: abs(one.work.time - start)))
    return Sample(hypothesis, window, before, _in_time_order(after, arms[True]), ())


def _arm(session: Occasion, window: Window) -> bool | None:
    """The recorded instructions decide. Where there are none, the date does."""
    if session.score.with_rule is not None and window.start is not Start.FLAG:
        return session.score.with_rule
    if window.time is None or (window.start is Start.SHALLOW and session.work.time < window.time):
        return None
    return session.work.time >= window.time


def _in_time_order(commits: Sequence[Occasion], sessions: Sequence[Occasion]) -> list[Occasion]:
    """Commits keep git's order, whatever their dates say."""
    return list(heapq.merge(commits, sessions, key=lambda one: one.work.time)) if sessions else list(commits)


def _observe(occasion: Occasion) -> Observation:
    return Observation(occasion.work.key, occasion.score.followed, occasion.score.receipt)


def _rate(occasions: Sequence[Occasion]) -> Rate:
    return Rate(sum(occasion.score.followed for occasion in occasions), len(occasions))


def _side(occasions: Sequence[Occasion]) -> Side:
    if not occasions:
        return Side()
    times = [occasion.work.time for occasion in occasions]
    days = (max(times) - min(times)) // 86400 + 1
    return Side(_rate(occasions), days, len({occasion.work.author for occasion in occasions}))
