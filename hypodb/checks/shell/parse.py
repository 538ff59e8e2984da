"""A command line as the programs that it starts, in order."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hypodb.checks.grammars import compiled_half
from hypodb.checks.shell import wrappers
from hypodb.checks.shell.argv import Argv, read_argv
from hypodb.checks.shell.folders import Folder

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

UNKNOWN = "\ufffc"
"""Stands in a word for an expansion, whose value the command line does not show."""

_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion", "process_substitution")
_MAX_DEPTH = 4


class Invocation(NamedTuple):
    text: str
    layers: tuple[Argv, ...]
    """The program as typed, then each one that it wraps."""
    raw: wrappers.Words
    stdin: str = ""
    writes: tuple[str, ...] = ()
    """The files that its output is redirected to."""
    piped_from: str = ""
    """The program before it in a pipeline."""
    settings: tuple[str, ...] = ()
    """Each `NAME=value` that is set for it alone."""
    subshells: tuple[int, ...] = ()
    """Where each one around it starts, from the outermost. A `cd` ends with its subshell."""
    folder: Folder = Folder()
    """The root, until an episode's timeline says otherwise."""

    @property
    def argv(self) -> Argv:
        return self.layers[-1]

    def files(self, names: Iterable[str]) -> list[str]:
        """Those of the names that lie in the checkout, as paths from its root."""
        return list(filter(None, (self.folder.file(name) for name in names if name[:1] not in ("", UNKNOWN))))


@lru_cache(maxsize=4096)
def invocations(line: str, depth: int = 0) -> tuple[Invocation, ...]:
    found: list[Invocation] = []
    for node, subshells in _commands(_parser().parse(line.encode(errors="replace")).root_node):
        parts = [node.child_by_field_name("name"), *node.children_by_field_name("argument")]
        words = tuple(_word(part) for part in parts if part)
        if not words or not words[0]:
            continue
        words += _inputs(node) if words == ("cat",) else ()
        layers = wrappers.layers(words)
        stdin, writes = _redirections(node)
        piped = node.parent and node.parent.type == "pipeline" and node.prev_named_sibling
        feeder = _text(piped).partition(" ")[0] if piped else ""
        settings = [_text(child) for child in node.children if child.type == "variable_assignment"]
        settings += words[1 : len(words) - len(layers[-1])] if words[0] in ("env", "cross-env") else ()
        unquoted = tuple(re.sub("[\"']", "", one) for one in settings)
        programs = tuple(map(read_argv, layers))
        found.append(Invocation(_text(node), programs, words, stdin, writes, feeder, unquoted, subshells))
        if depth < _MAX_DEPTH and (script := wrappers.script_of(layers[-1], stdin)):
            # What wraps the shell wraps each command in it.
            found.extend(
                one._replace(
                    layers=programs[:-1] + one.layers,
                    settings=unquoted + one.settings,
                    subshells=(*subshells, node.start_byte, *one.subshells),
                )
                for one in invocations(script, depth + 1)
            )
    return tuple(found)


@cache
def _parser() -> "Parser":
    import tree_sitter

    return tree_sitter.Parser(tree_sitter.Language(compiled_half("tree_sitter_bash").language()))


def _commands(root: "Node") -> Iterator[tuple["Node", tuple[int, ...]]]:
    pending: list[tuple[Node, tuple[int, ...]]] = [(root, ())]
    while pending:
        node, subshells = pending.pop()
        if node.type in ("subshell", "command_substitution") or (node.type == "list" and _is_in_background(node)):
            subshells = (*subshells[-_MAX_DEPTH:], node.start_byte)
        elif node.type == "command":
            yield node, subshells
        # Defining a function runs nothing.
        if node.type != "function_definition":
            pending.extend((child, subshells) for child in reversed(node.named_children))


def _is_in_background(node: "Node") -> bool:
    whole = node.parent if node.parent and node.parent.type == "redirected_statement" else node
    return whole.next_sibling is not None and whole.next_sibling.type == "&"


def _redirects(command: "Node") -> list["Node"]:
    # The grammar hangs a redirection on the whole chain, though it belongs to the chain's last command.
    node = command
    while node.parent and node.parent.type in ("list", "pipeline") and node.parent.end_byte == node.end_byte:
        node = node.parent
    redirects = list(command.children_by_field_name("redirect"))
    if node.parent and node.parent.type == "redirected_statement":
        redirects += node.parent.children_by_field_name("redirect")
    return redirects + [inner for outer in redirects for inner in outer.children_by_field_name("redirect")]


def _inputs(command: "Node") -> wrappers.Words:
    inputs = (one for one in _redirects(command) if one.type == "file_redirect" and _text(one).startswith("<"))
    return tuple(_word(source) for one in inputs if (source := one.child_by_field_name("destination")))


def _redirections(command: "Node") -> tuple[str, tuple[str, ...]]:
    redirects = _redirects(command)
    stdin = "".join(_text(part) for one in redirects for part in one.children if part.type == "heredoc_body")
    outputs = (one for one in redirects if one.type == "file_redirect" and re.match(r"[12&]?>(?!&)", _text(one)))
    return stdin, tuple(_word(target) for one in outputs if (target := one.child_by_field_name("destination")))


def _word(node: "Node") -> str:
    text = _text(node)
    if node.type in ("command_name", "concatenation"):
        return "".join(map(_word, node.children))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "ansi_c_string":
        return text[2:-1].replace("\\n", "\n").replace("\\'", "'")
    if node.type == "string":
        return _quoted(node)
    if node.type in _EXPANSIONS:
        here = re.fullmatch(r"\$\(\s*cat\s*<<-?\s*['\"]?(\w+)['\"]?\n(.*)\n[ \t]*\1\s*\)", text.strip(), re.DOTALL)
        return here[2] if here else UNKNOWN
    return re.sub(r"\\(.)", r"\1", text)


def _quoted(node: "Node") -> str:
    source, start = node.text or b"", node.start_byte
    pieces, at = [], 1
    for child in (child for child in node.named_children if child.type in _EXPANSIONS):
        pieces += [_unescape(source[at : child.start_byte - start]), _word(child)]
        at = child.end_byte - start
    return "".join(pieces) + _unescape(source[at:-1])


def _unescape(text: bytes) -> str:
    return re.sub(r'\\([$`"\\])', r"\1", text.decode(errors="replace"))


def _text(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")
