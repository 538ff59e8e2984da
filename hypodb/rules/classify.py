"""What a rule's statement says about itself: its polarity, kind and domain."""

import re
from typing import TYPE_CHECKING

from hypodb.rules import languages
from hypodb.rules.grammar import clauses, imperative_verb, shape
from hypodb.rules.prose import without_asides
from hypodb.rules.verbs import words

if TYPE_CHECKING:
    from hypodb.rules.rule import Kind, Polarity

DOMAINS = ("methodology", "coordination", "security", "testing", "quality", "git", "architecture", "performance")
"""In order of impact, the highest first."""

# Each entry matches whole words, with their inflections.
_KEYWORDS = {
    "methodology": r"research|anti[- ]?pattern|prior (?:work|art)|hypothes[ie]s|root cause|调研|調査",
    "coordination": r"parallel(?:i[sz]e|ism)?|(?:sub-?)?agent|spawn|tier|delegat(?:e|ion)|hand-?off|orchestrat(?:e|or|ion)",
    "security": r"secret|validat(?:e|ion)|o?auth(?:enticat(?:e|ion)|ori[sz](?:e|ation)|[nz])?|(?<!dependency )injection"
    r"|credential|password|(?<!primary )(?<!foreign )(?<!cache )(?<!dict )(?<!config )(?<!object )key(?![- ]value)"
    r"|(?:api|access|auth|bearer)[ _-](?:token|key)|\.env|secur(?:e|ely|ity)|saniti[sz](?:e|ation)|vulnerab(?:le|ility|ilities)"
    r"|encrypt(?:ion)?|xss|csrf|pii|секрет\w*|парол\w+|безопасн\w+|密钥|密码|安全|秘密|認証|セキュリティ",
    "testing": r"test|coverage|edge[- ]case|mock|pytest|unittest|vitest|jest|fixture|tdd|e2e|тест\w*|测试|測試|テスト",
    "quality": r"big 5|review(?:er)?|quality|lint(?:er)?|formatter|docstring|type (?:hint|annotation)|readab(?:le|ility)"
    r"|ruff|mypy|eslint|prettier|clippy|ревью|质量|品質|レビュー",
    "git": r"(?<!pre-)commit|branch|merge|pr|pull request|git|rebase|(?:force-)?push|squash|коммит\w*|ветк\w+|提交|分支|コミット|ブランチ",
    "architecture": r"module|interface|(?:de)?coupl(?:e|ing)|architectur(?:e|al)|layer|abstraction|dependency injection"
    r"|модул\w+|архитектур\w+|模块|架构|接口|モジュール",
    "performance": r"measure(?:ment)?|optimi[sz](?:e|ation)|latenc(?:y|ies)|profil(?:e|er)|performance|benchmark|throughput"
    r"|производительн\w+|性能|パフォーマンス",
}
_SUFFIXES = ("s", "es", "d", "ed", "ing")

_DESTRUCTIVE = (
    r"force[- ]?push|push\w*\b.{0,40}(?:--force|\s-f\b|\bforce\b)|\brm\s+-\w*[rf]|reset\s+--hard|git\s+clean\b"
    r"|\b(?:drop(?:s|ped|ping)?|(?:re)?deploy(?:s|ed|ing|ments?)?|publish(?:es|ed|ing)?|destr(?:oy\w*|uctive)|irreversibl\w+)\b"
    r"|\b(?:truncat|wip|delet)(?:e|es|ing)\b.{0,30}\b(?:tables?|databases?|data|branch(?:es)?|volumes?|buckets?)\b"
    r"|rewrit\w+ (?:\w+ )?history|history rewrit|terraform apply|デプロイ|部署|деплой"
)

_REMINDER = re.compile(
    r"\b(?:don't|do not|never) (?:forget|hesitate|fail|neglect|be afraid) to\b|\bnot (?:just|only)\b"
)
_BAN_CLAUSE = re.compile(
    r"(?:(?:and|but|so|then|please|also|just|you|we|always|try to|generally|absolutely|strictly) )*"
    r"(?:never|don'?t|do not|avoid|refrain|no(?! (?:more|longer|matter|exceptions?\b))|nothing|under no|stop \w+ing|"
    r"forbidden|prohibited|banned|disallowed|not allowed|anti-?pattern|bad|wrong)\b(?!-)"
)
_BAN_PREDICATE = re.compile(
    r"\b(?:(?:must|should|shall|may|can)(?: not| never|n't)|you cannot|you can't|(?:should|must)(?: \w+ly)? (?:be )?avoid(?:ed)?"
    r"|(?:is|are) (?:\w+ly )?(?:forbidden|prohibited|banned|disallowed|discouraged|off[- ]limits|unacceptable|never"
    r"|not (?:allowed|permitted|acceptable|accepted))|will (?:not be (?:accepted|merged)|be (?:rejected|closed))"
    r"|(?:do|does) not belong)\b"
)
_CONTRAST = re.compile(
    r"(?:[,;(] ?|\b(?:and|but) )(?:not|never|no|don't|do not|avoid)\b(?!-)|而不是|不是|ではなく|, а не "
)
_DUTY = re.compile(r"\b(?:must|should|shall|always|required?)\b")
_CONDITIONAL = re.compile(r"(?:^|: )(?:if|when|whenever|unless|once|while|in case)\b|\b(?:if|whenever|when)\b")
_QUANTITY = re.compile(
    r"\d ?%|\b\d[\d,.]*[ -]?(?:x|times|ms|s|seconds?|minutes?|min|hours?|days?|lines?|char(?:acter)?s?|columns?|words?"
    r"|spaces?|files?|[kmg]b|tokens?|levels?|param(?:eter)?s|arguments)\b|\b(?:at (?:most|least)|under|max(?:imum)?|up to) \d"
)
_ASSERTION = re.compile(r"\b(?:better|worse|faster|safer|cheaper|slower) than\b|\bbeats\b")
_TIES = ("security", *(domain for domain in DOMAINS if domain != "security"))
_NOT_A_LABEL = words("if when before after")


def domain_of(statement: str) -> str:
    """The domain with the most keywords. Security wins a tie, and after it the domain of higher impact."""
    text = statement.lower()
    forms = _base_forms(text)
    counts = {domain: _count(domain, text, forms) for domain in _TIES}
    best = max(_TIES, key=counts.__getitem__)
    return best if counts[best] else "methodology"


def is_safety(statement: str, domain: str) -> bool:
    """Whether the rule is about security or guards a destructive act."""
    return domain == "security" or bool(re.search(_DESTRUCTIVE, statement.lower()))


def polarity_of(statement: str) -> "Polarity":
    """`mixed` is a directive together with an explicit ban."""
    whole = _REMINDER.sub("always", shape(statement))
    parts = [
        part for sentence in re.split(r"[.!。] ?(?: |$)|[。；，]", without_asides(whole)) for part in clauses(sentence)
    ]
    bans = [_is_ban(part) for part in parts]
    directs = any(not ban and _is_directive(part) for part, ban in zip(parts, bans, strict=True))
    if any(bans):
        return "mixed" if directs else "dont"
    return "mixed" if _CONTRAST.search(whole.split(". ")[0]) else "do"


def kind_of(statement: str) -> "Kind":
    text = without_asides(shape(statement))
    if _QUANTITY.search(text):
        return "quantitative"
    if re.match(r"(?:[^:]{1,40}: )?(?:if|when|whenever|unless|once)\b|если|когда|若|如果", text):
        return "conditional"
    if polarity_of(statement) == "dont":
        return "anti-pattern"
    if _CONDITIONAL.search(text):
        return "conditional"
    if _ASSERTION.search(text) or not any(_is_directive(part) or _is_ban(part) for part in clauses(text)):
        return "assertion"
    return "imperative"


def _is_ban(clause: str) -> bool:
    main = clause.split(", ")[0]
    if main.split(" ")[0] in _NOT_A_LABEL and main != clause:
        return False
    if _BAN_CLAUSE.match(clause) or languages.BAN.search(clause):
        return True
    return bool(_BAN_PREDICATE.search(main)) and not imperative_verb(clause)


def _is_directive(clause: str) -> bool:
    main = clause.split(", ")[0]
    return bool(
        imperative_verb(clause) or _DUTY.search(main) or languages.DUTY.search(main) or languages.IMPERATIVE.match(main)
    )


def _base_forms(text: str) -> str:
    """Undo the inflections that change a stem: "merging" and "committed"."""
    return re.sub(r"\b(\w{3,}?)(?:(?<=t)t(?:ed|ing)|ing)\b", lambda word: f"{word[1]} {word[1]}e", text)


def _count(domain: str, text: str, forms: str) -> int:
    pattern = rf"(?<![a-zа-я0-9])({_KEYWORDS[domain]})(?:{'|'.join(_SUFFIXES)})?(?![a-z0-9])"
    return max(len(set(re.findall(pattern, version))) for version in {text, forms})
