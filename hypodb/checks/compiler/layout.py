"""Rules about names, the places of new files, and lengths."""

from collections.abc import Iterator

from hypodb.checks.compiler import places, spans
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in, spelt
from hypodb.checks.kinds import Check, Length, Naming, NewFiles, ProtectedPath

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
    "functions": r"functions?|methods?",
    "variables": r"variables?|vars?|locals",
    "classes": r"class(?:es)?|structs?",
    "constants": r"constants?",
}
_NOT_COMPONENTS = ("<tests>", "use[A-Z-]*", "pages/", "routes/", "not-found.*", "**/components/ui/")
_NAMING_FILLER = (
    r"\b(?:always|use|uses|using|name|names|named|naming|in|for|all|new|the|must|should|be|are|is|follow"
    r"|follows|written|convention|with|prefer|keep|every|source|local|style|only|as|format)\b|[:=→()]"
)
_LIVES = (
    r"(?:(?:must |should |always )*(?:live|lives|go|goes|belong|belongs|reside|(?:be|are|is) "
    r"(?:placed|located|stored|kept|put|written|saved|created)|be|are))"
)
_LIMIT = (
    r"\b(?:max(?:imum)?|at most|under|below|within|limit(?:ed)?|no (?:more|longer) than|less than|fewer than"
    r"|shorter than|up to|exceeds?|or (?:less|fewer)|wrap|length|width|cap(?:ped)?)\b|<"
)


def compile_naming(clause: Clause) -> list[Check]:
    if clause.negative or not has(_ANY_CASE, clause.plain):
        return []
    words = rx(SPAN).sub(
        lambda mark: text if rx(_ANY_CASE).fullmatch(text := spelt(mark[0], clause.held)) else mark[0], clause.words
    )
    words = cut(r"\([^()]*\)|,? (?:e\.g\.?|like|such as),? .*", words)
    if has(STRONG_CONDITION + rf"|(?:{_ANY_CASE}) or\b", words):
        return []
    pieces = rx(rf"({_ANY_CASE})").split(words)
    subject_first = has("|".join(_NAMED.values()) + "|components?", pieces[0]) or (
        len(pieces) == 3 and not cut(_NAMING_FILLER, pieces[2])
    )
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
            elif found and (place := places.place(found[1], clause.held)) is not None:
                yield Naming(of=(of,), case=case, **(place | narrowed.place).fields)


def _is_about_files(clause: Clause) -> bool:
    """A component has its capital in code whatever its file is called."""
    own = clause.words if len(rx(_ANY_CASE).findall(clause.plain)) == 1 else ""
    return has(r"\bfile|\.(?:[jt]sx|vue)\b", f"{clause.topic} {own} {' '.join(clause.held)}")


def compile_length(clause: Clause) -> list[Check]:
    clause = clause.saying(
        rx(SPAN).sub(lambda mark: text if (text := spelt(mark[0], clause.held)).isdigit() else mark[0], clause.words)
    ).placed()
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
        rf"|style|formatting)\b|[=:-]|{SPAN}",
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
    if named is None:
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


def compile_placement(clause: Clause) -> list[Check]:
    if clause.negative or has(STRONG_CONDITION, clause.words):
        return []
    return _test_layout(clause) or _folder(clause) or _name_format(clause) or _header(clause) or _language(clause)


def _test_layout(clause: Clause) -> list[Check]:
    if not has(
        r"^(?:always )?(?:(?:put|place|keep|write|co-?locate|name|add) )?(?:all |new |the )*(?:unit )?tests?\b",
        clause.words,
    ):
        return []
    if has(
        r"co-?locate|\b(?:next to|alongside|beside)\b|same (?:directory|folder)",
        cut(r"\b(?:not|never|rather than|instead of) .*", clause.words),
    ):
        unsure = has(r"__tests__|\bor in\b|alongside code\b", clause.plain)
        return [] if unsure else [NewFiles(paths=("<tests>",), beside_source=True)]
    roots = {span.partition("/")[0] for span in clause.spans if has(r"^(?:tests?|spec)/", span)}
    if "mirror" in clause.words and len(roots) == 1:
        return [NewFiles(paths=("<tests>",), must_match=(f"{roots.pop()}/",))]
    return []


def _folder(clause: Clause) -> list[Check]:
    where = (
        rf"(?:in|into|under|inside|to) (?:the |a )?({SPAN}(?:(?:,| or|, or| and) {SPAN})*)"
        rf"(?: (?:directory|folder|dir)s?)?(?:$|,| and )"
    )
    found = rx(rf"(?:always )?(?:put|place|keep|store|add|create|write|save) (.+?) {where}").match(clause.words)
    found = found or rx(rf"(.+?) {_LIVES} {where}").match(clause.words)
    if not found:
        return []
    subject = _subject(found[1], clause)
    globs = [spans.glob(span) for span in spans_in(found[2], clause.held)]
    if (
        subject is None
        or None in globs
        or any(has(r"\w\.\w+$", glob or "") and "*" not in (glob or "") for glob in globs)
    ):
        return []
    wanted = tuple(glob for glob in globs if glob)
    # A folder within the test folder is for the tests of one thing.
    nested = any(has(r"^tests?/(?!unit)\w+/", glob) for glob in wanted)
    if subject.paths == ("<tests>",) and nested and not has(r"\ball\b", found[1]):
        return []
    if has(r"\bunit\b", found[1]):
        subject = subject._replace(except_paths=("e2e/", "integration/", "*e2e*", "*integration*", "/*/**/tests/"))
    if subject.paths == ("<docs>",):
        # To say where the manual is does not forbid notes elsewhere.
        if has(r"^(?!all )\S+ (?:\S+ )?(?:lives?|is|are|resides?)\b", clause.words):
            return []
        subject = Place(
            ("*.md",),
            (
                "README*",
                "CHANGELOG*",
                "CONTRIBUTING*",
                "LICENSE*",
                "SECURITY*",
                "CODE_OF*",
                "AGENTS*",
                "CLAUDE*",
                "GEMINI*",
                "SKILL*",
                ".*",
            ),
        )
    return [NewFiles(must_match=wanted, **subject.fields)]


def _subject(phrase: str, clause: Clause) -> Place | None:
    """Files that can be told by their names, wherever they are put."""
    if has(r"^(?:all |new |the )*(?:react )?components$", phrase):
        return Place(("[A-Z]*.{jsx,tsx,vue}",), ("<tests>", "App.*", "*.stories.*"))
    if has(r"^(?:all |new |the )*(?:(?:shell|helper|utility) )?scripts$", phrase):
        return Place(languages=("shell",))
    if has(r"\b(?:integration|e2e)\b", phrase):
        return None
    found = places.place(cut(r"^project ", phrase), clause.held)
    if found and any(has(r"^[\w.]+$", path) for path in found.paths):
        return None
    if found and found.paths == ("migrations/",):
        return Place(("migrations/", "*migration*.sql", "[0-9V][0-9]*_*.sql"))
    return (
        found if found and found != Place() and not set(found.paths) & {"<code>", "<source>", "<generated>"} else None
    )


def _name_format(clause: Clause) -> list[Check]:
    said = f"{clause.label} {clause.words}"
    if (
        not has(r"\b(?:nam(?:e|es|ed|ing)|ends? (?:in|with)|suffix|prefix|starts? with|pattern|extension)\b", said)
        or not clause.spans
    ):
        return []
    globs = [
        spans.glob(
            rx(r"^(?:foo|name|[Cc]omponent(?:Name)?|module)(?=[._])|(?<=_)(?:foo|name|module)(?=\.)").sub("*", span)
        )
        for span in clause.spans
    ]
    wanted = [f"*{glob}" if glob[0] in "._" else f"{glob}*" if glob.endswith("_") else glob for glob in globs if glob]
    if len(wanted) < len(globs) or not all("*" in glob for glob in wanted):
        return []
    if has(r"\btest[ -]files?\b|^(?:name )?tests (?:are |must be |should be )?(?:named )?", said) and not has(
        r"\b(?:e2e|integration|functions?)\b", said
    ):
        endings = {glob.rpartition(".")[2] for glob in wanted}
        same_kind = tuple(f"*.{ending}" for ending in endings) if all(has(r"\.\w+$", glob) for glob in wanted) else ()
        wanted += [f"{glob}x" for glob in wanted if glob.endswith((".ts", ".js"))]
        found = NewFiles(paths=("<tests>",), must_match=tuple(wanted), languages=spans.languages_of_globs(same_kind))
        return [found] if found.languages or wanted[0].endswith("*") else []
    folder, _, name = wanted[0].rpartition("/")
    if len(wanted) == 1 and folder and "*" not in folder and "." in name and not has(CONDITION, clause.words):
        return [
            NewFiles(
                paths=(f"{folder}/*.{name.rpartition('.')[2]}",),
                except_paths=("README*", "index.*"),
                must_match=(wanted[0],),
            )
        ]
    return []


def _header(clause: Clause) -> list[Check]:
    found = rx(
        rf"(?:always )?(?:add|put|include|use) (?P<code>{SPAN}) (?:at the top of|to|in) "
        rf"(?P<files>(?:every|each|all) .+)"
    ).fullmatch(clause.words)
    found = found or rx(rf"(?P<files>.+?) (?:must |should )?(?:starts?|begins?) with (?P<code>{SPAN})").fullmatch(
        clause.words
    )
    found = found or rx(rf"(?:always )?(?:start|begin) (?P<files>.+?) with (?P<code>{SPAN})").fullmatch(clause.words)
    if (
        not found
        or not has(r"file|module|script", found["files"])
        or (place := places.place(found["files"], clause.held)) is None
    ):
        return []
    code = spans_in(found["code"], clause.held)[0].lstrip('"').replace("'", '"').rstrip(";")
    known = ("python",) if code.startswith("from __future__") else ("shell",) if code.startswith("set -") else ()
    place = place | Place(languages=known)
    return (
        [NewFiles(must_contain=code, **place.fields)]
        if place != Place() and not has(r"[<{]\w+[>}]|\d{4}", code)
        else []
    )


def _language(clause: Clause) -> list[Check]:
    words = cut(r"\([^()]*\)", clause.words)
    if has(
        r"^(?:always )?(?:use|prefer|write) typescript (?:for|in) (?:all )?(?:new )?(?:code|files|components"
        r"|modules)(?:$| and )|^(?:write )?(?:all )?new (?:code|files) (?:must be |should be )?(?:written )?"
        r"(?:in )?typescript$",
        words,
    ):
        return [
            ProtectedPath(
                action="create",
                paths=("*.js", "*.jsx"),
                except_paths=("*.config.js", ".*", "public/", "scripts/", "dist/"),
            )
        ]
    return []
