"""The code in an order as a command, a glob or a name to look for, without the parts that only stand for others."""

from hypodb.checks.compiler import spans
from hypodb.checks.compiler.text import has, rx
from hypodb.checks.kinds import Strings

STANDS_IN = (
    r"(?i:(?<![a-z])(?:foo|bar|baz|my|your|some\w*|pattern|receiver|xyz|x\.y\.z)(?![a-z])|[_-]name\b|^new\w+)"
    r"|[a-z]Here\b|\b(?:My|Your)[A-Z]|NNN|YYYY|\.\.\.(?<!\./\.\.\.)|…|\[[a-z-]+\]|-123\b"
)
_NAME = r"[@#.]?[A-Za-z_][\w-]*(?:(?:\.|::|/)[A-Za-z_][\w-]*)*"
_A_PIECE = (
    r"(?:from [\w.]+ )?import [\w.]+(?: as \w+)?|(?://|#(?=.*:)) ?[\w:]{3,}[\w: -]{0,30}|@[\w-]+/[\w/-]+"
    r"|[a-z]\w{3,}(?:=|: ?)(?:\w+|\*)|\w{3,}[_.]\*|\*?_[a-z]{3,}|[a-z]{3,}_|#\[\w+(?:\([\w, ]+\))?\]"
)
_SHOWS_NOTHING = (
    r"(?i)[\w.]{1,2}|true|false|none|null|nil|self|this|const|let|async|await|return|import|type|class|def|func|if|for"
    r"|in|new|str|int|string|bool|list|dict|error|err|name|id|value|data|default|test|main|get|set|run|any|the|not|pub"
    r"|expect|testing|version|window|script|context|models|packages|internal|public|private|warning"
    r"|glob|grep|read|edit|write|bash|task|execute|\w+cas(?:e|ing)"
)
"""Words that any code has, an agent's own tools, and the names of styles."""
_OPENS_CODE = r"^(?:import|from|use|using|async|await|export|return|const|let|pub|def|class|type|new|as|if|for|raise) "
_NO_CODE = r'^[^\x21-\x7e]|^["/*-]|^\$[^t]|^[a-z][\w-]* [a-z<-]|^[\w.]+(?:[ :-][\w.]+)+:?$|^[A-Z_\d]+(?:=|$)|/'
"""Prose, a route, a flag, a command, a name with dashes, or a setting."""
_TELLING = r"\b(?:\w*(?:[a-z][A-Z]|\w_|_\w)\w*|[A-Z]\w{4,}|(?<![\w:-])[a-z]\w{5,}(?![\w:=-]| [=:]))\b"
"""A name of several words, or a long one that is no key."""


def commands(held: list[str]) -> Strings:
    found = (command for span in held if spans.is_command(span) for command in spans.commands(span))
    general = (_up_to_a_sample(command) for command in found if not command.startswith("cd "))
    return tuple(filter(None, general))


def _up_to_a_sample(command: str) -> str:
    words = command.split(" ")
    samples = (at for at, word in enumerate(words) if has(rf"{STANDS_IN}|[\"'\\*]|[=/]$|^[A-Z]{{3,}}$", word))
    end = next(samples, len(words))
    # A program without its subcommand says too little.
    return " ".join(words[:end]) if end == len(words) or end > 1 else ""


def flags(held: list[str]) -> Strings:
    """A flag of one letter means something else to every program."""
    found = (rx(r"--?[a-z][a-z][\w-]+(?=$|[ =])").match(span) for span in held)
    return tuple(one[0] for one in found if one and not has(rf"^--(?:help|version)$|{STANDS_IN}", one[0]))


def globs(held: list[str]) -> Strings:
    # From the project's root, as no route has a file's ending.
    held = [rx(r"^/(?=(?!tmp|etc|usr|var|home|opt)\w+/.*\.\w+$|\w+\.md$)").sub("", span) for span in held]
    paths = (span for span in held if spans.is_path(span) and not spans.is_command(span) and not has("^/|^N/A$", span))
    found = filter(None, (spans.glob(_as_a_glob(path)) for path in paths))
    # A rule may name a file from the folder that it is speaking of.
    return tuple(f"**/{one}" if "/" in one.strip("/") and one[0] != "*" else one for one in found)


def documents(held: list[str]) -> Strings:
    """Those that the client does not load by itself."""
    return tuple(one for one in globs(held) if has(r"(?<!^AGENTS)(?<!^CLAUDE)(?<!\*)\.md$", one))


def places(held: list[str]) -> Strings:
    """Folders and patterns. One file's name more often says where to look."""
    return tuple(one for one in globs(held) if has(r"\w", one) and has(r"/$|\*", one.removeprefix("**/")))


def _as_a_glob(path: str) -> str:
    """A folder such as `.pr/` is no file ending."""
    *folders, name = path.split("/")
    return "/".join([*(one if one.startswith(".") else _as_a_pattern(one) for one in folders), _as_a_pattern(name)])


def _as_a_pattern(name: str) -> str:
    if has(r"^\.(?!env|git|claude|cursor|vscode|\w+rc$|\w+(?:ignore|config)$)(?:[a-z]{1,4}|[\w-]+\.[jt]sx?)$", name):
        return f"*{name}"
    _, dot, ending = name.partition(".")
    return f"*{dot}{ending}" if has(STANDS_IN, name) and name != "..." else name


def names(held: list[str], *, libraries: bool = False) -> Strings:
    """A plain word could be in any code, unless the order shows it to be a library's name."""
    code = (span for span in held if not span.startswith('"') and (not spans.is_path(span) or span.startswith("@")))
    found = (rx(rf"(?:await |new )?({_NAME})(?<![_-])(?:$|[(\[<!/])").match(span) for span in code)
    marked = (one[1] for one in found if one and (libraries or not rx("[a-z]+").fullmatch(one[0])))
    real = (name for name in marked if not rx(_SHOWS_NOTHING).fullmatch(name) and not has(STANDS_IN, name))
    # Code seldom spells out the whole path of a name.
    return tuple(name.rpartition(".")[2] if name.count(".") > 2 and "/" not in name else name for name in real)


def typed(held: list[str]) -> Strings:
    """Commands of programs that nobody knows, where the order shows that they are run."""
    found = (rx(r"[a-z][\w-]+(?: (?:[a-z][\w:-]*|--?[a-z][\w-]*)(?= |$)){1,3}").match(span) for span in held)
    return tuple(filter(None, (_up_to_a_sample(one[0]) for one in found if one and not has(_OPENS_CODE, one[0]))))


def keywords(held: list[str]) -> Strings:
    """The most telling name in each piece of code: `createMock` in `$this->createMock(Mailer::class)`."""
    code = (span for span in held if not has(_NO_CODE, span) and not spans.is_path(span) and not spans.is_command(span))
    heads = (rx(r"(?<=\w)(?:\(|: ).*|(?<!^)<[^<>]*>").sub("", span) for span in code)
    words = (max(rx(_TELLING).findall(head), key=len, default="") for head in heads)
    return tuple(one for one in words if one and not rx(_SHOWS_NOTHING).fullmatch(one) and not has(STANDS_IN, one))


def pieces(held: list[str]) -> Strings:
    """Code that is more than a name and is the same wherever it stands, such as `import typing as t`."""
    code = (span for span in held if not spans.is_path(span) and not spans.is_command(span))
    modules = (rx(r"""^import .* from ['"]([^'"]+).*|;$""").sub(r"\1", span) for span in code)
    return tuple(one for one in modules if rx(_A_PIECE).fullmatch(one) and not has(STANDS_IN, one))
