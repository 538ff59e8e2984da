"""Find a piece of code that a rule quotes: a call, a name, a module, a directive in a comment."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from hypodb.checks.code.finder import Finder
from hypodb.checks.code.imports import Import, dynamic_imports, imports, is_within
from hypodb.checks.code.source import Site, Source

_DIRECTIVE = (
    r"@(?:phpstan-ignore|psalm-suppress|codeCoverageIgnore)|#(?![\[!]|include|define|pragma (?:once|warning)|region)|//"
    r"|/\*|@ts-|(?:eslint|biome|prettier|oxlint)-(?:disable|ignore)"
)
_MARKERS = ("TODO", "FIXME", "XXX", "HACK")
_KEYWORDS = (
    "unsafe",
    "goto",
    "global",
    "else",
    "let",
    "const",
    "debugger",
    "assert",
    "switch",
    "class",
    "lambda",
    "puts",
    "byebug",
    "lateinit",
)
_TYPE_WORDS = ("any", "unknown", "dynamic", "null", "undefined", "namespace", "await", "async", "with", "for", "while")
_HAVE_PRINT = ("dart", "go", "kotlin", "lua", "php", "python", "ruby", "scala", "swift")
_OBJECTS = ("console", "log", "logger")
"""Owners that are no module, so their members cannot be imported and used alone."""
_GLOBALS = ("setTimeout", "setInterval", "clearTimeout", "clearInterval", "isNaN", "isFinite", "parseInt", "parseFloat")
"""Many an object has a method of such a name that is something else."""
_DIALOGS = ("alert", "confirm", "prompt")
_ONLY_IN = {"global": ("php", "python"), "goto": ("c", "cpp", "csharp", "go", "lua", "php")}
_START = r"(?<![\w.$#])"
_NOT_DEFINED = r"(?<!def )(?<!function )(?<!func )(?<!fn )(?<!class )(?<!async )(?<!static )(?<!void )(?<!fun )"


@lru_cache(maxsize=1024)
def snippet(item: str) -> Finder:
    words = re.findall(r"\w+", item.removeprefix("import "))
    hint = re.escape(words[-1] if words else item.strip()[0])
    if item == "import()":
        return Finder(hint, dynamic_imports)
    if item == "method_missing":
        return Finder(hint, lambda source: source.find(r"\bdef (?:self\.)?method_missing\b"), ("ruby",))
    # It converts any type, and is an idiom to be avoided only on a string.
    if item == ".into()":
        return Finder(hint, lambda source: source.find(r'"\.into\(\)'), ("rust",))
    # Many an object has a `Result`, and only a task's blocks.
    if item == ".Result":
        return Finder(
            hint,
            lambda source: source.find(
                r"^(?!.*(?:\(await\b|=> t\.)).*(?:(?:Async(?:<.*>)?|\bTask\.\w+)\(.*\)|[tT]ask\w*"
                r"|\bt)\.Result\b(?! =[^=])"
            ),
            ("csharp",),
        )
    if item == "static mut":
        return Finder(hint, lambda source: source.find(r"(?<!')\bstatic mut\b"))
    if item == "init()":
        return Finder(hint, lambda source: source.find(r"^func init\(\)"), ("go",))
    if item == "print()":
        return Finder(r"\bprint\b", partial(_named, item), _HAVE_PRINT)
    if item in _ONLY_IN:
        return Finder(hint, partial(_named, item), _ONLY_IN[item])
    if item in _MARKERS:
        return Finder(hint, lambda source: source.find(rf"(?:#|//|/\*|--|^[ \t]*\*)[ \t]*{item}\b", source.comments))
    if re.match(_DIRECTIVE, item):
        pattern = r"(?:#|//|/\*|^[ \t]*\*)[ \t]*" + _spaced(item.lstrip("#/* ").removesuffix("*/").strip())
        # Plain words may start a line by chance, where a longer comment wraps.
        return Finder(
            hint,
            partial(_in_comments, pattern, bool(re.fullmatch(r"(?:#|//) ?[a-z]+(?<!noqa)(?<!nolint)(?<!nosec)", item))),
        )
    if re.fullmatch(r"import [\w@./:-]+", item) and item != "import type":
        return Finder(hint, lambda source: _importing(source, item.removeprefix("import ")))
    if re.fullmatch(r"v-[a-z]+", item):
        return Finder(hint, lambda source: source.find(rf"\s{item}=", source.uncommented))
    if re.fullmatch(r"[@\w][\w./-]*[-/][\w./-]+|(?:bun|node):\w+", item):
        return Finder(hint, lambda source: _importing(source, item))
    if re.fullmatch(r"[A-Za-z_$][\w$]*(?:\.[\w$]+)*(?:\(\))?", item):
        is_method = item.rpartition(".")[0] in _OBJECTS
        return Finder(rf"\.{hint}\b" if is_method else rf"\b{hint}\b", partial(_named, item))
    if re.fullmatch(r"\w+(?:::\w+)+", item):
        return Finder(hint, lambda source: sorted({*source.find(_spaced(item)), *_in_a_group(source, item)}))
    if "'" in item or '"' in item:
        quoted = re.sub(r"\\?['\"]", "['\"]", _spaced(item))
        return Finder(hint, lambda source: _starting_in_code(source, quoted))
    if re.fullmatch(r"<\w+", item):
        return Finder(re.escape(item), lambda source: source.find(rf"(?<![\w.]){item}(?=[\s/>])"))
    pattern = _spaced(item.removesuffix(")") if item.endswith("()") else item)
    # A matcher after `.not` asserts something else.
    pattern = rf"(?<!\.not){pattern}" if item.startswith(".to") else pattern
    return Finder(hint, lambda source: source.find(pattern))


def _in_comments(pattern: str, opening: bool, source: Source) -> Iterator[Site]:
    for site in source.find(pattern, source.comments):
        above = site.line - 2
        if not (opening and above >= 0 and source.lines[above].strip() and not source.code_lines[above].strip()):
            yield site


def _spaced(text: str) -> str:
    """The text with any spacing between its tokens, `...` for any text, and whole words at both ends."""
    tokens = re.findall(r"\w+|\.\.\.|\S", text)[:60]
    gaps = [at for at, token in enumerate(tokens) if token == "..."][:2]
    pieces = [r".{0,200}?" if at in gaps else re.escape(token) for at, token in enumerate(tokens)]
    for at in (at for at in gaps if re.match(r"\w", "".join(tokens[at + 1 :]))):
        pieces[at] += r"(?<![\w.])"
    start = _START if re.match(r"\w", text) else r"(?<![=!<>])" if text.startswith("=") else ""
    end = r"\b" if re.search(r"\w$", text) else "(?!=)" if text.endswith(("=", "!")) else ""
    return start + r"[ \t]*+".join(pieces) + end


def _starting_in_code(source: Source, pattern: str) -> Iterator[Site]:
    for found in re.finditer(pattern, source.uncommented):
        if source.code[found.start()] != " ":
            yield Site(source.line_at(found.start()))


def _in_a_group(source: Source, path: str) -> Iterator[Site]:
    return (Site(site.line, end=site.line) for site in _importing(source, path))


def _importing(source: Source, package: str) -> Iterator[Site]:
    return (Site(one.line) for one in imports(source) if _brings(one, package))


def _brings(one: Import, package: str) -> bool:
    """A package that ends in a slash is a folder of the project, reached by any relative path or alias."""
    if package.endswith("/"):
        return f"/{package}" in f"/{one.module}/".replace(".", "/")
    # `unittest.mock` serves every test framework, so a ban on `unittest` does not mean it.
    if package == "unittest" and (one.module == "unittest.mock" or one.names == ("mock",)):
        return False
    # `urllib.parse` makes no request, and an HTTP client has nothing in its place.
    if package == "urllib" and (one.module == "urllib.parse" or one.names == ("parse",)):
        return False
    if (package, one.module) == ("log", "log/slog"):
        return False
    hosted = re.match(r"\w+\.\w+/|io/", one.module) and f"/{package}/" in f"{one.module}/"
    return is_within(one.module, package) or bool(hosted) or any(f"{one.module}.{n}" == package for n in one.names)


def _named(item: str, source: Source) -> Iterator[Site]:
    name, called = item.removesuffix("()"), item.endswith("()")
    owner, _, last = name.rpartition(".")
    after = r"[ \t]*\(" if called else r"(?![\w$])"
    if owner:
        # `self.logger.error` is still `logger.error`, and `Path.read_text` is called on an instance.
        owner_pattern = "" if owner in ("Path", "Array", "String", "str") else rf"(?<![\w$])_?{re.escape(owner)}"
        if owner == "console":
            # To stub it, or to assert on the stub, prints nothing.
            owner_pattern, after = rf"(?<!expect\()(?<!connection\.){owner_pattern}", rf"{after}(?! = |\.mock)"
        sites = list(source.find_beside(last, rf"{owner_pattern}\.{re.escape(last)}{after}"))
        if owner not in _OBJECTS and any(one.module == owner and last in one.names for one in imports(source)):
            sites += source.find_beside(last, rf"{_START}{re.escape(last)}{after}")
    elif _is_local(source, name, called) or ((not called or name in _DIALOGS) and _comes_from_elsewhere(source, name)):
        sites = list(source.find_beside(name, rf"\bwindow\.{name}\(")) if name in _DIALOGS else []
    else:
        word = re.escape(name)
        method = (
            rf"\s*(?:(?:public|private|protected|override) )*{word}\([^()]*\)(?:(?::[^=;]+)? \{{|: [^=]+)\s*"
            rf"|func \([^()]*\) {word}\(.*|\s*(?:(?:public|private|protected) [\w<>\[\] ]+|[A-Z][\w<>]*) {word}\(.*"
        )
        uses = source.find_beside(name, _use_of(name, called, source.language))
        sites = [
            site
            for site in uses
            if name in _TYPE_WORDS + _KEYWORDS or not re.fullmatch(method, source.code_lines[site.line - 1])
        ]
    yield from sites
    if not called and owner not in _OBJECTS:
        yield from (site for site in _importing(source, name) if site.line not in {one.line for one in sites})


def _comes_from_elsewhere(source: Source, name: str) -> bool:
    """In `import path from "pathe"`, the name is no longer that of Node's module."""
    if name in _DIALOGS:
        return any(name in one.names for one in imports(source))
    binding = (one for one in imports(source) if name in one.names[-1:] and name.islower())
    is_script = source.language in ("javascript", "typescript")
    return is_script and any(name not in re.split(r"[/:.@-]", one.module) for one in binding)


def exact_import(module: str) -> Finder:
    """The module itself, and none of those inside it."""

    def find(source: Source) -> Iterator[Site]:
        return (Site(one.line) for one in imports(source) if one.module == module)

    return Finder(re.escape(module), find)


def _use_of(name: str, called: bool, language: str | None) -> str:
    word = re.escape(name)
    # A name of several words is the same method whoever owns it.
    several = bool(re.search(r"[a-z][A-Z]|[a-z]_[a-z]", name)) and name not in _GLOBALS
    # Another library's `trpc.a.useQuery` is often the very hook that is wanted.
    owner = r"\bReact\." if re.match("use[A-Z]", name) else r"\." if several else r"\b(?:window|globalThis)\."
    if called:
        unowned = "" if several or name in ("dd", "raw") else r"(?<!->)(?<!\w::)" + r"(?<!\w:)" * (language == "lua")
        # In `thread::sleep`, the owner is a module.
        return rf"(?:{_NOT_DEFINED}{_START}{unowned}|{owner}|\b[a-z_]+::){word}[ \t]*\("
    if name in _KEYWORDS or name in _TYPE_WORDS:
        return rf"{_START}(?<!declare ){word}\b(?![ \t]*[.=]|\??:[ \t]*\w|(?<=assert) \{{ type:)"
    if name in ("unittest", "urllib"):
        return rf"{_START}{name}\.(?!(?:mock|parse)\b)"
    if name == "panic":
        return rf"{_START}panic!?\("
    if re.fullmatch(r"(?:inner|outer)HTML|asInstanceOf", name):
        return rf"(?<![\w$]){word}\b"
    if name == "innerText":
        return r"\.innerText\b(?!\()"
    method = rf"|{owner}{word}(?:[(<]| \{{)" if several or name in _GLOBALS else ""
    if several and language in ("kotlin", "ruby"):
        method += rf"|(?:^[ \t]*|= |return ){word} \{{"
    if language == "ruby":
        method += rf"|\.{word}(?![\w?!]| =)|^[ \t]*{word} (?::\w|->|do\b)" if several else ""
        method += r"""|\.send[( ][ :"']""" if name == "send" else ""
    if name[0].isupper():
        return rf"{_NOT_DEFINED}(?:{_START}|(?<=typing\.)|(?<=React\.)){word}\b(?![ \t]*=[^=]){method}"
    # Ruby's `@name` is a variable of the object's own.
    return (
        rf"{_NOT_DEFINED}{_START}{'(?<!@)' * (language == 'ruby')}{word}(?:\.\w|[(\[]|<\w|!\(|::| ['\"]|=\{{){method}"
    )


def _is_local(source: Source, name: str, called: bool) -> bool:
    """A variable that happens to share a library's name, as in `requests = []`."""
    if name in _KEYWORDS or name in _TYPE_WORDS:
        return False
    word = re.escape(name)
    bound = (
        rf"^[ \t]*{word}[ \t]*:?=[^=]|\b(?:def|class|function|func|fn|for|let|const|var|enum|struct|interface) {word}\b"
        rf"(?![ \t]*=[ \t]*require)|\bdef \w+\((?:[^()\n]*, )?{word}[,:)=]"
    )
    bound += rf"|\{{[\w ,]*\b{word}\b[\w ,]*\}} = use[A-Z]"
    if name.islower():
        # A parameter, a typed variable or a loop's second variable.
        bound += (
            rf"|\((?:\w+, )?{word}(?:, \w+)?\) =>|\({word} =>|\bfor \w+, {word} in |\bwith .* as {word}:"
            rf"|\bfunction \w+\((?:[^()]*[ {{])?{word}\b[ ,:)?]"
        )
        # An object's key looks like a typed name, and hides no function.
        typed = "[A-Z]\\w*(?:\\[.*\\])?[,)]" if called else "[&A-Za-z]"
        bound += rf"|(?:^[ \t]*|\(|, ){word}\??: {typed}" + rf"|^func .*[( ]{word} [*\w]" * (not called)
    if name == "requests":
        bound += r"|\brequests(?:\.(?:append|extend|clear|pop)\(|\[)"
    if any(source.find_beside(name, bound)):
        return True
    # The standard library's `List` is not a UI library's.
    if name not in ("List", "Dict", "Set", "Tuple", "Type", "Any", "Union"):
        return False
    foreign = (one for one in imports(source) if name in one.names and not is_within(one.module, name))
    return any(not one.module.startswith("typing") for one in foreign)
