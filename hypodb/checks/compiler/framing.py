"""Words around an order that change nothing in it: "IMPORTANT:", "agents must", "when making changes"."""

from hypodb.checks.compiler.text import SPAN, Text, has, rx

_PROJECT = r"(?:repo(?:sitory)?|project|codebase)"
_OPENS = (
    r"(?:(?:very )?important(?: rule| note)?|critical(?: rule)?|mandatory|required|note|warning|rule(?: \d+)?|remember"
    r"|reminder)(?:[:!,]| —| -{1,2})"
    rf"|(?:again|above all|(?:most )?importantly|from now on|going forward|in this {_PROJECT}"
    r"|as an? (?:ai )?(?:coding )?(?:agent|assistant)|for (?:all )?(?:ai |coding )*agents|be explicit"
    r"|for (?:consistency|clarity|readability|safety|security(?: reasons)?)"
    r"|to keep (?:ci green|(?:things|the code(?:base)?|the history) [a-z]+))[,:]"
    r"|\[[a-z]+-?\d+\]|please,?|do(?= (?:use|prefer|run|add|write|keep) )"
)
_CLOSES = (
    rf",? (?:going forward|from now on|in this {_PROJECT}"
    r"|(?:as )?per (?:the |our )?(?:(?:project|team|repo)(?:'s)? )?(?:conventions?|style guide|standards|policy))"
    r"|(?:,| —| -{1,2}) (?:always|every (?:single )?time|no exceptions)"
    rf"| [(\[](?:enforced(?: (?:in|by) ci)?|required|mandatory|must|see {SPAN})[)\]]|!"
)
_READER = r"(?:you|(?:the |an? |all )?(?:(?:ai|llm|coding) )*(?:agents?|assistants?)|claude(?: code)?|the ai)"
_FORBIDS = (
    rf"(?:{_READER} (?:(?:must|should|shall|may) (?:not|never)|mustn't|shouldn't)(?: ever)?(?! (?:be|import|call) )"
    r"|(?:be (?:careful|sure)|take care|remember|make sure) (?:not to|never to|to (?:not|never))"
    r"|we ask that you (?:do )?not|(?:do not|don't) ever)"
)
"""Agents that must not import or call something may be what the project builds."""
_ALL_WORK = (
    r"(?:when|while) (?:implementing|making (?:any |code )?changes(?: to the codebase)?"
    r"|(?:writing|generating|editing|modifying|changing|you (?:write|edit|modify|change)) (?:any |the )?code(?:base)?"
    rf"|working (?:on|in|with) (?:this|the) {_PROJECT}(?: as an ai[a-z ]*)?(?:, these rules apply[a-z ]*)?)"
    r"|during coding"
)
_EDITS_FILES = r"^(?:sed|awk|perl|cat|echo|tee|python3?(?=$| -))(?: |$)"
"""To ban one of these while editing leaves it its other uses."""


def unframed(text: Text) -> Text:
    words = rx(rf"^(?:(?:{_OPENS}) )+").sub("", text.words)
    words = rx(rf"(?:^|(?<=[.;:] )){_FORBIDS}(?= )").sub("never", words)
    return text._replace(words=rx(rf"(?:{_CLOSES})+(?=\.?$)").sub("", words))


def for_all_work(text: Text) -> Text | None:
    """The order without an opening condition that all work meets, if it has one."""
    found = rx(rf"(?:{_ALL_WORK})[,:] (.+)").fullmatch(text.words)
    if not found or any(has(_EDITS_FILES, span) for span in text.spans):
        return None
    return unframed(text._replace(words=found[1]))
