"""A finder for each construct that the vocabulary names."""

import re
from collections.abc import Iterator
from functools import partial

from hypodb.checks import files
from hypodb.checks.code import definitions, habits, import_style, members, python_outline, syntax
from hypodb.checks.code.finder import (
    OUTLINED,
    PARSED,
    PYTHON,
    SCRIPTS,
    TYPESCRIPT,
    Finder,
    in_code,
    in_text,
    of_the_file,
)
from hypodb.checks.code.imports import ASSET
from hypodb.checks.code.snippets import snippet
from hypodb.checks.code.source import Site, Source
from hypodb.checks.vocabulary import EMOJI, OTHER_ALPHABETS

_BOTH = (*PYTHON, *SCRIPTS)
_TYPED = (*PYTHON, *TYPESCRIPT, "php")
_LICENCE_LINES = 15
DEFINES = r"\b(?:def|class|function|func|fn|fun|public|struct|enum|trait)\b|=>|\)(?::[^\n{]{1,80})? \{"
_IMPORTS = r"\b(?:import|require|from|use)\b"
_PRINTS = {
    "python": r"(?<![\w.])(?<!def )(?:print|breakpoint)\(|\bi?pdb\.set_trace\(",
    "javascript": r"\bconsole\.(?:log|debug)\(|^[ \t]*debugger\b",
    "typescript": r"\bconsole\.(?:log|debug)\(|^[ \t]*debugger\b",
    "rust": r"\b(?:dbg|println)!",
    "go": r"\bfmt\.Print(?:ln|f)?\(",
    "java": r"\bSystem\.out\.print|\.printStackTrace\(",
    "php": r"(?<![\w>$])(?:var_dump|print_r|dd)\(",
    "ruby": r"\bbinding\.(?:pry|irb)\b|\bbyebug\b",
}
_SECRET = (
    r"\b(?:AKIA(?!\w{0,16}EXAMPLE)[0-9A-Z]{16}|gh[pos]_[A-Za-z0-9]{36}|sk-(?:ant-|proj-)[\w-]{40,}|sk-[A-Za-z0-9]{40,}"
    r"|[sr]k_live_[A-Za-z0-9]{20,}|xox[bp]-\d{8,}-[\w-]{16,}|AIza[\w-]{35})\b"
    r"|(?i:api_?key|secret(?:_?key)?|(?:access|auth|api)_?token|password)['\"]? ?[:=] ?['\"]"
    # Words with a version make the name of a secret, as in `tls-cert-2024-v1`.
    r"(?!(?:[a-z]{1,12}[-_]){2,8}(?:20\d\d[-_])?v\d\d?(?:[-_]\d{1,4})?['\"])"
    r"(?=[\w-]{0,80}[a-z])(?=(?:[a-zA-Z_-]{0,80}\d){3})[\w-]{12,200}['\"]"
)
_PLACEHOLDERS = (
    "hash",
    "public",
    "xxxx",
    "example",
    "fake",
    "your",
    "test",
    "dummy",
    "mock",
    "sample",
    "change",
    "placeholder",
    "phc_",
    "allowlist",
    "gitleaks:allow",
    "nosec",
    "existingsecret",
    "postgres123",
    "123456789",
    ">>>",
)
_SUPPRESSION = (
    r"(?:#|//|/\*)[ \t]*(?:noqa|(?:type|pyright|ty):[ \t]*ignore|pylint:[ \t]*disable|@ts-(?:ignore|nocheck)"
    r"|(?:eslint|oxlint)-disable|biome-ignore|nolint|rubocop:disable)"
)
_MOCK = (
    r"(?<![\w.])(?:(?:Magic|Async)?Mock\(|mock(?:er)?\.(?:patch|Mock|MagicMock)\b|(?:jest|vi)\.(?:mock|spyOn)\("
    r"|sinon\.(?:stub|mock)\(|Mockito\.)|@patch\b|\bwith patch\b|^[ \t]*from unittest(?:\.mock import| import mock)"
)


def _secrets(source: Source) -> Iterator[Site]:
    """Keys in tests and keys spelt as placeholders are made up."""
    for site in source.find(_SECRET, source.text):
        line = source.lines[site.line - 1].lower()
        if (
            not source.is_test_line(site.line)
            and not files.matches(("<docs>", "*.example", "*.sample", "*.template"), source.path)
            and not any(word in line for word in _PLACEHOLDERS)
        ):
            yield site


def _comments(source: Source) -> Iterator[Site]:
    directive = (
        r"!|/|\*|[ \t]*(?:noqa|type:|pragma|pylint|pyright|fmt:|@ts-|eslint|oxlint|biome|prettier|istanbul"
        r"|[vc]8 |go:|nolint|SPDX|Copyright|-\*-|ruff:|mypy:|isort:|shellcheck |frozen_string_literal|rubocop:|typed:"
        r"|:no(?:cov|doc):"
        r"|@(?:vitest|jest)-|///|swiftlint:|clang-format|NOLINT)"
    )
    found = source.find(rf"^[ \t]*(?:#|//|/\*)(?!{directive})", source.comments)
    licence = source.whole and re.search(r"(?i)licen[cs]e|copyright", "\n".join(source.lines[:_LICENCE_LINES]))
    return (site for site in found if not licence or site.line > _LICENCE_LINES)


def _suppressions(source: Source) -> list[Site]:
    return [*source.find(_SUPPRESSION, source.comments), *source.find(r"#!?\[allow\(|@SuppressWarnings")]


def _commonjs(source: Source, banned: str, wanted: str) -> Iterator[Site]:
    """A `.cjs` file can use nothing else, and `createRequire` is how an ES module loads what it cannot import."""
    if not source.path.endswith((".cjs", ".cts")) and "createRequire" not in source.text:
        used = source.find(banned)
        yield from (site for site in used if not re.search(rf"{ASSET}['\"]\)", source.lines[site.line - 1]))
        yield from source.find(rf"^(?:{wanted})\b", ok=True)


def _licence(source: Source) -> Iterator[Site]:
    if source.whole and source.code.strip() and files.basename(source.path) != "__init__.py":
        yield of_the_file(1, bool(re.search(r"(?i)copyright|licen[cs]e|©", source.text[:2000])))


def _two_sided(hint: str, find: "partial[Iterator[Site]]", languages: tuple[str, ...]) -> Finder:
    return Finder(hint, find, languages, two_sided=True)


_REQUIRE = r"(?<![\w.$#])require\((?!\w+\??: )"
_EXPORTS = r"\bmodule\.exports\b"
_PARAMETER_TYPES = partial(definitions.type_hints, parameters=True, results=False)
_CONSTRUCTS = {
    "<any-type>": Finder(r"\b[Aa]ny\b", syntax.any_type, (*PYTHON, *TYPESCRIPT)),
    "<bare-except>": in_code("except", r"^[ \t]*except[ \t]*:", PYTHON, r"^[ \t]*except\b[ \t]*[\w(*]"),
    "<barrel-file>": Finder("export", import_style.barrel, SCRIPTS, reads_all=True),
    "<braceless-if>": Finder(r"\bif\b", habits.braceless_ifs, SCRIPTS, two_sided=True),
    "<broad-except>": in_code(
        "except", r"^[ \t]*except[ \t]*(?:(?:Base)?Exception\b[^:\n]*)?:", PYTHON, r"^[ \t]*except[ \t]+[\w(]"
    ),
    "<class>": in_code(r"\bclass\b", r"^(?:export )?(?:default )?(?:abstract )?class \w+ (?!extends)", SCRIPTS),
    "<class-component>": in_code(
        "Component", r"\bclass \w+(?<!Boundary) extends (?:React\.)?(?:Pure)?Component\b", SCRIPTS
    ),
    "<code-in-init>": Finder(r"def |class |import ", definitions.code_in_init, PYTHON, two_sided=True),
    "<colour-literal>": Finder("#[0-9a-fA-F]{3}", habits.colour_literals, (*SCRIPTS, "vue")),
    "<comment>": Finder(r"#|//|/\*", _comments),
    "<commented-out-code>": Finder(r"(?:#|//).{0,200}[;{):]", habits.commented_out, PARSED),
    "<commonjs>": _two_sided(
        "require|port", partial(_commonjs, banned=f"{_REQUIRE}|{_EXPORTS}", wanted="import|export"), SCRIPTS
    ),
    "<commonjs-export>": _two_sided("export", partial(_commonjs, banned=_EXPORTS, wanted="export"), SCRIPTS),
    "<commonjs-import>": _two_sided("require|import", partial(_commonjs, banned=_REQUIRE, wanted="import"), SCRIPTS),
    "<debug-print>": Finder(
        r"[pP]rint|console\.|debug|dbg!|breakpoint|set_trace|dump|dd\(|binding\.",
        lambda source: source.find(_PRINTS[source.language or ""]),
        tuple(_PRINTS),
    ),
    "<default-export>": in_code("export", r"^[ \t]*export[ \t]+default\b", SCRIPTS, r"^export[ \t]+(?!default)"),
    "<defer-in-loop>": Finder(r"\bdefer\b", habits.deferred_in_loops, ("go",), two_sided=True),
    "<discarded-error>": in_code(
        "_ = ", r"^[ \t]*(?:_, )?_ = (?:err\b|(?!fmt\.F?[Pp]rint|[\w.]+\.Close\()[\w.]+\()", ("go",)
    ),
    "<done-callback>": in_code(r"\bdone\b", r"\b(?:it|test)\(.*, (?:function ?)?\(?done\)? (?:=>|\{)", SCRIPTS),
    "<double-quotes>": _two_sided("['\"]", partial(syntax.quotes, banned='"'), _BOTH),
    "<em-dash>": in_text("—"),
    "<emoji>": in_text(EMOJI),
    "<empty-catch>": _two_sided("except|catch|pass", partial(syntax.empty_handlers), ()),
    "<enum>": Finder("enum", partial(syntax.of_type, types="enum_declaration"), TYPESCRIPT),
    "<exception-in-log>": _two_sided(r"\.exception\(", partial(syntax.exception_in_log), PYTHON),
    "<f-string-in-log>": in_code(
        "log|LOG",
        r"\b_?(?i:log(?:ger|ging)?)\.(?:debug|info|warning|error|exception|critical)\(\s*f['\"]",
        PYTHON,
        r"\b_?(?i:log(?:ger|ging)?)\.(?:debug|info|warning|error|exception|critical)\(\s*['\"]",
    ),
    "<focused-test>": in_code(r"\.only", r"\b(?:it|test|describe)\.only\b", SCRIPTS),
    "<formatted-sql>": Finder(r"'%?\$?\{", habits.formatted_sql, _BOTH),
    "<function-component>": _two_sided(DEFINES, partial(syntax.function_forms, arrows=True, components=True), SCRIPTS),
    "<function-keyword>": _two_sided(DEFINES, partial(syntax.function_forms, arrows=True), SCRIPTS),
    "<grandparent-import>": _two_sided(_IMPORTS, partial(syntax.relative_imports, prefix="../.."), SCRIPTS),
    "<index-key>": in_code("key=", r"\bkey=\{(?:index|idx|i)\}", SCRIPTS, r"\bkey=\{"),
    "<inline-import>": _two_sided(_IMPORTS, partial(syntax.inline_imports), (*_BOTH, "rust")),
    "<inline-style>": Finder("style=", habits.inline_styles, (*SCRIPTS, "html", "vue")),
    "<interface>": Finder("interface|type ", habits.interfaces, TYPESCRIPT, two_sided=True),
    "<late-context>": in_code(
        r"context\.Context",
        r"^func (?:\([^()]*\) )?\w+\((?![^(),]*(?:Context|testing\.))[^()]*, \w+ context\.Context\b",
        ("go",),
        r"^func (?:\([^()]*\) )?\w+\(\w+ context\.Context\b",
    ),
    "<loose-equality>": in_code(
        "[=!]=", r"(?<![=!<>])(?<!null )[=!]=(?!=|[ \t]*(?:null|undefined))", SCRIPTS, r"[=!]=="
    ),
    "<missing-semicolon>": _two_sided(r"\S", partial(syntax.semicolons, wanted=True), SCRIPTS),
    "<mock>": in_code("[mM]ock|patch|spyOn|sinon", _MOCK),
    "<mutable-default>": _two_sided(r"def |= ?[\[{lds]", partial(syntax.mutable_defaults), PYTHON),
    "<naive-datetime>": in_code(
        r"now\(", r"\bdatetime\.(?:utc)?now\(\)(?!\.(?:astimezone|timestamp))", PYTHON, r"\bdatetime\.now\(\w"
    ),
    "<nested-ternary>": Finder(r"\?| else\b", syntax.nested_ternaries, _BOTH),
    "<non-ascii>": in_text(r"[^\x00-\x7f]"),
    "<non-english-comment>": Finder(
        OTHER_ALPHABETS, lambda source: source.find(rf"^[ \t#/*]*{OTHER_ALPHABETS}{{4}}", source.comments)
    ),
    "<non-null-assertion>": Finder(r"[\w)\]]!", partial(syntax.of_type, types="non_null_expression"), TYPESCRIPT),
    "<object-type-alias>": in_code(
        "interface|type ",
        r"^(?:export )?type \w+ = \{(?:[^{}\[]|\[\])*\};?[ \t]*$(?!\s*[|&])",
        TYPESCRIPT,
        r"^(?:export )?interface \w",
    ),
    "<old-string-format>": in_code(
        r"format\(|%|f['\"]", r"['\"](?:\.format\(|[ \t]*%[ \t]*[\w(])", PYTHON, r"\bf['\"]"
    ),
    "<parent-import>": _two_sided(_IMPORTS, partial(syntax.relative_imports, prefix=".."), _BOTH),
    "<prefixed-interface>": in_code(r"\binterface\b", r"\binterface I[A-Z][a-z]", TYPESCRIPT, r"\binterface \w"),
    "<relative-import>": _two_sided(_IMPORTS, partial(syntax.relative_imports, prefix="."), _BOTH),
    "<secret>": Finder(_SECRET, _secrets),
    "<semicolon>": _two_sided(r"\S", partial(syntax.semicolons, wanted=False), SCRIPTS),
    "<single-quotes>": _two_sided("['\"]", partial(syntax.quotes, banned="'"), _BOTH),
    "<skipped-test>": in_code(
        r"[sS]kip|xit|xdescribe|ignore|Disabled",
        r"\b(?:it|test|describe)\.skip\(['\"`]|(?<![\w.])x(?:it|describe)\(|@(?:pytest\.mark|unittest)\.skip\b"
        r"|#\[ignore\b|@Disabled\b",
    ),
    "<space-indent>": Finder(r"(?m)^[ \t]", lambda source: _indented(source, " "), two_sided=True),
    "<string-concatenation>": Finder(r"""['"] ?\+|\+ ?['"]|\$\{""", habits.concatenations, SCRIPTS, two_sided=True),
    "<suppression>": Finder("noqa|ignore|disable|nolint|nocheck|allow|Suppress", _suppressions),
    "<tab-indent>": Finder(r"(?m)^\t", lambda source: _indented(source, "\t") if source.language != "go" else ()),
    "<test-class>": in_code("[Tt]est", r"^class Test\w*[:(]", PYTHON, r"^(?:async )?def test_"),
    "<thrown-string>": in_code(r"\bthrow\b", r"\bthrow[ \t]+['\"`]", SCRIPTS, r"\bthrow new\b"),
    "<top-level-arrow>": _two_sided(DEFINES, partial(syntax.function_forms, arrows=False), SCRIPTS),
    "<trailing-whitespace>": in_text(r"(?m)(?<=\S)[ \t]+$"),
    "<try>": in_code("except|catch", r"^[ \t]*except\b|(?<!\.)\bcatch[ \t]*[({]"),
    "<type-assertion>": Finder(r"\bas\b", syntax.type_assertions, TYPESCRIPT),
    "<unaliased-import>": _two_sided(_IMPORTS, partial(syntax.unaliased_imports), SCRIPTS),
    "<unchained-raise>": Finder(r"\braise\b", habits.unchained_raises, PYTHON, two_sided=True),
    "<unowned-todo>": Finder("TODO|FIXME", habits.unowned_todos, two_sided=True),
    "<unpinned-action>": Finder("uses:", habits.unpinned_actions, ("yaml",), two_sided=True, by_line=True),
    "<unused-import>": Finder(_IMPORTS, import_style.unused, _BOTH, reads_all=True),
    "<unwrapped-error>": Finder("Errorf", habits.unwrapped_errors, ("go",), two_sided=True),
    "<var>": Finder(r"\b(?:var|let|const)\b", habits.variables, SCRIPTS, two_sided=True),
    "<version-range>": Finder(r'": "[~^\d]', habits.version_ranges, two_sided=True, reads_all=True),
    "<wildcard-import>": in_code(
        r"\*",
        r"^[ \t]*(?:from [\w.]+ import \*|import (?:static )?[\w.]+\.\*|use (?!super|(?:\w+::)*[A-Z]\w*::\*)[\w:]+"
        r"(?<!prelude)::\*)",
    ),
    "<docstrings>": _two_sided(DEFINES, partial(definitions.docstrings, public=False), OUTLINED),
    "<public-docstrings>": _two_sided(DEFINES, partial(definitions.docstrings, public=True), OUTLINED),
    "<function-docstrings>": _two_sided(
        DEFINES, partial(definitions.docstrings, public=False, classes=False), OUTLINED
    ),
    "<public-function-docstrings>": _two_sided(
        DEFINES, partial(definitions.docstrings, public=True, classes=False), OUTLINED
    ),
    "<class-docstrings>": Finder(r"\bclass\b", python_outline.class_docstrings, PYTHON, two_sided=True),
    "<public-class-docstrings>": Finder(
        r"\b(?:class|interface|record|struct|enum|trait)\b", definitions.class_docstrings, members.LANGUAGES, True
    ),
    "<google-docstrings>": _two_sided(
        r"s:|---|:param|:return", partial(definitions.docstring_style, wanted="google"), PYTHON
    ),
    "<numpy-docstrings>": _two_sided(
        r"s:|---|:param|:return", partial(definitions.docstring_style, wanted="numpy"), PYTHON
    ),
    "<sphinx-docstrings>": _two_sided(
        r"s:|---|:param|:return", partial(definitions.docstring_style, wanted="sphinx"), PYTHON
    ),
    "<type-hints>": _two_sided(DEFINES, partial(definitions.type_hints, public=False, parameters=True), _TYPED),
    "<some-type-hints>": Finder(DEFINES, python_outline.some_type_hints, PYTHON, two_sided=True),
    "<public-type-hints>": _two_sided(DEFINES, partial(definitions.type_hints, public=True, parameters=True), _TYPED),
    "<parameter-types>": _two_sided(DEFINES, partial(_PARAMETER_TYPES, public=False), _TYPED),
    "<public-parameter-types>": _two_sided(DEFINES, partial(_PARAMETER_TYPES, public=True), _TYPED),
    "<return-types>": _two_sided(DEFINES, partial(definitions.type_hints, public=False, parameters=False), _TYPED),
    "<public-return-types>": _two_sided(
        DEFINES, partial(definitions.type_hints, public=True, parameters=False), _TYPED
    ),
    "<import-extensions>": _two_sided(r"['\"]\.", partial(syntax.import_extensions), SCRIPTS),
    "<import-order>": Finder(r'import|(?m:^\t\w* ?")', import_style.order, (*_BOTH, "go"), True, reads_all=True),
    "<licence-header>": Finder(r"\S", _licence, two_sided=True, reads_all=True),
    "<module-docstrings>": Finder(r"\S", definitions.module_docstring, PYTHON, two_sided=True, reads_all=True),
    "<parallel-tests>": Finder("func Test", habits.parallel_tests, ("go",), two_sided=True),
    "<type-imports>": Finder("import", syntax.type_imports, TYPESCRIPT, two_sided=True, reads_all=True),
    "<text-encoding>": _two_sided(r"open\(|_text\(", partial(syntax.text_encodings), PYTHON),
    "<two-space-indent>": _two_sided(r"[:{]", partial(syntax.indent_steps, step=2), (*_BOTH, "java", "rust")),
    "<four-space-indent>": _two_sided(r"[:{]", partial(syntax.indent_steps, step=4), (*_BOTH, "java", "rust")),
}


def _indented(source: Source, banned: str) -> Iterator[Site]:
    for number, (line, code) in enumerate(zip(source.lines, source.code_lines, strict=False), 1):
        if line[:1] in (" ", "\t") and _opens_with_code(line, code):
            yield Site(number, line[0] != banned, remark=f"indented with {'spaces' if line[0] == ' ' else 'tabs'}")


def _opens_with_code(line: str, code: str) -> bool:
    """A line that starts inside a string has the string's indentation, whatever code follows on it."""
    first = len(line) - len(line.lstrip())
    return code[first : first + 1].strip() not in ("", '"', "'", "`", "$")


def finder_for(item: str) -> Finder:
    return _CONSTRUCTS.get(item) or snippet(item)
