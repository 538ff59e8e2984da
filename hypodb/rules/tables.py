"""The rule that a table row states, read through the table's header."""

import re
from dataclasses import replace

from hypodb.rules.blocks import Table
from hypodb.rules.conditions import is_condition
from hypodb.rules.context import Context, clean_label
from hypodb.rules.grammar import Force, force_of, imperative_verb, shape
from hypodb.rules.statements import has_own_ban, joined, lower_first, upper_first
from hypodb.rules.topics import Topic
from hypodb.rules.verbs import PLAIN

_WRONG = re.compile(
    r"❌|\b(?:don'?t|do not|never|avoid|bad|wrong|incorrect|mistakes?|anti-?patterns?|instead of|forbidden|banned|"
    r"deprecated|pitfalls?)\b|^not\b|禁止|错误(?![码代类信消率处])|плохо",
    re.IGNORECASE,
)
_RIGHT = re.compile(
    r"✅|^(?:do|use|prefer(?:red)?|good|right|correct|fix|instead|better|always|replacement|alternative"
    r"|requires?)\b|正确|хорошо",
    re.IGNORECASE,
)
_TIER = re.compile(r"(?:always|never|must|must not)(?: do)?|ask (?:first|before)")
_PERMISSION = re.compile(r"(?:allowed|permitted|ok)\??", re.I)
_REFUSAL = re.compile(r"[❌🚫⛔✗]|(?:\W )?(?:no|never|must not|don't|forbidden)", re.I)
_BANS = ("never", "must not", "don't")
_ANSWER = re.compile(rf"{_REFUSAL.pattern}|[✅✓]|(?:\W )?yes", re.I)
_SAYS_WHEN = re.compile(r"when|if|conditions?|situation|scenario|role|mode|phase", re.I)
_NARROWS = re.compile(r"exceptions?|applies to|scope|unless", re.I)
_NO_LIMIT = re.compile(
    r"\W*(?:none|n/a|no(?: exceptions?)?|(?:all|any|every\w*|global|whole)\b.*|always|\w+-wide)?", re.I
)
_GIVES_LEAVE = re.compile(r"\b(?:unless|except|only|ask|fine|ok|okay|allowed|approv\w+)\b", re.I)
_NEEDS_LEAVE = re.compile(r"\b(?:without|approval|confirmation)\b", re.I)
_EXAMPLE = re.compile(r"examples?$", re.IGNORECASE)
_ACTION = re.compile(
    r"(?:(?:what|file|command) to |then |must |also )?(run|read|use|update|load|do|action|check|see)\b", re.I
)
_VERIFICATION = re.compile(r"\b(?:commands?|verif\w+|validat\w+|checks?|tests?)\b", re.I)
_OCCASION = re.compile(r"\b(?:when|if|changes?|changed|situation|scenario|trigger|condition|before|after)\b", re.I)
_NORM = re.compile(
    r"\b(?:rules?|conventions?|requirements?|guidelines?|standards?|style|naming|policy|limit|case)\b|规则|规范|規則",
    re.I,
)


def is_filled(cell: str) -> bool:
    return bool(cell.strip("-—– "))


def has_tiers(table: Table) -> bool:
    """Under "Always", "Ask first" and "Never", each column is a list, and the cells of a row have nothing in common."""
    titles = [shape(clean_label(title)) for title in table.header]
    pairs_names = len(titles) == 2 and any(cell.startswith("`") for row in table.rows for cell in row.cells)
    return len(set(titles)) > 1 and all(map(_TIER.fullmatch, titles)) and not pairs_names


def row_statement(header: tuple[str, ...], cells: tuple[str, ...], context: Context) -> str | None:
    pairs = zip(header, cells, strict=False)
    columns = [(title, cell) for title, cell in pairs if is_filled(cell) and not _EXAMPLE.match(title)]
    if context.topic is Topic.EXAMPLES or not columns:
        return None
    if ruling := _ruling(columns):
        return _ruled(*ruling) or _directive(columns[:1] + columns[2:], replace(context, topic=Topic.UNKNOWN))
    return _contrast(columns) or _dispatch(columns, context) or _norm(columns, context) or _directive(columns, context)


def left_out(header: tuple[str, ...], cells: tuple[str, ...], statement: str, context: Context) -> str:
    """A cell that says when or where the row holds, which its statement does not word as a condition."""
    columns = list(zip(header, cells, strict=False))
    if _ruling(columns):
        more = (f"{title}: {cell}" for title, cell in columns[2:] if _qualifies_an_answer(title, cell))
        return next(more, "") or next(filter(_NEEDS_LEAVE.search, context.trail[-1:]), "")
    for title, cell in columns:
        is_unheeded = cell.lower() not in statement.lower() or statement.startswith(f"{cell}: ")
        limits = _NARROWS.fullmatch(title) or (_SAYS_WHEN.fullmatch(title) and is_unheeded)
        if limits and not _NO_LIMIT.fullmatch(cell):
            return f"{title}: {cell}"
    return ""


def _qualifies_an_answer(title: str, cell: str) -> bool:
    if _NEEDS_LEAVE.search(title):
        return not _REFUSAL.fullmatch(cell) and is_filled(cell)
    sets_a_case = _SAYS_WHEN.fullmatch(title) or _NARROWS.fullmatch(title) or title.lower() == "where"
    return not _NO_LIMIT.fullmatch(cell) if sets_a_case else bool(_GIVES_LEAVE.search(cell))


def _ruling(columns: list[tuple[str, str]]) -> tuple[str, str] | None:
    """A deed, and a cell that says no more than whether it may be done."""
    for at, (title, cell) in enumerate(columns[:2] if len(columns) > 1 else ()):
        answers = _PERMISSION.fullmatch(title) and _ANSWER.fullmatch(cell)
        if answers or (at == 0 and cell.lower() in _BANS and _is_order(columns[1][1])):
            return columns[1 - at][1], cell
    return None


def _ruled(deed: str, answer: str) -> str | None:
    if not _REFUSAL.fullmatch(answer):
        return None
    return deed if has_own_ban(deed) else joined("Do not" if _is_order(deed) else "Avoid", deed)


def _contrast(columns: list[tuple[str, str]]) -> str | None:
    """One column for the wrong way and one for the right way."""
    wrong = next((column for column in columns if _WRONG.search(column[0])), None)
    right = next((column for column in columns if column is not wrong and _RIGHT.search(column[0])), None)
    if not wrong:
        return None
    subject = f"{columns[0][1]}: " if columns[0] not in (wrong, right) else ""
    bad = wrong[1].rstrip(".")
    ban = bad if force_of(bad) is Force.BINDING else joined("Do not" if _is_plain_order(bad) else "Avoid", bad)
    if not right:
        return subject + ban
    good = right[1].rstrip(".")
    if good.startswith("`") and bad.startswith("`") and not _is_order(good):
        return f"{subject}Use {good}, not {bad}"
    return f"{subject}{ban}; instead{',' if _is_order(good) else ':'} {lower_first(good)}"


def _dispatch(columns: list[tuple[str, str]], context: Context) -> str | None:
    """One column for the occasion and one for what to do then."""
    (title, occasion), *rest = columns
    action = next(((verb[1].lower(), cell) for name, cell in rest if (verb := _ACTION.match(name))), None)
    if "chang" in title.lower() and not action:
        action = next((("run", cell) for name, cell in rest[:1] if _VERIFICATION.search(name)), None)
    # A heading may leave its condition for each row to finish.
    if action and re.search(r" (?:in|on|with)$", context.condition):
        return f"{lower_first(occasion)}, {action[0]} {action[1]}"
    if not action or not _OCCASION.search(title) or occasion.lower() in ("everything", "all"):
        return None
    word, target = action
    opening = (
        title.rstrip(".…: ") if is_condition(f"{title} x") else "When changing" if "chang" in title.lower() else "For"
    )
    if opening == "When changing" and re.match(r"(?i)(?:add|modify|remove|change|rename|update|delete)[ /]", occasion):
        opening = "When you"
    condition = upper_first(occasion) if is_condition(occasion) else f"{opening} {lower_first(occasion)}"
    order = lower_first(target) if _is_order(target) or word in ("do", "action") else f"{word} {target}"
    return f"{condition}, {order}"


def _norm(columns: list[tuple[str, str]], context: Context) -> str | None:
    """A column of rules or conventions."""
    index = next((index for index, (title, _) in enumerate(columns) if _NORM.search(title)), None)
    if index is None or context.topic is Topic.FACTS or "use case" in columns[index][0].lower():
        return None
    return _joined([cell for _, cell in columns[: max(2, index + 1)]])


def _directive(columns: list[tuple[str, str]], context: Context) -> str | None:
    cells = [cell for _, cell in columns]
    if context.frame and context.frame.ban and not cells[0].startswith('"'):
        stem = context.frame.stem or ("Do not" if _is_plain_order(cells[0]) else "Avoid")
        return f"{joined(stem, _joined(cells[:2]))} {context.frame.tail}".rstrip()
    least = Force.IMPERATIVE if context.topic is Topic.RULES and not cells[0].startswith("`") else Force.BINDING
    orders = [
        cell
        for cell in cells
        if (force_of(cell) >= least or _is_limited_order(cell)) and (len(cell.split()) > 2 or not cell.isascii())
    ]
    return _joined(list(dict.fromkeys([cells[0], *orders]))) if orders else None


def _is_limited_order(cell: str) -> bool:
    return force_of(cell) is Force.IMPERATIVE and bool(
        re.search(r"\b(?:only|только)\b|^run (?:before|after)", shape(cell))
    )


def _joined(cells: list[str]) -> str:
    first, *rest = [cell for cell in cells if not cell.isdigit()] or cells
    return f"{first}{'' if first.endswith('.') else ':'} {'; '.join(rest)}" if rest else first


def _is_plain_order(cell: str) -> bool:
    words = shape(cell).split()
    return imperative_verb(shape(cell)) in PLAIN or (_is_order(cell) and words[1:2] in (["to"], ["the"], ["a"]))


def _is_order(cell: str) -> bool:
    return bool(imperative_verb(shape(cell))) or force_of(cell) is Force.BINDING
