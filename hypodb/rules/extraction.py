"""Walk the blocks of a file and collect its rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hypodb.rules.blocks import Block, Fence, Heading, Item, Items, Paragraph, Table, parse_blocks
from hypodb.rules.context import Context, Topic, clean_label, is_condition, under_heading, under_lead_in
from hypodb.rules.fences import commands_in, format_in, holds_prose
from hypodb.rules.grammar import Force, force_of, is_reference, shape
from hypodb.rules.markup import Source
from hypodb.rules.passages import Setting, is_allowance, is_exception, passages
from hypodb.rules.prose import CJK, CODE_SPAN, Prose, Span
from hypodb.rules.statements import statement_of, stem_of
from hypodb.rules.tables import row_statement

_HTML = frozenset({"a", "b", "i", "p", "u", "em", "strong", "div", "span", "details", "summary", "ul", "ol", "li"})
_CHOICE = re.compile(r"\b(?:one of|either|types?|prefix(?:es)?|formats?|scopes?|names|labels|values|order)\b")
_POINTS_ON = re.compile(r"\b(?:following|these|below)\b|以下|次の")
_HEADING_RULE = re.compile(r"(?:never|always|do not|don't|avoid|prefer|no) \S+ \S")


@dataclass
class Found:
    """A rule, with the parts of the file that state it."""

    statement: str
    headings: tuple[str, ...]
    spans: list[Span]
    holder: Span | None = None
    """The list item that has no purpose once all the rules in it are gone."""


def find_rules(source: Source) -> list[Found]:
    walker = _Walker(source)
    walker.document(parse_blocks(source))
    return sorted(walker.found, key=lambda found: found.spans[0])


@dataclass
class _Walker:
    source: Source
    found: list[Found] = field(default_factory=list)

    def document(self, blocks: Sequence[Block]) -> None:
        stack: list[tuple[int, Context]] = []
        for heading, body in _sections(blocks):
            context = Context()
            if heading:
                stack = [(level, outer) for level, outer in stack if level < heading.level]
                context = under_heading(stack[-1][1] if stack else context, heading.prose.text)
                # A title such as "Development Guidelines" says nothing about any one section below it.
                is_title = heading.level == 1 and not context.ban
                stack.append((heading.level, replace(context, topic=Topic.UNKNOWN) if is_title else context))
            before = len(self.found)
            self._blocks(body, context)
            if heading and len(self.found) == before:
                self._heading(heading, body, context)

    def _heading(self, heading: Heading, body: Sequence[Block], context: Context) -> None:
        """A heading is the rule when nothing below it is."""
        label = clean_label(heading.prose.text)
        fence = next((block for block in body if isinstance(block, Fence)), None)
        if fence and re.match(r"before|after", shape(label)) and (commands := commands_in(fence)):
            self._add(f"{context.condition}, run: {_listed(commands)}", context, [fence.span])
        elif _HEADING_RULE.match(shape(label)) and not context.ban and context.topic is not Topic.EXAMPLES:
            self._add(label, replace(context, trail=context.trail[:-1]), [heading.span])

    def _blocks(self, blocks: Sequence[Block], outer: Context, item: Item | None = None, vote: bool = False) -> None:
        led: Context | None = None
        previous: list[Found] = []
        for index, block in enumerate(blocks):
            context = self._tagged(led or outer, block) if item is None else led or outer
            if isinstance(block, Paragraph):
                following = blocks[index + 1] if index + 1 < len(blocks) else None
                if previous and is_exception(block.prose.text):
                    _extend(previous, block.prose.text, block.span)
                    continue
                opens = item is not None and index == 0
                tagged = item is None and block.row in self.source.tags and bool(context.ban) and not outer.ban
                before = len(self.found)
                below = self._paragraph(block, following, Setting(context, opens or tagged, vote and opens))
                previous = self.found[before:]
                keeps = led is not None and isinstance(following, Paragraph) and block.row + 1 == following.row
                led = below or (led if keeps else None)
                continue
            before = len(self.found)
            if isinstance(block, Items):
                self._items(block, context, previous if item or led else [])
            elif isinstance(block, Table):
                self._table(block, context)
            elif isinstance(block, Fence):
                self._fence(block, context, previous)
            previous = self.found[before:] or previous
            led = None

    def _tagged(self, context: Context, block: Block) -> Context:
        for name in self.source.tags.get(block.row, ()):
            label = name.replace("_", " ").replace("-", " ")
            if name not in _HTML and label not in context.trail:
                context = under_heading(context, label)
        return context

    def _paragraph(self, block: Paragraph, following: Block | None, setting: Setting) -> Context | None:
        """Collect a paragraph's rules. If it leads into the next block, give the context that it sets."""
        last = list(block.prose.sentences())[-1]
        runs = passages(block.prose, setting)
        ends_in_rule = bool(runs) and runs[-1][-1].span == last.span
        below = None
        if following and _leads_in(block.prose, last, following, setting.listed):
            below = self._context_below(last, setting, ends_in_rule)
            complete = ends_in_rule and _stands_as_rule(last, following, below, setting.context)
            if ends_in_rule and not complete:
                runs[-1].pop()
            if completion := _completion(last, following, below):
                self._runs(runs[:-1] if complete else runs, block, setting)
                run = runs[-1] if complete else [last]
                text = _text(run).rstrip(":：. ") + completion
                if complete or below.topic is not Topic.FACTS:
                    self._add(statement_of(text, setting.context, False), setting.context, [_span(run), following.span])
                return replace(below, topic=Topic.EXAMPLES)
        self._runs(runs, block, setting)
        return below

    def _context_below(self, lead_in: Prose, setting: Setting, is_rule: bool) -> Context:
        context = setting.context
        if setting.listed and is_rule and not lead_in.text.endswith(":"):
            # What stands under a finished rule explains it.
            context = replace(context, ban="", stem="", tail="", topic=Topic.UNKNOWN)
        below = under_lead_in(context, lead_in.text)
        if not below.ban and (stem := stem_of(clean_label(lead_in.text), below)) and below.topic is not Topic.FACTS:
            below = replace(below, stem=stem)
        return below

    def _runs(self, runs: list[list[Prose]], block: Paragraph, setting: Setting) -> None:
        for run in filter(None, runs):
            entry = setting.listed and run[0].span[0] == block.prose.span[0]
            statement = statement_of(_text(run).rstrip(":："), setting.context, entry)
            self._add(statement, setting.context, [_span(run)])

    def _items(self, block: Items, context: Context, parents: list[Found]) -> None:
        openings = [_opening(item) for item in block.items]
        orders = sum(force_of(text) >= Force.IMPERATIVE and not is_reference(text) for text in openings)
        vote = orders * 2 >= len(openings) and orders > 0
        previous: list[Found] = []
        for item, opening in zip(block.items, openings, strict=True):
            if (parents or previous) and (is_exception(opening) or (parents and is_allowance(opening))):
                _extend(parents[-1:] or previous[-1:], _all_text(item), item.span)
                continue
            before = len(self.found)
            self._blocks(item.children, context, item, vote or item.checkbox)
            previous = self.found[before:]
            for found in previous:
                found.holder = found.holder or item.span

    def _table(self, table: Table, context: Context) -> None:
        for row in table.rows:
            if statement := row_statement(table.header, row.cells, context):
                self._add(statement_of(statement, context, False), context, [row.span])

    def _fence(self, fence: Fence, context: Context, previous: list[Found]) -> None:
        if context.topic in (Topic.EXAMPLES, Topic.FACTS) or context.fenced or not holds_prose(fence):
            return
        inner = parse_blocks(self.source, fence.row + 1, self.source.row_of(fence.span[1]))
        self._blocks(inner, replace(context, fenced=True, stem="", topic=Topic.RULES))

    def _add(self, statement: str, context: Context, spans: list[Span]) -> None:
        self.found.append(Found(statement, context.trail, spans))


def _sections(blocks: Sequence[Block]) -> list[tuple[Heading | None, list[Block]]]:
    sections: list[tuple[Heading | None, list[Block]]] = [(None, [])]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections


def _leads_in(prose: Prose, last: Prose, following: Block, listed: bool) -> bool:
    if last.text.endswith((":", "：")):
        return True
    if isinstance(following, Paragraph):
        return False
    if isinstance(following, Items) and (listed or (prose.text == last.text and not last.text.endswith("."))):
        return True
    return prose.strong >= len(prose.text) or bool(_POINTS_ON.search(shape(last.text)))


def _stands_as_rule(lead_in: Prose, following: Block, below: Context, context: Context) -> bool:
    """Whether a lead-in says something of its own, besides introducing what follows."""
    label = clean_label(lead_in.text)
    force = force_of(label)
    if isinstance(following, Fence):
        return force >= Force.IMPERATIVE
    if (below.ban, below.stem) != (context.ban, context.stem) and (below.ban or below.stem):
        return False
    if lead_in.text.endswith((":", "：")) or lead_in.strong >= len(lead_in.text):
        return force is Force.BINDING or (force is Force.IMPERATIVE and len(label.split()) > 3)
    return force > Force.NONE or len(label.split()) > 4


def _completion(lead_in: Prose, following: Block, below: Context) -> str | None:
    """The commands or choices below a lead-in, as the end of its sentence."""
    label = clean_label(lead_in.text)
    shaped = shape(label)
    if below.topic is Topic.EXAMPLES:
        return None
    if isinstance(following, Fence):
        commands = commands_in(following)
        directs = force_of(label) is Force.BINDING or bool(re.search(r"\b(?:before|after|whenever)\b|前|后|後", shaped))
        if commands and directs and is_condition(label) and force_of(f"{label} `x`") < Force.IMPERATIVE:
            return f", run: {_listed(commands)}"
        if commands and directs:
            return f": {_listed(commands)}"
        template = format_in(following)
        return f": `{template}`" if template and force_of(label) >= Force.IMPERATIVE else None
    if (
        isinstance(following, Items)
        and not below.ban
        and _CHOICE.search(shaped)
        and force_of(label) >= Force.IMPERATIVE
    ):
        choices = [CODE_SPAN.match(_opening(item)) for item in following.items]
        if all(choices) and not re.search(r"\brun\b", shaped):
            return ": " + ", ".join(choice[0] for choice in choices if choice)
    return None


def _extend(rules: list[Found], exception: str, span: Span) -> None:
    for found in rules:
        stop = "" if found.statement.endswith((".", "!", "。")) else "."
        found.statement += f"{stop} {exception.rstrip(':')}"
        found.spans.append(span)


def _opening(item: Item) -> str:
    first = item.children[0] if item.children else None
    return next(first.prose.sentences()).text if isinstance(first, Paragraph) else ""


def _all_text(block: Block) -> str:
    if isinstance(block, Item):
        return " ".join(filter(None, map(_all_text, block.children)))
    if isinstance(block, Items):
        return "; ".join(map(_all_text, block.items))
    return block.prose.text if isinstance(block, Paragraph) else ""


def _text(run: list[Prose]) -> str:
    return re.sub(rf"(?<=[。！？]) (?=[{CJK}])", "", " ".join(sentence.text for sentence in run))


def _span(run: list[Prose]) -> Span:
    return run[0].span[0], run[-1].span[1]


def _listed(commands: list[str]) -> str:
    return ", ".join(f"`{command}`" for command in commands)
