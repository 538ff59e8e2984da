"""Rules about what to run or read, and when."""

from dataclasses import replace

from hypodb.checks.compiler import chores, lexicon, moments, parts, places, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.moments import Moment
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in, spelt
from hypodb.checks.kinds import Check, MustRead, MustRun

_ACTIVITIES = {
    "<tests>": r"\btests?\b|\btest suite\b|\bspecs\b",
    "<lint>": r"\blint(?:ers?|ing|s)?\b",
    "<format>": r"\bformat(?:ters?|ting|ted)?\b",
    "<typecheck>": r"\btype[ -]?check(?:ers?|ing|s)?\b|\btyping\b",
    "<build>": r"\bbuilds?\b|\bcompiles?\b",
}
_RUNS = (
    r"\b(?:run|runs|running|re-?run|execute|invoke|call|pass(?:es|ing)?|succeeds?|successfully|green|clean|required"
    r"|mandatory|use|regenerate|rebuild)\b|^(?:always )?(?:format|lint|test|build|type[ -]?check|verify"
    r"|validate|check|confirm|finish with)\b"
)
_READS = (
    r"^(?:always |first |carefully |start by |begin by )*(?:re-?)?(?:read(?:ing)?|consult|review|study|skim"
    r"|look (?:at|through)|(?:have|open and) read|check|see|refer to)\b|\b(?:must be read|required reading)\b"
)
_FIRST_OF_ALL = (
    r"\bfirst(?:$|[,:]| (?:to|and|for (?:the|an|context|background|(?:repo\w*|project) structure))\b)"
    r"|^(?:start|begin) by"
    rf"|^always read (?:and follow )?{SPAN}(?:$| and )"
)
_ONLY_CHECKS_A_FACT = (
    rf"^(?:\w+ )?(?:check|see) (?:for(?! [\w ]+ in {SPAN})|that|if|whether)\b"
    rf"|^(?:\w+ )?check (?:the )?{SPAN} (?:exists|covers|is|has)\b"
)
"""A listing or a search may show it as well."""
_LOADED = r"^(?:AGENTS|CLAUDE(?:\.local)?|GEMINI)\.md$|^/\w+/"
"""A client loads these itself, and a path from the root of one machine is in no repository."""
_GUIDE = r"((?!\.)[\w/-]+/)(?:AGENTS|CLAUDE)\.md"
_SOME_CHECKS = (
    r"(?:always )?(?:run )?(?:(?:all|the|full|local|quality|static|code|narrowest|meaningful|same|relevant|ci"
    r"|required|standard|complete|project's|smallest) )*(?:checks|(?<=relevant )check|gates?|(?:verification"
    r"|validation)(?: suite"
    r"| steps)?)(?: above| below)?(?: (?:must )?pass| for your changes)?(?: locally)?"
)
_NOT_YOURS_TO_RUN = (
    r"\b(?:ask|tell|remind|prompt|advise|instruct|request|offer|propose|suggest|wait|let|leave it|have(?! to| run)"
    r"|get(?= (?:the|an?|some)))\b(?:(?!\b(?:and|then)\b)[^,:])* (?:re-?)?(?:run|execute)\b"
    r"|\b(?:i|they|users?|humans?|maintainers?|reviewers?|ci|hooks|bots?|workflows|watchers?)"
    r"(?: (?:will|can|may|must|should|to|also|then|already|usually))* (?:re-?)?run\b"
    r"|\b(?:first-time|new|external|outside) contributors\b|\bis (?:configured|set up) to run\b"
)
"""Someone else runs it, or it waits for their word."""
_NO_PROGRAM = (
    r"^\S*(?:/|\.md)$|^(?:examples?|packages|apps|crates)/[\w-]+$|^\w+(?:\.\w+){2}$|^(?:read_lints|mcp_\w+|get_\w+$)"
)
_INSTALLS_A_TOOL = r"^(?:pipx?|uv tool|brew|cargo|gem) install \w|^npm install -g"
_WORK_IN_A_PLACE = rf"(?:any|every|each|all) (?!test)\w+ (?:touching|to|in|that touch(?:es)?) ({SPAN}) (must .*)"
_OF_SOME_WORK = (
    r"^(?:any|every|each|all) (?!(?:\S+ ){0,3}(?:code|changes?|prs?|pull requests?|commits?|contributions?|tests?"
    r"|checks?|linters?|specs?|builds?|gates?|edits?|hooks?|agents?|of \w+|work|files?|patch(?:es)?|commands|steps"
    r"|three|four|submissions?|modifications?|push|features?)\b.* (?:must|should))"
    r"(?:\S+ ){1,5}(?:must|should) pass\b"
)
_NOT_DUE = (
    rf"(?<={SPAN})[^{SPAN[1:-1]}]*? and (?:(?:fix|leave|debug|resolve|update snapshots)\b(?:(?!\bthen\b).)*"
    rf"|{SPAN} (?:nightly|weekly|in ci)\b)"
)
_A_CHOICE = rf"\bor\b|-specific\b|^(?!.* and {SPAN}).*\bthe (?:necessary|correct|applicable)\b.*{SPAN}"
_WHILE_RED = (
    r"(commit|push)(?: or push)?(?: code| changes)? (?:(?:if|while|when) (?:the |any )?(tests|checks) (?:fail"
    r"|are failing)"
    r"(?: or [a-z ]+)?|that fails? (?:the )?(?:unit )?(tests))"
)
_AS_AN_ORDER = {"reading": "read", "running": "run", "testing": "run tests", "ensuring": "ensure"}
_KEEPS_RUNNING = r"^(?:npm|pnpm|yarn|bun|make|just|(?:cargo )?tauri|next|wrangler)(?: run)? (?:dev|start|serve|watch)$"
_SETS_UP = r"^(?:source|cd|export|echo|git (?:add|commit|push|checkout))\b"
_A_BARE_RUNNER = r"^(?:(?:npm|pnpm|yarn|bun|uv|poetry|pdm|hatch|pipenv|mise) (?:run|exec)|npx|bunx|uvx|bundle exec)$"
"""It says how things are run, and names nothing to run."""
_OPENS_A_REQUEST = r"^(?:gh pr|glab mr) (?:create|merge)\b"
"""Like a commit or a push, this is the moment itself and nothing that is due before it."""


def compile_order(clause: Clause) -> list[Check]:
    if clause.negative:
        turned = _as_obligation(clause)
        return compile_order(turned) if turned else []
    if sequence := _sequence(clause) or _reading_first(clause):
        return sequence
    listed = rx(rf"((?:before|after) [^,:]+)[,:] ((?:{SPAN}|[ ,]|and|then)+)").fullmatch(clause.words)
    if listed and all(map(spans.is_command, spans_in(listed[2], clause.held))):
        clause = clause.saying(f"run {listed[2]} {listed[1]}")
    if guide := _guide_of_a_folder(clause):
        return guide
    due = moments.moment(clause) or _implied(clause)
    if due is None or has(
        STRONG_CONDITION + r"|\b(?:before|after|not|never|skip)\b",
        cut(
            r"\b(?:verify|check|confirm|sure|ensure) that\b|\bin that (?:directory|folder|package)|\bwithout "
            r"(?:errors|warnings)",
            due.rest,
        ),
    ):
        return []
    if has(r"\bautomatically\b|(?<!claude )(?<!agent )\bruns\b|\bwill (?:run|be)\b|\bis run\b", due.rest):
        return []
    # In "if you edit and run the tests, the harness recompiles", running them is part of the condition.
    if has(_NOT_YOURS_TO_RUN, due.rest) or has(r"^if you \w+ \w+ and run \w+, the ", clause.words):
        return []
    if has(r"^running\b.* (?:is|was|takes|can)\b(?! (?:\w+ly )?(?:required|mandatory|a must|expected))", due.rest):
        return []
    if touching := rx(_WORK_IN_A_PLACE).fullmatch(due.rest):
        if (where := places.place(touching[1], clause.held)) is None:
            return []
        due = due._replace(place=where, rest=touching[2])
    # "When changing `web/`, use this, not that" chooses a tool, and does not ask for it to be run.
    chooses = clause.contrasted and has(r"^(?:always )?(?:use|prefer) .*\b(?:when|while)\b", clause.words)
    if chooses or has(_OF_SOME_WORK, due.rest):
        return []
    rest = clause.saying(due.rest)
    return _reading(rest, due) or _running(rest, due)


def _guide_of_a_folder(clause: Clause) -> list[Check]:
    """Whatever a rule calls the part that has instructions of its own, it is the folder that holds them."""
    found = rx(
        rf"(?:always )?read {SPAN}(?: first| before (?:starting(?: work)?|editing))? (?:(?:when|before|if) (?:you )?"
        rf"{moments.EDITS}|for(?= .*\bwork\b)) (?:the )?(?P<part>.+?)(?: code| work(?: (?:in|under) {SPAN})?"
        r"| tests)?(?:,.* or .*)?"
    ).fullmatch(clause.words)
    guide = rx(r"((?!docs?/|\.)[\w/-]+/)(?:AGENTS|CLAUDE|README)\.md").fullmatch(clause.spans[0]) if found else None
    if not found or not guide:
        return []
    part, folder = found["part"], rx(r"[-_]").sub("", guide[1].rstrip("/").rpartition("/")[2].lower())
    named = folder in (name := rx(r"^an? |[-_ ]").sub("", part), f"{name}s") or guide[1].rstrip("/") in (
        one.rstrip("/") for one in clause.spans
    )
    one_word = has(r"^[\w-]+$", part) and has(rf"\b{moments.EDITING} (?:the )?[\w-]+(?: code)?$", clause.words)
    return [MustRead(files=(guide[0],), paths=(guide[1],))] if named or one_word else []


def _sequence(clause: Clause) -> list[Check]:
    found = rx(
        rf"(?:always )?run ({SPAN})(?: first)? before (?:you run |running )?(?:the |any )?"
        rf"({SPAN}|tests|testing|building)"
    ).fullmatch(clause.words)
    if not found or moments.moment(clause):
        return []
    first = spans.commands(clause.spans[0])
    later = {"tests": ["<tests>"], "testing": ["<tests>"], "building": ["<build>"]}.get(found[2]) or spans.commands(
        clause.spans[-1]
    )
    is_setup = any(has(_SETS_UP + r"|\b(?:install|sync|up)\b", command) for command in first)
    # Setting up may have been done in an earlier session.
    return [MustRun(commands=tuple(first), before=tuple(later))] if first and later and not is_setup else []


def _reading_first(clause: Clause) -> list[Check]:
    shape = rf"(?:always |open and )?read {SPAN}(?: first)? before (?:you )?(?:run|running|using) "
    shape += rf"(?:any )?{SPAN}(?: commands?)?"
    if not rx(shape).fullmatch(clause.words) or moments.moment(clause):
        return []
    guide, command = spans.glob(clause.spans[0]), tuple(spans.commands(clause.spans[1]))
    is_a_file = guide and has(r"^[\w./-]+\.\w+$", guide) and not has(_LOADED, guide)
    return [MustRead(files=(guide,), before=command)] if guide and is_a_file and command else []


def _as_obligation(clause: Clause) -> Clause | None:
    """ "Never commit without running X" and "never skip X before a push" both ask for X."""
    words = clause.words
    if found := rx(r"(?:skip|omit|forget)(?: running)? (.* (?:before|after) .*)").fullmatch(words):
        return replace(clause, words=f"run {found[1]}", negative=False)
    if found := rx(_WHILE_RED).fullmatch(words):
        return replace(clause, words=f"run {found[2] or found[3]} before {found[1]}", negative=False)
    found = rx(r"(\w+)(.*?) (?:without|before|until)(?: first| having| you have| you've| you)? (.+)").fullmatch(words)
    if not found or not has(
        r"^(?:commit|push|edit|modify|change|touch|open|create|submit|finish|mark|declare|claim|start)$",
        found[1],
    ):
        return None
    needed = rx(r"^(?:reading|running|testing|ensuring)").sub(lambda verb: _AS_AN_ORDER[verb[0]], found[3])
    act = "editing" if found[1] in ("edit", "modify", "change", "touch") else found[1]
    # What is run along with a change comes after it, unless the rule says otherwise.
    follows = act == "editing" and has(r"^(?!.*\bfirst\b).* without (?!read|consult|review|check|look|back)", words)
    moment = "after" if follows else "before"
    return replace(clause, words=f"{needed} {moment} {act}{found[2]}", negative=False)


def _implied(clause: Clause) -> Moment | None:
    if found := moments.heading_moment(clause):
        return found
    if gate := rx(
        r"(?:every |each |all )?(commit|pr|pull request|change)s?,? (?:must|should|has to|needs? to) (?:(pass:? .*)"
        r"|be (?:preceded|followed(?= by running)) by (?:running )?(.*))"
    ).fullmatch(clause.words):
        when = {"commit": "before-commit", "change": "after-edit"}.get(gate[1], "before-pull-request")
        return Moment((when,), Place(), gate[2] or f"run {gate[3]}")
    if has(_READS, clause.words) and has(_FIRST_OF_ALL, clause.words) and any(map(spans.is_path, clause.spans)):
        return Moment(("before-edit",), Place(), clause.words)
    return None if clause.contrasted else chores.moment(clause)


def _reading(clause: Clause, due: Moment) -> list[Check]:
    paths = [
        spans.glob(span) for span in clause.spans if spans.is_path(span) and not has(r"[*<{]|/$|\.sh$|^/[\w:-]+$", span)
    ]
    paths = [path for path in paths if not (path and has(_LOADED, path))]
    if (
        not has(_READS, clause.words)
        or not paths
        or None in paths
        or has(
            r"(?<!/)\bor\b|\b(?:relevant|nearest|closest|matching)\b|\bfor (?:details|more)|^see\b.* for ", clause.words
        )
    ):
        return []
    if has(_ONLY_CHECKS_A_FACT, clause.words):
        return []
    # In "review it and move the calls to `a.py`", the file belongs to the second order.
    if has(rf"^(?:review|check)\b.* and [a-z]+ \S.* (?:from|to|into|with) {SPAN}", clause.words):
        return []
    if due.place == Place():
        # The guide in a folder is for work in that folder, and any other file for the part that a label names.
        folders = [rx(_GUIDE).fullmatch(path or "") for path in paths]
        if all(folders):
            due = due._replace(place=Place(tuple(found[1] for found in folders if found)))
        elif named := parts.part(clause.label):
            due = due._replace(place=named)
    whens = {"edit": "before-edit"}
    wanted = [whens.get(when, when) for when in due.when if when != "after-edit"]
    return [MustRead(files=tuple(filter(None, paths)), when=when, **due.place.fields) for when in wanted]


def _running(clause: Clause, due: Moment) -> list[Check]:
    clause = (
        clause.placed()
        if not has(rf"\b(?:in|from) (?:the )?{SPAN}", clause.words)
        else clause.saying(cut(rf"\b(?:in|from) (?:the )?{SPAN}", clause.words))
    )
    words = clause.words
    if has(r"^search (?:for )?(?:\w+ )?(?:existing|duplicate|similar|open) (?:prs|pull requests)", words):
        return [MustRun(commands=("gh pr list", "gh search", "gh api"), any_of=True, when=when) for when in due.when]
    words = cut(r"^required(?: for code changes)?:|, (?:targeted|relevant|focused) tests for [\w ]+(?=,|$)", words)
    bare = (
        not cut(rf"{SPAN}|\b(?:always|and|then|first)\b|[,()]", words)
        or clause.label
        or has(rf"^[\w ]{{0,30}}checks?: {SPAN}", words)
        or has(rf"^{SPAN} (?:shows|reports) (?:0|zero|no) (?:errors|warnings)$", words)
        or (has(rf"^{SPAN} (?:to|for) [a-z ]+$", words) and chores.is_verification(clause.spans[0]))
    )
    # A command with blanks to fill in, and no verb, is an entry in a reference.
    if "<" in clause.plain and not has(_RUNS, words):
        return []
    # To use a framework while writing is not to run it.
    if due.when == ("edit",) and words.startswith("use ") and set(clause.spans) & set(lexicon.TEST_FRAMEWORKS):
        return []
    words = cut(r" for (?:the )?(?:changed|modified|affected) (?:files|areas|packages|code)$", words)
    by_a_tool = has(rf"^[a-z]+(?: [a-z]+){{0,4}} (?:with|using) {SPAN}$", words) and spans.is_command(clause.spans[0])
    other_verbs = (
        r"^(?:add|write|create|commit|push|open|make|start|run|format|lint|always(?! review| validate| check))\b"
    )
    if by_a_tool and not has(other_verbs, words):
        clause = clause.saying(words := f"run {words[-1]}")
    if not (has(_RUNS, words) or bare) or has(
        r"^(?:always |also )?(?:add|write|update|create|include|read|remove|delete|install)\b"
        r"(?!.*\b(?:run|running|with|using|via)\b)",
        words,
    ):
        return []
    # Before any work, "build and test set-up" is what a guide is about.
    if (
        due.when == ("before-edit",)
        and not clause.spans
        and has(r"\b(?:set-?up|instructions|guide\w*|workflow)$", words)
    ):
        return []
    wanted = _commands(clause) if clause.spans else _activities(words)
    if not wanted and rx(_SOME_CHECKS).fullmatch(words):
        # What CI runs on the finished work is not the author's to run.
        later = ("after-edit",) if has(r"\bci\b", words) else ()
        gates = (when for when in due.when if when not in ("edit", "before-edit", *later))
        return [MustRun(commands=tuple(_ACTIVITIES), any_of=True, when=when, **due.place.fields) for when in gates]
    if not wanted or has(
        r"\bfor (?!(?:\w+ )?(?:errors|issues|linting|formatting|analysis|regressions|type|validation|verification"
        r"|(?:all|every|any|each)(?: (?:code|changed|modified|touched|the))?(?: (?:change|edit|commit|task|pr|file"
        r"|package|test|crate|module)s?\b|$))"
        r"|(?:the )?(?:affected|changed|touched))",
        words,
    ):
        return []
    # To say how things are run, or were, asks for nothing to be run.
    if (
        has(rf"^use {SPAN} to (?:invoke|run|execute)\b|\bused to\b|^prefer running\b", words)
        or "git --no-verify" in wanted
    ):
        return []
    # A search may be made with any tool, and a command with a blank to fill in is one to use when it is wanted.
    if set(wanted) & {"grep", "rg"} or (due.when == ("before-edit",) and "<" in clause.plain):
        return []
    # A server or a watcher never ends, and a bare `make` before writing is Go's function.
    if any(has(_KEEPS_RUNNING, one) for one in wanted) or (wanted, due.when) == (("make",), ("before-edit",)):
        return []
    # Beside `lint`, a variant such as `lint:fix` is on offer and not due.
    wanted = tuple(one for one in wanted if not any(has(r"^[-:]", one.removeprefix(other)) for other in wanted))
    # Setting up may have been done in an earlier session.
    if due.when == ("before-edit",) and all(has(r"\b(?:install|sync)\b", one) for one in wanted):
        return []
    # "Run `a` as `b a`" says how, and not that it is to be run.
    if has(rf"^(?:always )?run {SPAN} as {SPAN}", words):
        return []
    any_of = len(wanted) > 1 and has(_A_CHOICE, words)
    whens = ["after-edit" if when == "edit" else when for when in due.when]
    place = due.place | clause.place if due.place != Place() or clause.place.paths != ("<tests>",) else due.place
    place |= Place(languages=spans.named_languages(cut(r" to .*", words)))
    return [MustRun(commands=wanted, when=when, any_of=any_of, **place.fields) for when in whens]


def _commands(clause: Clause) -> tuple[str, ...]:
    # What mends a failure, or is left for later, is not due with the rest.
    clause = clause.saying(cut(_NOT_DUE, clause.words))
    # In "ESLint (`pnpm lint`)", the brackets say how the tool is run.
    glossed = rx(rf"({SPAN})[\w ]* \( ({SPAN}) \)").search(clause.words)
    if glossed and " " not in spelt(glossed[1], clause.held) and spans.is_command(spelt(glossed[2], clause.held)):
        clause = clause.saying(clause.words.replace(glossed[1], ""))
    lead = "run|running|execute" + "|with|using|via" * has(_RUNS, clause.words)
    named = spans_in(rx(rf"\b(?:{lead}):? ((?:{SPAN}|[ ,()]|and|then|or)+)|.").sub(r"\1", clause.words), clause.held)
    found = [span for span in clause.spans if spans.is_command(span) or (span in named and not has(_NO_PROGRAM, span))]
    # Beside a whole command, a tool's name that stands apart only says what the command runs.
    listed = spans_in("".join(rx(rf"{SPAN}(?:(?:,| and| or|, and|, then) {SPAN})+").findall(clause.words)), clause.held)
    if any(" " in span for span in found):
        bracketed = spans_in("".join(rx(rf"\( {SPAN} \)").findall(clause.words)), clause.held)
        bracketed += spans_in(
            "".join(rx(rf"\bto [a-z ]+ (?:using|with|via) {SPAN}").findall(clause.words)), clause.held
        )
        found = [span for span in found if " " in span or span in listed or (span in named and span not in bracketed)]
    commands = [command for span in found for command in spans.commands(span) if not command.startswith("-")]
    # "The pre-commit checks" may be the commands that follow, and not the program of that name.
    if (
        commands[:1] == ["pre-commit"]
        and len(commands) > 1
        and has(rf"run {SPAN}[^,:]*: (?:{SPAN}|[ ,]|and)+$", clause.words)
    ):
        commands = commands[1:]
    undue = rf"{_SETS_UP}|{_OPENS_A_REQUEST}|{_INSTALLS_A_TOOL}|{_A_BARE_RUNNER}"
    return tuple(dict.fromkeys(one for one in commands if not has(undue, one)))


def _activities(words: str) -> tuple[str, ...]:
    filler = (
        r"\b(?:always|run|running|re-?run|execute|the|all|a|full|entire|whole|complete|your|you|have|unit"
        r"|existing|working|compile(?= and)|relevant|affected|impacted|targeted|appropriate|project|code|changes"
        r"|integration(?= tests)"
        r"|must|should|be|is|are|pass(?:es|ing)?|succeeds?|green|clean|locally|first|checks?|suite|still|it|they"
        r"|make sure|verify|that|has|been|to|need|work|thoroughly|successfully|ensure|properly|and|confirm"
        r"|check|stays?|new|local|validation|workspace|rules|regenerate|basic|static)\b"
    )
    found = []
    words = rx(r"\btype[ -]check|\bcheck types\b").sub("typecheck", words.replace("+", ","))
    for item in items(cut(r"100%|\bwith \S+% coverage|\bwithout (?:errors|warnings)", words)):
        if has(r"\bpre-commit\b", item):
            return ()
        found += [
            name
            for name, pattern in _ACTIVITIES.items()
            if rx(pattern).fullmatch(cut(f"{filler}|{lexicon.LANGUAGE}", item))
        ]
    return tuple(found)
