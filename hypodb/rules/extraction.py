"""Walk the blocks of a file and collect its rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from hypodb.rules.ban_reach import BanReach
from hypodb.rules.blocks import (
    Block,
    Fence,
    Heading,
    Items,
    Paragraph,
    Table,
    only_text,
    opening_of,
    paragraph_text,
    parse_blocks,
    text_of,
)
from hypodb.rules.caveats import MOST, Caveat, caveats_in
from hypodb.rules.context import Context, clean_label, goes_past_a_ban, unclear, under_heading
from hypodb.rules.fences import commands_in, format_in, holds_prose, listed, means_in, routines_in
from hypodb.rules.frames import Frame
from hypodb.rules.grammar import Force, force_of, is_reference, shape
from hypodb.rules.implied import gate_of, implied_rule
from hypodb.rules.leadins import LeadIn, lead_in
from hypodb.rules.nesting import are_banned_deeds, goes_on, interrupts, names_its_parts, renested
from hypodb.rules.passages import Setting, is_advice, is_allowance, is_exception, passages, shared_label
from hypodb.rules.prose import CJK, Prose, Span
from hypodb.rules.source import Source
from hypodb.rules.statements import has_own_ban, statement_of, upper_first
from hypodb.rules.tables import has_tiers, is_filled, left_out, row_statement
from hypodb.rules.topics import Topic
from hypodb.rules.unfinished import ending_of
from hypodb.rules.weakening import leave_after, leave_before, leave_below, leave_for_all, other_way_after, qualifies

_HTML = frozenset({"a", "b", "i", "p", "u", "em", "strong", "div", "span", "details", "summary", "ul", "ol", "li"})
_SHOWS_SAMPLE = re.compile(r"\b(?:good|bad|wrong|right|correct|template|output|format|prompts?|message)\b", re.I)
_TICKS = ("✅", "✓", "✔", "👍", ":white_check_mark:", ":heavy_check_mark:")
_POINTS_BELOW = re.compile(r"\b(?:this|these|following)\b")
_SAYS_WHERE = re.compile(r"(?i)(?:run (?:these |this )?)?(?:from|in|at) (?:the )?(?:repo\w*|project|workspace) root:")
_ADVISES = re.compile(r"(?:Always|Keep|Prefer|Ensure|Follow|Preserve|Maintain) (?!\w+ing\b)")
_HEADING_RULE = re.compile(r"(?:never|always|do not|don't|avoid|prefer) \S+ \S")
_HEADING_CHOICE = re.compile(r"use \S+,? (?:not|never|instead of|rather than) \S+$")


@dataclass
class Found:
    """A rule, with the parts of the file that state it."""

    statement: str
    headings: tuple[str, ...]
    spans: list[Span]
    holder: Span | None = None
    """The list item that has no purpose once all the rules in it are gone."""
    unless: str = ""
    """The words before its list or table that weaken every entry."""
    caveats: Sequence[Caveat] = ()
    """Those of the whole file."""
    means: tuple[str, ...] = ()


def find_rules(source: Source) -> list[Found]:
    walker = _Walker(source)
    walker.document(parse_blocks(source))
    return sorted(walker.found, key=lambda found: found.spans[0])


@dataclass
class _Walker:
    source: Source
    found: list[Found] = field(default_factory=list)
    caveats: list[Caveat] = field(default_factory=list)

    def document(self, blocks: Sequence[Block]) -> None:
        stack: list[tuple[int, Context]] = []
        opening_ban = None
        titles = list(takewhile(lambda one: one.level == 1, (one for one in blocks if isinstance(one, Heading))))
        for heading, body in _sections(blocks):
            context = Context()
            if heading:
                stack = [(level, outer) for level, outer in stack if level < heading.level]
                context = under_heading(stack[-1][1] if stack else context, heading.prose.text)
                context = unclear(context) if opening_ban and context.frame is opening_ban else context
                # A title such as "Sample App" or "Guidelines" says nothing about any one section below it.
                is_title = heading in titles[:2] and not context.frame
                stack.append((heading.level, replace(context, topic=Topic.UNKNOWN) if is_title else context))
                context = stack[-1][1] if context.topic is Topic.EXAMPLES else context
            before = len(self.found)
            self._blocks(body, context)
            # After a top heading with bans of its own, the file may go on to other matters.
            if heading and heading.level == 1:
                opening_ban = context.frame if context.bans and len(self.found) > before else None
            if heading and len(self.found) == before and context.topic is not Topic.EXAMPLES:
                self._heading(heading, body, context)

    def _heading(self, heading: Heading, body: Sequence[Block], context: Context) -> None:
        """A heading is the rule when nothing below it is."""
        label = clean_label(heading.prose.text)
        shaped = shape(label)
        body = (
            body[1:] if body and isinstance(body[0], Paragraph) and _SAYS_WHERE.fullmatch(body[0].prose.text) else body
        )
        fence = body[0] if body and isinstance(body[0], Fence) else None
        if fence and shaped.startswith(("before ", "after ")) and (commands := commands_in(fence)):
            self._add(f"{context.condition or label}, run: {listed(commands)}", context, [fence.span])
        elif fence and (moment := gate_of(label, fence.lines)) and (commands := commands_in(fence)):
            self._add(f"{moment.capitalize()}, run: {listed(commands)}", context, [fence.span])
        elif fence and "commit" in shaped and (template := format_in(fence)):
            self._add(f"{label}: `{template}`", context, [fence.span])
        elif (_HEADING_RULE.match(shaped) or _HEADING_CHOICE.match(shaped)) and not _POINTS_BELOW.search(shaped):
            rule = self._add(label, replace(context, trail=context.trail[:-1]), [heading.span])
            if body and isinstance(body[0], Paragraph) and is_exception(body[0].prose.text):
                rule.unless = body[0].prose.text.rstrip(".")

    def _blocks(self, blocks: Sequence[Block], outer: Context, item: Setting | None = None) -> None:
        """`item` is the setting of the first paragraph, where the blocks are the content of a list item."""
        led: Context | None = None
        previous: list[Found] = []
        excepting = False
        blocks = renested(blocks)
        of_last_list: Context | None = None
        reach = BanReach(self.source, blocks)
        is_all_bans = not item and are_banned_deeds(blocks, outer)
        for index, block in enumerate(blocks):
            if led and led.bans and interrupts(blocks, index):
                continue
            if isinstance(block, Items):
                led = of_last_list = led or (of_last_list if goes_on(blocks, index) else None)
            outer = unclear(outer) if outer.bans and outer.after_entries and reach.is_ruled_off(index) else outer
            led = reach.context_at(index, led, outer)
            context = self._tagged(led or outer, block)
            before = len(self.found)
            if isinstance(block, Paragraph) and not context.bans and len(self.caveats) < MOST:
                self.caveats += caveats_in(block.prose, context.trail)
            text = paragraph_text(block)
            if previous and (excepting or (text and qualifies(text, previous[-1].statement))):
                _extend(previous, block)
                excepting, led = text.endswith(":"), None
                continue
            if isinstance(block, Paragraph):
                tagged = not outer.bans and block.row in self.source.tags
                # A later paragraph may be another ban, or the remedy for the first.
                context = unclear(context) if is_all_bans and index else context
                framed = context.bans and (led is not None or tagged or is_all_bans)
                setting = replace(item, context=context) if item and index == 0 else Setting(context, framed)
                led = self._paragraph(block, blocks[index + 1] if index + 1 < len(blocks) else None, setting)
                previous = self.found[before:]
                continue
            if isinstance(block, Items):
                belongs_above = item or led or is_exception(opening_of(block.items[0]))
                self._items(block, context, previous if belongs_above else [])
            elif isinstance(block, Table) and has_tiers(block):
                self._tiers(block, context)
            elif isinstance(block, Table):
                self._table(block, context)
            elif isinstance(block, Fence):
                self._fence(block, context)
                _weaken([one for one in previous[-1:] if one.spans[-1] == block.span], other_way_after(blocks, index))
                if previous and self._stands_just_above(previous[-1], block):
                    previous[-1].means = means_in(block, previous[-1].statement)
            if entries := self.found[before:]:
                _weaken(entries, leave_before(blocks, index) or leave_after(blocks, index))
            elif previous and self._leads_into(previous[-1], block):
                _finish(previous[-1], block)
            previous, led = entries or previous, None
            outer = replace(outer, after_entries=True) if outer.bans else outer

    def _stands_just_above(self, rule: Found, block: Block) -> bool:
        end, start = rule.spans[-1][1], block.span[0]
        return end <= start and not self.source.text_between(end, start).strip(" \n:*")

    def _leads_into(self, rule: Found, block: Block) -> bool:
        end = rule.spans[-1][1]
        return self._stands_just_above(rule, block) and ":" in self.source.text_between(end - 1, block.span[0])

    def _tagged(self, context: Context, block: Block) -> Context:
        for label in self.source.tags.get(block.row, ()):
            if label == "tr":
                return replace(context, topic=Topic.UNCLEAR)
            if label not in _HTML and label not in context.trail:
                context = under_heading(context, label)
        return context

    def _paragraph(self, block: Paragraph, following: Block | None, setting: Setting) -> Context | None:
        """Collect a paragraph's rules. If it leads into the next block, give the context that it sets."""
        context = setting.context
        runs = passages(block.prose, setting)
        lead = lead_in(block.prose, following, context, setting.listed) if following else None
        own = next((run for run in runs if lead and any(s.span == lead.sentence.span for s in run)), None)
        if lead and lead.ending and own is None and context.topic is not Topic.EXAMPLES:
            runs.append(own := [lead.sentence])
        label = shared_label(block.prose) if len(runs) > 1 and not context.frame else ""
        for run in runs:
            if not lead or not following or run is not own:
                self._run(run, block.prose, setting, label)
            elif lead.ending:
                self._run(run, block.prose, setting, label, lead).spans.append(following.span)
            elif kept := [sentence for sentence in run if lead.stands_alone or sentence.span < lead.sentence.span]:
                self._run(kept, block.prose, setting, label)
        if not runs and not lead and (statement := implied_rule(block.prose.text, context, setting.listed)):
            self._add(statement, context, [block.prose.span])
        return lead.below if lead else None

    def _run(self, run: list[Prose], whole: Prose, setting: Setting, label: str, lead: LeadIn | None = None) -> Found:
        text = _with_ending(run, lead) if lead else _text(run).rstrip(":：")
        start, end = run[0].span[0], run[-1].span[1]
        opens = start == whole.span[0]
        # A shared label belongs to no one rule, so it outlasts the removal of any.
        span = (whole.offsets[len(label)] if opens else start, end)
        statement = statement_of(text if opens else label + text, setting.context, opens and setting.frames(text))
        return self._add(statement, setting.context, [span])

    def _items(self, block: Items, context: Context, parents: list[Found]) -> None:
        openings = [opening_of(item) for item in block.items]
        setting = _list_setting(openings, context)
        previous: list[Found] = []
        first = len(self.found)
        some_are_wanted = context.bans and not all(opening.startswith(_TICKS) for opening in openings)
        has_a_no = context.frame == Frame("Avoid") and any(opening.startswith("No ") for opening in openings)
        for item, opening in zip(block.items, openings, strict=True):
            if leave := leave_for_all(opening):
                _weaken(self.found[first:], leave)
            if previous and not parents and qualifies(opening, previous[-1].statement):
                _extend(previous[-1:], item)
            elif parents and (is_exception(opening) or is_allowance(opening)):
                _extend([*parents[-1:], *(previous[-1:] if is_exception(opening) else [])], item)
            else:
                before = len(self.found)
                is_wanted = some_are_wanted and opening.startswith(_TICKS)
                own = replace(setting.context, frame=None) if is_wanted else setting.context
                # Among things to avoid, "No yarn" may be a rule or a fault, and so may the "Use pnpm" beside it.
                own = unclear(own) if has_a_no and opening.startswith("Use ") and not setting.self_worded else own
                self._blocks(item.children, own, replace(setting, checkbox=item.checkbox))
                previous = self.found[before:]
                for found in previous:
                    found.holder = found.holder or item.span
                if previous and names_its_parts(item):
                    _weaken(previous[:1], "only the parts that are listed below it")
                elif previous and previous[0].spans[0][0] < item.children[0].span[1]:
                    _weaken(previous[:1], leave_below(item, previous[0].statement))
                if setting.context.bans and goes_past_a_ban(only_text(item)):
                    setting = replace(setting, context=unclear(setting.context))

    def _table(self, table: Table, context: Context) -> None:
        for row in table.rows:
            if statement := row_statement(table.header, row.cells, context):
                found = self._add(statement_of(statement, context, entry=False), context, [row.span])
                found.unless = left_out(table.header, row.cells, statement, context)

    def _tiers(self, table: Table, context: Context) -> None:
        tiers = [under_heading(replace(context, frame=None), title) for title in table.header]
        for row in table.rows:
            for tier, cell in zip(tiers, row.cells, strict=False):
                if is_filled(cell) and tier.topic is not Topic.EXAMPLES:
                    text = cell if tier.frame or force_of(cell) else f"Always: {cell}"
                    self._add(statement_of(text, tier, entry=True), tier, [row.span])

    def _fence(self, fence: Fence, context: Context) -> None:
        if context.bans and re.search(r"\bcommands\b", context.trail[-1], re.IGNORECASE):
            self._banned_commands(fence, context)
        if context.topic is not Topic.EXAMPLES and not (context.bans or context.condition or context.fenced):
            self._routines(fence, context)
        if context.topic not in (Topic.RULES, Topic.UNKNOWN) or context.fenced or not holds_prose(fence):
            return
        if context.trail and _SHOWS_SAMPLE.search(context.trail[-1]):
            return
        inner = parse_blocks(self.source, fence.row + 1, self.source.row_of(fence.span[1]))
        frame = context.frame if context.bans else None
        self._blocks(inner, replace(context, fenced=True, frame=frame, topic=Topic.RULES))

    def _routines(self, fence: Fence, context: Context) -> None:
        for moment, commands, rows in routines_in(fence) if fence.language != "indented" else ():
            first, last = fence.row + 1 + rows[0], fence.row + 1 + rows[-1]
            span = (self.source.starts[first], self.source.starts[last] + len(self.source.lines[last]))
            self._add(f"{upper_first(moment)}, run: {listed(commands)}", context, [span])

    def _banned_commands(self, fence: Fence, context: Context) -> None:
        for command in commands_in(fence) if context.topic is Topic.RULES else ():
            rows = range(fence.row, self.source.row_of(fence.span[1]) + 1)
            for row in [row for row in rows if self.source.lines[row].split(" #")[0].strip(" $") == command][:1]:
                tail = context.frame.tail if context.frame else ""
                statement = statement_of(f"Do not run `{command}` {tail}".rstrip(), context, entry=False)
                self._add(statement, context, [(self.source.starts[row], self.source.starts[row + 1] - 1)])

    def _add(self, statement: str, context: Context, spans: list[Span]) -> Found:
        self.found.append(Found(statement, context.trail, spans, caveats=self.caveats))
        return self.found[-1]


def _sections(blocks: Sequence[Block]) -> list[tuple[Heading | None, list[Block]]]:
    sections: list[tuple[Heading | None, list[Block]]] = [(None, [])]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections


def _list_setting(openings: list[str], context: Context) -> Setting:
    """An entry is read in the light of its neighbours."""
    forces = [force_of(text) for text in openings if force_of(text) is Force.BINDING or not is_reference(text)]
    among_rules = (
        max(forces, default=Force.NONE) >= Force.IMPERATIVE and sum(map(bool, forces)) * 5 >= len(openings) * 2
    )
    if context.topic is Topic.FACTS and among_rules and (Force.BINDING in forces or any(map(is_advice, openings))):
        context = replace(context, topic=Topic.UNKNOWN)
    vague_ban = context.frame and context.frame.ban == "Avoid" and not context.frame.stem
    worded = vague_ban and any(force_of(text) is Force.BINDING and has_own_ban(text) for text in openings)
    if vague_ban and not worded and _is_mostly_advice(openings, context):
        context = unclear(context)
    return Setting(context, listed=True, among_rules=among_rules, self_worded=bool(worded))


def _is_mostly_advice(openings: list[str], context: Context) -> bool:
    """Among mistakes, one "always" shows that the remedies are listed too. Among things forbidden, it takes more."""
    advice = list(filter(_ADVISES.match, openings))
    of_mistakes = any(re.search(r"(?i)mistakes|pitfalls|anti-?patterns", label) for label in context.trail)
    return len(advice) * 2 > len(openings) or (of_mistakes and any(one.startswith("Always") for one in advice))


def _weaken(rules: list[Found], words: str) -> None:
    for found in rules:
        found.unless = found.unless or words


def _extend(rules: list[Found], exception: Block) -> None:
    for found in rules:
        stop = "" if found.statement.endswith((".", "!", "。", ":")) else "."
        found.statement += f"{stop} {text_of(exception)}".rstrip()
        found.spans.append(exception.span)


def _finish(rule: Found, block: Block) -> None:
    if ending := ending_of(rule.statement, block):
        rule.statement += f": {ending}"
        rule.spans.append(block.span)


def _with_ending(run: list[Prose], lead: LeadIn) -> str:
    """What a sentence leads into stands at the end of that sentence."""
    later = [one for one in run if one.span > lead.sentence.span]
    return _text(run[: len(run) - len(later)]).rstrip(":：.") + lead.ending + (f". {_text(later)}" if later else "")


def _text(run: list[Prose]) -> str:
    return re.sub(rf"(?<=[。！？]) (?=[{CJK}])", "", " ".join(sentence.text for sentence in run))
