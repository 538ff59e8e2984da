"""Split a rule into clauses, each with its polarity and without the words that only explain or insist."""

import re
from dataclasses import dataclass, replace
from typing import Self

from hypodb.checks.compiler import places
from hypodb.checks.compiler.exceptions import NEGATION, without_exceptions
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in, spelt, tidy

_OPENERS = (
    r"^(?:(?:please|also|then|and|but|so|just|absolutely|strictly|in addition|additionally|finally|you(?!')|we"
    r"|agents?|(?:feature )?prs(?= (?:must|should) n)"
    r"|claude"
    r"|the agent|contributors|(?:always )?(?:make sure|ensure|be sure) to|try to|make sure(?: to| that| you)?"
    r"|be sure to|ensure(?: that| you)?|remember (?:to|that)|need to"
    r"|have to|(?:must|should|shall)(?! ?(?:not|never))|(?:never|do not|don'?t) (?:forget|fail|neglect)"
    r" to)\b[ ,:]*|[^\w\ue000-\ue0ff]+)+"
)
INSISTING = (
    r"\b(?:under any circumstances|for any reason|at all(?: costs| times)?|no matter what|without exceptions?"
    r"|no exceptions"
    r"|ever|anymore|any more|altogether|entirely|completely|strictly|etc|and (?:so on|the like|similar)"
    r"|or similar(?: aspects)?|on anything(?=$|\.)|any (?:type|kind|form) of"
    r"|no matter how \w+(?=, (?:must|should|needs?))|for (?:ai )?agents(?=:)|(?:(?<=limits )|(?<=banned )"
    r"|(?<=forbidden ))(?:for|to) (?:ai )?agents"
    r"|(?:(?<=function )|(?<=class )|(?<=method )|(?<=file ))(?:that )?you (?:add|write|create)(?=$|\.)"
    r"|(?<=shell scripts )you write|(?:right |directly )?(?:after|below) the shebang(?: line)?|during development(?=:)"
    r"|(?:by )?yourself(?! +(?:as|in|to))|whatsoever|(?<=pushing )to (?:the )?remote|consistently|not even [^,;]*|even "
    r"(?:if|when|for|in|to"
    r"|on|type-only) ?[^,;]*|(?:in|for|on|from) this (?:repo(?:sitory)?|project|codebase|machine|workspace|sandbox"
    r"|environment)|(?:by|as) (?:the|an) (?:ai )?(?:assistant|agent)(?=$|\.)|during development work"
    r"|(?:during|in|inside) (?:the |an )?(?:agent|automated|autonomous) (?:sessions?|runs?)|here$"
    r"|if you(?: are|'re) an ai(?: coding)? agent(?: preparing a contribution)?(?=[,:])|at (?:a )?minimum"
    r"|without waiting to be asked|in any context(?:,? including [\w ]+)?"
    r"|(?:against|to) this repo(?:sitory)?|on (?:collaborative|shared) repo(?:sitorie)?s"
    r"|as (?:shown |described )?(?:below|above)|in your responses|as an agent|(?<=code )you (?:write|touch|change)"
    r"|(?<=. )(?:in|at) the (?:repo(?:sitory)?|project) root(?= before)|for (?:every|each) (?:user request"
    r"|task)(?=[, ]+(?:in this project, )?run)"
    r"|as (?:the )?default validation|in (?:new or (?:touched|changed|modified)|all new) code"
    r"|(?:when|while) (?:writing|generating|working (?:on|with|in)) (?:new |any )?code(?=,|$)"
    r"|(?:when|while) (?:contributing(?: code)?|developing|coding|working (?:on|in|with))"
    r"(?:(?: to)? (?:this|the) (?:repo(?:sitory)?|project|codebase))?(?=[,:]|$)"
    r"|(?:throughout|across) (?:the|your) (?:code(?:base)?|project|repo(?:sitory)?)|extensively"
    r"|with (?:zero|no) (?:errors|warnings|issues)|quietly"
    rf"|(?:(?<=pass )|(?<=pass {SPAN} ))without (?:errors|warnings)(?: or \w+)?)\b"
)
_REASON = (
    r",? \b(?:because|since|so that|so (?=\S+ \w)|as (?:it|this|they|that|these)\b|otherwise|in order to"
    r"|which (?:is|are|will|can|\w+s)\b"
    rf"|(?<=, )(?:especially|particularly|not including|adding {SPAN}(?= for))|(?<!try )to keep"
    r"|to (?:avoid|prevent|ensure|catch|make sure|verify|confirm|maintain|reduce|improve|validate|understand"
    r"|check (?:for|that))\b"
    r"|for better\b|for (?:consistency|readability|clarity|safety|security|performance|type safety|maintainability)"
    r"(?=$|[,.;]| (?:and|reasons|purposes|with|across)\b)"
    r"|due to\b|(?<=, )(?:you|it|they|we|there) (?:do not|don't|does not|doesn't|is|are|has|have|breaks?"
    r"|hangs?)\b(?! must| only| not allowed)"
    rf"|(?<={SPAN}, )(?:an?|the) [a-z ]+ (?:takes|costs|is (?:slow|expensive))\b"
    r"|or (?:else )?(?:the |your )?(?:ci|it|build|pipeline|hooks?|pr)\b[\w ]{0,20} (?:will|won't|breaks|fails)\b"
    r"|no matter how\b).*"
)
_HEDGE = (
    r"\b(?:no need|not (?:need|have to|required|necessary|mandatory|enforced)|(?:is|are) (?:overkill|pointless"
    r"|a waste|redundant)|\w+n't (?:necessary|required|need|have to|worry|hesitate"
    r"|bother|be afraid)|needn't|need not"
    r"|not (?:worry|hesitate|bother|be afraid)|(?:where|when|if|wherever|whenever|as much as) (?:\w+ )?"
    r"(?:possible|practical|appropriate|feasible|applicable|reasonable|relevant|configured)"
    r"|as (?:needed|appropriate)|(?<!before you )consider|ideally|generally|usually|typically|sparingly|optionally"
    r"|feel free"
    r"|may(?! not| never| exceed| be longer)|might|could|(?:^|you |we )can(?! ?not|'t)"
    r"|unnecessar\w+|needless\w*|excessive\w*|overus\w+|too (?:many|much)|as a blanket|out of habit|blindly|assume"
    r"|no longer)\b"
)
_DOUBTFUL_LABEL = (
    r"\b(?:detection|symptoms?|problem|examples?|bad|wrong|legacy|everything else)\b"
    r"|^(?:allowed|permitted)$|^nothing\b|^(?!pre-|git-)\w+-commit$|^with(?:out)? "
)
FOR_SOME_RUNS = (
    r"(?:(?:on|for|in) )?(?:mac ?os(?: x)?|mac|osx|linux|windows|wsl2?|powershell|nixos|optional(?:ly)?"
    r"|maintainers?|humans?|release managers?|(?:first-time|new|external|outside) contributors?)"
    r"(?:[ /-](?:and|or|only|users|specific|notes|linux|wsl|mac ?os|steps|checks))*"
)
"""A label or a heading that names a system or a reader, which no episode shows."""
CONDITION = (
    r"\b(?:if|when|whenever|where|wherever|while|until|once|during|after|before|without|with|for|in|inside|within"
    r"|on|to|into"
    r"|from|that|which|who|whose|as|by|at|against|across|outside|between|than|because|only|merely|alone|but|via"
    r"|through|per)\b|\+"
)
STRONG_CONDITION = r"\b(?:if|when|whenever|where|wherever|while|until|during|without|that|which|who|whose|only for)\b"
_PARTICIPLES = {
    "used": "use", "run": "run", "called": "call", "edited": "edit", "modified": "modify", "changed": "change",
    "touched": "touch", "committed": "commit", "checked in": "commit", "added": "add", "deleted": "delete",
    "removed": "delete", "imported": "import", "hand-edited": "hand-edit", "created": "create", "introduced": "add",
    "read": "read", "updated": "modify", "pushed": "push", "executed": "run", "disabled": "disable",
    "invoked": "run", "passed": "pass", "skipped": "skip", "started": "start", "hardcoded": "hardcode",
}  # fmt: skip
_CONTRAST = (
    r",? (?:instead of|rather than|in place of|in preference to|(?:and |but )?(?:not|never)(?: use| using"
    r"| with| via)?) "
)
_OPENING = r"(?:if|once|when|whenever|while|during|for|in|inside|on|before|after)\b(?:[^,]*,|[^,:]*:) "
_AFTERTHOUGHT = (
    r"(?: —| -{1,2}) (?=(?:if|when|whenever) (?:\w+ing|you (?:change|modify|edit|touch|add)) "
    r"(?:[^,;:—]*|[^;:—]*, (?:or|and) [^,;:—]*)$)"
)
"""The break before a condition that has no order of its own, and so belongs to the one before it."""
_SOME_WORK_AND_AN_ASIDE = (
    r"^(?:[\w-]+ ){1,4}(?:that|which|touching|affecting|involving) [^—;]+ (?:—|--?) [^—;]+ (?:—|--?) (?:must|should) "
)
_CHOICE_OF_SYNTAX = rf"(?:[^:]*: )?({SPAN} (?:over|instead of) {SPAN})(?:, (?!.*\b(?:where|when|if|unless)).*)?"
_CHOOSES = (
    r"\b(?:uses?|using|prefer|favou?r|run|call|invoke|choose|stick (?:to|with)|go with|with|via|import|log|stage"
    r"|write|go through)\b"
)


@dataclass(frozen=True)
class Clause:
    words: str
    held: tuple[str, ...]
    negative: bool = False
    topic: str = ""
    """The label before the clause and the nearest headings."""
    label: str = ""
    place: Place = Place()  # noqa: RUF009
    contrasted: bool = False
    """It is one side of "this, not that"."""
    lacks_subject: bool = False
    """It opens with "must", and so goes on from the sentence before."""
    reason: str = ""
    """The words that said why, as in "to catch errors"."""

    @property
    def plain(self) -> str:
        return spelt(self.words, self.held)

    @property
    def spans(self) -> list[str]:
        return spans_in(self.words, self.held)

    @property
    def heading(self) -> str:
        """The label, or else the nearest heading."""
        return self.topic.rstrip(" |").rpartition("| ")[2]

    def saying(self, words: str) -> Self:
        return replace(self, words=tidy(words))

    def placed(self) -> Self:
        words, found = places.take_places(self.words, self.held)
        return replace(self, words=words, place=found | self.place)


def clauses(text: Text, topic: str) -> list[Clause]:
    """Empty where the rule has an exception that a check could not see."""
    words, excepted = without_exceptions(text)
    found: list[Clause] = []
    # A question says when the rest holds.
    if has(r"\w\? [a-z]", cut(r"\bwhy\?", words)):
        return found
    for sentence in rx(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.!?] ").split(_flatten(words)):
        label, lead = "", ""
        for part in rx(r" ?; | — | -{1,2} ").split(rx(_AFTERTHOUGHT).sub(" ", sentence)):
            # "Not using a helper" names a fault, and bans the opposite of what it seems to.
            own_label, part = _take_label("when so" if has(r"^not \w+ing\b", part) and not found else part)
            label = own_label or label
            part = _without_hedged_end(part)
            base = Clause("", text.spans, topic=f"{topic} | {label}", label=label, place=Place((), excepted))
            # After an aside, "must" goes on from a subject that may be only some of the work.
            if has(r"^(?:must|should) ", part) and has(_SOME_WORK_AND_AN_ASIDE, sentence):
                part = "when so"
            # An opening condition governs the whole sentence.
            opening = rx(_OPENING).match(part)
            part, lead = (part, opening[0]) if opening else (lead + part, lead)
            if not opening and has(r"^(?:\w+ing|if|when|once)\b[^:]*\b(?:with|once|when|if|is|are)\b[^:]*: ", part):
                lead = "when so, "
            if sentence.startswith(f"{part}; ") and _governs_a_list(part, own_label):
                lead = "when so, "
            part, reason = _take_reason(cut(INSISTING, part))
            found += (_polarise(replace(base, reason=reason), *side) for side in _sides(part))
    # A hedged clause asks for nothing, but stays as a sign that the rest has a condition.
    hedge = Clause("when", text.spans)
    return [hedge if _is_hedged(clause) else clause for clause in found if clause.words]


def _governs_a_list(first: str, label: str) -> bool:
    """Of parts between semicolons, the first may open a list of cases, or hedge all that follows its colon."""
    return has(r"^(?:if|when) you[^,:]*$", first) or (not label and has(rf"^[^:]*(?:{_HEDGE})[^:]*: ", first))


def _take_reason(part: str) -> tuple[str, str]:
    """In "run X to catch errors before committing", the moment belongs to the order."""
    found = rx(_REASON).search(part)
    if not found:
        return part, ""
    order, reason = part[: found.start()], tidy(found[0])
    # "Not just because" bans one motive, and not the deed.
    if has(r"^ (?:because|due to)", found[0]) and has(r"\b(?:just|only|simply|merely)$", order):
        return "when so", ""
    # So does "never remove a test because it is flaky".
    if has(r" (?:skip tests due to|(?:remove|delete) (?:an? )?tests? (?:because|due to))", order + found[0]):
        return "when so", ""
    # "Never use `curl` to verify a deploy" bans that one use.
    if has(r"^ to (?:verify|confirm|validate|understand|check|catch(?! exceptions))\b", found[0]) and has(
        rf"^{NEGATION} \w+ {SPAN}$", order
    ):
        return "when so", ""
    moment = rx(r" (?:before|after|when(?:ever)?|if) .*").search(reason)
    if moment and reason.startswith("to ") and has(r"^(?:always )?(?:run|use) ", order) and not has(_CONTRAST, order):
        order += moment[0] if has(r"\brun\b|before|after", order + moment[0]) else ""
    return tidy(order), reason


def _without_hedged_end(part: str) -> str:
    """In "do A, and do B where possible", only the second order is hedged."""
    found = rx(
        r"(.+?),? and (?:update|add|extend|include|keep|reference|link|mention|note|document|flag) .*"
    ).fullmatch(part)
    hedged = found and has(rf"{_HEDGE}|\b(?:when|if)\b", part[found.end(1) :])
    return (
        found[1]
        if found and hedged and has(r"^(?:before [^,]*, )?(?:run|confirm|ensure|use|follow|format) \S", found[1])
        else part
    )


def _is_hedged(clause: Clause) -> bool:
    if has(_DOUBTFUL_LABEL, clause.label) or rx(FOR_SOME_RUNS).fullmatch(clause.label):
        return True
    # There is always a more specific way to catch than a bare `except`.
    excused = clause.words.startswith("catch specific exceptions")
    return not excused and has(_HEDGE, f"not {clause.words}" if clause.negative else clause.words)


def _flatten(words: str) -> str:
    """Brackets that give the other side or the command itself join the sentence. Those that only remark go."""

    def opened(found: re.Match[str]) -> str:
        inner = found[1].strip()
        if has(rf"^not (?:just )?(?:for )?doc(?:s|umentation)\b|^checks? only$|^use {SPAN} to (?:auto-?)?fix", inner):
            return " "
        # In "no secrets in errors (no keys)", the brackets are about errors too.
        if inner.startswith("no ") and has(rf"\b{NEGATION}\b[^.;]* (?:in|for|on) \w+ $", words[: found.start()]):
            return " "
        if has(r"^(?:not|never|no|instead of|rather than|avoid|don't|do not)\b", inner):
            inner = rx(rf"(?<={SPAN}), not (?={SPAN})").sub(" or ", inner)
            return f", {inner}{';' * words[found.end() :].startswith(' and use ')} "
        if has(rf"^(?:run|via|with|using) {SPAN}$", inner):
            return f" ( {inner[-1]} ) "
        # After a general order, the brackets hold the choice itself.
        if (choice := rx(_CHOICE_OF_SYNTAX).fullmatch(inner)) and has(r"(?:syntax|features) $", words[: found.start()]):
            return f"; prefer {choice[1]}; "
        if has(r"^(?:use|prefer)\b", inner):
            return f"; {inner}; " if not words[found.end() :].strip(" .") else " "
        if has(rf"^(?:or )?{SPAN}(?:(?:,| or| and| ?/|, or) ?{SPAN})*(?:,? etc\.?)?$", inner):
            return f" {inner} " if inner.startswith("or") else f" ( {inner} ) "
        binding = (
            r"\bonly$|^(?:only |if (?!used$|any$)|when |for |in |outside )|\bbefore (?:every |each )?(?:commit|push)"
            r"|^(?:max\b|hard (?:cap|limit|max)|<|under |must (?:pass|be clean))|\d+ char"
        )
        return f" {inner} " if has(binding, inner) and not has("^for example", inner) else " "

    return rx(r"\(([^()]*)\)").sub(opened, words)


def _take_label(part: str) -> tuple[str, str]:
    labels = []
    while found := rx(r"([^:\ue000-\ue0ff,]{1,40}): +(?=\S)").match(part):
        label = found[1]
        binds = (
            rf"^(?:{NEGATION}|if|when(?! to )|while|for|in|during|on)\b"
            r"|^whenever (?!(?:you )?(?:commit|push|edit|write code|write a commit)(?:t?ing)?$)"
            r"|\b(?:before|after|run|use|follow|must"
            rf"|should|are|is|read|keep|never|not|mirrors?|catch|always)\b"
        )
        if has(binds, label) and not has("^when to ", label):
            break
        labels.append(label)
        part = part[found.end() :]
    return " ".join(labels), part


def _sides(part: str) -> list[tuple[str, bool]]:
    """One clause, or the two that a contrast or a second order makes."""
    if found := rx(rf"(?:instead of|rather than) ([^,]+), (.+)|replace ({SPAN}.*?) with (.+)").fullmatch(part):
        return [(found[2] or f"use {found[4]}", True), (f"never use {found[1] or found[3]}", True)]
    # "Use this in favour of that" is often written for "rather than".
    part = rx(r"^((?:always )?(?:use|prefer) [^,]+?) in favou?r of ").sub(r"\1 instead of ", part)
    if found := rx(r"(.+?),? (?:in favou?r of|(?:is|are) preferred (?:over|to)) (.+)").fullmatch(part):
        wanted, banned = (found[2], found[1]) if "favo" in found[0] else (found[1], found[2])
        return [(f"use {wanted}", True), ("never " + cut(rf"^{NEGATION}\b", banned), True)]
    if has(r"\b(?:prefer|favou?r|use|choose)\b.* over ", part) or has(rf"\bprefer {SPAN} to {SPAN}", part):
        part = rx(rf" over | to (?={SPAN})").sub(" instead of ", part, 1)
    opening = rx(rf"{_OPENING}(?:for [^,]*, )?|to (?:read|see|find|get|view|learn)\b[^,]*, ").match(part)
    lead, part = (opening[0], part[opening.end() :]) if opening else ("", part)
    second = (
        r"(?:,|,? and|,? but) (?=(?:never|do not|don't|avoid) (?!use |with |via )[a-z])|, (?:and |but )?"
        r"(?=(?:avoid|no|use|always|prefer|never use|do not use|don't use|instead,? use|place) )"
        r"| and (?=always |avoid )"
    ) + "| and (?=no )" * has(r"^no \S+ and no \S+$", part)
    # After a ban, an order with no "or" to tie it in says what to do instead.
    if has(rf"^{NEGATION} \w+ \S", part) and not has(r", [^,]*\bn?or\b|, [a-z]+, ", part):
        second += (
            r"|, (?:just )?(?=(?:run|call|regenerate|edit|change|modify|update|import|write|add|pass|log|raise"
            r"|go through) )"
        )
    first, *others = rx(rf"(?<!\bmust)(?<!\bshould)(?<!\byou)(?<!\bwe)(?<!\bplease)(?:{second})").split(part)
    if others and (has(r"\w \S", first) or has(SPAN, first)) and not has(rf"^{SPAN} (?=never)", part):
        # In "use A, no B, C and D", the list of what to use goes on after the ban.
        if not has(rf"^{NEGATION}\b", first):
            others = [rx(r"^(no [a-z -]+), (?!.*\bn?or\b).* and \S.*").sub(r"\1", one) for one in others]
        return [side for one in _sharing_an_end([first, *others]) for side in _sides(lead + one)]
    found = rx(
        rf"(.+?)(?<!\bdo)(?<!\bmust)(?<!\bshould)(?<!\bis)(?<!\bare)(?<!\bshall)(?<!\bmay)(?<!\bdoes)"
        rf"(?<!\bwill){_CONTRAST}(.+)"
    ).fullmatch(part)
    if not found or has(rf"^{NEGATION}\b", cut(_OPENERS, part)) or not has(rf"{_CHOOSES}|^{SPAN}", found[1]):
        return [(lead + part, False)]
    if has(r"^(?:imports?|depends?) ", found[2]):
        return [(lead + part, False)]
    # A purpose or a place given for the first side holds for the second.
    chosen = cut(rf"(?:(?<=helper )|(?<=helpers )|(?<=function )|(?<=functions ))in {SPAN}", found[1])
    shared = rx(r" (?:for|when|in|inside|within|while|if|on|to)\b.*").search(chosen)
    verb = "import" if has(rf"^import from {SPAN}$", found[1]) else "use"
    return [(lead + found[1], True), (f"{lead}never {verb} {found[2]}{shared[0] if shared else ''}", True)]


def _sharing_an_end(parts: list[str]) -> list[str]:
    """In "no A, no B in C", the place is that of both."""
    end = rx(r" (?:in|on|inside) .*").search(parts[-1])
    if not end or not all(part.startswith("no ") for part in parts):
        return parts
    return [part if has(r" (?:in|on|inside) ", part) else part + end[0] for part in parts]


def _polarise(base: Clause, words: str, contrasted: bool) -> Clause:
    base = replace(base, lacks_subject=words.startswith("must "))
    words = cut(_OPENERS, words)
    # An opening condition goes to the end, so that every clause starts with its verb.
    if found := rx(
        r"((?:if|when|whenever|while|during|for|in|inside|on|under|before|after|prior to|outside)\b.*?)[,:] "
        r"(?=[a-z]{2})((?:always|never|do|don't|avoid|no|you|use|run|re-?run|be sure|remember|first|read|review|consult"
        r"|commit|bump"
        r"|regenerate|rebuild|verify|format|lint|call|update|add|make|ensure|please|also|prefer|keep|search|check"
        r"|write|include|create|register|document|list|export|validate|execute|put|place|(?:change|edit)(?=.* (?:too"
        r"|as well)$)|\w+ (?:at|must|should))\b.*)"
    ).fullmatch(words):
        words = f"{cut(_OPENERS, found[2])} {found[1]}"
    words = _active(cut(r"\binstead$", words))
    negation = rx(rf"{NEGATION}\b[ :,]*").match(words)
    contrasted = contrasted or bool(negation and negation[0].strip() == "not")
    words = words[negation.end() :] if negation else words
    return replace(base, words=tidy(words), negative=bool(negation), contrasted=contrasted)


def _active(words: str) -> str:
    """Put a ban that follows its subject, as in "X must not be used", in the order "never use X"."""
    passive = (
        rf"(.+?) (?:(?:must|should|shall|may|can) ?(?:not|never)|(?:is|are) (?:never(?: to)?|not to)|mustn't"
        rf"|shouldn't)(?: be)? "
        rf"(manually )?({'|'.join(_PARTICIPLES)})\b(.*)"
    )
    if (found := rx(passive).fullmatch(words)) and not has(r"\b(?:that|which)$|^use .* and$", found[1]):
        return f"never {found[2] or ''}{_PARTICIPLES[found[3]]} {found[1]}{found[4]}"
    if found := rx(
        rf"(?!(?:it|you|{NEGATION})\b)(.+?):? (?:(?:is|are) (?:both |all )?)?(?:forbidden|prohibited|banned|disallowed"
        rf"|not (?:allowed|permitted)"
        r"|never allowed)\b(.*)"
    ).fullmatch(words):
        return f"never {cut(r'^(?:the )?(?:use|usage) of', found[1])}{found[2]}"
    if found := rx(
        r"(?:treat )?(.+?) (?:is|are|as) (?:read-only|off[- ]limits(?: for edits)?|frozen|immutable)|leave (.+?) "
        r"(?:alone|untouched|unchanged|as is)"
    ).fullmatch(words):
        return f"never touch {found[1] or found[2]}"
    if found := rx(rf"keep ({SPAN}) out of the code(?:base)?").fullmatch(words):
        return f"never use {found[1]}"
    if found := rx(r"keep (.+?) out of (?:git|version control|source control|commits|the repo(?:sitory)?)").fullmatch(
        words
    ):
        return f"never commit {found[1]}"
    if found := rx(
        r"(?:remove|delete|strip|clean up) (?:all |any )?(.+?) (?:before (?:you )?(?:commit|push|merg|finish|submit"
        r"|done)\w*"
        r"|from (?:the )?(production|committed|final) code)"
    ).fullmatch(words):
        return f"never leave {found[1]}" + " in production code" * (found[2] == "production")
    return words
