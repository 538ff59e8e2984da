"""When something is due: before a commit, after editing some files, and so on."""

from typing import NamedTuple

from hypodb.checks.compiler import lexicon, parts, places
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spelt, tidy

_LONGEST = 14
EDITING = (
    r"(?:edit(?:ing|s)?|chang(?:e|es|ing)|modify(?:ing)?|modifications?|touch(?:es|ing)?|updat(?:e|es|ing)"
    r"|writ(?:e|ing)|alter(?:ing)?"
    r"|work(?:ing)? (?:on|in|with)|add(?:ing)?|mak(?:e|ing) (?:any |your |a )?(?:code )?(?:changes?|edits?)"
    r"|mak(?:e|ing)(?= (?:any )?[\w#+-]+ (?:code )?changes)|edited|changed|modified|touched)"
)
_WHO = (
    r"(?:you(?:'re|'ve| are| have)? |each |every |any |all |a |an |the |your |making (?:a |any )?(?=commit)"
    r"|creating (?:a |any )?(?=commit)|git |trying to |attempting to )*"
)
_OR = r"(?:,? or |, |/)"
_OTHER_ACTS = rf"(?:{_OR}[a-z]+ing)*"
"""One of several acts is an occasion whatever the others are."""
EDITS = rf"(?:[a-z]+ing{_OR}){{0,3}}{EDITING}(?:(?:{_OR}| and ){EDITING}|{_OR}[a-z]+ing(?={_OR}| )){{0,4}}"
_PR = (
    rf"(?:(?:open|creat|submitt?|rais|fil|send|mak|post)(?:e|ing)?{_OTHER_ACTS} "
    r"(?:a |an |any |the |your )?)?"
    r"(?:prs?|pull[ -]requests?|merge requests?|mrs?)\b(?! push)(?: submission| creation)?|submi(?:t|tting|ssion)\b"
    r"|(?:requesting |asking for )?(?:a )?review\b|propos(?:e|ing)\b|opening(?:/[a-z]+ing)*(?=$|[,:/])"
)
_GATES = {
    "before-commit": r"commit(?:s|t?ing)?\b(?: will be accepted)?",
    "before-push": r"(?:pr )?push(?:es|ing)?\b",
    "before-pull-request": _PR,
    "after-edit": (
        r"finish(?:ing)?\b|final(?=$|[,:])|complet(?:e|ing|ion)\b|done\b|finaliz\w+|wrap(?:ping)? up|hand(?:ing)? "
        r"?(?:off|back|over)|stop(?:ping)?\b|ending\b|merg(?:e|ing)\b|concluding\b(?! you| that)|presenting final\b"
        r"|returning(?: control)?(?: to (?:the )?user)?(?=$|[,:])"
        r"|(?:consider|declar|mark|call|claim|report|say)\w* [\w ']{0,30}?(?:done|complete|finished|ready|success"
        r"|completion)\b"
    ),
    "before-edit": (
        r"start(?:ing)?(?: work(?:ing)?)?\b|writing (?:any )?(?:implementation |production )?code\b"
        r"|begin(?:ning)?\b|cod(?:e|ing)\b|(?:doing )?anything(?: else)?\b|implement\w+\b(?! (?:as )?(?:complete|done))"
        r"|doing (?:\w+ )?work\b|(?:answering or )?taking (?:any )?action\b"
    ),
}
_WHEN = dict.fromkeys(("before", "prior to"), "before-edit") | dict.fromkeys(
    ("after", "once", "following"), "after-edit"
)
_OBJECT = (
    r"(?: (?:up |with |on )?(?:a |an |any |the |your |new )*(?:code changes?|changes?|code|work|tasks?|turn"
    r"|anything|it|them|patch(?:es)?|feature(?:/fix| or fix)?|response|session|contributions?|implementation)\b)?"
)
_NEXT_VERB = (
    r"(?=,? (?:always |you (?:must|should) |please |also )*(?:run|re-?run|read|review|consult|update|add|regenerate)\b)"
)
_TOUCHING = r"^ ?(?:to|on|that (?:touch|modif|chang|affect)\w*)\b|\bchanges\b(?: to)?| or [a-z]+s [a-z ]+$"
"""What leads from the work to its files, and any other case after them."""
_TO_THE_REPOSITORY = r"^ to (?:the |a )?(?:git|github|gitlab|origin|upstream|remote|version control|source control)\b.*"
_HOLDS = rf"^ ?(?:the |any )?types (?=in (?:the )?{SPAN}(?: dir\w*| folder)?$)|(?<={SPAN}) types$"
"""What some files hold, as a name for the files."""
_SESSION_START = (
    r"^(?:(?:at|on|every|new) )*(?:session (?:start(?:up)?|boot)|start of (?:every |each |a )?session"
    r"|required reading|read(?: this| these)? first)(?: protocol| checklist| sequence| ritual)?$"
)
_ONLY_SOME = {
    (): r"^(?!.*\b(?:any|all|every|an? (?:module|package)$|this|code|repo\w*|project)\b)"
    r".*\b(?:director|folder|package|module|one\b|th[eo]se)",
    ("<code>",): r"\b(?:these|those)\b",
    ("<tests>",): r"\bintegration\b",
}
"""For what a phrase is read as, the words that show it to mean less."""


class Moment(NamedTuple):
    when: tuple[str, ...]
    place: Place
    rest: str
    """The clause without the words that gave the moment."""


def moment(clause: Clause) -> Moment | None:
    words = rx(rf"\b(before|prior to) (?:running |every |each |any )?({SPAN})").sub(
        lambda found: (
            f"before {spelt(found[2], clause.held)}"
            if spelt(found[2], clause.held) in ("git commit", "git push")
            else found[0]
        ),
        clause.words,
    )
    return _gate(words, clause) or _edit(words, clause)


def _gate(words: str, clause: Clause) -> Moment | None:
    either = "|".join(f"(?:{gate})" for gate in _GATES.values())
    one = rf"{_WHO}(?:{either}){_OBJECT}"
    more = rf"(?:(?:{_OR}| and )(?:before )?{one})+(?:, or [a-z -]+$)?"
    found = rx(rf"\b(?:before|prior to|ahead of) {one}(?:{more})?").search(words)
    found = found or rx(
        r"\b(?:(?:on|with|for) (?:every|each) commit|when (?:you(?:'re| are) )?(?:done|finished)"
        r"(?: making [\w ]*changes)?|at the (?:end|start) of (?:a|the|each|every) (?:task|session))\b"
    ).search(words)
    if not found:
        return None
    said = found[0].replace("finished", "finish").replace("at the end", "finish")
    when = [
        name
        for name, gate in _GATES.items()
        if has(
            rf"\b(?:{gate})",
            cut(r"\b(?:code|anything)\b(?<!before code)(?<!you code)(?<!before anything)", said) or said,
        )
    ]
    # Work that was checked before each commit was checked before its push too, so the earliest gate stands for all.
    rest = tidy(words[: found.start()] + " " + words[found.end() :])
    after = _edit(rest, clause)
    if after:
        return Moment(tuple(when[:2]), after.place, after.rest)
    tail = words[found.end() :].partition(":")[0].partition(",")[0]
    if (
        tail.strip()
        and (one_place := places.place(cut(_TOUCHING, tail), clause.held))
        and not has(rf"^ ?{SPAN}(?! changes)", tail)
    ):
        return Moment(tuple(when[:2]), one_place, tidy(words[: found.start()] + words[found.end() + len(tail) :]))
    # "Before committing large changes" narrows the moment by something unseen.
    follows = (
        r"^ ?(?:$|[()]|(?:and|to|with|using|via|by|run|re-?run|always|you|make sure|ensure|read|first|please"
        r"|locally|that|is|are|must|should)\b|" + SPAN + ")"
    )
    tail = cut(_TO_THE_REPOSITORY, spelt(tail, clause.held)) and tail
    if has(r"changes?$", found[0]) and has(r"^ to (?!the (?:repo|project|code)|\w+ (?:the|that|your|any|all)\b)", tail):
        return None
    onto_one_branch = "after-edit" not in when and has(rf"^ to (?:the )?(?:main|master|develop|prod\w*|{SPAN})", tail)
    return Moment(tuple(when[:2]), Place(), rest) if when and has(follows, tail) and not onto_one_branch else None


def _edit(words: str, clause: Clause) -> Moment | None:
    opener = r"\b(before|prior to|after|whenever|when|if|every time|each time|any time|once|on|following)"
    found = rx(
        rf"{opener} {_WHO}(?:finish(?:ed|ing)? |done )?{EDITS}\b"
        rf"(?: (?:to|of|in|on)\b)?(.*?)(?:{_NEXT_VERB}|(?=:)|$)"
    ).search(words)
    found = found or rx(
        rf"{opener} (.+?) (?:(?:is|are|was|were|has|have|gets?) (?:been )?)?"
        r"(?:changes?|changed|edits?|edited|modified|touched"
        rf"|modifications?|updated)(?:{_NEXT_VERB}|(?=[,:])|$)"
    ).search(words)
    # After the order, a second verb goes on with the condition.
    if not found or (found.start() and not found[2] and has(r"^ (?:add|update)\b", words[found.end() :])):
        return None
    when, rest = (_WHEN.get(found[1], "edit"),), tidy(words[: found.start()] + " " + words[found.end() :])
    phrase = (
        rx(r"\(.*?\)").sub("", found[2])
        if not has(rf"^[^{SPAN[1:-1]}]*\( {SPAN}", found[2])
        else rx(r".*\((.*)\).*").sub(r"\1", found[2])
    )
    phrase = cut(r",? and (?:report|fix|confirm|commit|ensure|make sure|address|resolve|verify)\b.*", phrase)
    # Any manifest but Go's holds more than dependencies.
    if (
        has(r"^ ?(?:(?:/|or )remov\w+ )?(?:an? |any |new |go )*dependenc(?:y|ies) ?$", phrase)
        and "tidy" in clause.plain
    ):
        return Moment(when, Place(("go.mod",)), rest)
    place = files_in(phrase, clause.held)
    acts = found[0].removesuffix(found[2])
    only_adding = has(r"\badd(?:ing)?\b", found[0]) and not has(
        rf"\b(?!add){EDITING}\b.*\badd|add.* ?\b{EDITING}", acts
    )
    if place is None or (only_adding and not has("code|tests", phrase)):
        return None
    return Moment(when, place, rest)


def files_in(phrase: str, held: tuple[str, ...]) -> Place | None:
    """What is edited, by its path or by the name of its part. Of several cases, those that a path shows."""
    if len(phrase.split()) > _LONGEST or has(rf"{STRONG_CONDITION}|^ ?(?:this|these) files?\W*$", phrase):
        return None
    # What follows the last comma and closes no list opens the duty, as in "`a`, ask the user to".
    _, comma, last = phrase.strip(" ,").rpartition(", ")
    listed = has(r"\b(?:or|and|etc)\b", last) or (phrase.strip(" ,").count(",") > 1 and " " not in last)
    if comma and (has(r"\b(?:to|you)$", last) or not (listed or files_in(last, held))):
        return None
    if has(r"^ ?(?:the |any )?scripts ?$", phrase):
        return Place(("scripts/",))
    # No identifier has a hyphen, so this is a package.
    if has(rf"^ ?{SPAN}$", phrase) and has(r"^[a-z]+(?:-[a-z]+)+$", package := spelt(phrase, held).strip()):
        return None if package in lexicon.PROGRAMS else Place((f"{package}/",))
    found = places.place(cut(rf"^ ?(?:them|it)$|\bchanges$|{_HOLDS}", phrase), held, some=True)
    if found and not found.languages and has(_ONLY_SOME.get(found.paths, r"$^"), phrase):
        return None
    return found or parts.part(phrase)


def heading_moment(clause: Clause) -> Moment | None:
    for heading in reversed(clause.topic.split(" | ")):
        heading = cut(r"^(?:always |must )?run(?: these| the following)?(?: commands)?(?= before| after)", heading)
        heading = rx(
            r"^pre-?(commit|push|pr)(?: checks?| checklist| steps| requirements| workflow| validation)$"
            r"|^(commit|pr) checklist$"
            r"|^(?:opening|creating|submitting) (?:a )?(pr|pull request)s?$"
        ).sub(r"before \1\2\3", heading)
        if heading == clause.heading and has(r"^(?:read|run) ", clause.words):
            heading = rx(_SESSION_START).sub("before starting", heading)
        if (found := moment(clause.saying(heading))) and len(found.rest.split()) <= 4:
            return found._replace(rest=clause.words)
    return None
