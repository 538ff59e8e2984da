"""The checks for what a ban was read to name."""

from hypodb.checks.compiler import doubts, lexicon, phrases, spans
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, has, rx
from hypodb.checks.kinds import Check, Code, Command
from hypodb.checks.vocabulary import is_name

HOLD_SETTINGS = ("*[Ee]nv*", "*[Cc]onfig*", "*settings*", "scripts/", "<tests>")
_FILE = rf"\.(?:{lexicon.FILE_ENDINGS})$"
_RISKY_FLAGS = (
    r"^--(?:force|no-|skip|legacy|break|unsafe|ignore|privileged|dangerously|insecure|hard|amend|release)|^-D"
)
_ANY_PROGRAMS_FLAG = r"^-\w\w?$|\$|^--(?:flag|test|check|all)$"
"""It means something else to each program."""


def owned(command: str, clause: Clause) -> str:
    """In "never change git config with `--global`", the flag is that command's, and harmless to other programs."""
    job = rx(rf"(.+ .+) (?:with|using|via) {SPAN}.*").fullmatch(clause.words)
    if not job or not command.startswith("-") or has(_RISKY_FLAGS, command):
        return command
    owner = rx(r"\bgit (?:config|commit|push|pull|merge|rebase)\b").search(job[1])
    return f"{owner[0]} {command}" if owner else ""


def command_check(commands: tuple[str, ...], preferred: list[str], clause: Clause, said: str) -> list[Check]:
    prefer = [command for span in preferred if spans.is_command(span) for command in spans.commands(span)[:1]]
    flags = [span for span in preferred if span.startswith("--")]
    prefer += [f"{command.rpartition(' ')[0]} {flag}" for command in commands if " -" in command for flag in flags]
    if not prefer and has(r"\b(?:directly|bare)\b", clause.words) and has(r"\b(?:python|pytest)", " ".join(commands)):
        if preferred:
            return []
        prefer = ["uv run", "poetry run"]
    # One copy of a program cannot be told from another.
    if not prefer and has(rf"\bsystem(?:-wide)? {SPAN}", clause.words):
        return []
    if "curl" in commands and has("github", said):
        commands = tuple("curl *github.com*" if command == "curl" else command for command in commands)
    if any(span.rpartition("/")[2] in commands and "bin/" in span for span in preferred):
        return []
    flagged = all(" -" in one for one in commands)
    if has(r"\bbare\b", clause.words) and _is_banned_only_alone(commands, prefer, flagged):
        return []
    # A client's own command, such as `/commit`, runs the banned one for the agent.
    if not flagged and any(has(r'^"?/[a-z][\w:-]*$', span) for span in preferred):
        return []
    if has(rf"\bfrom {lexicon.LANGUAGE}(?: code)?$", said):
        return []
    forbid = tuple(command for command in commands if command not in prefer and not has(_ANY_PROGRAMS_FLAG, command))
    # Under a heading about one program, a flag is that program's.
    if not doubts.has_general_topic(clause):
        forbid = tuple(command for command in forbid if not command.startswith("-") or has(_RISKY_FLAGS, command))
    # To add a tool to the project is not to run it.
    if has(r"^(?:add|introduce)\b", clause.words):
        forbid = tuple(command for command in forbid if " " in command or command.startswith("-"))
    # A command does not show which files it is run for, though a test framework is for tests anyway.
    placed = clause.place.paths not in ((), ("<code>",)) and not set(commands) & set(lexicon.TEST_FRAMEWORKS)
    placed = placed or bool(clause.place.except_paths)
    return [Command(forbid=forbid, prefer=tuple(prefer))] if forbid and not placed else []


def _is_banned_only_alone(commands: tuple[str, ...], prefer: list[str], flagged: bool) -> bool:
    """A ban on "bare `git push`" is against the command with nothing after it, which a check cannot say."""
    if prefer:
        return any(one.startswith(f"{ban} ") for one in prefer for ban in commands)
    return not flagged and not all(one in lexicon.PROGRAMS for one in commands)


def code_check(code: tuple[str, ...], preferred: list[str], within: str, clause: Clause, said: str) -> list[Check]:
    apis = [
        one
        for one in preferred
        if one in lexicon.TEST_FRAMEWORKS or not (spans.is_command(one) or has(rf"{_FILE}|^\.env", one))
    ]
    # A comment for a linter stands in only for another.
    apis = [one for one in apis if not has(r"^# ?\w", one) or any(item.startswith("#") for item in code)]
    found = tuple(filter(None, map(spans.snippet, [] if all(map(is_name, code)) else apis)))
    found = (*found, *(one for one in apis if any(one.startswith(f"{item}/") for item in code)))
    prefer = tuple(f"{item}[" if item in ("list", "dict", "tuple", "set") else item for item in found)
    # Every page is made of these, so a ban means only some of them.
    code = tuple(item for item in code if item not in ("<div", "<span", "<p"))
    # Go's `fmt` also builds strings and errors.
    code = tuple(one for item in code for one in (("fmt.Printf", "fmt.Println") if item == "fmt" else (item,)))
    # Beside `now(UTC)`, a ban on `now()` is on the call without arguments.
    code = tuple(f"{item}( )" if any(one.startswith(f"{item}(") for one in prefer) else item for item in code)
    # Only in Rust is it a macro.
    if clause.place.languages and "rust" not in clause.place.languages:
        code = tuple("println()" if item == "println!" else item for item in code)
    # Of all that `os` does, `pathlib` replaces the work on paths.
    code = tuple("os.path" if item == "os" and "pathlib" in prefer else item for item in code)
    if not code or set(prefer) & set(code):
        return []
    # A method of `self` is a choice only inside the classes that have it.
    if any(has(r"^(?:self|this)\.(?!_?log(?:ger)?\.)", item) for item in prefer):
        if within != "anywhere":
            return []
        within = "file-with-preferred"
    if within == "file-with-preferred":
        prefer = tuple(rx(r"\([\w, ]+\)$").sub("()", item) for item in prefer)
    place = _place(code, clause, said)
    # A name that many languages have is banned in the one that its replacement is for.
    if not place.languages and all(has(r"^[A-Za-z]+$", item) for item in code):
        place |= Place(languages=spans.languages_of(tuple(apis)))
    return [Code(forbid=code, prefer=prefer, within=within, **place.fields)]


def _place(code: tuple[str, ...], clause: Clause, said: str) -> Place:
    """The files that the rule names, narrowed to the languages that the banned code belongs to."""
    place = clause.place._replace(paths=()) if clause.place.paths == ("<code>",) else clause.place
    # These are looked for in prose too, unless the rule speaks of code.
    if {"<emoji>", "<em-dash>"} & set(code) and has(r"\bin (?:the )?(?:source )?code$", said):
        place |= Place(("<code>",))
    languages = () if any(map(is_name, code)) else spans.languages_of(code)
    if "Optional" in code and has(r"\bjava\b", clause.topic):
        languages = ("java",)
    elif code == ("<any-type>",):
        languages = ("python",) if any(span.endswith("Any") for span in clause.spans) else ("typescript",)
    elif "<any-type>" in code and "any" in clause.spans:
        languages = lexicon.SCRIPTS
    exempt: tuple[str, ...] = (
        phrases.NEED_DEFAULT_EXPORT if "<default-export>" in code and not place.except_paths else ()
    )
    # A program's output is not logging.
    logs = has(r"\b(?:logg(?:ing|er)|debugging|tracing|slog)\b", f"{clause.label} {said} {' '.join(clause.held)}")
    if logs and any(has(r"^(?:print|fmt\.Print|console\.)", item) for item in code) and not place.except_paths:
        exempt = phrases.WRITE_OUTPUT
    # What wraps the environment has to read it.
    if has(lexicon.READS_ENVIRONMENT, code[0]) and not place.except_paths:
        exempt = HOLD_SETTINGS
    return place | Place((), exempt, languages)
