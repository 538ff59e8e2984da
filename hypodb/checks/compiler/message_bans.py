"""What a rule bans from commit messages."""

import re
from collections.abc import Iterator

from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx
from hypodb.checks.kinds import CommitMessage

_AI = (
    r"(?<![\w-])(?:ai|llms?|claude|anthropic|copilot|cursor|codex|chatgpt|gemini|assistants?|agents?|yourself"
    r"|the tool|tools?)\b(?!/\w+-|-agent|-sdk)"
)
AI_TOOLS = "claude|copilot|cursor|codex|gemini"
_OTHER_CREDITS = ("co-authored-by:", "assisted-by:", "authored by", "written by", "made with", "generated using")
_CREDITS_A_MODEL = (
    r"(?im)^\W{0,4}(?:co-authored|authored|assisted|generated|made|written)[ -](?:with|by|using)\b[^<\n]{0,200}"
    r"\b(?:opus|sonnet|haiku|gpt-?\d|gemini[ -]\d)"
)
_IN_THE_BODY = r"^(?!.*\b(?:subject|title|first line|header)\b).* in (?:the |a )?(?:commit )?(?:message )?bod(?:y|ies)$"


def banned_in_messages(clause: Clause, plain: str, stated: bool) -> Iterator[CommitMessage]:
    forbid = []
    if has(r"^(?:skip|omit|forget|commit|remove|strip|drop|delete|bypass)\b", plain) and clause.negative:
        return
    credit = (
        r"mention|referenc|attribut|credit|generated (?:with|by)|signature|footer|advertis|branding|indicat"
        r"|\bname(?!s? as )|byline|written by"
    )
    # One trailer that is set against another says how to give credit, and not that none is given.
    wanted = " ".join(span.lower() for span in clause.held if span not in clause.spans) if clause.contrasted else ""
    if has(r"\b(?:co-authored|assisted)-by\b", wanted) and "co-author" in plain:
        if "co-authored" not in wanted:
            yield CommitMessage(forbid=(_co_author(plain),))
        return
    # An editor or a client that is credited by its own name is no model.
    if has(rf"^\w+ (?:{_AI} )?model names(?: or versions)? in\b", plain):
        yield CommitMessage(forbid_pattern=_CREDITS_A_MODEL)
        return
    if has(r"co-?author|^add authors", plain):
        forbid.append(_co_author(plain))
    if (
        has(_AI, plain)
        and not has(r"\b(?:mention|name|credit|list)\w* [\w ]+ as (?:an? )?co-?author", plain)
        and has(credit, cut(r"co-?author\S* (?:\w+ )?(?:attribution|referencing|naming|mentioning|crediting)", plain))
    ) or has("generated (?:with|by)", plain):
        forbid += _credit(plain)
    # Quoted without a tool, the notice is banned whichever tool it names.
    if any(span.strip('". ').lower() == "generated with" for span in clause.spans):
        yield CommitMessage(forbid_pattern=r"(?i)^\W*generated with ")
    topics = {
        "<emoji>": r"emoji|gitmoji",
        "<final-period>": (
            r"(?:trailing|final|ending) (?:period|full stop|dot|punctuation)|(?:period|full stop|dot)s?"
            r"(?: \S+)? at (?:the )?end|\bend\b.*\b(?:period|full stop|dot)|^period$|(?:no|without a) period"
        ),
        "<sign-off>": r"signed-off-by|sign-?offs?",
        "<conventional-prefix>": (
            r"(?:^|^commit \w+ must not )(?:use |follow )?(?:the )?conventional[ -]commit"
            r"|^(?:use )?(?=.*\bfeat:)(?:[a-z]+:(?: ?/ ?|, )?){2,} prefixes$"
        ),
        "<body>": (
            r"^(?:(?:add|write|include|use) )?(?:an? )?(?:commit )?(?:message )?bod(?:y|ies)"
            r"(?: in commit.*)?$|multi-?line commit"
        ),
        "<scope>": r"^(?:(?:add|include|use) )?(?:an? )?scopes?(?: in commit.*)?$",
    }
    # What only says where, as in "no trailers after the sign-off", is not what is banned.
    banned = cut(r"\b(?:after|before|below|above|besides?) (?:the |your )?(?:sign|co-?author|body)\S*", plain)
    banned = cut(r"(?<=author) sign-?off", banned)
    forbid += [name for name, pattern in topics.items() if has(pattern, banned)]
    # What names a tool is banned, and a person's sign-off names none.
    of_a_tool = has(rf"\b(?:that|which) (?:names|mentions|credits) .*{_AI}", plain)
    # A message does not show whether `-s` or a hand wrote its sign-off.
    if of_a_tool or has(r"^manually \w|\b(?:by hand|manually)(?! or)\b", plain):
        forbid = [name for name in forbid if name != "<sign-off>"]
    # That a tool may not sign off says nothing against a person's sign-off, or against crediting the tool.
    if "<sign-off>" in forbid and has(rf"{_AI}|\bown name", plain) and not has("co-?author", plain):
        return
    if stated and has(r"^(?:put|include|add|use) (?:urls|links) (?:in|to commit)\b", plain):
        yield CommitMessage(forbid_pattern="https?://")
    if stated and has(r"^(?:reference|mention|link) (?:github )?issues in commit(?:s| messages?)$", plain):
        yield CommitMessage(forbid_pattern=r"(?<!\()#\d+")
    if stated and has(r"^use backticks in commit (?:message )?(?:titles|subjects)\b", plain):
        yield CommitMessage(forbid_pattern=r"\A[^\n]*`")
    if stated and has(r"\b(?:links to claude sessions|claude session (?:links|urls))\b", plain):
        yield CommitMessage(forbid=("claude.ai/code/",))
    if has(rf"^(?:prefix|start|begin) commit subject with {SPAN}$", clause.words) and "[" in clause.spans[0]:
        yield CommitMessage(forbid_pattern=rf"\A{re.escape(clause.spans[0])}")
    if has(r"past tense", plain):
        yield CommitMessage(require=("<imperative>",))
    if has(r"^capitali[sz]e (?:the )?(?:first|subject|description)", plain):
        yield CommitMessage(require=("<lowercase>",))
    if has(r"^(?:make |create |push )?wip (?:or \S+ )?commits$|subjects starting with wip\b", plain):
        yield CommitMessage(forbid_pattern=r"(?i)\A\W?wip\b")
    if not forbid and stated and has(r"\b(?:internal|private) (?:links|urls)", plain):
        hosts = {
            "notion": r"notion\.so",
            "slack": r"slack\.com/archives",
            "jira": r"atlassian\.net",
            "linear": r"linear\.app",
        }
        yield CommitMessage(forbid_pattern="|".join(hosts.values()))
    if (
        not forbid
        and stated
        and has(
            rf"^(?:use|write|include|put|add|mention|say) (?:the words? )?{SPAN}(?:(?:,| or|, or) {SPAN})*"
            r" (?!.*(?:\b(?:that(?! you)|which|for|when|of (?!(?:the |an?y? |your )?(?:git )?commit))\b|-only))"
            r"(?:in |to .*messages?)",
            clause.words,
        )
    ):
        forbid = [span.lstrip('"').lower() for span in clause.spans if not span.startswith("@mention")]
        if forbid and has(r" in (?:the |a )?(?:commit )?(?:first line|subject|title)\b(?!.* body)", clause.words):
            yield CommitMessage(forbid_pattern=rf"(?i)\A[^\n]*(?<!\w)(?:{'|'.join(map(re.escape, forbid))})(?!\w)")
            return
        if forbid and has(_IN_THE_BODY, clause.words):
            yield CommitMessage(forbid_pattern=rf"(?is)\A[^\n]*\n.*(?:{'|'.join(map(_as_a_word, forbid))})")
            return
    if forbid:
        yield CommitMessage(forbid=tuple(forbid))


def _as_a_word(text: str) -> str:
    return r"\b" * has(r"^\w", text) + re.escape(text) + r"\b" * has(r"\w$", text)


def _only_tool(plain: str) -> str | None:
    tools = set(rx(_AI).findall(plain)) - {"anthropic"}
    return tools.pop() if len(tools) == 1 and rx(AI_TOOLS).fullmatch(min(tools)) else None


def _credit(plain: str) -> list[str]:
    """To name one tool, or to quote its notice, bans no other tool's."""
    if (tool := _only_tool(plain)) and has("generated (?:with|by)|^mention", plain):
        notices = [f"generated with {tool}", f"generated with [{tool}", f"generated by {tool}"]
        if plain.startswith("mention"):
            notices += [f"{words} {tool}" for words in _OTHER_CREDITS] + ["noreply@anthropic.com"] * (tool == "claude")
        return notices
    # A project that bans the footer may ask for a trailer in its place.
    if has(r"^add \W?generated with (?:\[\w+\])?\W+footers?\b", plain) and not has(
        r"attribut|credit|co-?author|trailer", plain
    ):
        return [f"generated with {mark}{tool}" for tool in AI_TOOLS.split("|") for mark in ("", "[")]
    # To name no model is not to hide that one helped.
    return ["<ai-co-author>" if has(r"\bspecific (?:model|tool)", plain) else "<ai-attribution>"]


def _co_author(plain: str) -> str:
    if tool := _only_tool(plain):
        return f"co-authored-by: {tool}"
    return "<ai-co-author>" if has(rf"{_AI}|\b(?:models?|bots?)\b", plain) else "<co-author>"
