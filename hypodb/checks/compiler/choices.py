"""Rules that name only what to use, and leave unsaid what that rules out."""

from collections.abc import Iterator

from hypodb.checks.compiler import lexicon, phrases, spans, tools
from hypodb.checks.compiler.chores import purposes_of
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in
from hypodb.checks.kinds import Check, Code, Command
from hypodb.checks.shell.match import pattern_words
from hypodb.checks.shell.wrappers import layers

_HOW_IT_IS_USED = rf"(?<=^use {SPAN})(?: with fixtures| workspaces| for dependency management: {SPAN})$"
_FLAG_FOR_TESTS = (
    rf"always (?:(?:pass|use|add|include) (?:the )?{SPAN}(?: flag)? (?:when running|for|with) (?:all |the )?tests"
    rf"|run (?:all |the )?tests with (?:the )?{SPAN}(?: flag)?)"
)


def compile_choice(clause: Clause) -> list[Check]:
    """ "Always use this" with no "that": the rivals, or the same command without its wrapper or flag, are meant."""
    if clause.negative:
        return []
    if has(r"^(?:(?:pre-commit|git|prek|commit) )+hooks are (?:required|mandatory)", clause.plain):
        return [Command(forbid=("git --no-verify",))]
    if has(r"^always (?:create|open) (?:prs|pull requests) as drafts?\b", clause.words):
        return [Command(forbid=("gh pr create",), prefer=("gh pr create --draft", "gh pr create -d"))]
    if has(r"^(?:always )?use (?:the )?gh(?: cli)? (?:for (?:all )?|to fetch )github\b", clause.plain):
        return [Command(forbid=("curl *api.github.com*",), prefer=("gh",))]
    if found_tool := tools.compile_tools(clause) or _own_tasks(clause) or _wrapped(clause):
        return found_tool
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
    words = rx(rf"^write (?:unit )?tests with (?={SPAN}$)").sub("use ", cut(_HOW_IT_IS_USED, words))
    words = cut(r" as the (?:testing|test) framework$| for \w+ tests$| from the (?:repo\w* |project )?root$", words)
    words = cut(rf"(?<={SPAN}) (?:\( {SPAN} \)|v?\d[\d.x]*\+?(?=$| and))| with node\b.*", words)
    if clause.spans[:1] == ["bundle exec"]:
        words = cut(r"(?: prefix)? (?:when running|for|before|with) (?:all )?(?:ruby |gem )?commands\b.*", words)
    if len({span.partition(" ")[0] for span in clause.spans}) == 1:
        words = cut(rf"(?<={SPAN}) (?:/|or) {SPAN}$", words)
    words = cut(r"(?<=use )node(?:\.js)? \S+ and", words)
    if clause.spans[:1] in (["uv run"], ["poetry run"], ["uv run <command>"]):
        words = cut(r"(?: or \S)? (?:for|to) [\w ]*\b(?:python|scripts|commands)\b[\w ]*$", words)
    if flagged := _required_flag(clause):
        return flagged
    opening = (
        r"(?:(?:always|only|exclusively) )*(?:(?:this|the) (?:project|repo|repository) )?(?:uses?|prefer"
        r"|stick (?:to|with)|(?:run|install|manage|execute|invoke) [\w ]{1,40}? (?:with|via|using|through))"
        r"(?: only)?"
    )
    found = rx(rf"(?:{opening} )?((?:{SPAN}|, | and )+)(?: only| exclusively)?").fullmatch(words)
    if (
        not found
        or has(r"^(?:always )?run (?:git|docker|shell|an? |(?!all |the |unit )\w+ tests)", words)
        or (
            has(rf"^{SPAN}", words)
            and not has(r"only|exclusively", words)
            and not has(r"package manager|collections|types", clause.label)
        )
    ):
        return []
    return [check for span in spans_in(found[1], clause.held) for check in _rivals(span, clause)]


def _own_tasks(clause: Clause) -> list[Check]:
    """A task that is always to be used stands in for the tool that it wraps."""
    always = rx(
        rf"always use (?:{SPAN}(?:,| and| or)? ?)+(?:(?:to run|for|when running) (?:the |all )?(?:tests|testing))?"
    )
    through = rx(rf"(?:all )?(?:test|lint)[a-z ,]* (?:must|should) (?:always )?be run (?:via|through|with) {SPAN}")
    tasks = tuple(span for span in clause.spans if has(r"^(?:make|just|task|mise run)\b[\w :-]*$", span))
    if not tasks or not (always.fullmatch(clause.words) or through.fullmatch(clause.words)):
        return []
    tests = "<tests>" in purposes_of(tasks[0]) or clause.words.startswith(("test", "all test"))
    return [Command(forbid=lexicon.TEST_RUNNERS, prefer=tasks)] if tests else []


def _wrapped(clause: Clause) -> list[Check]:
    """ "Always run this through that" bans running it bare."""
    tool = rf"(?:all |every )?{SPAN}(?: commands?)?"
    shape = rf"(?:always |only )?(?:(?:run|call|invoke) {tool} (?:through|via)|prefix {tool} with) {SPAN}"
    if not (rx(shape).fullmatch(clause.words) or rx(rf"always run {tool} with {SPAN}").fullmatch(clause.words)):
        return []
    inner, outer = clause.spans
    # Anything else after "with" may be a setting or a plug-in.
    known = (
        spans.is_command(outer)
        and outer not in ("npx", "bunx", "uvx")
        and (" " in outer or " with " not in clause.words)
    )
    if inner not in lexicon.PROGRAMS or outer.startswith(inner) or not (known or outer in lexicon.LAUNCHERS):
        return []
    return [Command(forbid=(inner,), prefer=(command,)) for command in spans.commands(outer)[:1]]


def _rivals(span: str, clause: Clause) -> Iterator[Check]:
    command = next(iter(spans.commands(span)), "") if spans.is_command(span) else ""
    inner = layers(pattern_words(command))[-1] if command else ()
    # A rule that also names a rival, and does not ban it, allows it.
    rivals = {
        *lexicon.TOOL_RIVALS.get(command.partition(" ")[0], ()),
        *lexicon.API_RIVALS.get(spans.snippet(span) or "", ()),
    }
    if any(f"{other} ".startswith((f"{rival} ", f"{rival}.")) for other in clause.held for rival in rivals):
        return
    if command in lexicon.TOOL_RIVALS:
        yield Command(forbid=lexicon.TOOL_RIVALS[command], prefer=(command,))
    elif has(r"^(?:uv|poetry|pipenv|pdm) run$", command):
        yield Command(forbid=("python", "pytest"), prefer=(command,))
    elif has(r"^(?:(?:uv|poetry|pipenv|pdm) run|bundle exec) ", command) and not inner[0].startswith("-"):
        yield Command(forbid=(inner[0],), prefer=(" ".join(command.split()[:2]),))
    elif script := rx(r"(pnpm|yarn|npm|bun)(?: run)? (test|lint|build|dev|format|typecheck)").fullmatch(command):
        others = (one for one in ("npm", "pnpm", "yarn") if not any(span.startswith(one) for span in clause.held))
        yield Command(forbid=tuple(f"{one} {script[2]}" for one in others), prefer=(command,))
    elif command == "bundle exec":
        yield Command(forbid=("rspec", "rubocop", "rake"), prefer=(command,))
    elif command == "rg":
        yield Command(forbid=("grep -r", "grep -R"), prefer=(command,))
    elif has(r"^(?:uv|poetry) add$|^(?:pnpm|yarn|bun) (?:add|install)$", command):
        tool = command.partition(" ")[0]
        yield Command(forbid=("pip install" if tool in ("uv", "poetry") else "npm install",), prefer=(command,))
    if (code := spans.snippet(span)) in lexicon.API_RIVALS and code:
        forbid = lexicon.API_RIVALS[code]
        yield Code(forbid=forbid, prefer=(code,), languages=spans.languages_of(forbid[-1:]))


def _required_flag(clause: Clause) -> list[Check]:
    if rx(_FLAG_FOR_TESTS).fullmatch(clause.words):
        flag = rx(r"[ =]").split(clause.spans[0])[0]
        runner = lexicon.FLAG_OWNERS.get(flag)
        return [Command(forbid=(runner,), prefer=(f"{runner} {flag}",))] if runner else []
    flags = [span for span in clause.spans if has(r"^--?[a-z][\w-]*(?:=\S+)?$", span)]
    shape = (
        rf"^(?:always )?(?:(?:pass|use|add|include) (?:the )?{SPAN}(?: flag| option)?"
        rf"(?: (?:to|with|when running|for|on) (?:every |all )?{SPAN}(?: commands?)?)?|run {SPAN} with "
        rf"(?:the )?{SPAN}(?: flag| option)?)$"
    )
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
