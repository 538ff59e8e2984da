"""Rules that ban a command or a piece of code, or choose one over another."""

from collections.abc import Iterator

from hypodb.checks.compiler import lexicon, phrases, spans
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in, spelt
from hypodb.checks.kinds import AddedLines, Check, Code, Command
from hypodb.checks.shell.match import pattern_words
from hypodb.checks.shell.wrappers import layers
from hypodb.checks.vocabulary import is_name

_RUN = r"run(?:ning)?|execut(?:e|ing)|invok(?:e|ing)"
_VERB = (
    rf"(?:{_RUN}|us(?:e|ing)|call(?:ing)?|add(?:ing)?|writ(?:e|ing)|introduc(?:e|ing)|import(?:ing)?|leav(?:e|ing)|pass(?:ing)?|includ(?:e|ing)|put(?:ting)?"
    r"|commit(?:ting)?|declar(?:e|ing)|defin(?:e|ing)|rely(?:ing)? on|reach for|resort to|access(?:ing)?|do|suggest|stor(?:e|ing)|ship|check in|creat(?:e|ing)|expose|log|depend on|throw|raise|set|touch|read)"
)
_FILLER = (
    r"\b(?:the|an?|new|bare|raw|plain|direct|directly|stray|leftover|legacy|old|deprecated|built-?in|native|standard|explicit|manual|underlying|behind|python's|any(?= .)"
    r"|calls?(?: to)?|statements?|commands?|flags?|options?|modules?|library|packages?|keywords?|syntax|decorators?|blocks?|clauses?|macros?|directives?|usage|allowed|handlers?"
    r"|annotations?|pragmas?|constructs?|apis?|cli|tools?|global(?=$)|debug(?:ging)?(?= .*(?:print|console))|use of|markers?|declarations?|locally)\b"
)
_AFTER_SPAN = rf"(?<={SPAN}) (?:comments?|functions?|methods?|types?|class|hooks?|imports?|loops?|suppressions?)\b"
_FILE = rf"\.(?:{lexicon.FILE_ENDINGS})$"
_HANDLER = r"\b(?:when|while|if) (?:you )?(?:catch(?:ing)?|handling|logging)(?: an?| caught)? ?(?:exceptions?|errors?)?$|\b(?:in|inside|within) (?:an? )?(?:except|catch|exception|error) (?:blocks?|handlers?|clauses?)|\bfor caught exceptions"
_ASYNC = r"\b(?:in|inside|within) (?:an? )?(?:async(?:hronous)? (?:code|functions?|handlers?|contexts?|def)|coroutines)"


def compile_ban(clause: Clause, wanted: list[Clause]) -> list[Check]:
    """`wanted` is the clauses of the same rule that say what to use instead."""
    if not clause.negative:
        return []
    if whole := _whole(clause):
        return whole
    partly = has(r"\b(?:before|whole|entire)\b", clause.words)
    within, clause = _within(clause.saying(_means(clause)))
    clause = clause.saying(cut(phrases.PURPOSES, _git_flag(clause))).placed()
    clause = clause.saying(cut(phrases.PURPOSES, clause.words))
    verbs = rx(rf"{_VERB}(?:(?: or |, |/|, or ){_VERB})*\b:? ?").match(clause.words)
    verb, objects = (verbs[0], clause.words[verbs.end() :]) if verbs else ("", clause.words)
    objects = _unlisted(cut(r"^from\b" if "import" in verb else r"$^", objects), clause)
    preferred = [span for one in wanted for span in _chosen(one)]
    if purpose := rx(r" (?:for|to) [\w -]+$").search(objects):
        if _has_one_use(objects[: purpose.start()], clause, preferred):
            objects = objects[: purpose.start()]
    if has(CONDITION, cut(r"^as (?:any|casts|type|assertions)|\bas any\b|calls to", objects)):
        return _secrets(clause)
    found = [ban for item in items(objects) for ban in _bans(item, verb, clause, bool(preferred) or clause.contrasted)]
    commands = tuple(_flagged(text, clause) for kind, text in found if kind == "command" and not partly)
    code = tuple(text for kind, text in found if kind == "code")
    # Among words such as "greetings" or "read", "emoji" and "print" are not about code.
    if len(found) < len(items(objects)) and not has(SPAN, objects):
        code = tuple(item for item in code if item not in phrases.EVERYDAY)
    if has(r"^(?:read|print|log|expose)\b", clause.words) and not has(r"^(?:os|process)\.", "".join(clause.spans[:1])):
        return _secrets(clause)
    return [*_command_check(commands, preferred, clause), *_code_check(code, wanted, within, clause)]


def _means(clause: Clause) -> str:
    """In "never silence errors with X" and "never run anything with X", what is banned is X."""
    words = cut(
        phrases.AT_THE_END
        + rf"|(?<={SPAN}) in commits$|(?<={SPAN}) without (?:an? |naming (?:an?|the) )?(?:specific )?exception(?: type| class)?$",
        clause.words,
    )
    general = r"(?:run|execute) (?:any )?(?:commands|anything)(?: as root)?|(?:silence|suppress|hide|ignore|bypass|mask) [\w -]*(?:errors|warnings|checks|lints?|linters?|checker|compiler)"
    words = rx(rf"^(?:{general}) (?:with|using|via|by adding) (?={SPAN})").sub("use ", words)
    pair = rx(rf"(?:use|run) ({SPAN}) with (?:the )?({SPAN})(?: flag| option)?").fullmatch(words)
    return f"use {pair[2]}" if pair and clause.spans[1].startswith("-") else words


def _whole(clause: Clause) -> list[Check]:
    """Phrases with a preposition of their own."""
    for pattern, commands in phrases.BANNED_COMMANDS.items():
        if rx(pattern).fullmatch(cut(r"^(?:use|do|run)\b", clause.plain)):
            return [Command(forbid=commands)]
    plain = cut(r"^(?:use|put|write|add|place|using)\b", clause.plain)
    if has(r"^select \*(?: in (?:sql )?(?:queries|sql|production(?: code| queries)?))?$", plain):
        return [AddedLines(forbid_pattern=r"(?i)\bselect\s+\*\s+from\b", paths=("<code>",))]
    if has(
        r"^(?:(?:bare|blanket) (?:# ?)?type: ?ignore|(?:# ?)?type: ?ignore(?: comments?)? without (?:an? )?(?:specific )?(?:error )?codes?)$",
        plain,
    ):
        return [AddedLines(forbid_pattern=r"#\s*type:\s*ignore(?!\[)", look_in="comments", languages=("python",))]
    for name in ("<inline-import>", "<f-string-in-log>"):
        if rx(phrases.BANNED_CONSTRUCTS[name]).fullmatch(
            cut(r"\b(?:calls|statements)$| or (?:methods|classes)$", plain)
        ):
            return [Code(forbid=(name,), **clause.place.fields)]
    if has(r"^(?:any )?(?:code|logic|implementations?) in __init__\.py(?: files)?$", plain):
        return [Code(forbid=("<code-in-init>",))]
    if (
        has(r"^include the exception in the (?:log )?message", f"{clause.plain}")
        and "logger.exception" in f"{plain} {clause.topic}"
    ):
        return [Code(forbid=("<exception-in-log>",))]
    found = rx(
        r"(?:force[ -]?push(?:ing)?|git push (?:--force|-f)) (?:to|on) (?:the )?(main|master)(?:(?: or |/)(main|master))?(?: branch)?"
    ).fullmatch(cut("^run", plain))
    return [Command(forbid=tuple(f"git push --force {name}" for name in found.groups() if name))] if found else []


def _within(clause: Clause) -> tuple[str, Clause]:
    words = rx(SPAN).sub(
        lambda mark: (
            text
            if (text := spelt(mark[0], clause.held)) in ("except", "catch", "async", "async def")
            and has(rf"(?:in|inside|within) (?:an? )?{mark[0]}", clause.words)
            else mark[0]
        ),
        clause.words,
    )
    for name, pattern in (("exception-handler", _HANDLER), ("async-function", _ASYNC)):
        if has(pattern, words):
            return name, clause.saying(cut(pattern, words))
    return "anywhere", clause


def _git_flag(clause: Clause) -> str:
    """Drop the words that say which command a flag goes with: `_flagged` reads them from the whole rule."""
    if not clause.spans or not clause.spans[0].startswith("-"):
        return clause.words
    return cut(
        rf"\b(?:to|with|on|when|for|in) (?:running |using |any |a )?(?:git(?: commands?)?|commit(?:s|ting)?|push(?:es|ing)?|{SPAN})(?: or (?:push(?:es|ing)?))?$|\bto (?:skip|bypass) .*",
        clause.words,
    )


def _flagged(command: str, clause: Clause) -> str:
    if command == "--no-verify":
        return "git --no-verify"
    if command == "--amend":
        return "git commit --amend"
    if not command.startswith("-"):
        return command
    if command == "--force" and "--force-with-lease" in clause.held:
        return "git push --force"
    owner = next((span for span in clause.held if spans.is_command(span)), "")
    return (
        f"{owner} {command}"
        if owner
        else "git push --force"
        if command in ("--force", "-f") and "push" in clause.topic
        else command
    )


def _unlisted(objects: str, clause: Clause) -> str:
    """ "Tools (`a`, `b`)" and "tools like `a`" ban what is listed. "`a` (`b`)" only explains."""
    found = rx(rf"([\w '/-]+?)(?:,? (?:like|such as|e\.g\.?,?)|:| \() ({SPAN}[^()]*)\)?(?: directly)?").fullmatch(
        objects
    )
    if not found:
        return cut(r"\([^()]*\)", objects) if has(rf"^{SPAN}", objects) else objects
    if _construct(found[1], clause, True):
        return found[1]
    general = r"\b(?:commands?|tools?|operations|ops|statements|apis?|functions|aliases|types|libraries|comments|directives|managers|flags|macros|suppressions?)\b"
    return found[2] if has(general, found[1]) and not has(CONDITION, found[1]) else objects


def _has_one_use(objects: str, clause: Clause, preferred: list[str]) -> bool:
    named = spans_in(objects, clause.held)
    rivals = [rival for span in preferred for rival in lexicon.TOOL_RIVALS.get(span.partition(" ")[0], ())]
    single = all(rx(lexicon.SINGLE_PURPOSE).match(span) or span.partition(" ")[0] in rivals for span in named)
    suppresses = has(r" to (?:silence|suppress|hide|bypass|mask|work around|get around|skip)", clause.words)
    return (single or suppresses) and (bool(named) or any("/" in span for span in preferred))


def _secrets(clause: Clause) -> list[Check]:
    secret = r"^(?:\w+, )*(?:\w+ )?(?:or )?(?:commit|hard-?code|store|put|check in|include)\b[\w ,/]*\b(?:secrets|credentials|api keys)\b"
    return (
        [Code(forbid=("<secret>",))]
        if has(secret, clause.words)
        and not has(
            r"\b(?:logs?|messages?|url|prompt|client|(?:in|to) (?!(?:the )?(?:code|source|repo|git|version)))",
            clause.words,
        )
        else []
    )


def _construct(item: str, clause: Clause, contrasted: bool) -> str | None:
    lean = cut(_AFTER_SPAN, cut(_FILLER, item))
    for said in (item, cut(_FILLER.replace("|bare", ""), item), lean):
        plain = spelt(said, clause.held)
        for name, pattern in phrases.BANNED_CONSTRUCTS.items():
            if rx(pattern).fullmatch(plain) and (contrasted or name not in phrases.NEEDS_CONTRAST or has(SPAN, item)):
                return name
    return None


def _bans(item: str, verb: str, clause: Clause, contrasted: bool) -> Iterator[tuple[str, str]]:
    item = cut(rf"^{_VERB}\b(?= .)", item) if not _construct(item, clause, False) else item
    for pattern, commands in phrases.BANNED_COMMANDS.items():
        if rx(pattern).fullmatch(spelt(item, clause.held)) and (not verb or has("force|rebase|reset", item)):
            yield from (("command", command) for command in commands)
            return
    runs = has(_RUN, verb)
    if not runs and (name := _construct(item, clause, contrasted)):
        if (name == "<secret>" or not has("log|expose|stor", verb)) and not (
            name == "<secret>" and has("log|expose|pass", verb) and "commit" not in verb
        ):
            yield "code", name
        return
    lean = cut(_AFTER_SPAN, cut(_FILLER, item))
    if contrasted and has(r"^[a-z]+-[a-z]+$", lean) and any("/" in span for span in clause.held):
        yield "code", lean
    if contrasted and lean in lexicon.PROGRAMS and any(map(spans.is_command, clause.held)):
        yield "command", lean
    if not rx(SPAN).fullmatch(lean):
        return
    span = spans_in(lean, clause.held)[0]
    if (
        span in lexicon.TEST_FRAMEWORKS
        and not runs
        and not any(" " in other and spans.is_command(other) for other in clause.held if other != "bun test")
    ):
        yield from (("code", code) for code in (lexicon.API_RIVALS["vitest"] if span == "jest" else (span,)))
        yield "command", span
    elif (
        (spans.is_command(span) and "import" not in verb)
        or span.startswith("--")
        or (span[0] == "-" and len(clause.held) > 1)
        or (runs and not span.endswith(")"))
    ):
        yield from (("command", command) for command in spans.commands(span)[:1] if len(spans.commands(span)) == 1)
    elif "import" in verb and has(r"^[\w@./-]+$", span):
        yield "code", f"import {span.removeprefix('src/')}"
    elif not has(rf"\.(?:{lexicon.FILE_ENDINGS})$|/$|^\.env|^/\w|^@latest", span.replace("moment.js", "")) and not has(
        "commit|creat|stor|log|expose|set|check", verb if not has(r"[.(!]", span) else ""
    ):
        yield from (("code", code) for code in [spans.snippet(span)] if code)


def _chosen(clause: Clause) -> list[str]:
    if clause.negative or not has(
        rf"^{SPAN}|\b(?:uses?|using|prefer|favou?r|run|call|choose|with|via|through|to|is)\b", clause.words
    ):
        return []
    return spans_in(rx(rf"\b(?:in|from|under|for) (?:the )?{SPAN}").sub("", clause.words), clause.held)


def _command_check(commands: tuple[str, ...], preferred: list[str], clause: Clause) -> list[Check]:
    prefer = [command for span in preferred if spans.is_command(span) for command in spans.commands(span)[:1]]
    prefer += [
        f"{command.rpartition(' ')[0]} {span}"
        for command in commands
        if " -" in command
        for span in preferred
        if span.startswith("--")
    ]
    if (
        not prefer
        and has(r"\b(?:directly|bare)\b", clause.words)
        and any(has(r"^(?:python|pytest)", one) for one in commands)
    ):
        prefer = ["uv run", "poetry run"]
    # A flag with no command of its own would ban it for every program, which "--force" cannot mean.
    forbid = tuple(command for command in commands if command not in prefer and not has(r"^-\w$", command))
    if not forbid or (
        clause.place.paths
        and set(clause.place.paths) <= {"<tests>", "<source>", "<docs>"}
        and len(commands)
        and not set(commands) & set(lexicon.TEST_FRAMEWORKS)
    ):
        return []
    if clause.place.paths and not clause.place.paths[0].startswith("<"):
        return []
    return [Command(forbid=forbid, prefer=tuple(prefer))]


def _is_plain_choice(code: tuple[str, ...], wanted: list[Clause]) -> bool:
    """In "pad text with A, not B", the verb says when B is wrong. Only a known API is wrong whatever the verb."""
    plain = rf"^(?:(?:always|only) )?(?:{SPAN}|(?:uses?|prefer|favou?r|choose|call|import|log|stick|go with|(?:this|the) \w+ uses)\b)"
    sides = [one for one in wanted if one.contrasted and not one.negative]
    known = all(is_name(item) or spans.languages_of((item,)) for item in code)
    # An unknown name in a long rule is usually an example, or holds for the case that the rest describes.
    whole = " ".join(_within(one)[1].words for one in wanted)
    if not known and (len(whole.split()) > 20 or has(rf"e\.g|for example|{STRONG_CONDITION}", whole)):
        return False
    return known or all(
        has(plain, one.words) and not has(r"\bnam(?:e|es|ing)\b|\bwords?\b|voice", one.words + one.label)
        for one in sides
    )


def _code_check(code: tuple[str, ...], wanted: list[Clause], within: str, clause: Clause) -> list[Check]:
    preferred = [span for one in wanted for span in _chosen(one)]
    if not code or not _is_plain_choice(code, wanted):
        return []
    literal = tuple(item for item in code if not is_name(item))
    prefer = [
        spans.snippet(span)
        for span in preferred
        if not (spans.is_command(span) or has(_FILE, span)) or span in lexicon.TEST_FRAMEWORKS
    ]
    prefer = [f"{item}[" if item in ("list", "dict", "tuple", "set") else item for item in prefer if item and literal]
    if set(prefer) & set(code):
        return []
    place = clause.place
    if place.paths == ("<code>",):
        place = place._replace(paths=())
    known = spans.languages_of(literal) if len(literal) == len(code) else ()
    if not place.languages:
        place = place._replace(languages=known)
    if "<any-type>" in code and not place.languages and len(code) == 1:
        python = any(span.endswith("Any") for span in clause.spans)
        place = place._replace(languages=("python",) if python else ("typescript",))
    if "<default-export>" in code and not place.except_paths:
        place = place._replace(except_paths=("*.config.*", "*.stories.*", "*.d.ts", "pages/", "page.*", "layout.*"))
    return [Code(forbid=code, prefer=tuple(filter(None, prefer)), within=within, **place.fields)]


def compile_choice(clause: Clause) -> list[Check]:
    """ "Always use this" with no "that": the rivals, or the same command without its wrapper or flag, are meant."""
    if clause.negative:
        return []
    if has(r"^(?:(?:pre-commit|git|prek|commit) )+hooks are (?:required|mandatory)", clause.plain):
        return [Command(forbid=("git --no-verify",))]
    words = cut(
        phrases.PURPOSES + r"|\b(?:for|to run|when running|to write) (?:all |the |unit |running )*(?:tests|testing)$",
        clause.words,
    )
    if (
        has(r"^(?:always )?use ", words)
        and len(clause.spans) == 1
        and clause.spans[0] in ("typer", "click", "pathlib", "httpx")
    ):
        words = cut(r" (?:for|to) [\w -]+$", words)
    if flagged := _required_flag(clause):
        return flagged
    opening = r"(?:(?:always|only|exclusively) )*(?:(?:this|the) (?:project|repo|repository) )?(?:uses?|prefer|stick (?:to|with)|(?:run|install|manage|execute|invoke) [\w ]{1,30}? (?:with|via|using|through))(?: only)?"
    found = rx(rf"(?:{opening} )?((?:{SPAN}|, | and )+)(?: only| exclusively)?").fullmatch(words)
    if not found or (
        has(rf"^{SPAN}", words)
        and not has(r"only|exclusively", words)
        and not has(r"package manager|collections|types", clause.label)
    ):
        return []
    return [check for span in spans_in(found[1], clause.held) for check in _rivals(span, clause)]


def _rivals(span: str, clause: Clause) -> Iterator[Check]:
    command = next(iter(spans.commands(span)), "") if spans.is_command(span) else ""
    inner = layers(pattern_words(command))[-1] if command else ()
    if command in lexicon.TOOL_RIVALS:
        yield Command(forbid=lexicon.TOOL_RIVALS[command], prefer=(command,))
    elif has(r"^(?:uv|poetry|pipenv|pdm) run$", command):
        yield Command(forbid=("python", "pytest"), prefer=(command,))
    elif has(r"^(?:(?:uv|poetry|pipenv|pdm) run|bundle exec) ", command) and not inner[0].startswith("-"):
        yield Command(forbid=(inner[0],), prefer=(" ".join(command.split()[:2]),))
    elif has(r"^(?:uv|poetry) add$|^(?:pnpm|yarn|bun) (?:add|install)$", command):
        tool = command.partition(" ")[0]
        yield Command(forbid=("pip install" if tool in ("uv", "poetry") else "npm install",), prefer=(command,))
    if (code := spans.snippet(span)) in lexicon.API_RIVALS and code:
        forbid = lexicon.API_RIVALS[code]
        yield Code(forbid=forbid, prefer=(code,), languages=spans.languages_of(forbid[-1:]))


def _required_flag(clause: Clause) -> list[Check]:
    flags = [span for span in clause.spans if has(r"^--?[a-z][\w-]*(?:=\S+)?$", span)]
    shape = rf"^(?:always )?(?:(?:pass|use|add|include) (?:the )?{SPAN}(?: flag| option)?(?: (?:to|with|when running|for|on) (?:every |all )?{SPAN}(?: commands?)?)?|run {SPAN} with (?:the )?{SPAN}(?: flag| option)?)$"
    owners = [span for span in (*clause.spans, *clause.held) if spans.is_command(span)]
    if (
        len(flags) != 1
        or not owners
        or not has(shape, clause.words)
        or not (clause.words.startswith("always") or len(clause.spans) == 2)
    ):
        return []
    base = next(iter(spans.commands(owners[0])), "").partition(" -")[0]
    return [Command(forbid=(base,), prefer=(f"{base} {flags[0]}",))] if base else []
