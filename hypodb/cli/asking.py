"""Showing proposals, and asking the one question."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import click

from hypodb.cli import screen
from hypodb.errors import HypodbError
from hypodb.evolve.proposal import Answer, Proposal
from hypodb.report import phrases
from hypodb.rules.decoding import decode
from hypodb.store.decisions import FileChange
from hypodb.store.records import Action
from hypodb.text import count

_COLOURS = {Action.GRADUATE: "green", Action.KILL: "red", Action.MUTATE: "yellow"}
_CHOICES = ("apply all", "review individually", "skip for now")
_ADDED_ITEM = re.compile(r"^\+([ \t]+)\{(?:\n\+\1[ \t].*)+\n\+\1\}", re.MULTILINE)
_DIFF_STYLES = {"-": "red", "+": "green", "@": "cyan"}


def show_all(proposals: Sequence[Proposal]) -> None:
    """Hooks share their lines in the settings, and a skill's text goes to two folders. Such a diff is shown once."""
    seen: set[tuple[bytes | None, bytes | None]] = set()
    for proposal in proposals:
        _show(proposal, seen)


def _show(proposal: Proposal, seen: set[tuple[bytes | None, bytes | None]]) -> None:
    hypothesis = proposal.hypothesis
    screen.row()
    screen.paragraph(f"{_title(proposal)} {hypothesis.id}: {hypothesis.statement}", f"bold {_COLOURS[proposal.action]}")
    for line in (f"Source: {phrases.where(hypothesis)}", *proposal.grounds, *proposal.effects):
        screen.paragraph(line.lstrip(), indent=2 + len(line) - len(line.lstrip()))
    for caution in proposal.cautions:
        screen.paragraph(caution, "yellow", indent=2)
    if proposal.withheld:
        screen.paragraph(
            f'"Apply all" leaves this out; accept it in review or with --apply {hypothesis.id}.', "yellow", indent=2
        )
    diff = [f"-{hypothesis.statement}", f"+{proposal.wording}"] if proposal.wording else []
    for change in proposal.changes:
        diff += [f"{change.path}: as above"] if change[1:] in seen else _diff(change)
        seen.add(change[1:])
    for line in diff:
        screen.paragraph(line or " ", _DIFF_STYLES.get(line[:1], "dim"), indent=2)
    if not proposal.changes and not proposal.impossible:
        screen.paragraph(
            "No file changes." + (" The new wording becomes a hypothesis." if proposal.wording else ""), "dim", indent=2
        )


def _title(proposal: Proposal) -> str:
    return "Enforce" if proposal.offered else proposal.action.capitalize()


def _diff(change: FileChange) -> list[str]:
    before, after = (found.text.splitlines() if (found := decode(data or b"")) else [] for data in change[1:])
    old = "/dev/null" if change.before is None else f"a/{change.path}"
    diff = "\n".join(difflib.unified_diff(before, after, old, f"b/{change.path}", n=1, lineterm=""))
    # An item added to a JSON list is shown on one line, or its brackets would push the evidence off the screen.
    folded = _ADDED_ITEM.sub(lambda item: re.sub(r"\n\+\s*", " ", item[0]), diff)
    return (folded if change.path.endswith(".json") else diff).split("\n")


def _accept_all(proposals: Sequence[Proposal]) -> dict[str, Answer]:
    return {proposal.hypothesis.id: Answer(not proposal.withheld) for proposal in proposals}


class AtTerminal:
    def decide(self, proposals: Sequence[Proposal]) -> Mapping[str, Answer]:
        show_all(proposals)
        totals = Counter(proposal.action for proposal in proposals if not proposal.offered)
        proven, disproven, refined = (count(totals[action], "rule") for action in _COLOURS)
        offered = len(proposals) - totals.total()
        click.echo(f"\n{count(offered, 'ignored or safety rule')} to enforce by a hook." if offered else "")
        click.echo(f"{proven} proven, {disproven} disproven, {refined} refined. Apply changes?")
        click.echo("  " + ", ".join(f"[{choice[0]}] {choice}" for choice in _CHOICES))
        try:
            choice = click.prompt("Your answer", default="s", value_proc=_choice)
            if choice == "review individually":
                return {proposal.hypothesis.id: self._review(proposal) for proposal in proposals}
        except click.Abort as abort:
            if not isinstance(abort.__context__, EOFError):
                raise
            click.echo()
            return {}
        return (
            _accept_all(proposals) if choice == "apply all" else {one.hypothesis.id: Answer(False) for one in proposals}
        )

    def _review(self, proposal: Proposal) -> Answer:
        show_all([proposal])
        if proposal.impossible or not click.confirm(f"{_title(proposal)} {proposal.hypothesis.id}?", default=False):
            return Answer(False)
        if proposal.action is Action.MUTATE:
            return Answer(
                True, click.prompt("New wording (Enter keeps the one shown)", default="", show_default=False).strip()
            )
        return Answer(True)

    def tell(self, outcome: str) -> None:
        screen.paragraph(outcome)


def _choice(typed: str) -> str:
    typed = typed.strip().lower()
    for number, choice in enumerate(_CHOICES, 1):
        if typed and (choice.startswith(typed) or typed == str(number)):
            return choice
    raise click.BadParameter("answer a, r or s")


class OnCommandLine(AtTerminal):
    """`--apply` is the person's answer, given in advance. `ids` are those that they named."""

    def __init__(self, ids: set[str], wording: str | None) -> None:
        self._ids, self._wording = ids, wording

    def decide(self, proposals: Sequence[Proposal]) -> Mapping[str, Answer]:
        if unknown := self._ids - {proposal.hypothesis.id for proposal in proposals}:
            raise HypodbError(
                f"There is no proposal for {', '.join(sorted(unknown))}", "`hypodb evolve` shows those that wait."
            )
        if self._wording is not None and sum(proposal.action is Action.MUTATE for proposal in proposals) != 1:
            raise HypodbError("--wording needs exactly one mutation", "Name that hypothesis with --apply.")
        show_all([replace(one, wording=self._wording) if one.wording and self._wording else one for one in proposals])
        if proposals:
            screen.row()
        return {
            one.hypothesis.id: Answer(not one.withheld or one.hypothesis.id in self._ids, self._wording)
            for one in proposals
        }
