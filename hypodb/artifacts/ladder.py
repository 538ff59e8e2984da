"""What a graduate becomes: a hook if it can be enforced, a sub-agent if a role, a skill if a method, else prose."""

import re
from enum import StrEnum

from hypodb.checks.traits import can_blame
from hypodb.rules.classify import domain_of
from hypodb.store.records import Hypothesis


class Rung(StrEnum):
    HOOK = "hook"
    ADVICE = "advice"
    """A hook that tells the agent of the rule, and blocks nothing."""
    AGENT = "agent"
    SKILL = "skill"
    PROSE = "prose"


HOOKED = (Rung.HOOK, Rung.ADVICE)

_PREFERS = (
    r"\b(?:prefer\w*|favou?r\w*|ideally|consider|try (?:to|not)|aim (?:to|for)|recommend\w*|encourag\w+|discourag\w+"
    r"|generally|usually|typically|lean towards?|better to|nice to)\b|优先|尽量|建议|推奨|なるべく|предпочит|предпочт"
)
_INSISTS = r"\b(?:never|must|do not|don't|forbidden|prohibited|banned|required|mandatory)\b|禁止|必须|никогда"
_RESTRAINT = r"^(?:never|do not|don't|avoid|no)\b|\bask (?:\w+ ){0,2}(?:first|before)\b"
"""It must be known before it is needed, and an agent loads a skill only once it sees the need."""
_WORKER = (
    r"(?:sub-?agents?|agents?|reviewers?|auditors?|architects?|planners?|researchers?|testers?|critics?|verifiers?"
    r"|specialists?|experts?|engineers?|advocates?)\b(?!\.md|')"
)
_ROLE = (
    r"^(?:you are|you're) (?:an?|the) |\b(?:act|acting|serve|behave) as (?:an?|the) |\b(?:role|persona) of\b"
    rf"|\b(?:spawn|launch|dispatch|(?:delegate|hand|assign)\b.{{0,80}}\bto) .{{0,40}}\b{_WORKER}"
    rf"|\b(?:use|have|ask|let|get|run|invoke|call|by) (?:an?|the|one) (?:[\w`/-]+ ){{0,3}}{_WORKER}"
    rf"|\b(?:an?|the) (?:separate|dedicated|second|independent|fresh) (?:[\w`-]+ ){{0,2}}{_WORKER}"
    r"|^(?:an?|the) (?:[\w-]+ ){0,2}(?:sub-?agent|reviewer|auditor)(?: agent)? (?:must|should|\w+s)\b|\bsub-?agents?\b"
)
_METHOD = (
    r"\b(?:research\w*|prior (?:work|art)|anti[- ]?patterns?|hypothes[ie]s|root cause|tdd|test-driven|bisect\w*"
    r"|workflow|procedure|checklist|methodology|steps?)\b"
    r"|\bfirst\b|\bthen\b|\b(?:before|after) (?:you |any |each |every )?\w+|→|->|\(1\)|\b1\. "
    r"|^(?:when|while) (?:debugg|investigat|review|refactor|design|plann|migrat|releas)ing\b"
)


def rung_of(hypothesis: Hypothesis) -> Rung:
    claim = hypothesis.claim
    if can_blame(claim.check):
        return Rung.ADVICE if is_preference(claim.statement, claim.safety) else Rung.HOOK
    words = claim.statement.lower()
    # What is in a skill has climbed already.
    if hypothesis.on_demand or re.search(_RESTRAINT, words):
        return Rung.PROSE
    if re.search(_ROLE, words):
        return Rung.AGENT
    # A rule with no keyword of any domain is filed under methodology too, so only a person's choice of it counts.
    chosen = claim.domain == "methodology" and domain_of(claim.statement) != claim.domain
    return Rung.SKILL if chosen or re.search(_METHOD, words) else Rung.PROSE


def is_preference(statement: str, safety: bool) -> bool:
    words = re.sub(r"`[^`]*`", "", statement.lower())
    soft = re.search(_PREFERS, words) or (not safety and re.search(r"^(?:[^:.]*: )?avoid\b", words))
    return bool(soft) and not re.search(_INSISTS, words)
