"""Rules about the size of a line, a function or a file."""

from dataclasses import replace

from hypodb.checks.compiler import lexicon, places
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spelt
from hypodb.checks.kinds import Check, Length

_LIMIT = (
    r"\b(?:max(?:imum)?|at most|under|below|within|limit(?:ed)?|no (?:more|longer) than|less than|fewer than"
    r"|shorter than|up to|exceeds?|or (?:less|fewer)|wrap|length|width|cap(?:ped)?)\b|<"
)
_COMPONENTS = ("*.jsx", "*.tsx", "*.vue")
_COUNTED = {"parameters": r"\b(?:parameters?|params|arguments|args)\b", "nesting": r"\bnest(?:ing|ed)?\b"}
_COUNT_FILLER = (
    rf"\d|\( {SPAN} \)|[=:()-]|\b(?:keep|use|have|take|accept|must|should|be|is|to|of|a|the|per|in|no|any|functions?"
    r"|methods?|positional|count|number|levels?|depth|deep(?:ly)?|code|blocks|control flow)\b"
)
_OF_FUNCTIONS = r"\b(?:functions?|methods?|complexity|control flow|readability|clean code|early returns?|size limits)\b"
_WIDTH_WORDS = (
    r"\d+|[,:-]|\b(?:lines?|char(?:acter)?s?|col(?:umn)?s?|width|wider?|long(?:er)?|length|max(?:imum)?(?: out)?"
    r"|limit(?:ed)?|cap(?:ped)?|wrap(?:s|ped)?|break|broken(?: up)?|at(?: most)?|per|than|over|past|beyond|within|more"
    r"|or (?:fewer|less)|hard|exceeds?|that (?:would )?(?:runs?|go(?:es)?)|keep|stay|fits?|must|should|may|no|not|be"
    r"|is|are|gets?|to|for|sources?(?! code))\b"
)
_SIZE_LABEL = (
    rf"{lexicon.LANGUAGE}|\b(?:functions?|methods?|files?|modules?|size|length|limits?|max(?:imum)?|small|short|keep"
    r"|code|style|rule|important|critical|complexity|modularity|and|hard)\b|\W"
)


def _size_under_heading(clause: Clause) -> list[Check]:
    """ "Max 300 lines", where the heading says of what."""
    limit = rx(r"(?:max(?:imum)?|under|at most) (\d+) lines|[\d-]+ lines typical, (\d+) max").fullmatch(clause.words)
    of = rx(r"(file|function|component) (?:size|length|organization)(?: limits?)?").fullmatch(clause.heading)
    if not limit or not of:
        return []
    paths = _COMPONENTS if of[1] == "component" else ()
    return [Length(of="function" if of[1] == "function" else "file", max=int(limit[1] or limit[2]), paths=paths)]


def _component_size(clause: Clause) -> list[Check]:
    found = rx(
        r"(?:keep )?(?:react )?components?(?: files)? (?:small |(?:must|should) (?:be |stay )?)?"
        r"(?:<|under|not exceed|at most) ?(\d+) lines"
    ).fullmatch(clause.words)
    return [Length(of="file", max=int(found[1]), paths=_COMPONENTS)] if found and not clause.negative else []


def _count(clause: Clause) -> list[Check]:
    """A limit on a function's parameters, or on how deep it nests."""
    said = f"{clause.label} {clause.words}"
    of = next((name for name, pattern in _COUNTED.items() if has(pattern, said)), None)
    numbers = rx(r"(?<![\w.-])(?:\d-)?([1-9])(?![\w.%-])").findall(said)
    exceeds = r"\b(?:more than|deeper than|over|beyond|exceed(?:ing)?|past)\b|>"
    if not of or len(numbers) != 1 or not has(exceeds if clause.negative else _LIMIT, said):
        return []
    if cut(f"{_COUNTED[of]}|{_LIMIT}|{exceeds}|{_COUNT_FILLER}", said):
        return []
    # Styles, folders and markup nest too.
    if not has(_OF_FUNCTIONS, f"{clause.topic} {said}") and (not has_general_topic(clause) or has("css", clause.topic)):
        return []
    return [Length(of=of, max=int(numbers[0]), **clause.place.fields)]


def _line_width(clause: Clause) -> list[Check]:
    """A number of columns among words that can say little else, in whatever order they stand."""
    clause = clause.saying(cut(r", (?:the \S+ default|tops)$", clause.words))
    numbers = rx(r"\d+").findall(clause.words)
    said = f"{clause.label} {clause.words}"
    is_width = (has(r"\bcol|\bwidth", said) and has_general_topic(clause)) or (
        has(r"\bchar", said) and has(r"\blines?\b", said)
    )
    lifted = clause.negative and not has(r"\b(?:than|over|past|beyond|exceed)", said)
    if (
        len(numbers) != 1
        or not 60 <= int(numbers[0]) <= 200
        or not is_width
        or lifted
        or has(r"\bcommit", clause.topic)
    ):
        return []
    if has(r"\b(?:no|may)\b(?! not| line| more| longer)", said) or cut(f"{_WIDTH_WORDS}|{_SIZE_LABEL}", clause.label):
        return []
    named = places.place(cut(_WIDTH_WORDS, clause.words), clause.held)
    return [] if named is None else [Length(max=int(numbers[0]), **(named | clause.place).fields)]


def compile_length(clause: Clause) -> list[Check]:
    return _size(clause) or _line_width(clause)


def _with_its_label(clause: Clause) -> Clause:
    """ "Lines per method: 20 max" has its unit in the label."""
    unit = rx(r"(?:max(?:imum)? )?lines per (file|function|method)").fullmatch(clause.label)
    limit = rx(r"(?:[\d-]+ typical, )?(?:(\d+) max(?:imum)?|(?:max(?:imum)? |under |at most |<=? ?)(\d+))")
    found = limit.fullmatch(clause.words) if unit else None
    return (
        replace(clause, label="", words=f"max {found[1] or found[2]} lines per {unit[1]}") if unit and found else clause
    )


def _size(clause: Clause) -> list[Check]:
    clause = clause.saying(
        rx(SPAN).sub(lambda mark: text if (text := spelt(mark[0], clause.held)).isdigit() else mark[0], clause.words)
    ).placed()
    clause = clause.saying(cut(r" with an? (?:single|clear)\b.*|^[\d-]+ lines typical,(?= \d+ max per)", clause.words))
    clause = clause.saying(rx(r"^(\d+) max per").sub(r"max \1 lines per", clause.words))
    clause = _with_its_label(clause)
    if found := _size_under_heading(clause) or _component_size(clause) or _count(clause):
        return found
    if clause.negative and has(r"^(?:hard-)?(?:wrap|break|limit|keep|cap|enforce|reflow)\b", clause.words):
        return []
    said = f"{clause.label} {clause.words}"
    numbers = rx(r"(?<![\w.])\d{2,4}(?![\d.%])").findall(clause.words.replace(",000", "000"))
    bounded = has(_LIMIT, said) or (clause.negative and has(r"\b(?:over|longer|more than|beyond|past|above)\b", said))
    if (
        not numbers
        or not bounded
        or has(
            STRONG_CONDITION
            + (
                r"|~|\b(?:about|around|roughly|aim|target|soft|at least|minimum|min|prs?|diffs?|commits?"
                r"|subject|description|split)\b"
            ),
            said,
        )
    ):
        return []
    if has(r"\bcommit", clause.topic) or (len(numbers) > 1 and not has(r"\d ?(?:-|to|—) ?\d", said)):
        return []
    limit, place = max(map(int, numbers)), clause.place
    where = rf"(?:\b(?:lines|files|functions) (?:in|under)|^keep) ({SPAN}(?:(?:,| and| or) {SPAN})*)"
    if within := rx(where).search(clause.words):
        place |= places.place(within[1], clause.held) or places.Place()
    rest = cut(
        rf"{_LIMIT}|\d+|\b(?:keep|all|each|every|a|an|the|be|is|are|must|should|not|never|to|at|of|per|than|long"
        rf"|longer|over|more|beyond|no|use|stay|set|write|let|create|size|individual|single|small|short|focused|and"
        rf"|hard|go(?= (?:past|over|beyond|above))|grow|past|characters?|chars?|columns?|cols?|lines?|loc|code|source"
        rf"|in|have|has|may|enforced|by|respect|enforces?|style|formatting|prettier|black|ruff)\b|[=:-]|{SPAN}",
        clause.words,
    )
    unit = next(
        (
            name
            for name, pattern in (("function", r"\b(?:functions?|methods?)\b"), ("file", r"\b(?:files?|modules?)\b"))
            if has(pattern, said)
        ),
        None,
    )
    named = places.place(cut(r"\b(?:functions?|methods?|or)\b|/", rest), clause.held)
    # "Route handlers: at most 30 lines" is about those alone.
    if named is None or (unit and cut(_SIZE_LABEL, clause.label)):
        return []
    if (
        has(r"char|col|line[ -](?:length|width)|\bwrap", said)
        and has(r"\blines?\b|\bwrap|col", said)
        and not has("comment|docstring|name", said)
    ):
        return [Length(of="line", max=limit, **(named | place).fields)] if limit >= 40 else []
    # An old file that grows past a limit for new ones has not broken it.
    if (
        unit
        and not has(rf"{SPAN} files?\b|\bnew (?:files|modules)", clause.words)
        and has(r"\d ?-?(?:lines?|loc)\b", said)
    ):
        return [Length(of=unit, max=limit, **(named | place).fields)]
    return []
