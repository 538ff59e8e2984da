"""Rules about the case of names, and about lengths."""

from collections.abc import Iterator

from hypodb.checks import files
from hypodb.checks.compiler import lexicon, places
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spelt
from hypodb.checks.kinds import Check, Length, Naming

_CASES = {
    "UPPER_CASE": r"(?:upper|screaming)[_ -]?snake(?:[_ -]?case)?|upper[_ -]?case|all[_ -]caps|constant_case",
    "kebab-case": (
        r"(?:lower-?case )?kebab[_ -]?case|dash[ -]case|lower-?case with (?:dashes|hyphens)|lowercase-with-"
        r"(?:dashes|hyphens)"
    ),
    "snake_case": r"(?:lower[_ -])?snake[_ -]?case|lower-?case with underscores",
    "PascalCase": r"pascal[_ -]?case|upper[ ]?camel[ ]?case|capwords",
    "camelCase": r"(?:lower ?)?camel[_ -]?case",
    "lowercase": r"lower-?case",
}
_ANY_CASE = "|".join((_CASES["PascalCase"], *_CASES.values()))
_NAMED = {
    "files": r"files?|filenames?|modules?",
    "functions": r"functions?|funcs|methods?",
    "variables": r"variables?|vars?|locals",
    "classes": r"class(?:es)?|structs?",
    "constants": r"constants?",
}
_FRAMEWORK_FILES = ("*not-found.*", "global-error.*", "*-image.*", "apple-icon.*", "mdx-components.*", "entry*")
_NOT_COMPONENTS = ("<tests>", "use[A-Z-]*", "pages/", "routes/", "**/components/ui/", *_FRAMEWORK_FILES)
_NAMING_FILLER = (
    r"\b(?:always|use|uses|using|name|names|named|naming|in|for|all|new|the|must|should|be|are|is|follow"
    r"|follows|written|convention|with|prefer|keep|every|source|local|style|only|as|format)\b|[:=→()]"
)
_LIMIT = (
    r"\b(?:max(?:imum)?|at most|under|below|within|limit(?:ed)?|no (?:more|longer) than|less than|fewer than"
    r"|shorter than|up to|exceeds?|or (?:less|fewer)|wrap|length|width|cap(?:ped)?)\b|<"
)
_SIZE_LABEL = (
    rf"{lexicon.LANGUAGE}|\b(?:functions?|methods?|files?|modules?|size|length|limits?|max(?:imum)?|small|short|keep"
    r"|code|style|rule|important|critical|complexity|modularity|and|hard)\b|\W"
)


def compile_naming(clause: Clause) -> list[Check]:
    if clause.negative or not has(_ANY_CASE, clause.plain):
        return []
    words = rx(SPAN).sub(
        lambda mark: text if rx(_ANY_CASE).fullmatch(text := spelt(mark[0], clause.held)) else mark[0], clause.words
    )
    words = rx(SPAN).sub(lambda mark: _file_case(mark[0], clause), words)
    words = cut(r"\([^()]*\)|,? (?:e\.g\.?|like|such as|matching),? .*", words)
    words = cut(rf"(?<=case): {SPAN}(?:, {SPAN})*$", words) if has(r"\.[jt]sx$", "".join(clause.spans)) else words
    if has(STRONG_CONDITION + rf"|(?:{_ANY_CASE}) or\b", words):
        return []
    pieces = rx(rf"({_ANY_CASE})").split(words)
    subject_first = has("|".join(_NAMED.values()) + "|components?", pieces[0]) or (
        len(pieces) == 3 and not cut(_NAMING_FILLER, pieces[2])
    )
    if subject_first and len(pieces) > 3 and pieces[2].startswith(" for "):
        return []
    found: list[Check] = []
    for at in range(1, len(pieces), 2):
        case = next(name for name, pattern in _CASES.items() if rx(pattern).fullmatch(pieces[at]))
        subject = pieces[at - 1] if subject_first else pieces[at + 1]
        if len(pieces) == 3:
            # What else is said of the subject shows that only some such names are meant.
            if subject_first and has(r"^ and \w+ \w", pieces[2]):
                return []
            subject = f"{pieces[0]} {pieces[2]}"
            heading = clause.topic.rstrip(" |").rpartition("| ")[2]
            subject = subject if cut(_NAMING_FILLER, subject) else clause.label or heading
        found += _named(subject, case, clause)
    return found


def _file_case(mark: str, clause: Clause) -> str:
    """`snake_case.py` says "snake_case for Python"."""
    stem, _, ending = spelt(mark, clause.held).partition(".")
    language = files.language_of(f".{ending}")
    named = language and rx(_ANY_CASE).fullmatch(stem) and has(r"^(?:file|module)s?(?: names?)?$", clause.label)
    return f"{stem} for {language} files" if named else mark


def _named(subject: str, case: str, clause: Clause) -> Iterator[Check]:
    # "CamelCase" is said of both cases, and a class can only be meant to have the capital.
    if (
        case != "PascalCase"
        and has(r"\bclass", subject)
        and has("class", cut(r"class (?:properties|fields|members)", subject))
    ):
        subject = (
            ""
            if case == "camelCase" and not has("function|method|variable", subject)
            else cut(r"\bclass(?:es)?\b", subject)
        )
    for item in items(subject):
        narrowed = (
            clause.saying(item).placed() if has(rf"\b(?:in|under) (?:the )?{SPAN}", item) else clause.saying(item)
        )
        rest = cut(_NAMING_FILLER, narrowed.words)
        for of, pattern in _NAMED.items():
            found = rx(rf"(.*?) ?\b(?:{pattern})").fullmatch(rest)
            if (
                of == "files"
                and has(r"^(?:react )?component(?:s| files?| filenames?)$", rest)
                and (found or (case == "PascalCase" and _is_about_files(clause)))
            ):
                yield Naming(of=(of,), case=case, paths=("*.jsx", "*.tsx", "*.vue"), except_paths=_NOT_COMPONENTS)
            elif of == "files" and case == "PascalCase" and has(r"^(?:react )?components?$", rest):
                yield Naming(of=("components",), case=case)
            elif found and (place := places.place(found[1], clause.held)) is not None:
                yield Naming(of=(of,), case=case, **(place | narrowed.place).fields)


def _is_about_files(clause: Clause) -> bool:
    """A component has its capital in code whatever its file is called."""
    own = clause.words if len(rx(_ANY_CASE).findall(clause.plain)) == 1 else ""
    return has(r"\bfile|\.(?:[jt]sx|vue)\b", f"{clause.topic} {own} {' '.join(clause.held)}")


def _size_under_heading(clause: Clause) -> list[Check]:
    """ "Max 300 lines", where the heading says of what."""
    limit = rx(r"(?:max(?:imum)?|under|at most) (\d+) lines|[\d-]+ lines typical, (\d+) max").fullmatch(clause.words)
    heading = clause.topic.rstrip(" |").rpartition("| ")[2]
    of = rx(r"(file|function|component) (?:size|length|organization)(?: limits?)?").fullmatch(heading)
    if not limit or not of:
        return []
    paths = ("*.jsx", "*.tsx", "*.vue") if of[1] == "component" else ()
    return [Length(of="function" if of[1] == "function" else "file", max=int(limit[1] or limit[2]), paths=paths)]


def compile_length(clause: Clause) -> list[Check]:
    clause = clause.saying(
        rx(SPAN).sub(lambda mark: text if (text := spelt(mark[0], clause.held)).isdigit() else mark[0], clause.words)
    ).placed()
    if found := _size_under_heading(clause):
        return found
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
    rest = cut(
        rf"{_LIMIT}|\d+|\b(?:keep|all|each|every|a|an|the|be|is|are|must|should|not|never|to|at|of|per|than|long"
        rf"|longer|over|more|beyond|no|use|stay|set|write|let|create|size|individual|single|small|short|and|hard"
        rf"|go|grow|past|characters?|chars?|columns?|cols?|lines?|loc|code|source|in|have|has|may|enforced|by"
        rf"|style|formatting|prettier|black|ruff)\b|[=:-]|{SPAN}",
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
    if unit and has(r"\d ?-?(?:lines?|loc)\b", said):
        return [Length(of=unit, max=limit, **(named | place).fields)]
    return []
