"""Words that show a compiled check to be wider than its rule, or no part of it, though each reader passed over them."""

from dataclasses import replace

from hypodb.checks import files, kinds
from hypodb.checks.compiler import lexicon, spans
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.merging import merged
from hypodb.checks.compiler.text import SPAN, Text, has, held_by, rx, spelt
from hypodb.checks.kinds import Check

_SOME_WORK = r"(?:refactor(?:s|ings?)?|bug ?fix(?:es)?|hotfix(?:es)?|sub-?agents?)"
_ANOTHER_MACHINE = r"(?:ci|docker(?:file)?|containers?)"
_ANOTHER_USER = (
    r"(?:the )?(?:docs?(?: site)?|documentation site|website|front-?end|back-?end|examples?|docker(?:file| image)?"
    r"|ci|vercel|netlify|(?:end )?users|consumers)"
)
_KIND_OF_WORK = r"(?:(?:bug ?)?fix|hotfix|docs?|documentation|release|experiment\w*|spike|chore|refactor\w*)"
_SOME = r"(?!(?:all|each|every|any|this|your|new (?!features?))\b)"
_IN_THE_ORDER = r"^[^.;(—]*?"
"""Later words give a reason or a remedy."""
_SOME_BRANCHES = rf"^for {_SOME}[\w -]+[,:]|(?<!the )\b{_KIND_OF_WORK} branch\w*|{SPAN} for {_SOME}[\w -]+ branches"
_EVERY_BRANCH = r"\b(?:all|every|each|always|must)\b"
_NARROWER: dict[type, str] = {
    kinds.Command: (
        rf"^{_ANOTHER_USER}(?= (?:uses?|installs? with) )|\bin (?:this|that) case\b|{_IN_THE_ORDER}"
        r"\b(?P<case>for (?:publishing|global installs?|releases|deploy\w*|new projects)|to verify compilation)\b"
    ),
    kinds.MustRun: (
        r"\bwhen its \w+ changes\b|\b(?:inside|in|during) an? [\w/]+ loop\b"
        r"|\b\w+ (?:failures?|errors?|differences|warnings)(?= (?:→|->) run )|\brelevant (?:test )?suites\b(?=.*: )"
    ),
    kinds.MustRead: r"(?<=before )(?:\w+ )?non-trivial\b",
    kinds.ProtectedPath: r"\bwithout (?:necessity|need|cause)\b",
    kinds.NewFiles: r"\btests with components\b",
    kinds.CommitMessage: (
        rf"^(?:all |every |each )?(?:{_KIND_OF_WORK} commits?\b|commits? (?:fixing|touching|affecting|changing|closing"
        r"|resolving|adding|removing|introducing|modifying)\b[^,.;]*?(?= must| should| need))"
        r"|\bmessages? for (?:features|fixes)\b|^only (?:complex|large|big|non-trivial|major) \w+"
        r"|(?<=commits )(?:are )?recommended\b"
    ),
}
"""The check is right for some of the work. These words become its exception, so that trials can still use it."""
_MISREAD: dict[type, str] = {
    kinds.Command: (
        rf"{SPAN} and {SPAN} together\b|^not an? \S+ package\b|\bno un(?:verified|trusted|vetted)\b|\bmeans \S+, not\b"
        rf"|{SPAN} never (?:touche|call|run|use|invoke|start)s\b"
    ),
    kinds.MustRun: (
        r"\beither \w+ [^.;]*, or\b|\bor by \w+ing\b|\bcommands run under\b|(?:^|: )only run\b[^.;]* if\b"
        r"|^(?!.*\b(?:run|pass)).*\b(?:codebase|project) uses\b"
    ),
    kinds.ProtectedPath: rf"^{SPAN}: (?:why|how)\b",
    kinds.Code: (
        rf"\b(?:not|never) (?:appear|be used|occur) in: |^after {SPAN}, (?:all|every|each)\b"
        r"|^(?!errors?\b|error handling|code\b|important|rust|go\b)[\w-]+: must \w+ [^()]*\(no [^()]*\)"
        r"|^(?:prefer|use) (?:\w+ )?type \w+ (?:over|instead of|rather than) (?:run[ -]?time checks|checks at run)"
    ),
    kinds.NewFiles: r"\bnon-\w+ tests\b|\beverything else in\b|\bnext to the behaviou?r\b",
    kinds.NoNewDependency: r"\bdependencies in (?:\w+ )?tests\b",
    kinds.Length: (
        rf"{_IN_THE_ORDER}\b(?:edit|read|open|touch)(?:ing)? files (?:over|longer than|larger than)\b"
        r"|^no \d+[ -]\w+ (?:line )?limit\b"
    ),
    kinds.CommitMessage: (
        r"^(?:package|module|file|variable|function|type|branch) names\b(?!.*\bcommit)"
        r"|\bmessages? with(?:out| no)? (?:\w+ )?changes\b"
        rf"|^(?:include|add|put) {SPAN}[^.;(—]* to (?:trigger|skip|force)\b"
        r"|^(?:pr|pull request) titles?[ ,(]+not commit|\b(?:may|can) (?:exceed|be longer|go over)\b"
    ),
}
_OTHER_MATTERS: dict[type, str] = {
    kinds.MustRun: r"^(?![^|]*\b(?:run|always|never|must)).*\|.*\b(?:anti-?patterns|runs? on every (?:push|pull|pr))\b",
    kinds.CommitMessage: r"^(?!.*(?:commit|title)).*\|[^|]*\blabels\b[^|]*$",
    kinds.Code: r"\| docs?/[\w/-]+\.md\b[^|]*$",
}
"""In a rule and then its headings, signs of a description, or of a rule for something else."""
_OF_A_PROGRAMS_DATA = (
    r"^(?![^|]*(?:\b(?:hard[ -]?cod|commit|check(?:ed)? in|source|repo|git\b|version control)|\b(?:code|files)\b|编码))"
    r"(?:[^|]*\b(?:logs?|logging|persist|depend on|raw|prompts?|errors|diagnostics|headers|state)\b|.*\| what to log\b)"
)
"""A secret that is not to be logged or stored at run time is no literal in the code."""
_IN_FULL = (
    r"\b(?:all|every\w*|each|always|must|never|without|skip\w*|omit\w*|requir\w+|mandatory|full\w*"
    r"|complete\w*|strict\w*|comprehensive|consistent\w*|extensive\w*"
    r"|param\w*|arg\w*|return\w*|signatures?|functions?|methods?)\b"
)
"""Without such a word, "use type hints" does not say that a function which has some needs more."""
_TWO_GROUPS = (
    r"^(?!.*(?:standard|\bstd|built-?in|\bcore\b|\bsystem\b|python lib|isort|pep ?8|ruff|goimports))"
    r".*\b(?:external|third[ -]party)\b"
)
_CASE_AFTER_DASHES = r"— (?:never|not) [^—]*— (?P<case>for (?!all |every |any )(?:[\w-]+ ){2,}[\w-]+)"
_TITLE_FOR_TESTS = rf"^no \S+: use {SPAN} in (?:unit )?tests\b(?!,| and| or| too| as well)"
_GO_TESTS = {"*_test.go", "_test.go"}
_A_PICTURE = r"\.(?:gif|png|jpe?g|webp|svg|mp4)$"
_RUNS_A_SCRIPT = r"^(?:npm|pnpm|yarn|bun|make|just) "
_RUNS_A_TOOL = (
    r"\b(?:(?:re-?)?run(?:s|ning)?|execute|invoke|pass\w*|succeeds?"
    r"|(?:scan|check|lint|format|verify|validate)[\w ]* (?:with|using))\b"
)
_A_SOURCE = (
    r"\b(?:generated|built|compiled|derived) (?:from|via|by|through|using|based on)(?: the)? "
    rf"({SPAN})|, (?:changes go|work|edit|make (?:your |the )?changes) in ({SPAN})"
)
_SOURCE_THEN_DUTY = (
    rf"\b(?:in|under|at) ({SPAN})[,;.] (?:always )?(?:re-?)?run {SPAN} after (?:any |making )?(?:chang|edit)\w*(?:\.|$)"
)
_A_THING = r" (?:service|server|daemon|package|module|crate|library|container|database|agent|skill)\b"


def within_its_rule(check: Check, text: Text, topic: str) -> Check | None:
    trimmed = (_without_strays(part, text) for part in kinds.parts(check) if not _is_misread(part, text, topic))
    parts = [_narrowed(part, text, topic) for part in trimmed if part]
    return check if parts == list(kinds.parts(check)) else merged(parts)


def _is_misread(check: Check, text: Text, topic: str) -> bool:
    headed = f"{text.words} | {topic}"
    if "<secret>" in getattr(check, "forbid", ()) and has(_OF_A_PROGRAMS_DATA, headed):
        return True
    signs = ((_MISREAD.get(type(check)), text.words), (_OTHER_MATTERS.get(type(check)), headed))
    return any(has(pattern, words) for pattern, words in signs if pattern)


def _without_strays(check: Check, text: Text) -> Check | None:
    """A path that is named as a source is not protected, and a command that is only mentioned is not due."""
    if isinstance(check, kinds.ProtectedPath) and (sources := _sources(text)):
        paths = tuple(path for path in check.paths if path not in sources)
        return replace(check, paths=paths) if paths else None
    # Sass counts as CSS, and is what such files are made from.
    if isinstance(check, kinds.ProtectedPath) and check.action == "commit" and check.languages == ("css",):
        named = has(r"\b(?:and|or) (?:s[ac]ss|less)\b|^[^-—.]*\bs[ac]ss\b", text.words)
        return check if named else replace(check, except_paths=(*check.except_paths, "*.scss", "*.less"))
    if isinstance(check, kinds.MustRun):
        commands = tuple(one for one in check.commands if _is_to_be_run(one, text))
        return _after_its_source(replace(check, commands=commands), text) if commands else None
    return _as_far_as_shown(check, text)


def _after_its_source(check: kinds.MustRun, text: Text) -> Check:
    """In "the schema is in `a`; run the generator after changes", the changes are those to `a`."""
    named = held_by(_SOURCE_THEN_DUTY, text)
    if not named or check.paths or check.languages or any(map(_checks_work, check.commands)):
        return check
    sources = filter(None, map(spans.glob, filter(spans.is_path, named)))
    return replace(check, paths=tuple(path for path in sources if not files.is_test(path)))


def _checks_work(command: str) -> bool:
    return command[0] == "<" or (is_verification(command) and not has(r"\b(?:code)?gen|:(?:css|proto|docs)", command))


def _as_far_as_shown(check: Check, text: Text) -> Check | None:
    """A sample shows which files are meant."""
    if isinstance(check, kinds.NewFiles) and check.beside_source and not check.languages:
        return replace(check, languages=("go",)) if text.spans and set(text.spans) <= _GO_TESTS else check
    # Several bare names are the packages that have tests, and no folders for them.
    if isinstance(check, kinds.NewFiles) and check.paths == ("<tests>",) and len(check.must_match) > 1:
        return check if has(r"[/*.]|test|spec", " ".join(check.must_match)) else None
    if isinstance(check, kinds.Naming) and check.of == ("files",) and not check.paths:
        return None if text.spans and all(has(_A_PICTURE, span) for span in text.spans) else check
    return _as_far_as_asked(check, text) if isinstance(check, kinds.Code) else check


def _as_far_as_asked(check: kinds.Code, text: Text) -> Check | None:
    if check.forbid == ("<secret>",) and check.paths == (".gitignore",):
        return replace(check, paths=())
    # "External, then internal" does not set the standard library apart, as the check does outside scripts.
    if check.require == ("<import-order>",) and has(_TWO_GROUPS, spelt(text.words, text.spans)):
        languages = tuple(one for one in lexicon.SCRIPTS if one in (check.languages or lexicon.SCRIPTS))
        return replace(check, languages=languages) if languages else None
    # These are the words of an error that the rule quotes.
    if check.require == ("<import-extensions>",) and any(has(r'^".*extension', span) for span in text.spans):
        return None
    if check.require == ("<import-order>",) and not check.languages:
        return replace(check, languages=spans.languages_of_tools(spelt(text.words, text.spans)))
    # In "no `a`: use `b` in tests", the title is about tests too.
    if not check.paths and has(_TITLE_FOR_TESTS, text.words):
        return replace(check, paths=("<tests>",))
    if check.require == ("<type-hints>",) and check.languages == ("python",) and not has(_IN_FULL, text.words):
        return replace(check, require=("<some-type-hints>",))
    return check


def _sources(text: Text) -> set[str | None]:
    named = (found[1] or found[2] for found in rx(_A_SOURCE).finditer(text.words))
    return {spans.glob(span) for mark in named for span in held_by(f"({mark})", text)}


def _is_to_be_run(command: str, text: Text) -> bool:
    """A command after a dash spells out the one before it, and a lone word may be a library or a setting."""
    glossed = held_by(rf"({SPAN} — {SPAN})", text)
    if glossed[1:2] == [command] and has(_RUNS_A_SCRIPT, glossed[0]):
        return False
    is_a_word = rx(r"\w+").fullmatch(command) and not is_verification(command)
    is_a_thing = held_by(rf"\bthe ({SPAN}){_A_THING}", text) == [command]
    return not is_a_word or (has(_RUNS_A_TOOL, text.words) and not is_a_thing)


def _narrowed(check: Check, text: Text, topic: str) -> Check:
    labels = (text.words.partition(": ")[0], topic.rpartition(" | ")[2])
    unless = check.unless or _case_in_its_words(check, text) or _case_in_its_label(check, labels)
    return replace(check, unless=unless)


def _case_in_its_words(check: Check, text: Text) -> str:
    bans_a_step = isinstance(check, kinds.Command) and {"git commit", "git push"} >= set(check.forbid)
    if bans_a_step and has(r"\bauto-?(?:commit|push)\b", text.words):
        return "the user asks for it"
    pattern = _NARROWER.get(type(check))
    if isinstance(check, kinds.Code) and not any(rx(lexicon.SUPERSEDED).fullmatch(one) for one in check.forbid):
        pattern = _CASE_AFTER_DASHES
    if isinstance(check, kinds.Branch) and check.must_match and check.action != "pull-request":
        if rx(rf"{_KIND_OF_WORK}/\*").fullmatch(" ".join(check.must_match)) and not has(_EVERY_BRANCH, text.words):
            return f"it is no {check.must_match[0].partition('/')[0]} branch"
        pattern = _SOME_BRANCHES if len(check.must_match) == 1 or has(rf"; use {SPAN} for", text.words) else None
    if isinstance(check, kinds.Command) and not any(one.startswith("git add") for one in check.forbid):
        pattern = rf"{pattern}|\bblindly(?=$|[.;])"
    if isinstance(check, kinds.MustRun) and not (check.paths or check.languages):
        pattern = rf"{pattern}|^(?!all )[\w+#]+ files(?= \([^()]*\): )"
    found = rx(pattern).search(text.words) if pattern else None
    return spelt(found.groupdict().get("case") or found[0], text.spans).rstrip(",:") if found else ""


def _case_in_its_label(check: Check, labels: tuple[str, ...]) -> str:
    """What may not be done in a refactoring may be done in other work, and a build server has tools of its own."""
    chooses_a_tool = isinstance(check, kinds.Command) and check.prefer and not has("^docker", check.forbid[0])
    is_a_ban = isinstance(check, kinds.Command | kinds.ProtectedPath | kinds.NoNewDependency)
    pattern = f"{_SOME_WORK}|{_ANOTHER_MACHINE}" if chooses_a_tool else _SOME_WORK
    return next((f"it is not about {label}" for label in labels if is_a_ban and rx(pattern).fullmatch(label)), "")
