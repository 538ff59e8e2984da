"""Drafting the files that a graduate becomes."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from hypodb.artifacts.actions import keys_of
from hypodb.artifacts.draft import Draft
from hypodb.artifacts.ladder import HOOKED, Rung
from hypodb.artifacts.settings import sync_settings
from hypodb.artifacts.skills import add_skill, add_sub_agent
from hypodb.checks.traits import can_blame
from hypodb.errors import HypodbError
from hypodb.hooks.enforced import Enforced, load, read_entries, write_entries
from hypodb.hooks.location import HOOKS, read_bytes
from hypodb.rules.decoding import LINE_END, decode
from hypodb.rules.dedupe import statement_key
from hypodb.rules.miner import mine_bytes
from hypodb.store.records import Hypothesis

_HEADING = "## Proven rules"


def promote(draft: Draft, hypothesis: Hypothesis, rung: Rung, wordings: Collection[str] = ()) -> str:
    """Draft the change, and say what it is. A hook for one of the rule's earlier `wordings` is replaced."""
    if rung in HOOKED:
        _enforce(draft, hypothesis, "block" if rung is Rung.HOOK else "advise", wordings)
        return "a hook that blocks" if rung is Rung.HOOK else "a hook that advises"
    if rung is Rung.AGENT:
        return f"the sub-agent {add_sub_agent(draft, hypothesis)}"
    if rung is Rung.SKILL:
        return f"the skill {add_skill(draft, hypothesis)}"
    if not hypothesis.sources:
        _write_down(draft, hypothesis.statement)
    return "prose"


def outlived_hooks(root: Path, hypotheses: Iterable[Hypothesis]) -> list[Enforced]:
    """The hooks that are on, though their rule has been reworded or has left its file."""
    in_force = (one for one in hypotheses if one.active)
    wordings = {key for one in in_force for key in (statement_key(one.statement), *keys_of(one))}
    try:
        rules, _ = load(read_bytes(str(root), HOOKS), thorough=False)
    except HypodbError:
        return []  # The hook itself reports a damaged file.
    return [rule for rule in rules if rule.source and statement_key(rule.rule) not in wordings]


def entry_key(entry: dict[str, Any]) -> str:
    """Ids differ from store to store, so an entry is known by its words and its file."""
    return f"{statement_key(str(entry.get('rule', '')))}\n{entry.get('source', '')}"


def _enforce(draft: Draft, hypothesis: Hypothesis, mode: str, wordings: Collection[str]) -> None:
    if not can_blame(hypothesis.claim.check):
        remedy = f"Give it one with `hypodb hypothesis set-check {hypothesis.id}`."
        raise HypodbError(f"{hypothesis.id} has no check for a hook to run", remedy)
    source = next((source.path for source in hypothesis.sources if not source.outside), "")
    entry = Enforced(hypothesis.statement, hypothesis.claim.check, mode, hypothesis.id, source).to_data()
    replaced = {entry_key(entry | {"rule": wording}) for wording in (hypothesis.statement, *wordings)}
    entries = read_entries(draft.read(HOOKS))
    if entry not in entries:
        draft.write(HOOKS, write_entries([*(one for one in entries if entry_key(one) not in replaced), entry]))
    sync_settings(draft)


def _write_down(draft: Draft, statement: str) -> None:
    """A rule that is in no file yet goes where every client will read it."""
    present = [path for path in ("AGENTS.md", "CLAUDE.md") if draft.read(path) is not None]
    for path in present or ["AGENTS.md"]:
        data = draft.read(path) or b""
        mined = mine_bytes(data, path)
        known = any(statement_key(rule.statement) == statement_key(statement) for rule in mined.rules)
        if known or (len(present) == 2 and path == "CLAUDE.md" and {"AGENTS.md", "./AGENTS.md"} & {*mined.imports}):
            continue
        if (decoded := decode(data)) is None:
            raise HypodbError(f"{path} is not text", "Add the rule to it yourself.")
        draft.write(path, decoded.encode(_with_rule(decoded.exact, statement)))


def _with_rule(text: str, statement: str) -> str:
    """Under a heading of its own, so that no lead-in above changes what it means."""
    newline = found[0] if (found := LINE_END.search(text)) else "\n"
    headings = [line.strip() for line in LINE_END.split(text) if line.startswith("#")]
    ending = "" if not text or text.endswith(("\r", "\n")) else "\n"
    opening = "" if headings[-1:] == [_HEADING] else "\n" * bool(text) + f"{_HEADING}\n\n"
    return text + f"{ending}{opening}- {statement}\n".replace("\n", newline)
