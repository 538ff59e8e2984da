"""From the bytes of an instruction file to its rules."""

import re
from dataclasses import replace

from hypodb.checks.check import Check
from hypodb.checks.compiler import compile_check
from hypodb.checks.compiler.for_tasks import compile_for_tasks, compile_means
from hypodb.checks.compiler.narrowing import lacks_language, narrowed, with_guess_corrected
from hypodb.checks.kinds import Expected, Strings, excusing
from hypodb.checks.traits import can_blame
from hypodb.rules.caveats import heeding
from hypodb.rules.classify import domain_of, kind_of, polarity_of
from hypodb.rules.decoding import decode
from hypodb.rules.extraction import Found, find_rules
from hypodb.rules.frontmatter import is_on_demand, scope_of
from hypodb.rules.generated import generated_paths, leaving_to_tools
from hypodb.rules.markup import prepare
from hypodb.rules.reach import stated_reach
from hypodb.rules.rule import Mined, Rule
from hypodb.rules.source import Source
from hypodb.rules.stack import Stack

MAX_BYTES = 5 * 1024 * 1024
_GUESSES_A_LANGUAGE = re.compile(r"(?i)\bhint|\b(?:2|two)[ -]space")
_NAMES_ONE = re.compile(r"(?i)\b(?:python|javascript|typescript|[jt]sx?|front[ -]?end|prettier|biome)\b")
_OF_FAULTS = re.compile(r"(?i)anti-?patterns|code smells")
_LINK_TO_READ = re.compile(r"([Rr]ead (?:the )?)\[([^\[\]]{1,80})\]\([\w./#-]{1,200}\)")


def mine_bytes(data: bytes, path: str, scope: tuple[str, ...] = ()) -> Mined:
    """`scope` is that of the file's folder. A file that cannot be read gives a warning and no rules."""
    if len(data) > MAX_BYTES:
        return Mined(warnings=(f"{path}: skipped, because it is larger than {MAX_BYTES // 2**20} MB",))
    decoded = decode(data)
    if decoded is None:
        return Mined(warnings=(f"{path}: skipped, because it is binary and not text",))
    source = prepare(decoded.text)
    scope = scope_of(source.front, scope)
    on_demand = is_on_demand(path, source.front)
    stack, reach = Stack(source.lines, path), scope or stated_reach(source.lines)
    rules = (_rule(found, source, stack, path, scope, reach, on_demand) for found in find_rules(source))
    if generated := generated_paths(source.lines):
        rules = (replace(one, check=leaving_to_tools(one.check, generated)) if one.check else one for one in rules)
    return Mined(
        rules=tuple(rules),
        imports=tuple(source.imports),
        warnings=tuple(f"{path}:{line}: {message}" for line, message in source.warnings),
    )


def task_check(rule: Rule) -> Check | None:
    """For a rule that has no check. It is compiled apart, as finding a rule's birth does not need it."""
    check = compile_for_tasks(rule.statement, rule.scope) or compile_means(rule.statement, rule.means)
    # Among faults, the code that an entry opens with is the fault, and is not asked for.
    names_a_fault = isinstance(check, Expected) and rule.statement.startswith(tuple(f"`{one}" for one in check.code))
    return None if names_a_fault and _OF_FAULTS.search(" ".join(rule.headings)) else check


def _rule(
    found: Found, source: Source, stack: Stack, path: str, scope: Strings, reach: Strings, on_demand: bool
) -> Rule:
    row = source.row_of(found.spans[0][0])
    return Rule(
        statement=found.statement,
        path=path,
        line=row + 1,
        end_line=source.row_of(max(end for _, end in found.spans) - 1) + 1,
        polarity=polarity_of(found.statement),
        kind=kind_of(found.statement),
        domain=domain_of(found.statement),
        check=_check(found, source, reach, stack, row),
        scope=scope,
        on_demand=on_demand,
        means=found.means,
        headings=found.headings,
    )


def _check(found: Found, source: Source, scope: Strings, stack: Stack, row: int) -> Check | None:
    check = compile_check(found.statement, scope, found.headings)
    if not check and "read " in found.statement.lower():
        check = compile_check(_with_links(found, source), scope, found.headings)
    if can_blame(check):
        check = (
            excusing(check, found.unless)
            if found.unless
            else heeding(check, found.caveats, found.spans, found.headings)
        )
    if (
        check
        and _GUESSES_A_LANGUAGE.search(found.statement)
        and not _NAMES_ONE.search(" ".join((*found.headings, found.statement)))
    ):
        check = with_guess_corrected(check, stack.languages_at(row))
    return narrowed(check, stack.languages_at(row)) if check and lacks_language(check) else check


def _with_links(found: Found, source: Source) -> str:
    """A statement has only the text of a link, and an order to read needs its target."""
    statement = found.statement
    rows = (row for start, end in found.spans for row in range(source.row_of(start), source.row_of(end - 1) + 1))
    for link in (one for row in rows for one in _LINK_TO_READ.finditer(source.lines[row])):
        statement = statement.replace(link[1] + link[2], link[0], 1)
    return statement
