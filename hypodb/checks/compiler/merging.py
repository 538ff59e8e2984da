"""Join the checks of a rule's clauses into one, the same whichever way the rule was worded."""

from dataclasses import fields, replace
from typing import Any

from hypodb.checks import kinds
from hypodb.checks.kinds import Check

_JOINED: dict[type[Check], tuple[str, ...]] = {
    kinds.Command: ("forbid", "prefer"),
    kinds.Code: ("forbid", "prefer", "require"),
    kinds.CommitMessage: (
        "forbid",
        "require",
        "types",
        "scopes",
        "max_subject",
        "max_body_line",
        "require_pattern",
        "forbid_pattern",
    ),
    kinds.Naming: ("of",),
    kinds.ProtectedPath: ("paths",),
    kinds.Branch: ("forbid", "must_match"),
    kinds.MustRun: ("commands",),
}


def merged(checks: list[Check]) -> Check | None:
    groups: dict[Check, Check] = {}
    for check in checks:
        alone = getattr(check, "any_of", False) or getattr(check, "of", ()) == ("components",)
        joined = () if alone else _JOINED.get(type(check), ())
        blank: dict[str, Any] = {item.name: item.default for item in fields(check) if item.name in joined}
        key = replace(check, **blank)
        groups[key] = _join(groups[key], check, joined) if key in groups else check
    found = tuple(map(_as_spelt_out, groups.values()))
    return kinds.All(checks=found) if len(found) > 1 else next(iter(found), None)


def _as_spelt_out(check: Check) -> Check:
    """In "Return types: exported functions must declare them", the title says more than the rule."""
    if not isinstance(check, kinds.Code):
        return check
    return replace(check, require=tuple(one for one in check.require if f"<public-{one[1:]}" not in check.require))


def _join(a: Check, b: Check, names: tuple[str, ...]) -> Check:
    values = {name: (getattr(a, name), getattr(b, name)) for name in names}
    return replace(a, **{name: x + y if isinstance(x, tuple) else max(x, y) for name, (x, y) in values.items()})
