"""Showing proposals, and asking the one question."""

import difflib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import click

from hypodb.cli import screen
from hypodb.cycle.proposal import Answer, Proposal
from hypodb.errors import HypodbError
from hypodb.report import phrases
from hypodb.rules.decoding import decode
from hypodb.store.decisions import FileChange
from hypodb.store.queries import normal_label
from hypodb.store.records import Action
from hypodb.text import count

_TITLES = {Action.GRADUATE: ("Graduate", "green"), Action.KILL: ("Kill", "red"), Action.MUTATE: ("Mutate", "yellow")}
_CHOICES = ("apply all", "review individually", "skip for now")
_DIFF_STYLES = {"-": "red", "+": "green", "@": "cyan"}


def show(proposal: Proposal) -> None:
    hypothesis = proposal.hypothesis
    title, colour = _TITLES[proposal.action]
    screen.row()
    screen.paragraph(f"{title} {hypothesis.id}: {hypothesis.statement}", f"bold {colour}")
    for line in (f"Source: {phrases.where(hypothesis)}", *proposal.grounds):
        screen.paragraph(line, indent=2)
    for caution in proposal.cautions:
        screen.paragraph(caution, "yellow", indent=2)
    if proposal.withheld:
        screen.paragraph(
            f'"Apply all" leaves this out; accept it in review or with --apply {hypothesis.id}.', "yellow", indent=2
        )
    diff = [line for change in proposal.changes for line in _diff(change)]
    if proposal.wording:
        diff = [f"-{hypothesis.statement}", f"+{proposal.wording}"]
    for line in diff:
        screen.paragraph(line or " ", _DIFF_STYLES.get(line[:1], "dim"), indent=2)
    if not proposal.changes:
        screen.paragraph(
            "No file changes." + (" The new wording becomes a hypothesis." if proposal.wording else ""), "dim", indent=2
        )


def _diff(change: FileChange) -> list[str]:
    before, after = (found.text.splitlines() if (found := decode(data)) else [] for data in change[1:])
    return list(difflib.unified_diff(before, after, f"a/{change.path}", f"b/{change.path}", n=1, lineterm=""))


def _accept_all(proposals: Sequence[Proposal]) -> dict[str, Answer]:
    return {proposal.hypothesis.id: Answer(not proposal.withheld) for proposal in proposals}


class AtTerminal:
    def decide(self, proposals: Sequence[Proposal]) -> Mapping[str, Answer]:
        for proposal in proposals:
            show(proposal)
        totals = Counter(proposal.action for proposal in proposals)
        proven, disproven, refined = (count(totals[action], "rule") for action in Action)
        click.echo(f"\n{proven} proven, {disproven} disproven, {refined} refined. Apply changes?")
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
        show(proposal)
        if not click.confirm(f"{_TITLES[proposal.action][0]} {proposal.hypothesis.id}?", default=False):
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
    """`--apply` is the person's answer, given in advance."""

    def __init__(self, names: Sequence[str], wording: str | None) -> None:
        self._all = any(name.lower() == "all" for name in names)
        self._ids = {normal_label(name, "H") for name in names if name.lower() != "all"}
        self._wording = wording

    def decide(self, proposals: Sequence[Proposal]) -> Mapping[str, Answer]:
        if unknown := self._ids - {proposal.hypothesis.id for proposal in proposals}:
            raise HypodbError(
                f"There is no proposal for {', '.join(sorted(unknown))}", "`hypodb evolve` shows those that wait."
            )
        chosen = [proposal for proposal in proposals if self._all or proposal.hypothesis.id in self._ids]
        if self._wording is not None and sum(proposal.action is Action.MUTATE for proposal in chosen) != 1:
            raise HypodbError("--wording needs exactly one mutation", "Name that hypothesis with --apply.")
        for proposal in chosen:
            show(replace(proposal, wording=self._wording) if proposal.wording and self._wording else proposal)
        if chosen:
            screen.row()
        return {
            one.hypothesis.id: Answer(not one.withheld or one.hypothesis.id in self._ids, self._wording)
            for one in chosen
        }
