"""Rules that ask for a construct: type hints, docstrings, a form of import, a way to indent."""

from collections.abc import Iterator
from dataclasses import replace

from hypodb.checks.code.finder import OUTLINED
from hypodb.checks.compiler import lexicon, phrases, spans
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in, spelt
from hypodb.checks.kinds import AddedLines, Argument, Check, Code
from hypodb.checks.patterns import problem_with

_TYPES = (
    r"\btype[ -](?:hint|annotat)\w*|\btyping with annotations\b|\bfull annotations\b|\b(?:explicit|full"
    r"|strict) (?:types"
    r"|typing)\b(?= on| for)|\b(?:be|are) "
    r"(?:fully |explicitly )?(?:typed|annotated)\b|^(?:always )?annotate\b|\breturn types?\b"
    r"|\btyped (?:function )?signatures"
)
_DOCS = (
    r"\bdoc[ -]?strings?\b|\b[jt]s ?docs?\b|\b(?:doc|documentation|godoc|rustdoc) comments?\b|\brust ?docs?\b|^document"
    r"(?= (?:all |every |each )?(?:pub|public|exported)\b)|///(?= for (?:all |new )?public| doc| comment)"
    r"|\bbe documented$|\b(?:javadocs?|kdocs?|phpdocs?|docblocks?|yard(?= doc| comment))\b|\bxml doc(?:s|umentation)\b"
    r"|(?:(?<=must have )|(?<=should have )|(?<=need ))(?:a )?comments?$"
)
_WRITTEN_IN = {
    "sdoc": lexicon.SCRIPTS,
    "godoc": ("go",),
    "javadoc": ("java",),
    "kdoc": ("kotlin",),
    "phpdoc": ("php",),
    "docblock": ("php",),
    "yard": ("ruby",),
    "xml": ("csharp",),
    "rust": ("rust",),
    "///": ("rust",),
    "string": ("python",),
}
"""The languages that a word for documentation belongs to."""
_HOW_TO_DOCUMENT = (
    r"\b(?:every|each) docstring\b|\bkeep (?:one\b|.* (?:short|concise|brief|minimal)\b)|\bone line\b"
    r"|\b(?:consistent|in sync) with\b"
    r"|^docstrings$|^(?:and )?docstring (?:style|conventions|format)$|\bfor doc(?:umentation)? comments$"
)
_DEMANDS_THEM = (
    r"\b(?:all|every|each|pub|public|export\w*|functions?|methods?|apis?|code|add|write|include|provide|document\w*"
    r"|require[ds]?|mandatory|must|needs?|always|use)\b"
)
"""Without one of these, docstrings are only mentioned."""
_WHAT_TO_DOCUMENT = r"\b(?:all|every|public|exported|required|mandatory|always|functions|google|numpy|sphinx|rest)\b"
_ASKS = r"^(?:always )?(?:use|add|write|prefer|keep|include|follow|match|provide|require)\b|indent|quotes|type hint"
"""The start of a list whose items are each asked for."""
_ENTRY_POINTS = ("/index.*", "**/src/index.*", "mod.ts")
_STYLE = r"\b(google|numpy|sphinx|rest)\b"
_PLAIN = (
    r"\b(?:documented with|always|use|uses|using|add|write|include|provide|give|declare|specify|require[sd]?|needs?"
    r"|must|should"
    r"|have|has|be|are|is|get|gets|with|for|on|in|to|of|all|every|each|any|an?|the|and|or"
    r"|new|full|fully|complete|proper|explicit|explicitly|comprehensive|clear|concise|mandatory|everywhere"
    r"|throughout|code|functions?|methods?|class(?:es)?|modules?|apis?|signatures?|definitions?"
    r"|parameters?|params|arguments?|args|returns?|values?|types?|interfaces?|fields|items|symbols|structs"
    r"|identifiers|public|exported|document|annotations?|comments?|format|style|follow|its|their"
    r"|everything|convention|google|numpy|sphinx|rest|pep ?\d+|strict|modern|a|including|private|both|one"
    r"|short|brief|attributes|sections?|prefer|enums|traits|consistent|thorough|descriptive|hinting|keep|your"
    r"|static|typing|detailed|good|modified|members|maintain|excellent|ensure|docs|documentation|variables"
    r"|meaningful|go-style|typed|defs?|pub fn|pub|put|block|exports?|properties|raises|typescript|godoc"
    r"|starting with the name|xml|above|exposed|objects|symbol|name|declarations|triple double-quotes|inputs|outputs"
    r"|constants|conventions)\b"
    r"|[-,:/()≥+]|>=|\d[\d.]*"
)
_ALIASES = (
    r"^(?:always )?(?:(?:use|prefer|import (?:via|with|using)) (?:the )?(?:\S+ )?(?:path|import) alias"
    r"|use @/? to import anything|prefer [\w ]*imports through [@~]/"
    r"|(?:use|prefer) (?:the )?[@~]/\S* (?:path )?(?:alias(?:es)?$|(?:alias(?:es)? |prefix )?for (?:\S+ )?imports)"
    r"|(?:use|prefer) absolute imports (?:with|via|using) (?:the )?[@~]/)"
)
_IMPORT_ORDER = (
    r"^(?:(?!local|relative|internal).)*\b(?:standard(?: lib\w*)?|stdlib|std|built-?ins?|external|third[ -]party)\b"
    r".*(?:→|->|,|\bthen\b|\bbefore\b|/).*\b(?:local|relative|internal|first[ -]party|project)\b(?!.*\b"
    r"(?:standard|stdlib|external|third))"
)
_MODULE_DOCSTRING = (
    r"^(?:(?:every|each|all) (?:python )?(?:module|file)s? (?:needs?|(?:must|should) (?:have|start with)) an?"
    r" (?:module )?"
    r"docstring(?: (?:explaining|describing) [\w ]+)?|(?:always )?(?:include|add"
    r"|write) (?:an? )?module(?:-level)? docstrings?(?: at the top of "
    r"(?:each|every) file)?|all modules (?:start|begin) with (?:\w+ )?docstrings(?: explaining [\w ]+)?"
    r"|(?:start|begin) (?:each|every) (?:new )?(?:python )?(?:module"
    r"|file) with a module docstring)$"
)
_TYPE_IMPORTS = (
    r"\buse (?:explicit )?import type\b(?! ?\{).*(?:only|\btypes\b|\btype imports)|^(?:always )?(?:use"
    r"|prefer) (?:import type"
    r"|type-only imports)$"
    r"|^(?:consistent type imports|import types) (?:with|using|via) import type\b|^use (?:the )?type keyword"
    r" for type imports|^use type imports for type-only imports\b"
    r"|^use import type \{[ .…x]*\}(?: from \W{3,5})? for (?:types|type-only imports)$"
)
_NODE_PREFIX = AddedLines(
    forbid_pattern=r"""^(?:import .*|\} )from ['"](?:fs|path|os|crypto|url|util|child_process|https?)(?:/\w+)?['"]""",
    prefer_pattern=r"""^(?:import .*|\} )from ['"]node:""",
    languages=lexicon.SCRIPTS,
)


def compile_style(clause: Clause) -> list[Check]:
    if clause.negative:
        found = rx(
            r"(?:write|add|leave|define|create)? ?(.+?) without (.+)|(?:omit|skip|forget) (.+)|(?:leave |write )?"
            r"(untyped|undocumented) (.+)"
        ).fullmatch(clause.words)
        if not found or (found[5] and not has(r"function|method|class|code|api|export|def", found[5])):
            return []
        # In "no `any` without a comment", the comment excuses something and documents nothing.
        if found[1] and has(rf"^(?:use )?(?:{SPAN}|any)$", found[1]):
            return []
        kind = {"untyped": "type hints", "undocumented": "docstrings"}.get(found[4] or "", "")
        return list(_signatures(clause.saying(found[3] or f"{found[1] or found[5]} need {found[2] or kind}")))
    clause = clause.saying(cut(phrases.AT_THE_END, clause.words))
    if has(STRONG_CONDITION, clause.words) and not has(
        r"only used as a type|where possible|when calling|when opening", clause.words
    ):
        return []
    whole = [*_signatures(clause), *_forms(clause), *_argument(clause), *_pattern(clause)]
    # An order to use them "to catch mistakes" is advice for the matter of its heading.
    if has(r"^use (?:type hints|(?:single|double) quotes)$", clause.words) and not has_general_topic(clause):
        return []
    parts = clause.words.split(", ")
    # A page has tabs too.
    if not has(r"indent|quotes|semicolons|spaces|format", f"{clause.heading} {clause.words}"):
        parts = ["page tabs" if part == "tabs" else part for part in parts]
    if (
        whole
        or not 2 <= len(parts) <= 4
        or (" for " in parts[0] and not has(f"{_TYPES}|{_DOCS}", parts[0]))
        or parts[-1].startswith("or ")
        or has(r"\b(?:must|should) \w+ \w+$", parts[0])
        or (parts[-1].startswith("and ") and not has(_ASKS, parts[0]))
        or (has(CONDITION, parts[-1]) and not has(rf"{_TYPES}|{_DOCS}|sorted|\bcomments\b", parts[-1]))
    ):
        return whole
    return [
        check
        for part in (replace(clause, label="").saying(one) for one in parts if not has(r"^(?:its|their) ", one))
        for check in (*_signatures(part), *_forms(part))
    ]


def _signatures(clause: Clause) -> Iterator[Check]:
    # To prefer one way of commenting to another asks for no comment.
    if clause.contrasted and has(_DOCS, clause.plain) and not has(r"\b(?:all|every|public|exported)\b", clause.words):
        return
    # In "Domain types: TSDoc", the label or the heading says what is to have it.
    if " " not in clause.words and not has_general_topic(clause):
        return
    # Two styles are a choice.
    if len(set(rx(_STYLE).findall(clause.plain))) > 1:
        return
    # What a docstring is to be like does not say that there must be one.
    if has(_HOW_TO_DOCUMENT, clause.plain) or (has(_DOCS, clause.label) and not has(_WHAT_TO_DOCUMENT, clause.words)):
        return
    clause = (
        clause.placed()
        if has(rf"\b(?:in|under) (?:the )?(?:{SPAN}|tests|production|library)", clause.words)
        else clause
    )
    words = f"{clause.label} {clause.plain}" if has(f"{_TYPES}|{_DOCS}", clause.label) else clause.plain
    words = cut(r"\( [^()]* \)$|,? even -> none$", words)
    languages = spans.named_languages(words)
    if has(r"(?:have|need) (?:a )?comments?$", words):
        # A bare "comments" is a doc comment only on what is exported, and never in Python.
        languages = tuple(one for one in languages or OUTLINED if one != "python")
        if not languages or not has(r"^(?:all |every )?(?:exported|public)\b", words):
            return
    words = cut(r": (?:one-line|summary|args|https?://)\b.*| and provide usage examples.*", words)
    # Which other functions are complex takes judgement, and the public ones are asked for anyway.
    words = cut(r"(?<=s) and (?:to |for )?(?:any )?(?:complex|complicated|non-trivial)[a-z ]*$", words)
    words = cut(r"(?<=type hints) and (?:small|keep|descriptive)\b.*|(?<=comments) to document", words)
    words = cut(
        r",? (?:explaining|describing|documenting|covering|including internal) (?!.*(?:test|before|after)).*"
        r"|\bfeatures and\b",
        words,
    )
    if cut(_PLAIN, cut(f"{_TYPES}|{_DOCS}|{lexicon.LANGUAGE}", words)):
        return
    place = Place(languages=languages) | clause.place
    public = (
        "public-" if has(r"\b(?:public|pub|export(?:ed|s)?|exposed|apis?)\b", words) and "private" not in words else ""
    )
    only_some = has(
        r"\b(?:modules?|class(?:es)?|fields|types|interfaces|structs|constants)\b", cut(_TYPES, words)
    ) and not has("function|method|api|code", words)
    # A script's methods are few among its functions.
    only_methods = "method" in words and "function" not in words and "return type" in words
    if has(_TYPES, words) and not only_some and not only_methods:
        results = has(r"return (?:type|value)", words) and not has(r"param|arg|type[ -]hints? and", words)
        python = Place(languages=("python",) if "hint" in words else ())
        inputs = has(r"param|arg", words) and not has(r"return|result|signature|\band\b", words)
        of = "return-types" if results else "parameter-types" if inputs else "type-hints"
        yield Code(require=(f"<{public}{of}>",), **(place | python).fields)
    if has(r"docstring", words) and only_some and has(r"\b(?:all|every|each) (?:python )?class", words):
        yield Code(require=("<class-docstrings>",), **clause.place.fields)
    if has(_DOCS, words):
        place |= Place(languages=next((found for word, found in _WRITTEN_IN.items() if word in words), ()))
    if has(r"javadoc|kdoc|xml|phpdoc", words) and only_some and has(r"\b(?:all|every|each|public) .*class", words):
        yield Code(require=("<public-class-docstrings>",), **place.fields)
    # To document the arguments is to fill a comment that is there.
    if has(_DOCS, words) and not only_some and not has(r"^(?:all )?(?:arg|param)\w+ (?:must|should)", words):
        # A script exports much for its own package's use, and the file does not show what reaches the public API.
        vague = has(r"\b(?:apis?|methods)\b", words) and not has("function|class|export", words)
        if vague and set(place.languages) & set(lexicon.SCRIPTS):
            place |= Place(_ENTRY_POINTS)
        elif vague and place.languages == ("rust",) and not has(r"\b(?:pub|public)\b", words):
            return
        style = rx(_STYLE).search(words)
        required = [f"<{style[1].replace('rest', 'sphinx')}-docstrings>"] if style else []
        if has(r"\b(?:all|every|each|public|exported)\b(?! docstring)" if style else _DEMANDS_THEM, words):
            every = not public and has(r"\b(?:all|every|each)\b", words)
            others = r"\b(?:class|api|type|interface|item|symbol|struct|identifier|member|enum|trait|code)"
            of = "function-" if has(r"\b(?:function|method)", words) and not has(others, cut(_TYPES, words)) else ""
            required.append(f"<{'' if every else 'public-'}{of}docstrings>")
        if required:
            yield Code(require=tuple(required), **place.fields)


def _forms(clause: Clause) -> Iterator[Check]:
    indent = rx(
        r"(?:use |indent (?:with |using |by )?|indentation (?:is |of )?)?(2|two|4|four)[ -]spaces?"
        r"(?: (?:for )?indent(?:ation|s|ing)?)?"
    )
    placed = clause.placed()
    if (found := indent.fullmatch(placed.plain)) and "indent" in placed.plain + clause.label:
        two = found[1] in ("2", "two")
        usual = Place(languages=lexicon.SCRIPTS if two and not has("python", clause.topic) else ())
        yield Code(require=(f"<{'two' if two else 'four'}-space-indent>",), **(placed.place | usual).fields)
        return
    plain = clause.plain
    if has(
        r"\bimports?\b(?!.*(?:\bnot|n't|\bnever) ).*\b(?:include|use|have|need|end in|with|require)s? (?:the |an? "
        r"|explicit )*(?:\.js|file)"
        r" extensions?|^(?:always )?(?:use|include) (?:the )?\.js extensions? (?:in|on|for) .*imports"
        r"|^(?:all )?(?:internal |relative |local )?imports (?:must )?end (?:in|with) \.js$"
        r"|^esm with \.js (?:import )?(?:specifiers|extensions)$"
        r"|(?:^|with |explicit )\.[jt]s extensions? (?:in|on|for) (?:all |relative |local )*import(?:s| paths)$",
        plain,
    ):
        yield Code(require=("<import-extensions>",))
    elif has(r"^(?:always )?(?:use |prefer |favou?r )?named exports for (?:all )?components$", plain):
        yield Code(forbid=("<default-export>",), paths=("**/components/**/*.{jsx,tsx}",), except_paths=("*.stories.*",))
    elif has(
        _IMPORT_ORDER + r"|^(?:keep|group) imports .*stdlib, third-party, then|^use isort order|^group per isort", plain
    ) and has(r"\bimport", f"{clause.heading} {plain}"):
        yield Code(require=("<import-order>",))
    elif has(_MODULE_DOCSTRING, plain):
        yield Code(require=("<module-docstrings>",))
    elif has(_TYPE_IMPORTS, plain) and not has(rf"imports from {SPAN}$", clause.words):
        yield Code(require=("<type-imports>",))
    elif has(_ALIASES, plain):
        yield Code(forbid=("<unaliased-import>",))
    elif has(r"^(?:(?:always )?(?:use|prefer) (?:the )?)?node: (?:prefix|protocol)\b", plain):
        yield _NODE_PREFIX
    elif has(
        r"^(?:always )?(?:pass|specify|set|use|give) (?:an? |the |explicit )*encoding\b.*\b(?:open|opening"
        r"|read_text)\b",
        plain,
    ):
        yield Code(require=("<text-encoding>",))
    for one in (clause, placed):
        lean = cut(
            r"^(?:(?:always|only|use|prefer|write|all|add(?= comments in))\b ?)+|\b(?:only|always|exclusively"
            r"|everywhere)$|\ball\b",
            spelt(cut(phrases.PURPOSES, one.words), one.held),
        )
        for name, pattern in phrases.WANTED_CONSTRUCTS.items():
            if rx(pattern).fullmatch(lean):
                exempt = phrases.NEED_DEFAULT_EXPORT
                place = (
                    one.place if name != "<default-export>" or one.place.except_paths else one.place | Place((), exempt)
                )
                yield Code(forbid=(name,), **place.fields)
                return


def _argument(clause: Clause) -> Iterator[Check]:
    argument = rf"(?:an? |the )?(?:explicit )?(?P<name>{SPAN}|timeout)(?: argument| parameter)?"
    calls = rf"(?:every |all |each )?(?:calls? to )?(?P<calls>{SPAN}(?:(?:,| or| and| ?/) ?{SPAN})*)(?: calls?)?"
    found = rx(rf"always (?:pass|set|specify|give) {argument} (?:to|on|in|for|when calling) {calls}").fullmatch(
        clause.words
    )
    found = found or rx(rf"{calls} must (?:pass|set|specify|have|include) {argument}").fullmatch(clause.words)
    # Quoted prose is a value.
    if not found or any(span.startswith('"') for span in clause.spans):
        return
    name = spelt(found["name"], clause.held).partition("=")[0]
    called = [span.removesuffix("()") for span in spans_in(found["calls"], clause.held)]
    if called == ["requests"]:
        called = [f"requests.{verb}" for verb in ("get", "post", "put", "patch", "delete", "head", "request")]
    if name.isidentifier() and name != "encoding" and all(has(r"^[\w.]+$", call) for call in called):
        yield Argument(calls=tuple(called), name=name)


def _pattern(clause: Clause) -> Iterator[Check]:
    """Cursor rules often give the regular expression of what they reject."""
    if has(rf"^(?:pattern|regex):? {SPAN}$", clause.words) and has(
        r"enforce|reject|forbid|violation|anti", clause.topic
    ):
        pattern = clause.spans[0].replace("\\\\", "\\")
        if "\\" in pattern and not has(r"\(\?<?!|\[\^[^\]]*\]\*$|\\n", pattern) and not problem_with(pattern):
            yield AddedLines(forbid_pattern=pattern, look_in="text" if has("['\"]", pattern) else "code")
