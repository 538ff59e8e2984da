"""What the agent is told: the rule, what broke it, and what to do instead."""

from hypodb.checks import kinds
from hypodb.checks.kinds import Check
from hypodb.checks.vocabulary import ACTIVITIES
from hypodb.hooks.enforced import Enforced

_ASK = "If the task cannot be done without it, stop and ask the user."
_FILE_REMEDIES = {
    "hand-edit": "Change what it is made from, and run the tool that writes it.",
    "modify": "Leave the existing file as it is, and put the change in a new one.",
    "commit": "Keep it out of the commit: unstage it, and add the other files by name.",
    "read": f"Go on without its content. {_ASK}",
    "create": f"Do without that file. {_ASK}",
}


def explain(rule: Enforced, part: Check, receipt: str) -> str:
    source = f" ({rule.source})" if rule.source else ""
    return f"Project rule{source}: {rule.rule}\nFound: {receipt}\nWhat to do: {remedy(part)}"


def remedy(check: Check) -> str:
    match check:
        case kinds.Command() | kinds.Code() if check.prefer:
            return f"Use {_listed(check.prefer, 'or')} instead."
        case kinds.Command():
            return f"Do it without {_listed(check.forbid, 'or')}, and not by another way to the same effect. {_ASK}"
        case kinds.MustRun():
            then = "finish" if check.when == "after-edit" and not check.before else "try this again"
            return f"Run {_listed(check.commands, 'or' if check.any_of else 'and')}, then {then}."
        case kinds.MustRead():
            return f"Read {_listed(check.files, 'and')}, then try this again."
        case kinds.ProtectedPath():
            return _FILE_REMEDIES.get(check.action, f"Leave that file as it is. {_ASK}")
        case kinds.Branch() if check.must_match:
            return f"Use a branch whose name matches {_listed(check.must_match, 'or')}."
        case kinds.Branch():
            return f"Use a branch other than {_listed(check.forbid, 'or')}; `git switch -c NAME` makes one."
        case kinds.NoNewDependency():
            return f"Use what the project already has. {_ASK}"
    from hypodb.checks.explain import describe

    if isinstance(check, kinds.CommitMessage):
        return f"Reword the message. {describe(check)}"
    return f"Make the change meet this: {describe(check)}"


def _listed(items: kinds.Strings, word: str) -> str:
    return f" {word} ".join(ACTIVITIES.get(item, f"`{item}`") for item in items)
