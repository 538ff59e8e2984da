"""From the bytes of an instruction file to its rules."""

from hypodb.checks.compiler import compile_check
from hypodb.rules.classify import domain_of, kind_of, polarity_of
from hypodb.rules.decoding import decode
from hypodb.rules.extraction import Found, find_rules
from hypodb.rules.frontmatter import is_on_demand, scope_of
from hypodb.rules.markup import Source, prepare
from hypodb.rules.rule import Mined, Rule

MAX_BYTES = 5 * 1024 * 1024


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
    return Mined(
        rules=tuple(_rule(found, source, path, scope, on_demand) for found in find_rules(source)),
        imports=tuple(source.imports),
        warnings=tuple(f"{path}:{line}: {message}" for line, message in source.warnings),
    )


def _rule(found: Found, source: Source, path: str, scope: tuple[str, ...], on_demand: bool) -> Rule:
    return Rule(
        statement=found.statement,
        path=path,
        line=source.row_of(found.spans[0][0]) + 1,
        end_line=source.row_of(max(end for _, end in found.spans) - 1) + 1,
        polarity=polarity_of(found.statement),
        kind=kind_of(found.statement),
        domain=domain_of(found.statement),
        check=compile_check(found.statement, scope, found.headings),
        scope=scope,
        on_demand=on_demand,
    )
