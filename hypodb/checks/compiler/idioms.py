"""Bans that are set phrases, with a preposition of their own that is no condition."""

from dataclasses import replace

from hypodb.checks.compiler import lexicon, phrases
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import cut, has, rx
from hypodb.checks.kinds import AddedLines, Check, Code, Command

_TYPE_IGNORE = r"(?:# ?)?type: ?ignore(?: comments?)?"
_IDIOMS: dict[str, Check] = {
    r"select \*(?: in (?:sql )?(?:queries|sql(?: files)?|production(?: code| queries)?))?": AddedLines(
        forbid_pattern=rf"(?i){lexicon.NO_COMMENT_BEFORE}\bselect\s+\*\s+from\b", paths=("<code>",)
    ),
    rf"(?:bare|blanket) {_TYPE_IGNORE}|{_TYPE_IGNORE} without (?:an? )?(?:specific )?(?:error )?codes?": AddedLines(
        forbid_pattern=r"#\s*type:\s*ignore(?!\[)", look_in="comments", languages=("python",)
    ),
    r"(?:the )?as(?: keyword| operator)? for (?:type )?(?:cast|assertion)\w*": Code(forbid=("<type-assertion>",)),
    r"(?:the )?! for (?:type|non-null) assertions?|non-null assertions with (?:the )?!.*": Code(
        forbid=("<non-null-assertion>",)
    ),
    r"\[\] or \{\} as (?:a )?(?:function )?default (?:arguments?|values?)": Code(forbid=("<mutable-default>",)),
    r"force[ -]unwrap(?:s|ping)?(?: \( ! \))?(?: in production(?: code)?)?": AddedLines(
        forbid_pattern=r"(?:\b[a-z]\w*(?<!\btry)(?<!\bas)|\))!(?!=)",
        look_in="code",
        paths=("<source>",),
        languages=("swift",),
    ),
    r"(?:introduce )?(?:a new )?catch(?:ing)? \(?throwable\)?": Code(
        forbid=("catch (Throwable", "catch (\\Throwable"), languages=("java", "php")
    ),
    r"rescu(?:e|ing) exception": Code(forbid=("rescue Exception",), languages=("ruby",)),
    r"(?:any )?(?:code|logic|implementations?) in __init__\.py(?: files)?": Code(forbid=("<code-in-init>",)),
    rf"(?:{phrases.BANNED_CONSTRUCTS['<inline-import>']})(?: or methods| or classes)?": Code(
        forbid=("<inline-import>",)
    ),
    phrases.BANNED_CONSTRUCTS["<suppression>"]: Code(forbid=("<suppression>",)),
    r"wildcard imports with the import \* as.*": Code(forbid=("import * as",), languages=("javascript", "typescript")),
    r"relative paths (?:for|in) imports": Code(forbid=("<relative-import>",)),
    rf"{phrases.BANNED_CONSTRUCTS['<f-string-in-log>']}(?: calls| statements)?": Code(forbid=("<f-string-in-log>",)),
}
_FORCE_PUSH = (
    r"(?:(?:--)?force[ -]?push(?:ing)?|git push (?:--force|-f)) (?:to|on) (?:the )?(\w+)(?:(?: or |/)(\w+))?"
    r"(?: branch)?"
)
_SECRETS = (
    r"^(?:\w+, )*(?:\w+ )?(?:or )?(?:commit|hard-?code|store|put|check in|include)\b[\w ,/]*\b"
    r"(?:secrets|credentials|(?:api|private) keys|(?:api )?tokens|passwords)\b"
)
_LEAKS = (
    r"(?:commit(?:ting)?|hard-?cod(?:e|ing)|check in|embed(?:ding)?):? (?:any |real )?(?:secrets|keys|tokens"
    r"|passwords|sensitive (?:data"
    r"|information|values)"
    r"|private [\w ]+, tokens\b.*)(?: (?:to|in|into) (?:the )?(?:repo(?:sitory)?|git|code|source code"
    r"|version control))?"
)
_NOT_IN_CODE = (
    r"\b(?:logs?|logging|messages?|url|prompt|client|(?:in|to) (?!(?:the )?(?:code|source|repo|git|version)))"
)


def idiom(clause: Clause) -> list[Check]:
    plain = cut(r"^(?:use|using|do|run|put|write|add|place)\b", clause.plain)
    for pattern, commands in phrases.BANNED_COMMANDS.items():
        if rx(pattern).fullmatch(plain):
            return [Command(forbid=commands)]
    for pattern, check in _IDIOMS.items():
        if rx(pattern).fullmatch(plain):
            return [replace(check, except_paths=clause.place.except_paths)]
    if has(r"^include the exception in the (?:log )?message", plain) and "logger.exception" in plain + clause.topic:
        return [Code(forbid=("<exception-in-log>",))]
    if rx(_LEAKS).fullmatch(clause.words):
        return [Code(forbid=("<secret>",))]
    found = rx(_FORCE_PUSH).fullmatch(plain)
    branches = [name for name in found.groups() if name in ("main", "master", "develop")] if found else []
    return [Command(forbid=tuple(f"git push --force {name}" for name in branches))] if branches else []


def secrets(clause: Clause) -> list[Check]:
    """The part of "never log or commit secrets" that a change shows."""
    return [Code(forbid=("<secret>",))] if has(_SECRETS, clause.words) and not has(_NOT_IN_CODE, clause.words) else []
