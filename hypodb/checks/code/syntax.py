"""Constructs that a pattern would misread, found in the syntax tree."""

import re
from collections.abc import Iterator

from hypodb.checks.code.definitions import ancestors, definitions
from hypodb.checks.code.imports import ASSET, imports
from hypodb.checks.code.source import Site, Source

_STATEMENTS = "expression_statement lexical_declaration return_statement import_statement throw_statement"
# Exceptions that report a state rather than a failure, so that nothing is lost by passing over them.
_EXPECTED = (
    r"\b(?:(?:Import|ModuleNotFound|Cancelled|FileNotFound|(?:Process)?Lookup|Timeout)Error|KeyboardInterrupt"
    r"|Stop(?:Async)?Iteration|(?:Queue)?Empty)\b"
)


def any_type(source: Source) -> Iterator[Site]:
    if source.language == "python":
        return (
            site
            for site in source.find(r"(?<![\w.])(?:(?:[a-z_]+|T)\.)?Any\b(?<!  Any(?= = ))")
            if not _is_import_line(source, site.line)
        )
    typed = {source.line_at(node.start_byte) for node in source.nodes("predefined_type") if source.of(node) == "any"}
    # A fragment may not parse, so there the spelling has to do.
    if not source.whole:
        typed |= {site.line for site in source.find(r"(?::|\bas)[ \t]*any\b(?![(.])|<any[,>\[]")}
    return map(Site, sorted(typed))


def _is_import_line(source: Source, line: int) -> bool:
    return any(text.startswith(("from ", "import ")) for text in source.enclosing_lines(line))


def of_type(source: Source, types: str) -> Iterator[Site]:
    return map(source.site, source.nodes(types))


def type_assertions(source: Source) -> Iterator[Site]:
    nodes = source.nodes("as_expression")
    lines = (source.line_at(node.end_byte - 1) for node in nodes if not source.of(node).endswith("as const"))
    # A fragment of an import list renames with the same word.
    return (
        Site(at)
        for at in lines
        if source.whole or not re.fullmatch(r"\s*[A-Z][a-z]\w* as [A-Z]\w*,?", source.lines[at - 1])
    )


def nested_ternaries(source: Source) -> Iterator[Site]:
    kinds = "ternary_expression conditional_expression"
    for node in source.nodes(kinds):
        parent = next((one for one in ancestors(node) if one.type != "parenthesized_expression"), None)
        if parent and parent.type in kinds.split():
            yield source.site(node)


def needless_lets(source: Source) -> Iterator[Site]:
    """A `let` that is given its value at once and never another."""
    for found in re.finditer(r"\blet ([\w$]+)(?::[^=;\n]+)? = ", source.code):
        name, rest = rf"(?<![\w$]){re.escape(found[1])}(?![\w$])", source.code[found.end() :]
        again = rf"{name}(?:\s*(?:[-+*/%&|^?<>]{{0,3}}=(?![=>])|\+\+|--)|[^\n=]*[\]}}] = )|(?:\+\+|--){name}"
        if not re.search(again, rest):
            yield Site(source.line_at(found.start()))


def mutable_defaults(source: Source) -> Iterator[Site]:
    for node in source.nodes("default_parameter typed_default_parameter"):
        yield source.site(
            node, ok=not re.match(r"[\[{]|(?:list|dict|set)\(\)", source.of(node.child_by_field_name("value")))
        )


def inline_imports(source: Source) -> Iterator[Site]:
    """An import under `if` or `try` at the top level is still at the top of the file."""
    for one in imports(source):
        text, around = source.code_lines[one.line - 1], list(source.enclosing_lines(one.line))[1:]
        # Loading a component lazily, or a module after its mocks, cannot be done at the top.
        deferred = "import(" in text and (
            source.is_test_line(one.line)
            or "() => import(" in text
            or re.search(r"\b(?:lazy|dynamic)\(", " ".join([text, *around[:2]]))
        )
        names_a_type = re.search(
            r"""typeof import\(|(?<!await )\bimport\(['"][^'"]+['"]\)\.[A-Z]""", source.lines[one.line - 1]
        )
        if deferred or names_a_type:
            continue
        if source.language in ("javascript", "typescript") and not re.search(r"\b(?:require|import)\(", text):
            yield Site(one.line, ok=True)
        elif any(re.search(r"^(?:async |pub )*(?:def|fn) |\bfunction\b|=>", line) for line in around):
            excused = re.search(
                r"(?i)noqa|importorskip|circular|cycl|lazy|lazily|optional|defer|bundle size|#\[cfg\(",
                "".join(source.lines[max(0, one.line - 3) : one.line]),
            )
            if not excused and not around[0].startswith(("try", "except")) and "__getattr__" not in around[-1]:
                yield Site(one.line)
        elif not text[:1].isspace():
            yield Site(one.line, ok=True)


def relative_imports(source: Source, prefix: str) -> Iterator[Site]:
    """A package gathers its own modules by relative names, whatever the rest of the project does."""
    gathers = source.path.endswith("__init__.py")
    sites = (one for one in imports(source) if not (gathers and re.match(r"\.(?!\.)", one.module)))
    code = (one for one in sites if not re.fullmatch(rf"\./.*{ASSET}", one.module))
    return (Site(one.line, not one.module.startswith(prefix)) for one in code)


def unaliased_imports(source: Source) -> Iterator[Site]:
    """Only a file that uses an alias shows that there is one. It leads to nothing above the source folder."""
    aliased = [Site(one.line, ok=True) for one in imports(source) if one.module.startswith(("@/", "~/"))]
    below = re.split(r"(?:^|/)(?:src|app)/", source.path, maxsplit=1)
    if aliased and len(below) == 2:
        yield from aliased
        yield from (Site(one.line) for one in imports(source) if 2 <= one.module.count("../") <= below[1].count("/"))


def import_extensions(source: Source) -> Iterator[Site]:
    """Node needs them. A file with markup goes through a bundler, which does not."""
    if source.path.endswith("sx"):
        return iter(())
    relative = (one for one in imports(source) if one.module.startswith("."))
    return (
        Site(
            one.line,
            bool(
                re.search(
                    r"\.(?:[cm]?[jt]sx?|json|s?css|svg|png|vue|svelte|txt|md|html|wasm|ya?ml|template)$|\.\w+\?",
                    one.module,
                )
            ),
        )
        for one in relative
    )


def type_imports(source: Source) -> Iterator[Site]:
    """Only a whole file shows that a name is never used as a value. Decorators read types as values."""
    if any(source.nodes("decorator")):
        return
    values = [(source.of(node), node.start_byte) for node in source.nodes("identifier shorthand_property_identifier")]
    types = {source.of(node) for node in source.nodes("type_identifier")}
    for node in source.nodes("import_statement"):
        text = source.of(node)
        listed = re.match(r"import\s*\{([\w\s,$]*)\}", text)
        if re.match(r"import\s+type\b", text):
            yield source.site(node, ok=True)
        elif listed and source.whole and not re.search(r"\b(?:type|as)\s", listed[1]):
            names = set(re.findall(r"[\w$]+", listed[1]))
            used = {name for name, start in values if not node.start_byte <= start < node.end_byte}
            if names and names <= types and not names & used:
                yield source.site(node)


def text_encodings(source: Source) -> Iterator[Site]:
    for node in source.nodes("call"):
        called, arguments = source.of(node.child_by_field_name("function")), node.child_by_field_name("arguments")
        position = {"open": 4, "read_text": 1, "write_text": 2}.get(called.rpartition(".")[2])
        if position is None or arguments is None or node.has_error or called.endswith(".open"):
            continue
        given = [source.of(child) for child in arguments.named_children]
        by_position = [text for text in given if not re.match(r"\w+=", text)]
        modes = [text.removeprefix("mode=") for text in given if text.startswith("mode=")] + by_position[1:2]
        unknown = called == "open" and modes and not re.fullmatch(r"""['"][rwaxt+]+['"]""", modes[0])
        if not unknown and not any(text.startswith("*") for text in given):
            yield source.site(node, len(by_position) >= position or any(text.startswith("encoding") for text in given))


def keyword_arguments(source: Source, calls: tuple[str, ...], name: str) -> Iterator[Site]:
    for node in source.nodes("call"):
        arguments = node.child_by_field_name("arguments")
        if arguments and not node.has_error and source.of(node.child_by_field_name("function")) in calls:
            given = [source.of(child) for child in arguments.named_children]
            if not any(text.startswith("*") for text in given):
                yield source.site(node, any(text.partition("=")[0].strip() == name for text in given))


def quotes(source: Source, banned: str) -> Iterator[Site]:
    """The other quote is right where it saves an escape, and in docstrings and JSX attributes."""
    for node in source.nodes("string"):
        text = source.of(node).lstrip("rbfuRBFU")
        if text[:3] in ('"""', "'''") or re.search("['\"]", text[1:-1]) or _may_be_markup(source, node.start_byte):
            continue
        if not text.startswith(banned):
            yield source.site(node, ok=True)
        elif not any(one.type in ("jsx_attribute", "interpolation") for one in ancestors(node)):
            yield source.site(node)


def _may_be_markup(source: Source, offset: int) -> bool:
    """Without the tag around it, an attribute is read as an assignment, and an element as a statement."""
    if not source.is_jsx_fragment:
        return False
    return bool(re.match(r"""[ \t]+(?:[\w-]+=["'{]|<)""", source.lines[source.line_at(offset) - 1]))


def semicolons(source: Source, wanted: bool) -> Iterator[Site]:
    for node in source.nodes(_STATEMENTS):
        line = source.line_at(node.end_byte - 1)
        ends_line = not source.code[node.end_byte : node.end_byte + 200].partition("\n")[0].strip()
        is_block = node.named_child_count == 1 and node.named_children[0].type == "internal_module"
        if (
            ends_line
            and not is_block
            and not _may_be_markup(source, node.start_byte)
            and not node.has_error
            and node.parent
            and node.parent.type not in ("for_statement", "ERROR")
        ):
            yield Site(line, source.of(node).endswith(";") == wanted)


def function_forms(source: Source, arrows: bool, components: bool = False) -> Iterator[Site]:
    for one in definitions(source):
        counts = not components or (one.name[0].isupper() and source.path.endswith("x"))
        if counts and one.node.type in ("arrow_function", "function_declaration") and not one.nested:
            yield Site(one.line, (one.node.type == "arrow_function") == arrows, name=one.name)


def indent_steps(source: Source, step: int) -> Iterator[Site]:
    """Only the first line of a block is judged, as continuation lines align as they like."""
    opener = r":" if source.language == "python" else r"\{"
    pattern = (
        rf"^( *)(?:(?:export |async |pub )*(?:def|class|if|for|while|function|fn|func)\b.*){opener} *\n(?=([ \t]+)\w)"
    )
    for found in re.finditer(pattern, source.code, re.MULTILINE):
        step_taken = "a tab" if "\t" in found[2] else max(len(found[2]) - len(found[1]), 0)
        # A body that is not indented shows no width. Blanking a literal may also have moved its header's start.
        if step_taken and source.text.startswith(found[1], found.start()):
            yield Site(source.line_at(found.end()), step_taken == step, remark=f"indented by {step_taken}")


def empty_handlers(source: Source) -> Iterator[Site]:
    """A comment in the handler explains it, which is what linters ask for too."""
    python = r"\bexcept\b[^:\n]*:[ \t]*(?:\n[ \t]*)?(?:pass|\.\.\.)[ \t]*$"
    for found in re.finditer(rf"{python}|\bcatch[ \t]*(?:\([^()]*\)\s*)?\{{\s*\}}", source.text, re.MULTILINE):
        if source.code[found.start()] != " " and not re.search(_EXPECTED, found[0]):
            yield Site(source.line_at(found.start()), False, source.line_at(found.end() - 1))
    yield from source.find(r"\bexcept\b|\bcatch[ \t]*[({]", ok=True)


def exception_in_log(source: Source) -> Iterator[Site]:
    for site in source.find(r"\blog\w*\.exception\("):
        handler = next(
            filter(None, (re.match(r"except\b.* as (\w+):", line) for line in source.enclosing_lines(site.line))), None
        )
        name = handler[1] if handler else "e"
        yield Site(site.line, not re.search(rf"\{{(?:str\()?{name}[}})!]|, {name}\)", source.lines[site.line - 1]))
