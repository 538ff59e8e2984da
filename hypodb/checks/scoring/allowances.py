"""What a rule for code is not meant for, though its author did not say so."""

import re
from functools import lru_cache

from hypodb.checks import files
from hypodb.checks.code.source import Source
from hypodb.checks.kinds import Check, Code
from hypodb.checks.vocabulary import is_name

_SIGNATURES = r"<.*(?:docstrings|type-hints|-types|licence-header)>"
_ABORTS = r"\.(?:unwrap|expect)\(\)|panic(?:!|\(\))?|unreachable!|assert|<non-null-assertion>"
_PRINTS = r"print\(\)|console\b.*|e?println!|fmt\.Print.*|System\.out.*|puts|<debug-print>"
_MODULE_FORMS = r"<(?:commonjs|\w+-export|\w+-import|import-\w+|function-\w+|top-level-arrow)>|import\(\)"
_COPIED_IN = r"(?:^|/)components/ui/[a-z-]+\.tsx$"
"""Where component kits put their own code."""
_PROGRAM = (
    r"(?i)(?:^|[/_-])(?:_*main_*|program|cli|cmd|commands?|bin|console|terminal|tui|repl|xtask|logger|logging)[/._-]"
)
_TALKS_HTTP = (
    r"(?i)(?:fetch|client|http|request|api|route)[\w.-]*$|(?:^|/)(?:api|server|backend|workers?|functions|scripts?)/"
)
_BUNDLED = r"(?:^|/)(?:frontend|web|webapp|ui|website|site|astro|dashboard|src/client)/"
"""A package for browsers, whose bundler finds a module without its extension."""
_COMPUTED = r"""\$\{|\.\.\.|:\s*[A-Za-z(]|[{,]\s*\w+\s*(?:,|$)"""
"""A style that no class could hold."""
_STAGE_OF_A_TEST = r"(?i)(?:#|//) ?(?:arrange|act|assert|given|when|then)\b\W*(?:and |assert\b\W*)*$"
_SETS_A_VARIABLE = r"\s*(?:os\.environ|process\.env)(?:\.\w+|\[[^\]]*\]) = (?!.*\benv)"
_HOSTED = r"\bfunction handler\b|\bdefine\w*(?:Handler|Plugin|Config|Schema)\(|default (?:app|worker)\b"
"""A default export that a host calls."""
_SURROUNDINGS = r"(?:local|session)Storage|ENV|eprintln!|(?:DateTime\w*\.(?:Utc)?Now|Date\.now|time\.Now)(?:\(\))?"
"""What a product reaches through a wrapper of its own, and a test directly."""
_SETS_UP_TESTS = r"(?i)conftest\.py$|(?:^|/)fixtures\.\w+$|(?:^|[/._-])setup[\w.-]*$"
_OF_AN_AGENT = r"(?:^|/)\.(?:claude|agents|codex|cursor|gemini|opencode)/"
"""The scripts of skills and hooks, which are often copied in."""
_MOCKS_A_MODULE = r"\.(?:unstable_mockModule|doMock|resetModules)\("
"""What is imported at the top would be loaded before these take effect."""
_GO_SET_UP = r"TestMain\(|^func init\("
_SILENCED = (
    r"noqa|(?:eslint|oxlint)-disable|biome-ignore|nolint|(?:pylint|rubocop|swiftlint): ?disable|\[(?:allow|expect)\("
    r"|no-untyped-def"
)
_FOR_A_LINTER = (
    r"(?:type|pyright|ty): ?ignore(?:\[[^\]]*\])?|noqa(?::[ ,A-Z\d]+\b)?|@ts-[\w-]+|nolint(?::[\w,]+)?"
    r"|(?:eslint|oxlint|biome)-[\w-]+(?: [\w@/-]+(?:, [\w@/-]+)*)?|pragma: no cover"
)
_DIRECTIVES = r"#|/|@ts-|\w+-(?:disable|ignore)|<(?:suppression|comment|secret)>"
_for_one_line = lru_cache(maxsize=1)
"""A long line may hold thousands of findings, and is read once for them all."""


def spares_tests(item: str) -> bool:
    """Tests are seldom typed or documented, fail by stopping short, hold odd characters and mimic what they mock.

    They also import late, once their mocks are in place.
    """
    others = r"<(?:emoji|em-dash|non-ascii|default-export|empty-catch|class-component)>|import\(\)"
    return bool(re.fullmatch(f"{_SIGNATURES}|{_ABORTS}|{others}", item))


def spares_scripts(item: str) -> bool:
    """An example or a script prints, and stands outside the package, its imports and its command line."""
    return bool(re.fullmatch(f"{_SIGNATURES}|{_ABORTS}|{_PRINTS}|{_MODULE_FORMS}|argparse", item))


@lru_cache(maxsize=4)
def _has_only_a_header(source: Source) -> bool:
    header = re.match(r"\s*/\*\*(.{0,2000}?)\*/", source.text, re.DOTALL) if source.whole else None
    if not header or re.search(r"(?i)copyright|licen[cs]e|spdx", header[1]):
        return False
    return len(re.findall(r"(?m)^export (?:default )?(?:async )?(?:function|class)\b", source.code)) == 1


def _is_a_component(source: Source, line: int) -> bool:
    """An application exports every component, and none is an API for that."""
    return source.path.endswith("sx") and bool(re.search(r"\b(?:function|const) [A-Z][a-z]", source.lines[line - 1]))


def _documents_a_loose_type(source: Source, line: int) -> bool:
    """Before version 8, PHP can give `mixed` or a union only in a doc comment."""
    above = "\n".join(source.lines[max(0, line - 40) : line - 1])
    comment = above.rpartition("/**")[2] if above.rstrip().endswith("*/") else ""
    return bool(re.search(r"@(?:param|return) +(?:mixed\b|(?!null\|\w+ )[^\s|]+\|(?!null\b(?!\|)))", comment))


@_for_one_line
def is_its_job(item: str, source: Source, line: int) -> bool:
    """An entry point prints, an HTTP client fetches, and code that sets things up has no caller to turn to."""
    if files.is_test(source.path) and re.search(_SETS_UP_TESTS, source.path):
        return item != "<secret>"
    if source.language == "go" and any(re.search(_GO_SET_UP, one) for one in source.enclosing_lines(line)):
        return item.startswith(("panic", "log.Fatal", "os.Exit", "os.Setenv"))
    if item == "os.Exit" and files.basename(source.path) == "main.go":
        return True
    if re.search(_OF_AN_AGENT, source.path):
        return item != "<secret>"
    if re.search(_COPIED_IN, source.path) and (is_name(item) or item == "import * as"):
        return item != "<secret>"
    if source.lines[line - 1].startswith("import type ") and not is_name(item) and item != "import type":
        return files.is_test(source.path)
    if re.fullmatch(r"(?:get|set|has)attr\(\)", item):
        return any(re.search(r"def __[gs]etattr", one) for one in source.enclosing_lines(line))
    if item == "<inline-style>":
        style = "\n".join(source.lines[line - 1 : line + 8]).partition("style=")[2].partition("}}")[0]
        computed = style.startswith("{{") and re.search(_COMPUTED, style)
        return bool(computed or re.search(r"(?i)mail|notif(?:y|ier)s?/", source.path))
    # A promise that is kept for later cannot be awaited where it is made.
    if item == ".then()":
        return bool(re.match(r"[^(]*[\w\]] [?|]*= (?!await )", source.code_lines[line - 1]))
    # A string of the sign alone is data, as in a table's empty cell or a linter's list.
    if item == "<em-dash>":
        return "—" not in re.sub(r"""(['"`])—\1""", "", source.lines[line - 1])
    if item == "<type-assertion>":
        return ".test-d." in source.path
    if item == "<default-export>":
        return bool(re.search(_HOSTED, source.lines[line - 1]))
    if re.fullmatch(_SURROUNDINGS, item):
        return files.is_test(source.path) or files.is_beside_source(source.path)
    if item == "<import-extensions>":
        return bool(re.search(_BUNDLED, source.path)) or files.is_test(source.path)
    if item == "fetch()":
        return bool(re.search(_TALKS_HTTP, source.path))
    if item.endswith("docstrings>") and source.language == "python":
        return line > 1 and source.code_lines[line - 2].strip().endswith(("@property", "cached_property"))
    # The comment that opens a script with one export is about that export.
    if item.endswith("docstrings>") and source.language in ("javascript", "typescript"):
        return _has_only_a_header(source) or _is_a_component(source, line)
    if source.language == "php" and re.fullmatch(r"<[\w-]*(?:type-hints|types)>", item):
        return _documents_a_loose_type(source, line)
    # A test's own context cannot be cancelled early, and settings cannot hand a variable to a child.
    if item == "context.WithCancel":
        return "t.Context()" in source.code_lines[line - 1]
    if item in ("os.environ", "process.env"):
        return bool(re.match(_SETS_A_VARIABLE, source.code_lines[line - 1])) and not files.is_test(source.path)
    if item == "<comment>":
        return files.is_test(source.path) and bool(re.search(_STAGE_OF_A_TEST, source.lines[line - 1]))
    if item == "import()":
        return bool(re.search(_MOCKS_A_MODULE, source.text))
    # A folder that several tests share has to outlast each of them.
    if item == "os.MkdirTemp":
        return any(".Do(func" in one for one in source.enclosing_lines(line))
    if re.fullmatch(_MODULE_FORMS, item) and files.is_test(source.path):
        return "function" in item or "arrow" in item
    return _prints_output(source, line) if is_a_print(item) else _wraps(item, source, line)


def _prints_output(source: Source, line: int) -> bool:
    if re.search(r"= console\.\w+;?$|\bconsole\.\w+ = ", source.code_lines[line - 1].rstrip()):
        return True
    started = any(re.search(r"__name__ ==|\bmain\(", one) for one in source.enclosing_lines(line))
    return started or _is_a_program(source)


@lru_cache(maxsize=8)
def _is_a_program(source: Source) -> bool:
    runs_alone = source.text.startswith("#!/") or "\nif __name__ ==" in source.text
    return runs_alone or bool(re.search(_PROGRAM, source.path))


def _wraps(item: str, source: Source, line: int) -> bool:
    """The one place that may use a library is named after it, as is the function that stands in for a method."""
    if library := re.fullmatch(r"import (?:[\w@.]+[/-])*([a-z]{4,}?)s?", item):
        return library[1] in files.basename(source.path).lower() and not files.is_test(source.path)
    method = re.fullmatch(r"\w+\.(\w{6,})(?:\(\))?", item)
    if not method:
        return False
    defines = rf"\b(?:def|function|func|fn|const) {method[1]}\b"
    return any(re.search(defines, one) for one in source.enclosing_lines(line))


def is_formatting(check: Check) -> bool:
    items = (*check.forbid, *check.require) if isinstance(check, Code) else ()
    return bool(items) and all(item.endswith(("-quotes>", "semicolon>", "-indent>")) for item in items)


def is_a_print(item: str) -> bool:
    return bool(re.fullmatch(_PRINTS, item))


def can_be_silenced(item: str) -> bool:
    return not re.match(_DIRECTIVES, item)


@lru_cache(maxsize=4096)
def names_tests(check: Check) -> bool:
    return "<tests>" in check.paths or any(map(files.is_test, _samples(check)))


@lru_cache(maxsize=4096)
def names_scripts(check: Check) -> bool:
    return "shell" in check.languages or any(map(files.is_beside_source, _samples(check)))


def _samples(check: Check) -> list[str]:
    """For each glob of the check, a file and a folder that it might stand for."""
    return [glob.replace("*", "x") + end for glob in (*check.paths, *check.scope) for end in ("", "/x")]


def is_spared(check: Check, path: str, *, tests: bool, scripts: bool) -> bool:
    """A rule that names such files, or stands in their folder, does mean them."""
    if files.is_test(path):
        return tests and not names_tests(check)
    aside = files.is_beside_source(path) or bool(re.search(_COPIED_IN, path) and not check.paths)
    return scripts and aside and not names_scripts(check)


def defines_any(source: Source, preferred: tuple[str, ...]) -> bool:
    """The file that makes the wanted helper has to use what the helper wraps."""
    names = (re.fullmatch(r"(?:<|(?:\w+\.)*)(\w{4,})(?:\(.*\))?", item) for item in preferred)
    return any(
        re.search(rf"(?m)^(?:export )?(?:pub )?(?:async )?(?:def|function|func|fn|class) {name[1]}\b", source.text)
        or f"export const {name[1]} " in source.text
        for name in names
        if name
    )


def cannot_be_replaced(source: Source, line: int, banned: str, preferred: tuple[str, ...]) -> bool:
    """A router's link leads to no other site, and a plain function cannot await. The wanted call may hold the name."""
    calls = (item.removesuffix("()") for item in preferred if re.fullmatch(r"[\w.]+\.\w+(?:\(\))?", item))
    if any(call.rpartition(".")[2] == banned and call in source.lines[line - 1] for call in calls):
        return True
    call, text = banned.removesuffix("( )") + "()", source.lines[line - 1]
    if any(item.startswith(f"{call}.") and 0 < text.count(call) == text.count(item.rstrip(")")) for item in preferred):
        return True
    if any(re.fullmatch(r"<?\w*Link|next/link", item) for item in preferred):
        tag = " ".join(source.lines[line - 1 : line + 4]).partition("<a")[2].partition(">")[0]
        return bool(re.search(r"""href=\W{1,2}(?:https?:|mailto:|tel:|#)|_blank|\bdownload\b""", tag))
    if any(re.fullmatch(r"(?:await )?(?:asyncio|anyio|trio)\.sleep.*", item) for item in preferred):
        around = (one for one in source.enclosing_lines(line) if re.match(r"(?:async )?def ", one))
        return next(around, "").startswith("def ")
    return False


@_for_one_line
def is_explained(source: Source, line: int) -> bool:
    """A comment on the line, or up to three lines above, holds words besides those for a linter."""
    near = " ".join(_comment_lines(source)[max(0, line - 4) : line + 1])
    return "reason =" in source.lines[line - 1] or bool(re.search(r"[^\W\d]{2}", re.sub(_FOR_A_LINTER, "", near)))


@lru_cache(maxsize=8)
def _comment_lines(source: Source) -> list[str]:
    return source.comments.split("\n")


def prefers_own_helper(preferred: tuple[str, ...]) -> bool:
    """A call such as `safeParse()` is the product's, and a test may go round it."""
    return bool(preferred) and all(re.fullmatch(r"[a-z]+(?:[A-Z_][a-z]+)+\(\)", item) for item in preferred)


def logs_traceback(source: Source, line: int) -> bool:
    """`logger.error(..., exc_info=True)` writes the same record as `logger.exception`."""
    return "exc_info=" in source.text and line in _lines_with_exc_info(source)


@lru_cache(maxsize=64)
def _lines_with_exc_info(source: Source) -> set[int]:
    calls = (node for node in source.nodes("call") if re.search(r"\bexc_info=(?!False|None)", source.of(node)))
    return {source.line_at(node.start_byte) for node in calls}


@lru_cache(maxsize=64)
def _allowed_blocks(source: Source) -> set[str]:
    """The first line of each Rust item that is marked as allowed."""
    marked = re.finditer(r"#\[(?:allow|expect)\(\s*(?:clippy|unsafe)[^\]]*\]\s*(?:#\[.*\s*)*(.*)", source.code)
    return {found[1].strip() for found in marked}


@_for_one_line
def is_silenced(source: Source, line: int) -> bool:
    """A linter is told to allow the line: on the line itself, on one of its own above, or for a block around it."""
    if re.search(r"(?m)^(?:# (?:ruff|flake8): noqa|/\* eslint-disable \*/)$", source.text[:500]):
        return True
    if source.language == "rust" and not _allowed_blocks(source).isdisjoint(source.enclosing_lines(line)):
        return True
    own, above = source.lines[line - 1], source.lines[line - 2] if line > 1 else ""
    return bool(re.search(_SILENCED, own) or (re.match(r"\s*(?:\{?/[/*]|#)", above) and re.search(_SILENCED, above)))
