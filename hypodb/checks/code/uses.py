"""Where a file uses a name or a module, as against another thing that is spelt the same."""

import re
from collections.abc import Iterator

from hypodb.checks.code.imports import Import, imports, is_within
from hypodb.checks.code.source import Site, Source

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
OBJECTS = ("console", "log", "logger")
"""Owners that are no module, so their members cannot be imported and used alone."""
_GLOBALS = ("setTimeout", "setInterval", "clearTimeout", "clearInterval", "isNaN", "isFinite", "parseInt", "parseFloat")
"""Many an object has a method of such a name that is something else."""
_DIALOGS = ("alert", "confirm", "prompt")
START = r"(?<![\w.$#])"
_NOT_DEFINED = r"(?<!def )(?<!function )(?<!func )(?<!fn )(?<!class )(?<!async )(?<!static )(?<!void )(?<!fun )"


def importing(source: Source, package: str) -> Iterator[Site]:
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


def uses_of(item: str, source: Source) -> Iterator[Site]:
    name, called = item.removesuffix("()"), item.endswith("()")
    # There it is a package, which may be imported for a type alone.
    if (name, source.language) == ("assert", "go"):
        yield from source.find(rf"{START}assert\.\w+\(")
        return
    owner, _, last = name.rpartition(".")
    after = r"[ \t]*\(" if called else r"(?![\w$])"
    if owner:
        # `self.logger.error` is still `logger.error`, and `Path.read_text` is called on an instance.
        owner_pattern = "" if owner in ("Path", "Array", "String", "str") else rf"(?<![\w$])_?{re.escape(owner)}"
        if owner == "console":
            # To stub it, or to assert on the stub, prints nothing.
            owner_pattern, after = rf"(?<!expect\()(?<!connection\.){owner_pattern}", rf"{after}(?! = |\.mock)"
        sites = list(source.find_beside(last, rf"{owner_pattern}\.{re.escape(last)}{after}"))
        if owner not in OBJECTS and any(one.module == owner and last in one.names for one in imports(source)):
            sites += source.find_beside(last, rf"{START}{re.escape(last)}{after}")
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
    if not called and owner not in OBJECTS:
        yield from (site for site in importing(source, name) if site.line not in {one.line for one in sites})


def _comes_from_elsewhere(source: Source, name: str) -> bool:
    """In `import path from "pathe"`, the name is no longer that of Node's module."""
    if name in _DIALOGS:
        return any(name in one.names for one in imports(source))
    binding = (one for one in imports(source) if name in one.names[-1:] and name.islower())
    is_script = source.language in ("javascript", "typescript")
    return is_script and any(name not in re.split(r"[/:.@-]", one.module) for one in binding)


def _use_of(name: str, called: bool, language: str | None) -> str:
    word = re.escape(name)
    # A name of several words is the same method whoever owns it.
    several = bool(re.search(r"[a-z][A-Z]|[a-z]_[a-z]", name)) and name not in _GLOBALS
    # Another library's `trpc.a.useQuery` is often the very hook that is wanted.
    owner = r"\bReact\." if re.match("use[A-Z]", name) else r"\." if several else r"\b(?:window|globalThis)\."
    if called:
        unowned = "" if several or name in ("dd", "raw") else r"(?<!->)(?<!\w::)" + r"(?<!\w:)" * (language == "lua")
        # In `thread::sleep`, the owner is a module.
        return rf"(?:{_NOT_DEFINED}{START}{unowned}|{owner}|\b[a-z_]+::){word}[ \t]*\("
    if name in _KEYWORDS or name in _TYPE_WORDS:
        return rf"{START}(?<!declare ){word}\b(?![ \t]*[.=]|\??:[ \t]*\w|(?<=assert) \{{ type:)"
    if name in ("unittest", "urllib"):
        return rf"{START}{name}\.(?!(?:mock|parse)\b)"
    if name == "panic":
        return rf"{START}panic!?\("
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
        return rf"{_NOT_DEFINED}(?:{START}|(?<=typing\.)|(?<=React\.)){word}\b(?![ \t]*=[^=]){method}"
    # Ruby's `@name` is a variable of the object's own.
    return rf"{_NOT_DEFINED}{START}{'(?<!@)' * (language == 'ruby')}{word}(?:\.\w|[(\[]|<\w|!\(|::| ['\"]|=\{{){method}"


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
