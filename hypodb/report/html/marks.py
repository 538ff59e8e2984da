"""How a rule looks wherever it appears. A colour always comes with a sign and a word."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import Status
from hypodb.belief.tally import Tally
from hypodb.methods.history.reading import Breach
from hypodb.report import gists, phrases
from hypodb.report.dossier import Dossier, most_broken
from hypodb.store.records import Presence


class Tone(NamedTuple):
    name: str
    """Its class in the stylesheet."""
    sign: str
    word: str


OPEN = Tone("open", "○", "no finding")
UNTESTED = Tone("untested", "", "untested")
UNSEEDED = Tone("untested", "+", "new")
BROKEN = Tone("broken", "!", "broken now")
_FINDINGS = {
    Finding.HELPS: Tone("helps", "▲", "helps"),
    Finding.HARMS: Tone("harms", "▼", "harms"),
    Finding.IGNORED: Tone("ignored", "✕", "ignored"),
    Finding.REDUNDANT: Tone("redundant", "=", "redundant"),
    Finding.NO_EFFECT: Tone("redundant", "≈", "no-effect"),
}
_STATUSES = {
    Status.SUPPORTED: Tone("helps", "✓", "supported"),
    Status.GRADUATED: Tone("helps", "✓", "graduated"),
    Status.REFUTED: Tone("harms", "−", "refuted"),
    Status.KILLED: Tone("harms", "−", "killed"),
}
TONES = (*_FINDINGS.values(), *_STATUSES.values(), OPEN, UNTESTED, UNSEEDED)


@dataclass(frozen=True)
class Mark:
    tone: Tone
    label: str
    """The finding, with whatever weakens it."""
    basis: str = ""
    """`controlled`, `correlational` or `entered`. Empty where nothing was found."""
    broken: bool = False
    model_made: bool = False
    id: str = ""
    gist: str = ""
    """How past work has kept to it."""

    @property
    def tested(self) -> bool:
        return self.tone not in (UNTESTED, UNSEEDED)

    @property
    def quiet(self) -> bool:
        return self.tone in (OPEN, UNTESTED) and not self.broken

    @property
    def colour(self) -> str:
        return BROKEN.name if self.broken and self.tone is OPEN else self.tone.name


NEW = Mark(UNSEEDED, "new")


def colour_of(finding: Finding) -> str:
    return _FINDINGS.get(finding, OPEN).name


def basis_of(tally: Tally | None) -> str:
    return "entered" if tally is None else "controlled" if tally.controlled else "correlational"


def mark_of(dossier: Dossier) -> Mark:
    hypothesis, standing = dossier.hypothesis, dossier.hypothesis.standing
    model_made = dossier.hypothesis.model_made
    if standing.status is Status.KILLED or (standing.status in _STATUSES and dossier.finding not in _FINDINGS):
        # Without a finding, only what was entered, imported or decided can have settled it.
        tone, basis = _STATUSES[standing.status], "entered"
        label = f"{tone.word}, as entered"
    elif dossier.finding in _FINDINGS:
        tone, basis = _FINDINGS[dossier.finding], basis_of(standing.tally)
        label = f"{tone.word}, {basis}"
    else:
        tone = UNTESTED if dossier.untested else OPEN
        label, basis = tone.word, ""
    return Mark(tone, label, basis, broken_now(dossier), model_made, hypothesis.id, "" if basis else _gist(dossier))


def _gist(dossier: Dossier) -> str:
    reading = dossier.reading
    if not (reading and reading.since.total):
        return ""
    if broken_now(dossier):
        return f"{phrases.rate(reading.recent.broken, reading.recent.total)} lately"
    return f"followed {phrases.followed(reading.since)}"


def counted(marks: Iterable[Mark]) -> list[tuple[Mark, int]]:
    """How many rules have each finding. Those that rest on different kinds of evidence are never added up."""
    counts = Counter(
        Mark(one.tone, one.label, one.basis, model_made=one.model_made and bool(one.basis)) for one in marks
    )
    return sorted(counts.items(), key=lambda item: (TONES.index(item[0].tone), item[0].basis, item[0].model_made))


def broken_now(dossier: Dossier) -> bool:
    in_file = dossier.hypothesis.presence is Presence.IN_FILE
    return bool(in_file and dossier.breach is Breach.NOW and most_broken([dossier]))


def why_no_finding(dossier: Dossier) -> str:
    if dossier.untested:
        return gists.why_untested(dossier, dossier.untested)
    return "still in trials" if dossier.trial else gists.why_open(dossier)
