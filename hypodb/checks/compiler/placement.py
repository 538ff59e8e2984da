"""Rules about the places, name patterns and first lines of new files."""

from hypodb.checks.compiler import lexicon, places, spans
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.places import TEST_NAMES, Place
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in
from hypodb.checks.kinds import Check, Code, NewFiles, ProtectedPath

_LIVES = (
    r"(?:(?:must |should |always )*(?:live|lives|go|goes|belong|belongs|reside|(?:be|are|is) "
    r"(?:placed|located|stored|kept|put|written|saved|created)|be|are))"
)
_NOTICE = (
    r"(?:an? |the )?(?:(?:standard|apache(?:-2\.0)?|mit|spdx|2\.0|copyright|licen[cs]e|and) )+(?:header|notice)s?"
    rf"(?:: {SPAN})?"
)
_EVERY_FILE = rf"(?:(?:all|every|each|new|source|code|{lexicon.LANGUAGE}) )+files?"
_LICENSED = (
    rf"^{_EVERY_FILE} (?:must |should )?(?:(?:start|begin)s? with|have|include|carry|needs?|requires?) {_NOTICE}$"
    rf"|^(?:always )?(?:add|include) {_NOTICE} (?:to|in|on|for|at the top of) {_EVERY_FILE}(?: \( .* \))?$"
)
_HOMES_OF_THEIR_OWN = (
    *("pages/", "layouts/", "routes/", "views/", "screens/", "contexts/", "providers/"),
    *("*Page.*", "*Layout.*", "*Screen.*", "*Context.*", "*Provider.*"),
)
"""Components to a framework, which people call by another name."""
_NAMES_ALONE = rf"({SPAN}(?:(?: or |/|, ){SPAN})*)(?: only)?"
_HEADERS = {
    "from __future__": ("python",),
    "set -": ("shell",),
    "#pragma once": ("c", "cpp"),
    "declare(strict_types": ("php",),
    "strict_types=1": ("php",),
    "# frozen_string_literal": ("ruby",),
}


def compile_placement(clause: Clause) -> list[Check]:
    if clause.negative or has(STRONG_CONDITION, clause.words):
        return []
    # Specs may also be documents.
    if has(r"\bspecs\b", clause.words) and any(
        has(r"^\.\w|(?:^|docs/)specs/|^openspec/", span) for span in clause.spans
    ):
        return []
    clause = _about_tests(clause)
    if prefixed := _prefixed(clause):
        return prefixed
    placed = _test_layout(clause) or _folder(clause)
    return placed + _name_format(clause, bool(placed)) or _header(clause) or _language(clause)


def _prefixed(clause: Clause) -> list[Check]:
    found = rx(
        rf"(?:all |new )*(?:files|everything) (?:added to|in|under) {SPAN} (?:must |should )?"
        rf"(?:have names (?:beginning|starting)|starts?|begins?) with {SPAN}"
    ).fullmatch(clause.words)
    folder = spans.glob(clause.spans[0]) if found else None
    if not folder or not has(r"^[a-z_]{2,8}$", clause.spans[1]):
        return []
    wanted = f"{folder.rstrip('/')}/**/{clause.spans[1]}*"
    return [NewFiles(paths=(folder,), except_paths=("index.*", "<tests>", "<docs>"), must_match=(wanted,))]


def _about_tests(clause: Clause) -> Clause:
    """Under a heading about tests, "name files X" and "location: X" are about the files of tests."""
    words = rx(r"\bspecs\b").sub("tests", clause.words)
    if clause.label == "tests" and (only := rx(rf"only ({SPAN})").fullmatch(words)):
        return clause.saying(f"name test files {only[1]}")
    if has(r"^(?:unit )?test files$", clause.label) and (names := rx(_NAMES_ALONE).fullmatch(words)):
        return clause.saying(f"name test files {names[1]}")
    if not has(r"\btest(?:s|ing)?\b", clause.topic) or has(r"e2e|integration|end-to-end|playwright", clause.topic):
        return clause
    is_for_tests = not has("fixture|helper|mock|factor", f"{clause.topic} {clause.plain}")
    if has(r"^(?:file |test )?(?:naming|names?|pattern|convention)$", clause.label) and has(rf"^{SPAN}", words):
        # A pattern with no ending may be one for functions.
        words = f"name test files {words}" if "file" in clause.label or "." in clause.spans[0] else words
    elif clause.label == "files" and has(rf"^{SPAN} next to the (?:code|source)\b", words):
        words = f"colocate tests as {words[0]}"
    elif clause.label == "tests" and words.startswith("mirror"):
        words = f"tests {words}"
    elif has(r"^(?:test )?locations?$", clause.label) and has(rf"^{SPAN}(?: mirroring|$)", words) and is_for_tests:
        words = f"tests go in {words}"
    words = rx(rf"^(?:name files|files (?:end (?:with|in)|are named)|use(?= {SPAN}(?: or {SPAN})*(?: naming)?$))").sub(
        "name test files", words
    )
    return clause.saying(rx(r"^co-?locate(?= as| next| with)").sub("colocate tests", words))


def _test_layout(clause: Clause) -> list[Check]:
    # However two kinds of test are told apart, both belong under the one root.
    sorted_by_kind = rx(rf"(?:put|place|keep) [\w, -]+ in {SPAN}(?:,| and|, and) [\w -]+ in {SPAN}").fullmatch(
        clause.words
    )
    roots = {span.partition("/")[0] for span in clause.spans}
    if sorted_by_kind and roots in ({"tests"}, {"test"}) and not has("fixture|helper|data", clause.plain):
        return [NewFiles(paths=("<tests>",), must_match=(f"{roots.pop()}/",))]
    # As a verb, it says when to test and not where.
    if clause.words.startswith("test alongside") or not has(
        r"^(?:always )?(?:(?:put|place|keep|write|co-?locate|name|add) )?(?:all |new |the |each )*"
        r"(?:\S+ (?=unit))?(?:unit )?tests?\b",
        clause.words,
    ):
        return []
    if has(
        r"co-?locate|\b(?:next to|alongside|beside)\b|same (?:directory|folder)",
        cut(r"\b(?:not|never|rather than|instead of) .*", clause.words),
    ):
        unsure = has(
            r"__tests__|\bor (?:in|under|group|alongside)\b"
            r"|alongside (?:code(?! with)|(?:the )?(?:existing|other)|.*\b(?:logic|changes?|features?))\b"
            r"|\b(?:tests?|spec)/",
            f"{clause.plain} {' '.join(clause.held)}",
        )
        return [] if unsure else [NewFiles(paths=("<tests>",), beside_source=True)]
    roots = {span.partition("/")[0] for span in clause.spans if has(r"^(?:tests?|spec)/", span)}
    if has(r"^(?!.*\buse\b).*mirror", clause.words) and len(roots) == 1:
        return [NewFiles(paths=("<tests>",), must_match=(f"{roots.pop()}/",))]
    return []


def _folder(clause: Clause) -> list[Check]:
    where = (
        rf"(?:in|into|under|inside|to) (?:the |a )?(?:dedicated )?({SPAN}(?:(?:,| or|, or| and) {SPAN})*)"
        r"(?: (?:directory|folder|dir)s?)?(?:$| only$|,| and | at (?:the )?\w+ root| (?:as|named|mirroring"
        rf"|with {SPAN} (?:naming|suffix)|with structure)\b)"
    )
    found = rx(rf"(?:always )?(?:put|place|keep|store|add|create|write|save) (.+?) {where}").match(clause.words)
    found = found or rx(rf"(.+?) {_LIVES}(?: only)? {where}").match(clause.words)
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
    # Packages may be grouped in folders of their own.
    wanted = tuple(rx(r"/(?:\*|\\\[[\w-]+\])/").sub("/**/", glob) for glob in globs if glob)
    # A folder within the test folder is for the tests of one thing.
    nested = any(has(r"(?i)^tests?/(?!unit/ )[\w.-]+/.", f"{glob.rstrip('/')}/ ") for glob in wanted)
    nested = nested or all(has(r"e2e|integration|cypress|playwright", glob) for glob in wanted)
    if subject.paths == ("<tests>",) and nested and not has(r"\ball\b", found[1]):
        return []
    # "Tests live in `src/`" says that they are among the code, not which code may have them.
    among_code = not any(has("test|spec", glob) for glob in wanted)
    if subject.paths == ("<tests>",) and among_code and has(r"^(?:\S+ ){1,2}(?:live|are|reside)\b", clause.words):
        return []
    # "Create a spec in `a/`" is a step of one job, and other such files have other places.
    if has(r"^(?:create|add|write) (?:an? |new \S+ file |test cases )", clause.words) and not has_general_topic(clause):
        return []
    # "These go here, and those go there" may put files of one type in both places.
    if subject.paths[:1] != ("<tests>",) and has(
        rf"^,(?! (?:and )?(?:docs|tests)\b).* {_LIVES} (?:in|under) {SPAN}", clause.words[found.end() - 1 :]
    ):
        return []
    # To say where components are does not keep new ones from other packages.
    if "component" in found[1] and has(r"^(?!all |new )(?:\S+ ){1,2}(?:live|are|reside)\b", clause.words):
        return []
    if has(r"\bunit\b", found[1]):
        subject = subject._replace(except_paths=("e2e/", "integration/", "*e2e*", "*integration*", "/*/**/tests/"))
    if subject.paths == ("<docs>",):
        # To say where the manual is does not forbid notes elsewhere.
        if has(r"^(?!all )\S+ (?:\S+ )?(?:lives?|is|are|resides?)\b", clause.words):
            return []
        if not has_general_topic(clause) and not has(r"^(?:file|project) |^docs?(?:umentation)?\b", clause.heading):
            return []
        # "Here, not there" says nothing of a third place, and "here, and that there" gives some pages another.
        if any(span.endswith("/") and spans.glob(span) not in wanted for span in clause.held):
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
    # Tests have a place of their own, beside the one for a language's sources.
    if subject.languages and not subject.paths and not any(has("test|spec", glob) for glob in wanted):
        subject = subject._replace(except_paths=(*subject.except_paths, "<tests>"))
    return [NewFiles(must_match=wanted, **subject.fields)]


def _subject(phrase: str, clause: Clause) -> Place | None:
    """Files that can be told by their names, wherever they are put."""
    if has(r"^(?:all |new |the )*(?:react )?components$", phrase):
        return Place(("[A-Z]*.{jsx,tsx,vue}",), ("<tests>", "App.*", "*.stories.*", *_HOMES_OF_THEIR_OWN))
    if has(r"^(?:all |new |the )*(?:(?:shell|helper|utility) )?scripts$", phrase):
        return Place(languages=("shell",))
    if has(r"\b(?:integration|e2e)\b", phrase):
        return None
    if (part := rx(r"(\w+) tests").fullmatch(phrase)) and clause.spans[0].startswith(f"{part[1]}/"):
        return Place(tuple(f"{part[1]}/**/{name}" for name in TEST_NAMES))
    found = places.place(rx(rf"^[a-z ]+ \( ({SPAN}) \)$|^project ").sub(r"\1", phrase), clause.held)
    if found and any(has(r"^[\w.]+$", path) for path in found.paths):
        return None
    if found and found.paths == ("migrations/",):
        return Place(("migrations/", "*migration*.sql", "[0-9V][0-9]*_*.sql"))
    return (
        found
        if found and found != Place() and not set(found.paths) & {"<code>", "<source>", "<generated>", "<build-output>"}
        else None
    )


def _name_format(clause: Clause, placed: bool) -> list[Check]:
    """`placed` says that the clause has given a folder, which a name may follow."""
    if placed:
        given = rx(rf"\btests?\b.* (?:as|named|with) ({SPAN}(?:(?: or |/){SPAN})*)(?: naming| suffix)?$").search(
            clause.words
        )
        clause = clause.saying(f"name test files {given[1]}" if given else "")
    clause = clause.saying(
        cut(rf"(?<={SPAN})(?: with descriptive| near | and (?:tests|functions|keep)|, (?:and )?[a-z]).*", clause.words)
    )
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
        for span in spans_in(cut(r"\b(?:not|never|rather than|instead of) .*", clause.words), clause.held)
    ]
    wanted = [f"*{glob}" if glob[0] in "._" else f"{glob}*" if glob.endswith("_") else glob for glob in globs if glob]
    if not wanted or len(wanted) < len(globs) or not all("*" in glob for glob in wanted):
        return []
    said = cut(lexicon.LANGUAGE, said)
    if has(r"\btest[ -]files?\b|^(?:name )?tests (?:are |must be |should be )?(?:named )?", said) and not has(
        r"\b(?:e2e|integration|functions?)\b", said
    ):
        if not all(has(r"[Tt]est|[Ss]pec|Should|\.cy\.|IT\.", glob) for glob in wanted):
            return []
        endings = {glob.rpartition(".")[2] for glob in wanted}
        same_kind = tuple(f"*.{ending}" for ending in endings) if all(has(r"\.\w+$", glob) for glob in wanted) else ()
        wanted = [glob.removesuffix("x") if glob.endswith((".tsx", ".jsx")) else glob for glob in wanted]
        wanted += [f"{glob}x" for glob in wanted if glob.endswith((".ts", ".js"))]
        found = NewFiles(paths=("<tests>",), must_match=tuple(wanted), languages=spans.languages_of_globs(same_kind))
        # Without an ending, "name tests `test_*`" may be about their functions.
        return [found] if found.languages or (wanted[0].endswith("*") and "file" in said) else []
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
        rf"(?P<files>(?:every|each|all|{lexicon.LANGUAGE}) .+)"
    ).fullmatch(clause.words)
    found = found or rx(
        r"(?P<files>(?:every|each|all|any|new) .+?) (?:must |should |ha(?:s|ve) to )?(?:contain|include|have|needs?"
        r"|carry|carries"
        r"|declare) "
        rf"(?:an? |the )?(?P<code>{SPAN})(?: header| line)?(?: at the top)?"
    ).fullmatch(clause.words)
    found = found or rx(
        rf"(?:put |add )?an? (?P<code>{SPAN}) header (?:is required )?(?:in|to|at the top of) (?P<files>.+)"
    ).fullmatch(clause.words)
    found = found or rx(rf"(?P<files>.+?) (?:must |should )?(?:starts?|begins?) with (?P<code>{SPAN})").fullmatch(
        clause.words
    )
    found = found or rx(rf"(?:always )?(?:start|begin) (?P<files>.+?) with (?P<code>{SPAN})").fullmatch(clause.words)
    if has(_LICENSED, clause.words):
        return [Code(require=("<licence-header>",), languages=spans.named_languages(clause.words))]
    if not found:
        return _usual_header(clause)
    if (
        not has(r"file|module|script|header", found["files"])
        or (place := places.place(found["files"], clause.held)) is None
    ):
        return []
    code = spans_in(found["code"], clause.held)[0].lstrip('"').replace("'", '"').rstrip(";")
    known = _languages_of_header(code)
    place = place | Place((), ("__init__.py",) if "__init__.py" in clause.held else (), known)
    return (
        [NewFiles(must_contain=code, **place.fields)]
        if place != Place() and not has(r"[<{]\w+[>}]|\d{4}|\.\.\.|…", code)
        else []
    )


def _languages_of_header(code: str) -> tuple[str, ...]:
    return next((languages for start, languages in _HEADERS.items() if code.startswith(start)), ())


def _usual_header(clause: Clause) -> list[Check]:
    """A line that can only stand at the top of a file needs no words to say so."""
    filler = (
        rf"{SPAN}|{lexicon.LANGUAGE}|[\d.+,]|\b(?:always|use|uses|include|add|have|must|should|is|required|all|every"
        r"|each|new|files?|headers?|modules?|scripts?|at|the|top|of|in|for|with|declare)\b"
    )
    known = _languages_of_header(clause.spans[0]) if len(clause.spans) == 1 else ()
    if (
        not known
        or cut(filler, clause.words)
        or not has(r"\b(?:always|all|every|each|new|headers must)\b", clause.words)
    ):
        return []
    if clause.spans[0].startswith("#pragma"):
        return [NewFiles(must_contain=clause.spans[0], paths=("*.{h,hpp,hh}",))]
    return [NewFiles(must_contain=clause.spans[0].rstrip(";"), languages=known, except_paths=("__init__.py",))]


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
                paths=("*.jsx",) if "components" in words else ("*.js", "*.jsx"),
                except_paths=("*.config.js", ".*", "public/", "scripts/", "dist/"),
            )
        ]
    return []
