"""Orders to check one's work that give no moment. They can only mean once the work is written."""

from hypodb.checks.compiler import lexicon, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.moments import Moment
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spelt
from hypodb.checks.shell.activities import activities_of, may_do_anything
from hypodb.checks.shell.argv import Argv, read_argv
from hypodb.checks.shell.match import pattern_words
from hypodb.checks.shell.wrappers import layers

_COMMANDS = rf"(?:{SPAN}|[ ,/()]|\band\b|\bor\b|\bthen\b)+"
_SUCCEEDS = (
    r"(?:(?:must|should) )?(?:still )?(?:pass(?:es)?|succeeds?|(?:is |are |be |stays? )?(?:green|clean|passing))"
)
_KINDS = r"(?:(?:existing|unit|new) )?(?:tests?(?: suite)?|lint(?:ing|ers?)?|build|type[ -]?check(?:s|ing)?|formatting)"
_ALL_PASS = (
    r"(?:(?:verify|confirm|check|always ensure|always make sure)(?: that)? )?(?:(?:all|the|full|\d+\+?) )*"
    rf"{_KINDS}(?:(?:, and |, | and |/){_KINDS})*(?: checks)? {_SUCCEEDS}(?: locally| successfully)?"
    r"|(?:all )?(?:code|changes|code changes) (?:must )?pass(?:es)? (?:the )?(?:lint|type|test|format)[\w ,]*"
    rf"|(?:verify|confirm)(?: that)? (?:the )?{_KINDS}(?: passes)?(?:, | and |/){_KINDS}(?: {_SUCCEEDS})?"
    r"|always run (?:the |all |full |complete )*(?:tests|linter|formatter|test suite)"
    rf"|(?:(?:lint|test|format|build)(?:, and |, | and )?)+ (?:all )?your (?:changes|code)"
)
_ALWAYS = (
    r"^always (?:run|validate|verify|check|format|lint)\b|\b(?:must|they) pass\b"
    r"|^(?:verify|validate) (?:all |your |the )*(?:code|changes|work)\b"
    rf"|^(?:(?:confirm|verify)(?: that)? )?{_COMMANDS} {_SUCCEEDS}(?: locally)?$"
)
_TIDIES = (
    r"^(?:format|lint|type-?check)\b|^(?:code|files) (?:must|should) be (?:formatted|linted)"
    rf"|^run {_COMMANDS} on\b"
)
_CHECKS_RESULT = (
    r",? and (?:ensure|confirm|make sure|verify|fix|address|resolve)\b[\w ']*$"
    r"| for (?:lint|style|type|quality) checks$| to check (?:the |your )?code\w*(?: quality| style)?$"
    r"| as part of (?:the|your) (?:development )?workflow$"
    r"|^to (?:ensure|verify|confirm|make sure|catch|validate|check for|keep|maintain)\b"
)
_PLAIN = (
    rf"{SPAN}|{lexicon.LANGUAGE}|[,/()]|\b(?:always|run|format|formatted|lint|linted|check|type-?check"
    r"|style|code|files?"
    r"|sources?|scripts?|all|any|every|each|the|your|changed|modified|edited|touched|new|changes|with|using|via|on|and"
    r"|then|or|locally|must|should|be|full|whole|entire|tests?|suite|checks|repository's|project's|configuration)\b"
)
_SUCCESS = (
    r"\b(?:pass(?:es|ing)?|succeeds?|clean(?:ly)?|green|(?:shows|reports|with) (?:0|zero|no) (?:errors|warnings)"
    r"|warnings must be (?:addressed|fixed))\b"
)
_CHECKED = r"\b(?:from|hooks|lints?|linter|linting|build|is|are|stays?|still)\b|[:;]"
_FROM_THE_ROOT = (
    r"\b(?:from|at|in) the (?:repo(?:sitory)? |project |workspace )?root(?: directory)?\b|\bacross the workspace"
)
_CHECKLIST = (
    r"completion|verif|validat|quality (?:gate|check)|\bqa\b|definition of done|checklist|pre-?submi"
    r"|(?:required|mandatory|programmatic) checks|^making changes$|\| making changes$"
)
_GATES = {r"\b(?:prs?|pull requests?)\b": "before-pull-request", r"\bcommit(?:s|ting)?\b|git workflow": "before-commit"}
_SOME_OTHER_TIME = r"troubleshoot|debug|issues|errors|setup|set up|install|optional|\bci\b|e2e|integration|manual"


def moment(clause: Clause) -> Moment | None:
    headings = " | ".join(clause.topic.split(" | ")[1:][-2:])
    gate = next((when for pattern, when in _GATES.items() if has(pattern, headings)), "")
    words = cut(rf"{_FROM_THE_ROOT}|(?<=.){_CHECKS_RESULT}", clause.words)
    if has(_SOME_OTHER_TIME, f"{clause.label} {headings}") and not words.startswith("always"):
        return None
    if has(STRONG_CONDITION, cut(r"\b(?:verify|check|confirm|sure|ensure) that\b", clause.words)):
        return None
    checking = bool(clause.spans) and all(map(is_verification, clause.spans))
    listed = bool(gate) or has(_CHECKLIST, headings)
    joint = " or " if " or " in words else " and "
    if checking and rx(rf"(?:{_ALL_PASS})(?: \( {_COMMANDS}|: {_COMMANDS})").fullmatch(words):
        return Moment((gate or "after-edit",), Place(), f"run {joint.join(rx(SPAN).findall(words))}")
    if not clause.spans:
        if formats := rx(rf"(?:always )?(format|lint) (?:all |any |your |the )*({lexicon.LANGUAGE} )?code").fullmatch(
            words
        ):
            return Moment((gate or "after-edit",), Place(languages=spans.named_languages(words)), formats[1])
        runs = has(
            rf"^run (?:the |all |full |local |relevant )*(?:{_KINDS}|checks)(?:(?:, | and |, and )"
            rf"(?:the )?{_KINDS})*(?: locally)?$",
            words,
        )
        due = rx(_ALL_PASS).fullmatch(words) or (
            runs and (listed or _wants_a_result(clause) or has("workflow|process", headings))
        )
        return Moment((gate or "after-edit",), Place(), words) if due else None
    if has(_CHECKLIST, headings) and has(rf"^(?:run )?{SPAN}(?: {_SUCCEEDS})?$", words) and checking:
        return Moment((gate or "after-edit",), Place(), words)
    if rx(rf"(?:all )?(?:\w+ )?(?:code|changes) must pass {SPAN}(?: and {SPAN})?(?: rules| checks)?").fullmatch(
        words
    ) and spans.is_command(clause.spans[0]):
        return Moment((gate or "after-edit",), Place(), words)
    for_some_work = has(r"\| .*\b(?:doc(?:s|umentation)|adding|changing)\b", clause.topic)
    if not for_some_work and (order := _must_succeed(clause.saying(words), listed)):
        return Moment((gate or "after-edit",), Place(languages=spans.named_languages(words)), order)
    if not checking or (has(r"^always run .*\bwith\b", words)):
        return None
    if has(_ALWAYS, words) and (not clause.label or has(r"always|must", words) or listed):
        return Moment((gate or "after-edit",), Place(), words)
    ordered = words.startswith("run ") and (listed or (_wants_a_result(clause) and _is_for_all_work(clause)))
    if not (ordered or has(_TIDIES, words)) or cut(_PLAIN, words):
        return None
    commands = (" or " if has(rf"\bor\b|{SPAN} \( {SPAN} \)", words) else " and ").join(rx(SPAN).findall(words))
    languages = spans.named_languages(words) or spans.languages_of_tools(spelt(commands, clause.held))
    return Moment((gate or "after-edit",), Place(languages=languages), f"run {commands}")


def _must_succeed(clause: Clause, listed: bool) -> str:
    """The order in "`x` passes" on a checklist, or in "all tests from `x` must succeed" anywhere."""
    commands = [mark for mark in rx(SPAN).findall(clause.words) if spans.is_command(spelt(mark, clause.held))]
    demanded = listed or has(r"\b(?:must|should)\b|^(?:\w+ )?code pass", clause.words)
    if not (commands and demanded and has(_SUCCESS, clause.words)) or cut(
        f"{_SUCCESS}|{_PLAIN}|{_CHECKED}", clause.words
    ):
        return ""
    # Brackets give either the command for a tool, or the tool behind a command.
    spelt_out = [mark for mark in commands if " " in spelt(mark, clause.held)] or commands
    if not listed and not all(is_verification(spelt(mark, clause.held)) for mark in spelt_out):
        return ""
    return f"run {(' or ' if ' or ' in clause.words else ' and ').join(spelt_out)}"


def _is_for_all_work(clause: Clause) -> bool:
    return has_general_topic(clause) or has(
        r"lint|format|style|workflow|^(?:running )?test(?:s|ing)?\b", clause.heading
    )


def _wants_a_result(clause: Clause) -> bool:
    """ "Run X to catch errors" is an order, where "run X to start the tests" only says how."""
    return has(_CHECKS_RESULT, clause.words) or has(_CHECKS_RESULT, clause.reason)


def _programs(span: str) -> list[Argv]:
    return [read_argv(layers(pattern_words(command))[-1]) for command in spans.commands(span)]


def purposes_of(span: str) -> set[str]:
    return {activity for argv in _programs(span) for activity in activities_of(argv)}


def is_verification(span: str) -> bool:
    found = _programs(span)
    special = has(r"watch|e2e|integration|cover|bench|snapshot|install|--accept|<|path/to", span)
    # Any program's `lint` lints.
    named = has(r"^[\w./-]+ (?:lint|test|check|fmt|format|typecheck)(?: \.)?$", span)
    return bool(found) and not special and (named or all(activities_of(one) or may_do_anything(one) for one in found))
