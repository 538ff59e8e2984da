"""The command, flag, place or piece of code that a sentence puts forward, where no known wording says what for.

An order that holds such a thing outside its conditions, contrasts and examples is nearly always asking for it.
"""

from hypodb.checks import kinds
from hypodb.checks.compiler import demands, literals
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import SPAN, Text, cut, has, held_by, rx, spans_in
from hypodb.checks.kinds import Check, Strings
from hypodb.checks.shell.activities import TASK_RUNNERS

_OPENING_CONDITION = (
    r"(?:^|(?<=: ))(?:(?:when(?:ever)?|if|before|after|for|in|on|to|while|once|during|inside)\b[^,:]*[,:] )+"
)
_CONDITION_OR_MODEL = (
    r" \(?(?:when(?:ever)?|if|while|because|since|so|before|after|until|once|which|that|where|whose|see|per|as in"
    r"|similar to|based on|according to|following|matching|like|such as|e\.g|for example|enforced|configured"
    r"|defined)\b.*"
)
_UNWANTED = (
    rf"\b(?:{NEGATION}|\w+n't|cannot|nothing|neither|none|fail\w*|breaks?|broken|bugs?|remov\w+|delet\w+|drop\w*"
    r"|skip\w*|ignor\w+|exclud\w+|disabl\w+|legacy|old|deprecated|obsolete|replac\w+|migrat(?:e|ing)|convert\w*"
    r"|may|can|could|might|was|were|automatically|already|minimi[sz]e|limit|sparingly|rarely|reserved?|careful\w*"
    r"|read-only|untouched|unchanged|intact|stable|preserve|leave|generated|manually|by hand|danger\w*|destructive"
    r"|defaults? (?:is|to))\b"
)
"""With any of these, the thing may be what to keep away from."""
_WARNS = rf"^only \w+ |source of truth|: {NEGATION} |{SPAN} (?:\w+ ){{0,2}}(?:{NEGATION}|\w+n't)\b"
_NOT_IN_FILES = (
    r"\b(?:commits?|messages? format|prs?|pull requests?|titles?|branch\w*|labels?|issues?|repl(?:y|ies)|reports?"
    r"|respon(?:d|ses?)|env(?:ironment)?|headings?|markdown|changelog|docs|sections?|review\w*|debug\w*)\b"
)

_VERBS = (
    rf"{demands.VERBS}|set|derive|access|get|load|parse|handle|route|guard|gate|prefix|suffix|compare|resolve"
    r"|construct|emit|inject|expose|wait|await|assert|mock|stub|catch|join|escape|sanitize|apply|utili[sz]e|obtain"
    r"|send|render|close|clean up|track|represent|model|type|tag|initiali[sz]e|reuse|fetch|query|go through"
    r"|specify"
)
_LABEL = r"(?:[^:]{3,50}: )?"
_ORDER = (
    rf"^{_LABEL}(?:(?:always|only|simply|please|also|then) )*(?=(?:{_VERBS})\b(?!:| (?:is|are|of|\w+ing|\w+:)(?: |$)))"
    rf"|^{_LABEL}(?:(?:all|every|each|new) (?:[a-z-]+ ){{1,4}}(?=uses? |has |have |gets? )"
    r"|(?:\S+ ){0,3}\w+s (?=use ))"
    r"|(?=\b(?:must|should|always)\b)"
)
"""It ends where the order starts. Code before that point is the order's subject."""
_LIST = rf"({SPAN}(?:(?:,| and| or|, and|, or| ?[/+→]) ?{SPAN})*)"
_USED = (
    r"\b(?:uses?|using|utili[sz]e|prefer|pass|set|add|with|via|through|inherit from|as|always|run|call|derive|extends?"
    rf"|gets?|has|have|include|specify|show)(?: (?:an?|the|only|explicit|own))* {_LIST}(?! pattern| format)"
)
_LEADS = (
    rf"^(?:always |[a-z -]{{3,30}}: )?{_LIST}"
    r"(?= (?:for|on every|first|required|clean|green)\b(?!.*\b(?:is|are)\b)| is (?:required|mandatory)\.?$)"
)
_CHOSEN = rf"(?:^|: |\buses? ){_LIST}"
_CHOOSES = rf"{SPAN},? \(?(?:not|never|instead of|rather than|over) "
_LABELLED = rf"^[^{SPAN[1:-1]}]{{3,60}}(?::| →| —) (?:[a-z-]+ )?{_LIST}(?=$| \(| —| for | with | and | to | in |,)"
_READS = (
    r"\b(?:read|consult|load|check|review|look at|refer to|follow|open)(?: (?!that|if"
    rf"|whether)[a-z'-]+){{0,4}} \(?{_LIST}"
)
_PLACED = rf"\b(?:in|into|under|inside)(?: the)? {_LIST}(?!.* (?:must|should|has|have)\b)"
_ENDS_WITH = rf"\b(?:must|should) (?:be \w+ and )?(?:end (?:with|in)|be suffixed with) {_LIST}"
_RECORDED = (
    rf"(?:^{_LABEL}(?:also |or |only )?|\b(?:must|should) (?:also )?)(?:(?:add|register|declare|(?:re-)?export|append"
    r"|be (?:added|registered|declared|documented|in))\b.{0,60}? (?:in|to|from|into)|be (?:added|documented) (?:in|to)"
    rf"|edit|update)(?: [a-z-]+){{0,2}} ({SPAN})(?: (?:\w+ )?in ({SPAN}))?"
)

_IS_DUE = r"(?i)\b(?:run (?:this|it) |(?:run|required) (?:after|before|when))"
_CHECKS_WORK = r"test|lint|format|fmt|check|vet|clippy|mypy|ruff|tsc|prettier|compile|assemble|gen"
_OF_NAMES = r"\b(?:nam(?:e[ds]?|ing)|prefix\w*|suffix\w*|pattern|files?|tests?|(?:start|begin|end)s? with)\b"
_MAKES = (
    rf"^{_LABEL}(?:all|new|every)\b(?!.*\b(?:through|via|uses?|is|are)\b)"
    r"|\b(?:belongs?|plac(?:e|ing)|put|creat\w+|add(?:ed|ing)?|organi[sz]e\w*|write)\b"
)
_MODIFIERS = ("readonly", "final", "sealed", "override", "noexcept", "constexpr", "explicit", "satisfies", "abstract")
_SAYS_LITTLE = (
    r"^[A-Z_\d]+(?:=|$)|^[a-z-]+$|Xx|Caps$|^_\.|\b(?:package|module)\b|^(?:Promise|Consumer|Error|Object|Array)$"
)


def asked_by(sentence: Text, statement: str) -> Check | None:
    """`statement` shows which spans were quoted as code, and not guessed to be."""
    plain = cut(demands.THE_OTHER_SIDE, sentence.words)
    if has(f"{demands.HOLDS_BACK}|{_WARNS}", sentence.words) or has(demands.OF_THE_CLIENT, plain):
        return None
    quoted = (
        span if f"`{span}`" in statement or has(r'^[^"].*(?:/|\.md$)|^--|^[a-z]+ run ', span) else ""
        for span in sentence.spans
    )
    said = Text(cut(_CONDITION_OR_MODEL, cut(_OPENING_CONDITION, plain)), tuple(quoted))
    if has(_UNWANTED, said.words):
        return None
    if documents := literals.documents(held_by(_READS, said)):
        return kinds.MustRead(files=(documents[0],))
    order = rx(_ORDER).search(said.words)
    asked = held_by(_LEADS, said) or (held_by(_USED, said._replace(words=said.words[order.end() :])) if order else [])
    asked = asked or (held_by(_CHOSEN, said) if has(_CHOOSES, sentence.words) else [])
    if commands := _commands(asked, said, statement):
        return kinds.Expected(commands=commands)
    if has(_NOT_IN_FILES, plain):
        return None
    if places := _places(asked, said):
        return kinds.Expected(changes=places)
    if files := _recorded(said):
        return kinds.Expected(changes=files)
    code = _code(asked, said.words)
    return kinds.Expected(code=code) if code else None


def _commands(asked: list[str], said: Text, statement: str) -> Strings:
    """With no order, a command may be an entry in a list, unless it checks work or is said to be due."""
    labelled = held_by(_LABELLED, said)
    if has(_IS_DUE, statement):
        asked = asked or labelled or held_by(rf"^({SPAN})(?::| —) ", said)
    elif all(has(_CHECKS_WORK, span) for span in labelled):
        asked = asked or labelled
    commands = literals.commands(asked) or (() if has(r"prefix|suffix", said.words) else literals.flags(asked))
    commands = commands or literals.typed(held_by(rf"\b(?:run|running|execute) {_LIST}", said))
    return tuple(command for command in commands if command not in TASK_RUNNERS and not has(r"^\./\w+$", command))


def _places(asked: list[str], said: Text) -> Strings:
    """A pattern for names, or a folder for new code."""
    shown = asked or held_by(_LABELLED, said) or held_by(_USED, said)
    templates = [span for span in shown if has(r"[{<]\w+[>}]", span) or ("*" in span and has(_OF_NAMES, said.words))]
    if endings := [span for span in held_by(_ENDS_WITH, said) if has(r"^\w*(?:\.\w+)+$", span)]:
        return tuple(f"*{ending}" for ending in endings)
    return literals.places(templates or (held_by(_PLACED, said) if has(_MAKES, said.words) else []))


def _recorded(said: Text) -> Strings:
    """The file in which something is to be entered, which may follow the name of the list that takes it."""
    found = rx(_RECORDED).search(said.words)
    return literals.globs(spans_in(found[1] + (found[2] or ""), said.spans)) if found else ()


def _code(asked: list[str], words: str) -> Strings:
    code = [item for item in literals.pieces(asked) or literals.names(asked) if not has(_SAYS_LITTLE, item)]
    code = code or [span for span in asked if span in _MODIFIERS] or [*literals.keywords(asked)]
    if has(r"\bnam(?:es?|ing)\b.*\b(?:pattern|convention)", words):
        return ()
    before, after = "*" * has(r"\bsuffix|\bends? with", words), "*" * has(r"\bprefix|\b(?:start|begin)s? with", words)
    return tuple(item if "*" in item else f"{before}{item}{after}" for item in code)
