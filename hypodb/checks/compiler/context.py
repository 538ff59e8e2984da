"""What the headings above a rule add to it."""

from collections.abc import Collection
from dataclasses import replace

from hypodb.checks import kinds
from hypodb.checks.code.constructs import finder_for
from hypodb.checks.compiler import foreign, jobs, lexicon, moments, places, spans
from hypodb.checks.compiler.clauses import FOR_SOME_RUNS, Clause
from hypodb.checks.compiler.message_sense import bans_what_is_wanted
from hypodb.checks.compiler.narrowing import narrowed, with_guess_corrected
from hypodb.checks.compiler.restrictions import RESTRICTING_HEADING
from hypodb.checks.compiler.text import SPAN, cut, has, read, rx, spelt
from hypodb.checks.kinds import Check

_PROCEDURE = (
    r"\b(?:releas(?:e|es|ing)|publish(?:ing)?|deploy(?:ing|ments?)?|hotfix(?:es)?|troubleshoot\w*|upgrading"
    r"|error recovery|common issues(?! to avoid)|migrating|extending (?!(?:the |this )?(?:code|project|repo))"
    r"|backport\w*|^(?!.*(?:\band\b|&)).*\bbump(?:s|ing)?\b"
    r"|adding (?:an? |new )|(?<=ing )a new |creating (?:an? |new )(?!pr|pull|commit)|how to add"
    r"|^adding (?!(?:\w+ )?(?:tests?|code|features|dependenc))"
    r"|^to (?:load|install|enable|register|configure|set up|deploy) )"
)
_ALWAYS_TRUE = (
    r"^(?!\w+ (?:spawning|launching|starting|calling|delegating)).*"
    r"\b(?:an ai|agents?|ai assistants?|claude|llms?|contributors|in doubt|commit\w*|cod(?:e|ing)"
    r"|making changes|implementing$|this (?:repo|project)|stop|use\b)"
)
_ABOUT_TESTS = (
    r"(?:(?:unit|async|writing|python|e2e) )?(?:tests?|testing)(?: (?:style|guidelines|conventions|rules"
    r"|standards|patterns|practices|writing|best practices|requirements))?"
)
_FOR_SOME_CODE = (
    r"^(?:add|adding|create|creating|defining) (?!.*\b(?:code|features?|functionality|logs?|logging)$)"
    r"|^(?:all|every|each) (?!code|files?|functions?)\w+ (?:must|should)\b|\bfor code (?:on|in|that)\b"
    r"|\b(?:constructors|\w+ schemas|definition pattern)\b"
    r"|^(?:json|yaml|toml)(?: and \w+)?$|\bauth(?:entication)? and\b"
)
"""A heading that is about one sort of code, which no path shows."""
_FOR_A_FEW_STRINGS = r"[ -]quotes?(?: \S+)? (?:for|in) (?:imports(?!,| and)|(?:dict\w* |object )?keys)"
_FOR_SOME_STRINGS = rf"(?:{_FOR_A_FEW_STRINGS}|[ -]quotes?(?: \S+)? (?:for|in) (?:docstrings|jsx|(?:html )?attributes))"
_SAYS_LESS = {
    "<barrel-file>": r"(?:^|\. )import .*\b(?:instead of|rather than|not) (?:from )?(?:\w+ )?barrel"
    r"|export \*\W* barrel|\bfrom \S*[/@]\S* barrel",
    "<single-quotes>": rf"(?<!triple )\bdouble{_FOR_SOME_STRINGS}|\bsingle{_FOR_A_FEW_STRINGS}",
    "<double-quotes>": rf"\bsingle{_FOR_SOME_STRINGS}|\bdouble{_FOR_A_FEW_STRINGS}",
    "<space-indent>": r"^(?!.*(?:indent|spaces|format)).*\binstead\W+tabs\b",
    "process.env": r"^(?:do not|don't|never|avoid) \w+ \S+ (?:throughout|all over) the app",
    "<interface>": r"^(?!.*\b(?:object|everything|never)).*\bfor unions\b",
    **dict.fromkeys(("print()", "console.log", "println!"), r"(?:not|n't|never) use \S+ for errors(?:$|[.;,])"),
    "<loose-equality>": r"^(?!.*(?:===|!==|loose|strict)).*(?:=~|errors\.|equals|\bis\b|compare with|float)",
    ".then()": r"^(?!.*(?:then|promise|chain)).*\b(?:sync(?:hronous)?|blocking|done callbacks?)\b",
    **dict.fromkeys(("localStorage", "sessionStorage"), r"^(?:\w+ )?(?:secrets?|tokens?|credentials?|passwords?)\b"),
    **dict.fromkeys(
        ("# type: ignore", "# noqa", "eslint-disable"), r"\b(?:bare|blanket) (?:# ?)?(?:type:|noqa|eslint-d)"
    ),
    "<bare-except>": r"^(?!.*(?:bare|except:)).*\bover the base\b",
    "<missing-semicolon>": r"^(?:join|chain|separate)\b",
    "<semicolon>": r"\b(?:periods|commas? or|microcopy|prose|sentences?)\b",
    "panic": r"(?<!\bcode)(?<!\bcrate)(?<!\blibrary) never panics\b",
    "<relative-import>": (
        r"\b(?:parent|deep(?:ly nested)?|long) relative"
        r"|^(?!.*\b(?:never|no|not|don't|avoid) (?:use )?relative).*"
        r"\b(?:across |between |from (?:other|different|another) |cross-)(?:package|module|folder|director|feature)"
    ),
}
"""For a construct, the wordings that are about something narrower or other."""
_FOLDER = r"(?:[\w.-]+/)+|(?:src|tests?|packages|apps|crates|lib|internal|cmd|pkg)(?:/[\w-]+)+"
_OTHER_FILES = (
    r"^(?:cmake|makefiles?|dockerfiles?|json|toml|xml|proto(?:buf)?|graphql|julia|haskell|zig|nix|powershell): "
)
"""A label for files that hypodb does not read as code."""
_INDENTS_OTHER_TEXT = r"\blists?\b|^(?:yaml|json|toml) config\w*(?: files)?$"
_OF_OTHER_TEXT = r"^(?:output|response|reply|answer|plan|report) (?:style|format(?:ting)?)(?:$|:)"
NEEDS_ITS_REASON = r"^no (?:(?!without |for )\S+ ){0,3}(?:comment|reason|justification), no [^,]*$"
"""As in "no comment, no cast", which bans neither."""
_FILLS_A_BLANK = r"^replace <(?:type|name|id|version|value|agent|\w+_\w+)> with"
"""A blank in a template is no tag."""
_A_JOB_OR_ROLE = (
    r"\b(?:adding|creating|how to)\b|^(?:renaming|removing|deleting|moving|porting|translating)(?: or \w+)? an? "
    r"|\b(?:coder|implementer|reviewer|planner|architect|orchestrator)\b"
)
_BROWSER = r"\b(?:front[ -]?end|react|web|ui)\b"
_OTHER_SIDE = {"back": ("frontend/",), "front": ("backend/", "server/")}
_RUNS_A_TASK = r"^(?:make|just|task|mise|\./)"
_ONE_SIDE = r"(back|front)[ -]?end(?: (?:rules|conventions|guidelines|standards|development|code|style|patterns))*"


def topic_of(headings: tuple[str, ...]) -> str:
    """The nearest headings as plain words, outermost first."""
    texts = (read(heading[:200]) for heading in headings[-4:])
    plain = (cut(SPAN, spelt(text.words, text.spans)).replace("|", " ") for text in texts)
    return " | ".join(foreign.heading_in_english(one) if has(foreign.FOREIGN, one) else one for one in plain)


def has_unseen_condition(topic: str) -> bool:
    for heading in topic.split(" | "):
        heading = rx(r".*\((when \w+ing [^()]*)\)$|^what to do ((?:if|when) .*)").sub(r"\1\2", heading)
        if rx(f"{FOR_SOME_RUNS}|{RESTRICTING_HEADING}").fullmatch(heading):
            return True
        if has(r"^\w+-only (?:scope|changes|work|tasks)\b", heading):
            return True
        if has(
            r"^(?:when|if|(?:every|each) time(?= )|while|during|unless|only (?:when|if|for|apply|applies)"
            r"|in case)\b(?<!when(?= to ))",
            heading,
        ):
            seen = moments.moment(Clause(heading, ())) or places.place(
                cut(r"^\w+ (?:writing|working \w+)", heading), ()
            )
            if not seen and (heading.startswith("only appl") or not has(_ALWAYS_TRUE, heading)):
                return True
    return False


def in_context(check: Check, clause: Clause) -> Check | None:
    headings = [heading for heading in clause.topic.split(" | ") if heading.strip()]
    if _is_step(check, headings, clause.words):
        return None
    if not check.unless and (doubt := jobs.doubt_of(check, clause)):
        check = replace(check, unless=doubt)
    if isinstance(check, kinds.PairedPaths) and clause.label and not (check.paths or check.languages):
        labelled = places.place(clause.label, ())
        return replace(check, languages=labelled.languages) if labelled else check
    if isinstance(check, kinds.NewFiles) and check.must_contain and not check.paths:
        return replace(check, paths=_folder_of(clause))
    if isinstance(check, kinds.MustRun) and not (check.paths or check.languages) and check.when == "after-edit":
        check = replace(check, languages=_language_of_a_duty(check, headings))
    if isinstance(check, kinds.Command | kinds.MustRun) and not (check.unless or check.paths):
        return replace(check, unless=_for_one_part(check, clause))
    if not isinstance(check, kinds.Code | kinds.Length | kinds.Naming):
        return check
    if isinstance(check, kinds.Code) and _is_not_about_code(check, clause):
        return None
    if (
        isinstance(check, kinds.Length)
        and check.of == "line"
        and any(has(_OF_OTHER_TEXT, one) for one in headings[-2:])
    ):
        return None
    # Under a heading about commits, "`feat`, not `Feat`" is about the message.
    of_words = isinstance(check, kinds.Code) and check.prefer and "".join(check.forbid).isalpha()
    if of_words and has(r"\bcommit", cut(r"(?:pre-|before (?:\w+ )?)commit", " ".join(headings[-2:]))):
        return None
    side = next(filter(None, (rx(_ONE_SIDE).fullmatch(heading.strip()) for heading in reversed(headings))), None)
    if side and not check.paths:
        check = replace(check, except_paths=check.except_paths + _OTHER_SIDE[side[1]])
    if isinstance(check, kinds.Length) and has(r"^(?:\w+ )?(?:comments?|docstrings?)$", clause.heading):
        return None
    in_language = _in_headings_language(check, clause, headings)
    return in_language and _in_headings_place(in_language, clause, headings)


def _in_headings_language(check: Check, clause: Clause, headings: list[str]) -> Check | None:
    named = _language(headings) or _near_language(clause)
    chosen = spans.named_languages(f"{clause.label} {clause.words}")
    check = check if chosen else with_guess_corrected(check, named)
    own = check.languages or _own_languages(check)
    if not own:
        return replace(check, languages=named)
    # Under "PHP", braces are asked of PHP, where they cannot be looked for.
    fits = chosen or not named or _are_kindred(own, named) or (check.languages and has(_BROWSER, clause.topic))
    return check if fits else None


def _in_headings_place(check: Check, clause: Clause, headings: list[str]) -> Check | None:
    near = [heading.strip() for heading in clause.topic.split(" | ")[-2:]]
    if not check.paths and any(has(r"\bin production code$", heading) for heading in near):
        check = replace(check, paths=("<source>",))
    check = replace(check, paths=check.paths or _folder_of(clause))
    is_a_part = has(r"\btests$|^(?:general )?(?:rules|style|conventions|guidelines)$", near[0])
    is_a_part = is_a_part and (near[0].endswith("tests") or "<secret>" not in getattr(check, "forbid", ()))
    above = headings if is_a_part else headings[:1]
    about_tests = any(rx(_ABOUT_TESTS).fullmatch(heading) for heading in (*near, *above))
    if about_tests and not check.paths and "<tests>" not in check.except_paths:
        check = replace(check, paths=("<tests>",))
    return None if not check.paths and any(has(_FOR_SOME_CODE, heading) for heading in near) else check


def _language_of_a_duty(check: kinds.MustRun, headings: list[str]) -> tuple[str, ...]:
    """Under "Bash" stand commands of any sort, and not only those for scripts."""
    named = _language(headings[1:][-1:])
    return named if "shell" not in named or all(has(r"\bsh(?:ell|fmt|\b)|bash", one) for one in check.commands) else ()


def _for_one_part(check: kinds.Command | kinds.MustRun, clause: Clause) -> str:
    """Another folder may have other tools, and a task that is run for one side reads no file that would show it."""
    if folder := "".join(_folder_of(clause)).removeprefix("**/"):
        of_git = isinstance(check, kinds.Command) and all(one.startswith(("git ", "gh ")) for one in check.forbid)
        return "" if of_git or folder in f"{clause.label} {spelt(clause.words, clause.held)}" else f"in {folder}"
    is_a_task = isinstance(check, kinds.MustRun) and any(has(_RUNS_A_TASK, one) for one in check.commands)
    side = (found[0] for one in (clause.label, clause.heading) if (found := rx(_ONE_SIDE).fullmatch(one.strip())))
    return next((f"for the {one}" for one in side), "") if is_a_task and not check.languages else ""


def _folder_of(clause: Clause) -> tuple[str, ...]:
    """The one that the nearest heading is, or has in brackets."""
    folder = rx(rf"({_FOLDER})|[\w -]+ \(({_FOLDER})(?: directory| folder)?\)").fullmatch(
        clause.topic.split(" | ")[-2:][0].strip()
    )
    return (f"**/{(folder[1] or folder[2]).rstrip('/')}/",) if folder else ()


def _is_step(check: Check, headings: list[str], words: str) -> bool:
    """It holds only while the procedure that a heading names is carried out."""
    if isinstance(check, kinds.CommitMessage):
        of_changesets = has(r"^(?!.*commit).*\bchangesets?$", "".join(headings[-1:]))
        return of_changesets and not has(r"(?<!-)\bcommits?\b(?! prefix)", words)
    if isinstance(check, kinds.ProtectedPath):
        # "Leave `src/` alone" is said to one who is writing tests.
        if set(check.paths) <= {"src/", "lib/", "app/"} and any(
            rx(_ABOUT_TESTS).fullmatch(one) for one in headings[-1:]
        ):
            return True
        return check.action == "change" and any(has(_A_JOB_OR_ROLE, one) for one in headings[-3:])
    # Such a check has taken its occasion from the procedure.
    if isinstance(check, kinds.PairedPaths) and {"feature", "new-file"} <= set(check.changes):
        return False
    duty = isinstance(check, kinds.MustRun | kinds.MustRead | kinds.PairedPaths | kinds.NewFiles | kinds.Naming)
    duty = duty or (isinstance(check, kinds.Branch) and has(r"^(?:create|make|start)\b", words))
    return duty and any(has(_PROCEDURE, heading) for heading in headings[-3:])


def _is_not_about_code(check: kinds.Code, clause: Clause) -> bool:
    """Quotes, dashes and indentation matter in a command line and in prose too, and a run of tests can be skipped."""
    items = (*check.forbid, *check.require)
    if has(r"^what not to (?:include|mention|write|say|put)$", clause.heading):
        return True
    if items == ("<string-concatenation>",):
        return has(r"(?:^|\| )logging\b", clause.topic)
    if set(items) <= {"<em-dash>", "<emoji>"} and not check.paths:
        return has(r"\b(?:release notes|blog|announcements?|marketing)\b", clause.topic)
    if items == ("<skipped-test>",) and clause.words == "skip tests":
        return has(r"\bcommands\b", clause.heading)
    if all(item.endswith("-quotes>") for item in items):
        return has(r"\bshell\b|\b(?:parsing|errors?|output)$", f"{clause.words} {clause.reason} {clause.heading}")
    return all(item.endswith("-indent>") for item in items) and has(_INDENTS_OTHER_TEXT, clause.heading)


def is_taken_back(check: Check, statement: str) -> bool:
    """Another part of the rule shows that it does not ask for this of code."""
    if isinstance(check, kinds.Code | kinds.Length | kinds.Naming) and has(_OTHER_FILES, statement):
        return not (check.paths or check.languages)
    # "lint - Lint code" is an entry in a list of tasks.
    if isinstance(check, kinds.MustRun):
        return has(
            r"\bonce per (?:clone|checkout|machine)|^[\w:-]+ - \w+ code$|^(?:[\w ]+: )?check tests - examine", statement
        )
    if isinstance(check, kinds.Command):
        # `python -m pytest`, "not just `pytest`", is a way to run it. Another command comes on top of it.
        others = [one for one in check.forbid if not any(one in wanted for wanted in check.prefer)]
        return any(f"not just {one.lower()}" in cut(r"\bdo not just\b", statement) for one in others)
    if isinstance(check, kinds.MustRead):
        return has(r"\bread (?:them )?in (?:chunks|parts)\b|\bread \S+ before \w+ing it\b", statement)
    if isinstance(check, kinds.ProtectedPath):
        if has(r"(?:`|/|\.\w+) from (?:this|the current) (?:directory|folder|package)\b", statement):
            return True
        return check.action == "read" and has(r"\bread the (?:entire|whole|full)\b", statement)
    # The command that the agent types does not show a trailer that a hook adds.
    if isinstance(check, kinds.CommitMessage):
        by_a_hook = "<sign-off>" in check.require and has(r"\bhook adds\b|\badded by (?:\w+ ){0,2}hook", statement)
        return by_a_hook or bans_what_is_wanted(check, statement)
    if isinstance(check, kinds.Length) and check.of == "line":
        lifted = has(r"\be501\b", statement) and has(r"ignor|disabl|\boff\b|not enforced", statement)
        # An import sorter's width holds for imports alone.
        return lifted or has(r"^\W*isort\W*:", statement)
    if not isinstance(check, kinds.Code):
        return False
    if has(f"{_FILLS_A_BLANK}|{NEEDS_ITS_REASON}", statement) or any(
        _says_less(one, statement) for one in check.forbid
    ):
        return True
    of_style = set(check.forbid) <= {"<emoji>", "<em-dash>"} and not check.require
    return of_style and not check.paths and has(r"superlative|exclamation|\bhype\b|greeting|\bfiller\b", statement)


def _says_less(banned: str, statement: str) -> bool:
    # `#12` is the number of an issue, and no comment.
    if f"not just {banned.lower()}" in statement or has(r"^#\d{1,2}[a-z]?$", banned):
        return True
    return banned in _SAYS_LESS and has(_SAYS_LESS[banned], statement)


def with_named_language(check: Check, statement: str) -> Check:
    """In "Python 3.12; line length 100", the limit is Python's."""
    named = rx(rf"(?!go (?:with|for)\b){lexicon.LANGUAGE}").match(statement)
    # Two spaces are taken for JavaScript's only where no language is named.
    if named and isinstance(check, kinds.Code) and check.require == ("<two-space-indent>",):
        languages = lexicon.LANGUAGES[named[0]]
        check = check if set(languages) & set(check.languages) else replace(check, languages=languages)
    return narrowed(check, lexicon.LANGUAGES[named[0]]) if named else check


def _own_languages(check: Check) -> set[str]:
    """Those of constructs that each belong to one language, and so need no heading to say which."""
    items = (*check.forbid, *check.require) if isinstance(check, kinds.Code) else ()
    found = {finder_for(item).languages for item in items}
    if not found <= {("python",), ("typescript",), lexicon.SCRIPTS}:
        return set()
    return {language for some in found for language in (lexicon.SCRIPTS if "typescript" in some else some)}


def _near_language(clause: Clause) -> tuple[str, ...]:
    """Those that the nearest heading starts with, as "TypeScript client style" does."""
    heading = "".join(clause.topic.split(" | ")[1:-1][-1:])
    listed = rf"(?:{lexicon.LANGUAGE}|xml|json|toml)"
    if rx(rf"{listed}(?:(?:/|, | and ){listed})+").fullmatch(heading):
        return spans.named_languages(heading)
    if has(r"^c(?:/| and )c\+\+", heading) and not has(lexicon.LANGUAGE, heading.partition("c++")[2]):
        return ("c", "cpp")
    first = rx(lexicon.LANGUAGE).match(heading)
    others = not first or has(rf"{lexicon.LANGUAGE}|\band\b|[&/+,]", heading[first.end() :])
    # These are also words, or what a program works on.
    if not first or others or first[0] in ("c", "go", "markdown", "html", "yaml", "sql", "css", "shell"):
        return ()
    named = lexicon.LANGUAGES[first[0]]
    return lexicon.SCRIPTS if set(named) <= set(lexicon.SCRIPTS) else named


def _are_kindred(own: Collection[str], named: Collection[str]) -> bool:
    """A page or a component holds scripts."""
    return bool(set(own) & set(named) or {"vue", "html"} & set(named) or {*own, *named} <= set(lexicon.SCRIPTS))


def _language(headings: list[str]) -> tuple[str, ...]:
    for heading in reversed(headings):
        generic = (
            r"\b(?:code|coding|style|guide|guidelines?|conventions?|rules|standards|specific|best|practices"
            r"|development|and|for|backend|frontend|files|patterns|react|when|writing|formatting|naming"
            r"|usage|projects)\b|[^a-z]"
        )
        if (named := spans.named_languages(heading)) and not cut(generic, cut(lexicon.LANGUAGE, heading)):
            return named
    return ()
