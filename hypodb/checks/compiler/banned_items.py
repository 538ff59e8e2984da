"""What one item in a list of banned things is: a command, a piece of code, or neither."""

from typing import NamedTuple

from hypodb.checks.compiler import lexicon, phrases, spans
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in, spelt

_RUN = r"run(?:ning)?|execut(?:e|ing)|invok(?:e|ing)"
VERB = (
    rf"(?:{_RUN}|us(?:e|ing)|call(?:ing)?|add(?:ing)?|writ(?:e|ing)|introduc(?:e|ing)|import(?:ing)?|leav(?:e|ing)"
    rf"|pass(?:ing)?|includ(?:e|ing)|put(?:ting)?"
    r"|commit(?:ting)?|declar(?:e|ing)|defin(?:e|ing)|rely(?:ing)? on|reach for|resort to|access(?:ing)?|do"
    r"|suggest|stor(?:e|ing)|ship|check in|creat(?:e|ing)|expose|log(?! statements)|depend on|throw|raise|set|touch"
    r"|read|assign to)"
)
_FILLER = (
    r"\b(?:the|an?|new|bare(?!$)|raw|plain|direct|directly|stray|leftover|legacy|old|deprecated|built-?in|native"
    r"|standard|explicit|manually$|underlying|behind|python's|any(?= .)"
    r"|calls?(?: to)?|statements?|commands?|flags?|options?|modules?|library|packages?|keywords?|syntax"
    r"|decorators?|blocks?|clauses?|macros?|directives?|usage|allowed|handlers?"
    r"|annotations?|pragmas?|constructs?|apis?|cli|tools?|global(?=$)|debug(?:ging)?(?= .*(?:print|console"
    r"|[\ue000-\ue0ff]))"
    rf"|inline(?= {SPAN})|use of|markers?|declarations?|locally|typescript(?= directive)|postfix|dynamic(?= .)"
    r"|standalone|operator|binary|system(?:-wide)?|constructors?)\b"
)
_AFTER_SPAN = (
    rf"(?<={SPAN}) (?:comments?|functions?|methods?|types?|class|hooks?|helpers?|tags?|imports?|loops?|suppressions?"
    r"|elements?|attributes?|invocations?)\b"
)


class Banned(NamedTuple):
    commands: tuple[str, ...] = ()
    code: tuple[str, ...] = ()


def banned_item(item: str, verb: str, clause: Clause, contrasted: bool) -> Banned:
    # With no verb before it, this is the verb.
    if item == "require" and not verb and not contrasted:
        return Banned()
    item = item if construct(item, clause, False) else cut(rf"^{VERB}\b(?= .)", item)
    for pattern, commands in phrases.BANNED_COMMANDS.items():
        if rx(pattern).fullmatch(spelt(item, clause.held)) and (not verb or has("force|rebase|reset", item)):
            return Banned(commands)
    if not has(_RUN, verb) and (name := construct(item, clause, contrasted)):
        # Logging or storing a thing is not writing it in code.
        elsewhere = has("log|expose|pass" if name == "<secret>" else "log|expose|stor", verb) and "commit" not in verb
        return Banned(code=() if elsewhere else (name,))
    lean = cut(_AFTER_SPAN, cut(_FILLER, item))
    if rx(SPAN).fullmatch(lean):
        return _quoted(spans_in(lean, clause.held)[0], verb, clause)
    if has(_RUN, verb) and lean in lexicon.PROGRAMS and has(r"\bdirectly$", clause.words):
        return Banned((lean,))
    return _unquoted(lean, clause) if contrasted else Banned()


def construct(item: str, clause: Clause, contrasted: bool) -> str | None:
    if any(map(spans.is_typing_alias, spans_in(item, clause.held))):
        return None
    lean = cut(_AFTER_SPAN, cut(_FILLER, item))
    for said in (item, cut(_FILLER.replace("|bare", ""), item), lean):
        plain = spelt(said, clause.held)
        for name, pattern in phrases.BANNED_CONSTRUCTS.items():
            # With any other word, "mock" is a verb, and bans mocking that one thing.
            if (name in ("<mock>", "<comment>", "<object-type-alias>") and said != item) or (
                name == "<comment>" and contrasted
            ):
                continue
            if rx(pattern).fullmatch(plain) and (contrasted or name not in phrases.NEEDS_CONTRAST or has(SPAN, item)):
                return name
    return None


def _unquoted(word: str, clause: Clause) -> Banned:
    """A plain word is of the same sort as the quoted thing that it is set against."""
    if word in lexicon.PROGRAMS and any(map(spans.is_command, clause.held)):
        return Banned((word,))
    is_package = has(r"^[a-z]+-[a-z]+$", word) and any("/" in span for span in clause.held)
    return Banned(code=(word,) if is_package else ())


def _quoted(span: str, verb: str, clause: Clause) -> Banned:
    runs = has(_RUN, verb) or (span in lexicon.TEST_FRAMEWORKS and clause.words.endswith(" directly"))
    beside_task = any(" " in other and spans.is_command(other) for other in clause.held if other != "bun test")
    is_runner = span == "pytest" and "unittest" not in clause.held
    if span in lexicon.TEST_FRAMEWORKS and not runs and not beside_task and not is_runner:
        return Banned((span,), _jest(clause) if span == "jest" else (span,))
    if has(lexicon.SKIPS_HOOKS, span):
        return Banned((f"{span.partition(' ')[0]} git",))
    # Beside `cat` they are no code, and in a pipe they are not what the rule is against.
    if span in ("head", "tail") and "cat" in clause.held:
        return Banned()
    # Any other setting, as in `HOME=/tmp git`, is wrong for some commands only.
    if has(r"^[A-Z_]+=\S* \S", span):
        return Banned()
    is_flag = span.startswith(("--", "-D", "-auto-approve")) or (span[0] == "-" and len(clause.held) > 1)
    # A program that is not known shows itself beside a command of its own.
    is_command = any(spans.is_command(one) for one in clause.held if one.split()[0] == span.split()[0] and " " in span)
    if (
        is_flag
        or ((is_command or spans.is_command(span)) and "import" not in verb)
        or (runs and not span.endswith(")"))
    ):
        commands = spans.commands(span)
        return Banned((_with_owner(commands[0], clause),) if len(commands) == 1 else ())
    if span in lexicon.PACKAGES and not has("commit|creat|stor|log|expose|set|check", verb):
        return Banned(code=(f"import {span}",))
    if "import" in verb and not spans.is_typing_alias(span) and has(r"^[\w@./-]+$", span):
        return Banned(code=(f"import {span.removeprefix('src/')}",))
    is_file = has(rf"(?<!moment)\.(?:{lexicon.FILE_ENDINGS})$|/$|^\.env|^\.DS_|^/\w|^@latest|\bbin/", span)
    is_file = is_file or ("commit" in verb and has(r"^(?!console|logger)[\w-]+\.(?:log|db|key)$|^\.[\w.-]+$", span))
    is_data = has("commit|creat|stor|log|expose|set|check", verb) and not has(r"[.(!]", span)
    # What is wrong with it is `Any`, and not the collection.
    if has(r"^(?:list|dict|tuple|set|type)\[.*\bAny\b.*\]$", span):
        return Banned(code=(span,))
    code = None if is_file or is_data else spans.snippet(span)
    if code and verb.startswith("assign") and has(r"^[\w.]+$", code):
        return Banned(code=(f"{code} =" if "." in code else f".{code} =",))
    return Banned(code=(code,) if code else ())


def _jest(clause: Clause) -> tuple[str, ...]:
    """Bun's runner has a `jest` object of its own, so only beside Vitest is `jest.fn` a sign of Jest."""
    return lexicon.API_RIVALS["vitest"][: None if "vitest" in clause.held else 2]


def _with_owner(command: str, clause: Clause) -> str:
    """A lone flag, with the command that the rest of the rule shows it to belong to."""
    if not command.startswith("-"):
        return command
    owner = {"--no-verify": "git", "--amend": "git commit", "-auto-approve": "terraform"}.get(command)
    owner = owner or next((span for span in clause.held if spans.is_command(span)), None)
    pushing = "--force-with-lease" in clause.held or "push" in f"{clause.topic} {clause.words}"
    if command == "--force-with-lease" and (owner or "").startswith("git push"):
        return f"git push {command}"
    if command in ("--force", "-f") and (owner == "git push" or (pushing and not owner)):
        return "git push --force"
    return f"{owner} {command}" if owner else command
