"""An autoimprove config: weighted parts, areas to improve, and files to leave alone."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from markdown_it import MarkdownIt

from hypodb.errors import HypodbError
from hypodb.optimize.score import Part
from hypodb.optimize.settings import Settings, Style
from hypodb.text import figure, shorten

CONFIG = ".claude/autoimprove/config.md"
WEIGHT = r"\(\s*(\d+(?:\.\d+)?)\s*(?:pts?|points?)\b[^)]*\)"
_AMOUNT = r"(\d+(?:\.\d+)?)"
_WAYS = (
    'Give it "Error pattern: `grep -c PATTERN`" with "Penalty: N pts per error", or "Success pattern: exit code 0", '
    'or "Formula: (passed / total) * N", or let it print its points and say "Score: the number printed".'
)


@dataclass
class _Section:
    title: str
    commands: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)

    def setting(self, *names: str) -> str | None:
        found = (re.match(rf"\W*(?:{'|'.join(names)})[^:`]*:[*_\s]*(.*)", line, re.IGNORECASE) for line in self.lines)
        return next((match[1].strip() for match in found if match), None)


def read_config(text: str, name: str, *, scored: bool = True) -> Settings:
    """Where the user gives a metric of their own, the parts are not `scored` and need not make sense."""
    sections = list(_sections(text))
    parts = tuple(_part(section, name) for section in sections if scored and re.search(WEIGHT, section.title))
    if scored and abs((total := sum(part.points for part in parts)) - 100) > 0.5:
        remedy = "Give each a heading such as `### Tests (30 pts)`, and make them add up to 100."
        raise HypodbError(f"The parts of {name} add up to {figure(total)} points", remedy)

    def items(title: str) -> list[str]:
        return [item for one in sections if re.search(title, one.title, re.IGNORECASE) for item in one.items]

    banned = items(r"\b(?:never|not|don't)\b.*\b(?:modif|touch|edit|chang)|protected|off.limits|read.only")
    return Settings(
        style=Style.AUTOIMPROVE,
        parts=parts,
        areas=tuple(items(r"\bareas?\b|what to improve")),
        protect=tuple(path for item in banned for path in _paths(item)),
        stack=" / ".join(item.partition(":")[2].strip(" *") or item for item in items(r"\bstack\b")),
        source=name,
    )


def _sections(text: str) -> Iterator[_Section]:
    """A heading with no weight takes in the sections under it."""
    section, level, depth, tokens = _Section(""), 9, 0, MarkdownIt().parse(text)
    for at, token in enumerate(tokens):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if token.type == "heading_open":
            title, own = tokens[at + 1].content, int(token.tag[1])
            if own <= level or level == 1 or re.search(WEIGHT, title):
                yield section
                section, level = _Section(title), own
        elif token.type in ("fence", "code_block"):
            section.commands.append(token.content.strip())
        elif token.type == "inline" and tokens[at - 1].type != "heading_open":
            section.lines += token.content.splitlines()
            section.items += [" ".join(token.content.split())] if depth else []
    yield section


def _paths(item: str) -> list[str]:
    """A note may follow the names."""
    names = re.split(r"\s+(?:\(|#|[-–—]+\s)|:\s", item)[0]
    return re.findall(r"`([^`]+)`", names) or [
        word.split()[0] for word in re.split(r",\s+| and ", names) if word.split()
    ]


def _part(section: _Section, config: str) -> Part:
    weight = re.search(WEIGHT, section.title)
    assert weight
    name = section.title[: weight.start()].strip(" *_") or "part"
    inline = re.fullmatch(r"`(.+)`", section.setting("command") or "")
    if len(section.commands) != 1 and not inline:
        raise HypodbError(f'{config}: "{name}" needs one command', "Put it in one fenced block under the heading.")
    part = Part(name, float(weight[1]), inline[1] if inline else section.commands[0], "")
    if not (scored := _scoring(section, part)):
        raise HypodbError(f'{config}: the scoring of "{shorten(name, 40)}" is prose, or is missing', _WAYS)
    return replace(
        scored,
        without_tests=_fallback(section, "fallback if no tests"),
        without_program=_fallback(section, "fallback if .* not (?:installed|found)"),
    )


def _fallback(section: _Section, name: str) -> float | None:
    found = re.match(rf"`?{_AMOUNT}", section.setting(name) or "")
    return float(found[1]) if found else None


def _scoring(section: _Section, part: Part) -> Part | None:
    if (penalty := section.setting("penalty")) is not None:
        each = re.fullmatch(rf"-?{_AMOUNT} ?(?:pts?|points?)? (?:per|for each|each)\b[^\d(]*(?:\(.*\b0\))?\.?", penalty)
        pattern = section.setting("error pattern")
        grep = () if pattern is None else _grep(pattern)
        return replace(part, kind="penalty", penalty=float(each[1]), grep=grep) if each and grep is not None else None
    formula, parse = section.setting("formula", "score", "scoring"), section.setting("parse pattern")
    if formula is not None:
        if re.fullmatch(r"the number printed\.?", formula, re.IGNORECASE):
            return replace(part, kind="printed")
        share = re.fullmatch(rf"`?\(? ?pass(?:ed|ing) ?/ ?total ?\)? ?[*x×] ?{_AMOUNT}`?\.?", formula, re.IGNORECASE)
        return replace(part, kind="tests") if share and float(share[1]) == part.points else None
    if parse is not None:
        return replace(part, kind="tests") if re.search(r"\bpass", parse, re.IGNORECASE) else None
    success = section.setting("success") or ""
    if re.fullmatch(r"`?exits?(?: (?:code|status|with))*[ =]+0`?\.?", success, re.IGNORECASE):
        return replace(part, kind="success")
    return replace(part, kind="success", grep=grep) if (grep := _grep(success)) else None


def _grep(said: str) -> tuple[str, ...] | None:
    """The arguments of a plain `grep -c PATTERN`, or of a pattern in backticks. The text is never run."""
    quoted = re.fullmatch(r"`([^`]+)`(?: \(.*\))?\.?|(e?grep .*)", said)
    if not quoted:
        return None
    text = quoted[1] or quoted[2]
    if not re.match(r"e?grep ", text):
        return ("-E", "-e", text)
    try:
        program, *words = shlex.split(text)
    except ValueError:
        return None
    flags = [word for word in words if re.fullmatch(r"-[ciwxEFP]+", word)]
    patterns = [word for word in words if word not in flags and word not in ("-e", "--")]
    return (*(["-E"] if program == "egrep" else []), *flags, "-e", patterns[0]) if len(patterns) == 1 else None
