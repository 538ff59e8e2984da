"""What a piece of quoted code is, and its canonical form as a command, a glob or a snippet."""

import shlex

from hypodb.checks import files
from hypodb.checks.compiler import lexicon
from hypodb.checks.compiler.text import has, rx
from hypodb.checks.shell.argv import PACKAGE_MANAGERS, is_built_in, program_name

_BLANK = r"""["']?(?:<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\})\S*"""
_TOOL_NAMES = {"ripgrep": "rg", "clippy": "cargo clippy"}
_FOLDERS = (
    r"node_modules|__pycache__|dist|build|vendor|target|migrations|generated|\.venv|\.git|\.github|coverage|__tests__"
    r"|src|docs|tests"
)
_RARER_ENDINGS = (
    "png|svg|jpg|csv|db|log|key|pbxproj|snap|in|y|h|c|dev|prod|j2|tpl|hbs|po|resx|cmake|mk|bzl|xcconfig|erb|cabal|zig|hs"
    "|ps1|bat|avsc|jks|env|nuspec|gemspec|podspec|sbt|edn|ex|example|glsl|hlsl"
)
"""Taken for the end of a file's name only between backticks."""
_CALLS = (
    "print", "eval", "exec", "panic", "alert", "confirm", "prompt", "input", "fetch", "open", "breakpoint", "sleep",
    "getattr", "hasattr", "setattr",
)  # fmt: skip
_KEYWORDS = r"(?:import|from|export|use|type|const|let|var|def|fn|func|mod|pub|return|await|async|new|no|the|an?|to)"
_ALIASES = ("Optional", "Union", "List", "Dict", "Tuple", "Set", "Type")
_SYNTAX = ("!!", "const enum", "using namespace std", "try!", "as!", "async void", "static mut")
_ILLUSTRATES = (
    r"^(?:if|while|for) \([a-z]\b|^(?:foo|bar|[a-z]) [=!]=|^[A-Z_]+=[\w./]*$|^\.(?:app|com|exe)$|^import$|^(?:ALL_CAPS"
    r"|[mM]ixedCaps)$"
)
"""Code whose names stand for any others, and text that is no code."""
_NO_PATH = r"^(?:process|import\.meta|Deno|Bun)\.env$|^[~@-]|^\.\.|://|\(\)$|^\w+\.(?:com|org|io)/|^/(?:api/)?v\d"
_MACROS = ("println", "eprintln", "dbg", "todo", "unimplemented")


def is_command(span: str) -> bool:
    first = rx(r"^(?:\$ |[A-Z_]+=\S* )*").sub("", span).partition(" ")[0]
    return (program_name(first) in lexicon.PROGRAMS and "/" not in first.removeprefix("./")) or has(
        r"^(?:[a-z][\w-]*(?: [a-z][\w:-]*)* --[a-z]|\./[\w./-]*\w(?: |$)|cargo-\w+$|(?:scripts?"
        r"|(?:vendor/)?bin)/[\w./-]+ "
        r"|(?:scripts?|(?:vendor/)?bin)/[\w-]+$|(?:(?:ba)?sh )?[\w./-]+\.sh\b"
        rf"|(?!{_KEYWORDS} )[a-z][a-z-]{{1,14}} (?:{lexicon.SUBCOMMANDS}|edit|init|deploy|migrate|serve|start)(?: |$))",
        span,
    )


def commands(span: str) -> list[str]:
    """Each command of a chain, without comments and placeholders. Empty where the span is no command."""
    span = rx(r"^(?:\$ |[A-Z_]+=\S* )*| +#.*|(?: 2>&1)? \| (?:tail|head|tee)\b[^|&;]*$").sub("", span)
    if has(r"[|`]|\w\\\w|\$\(|^go func| > |^\"|^[^ ]*[(=\[]", span):
        return []
    return [command for part in rx(r"&&|;").split(span) if (command := _command(part))]


def _command(text: str) -> str:
    # A flag that loses its value would take the next word for it, so it goes to the end.
    text = rx(rf" (--?[A-Za-z][\w-]*) \S{{0,40}}?{_BLANK}( [a-z].*)").sub(r"\2 \1", text)
    try:
        words = shlex.split(rx(rf"{_BLANK}|(?<= )(?:\.\.\.|…)").sub("", text))
    except ValueError:
        return ""
    # `make build-<target>` names no one target.
    if (
        not words
        or has(r"(?:\w[-_]|:)[<{\[]", text.partition(" -")[0])
        or not has(r"^(?:[\w.][\w./+-]*|--?\w[\w-]*)$", words[0])
    ):
        return ""
    words[0] = _TOOL_NAMES.get(words[0], rx(r"^cargo-").sub("cargo ", words[0]))
    if words[0] in PACKAGE_MANAGERS[1:3] and words[1:2] == ["run"] and words[2:] and not is_built_in(*words[:3:2]):
        del words[1]
    text = " ".join([words[0], *(shlex.quote(word) if " " in word or not word else word for word in words[1:])])
    return {"git push -f": "git push --force", "git add --all": "git add -A", "npm run test": "npm test"}.get(
        text, text
    )


def is_typing_alias(span: str) -> bool:
    return span in _ALIASES


def is_path(span: str) -> bool:
    if not has(r"^[\w.*/{<@\[~-][\w.*/{},<>@\[\]()+-]*$", span) or has(_NO_PATH, span):
        return False
    named = (
        rf"\.(?:{lexicon.FILE_ENDINGS})$|^(?:{_FOLDERS}|[A-Z]{{4,}}|\w+file|Dockerfile\.\w+)$|^\.[\w.*-]+$|^\*\S*\.\w"
    )
    return "/" in span or has(named, span) or has(rf"^[\w-]+\.(?:{_RARER_ENDINGS})$", span)


def glob(span: str) -> str | None:
    span = span.removeprefix('"')
    if not has(r"^[\w.*/{<\[-][\w.*/{},<>@\[\]()+-]*$", span) or has(r"^-|^\.\.|://|\(\)$|^[*/.]+$", span):
        return None
    span = rx(r"^<[^<>]*>/").sub("**/", span)
    span = rx(r"<[^<>]*>|\{[^{},]*\}|YYYY|(?<![a-zA-Z])(?i:xxx+)|(?<=[-*])(?:MM|DD)|NNN+").sub(
        "*", span.removeprefix("./")
    )
    span = rx(r"\.([jt]s)\(x\)$").sub(r".{\1,\1x}", rx(r"(?<=[^/*])\*\*+|/\.\.\.$").sub("*", span))
    span = rx(r"/\*\*?(?:/\*)?$").sub("/", span).replace("[", r"\[")
    if has(
        rf"^\.(?:{lexicon.FILE_ENDINGS}|pyc|log|key|snap|[ch]|meta|po"
        r"|(?:test|spec|d|g|gen|pb|generated|freezed|min|stories|received|verified|designer)\.\w+)$",
        span,
    ):
        span = f"*{span}"
    if has(r"^_(?:test|spec|pb2\w*|gen|generated)\.\w+$", span):
        span = f"*{span}"
    if has(rf"^(?:{_FOLDERS})$", span):
        span += "/"
    if span in ("README", "CHANGELOG"):
        span += "*"
    span = span.removeprefix("**/") if "/" not in span.removeprefix("**/").rstrip("/") else span
    return span if files.is_glob(span) else None


def snippet(span: str) -> str | None:
    """Arguments that only illustrate are dropped. Where they carry the meaning, the code is no ban on its name."""
    if found := rx(r"from ([\w.]+) import (\w+)|import (?!type)([\w.]+)").fullmatch(span):
        return found[3] or f"{found[1]}.{found[2]}".removeprefix("typing." if found[2] in _ALIASES else "")
    if found := rx(r"<([a-zA-Z]\w*) ?/?>").fullmatch(span):
        return f"<{found[1]}"
    if (span := span.removesuffix(";")) in _SYNTAX or has(r"^(?:DROP|TRUNCATE) [A-Z]+$", span):
        return span
    if has(
        r'^"|^(?!::\w|\$_[A-Z])[^\w#@./!|]|^.{81}|^\W*$|^[A-Za-z]+ [A-Za-z ]+$(?<!import type)|\(.*[\'"].*\)'
        r"|^[\w-]+/[\w-]+/|^(?:(?:ba)?sh -c|fixup!|squash!|should|main|master|develop|merge|rebase|squash|latest)$",
        span,
    ):
        return None
    if has(r"^(?:[A-Z] ?\| ?)+[A-Z]$", span):
        return "| None"
    if has(_ILLUSTRATES, span):
        return None
    span = rx(r"^await |;$|(?<=^#\[allow)\]$|(?<=^#\[expect)\]$").sub("", span)
    span = rx(r"\((?:\.\.\.|…|[a-z]|[a-z], ?[a-z]|msg|value|err)\)$").sub("()", span)
    if found := rx(r"(?:#|//) ?(TODO|FIXME|XXX|HACK):?|(?:// ?|/\* ?)(@ts-[\w-]+|eslint-disable[\w-]*).*").fullmatch(
        span
    ):
        return found[1] or found[2]
    if found := rx(
        r"(?:# ?)?(noqa|(?:type|ty|pyright): ?ignore|pragma: no cover|pylint: disable)(?:\[.*\])?"
    ).fullmatch(span):
        return "# " + rx(": ?").sub(": ", found[1])
    if found := rx(r"(?:typing\.)?(Optional|Union|List|Dict|Tuple|Set|Type)(?:\[.*\])?").fullmatch(span):
        return found[1]
    if found := rx(r"(list|dict|tuple|set|type)\[.*\]").fullmatch(span):
        return f"{found[1]}["
    if has(r"^\w+ ?\| ?None$", span):
        return "| None"
    return _name(span)


def _name(span: str) -> str | None:
    name = span.removesuffix("()").removesuffix(".*")
    if name.lstrip(".") in ("unwrap", "expect", "forEach", "then"):
        return f".{name.lstrip('.')}()"
    if name.removesuffix("!") in _MACROS or name.endswith("!"):
        return name.removesuffix("!") + "!"
    if name == "io/ioutil":
        return "ioutil"
    if name in _CALLS:
        return f"{name}()"
    if span.endswith(".*") and has(r"^\w+$", name):
        return name
    if has(r"^\w+(?:\.\w+)+$", name):
        return {"pathlib.Path": "pathlib", "moment.js": "moment"}.get(name, name)
    return None if has(r"[<>{}].*[<>{}]|\*", span) and not has(r"^(?:map\[string\])?interface ?\{\}$", span) else span


def languages_of(snippets: tuple[str, ...]) -> tuple[str, ...]:
    """The languages that all of these belong to. Empty where one of them may be in any."""
    found = [
        next((languages for start, languages in lexicon.API_LANGUAGES.items() if rx(start).match(item)), ())
        for item in snippets
    ]
    return tuple(sorted({language for some in found for language in some})) if all(found) else ()


def languages_of_tools(text: str) -> tuple[str, ...]:
    found = (some for tools, some in lexicon.TOOL_LANGUAGES.items() if has(rf"(?<![\w-])(?:{tools})(?![\w-])", text))
    return tuple(language for some in found for language in some)


def named_languages(words: str) -> tuple[str, ...]:
    return tuple(language for word in rx(lexicon.LANGUAGE).findall(words) for language in lexicon.LANGUAGES[word])


def languages_of_globs(globs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(language for glob in globs if (language := files.language_of(glob)))
