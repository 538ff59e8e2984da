"""Rules that ban a command or a piece of code, or choose one over another."""

from dataclasses import replace

from hypodb.checks.compiler import deeds, doubts, idioms, lexicon, parts, phrases, spans
from hypodb.checks.compiler.ban_checks import HOLD_SETTINGS, code_check, command_check, owned
from hypodb.checks.compiler.banned_items import VERB, Banned, banned_item, construct
from hypodb.checks.compiler.clauses import CONDITION, Clause
from hypodb.checks.compiler.places import PROGRAM_FILES, Place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in, spelt
from hypodb.checks.kinds import Check, Code

_HANDLER = (
    r"\b(?:when|while|if) (?:you )?(?:catch(?:ing)?|handling|logging)(?: an?| caught)? ?(?:exceptions?"
    r"|errors?)?$|\b(?:in|inside|within) (?:an? )?(?:except|catch|exception|error) (?:blocks?|handlers?"
    r"|clauses?)|\bfor caught exceptions"
)
_ASYNC = (
    r"\b(?:in|inside|within) (?:an? )?(?:async(?:hronous)?(?: (?:code|functions?|handlers?|contexts?|def)|$)"
    r"|coroutines)"
)
_SUPPRESS = r"silence|suppress|hide|bypass|mask|work around|get around|skip|satisfy|appease"
_NOT_THE_AGENTS = r"^(?:let|allow|have) | for (?:these|those|them|this|that)$"
"""A ban on what something else may do, or for a case that was named before it."""
_HAVE_MANY_USES = {"curl", "wget", "python", "python3", "node", "sed", "awk", "cat"}
_ANY_COMPLAINT = (
    r"[,/]|\b(?:an?|the|any|or|and|failing|type|typing|typescript|ts|lint(?:er|ing)?|eslint|ruff|mypy|pyright"
    r"|clippy|compiler|checker|system|git|pre-commit|commit|ci|tests?|hooks?|checks?|errors?|warnings?|rules?"
    r"|failures?|issues?|problems?|them|it)\b(?!-)"
)
"""Any other word may say that only some complaints must not be suppressed."""


def compile_ban(clause: Clause, rule: list[Clause]) -> list[Check]:
    """`rule` is all the clauses of the rule, some of which may say what to use instead."""
    if not clause.negative:
        return []
    if found := idioms.idiom(clause):
        return found
    if doubts.follows_a_description(clause, rule) or has(_NOT_THE_AGENTS, clause.words):
        return []
    # With nothing chosen beside it, "not `a`, not `b`" is the end of some description.
    if clause.contrasted and len(rule) > 1 and all(one.negative and one.contrasted for one in rule):
        return []
    if libraries := _libraries(clause) or _subpaths(clause, rule):
        return libraries
    if (placed := parts.placed(clause)) != clause:
        clause, rule = placed, [placed if one == clause else one for one in rule]
    original = clause
    only_sometimes = has(r"\b(?:before|whole|entire)\b|^(?:rely|depend)\w* on\b", clause.words)
    within, clause = _within(clause.saying(deeds.means(clause)))
    clause = _outside_its_home(clause.saying(cut(phrases.PURPOSES, _git_flag(clause)))).placed()
    clause = clause.saying(cut(phrases.PURPOSES, clause.words))
    # A sentence that opens with the banned thing says why it is banned.
    described = original.spans if not clause.contrasted else []
    chosen = (
        span
        for one in _offers(original, rule)
        for span in _chosen(one)
        if not (span in described and has(rf"^{SPAN}", one.words))
    )
    preferred = list(chosen)
    banned = _banned(clause, preferred)
    if banned is None:
        return idioms.secrets(clause)
    # The flags of a program that is being written, and a tool that is wrong for some files only, may still be run.
    only_sometimes |= has(
        rf"^add .* (?:flags|options) to (?:\w+ )?commands|\bon {lexicon.LANGUAGE} files|^{SPAN} hook$", original.words
    )
    named = tuple(filter(None, (owned(command, original) for command in banned.commands)))
    commands = [] if only_sometimes else command_check(named, preferred, clause, original.words)
    unplaced = _within(original)[1]
    code = doubts.sure_of(banned.code, unplaced, [unplaced if one == original else one for one in rule])
    if not code and within == "anywhere" and preferred and doubts.is_plain_choice(banned.code, original, rule):
        found = code_check(banned.code, preferred, "file-with-preferred", clause, original.words)
        return commands + [one for one in found if isinstance(one, Code) and one.prefer]
    if "unittest" in banned.commands and not code and not has("run", clause.words):
        code = ("unittest",)
    checks = commands + code_check(code, preferred, within, clause, original.words)
    return checks or (idioms.secrets(clause) if clause.words.startswith("commit ") else [])


def _outside_its_home(clause: Clause) -> Clause:
    """The files that may hold a program's `main` or its settings are left to them."""
    if found := rx(r" outside (?:of )?(?:the )?config(?:uration)? files$").search(clause.words):
        return replace(clause, words=clause.words[: found.start()], place=clause.place | Place((), HOLD_SETTINGS))
    found = rx(rf" outside (?:of )?({SPAN}|main)$").search(clause.words)
    if not found or spelt(found[1], clause.held) not in ("main", "main()"):
        return clause
    programs = Place((), (*PROGRAM_FILES, "<tests>"))
    return replace(clause, words=clause.words[: found.start()], place=clause.place | programs)


def _libraries(clause: Clause) -> list[Check]:
    """ "No web frameworks (`gin`, `echo`)" bans importing what is listed."""
    sorts = r"frameworks|orms|libraries|libs"
    listed = rx(rf"(?:use |add )?(?:\w+ )?(?:{sorts}) \( {SPAN}(?:, {SPAN})+(?: ?,)? \)").fullmatch(clause.words)
    if not listed or not all(has(r"^[a-z@][\w/-]+$", span) for span in clause.spans):
        return []
    return [Code(forbid=tuple(f"import {span}" for span in clause.spans))]


def _subpaths(clause: Clause, rule: list[Clause]) -> list[Check]:
    """In "never import from `lib/v1`", the path is what is imported, and not where."""
    listed = rx(rf"import from {SPAN}(?:(?:,| or|, or) {SPAN})*").fullmatch(clause.words)
    if not listed or not all(has(r"^(?!src/|app/)@?[a-z][\w-]*(?:/[\w-]+)+$", span) for span in clause.spans):
        return []
    sure = clause == rule[0] and not clause.label and doubts.has_general_topic(clause)
    return [Code(forbid=tuple(f"import {span}" for span in clause.spans))] if sure else []


def _banned(clause: Clause, preferred: list[str]) -> Banned | None:
    """None where a condition is left among the words."""
    verbs = rx(rf"{VERB}(?:(?: or |, |/|, or ){VERB})*\b:? ?").match(clause.words)
    verb, objects = (verbs[0], clause.words[verbs.end() :]) if verbs else ("", clause.words)
    objects = _unlisted(objects.removeprefix("from ") if "import" in verb else objects, clause)
    # What closes a list of names with "or any flag that ..." says nothing of those names.
    objects = cut(rf"(?<={SPAN}),? or any (?:other )?(?:flag|option|command)s? that\b.*", objects)
    objects = cut(rf"(?<={SPAN}) anything$|(?<={SPAN}) from (?:the )?typing(?: module)?$", objects)
    if has(rf"{SPAN} from {SPAN}$", objects) and clause.spans[-1] == "typing":
        objects = objects[: -len(" from x")]
    purpose = rx(r" (?:for|to) [\w -]+$").search(objects)
    if purpose and _has_one_use(objects[: purpose.start()], clause, preferred):
        objects = objects[: purpose.start()]
    elif (job := rx(r" (?:for|to|when) [\w -]+$").search(objects)) and deeds.is_all_they_do(clause.spans, job[0]):
        objects = objects[: job.start()]
    reveals = has(r"^(?:read|print|log(?:ging)?(?! statements)|expose)\b", clause.words) and not has(
        r"\b(?:os|process)\.", clause.plain
    )
    if reveals or has(CONDITION, cut(r"^as (?:any|casts|type|assertions)|\bas any\b|calls to", objects)):
        return None
    found = [banned_item(item, verb, clause, bool(preferred) or clause.contrasted) for item in items(objects)]
    if _spreads(items(objects), found, objects) or any(
        one == Banned() and (len(item.split()) > 5 or ": " in item)
        for one, item in zip(found, items(objects), strict=True)
    ):
        return None
    # "No semicolons, single quotes" asks for the second.
    if not has(r"\bn?or\b", objects):
        found[1:] = [one for one in found[1:] if not has("quotes|indent|semicolon", " ".join(one.code))]
    # Among words such as "greetings", "emoji" is not about code.
    prose: tuple[str, ...] = phrases.EVERYDAY if Banned() in found and not has(SPAN, objects) else ()
    # "Use this helper rather than mocking" is about one thing that might be mocked.
    prose += ("<mock>",) if clause.contrasted else ()
    code = tuple(item for one in found for item in one.code if item not in prose)
    return Banned(tuple(command for one in found for command in one.commands), code)


def _spreads(listed: list[str], found: list[Banned], objects: str) -> bool:
    """Words that are not understood at either end of a list may be said of all of it."""
    if len(listed) < 2:
        return False
    opens = found[0] == Banned() and has(rf"\w {SPAN}$", listed[0]) and has(rf"^{SPAN}$", listed[1])
    closes = found[-1] == Banned() and has(rf"^{SPAN} \w+ly$", listed[-1]) and has(rf"^{SPAN}$", listed[-2])
    # "Never log and continue" bans the two together.
    together = has(r"^[^,]+ and [a-z]+(?: it| them)?$", objects) and found[1] == Banned() and has(SPAN, listed[0])
    # In "no `a`/`b` rule enforces this", the words after the last name are said of both.
    joined = found[-1] == Banned() and has(rf"{SPAN} ?/ ?\S+ \w+ \w", objects)
    # In "never rebase or revive `a`", both verbs have the one object.
    shared = (
        " " not in listed[0] and found[0].commands and found[-1] == Banned() and has(rf"^[a-z]+ {SPAN}$", listed[-1])
    )
    # One program among plain words is only one of the names that are listed.
    named = (
        len(listed) > 3 and sum(one != Banned() for one in found) == 1 and has(rf"^[a-z]+, {SPAN}, [a-z]+,", objects)
    )
    return opens or closes or together or joined or bool(shared) or named


def _within(clause: Clause) -> tuple[str, Clause]:
    words = clause.words
    for mark in rx(rf"(?:in|inside|within) (?:an? )?({SPAN})").findall(words):
        if (keyword := spelt(mark, clause.held)) in ("except", "catch", "async", "async def"):
            words = words.replace(mark, keyword)
    for name, pattern in (("exception-handler", _HANDLER), ("async-function", _ASYNC)):
        if has(pattern, words):
            return name, clause.saying(cut(pattern, words))
    return "anywhere", clause


def _git_flag(clause: Clause) -> str:
    """Drop the words that say which command a flag goes with: the flag gets it back from the whole rule."""
    if not clause.spans or not clause.spans[0].startswith("-"):
        return clause.words
    return cut(
        rf"\b(?:to|with|on|when|for|in) (?:running |using |any |a )?(?:git(?: commands?)?|commit(?:s|ting)?"
        rf"|push(?:es|ing)?|maven(?: builds)?|{SPAN})(?: or (?:push(?:es|ing)?))?$|\bto (?:skip|bypass) .*",
        clause.words,
    )


def _unlisted(objects: str, clause: Clause) -> str:
    """ "Tools (`a`, `b`)" and "tools like `a`" ban what is listed. "`a` (`b`)" only explains."""
    found = rx(rf"([\w '/-]+?)(?:,? (?:like|such as|e\.g\.?,?)|:| \() ({SPAN}[^()]*)\)?(?: directly)?").fullmatch(
        objects
    )
    if not found:
        return cut(r"\([^()]*\)", objects) if has(rf"^{SPAN}", objects) else objects
    if construct(found[1], clause, True) not in (None, "<object-type-alias>"):
        return found[1]
    general = (
        r"\b(?:commands?|tools?|operations|ops|statements|apis?|functions|aliases|types|libraries|comments"
        r"|directives|disables|managers|flags|macros|suppressions?)\b"
    )
    return found[2] if has(general, found[1]) and not has(CONDITION, found[1]) else objects


def _has_one_use(objects: str, clause: Clause, preferred: list[str]) -> bool:
    named = spans_in(objects, clause.held)
    if has(r" for (?:the )?(?:front|back)[ -]?end$", clause.words):
        return False
    rivals = [rival for span in preferred for rival in lexicon.TOOL_RIVALS.get(span.partition(" ")[0], ())]
    single = all(rx(lexicon.SINGLE_PURPOSE).match(span) or span.partition(" ")[0] in rivals for span in named)
    # Two programs are set against each other for the one job that both do.
    general = has(r" for all | to (?!run|build|test|install)", clause.words)
    rival_programs = clause.contrasted and {*named, *preferred} <= lexicon.PROGRAMS - _HAVE_MANY_USES
    single = single or (general and rival_programs) or (named == ["sed -i"] and clause.words.endswith("files"))
    suppresses = rx(rf" to (?:{_SUPPRESS})\b(.*)").search(clause.words)
    # A command without a flag has other uses than to get past a complaint.
    plain_command = any(spans.is_command(span) and " -" not in span for span in named)
    if suppresses and (plain_command or cut(_ANY_COMPLAINT, suppresses[1])):
        return False
    return bool(single or suppresses) and (
        bool(named) or (clause.contrasted and any("/" in span for span in preferred))
    )


def _offers(ban: Clause, rule: list[Clause]) -> list[Clause]:
    """The clauses that may say what to use instead. One side of another "this, not that" does not."""
    return [
        one
        for one, after in zip(rule, [*rule[1:], None], strict=True)
        if not (one.contrasted and after and after.negative and after != ban and not ban.contrasted)
    ]


def _chosen(clause: Clause) -> list[str]:
    if clause.negative or not has(
        rf"^(?:import from )?{SPAN}|\b(?:uses?|using|prefer|favou?r|run|call|invoke|choose|with|via|through"
        rf"|(?:switch|move|migrate|stick|default)\w* to)\b|\bis {SPAN}",
        clause.words,
    ):
        return []
    # "`a` mutates its input" gives a reason.
    if has(rf"^{SPAN} (?:mutates|excludes|breaks|throws|fails|leaks|blocks|hides|swallows|ignores)\b", clause.words):
        return []
    return spans_in(rx(rf"\b(?:in|(?<!^import )from|under|for) (?:the )?{SPAN}").sub("", clause.words), clause.held)
