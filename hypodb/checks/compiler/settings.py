"""A formatter's settings, which people list in any punctuation: "Prettier (2 spaces, no semicolons, width 100)"."""

from collections.abc import Iterator
from dataclasses import replace

from hypodb.checks.compiler import lexicon, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spelt
from hypodb.checks.kinds import Check, Code, Length, Naming

_INDENT = r"(?:indent(?:ation|s|ing)?(?: levels?)?)"
_SETTINGS: dict[str, Check] = {
    **{
        rf"(?:{_INDENT}(?: of| is)? )?(?:{digit}|{word})[ -]spaces?(?: (?:for |per )?{_INDENT})?": Code(
            require=(f"<{word}-space-indent>",)
        )
        for digit, word in ((2, "two"), (4, "four"))
    },
    rf"tabs? (?:for )?{_INDENT}|{_INDENT} tabs": Code(forbid=("<space-indent>",)),
    r"no tabs": Code(forbid=("<tab-indent>",)),
    r"single[ -]quote[sd](?: (?:for )?(?:all )?strings?(?: literals)?)?": Code(forbid=("<double-quotes>",)),
    r"double[ -]quote[sd](?: (?:for )?(?:all )?strings?(?: literals)?)?": Code(forbid=("<single-quotes>",)),
    r"no semi-?colons": Code(forbid=("<semicolon>",)),
    r"semi-?colons": Code(forbid=("<missing-semicolon>",)),
    r"no trailing (?:white ?)?spaces?": Code(forbid=("<trailing-whitespace>",)),
    r"(?:no|remove|delete|avoid) unused (?:variables?/)?imports(?:/var(?:iable)?s)?": Code(forbid=("<unused-import>",)),
}
_WIDTH = (
    r"(?:an? |the )?(?:max(?:imum)? )?(?:(?:line|print)[ -]?(?:length|width)|width)(?: limit)?(?: of| is| ?=)? (\d+)"
    r"(?: char(?:acter)?s| col(?:umn)?s)?|(?:an? |the |<=)?(\d+)[ -](?:col(?:umn)?s(?: wide)?|(?:col(?:umn)?"
    r"|char(?:acter)?)s?"
    r" (?:max(?:imum)? )?(?:lines?(?: length| width| limit)?|(?:print )?width)|column limit)"
)
_LEAD = (
    r"^(?:(?:always|we|code|files|(?:the|this) project|all|must|should|uses?|using|follows?|prefer|keep|stick to"
    r"|maintain|have|has|requires?)\b ?)*|\b(?:enforced|required|preferred|only|by \S+)$"
)
_BETWEEN = r"[,;:()—]| - |\b(?:and|with|enforces?|sets)\b"
_NOT_ABOUT_CODE = (
    r"\b(?:commits?|prs?|markdown|ya?ml|json|xml|toml|sql|html|css|comments?|docstrings?|docs|lists?|prose|makefiles?"
    r"|continuations?|templates?|examples?|ignore[ds]?|jsx|attributes?|or|output|writing|text|messages?|dashes)\b"
)
_UNSURE = (
    rf"{STRONG_CONDITION}|\b(?:not|never|avoid|don't|instead|over|rather|e\.g|unless|except|may|can|consider|often"
    r"|mostly|usually|generally|typically|optional|some|legacy)\b"
)
_PEP8_NAMING = (Naming(of=("functions",), case="snake_case"), Naming(of=("classes",), case="PascalCase"))
_PEP8 = (*_PEP8_NAMING, Code(require=("<four-space-indent>",)))
"""The parts of PEP 8 that no project's settings loosen."""
_FOLLOWS_PEP8 = (
    r"(?:adhere to |conform to |comply with |be )?(?:the )?(?:python )?pep[ -]?8"
    r"(?: (?:code |coding )?(?:style|guide(?:lines)?|naming|conventions|standards|formatting|compliant|compliance))*"
    r"(?: for python(?: code)?)?"
)


def compile_settings(text: Text, topic: str) -> list[Check]:
    if has(_NOT_ABOUT_CODE, cut(r"commit & .*", topic.rpartition("| ")[2])) or has(r"\b(?:except|unless)", text.words):
        return []
    sentences = rx(r"(?<!e\.g)\. |; (?![^()]*\))").split(text.words)
    found = [check for sentence in sentences for check in _sentence(sentence, text)]
    # A rule that sets its own indentation has departed from the standard there.
    own = any(check not in _PEP8 and has("indent", str(check)) for check in map(_anywhere, found))
    return [check for check in found if not (own and _anywhere(check) == _PEP8[-1])]


def _anywhere(check: Check) -> Check:
    return replace(check, languages=())


def _sentence(sentence: str, text: Text) -> Iterator[Check]:
    sentence = rx(r"\b(length|width): (?=\d)").sub(r"\1 ", sentence)
    # A standard in brackets after a limit is only its source.
    sentence = rx(r"(\d\d char\w*) \(pep ?8\)").sub(r"\1", sentence)
    # Settings that are given for one folder are not those of the others.
    if has(rf"\b(?:in|under|for) (?:\S+ )?\(?{SPAN}", sentence) and any(span.endswith("/") for span in text.spans):
        return
    items = [item for item in map(str.strip, rx(_BETWEEN).split(sentence)) if item]
    languages = _languages(sentence, text)
    for at, item in enumerate(items):
        own = spans.named_languages(item)
        lean = cut(_LEAD, cut(rf"(?:\b(?:for|in|on) (?:all )?)?(?:{lexicon.LANGUAGE}/?)+(?: code| files)?", item))
        before = " ".join(items[:at])
        if has(f"{_UNSURE}|{_NOT_ABOUT_CODE}", before) or has(
            r"^(?:but|or|only|unless)\b", "".join(items[at + 1 :][:1])
        ):
            return
        if rx(_FOLLOWS_PEP8).fullmatch(lean):
            meant = _PEP8_NAMING if "naming" in lean else _PEP8
            yield from (replace(check, languages=("python",)) for check in meant)
        elif (own or languages is not None) and (check := _setting(lean, sentence)):
            usual = lexicon.SCRIPTS if has("two-space", str(check)) else ()
            yield replace(check, languages=own or languages or usual)


def _languages(sentence: str, text: Text) -> tuple[str, ...] | None:
    """None where several are named, as a setting may then be for any one of them."""
    for found in (spans.named_languages(sentence), spans.languages_of_tools(spelt(text.words, text.spans))):
        if found:
            return found if len(set(found) - {"javascript"}) <= 1 else None
    return ()


def _setting(item: str, sentence: str) -> Check | None:
    if width := rx(_WIDTH).fullmatch(item):
        limit = int(width[1] or width[2])
        one_limit = len(rx(r"\b(?:[4-9]\d|1\d\d)\b").findall(sentence)) == 1
        return Length(max=limit) if 40 <= limit <= 200 and one_limit else None
    # Alone, "semicolons" and "2 spaces" may be about anything.
    styled = has(rf"indent|format|quotes|pep ?8|{SPAN}", sentence) and sentence.strip(". ") != item
    if has(r"^(?:semi-?colons|\S+ spaces)$", item) and not styled:
        return None
    # In "Semicolons: omitted", the word only names the setting.
    if has(rf"(?:^|: ){rx(r'[^a-z0-9 -]').sub('.', item)}: (?!enabled|used|yes|required|always)", sentence):
        return None
    return next((check for pattern, check in _SETTINGS.items() if rx(pattern).fullmatch(item)), None)
