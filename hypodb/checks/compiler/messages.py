"""Rules about commit messages."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import position
from hypodb.checks.compiler.message_bans import AI_TOOLS, banned_in_messages
from hypodb.checks.compiler.message_subjects import SAYS_COMMIT, part_of_a_request, said_of_commits
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in
from hypodb.checks.kinds import Check, CommitMessage

_UNSEEN = (
    r"\b(?:if|when|whenever|where|while|until|during|who|whose|only for|agents? not|on (?:main|master)|commits that"
    r"|only be used|for (?:\w+ )?"
    r"(?:releases?|breaking|bug|fix|large|complex|non-trivial|significant|changes|dependency|docs)"
    r"|(?:for|to|in|on) (?:\w+ )?commits? (?:which|with no|without))\b"
)
_ASKS_FOR = r"(?:always )?(?:use|follow|add|include|sign|end|start|prefix)\b"
_LONGEST = 32
_WIDEST = 120
"""A higher limit on a body is one for all of it."""
_TEMPLATE = r"^\W*(?:type|label(?=\())\W*(?:\W*(?:optional )?(?:scope|ticket)\W*)?!?\W*: ?\W*\w"
_ALTERNATIVES = r"^(?=.*\bfeat\|)(?=.*\bfix\|)[a-z|]+(?:\(\w+\)\??)?!?: "
_USUAL_TYPES = ("feat", "fix", "docs", "chore", "refactor", "test")
_CARRIES = (
    r"^(?:always )?(?:include|add|append|end|put|use(?= \W* ?trailer))\b|must (?:include|contain|end with|have|carry)"
    r"|^(?:(?:every|each|all) commit.*|commits|commit messages) (?:needs?|ends? with|carr(?:y|ies))\b"
    r"|\bis required in (?:every|each|all)\b"
)
_CLOSED_LIST = (
    r"^(?:(?:prefix|start|begin) [a-z ]+|commit \w+ (?:must )?(?:start|begin)) with (?:one of:? "
    rf"|either )?(?:{SPAN}, )*{SPAN},? or {SPAN}$"
)
_ALL_THERE_ARE = r"^(?!.*\b(?:common|include|including|such as)\b).*\b(?:only|allowed)\b"
_SOME_COMMITS = (
    r"^(?:all |every |each |the )?(?!(?:all|every|each|the|git|your|new|any|and|a|our|ai|agent|conventional)\b)[\w-]+ "
    r"commit(?:s| subjects?| messages?| titles?)? (?:must|should|needs?|uses?)\b"
)
_A_MARK = r"(?:an? )?(?:trailing |final )?(?:period|full stop|emojis?)(?: at the end)?"
_DOES_NOT = r"(?<!that )\bdoes ?n[o']t\b(?:(?! and (?:uses|follows|starts|is)\b).)*"
_LIFTS_A_LIMIT = (
    r"(?:\bnot|n't|\bnever|\bno) (?:hard[ -]?)?(?:wrap|keep|limit|truncate|shorten|cap)(?:p?ing)?\b[^,;]*\d"
)
_BRACKETED = r"\bwith the (?:component|module|scope|area|package)(?: name)? in (?:square )?brackets\b"
_AFTER_THE_SUBJECT = (
    r"subject|title|summary|description|header|(?:first|second) line|^(?:a )?blank line$"
    r"|before (?:the )?body|^(?!.*\b(?:trailers?|footers?|between paragraphs|sign-?off)\b).*body"
)
_A_TOOL_READS_THEM = (
    r"(?:(?:ed|built|ally|comes?) from|detects|reads|parses|analy[sz]es|(?:decided|determined|derived) by)"
    r" (?:the )?conventional commit"
    r"|^(?!(?:always )?(?:use|follow|pick|choose)\b|.*\b(?:must|should)\b).*\bfrom (?:the )?conventional commit"
)
_THE_SUBJECT = r"subject|title|summary|header|first line"
_BELOW_THE_SUBJECT = r"^(?:(?:commit|message|the) )*(?:bod(?:y|ies)|footers?)\b"
_OF_THE_SUBJECT = (
    *("<conventional>", "<imperative>", "<lowercase>", "<capitalised>", "<english>", "<lowercase-after-prefix>"),
    *("<final-period>", "<past-tense>"),
)
_SIGNS = r"(?:^| )-[a-rt-z]*S[a-rt-z]*(?: |$)"
_SIGNS_OFF = r"(?:^| )(?:-[a-zA-Z]*s|--signoff)"
_SCOPED = r"^\"?([a-z]+)(?:\([^()]*\))?!?:(?: |$)"


def compile_message(clause: Clause, rule: list[Clause]) -> list[Check]:
    earlier = rule[: position(clause, rule)]
    if part := part_of_a_request(clause, rule):
        return _pull_request(replace(clause, label=part))
    # In "subject line under 50 characters, no period", the second half has no subject of its own.
    goes_on = earlier and has(SAYS_COMMIT, earlier[0].plain) and not has(_UNSEEN, earlier[0].words)
    if goes_on and clause.negative and rx(_A_MARK).fullmatch(clause.words):
        clause = replace(clause, topic="commit messages")
    found = _commit(clause)
    is_below = found and has(_BELOW_THE_SUBJECT, clause.heading)
    if is_below and not has(_THE_SUBJECT, f"{clause.heading} {clause.words}"):
        return list(filter(None, (_below_the_subject(one, clause.heading) for one in found)))
    return [*found] or _pull_request(clause)


def _below_the_subject(check: CommitMessage, part: str) -> CommitMessage | None:
    """What is asked of a body or a footer is not asked of the subject, where most names are looked for."""
    if check.max_subject:
        is_a_width = "bod" in part and check.max_subject <= _WIDEST
        return CommitMessage(max_body_line=check.max_subject) if is_a_width else None
    require, forbid = (
        tuple(one for one in some if one not in _OF_THE_SUBJECT) for some in (check.require, check.forbid)
    )
    rest = replace(check, require=require, forbid=forbid)
    return None if rest == CommitMessage() else rest


def _pull_request(clause: Clause) -> list[Check]:
    words = said_of_commits(clause)
    found = _commit(replace(clause, words=words, label="", topic="")) if words else []
    return [replace(one, of="pull-request") for one in found if "<issue-reference>" not in one.require]


def _commit(clause: Clause) -> list[CommitMessage]:
    plain = cut(
        r"\b(?:when|while) (?:committing|(?:writing|making|creating|crafting|preparing|drafting) (?:a "
        r"|git )?commits?(?: messages?)?)",
        clause.plain,
    )
    stated = has(SAYS_COMMIT, clause.plain)
    if has(rf"^(?:\w+ )?{SPAN}(?: \w+)? in commits$", clause.words) and has(r"^[\w.]+[.(!]", clause.spans[0]):
        return []
    implied = has(r"\bcommit(?:s?\b(?! checklist)|ting$)", cut(r"(?:pre-|before (?:\w+ )?)commit", clause.topic))
    # Under a heading about git, a subject or a list of the usual types can only be a commit's.
    implied |= has(r"\bgit\b", clause.topic) and (has(r"^(?:subject|body)\b", plain) or bool(_types(clause)))
    implied = implied and not has(r"\b(?:review\w*|comments?|repl(?:y|ies))\b", f"{clause.topic} {plain}")
    # Under a heading about releases, a list of types says what they lead to.
    implied = implied and not has(r"^(?!.*commit).*\b(?:release|changelog|version)", clause.heading)
    about_prs = has(
        r"\b(?:prs?|pull requests?|branch(?:es)?|comments?|issues?) ?(?:titles?|descriptions?|bod|names?|$)"
        r"|^(?:title|name) (?:your |the |each |every )?(?:prs?|pull requests?)\b",
        plain,
    )
    # In a long passage, commits and a word such as "English" need have nothing to do with each other.
    if len(clause.words.split()) > _LONGEST:
        return []
    if not (stated or implied) or (
        about_prs and not has(r"\bcommits?\b(?<!conventional commit)(?<!conventional commits)", plain)
    ):
        return []
    if has(
        _UNSEEN,
        cut(rf"\bwhere (?:the )?(?:{SPAN}|type|scope) is\b|{SPAN}", clause.words if plain == clause.plain else plain),
    ):
        return []
    if has(rf"\bon (?:the )?{SPAN}(?: branch)?$|{_SOME_COMMITS}", clause.words):
        return []
    if has(rf"(?:\bcommits|{SPAN}) (?:triggers?|shows? up|appears?|bumps?|produces?|cause)\b", clause.words):
        return []
    if has(_A_TOOL_READS_THEM, plain):
        return []
    # What the log is like is not what it has to be like.
    if has(r"^(?:the )?(?:\w+ ){0,2}(?:history|log) (?:\w+ly )?(?:uses|shows|follows|mixes|favou?rs|has|is)\b", plain):
        return []
    if has(r"^recent (?:\w+ ){1,2}(?:are|use|follow)\b", plain):
        return []
    if has(r"\bpr titles?|\bpull request titles?|\bbranch", clause.label) and not has(
        r"(?<!conventional )commit", clause.label
    ):
        return []
    denial = (
        r"\b(?:must not|should not|must never|should never|shouldn't|cannot|do not|don't|never|without|omit"
        r"|no(?! more| longer|-)|leave out|(?:free|clear) of|strip|remove)\b"
    )
    # To say that nothing holds the project to a form neither asks for it nor bans it.
    if has(r"\b(?:does ?n[o']t (?:use|follow|require|enforce)|not (?:enforced|required|checked))\b", plain):
        return []
    if clause.negative and plain.endswith(" enforcement"):
        return []
    negative = clause.negative or has(denial, cut(SPAN, clause.words))
    lifted = negative and has(_LIFTS_A_LIMIT, f"not {plain}" if clause.negative else plain)
    # Where a template calls what follows the prefix the subject, `max_subject` would count too much.
    of_the_rest = any(has(r": ?<subject>", span) for span in clause.held)
    of_the_rest = of_the_rest and has(r"\bsubject (?!line)[^,;]*\d", clause.words)
    found = [] if lifted else [one for one in _limits(plain, clause.label) if not (of_the_rest and one.max_subject)]
    if negative:
        # In "use this, with no that", only the second is banned.
        asked = rx(rf"{_ASKS_FOR}.*? (?={denial})").match(clause.words) if not clause.negative else None
        ban = clause.saying(clause.words[asked.end() :]) if asked else clause
        return [*found, *banned_in_messages(ban, ban.plain if asked else plain, stated)]
    # What a subject "does not" do is not asked for, and may be mere description.
    return [*found, *_required(replace(clause, words=cut(_DOES_NOT, clause.words)), cut(_DOES_NOT, plain))]


def _limits(plain: str, label: str) -> Iterator[CommitMessage]:
    # Beside a hard limit, the other is a target.
    plain = rx(r"\d+( ?\w*) hard (?:cap|limit|max)\w* (?:of |is )?(\d+)").sub(r"\2\1", plain)
    for part in rx(r",| and (?=\D*\d)").split(plain):
        found = rx(r"(?<![\w.#-])(?:\d+ ?(?:-|to|/) ?)?(\d{2,3})[ -]?(?:char|col|$|max|or )").search(part)
        if not found or has(r"at least|minimum|about|around|~|roughly|aim", part) or int(found[1]) < 20:
            continue
        said = f"{label} {part}"
        # A number without a unit may count anything.
        if not has(r"char|col|max|under|limit|<|length|keep|wrap|most|less|fewer|within|exceed", said):
            continue
        if has(r"\bbod(?:y|ies)\b|\bwrap|\b(?:other|remaining) lines", said) and not has(
            r"subject|title|first line", said
        ):
            yield CommitMessage(max_body_line=int(found[1]))
        # The description is what follows a prefix, and `max_subject` would count both.
        elif has(r"\bdescription", f"{label} {plain}") and not has(r"subject|title|line|summary|header|total", said):
            continue
        elif has(
            r"subject|title|first line|summary|header|headline|message|description|\bcommits?\b|\bit\b"
            r"|^\W*(?:max|keep|under|<)",
            f"{part} {label}",
        ):
            yield CommitMessage(max_subject=int(found[1]))


def _required(clause: Clause, plain: str) -> Iterator[CommitMessage]:
    # A form that is one of two is not required.
    if has(rf"{SPAN},? or (?:an? |just )?[a-z]+ [a-z]", clause.words) and not has(r" or (?:fewer|less)", clause.words):
        return
    words = cut(SPAN, clause.words)
    types = _types(clause)
    conventional = has(
        r"conventional[ -]?(?:commit|format|style|prefix)|semantic commit|angular (?:commit|convention|style)|commits? "
        r"(?:\w+ ){0,3}conventional",
        plain,
    )
    scopes = tuple(span for span in clause.spans if has(r"^[\w/-]+$", span) and span not in (*types, *_USUAL_TYPES))
    if (
        has(
            r"(?:these|allowed|valid|only) (?:\w+ )?(?:scopes|component names)|scopes? must be one of",
            f"{clause.label} {words}",
        )
        and len(scopes) > 1
    ):
        listed = spans_in(clause.words.rpartition(": ")[2], clause.held)
        yield CommitMessage(scopes=tuple(listed))
    elif types and (has(_ALL_THERE_ARE, f"{words} {clause.label}") or has(_CLOSED_LIST, clause.words)):
        yield CommitMessage(require=("<conventional>",), types=types)
    elif (
        conventional
        or types
        or has(_ALTERNATIVES, plain)
        or any(has(_TEMPLATE, span.lower().lstrip('"')) for span in clause.spans)
    ):
        yield CommitMessage(require=("<conventional>",))
    elif pattern := _prefix_pattern(clause, words):
        yield CommitMessage(require_pattern=pattern)
    elif has(_CARRIES, words) and len(clause.spans) == 1:
        literal = clause.spans[0].lstrip('"').lower().strip()
        literal = rx(r"(?<=:) <\w+>$").sub("", literal)
        if has(r"^co-authored-by", literal):
            yield CommitMessage(require=("<co-author>",))
        elif (
            has(r"^\[[\w ]+\]$|^[a-z]+(?:-[a-z]+)+:?$|^(?:refs|changelog|test|tested|bug):$", literal)
            and "signed-off" not in literal
            and "skip" not in literal
            and not (has("assist|generat|agent", literal) and not has(r"\b(?:every|each|all)\b", words))
        ):
            yield CommitMessage(require=(literal,))
    topics = {
        "<imperative>": r"\bimperative\b",
        "<lowercase>": r"lower[ -]?case(?! (?:type|scope))(?<!type lowercase)",
        "<capitalised>": r"capitali[sz]e|capital letter|uppercase letter",
        "<sign-off>": (
            r"signed-off-by|\bsign(?:ed)?[ -]?off\b|\bsign \w+ commits? off|commits? (?:with )?"
            r"(?:-s|--signoff)\b|^always pass --signoff\b"
        ),
        "<issue-reference>": (
            r"\b(?:reference|include|mention|link|cite|contain)s? (?:to )?(?:the |an? |its )?"
            r"(?:github |jira )?(?:issue|ticket)(?! in|s)"
        ),
        "<english>": r"\benglish\b",
        "<blank-second-line>": r"blank line",
        "<emoji>": r"gitmoji(?! spec| list)|(?:start|begin|prefix)\w* .*with an emoji",
        "<scope>": r"scopes? (?:is|are) (?:required|mandatory)|(?:always|must) (?:include|have|use) a scope",
        "<body>": (
            r"(?:(?:must|always) (?:have|include|write)|needs?|requires?) a (?:commit |message )?body"
            r"|^use multi-?line (?:git )?commit"
        ),
    }
    found = [name for name, pattern in topics.items() if has(pattern, plain)]
    if has(r"\b(?:types?|scopes?|categor(?:y|ies)|areas?)\b", plain) and not has("description|subject|summary", plain):
        found = [name for name in found if name != "<lowercase>"]
    # Where a sign-off stands, or that one is left in place, does not say that there must be one.
    if has(r"\b(?:order|stays?|remains?|gates)\b|\b(?:human|someone) to\b", plain) or _only_signs(clause):
        found = [name for name in found if name != "<sign-off>"]
    if not has(_AFTER_THE_SUBJECT, plain) or has(r"\bafter the blank|\b(?:not|no|never|without)\b.* blank", plain):
        found = [name for name in found if name != "<blank-second-line>"]
    # These are read from the subject.
    if has(r"\b(?:body|footers?)\b", plain) and not has(_THE_SUBJECT, plain):
        found = [name for name in found if name not in ("<english>", "<imperative>", "<lowercase>", "<capitalised>")]
    if has(r"colon|prefix|description", plain):
        found = ["<lowercase-after-prefix>" if name == "<lowercase>" else name for name in found]
    # Not every commit has an issue, unless the rule says so.
    if "<issue-reference>" in found and not has(r"\b(?:every|each|all|always|must|required)\b", plain):
        found.remove("<issue-reference>")
        yield from [] if found else [CommitMessage(require=("<issue-reference>",), unless="there is no issue")]
    if found:
        yield CommitMessage(require=tuple(found))
    if has(r"\bascii(?: characters)?[ -]only\b|\b(?:only|plain) ascii\b", plain):
        yield CommitMessage(forbid_pattern=r"\A[^\n]*[^\x00-\x7f]")
    if has(r"present[ -]tense", plain) and "<imperative>" not in found:
        yield CommitMessage(forbid=("<past-tense>",))
    if has(r"\b(?:single|one)(?: concise| short)?[ -]line(?:rs?)?\b(?! summary| subject)", plain) and not has(
        "body|followed|then|subject|summary|title|^start|sentence(?! case)|paragraph", f"{plain} {clause.label}"
    ):
        yield CommitMessage(forbid=("<body>",))


def _only_signs(clause: Clause) -> bool:
    """`-S` signs with a key, and `-s` signs off."""
    flags = " ".join(clause.spans)
    return has(_SIGNS, flags) and not has(_SIGNS_OFF, flags) and not has(r"sign(?:ed)?[ -]?off", clause.plain)


def _types(clause: Clause) -> tuple[str, ...]:
    """The commit types that the rule lists, if it lists the usual ones."""
    listed = [found[1] for span in clause.spans if (found := rx(_SCOPED + r"|^([a-z]+)$").match(span)) and found[1]]
    listed += (
        [span for span in clause.spans if has(r"^[a-z]{2,8}$", span)]
        if has("type|prefix", clause.plain + clause.label)
        else []
    )
    listed += rx(
        r"(?<!\ba )(?<!\bbug )\b(feat|fix|docs|chore|refactor|test|style|perf|ci|build|revert)(?=[:,]|$)"
    ).findall(clause.words)
    return tuple(listed) if len(set(listed) & set(_USUAL_TYPES)) >= 2 else ()


def _prefix_pattern(clause: Clause, words: str) -> str:
    if not has(r"\b(?:start|begin|prefix)|\b(?:format|form|pattern|follows?)\b", f"{words} {clause.label}") or has(
        r"\bfor\b(?! commit| the (?:title|subject))", words
    ):
        return ""
    example = clause.spans[0].lstrip('"') if clause.spans else ""
    if has(r"ticket|jira|issue (?:key|id)", words) and (not example or has(r"^\W?[A-Z]+-(?:\d+|X+|N+|<)", example)):
        return r"^\W?[A-Z][A-Z0-9]+-\d+" if example or "jira" in words else r"^\W?(?:[A-Z][A-Z0-9]+-|#)\d+"
    if has(r"^\[<?(?:component|module|scope|area|type|package|tag)>?\]", example.lower()) or has(_BRACKETED, words):
        return r"^\[[^\]]+\]"
    # A tool's name marks that tool's commits, and nobody else's.
    named = spans_in(cut(r"\b(?:for example|e\.g|like|such as|as in)\b.*", clause.words), clause.held) or clause.spans
    if len(named) != 1 or has(rf"\b(?:{AI_TOOLS}|ai|agent|bot)\b", example.lower()):
        return ""
    if found := rx(r"(\[?)([A-Z]+)-(?:\d+|X+|N+|<\w+>)").match(example):
        return rf"^{re.escape(found[1])}[A-Z][A-Z0-9]+-\d+"
    if has(r"^<?(?:component|module|scope|area|package|pkg|subsystem|crate)>?: ", example.lower() + " "):
        return r"^[^\s:][^:\n]*: "
    return f"^{re.escape(example)}" if has(r"^\[[\w -]+\]$", example) and "format" not in words else ""
