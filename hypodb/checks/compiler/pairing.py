"""Rules about files that change together."""

from hypodb.checks.compiler import moments, places, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic, position
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in
from hypodb.checks.kinds import Check, PairedPaths

_CHANGES = {
    "fix": r"\b(?:bug[ -]?fix(?:es)?|fix(?:es|ed|ing)?(?: an?| the)?(?: bugs?)?|bugs?)\b",
    "feature": r"\b(?:features?|functionality)\b",
    "breaking": r"\bbreaking changes?\b",
    "dependency": r"\bdependenc(?:y|ies)\b",
}
_BEHAVIOUR = (
    r"(?:all |any |every |(?:you add|adding|introducing|writing) )?(?:(?:new|changed|new (?:or|and) "
    r"(?:changed|modified))"
    r" (?:observable )?(?:behaviou?rs?|logic|code(?: paths)?|functions?(?:/methods| or classes)?)"
    r"|(?:behaviou?r(?:al)?|logic|functional) changes?|(?:you )?chang(?:e|ing) (?:behaviou?r|logic|functionality)"
    r"|behaviou?r changed)"
)
_FACES_USERS = (
    r"(?:(?:all|any|every|an?|you make|making|committing|changing|(?:you )?change) )*"
    r"(?:(?:user[ -](?:facing|visible)|notable|noteworthy|public api) (?:behaviou?r )?changes?(?: only)?"
    r"|(?:the )?public apis?"
    r"|user-(?:facing|visible)(?: behaviou?r)?)"
)
_ANY_CHANGE = (
    r"(?:prs?|pull requests?|commits?|changes?|code|code changes?|code updates|contributions?|patch(?:es)?"
    r"|modifications?)"
)
_DETERMINERS = (
    r"\b(?:every|each|all|any|an?|the|new|your|introduced|added|user-facing|adding|implementing|add|you"
    r"|implement|making|make)\b"
)
_NEEDS = (
    r"(?:(?:must|should|shall|has to|have to|needs? to)(?: also| always)? (?:be (?:accompanied|covered|documented"
    r"|reflected|recorded|mirrored|noted|listed|added|paired|given an? \w+) (?:by|in|to|with)"
    r"|include|have|add|update|come with|ship with|carry|get|contain|touch|change)|(?:also )?(?:needs?|requires?"
    r"|gets?|comes? with|ships? with|means))(?: also)?(?: updating| changing| adding| an update to| a change to"
    r"| updates to)?"
)
_UPDATES = (
    r"(?:always |also )*(?:try to )?(?:(?:create|add|write|update)(?: or |/| and )(?:update|extend|maintain"
    r"|adjust|add)|update|add|put(?= an? (?:news|changelog))|write|include|create|provide"
    r"|document(?: \w+)? in|record(?: \w+)? in|change|bump|edit|regenerate|commit)"
)
_COMPANION_FILLER = (
    r"\b(?:corresponding|matching|appropriate|relevant|accompanying|associated|related|regression|unit|automated"
    r"|meaningful|focused|failing|proper|comprehensive|at least one|clearly|documented"
    r"|entry|entries|files?(?=$)|line|note|section|updates?|updated|pages?|coverage|accordingly|too|as well|also"
    r"|to|(?:in )?the same (?:pr|commit|change|pull request)|array|list|version)\b"
)

_MANNER = (
    r" (?:using|following) (?:the )?(?:established|existing) \w+$|,? (?:summari[sz]ing|mentioning|describing) your .*"
    r"| with an? (?:\w+ )?(?:summary|description) of (?:your|the) changes?$|(?<=tests) for it"
    r"(?: in the appropriate [\w ]*file)?"
    r"|(?<=test) for it(?: in the appropriate [\w ]*file)?| (?:that|which) (?:reproduces|would have caught) "
    r"(?:the (?:bug|issue)|it)"
    r"| in the appropriate (?:test )?(?:file|directory)|(?<=tests) (?:in|under) the \S+ (?:directory|folder)(?= for)"
)
"""How the companion is to be written, which does not narrow when it is due."""
ELSEWHERE = rf"{SPAN}(?: files?)? in (?:the )?(?:(?!this )[\w-]+ repo|[a-z]+-[a-z-]+\.?$)"
"""A file that may be another repository's."""
_TOGETHER = (
    rf"(?:keep )?({SPAN}) and ({SPAN}) (?:(?:must|should) (?:always )?)?(?:stay |be kept |be |remain )?"
    r"(?:in sync|(?:change|changed|updated) together)"
)
_PROVES = r"(?:fails?|reproduces?|covers?|proves?|surfaces|demonstrates|shows|catches|verifies|would)\b"
_EVERY_CHANGE = (
    r"^(?:pull requests?|prs?|changelog|contribut\w+|(?:pr|pull request) (?:checklist|guidelines|requirements))$"
)


def compile_paired(clause: Clause, rule: list[Clause]) -> list[Check]:
    # After a word on releases, the changelog is for those.
    if "changelog" in clause.plain and any(
        has(r"^releases?\b(?! notes)", one.words) for one in rule[: position(clause, rule)]
    ):
        return []
    parts = clause.words.split(", ")
    if len(parts) > 1 and all(has(rf". {_NEEDS} .", part) for part in parts):
        return [check for part in parts for check in compile_paired(clause.saying(part), rule)]
    if twins := _twins(clause):
        return twins
    # These names only illustrate.
    if any(has(r"(?i)(?:^|/|test_)(?:foo|bar)\.", span) for span in clause.spans):
        return []
    for trigger, companion in _pairs(clause):
        requires, cause = _companions(companion, clause), _cause(trigger, clause)
        # Of the changes that face users, only a breaking one says so itself.
        prose = "<docs>" in requires or has(r"\bdoc|readme", f"{companion} {' '.join(requires).lower()}")
        # "Any affected pages" asks for none in particular, and "a file with test cases" names no change.
        if (has(r"\bany affected\b", companion) and "<docs>" not in requires) or trigger == "test cases":
            continue
        # Documentation for an API, with no change in sight, is written in the code.
        if has(r"^(?:all |every |the )*public apis?$", trigger):
            continue
        if requires and (rx(_FACES_USERS).fullmatch(trigger) or (prose and rx(_BEHAVIOUR).fullmatch(trigger))):
            return [PairedPaths(requires=(one,), changes=("breaking",), **clause.place.fields) for one in requires]
        # Whether any page is relevant to a change, or a change faces the user, is a matter of judgement.
        vague = has("relevant|related|appropriate|affected|corresponding (?:package|module)", companion) or (
            "<docs>" in requires and cause == ((), Place()) and not has(r"\b(?:every|each|all)\b", trigger)
        )
        if (prose and vague and not (cause and cause[1].paths)) or has(r"user-(?:facing|visible)", trigger):
            continue
        # "For tests, add fixtures under `a/`" says where they go, and not that every test needs one.
        if (
            has(rf"^(?!.*\b(?:tests?|entry)\b)\w+s (?:in|under) {SPAN}$", companion)
            and f"for {trigger}" in clause.words
        ):
            continue
        # Under a heading, a named file goes with that part's features alone.
        named = any(not has(r"(?i)^<|change|readme", one) for one in requires)
        if named and cause and "feature" in cause[0] and clause.topic.strip(" |"):
            continue
        # A module that has to be registered somewhere is seldom any one file.
        if named and cause == (("new-file",), Place()) and "module" in trigger:
            continue
        # "Commit the migration with the code" asks for no migration where there is none.
        if cause == ((), Place()) and (
            has(rf"^commit|^include {SPAN} with", clause.words) or "migrations/" in requires
        ):
            continue
        # A guide is in step with the code for as long as it is right, and a test needs no test.
        in_step = has(r"^keep .* (?:in sync|up[ -]to[ -]date) with", clause.words) and cause == ((), Place())
        of_tests = cause and cause[1].paths == ("<tests>",)
        if in_step or (of_tests and has("test|<docs>", f"{companion} {requires}")):
            continue
        # Specs that another file must follow are as likely documents as tests.
        if of_tests and "test" not in trigger:
            continue
        if requires and cause:
            changes, place = cause
            # Tests in one language are not for code in another.
            if all(has(r"\*.*(?:test|spec)|test_\*", one) for one in requires) and not place.paths:
                place |= Place(languages=tuple({*spans.languages_of_globs(requires)} & {"go", "python", "ruby"}))
            return [PairedPaths(requires=(one,), changes=changes, **(place | clause.place).fields) for one in requires]
    return []


def _twins(clause: Clause) -> list[Check]:
    """Two files "in sync" may be a source and what is made from it, so only these are bound both ways."""
    globs = [spans.glob(span) or "" for span in clause.spans] if rx(_TOGETHER).fullmatch(clause.words) else []
    equals = clause.words.endswith("together") or set(globs) == {"AGENTS.md", "CLAUDE.md"}
    if not equals or len(set(globs)) != 2 or not all(has(r"^[\w./-]+\.\w+$", glob) for glob in globs):
        return []
    return [PairedPaths(paths=(one,), requires=(other,)) for one, other in (globs, globs[::-1])]


def _pairs(clause: Clause) -> list[tuple[str, str]]:
    """Each way to read the clause as a kind of change and what must come with it."""
    words = cut(rf"\b(?:using|with|via) {SPAN}$", clause.words) if "changeset" in clause.plain else clause.words
    if clause.negative:
        found = rx(r"(.+?) without (?:also )?(?:updating|adding|changing|writing)? ?(.+)").fullmatch(words)
        return [(cut(r"^(?:merge|ship|commit|submit|land)\b", found[1]), found[2])] if found else []
    # A further condition at the end is about the last companion, and not the change that needs them all.
    if has(r",.* plus .* if\b", words):
        return []
    pairs = []
    link = (
        r"(?:whenever|when|if|after|every time|each time|any time|for|with|on|in (?=every|each)"
        r"|before (?=every|each|commit|open)|to cover|to reflect(?= (?:any |all )?new))"
    )
    words = cut(_MANNER, rx(rf"^(changelog|{SPAN}) updated (?=if|for|when)").sub(r"update \1 ", words))
    if "changelog" in clause.plain:
        words = cut(rf"(?<=changes) with {SPAN}$|(?<={SPAN}) with {SPAN}(?= on| for)", words)
    if found := rx(
        rf"{_UPDATES} (.+?),? (?:{link}|alongside(?= code (?:changes|updates)| (?:any )?changes? to)|covering) ?\b(.+)"
    ).fullmatch(words):
        pairs.append((found[2], found[1]))
    if found := rx(rf"(.+?) {_NEEDS} (.+)").fullmatch(words):
        pairs.append((found[1], found[2]))
    if found := rx(
        rf"(.+?) (?:(?:must|should) (?:also )?be (?:updated|added|written|included)|(?:is|are) "
        rf"(?:required|mandatory)) {link} ?\b(.+)"
    ).fullmatch(words):
        pairs.append((found[2], found[1]))
    if found := rx(r"(.+?) without (.*tests?) is (?:not done|not complete|incomplete|unfinished)").fullmatch(words):
        pairs.append((found[1], found[2]))
    if found := rx(rf"(new files (?:in|under) {SPAN}) must be (?:added to|listed in|registered in) ({SPAN})").fullmatch(
        words
    ):
        pairs.append((found[1], found[2]))
    if found := rx(
        rf"(?:register|list|export) it (?:in|from) ({SPAN}) when (?:you add|adding) a (?:new )?file to ({SPAN})"
    ).fullmatch(words):
        pairs.append((f"new files in {found[2]}", found[1]))
    if found := rx(r"(?:cover|test) (.+?) with (.*tests)").fullmatch(words):
        pairs.append((found[1], found[2]))
    entry = rf"(?:{_UPDATES}|keep) (?:an? (?:new )?entry (?:to|in) )?(?:the )?(changelog|{SPAN})(?: entry| up to date)?"
    # Under a heading of its own, such as "Adding a command", it is a step of that job.
    always = "changelog" in clause.plain and (has_general_topic(clause) or has(_EVERY_CHANGE, clause.heading))
    if always and (found := rx(entry).fullmatch(words)):
        pairs.append(("change", found[1]))
    if found := rx(r"(.+?) (?:(?:must|should) be|is|are) (tested|documented)").fullmatch(words):
        pairs.append((found[1], "tests" if found[2] == "tested" else "docs"))
    if found := rx(r"(?:document|record|note|list|log) (.+?) in (.+)").fullmatch(words):
        pairs.append((found[1], found[2]))
    if found := rx(r"keep (.+?) (?:in sync|up[ -]to[ -]date|updated) (?:with|when|whenever|for) (.+)").fullmatch(words):
        pairs.append((found[2], found[1]))
    if found := rx(_TOGETHER).fullmatch(words):
        pairs.append((found[1], found[2]))
    if has(
        rf"^{_UPDATES} (?:an? )?regression tests?(?:$| (?:that|which) {_PROVES})|^commit (?:the )?fix (?:\+|and) "
        rf"(?:its |the )?tests? together",
        words,
    ):
        pairs.append(("fix", "tests"))
    if found := rx(r"((?:unit )?tests) for (new .+)").fullmatch(words):
        pairs.append((found[2], found[1]))
    if has(rf"^{_UPDATES} (?:an? )?changeset\b(?!(?: in {SPAN}| \( {SPAN} \))? (?:for|if|when))", words) and not has(
        STRONG_CONDITION, words
    ):
        pairs.append(("change", "changeset"))
    return pairs


def _companions(phrase: str, clause: Clause) -> tuple[str, ...]:
    phrase = cut(
        rf"\b(?:that|which) {_PROVES}.*"
        r"|\bfirst$|\bfollowing the .*|\b(?:covering|describing|explaining"
        r"|reproducing) .*",
        phrase,
    )
    if (has(r"\bor\b(?! update)", phrase) and not has("lock", phrase)) or has(STRONG_CONDITION, phrase):
        return ()
    if has(rf"{ELSEWHERE}|\bdoc(?:umentation)? comments\b|\bas (?:found|seen|shown|done|in)\b", phrase):
        return ()
    if has(r"\block ?files?\b", phrase):
        return ("<lockfiles>",)
    found = []
    for item in items(phrase):
        named = [span for span in spans_in(item, clause.held) if spans.is_path(span)]
        if has(r"\btests?\b", item) and not has(
            r"\b(?:e2e|integration|snapshot|plan|manual|end-to-end|results?|evidence|steps|commands)\b", item
        ):
            found += (
                ["<tests>"]
                if len(
                    cut(
                        rf"{_COMPANION_FILLER}|{_DETERMINERS}|{SPAN}|\b(?:in|under|cases?|update|passing|failing)\b",
                        item,
                    ).split()
                )
                == 1
                else []
            )
        elif has(r"\bchangesets?\b|\bnews fragment", item):
            found.append("<changelog>")
        elif has(SPAN, item) and not named and not has(r"folder|directory|file", item):
            continue
        elif (one := places.place(cut(_COMPANION_FILLER + r"|^(?:update|add)\b", item), clause.held)) and len(
            named
        ) < 2:
            found += one.paths
    # "Docs/CHANGELOG" is a choice of two, and no path.
    found = ["<docs>" if has(r"^docs/(?:CHANGELOG|README|examples)$", path) else path for path in found]
    found = [path for path in found if not has(r"^(?:tests/docs|docs/tests)$", path)]
    return tuple(path for path in found if path not in ("<code>", "<source>", "<generated>"))


def _cause(phrase: str, clause: Clause) -> tuple[tuple[str, ...], Place] | None:
    """The kinds of change that a commit message shows, or the files changed."""
    if rx(_BEHAVIOUR).fullmatch(phrase):
        return ("feature",) if has(r"\bnew\b(?! or| and)", phrase) else ("feature", "fix"), Place()
    parts = [cut(_DETERMINERS, item) for item in items(phrase) if item not in ("you add", "add", "adding")]
    changes = tuple(
        name
        for name, pattern in _CHANGES.items()
        if any(rx(pattern).fullmatch(cut(r"^(?:updat|remov|chang)\w+ ", part)) for part in parts)
    )
    if (
        changes
        and len(parts) <= 4
        and not has(r"\b(?:that|which) (?:affects?|touch(?:es)?)\b", phrase)
        and not has(r"\b(?:major|significant|large|big|complex|important|critical|public)\b", phrase)
    ):
        return tuple(change for change in changes if change != "dependency") or changes, Place()
    if (
        len(parts) == 1
        and rx(rf"{_ANY_CHANGE}|committing|(?:opening|creating|generating) pr").fullmatch(parts[0])
        and "user-facing" not in phrase
    ):
        return (), Place()
    if (
        len(parts) == 1
        and has(r"\b(?:new|adding|add)\b", phrase)
        and rx(r"(?:source )?(?:modules?|files?)").fullmatch(parts[0])
    ):
        return ("new-file",), Place()
    named = cut(
        rf"^(?:you |you're |you are |an?y? |every |each |all )*(?:(?:pr|commit|change)s? (?:that )?)?"
        rf"(?:{moments.EDITING})(?:(?: or | and |/){moments.EDITING})*\b(?: to| of)?",
        phrase,
    )
    named = cut(r"\b(?:(?:is|are|has|have) (?:been )?)?(?:changes?|changed|modified|edited|updated)$", named)
    found = places.place(named, clause.held, some=True)
    if (
        found is None
        or has(
            STRONG_CONDITION + r"|\busing\b|^(?:it|after|once)\b|\bnew (?:package|(?:sub)?director|folder|crate)", named
        )
        or (found == Place() and not has(r"\b(?:code|anything)\b", named))
    ):
        return None
    if has(r"(?:^|\bfor )(?:an?y? |every |each |all )?(?:bugs?|(?:bug ?)?fix(?:es)?)\b", phrase):
        return ("fix",), found
    adds_only = has(r"^(?:you )?(?:add|adding|creating|create) |\bnew (?:file|module)", phrase) and not has(
        r"^(?:you )?add\w* or", phrase
    )
    # "Every file must have its test" is about what exists, and only a new file can lack one.
    adds_only = adds_only or (named == phrase and has(r"^(?:every|each)\b", phrase) and found != Place())
    return ("new-file",) if adds_only else (), Place() if found.paths in (("<code>",), ("<source>",)) else found
