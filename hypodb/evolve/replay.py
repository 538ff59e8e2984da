"""What a hook would have said to past commits and transcripts. It is shown to the person, and is not evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from hypodb.agents.transcripts import find_transcripts, read_transcript
from hypodb.checks.kinds import CONTENT, Check, parts
from hypodb.checks.scoring import score
from hypodb.checks.traits import history_can_score
from hypodb.episodes.commits import read_commits
from hypodb.episodes.episode import Episode
from hypodb.episodes.history import read_episodes
from hypodb.report.phrases import day
from hypodb.text import count, redact, shorten
from hypodb.workspace.project import Project

_COMMITS, _TRANSCRIPTS, _SHOWN = 200, 50, 3
_OFTEN = 0.5


@dataclass
class Count:
    read: int = 0
    occasions: int = 0
    objections: list[str] = field(default_factory=list)
    """Newest first."""

    def add(self, check: Check, episode: Episode, label: str) -> None:
        # History excuses some added code because its project accepted it. A hook does not.
        at_work = replace(episode, shows_commands=True)
        scores = [score(part, at_work if isinstance(part, CONTENT) else episode) for part in parts(check)]
        self.read += 1
        self.occasions += any(one.outcome != "no-occasion" for one in scores)
        broken = [one.receipt for one in scores if one.outcome == "broken"]
        self.objections += [f"{label}: {shorten(redact(receipt), 160)}" for receipt in broken[:1]]


@dataclass
class Replay:
    check: Check
    commits: Count = field(default_factory=Count)
    transcripts: Count = field(default_factory=Count)

    def lines(self, verb: str) -> Iterator[str]:
        for noun, one in (("commit", self.commits), ("transcript", self.transcripts)):
            if one.read:
                yield (
                    f"It would have {verb} {len(one.objections)} of the last {count(one.read, noun)}"
                    f" ({one.occasions} gave it an occasion){':' if one.objections else '.'}"
                )
                yield from (f"  {objection}" for objection in one.objections[:_SHOWN])
        if not self.commits.read and not self.transcripts.read:
            lack = "there are no commits or" if history_can_score(self.check) else "commits cannot show this, and no"
            yield f"What it would have {verb} in the past is unknown: {lack} transcripts to replay."

    @property
    def objects_often(self) -> bool:
        commits = self.commits
        return commits.occasions >= 10 and len(commits.objections) > _OFTEN * commits.occasions


def replay(project: Project, checks: Sequence[Check]) -> dict[Check, Replay]:
    replays = {check: Replay(check) for check in checks}
    seen_in_commits = [one for one in replays.values() if history_can_score(one.check)]
    if seen_in_commits and project.repository and (head := project.head()):
        commits = read_commits(project.repository, head)[::-1][:_COMMITS]
        for commit, episode in read_episodes(project.repository, commits):
            for one in seen_in_commits:
                if episode:
                    one.commits.add(one.check, episode, f"{day(commit.time)} {commit.id[:8]}")
    if replays and project.config.transcripts:
        for file in find_transcripts([project.root])[::-1][:_TRANSCRIPTS]:
            session = read_transcript(file, [project.root])
            for one in replays.values():
                one.transcripts.add(one.check, session.episode, f"{session.started:%Y-%m-%d} {session.client}")
    return replays
