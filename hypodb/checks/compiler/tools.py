"""Rules that name the project's formatter or linter. What is committed is to have been through it."""

from dataclasses import replace

from hypodb.checks.compiler import lexicon, spans
from hypodb.checks.compiler.chores import purposes_of
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx
from hypodb.checks.kinds import Check, MustRun

_JOB = r"\b(?:format(?:s|ting|ter|ted)?|lint(?:s|ing|er|ed)?|type[ -]check(?:ing|er)|clean|compliant)\b"
_HARMLESS = (
    rf"{SPAN}(?:'s)?|{lexicon.LANGUAGE}|[,/+()&]|\b(?:always|use|uses|using|prefer|follow|keep|apply|for|to|with|via"
    r"|and|or|the|all|a|as|our|your|code|files|sources?|consistent|automatic|style|quality|enforce|conventions?|rules"
    r"|standards?|default|settings|configuration|must|should|be|import sorting|static analysis|before commit\w*)\b"
)
_ORDERS = r"^(?:use|prefer|follow|keep|apply|format|lint|enforce)\b|\b(?:always|must|should|before)\b"
_GLOSS = r"(?:: |, )(?:(?:enabled|configured) in .*|(?![\w ]*\b(?:only|if|when|automatic\w*|ci|hooks?)\b)[a-z].*)"


def compile_tools(clause: Clause) -> list[Check]:
    words = rx(_GLOSS).sub("", clause.words, 1) if has(r"^(?:always )?use ", clause.words) else clause.words
    named = clause.saying(words).spans
    by_label = has(_JOB, clause.label) or bool(rx(lexicon.LANGUAGE).fullmatch(clause.label) and "+" in words)
    # A bare name beside a label is an entry in a list of the stack, and no order.
    if not named or not (has(_JOB, words) or (by_label and not rx(SPAN).fullmatch(words))):
        return []
    if cut(_HARMLESS, cut(_JOB, words)) or not all(purposes_of(span) - {"<tests>", "<build>"} for span in named):
        return []
    # "Black's style" may be kept with another tool.
    if has(rf"{SPAN}'s", words) and len(clause.held) > len(named):
        return []
    by_language: dict[tuple[str, ...], list[str]] = {}
    for command in (command for span in named for command in spans.commands(span)):
        by_language.setdefault(spans.languages_of_tools(command), []).append(command)
    # "Ruff for linting" says what the project has, and not who runs it.
    duty = MustRun(when="before-commit", unless="" if has(_ORDERS, words) else "a hook or CI runs it")
    return [
        replace(duty, commands=tuple(tools), languages=languages, any_of=len(tools) > 1 and either)
        for languages, tools in by_language.items()
        for either in [has(rf"{SPAN} ?(?:/|or) ?{SPAN}", words)]
        if languages
    ]
