"""Rules about files that stay as they are."""

from hypodb.checks import files
from hypodb.checks.compiler import entailed, places
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.places import TEST_NAMES, Place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx
from hypodb.checks.kinds import Check, ProtectedPath

_VERBS = {
    "change": (
        r"(?:hand-)?edit(?:ing|s)?|modify(?:ing)?|modifications?|chang(?:e|es|ing)|touch(?:ing)?"
        r"|alter(?:ing)?|updat(?:e|ing)|overwrit(?:e|ing)|rewrit(?:e|ing)|writ(?:e|ing) (?:to|in|into)"
        r"|mak(?:e|ing) (?:any )?(?:changes|edits)|append(?:ing)? to"
    ),
    "commit": r"commit(?:ting)?|check(?:ing)? in|stag(?:e|ing)|track(?:ing)?|push(?:ing)?",
    "delete": r"delet(?:e|ing)|remov(?:e|ing)",
    "create": r"creat(?:e|ing)|add(?:ing)?|put(?:ting)?|plac(?:e|ing)|generat(?:e|ing)|sav(?:e|ing)|new",
    "read": r"read(?:ing)?|open(?:ing)?|cat|access(?:ing)?|view(?:ing)?",
}
_NO_SUCH_FILE = r"^no (?:[\w.-]+\.(?:md|json|toml|ya?ml|cfg)|[\w-]+\.config\.\w+)(?:\.?$| — | - )"
_BY_HAND = r"\b(?:by hand|manually|manual|directly|direct|hand(?=-edit))\b-?"
_TOOL_WRITTEN = (
    r"generat|\block\b|lockfile|lock\.|go\.sum|\bbot\b|automatic|\bsync|\bdist/|\bbuild/|\bgen\b|\.pb\.|_pb2"
    r"|overwritten|(?:managed|maintained|owned|written|updated|produced) by|\bowns\b|vendor|snapshot"
    r"|release[ -](?:please|plz)|semantic-release|git-cliff|towncrier|changesets?\b|\bcompiled\b|\boutput\b|\.min\."
    r"|\bgen_"
    r"|(?:—|-|;) (?:re-?)?run "
)
_LEFT_TO_PEOPLE = r"\b(?:humans?|maintainers?|yourself|the user (?:will|does|must|has to))\b"


def compile_protected(clause: Clause, statement: str) -> list[Check]:
    if not clause.negative:
        return [] if has(r"[.;,] \w| [-—] ", statement) else _only_there(clause)
    if (
        rx(SPAN).fullmatch(clause.words)
        and has(_NO_SUCH_FILE, statement)
        and statement.startswith(f"no {clause.plain}")
    ):
        return [ProtectedPath(action="create", paths=(f"/{clause.spans[0]}",))]
    if has(r"^(?:use|create|add) (?:\w+/)?mod\.rs(?: files)?$", clause.plain):
        return [ProtectedPath(action="create", paths=("mod.rs",), except_paths=("<tests>",))]
    if has(rf"^{SPAN} files in (?:the )?(?:repo(?:sitory)?|git)$", clause.words) and not clause.contrasted:
        clause = clause.saying(f"commit {clause.words[0]}")
    if grab_bags := _grab_bags(clause):
        return [ProtectedPath(action="create", paths=grab_bags, except_paths=("<tests>",))]
    if has(r"^(?:use )?spaces in file ?names$", clause.words):
        return [ProtectedPath(action="create", paths=("* *",))]
    of_files = "extension" in cut(", which .*", statement) and not has("import|specifier|link", statement)
    if clause.contrasted and of_files and has(r"^use \.[a-z]{1,4}(?:,? for (?:all )?new files)*$", clause.plain):
        return [ProtectedPath(action="create", paths=(f"*{clause.spans[0]}",))]
    words = cut(
        _BY_HAND + r"|\b(?:to|into|in) (?:git|version control|source control|the repo(?:sitory)?)\b(?! root)",
        cut(r": (?:they|these|it) (?:are|is) (?:auto-?)?generated\b.*", clause.words),
    )
    verb = "|".join(_VERBS.values())
    found = rx(
        rf"((?:(?:rename|move) or )?(?:{verb})(?:(?:, | or |, or | and |/)(?:{verb}|move|rename|reformat|restore|write"
        r"|print"
        r"|search for"
        r"|depend on))*)\b ?"
        r"(?:to |of )?(.*)"
    ).fullmatch(words)
    if not found:
        return []
    # In "never add packages or edit `a`", each verb has an object of its own.
    if len(acts := entailed.each_act(words)) > 1 and not has(_BY_HAND, clause.words):
        return [check for act in acts for check in compile_protected(clause.saying(act), statement)]
    # What follows "`path`:" says what the file is.
    glossed = rx(rf"({SPAN}) ?: (.+)").fullmatch(found[2])
    plain_gloss = glossed and not has(rf"{STRONG_CONDITION}|{SPAN}|\bonly\b", glossed[2])
    target = _target(glossed[1] if glossed and plain_gloss else found[2], clause)
    if target is None or has(r"^\.(?:only|skip)\b", target.paths[0]):
        return []
    verbs = found[1].replace("or write", "or edit")
    actions = [name for name, pattern in _VERBS.items() if has(rf"\b(?:{pattern})\b", verbs)]
    if has(r"\bto (?:git|version control|source control|the repo(?:sitory)?$)", clause.words):
        actions = ["commit"]
    # History cannot tell the agent, who may not, from the person who is meant to.
    for_people = has(_LEFT_TO_PEOPLE, statement)
    if (for_people and actions == ["create"]) or (actions == ["delete"] and has(_BY_HAND, clause.words)):
        return []
    if "change" in actions:
        by_tool = (
            has(_BY_HAND, clause.words)
            or has(_TOOL_WRITTEN, statement)
            or has(r"\bgenerated\b", " ".join(clause.topic.split(" | ")[-3:]))
            or has("<generated>|<lockfiles>|<build-output>", " ".join(target.paths))
        )
        if by_tool and _only_looks_generated(target, clause, statement):
            by_tool = False
        old_only = has(r"\b(?:existing|applied|old|merged|past|previous|committed)\b", found[2]) or has(
            "migrations?/", " ".join(target.paths)
        )
        change = (
            "hand-edit"
            if (by_tool or for_people) and not (old_only and not has(_BY_HAND, clause.words))
            else "modify"
            if old_only
            else "change"
        )
        actions = [change, *(action for action in actions if action in ("read", "commit"))]
    elif actions == ["create"] and has(_BY_HAND, clause.words):
        actions = ["hand-edit"]
    elif (
        actions == ["create"]
        and not has(r"\bfiles?\b|^creat|^generat", words)
        and has(r"\b(?:in|to|into|under)\b", words)
    ):
        return []
    if (
        {"<tests>", "<docs>"} & set(target.paths)
        and not {"change", "modify", "delete"} & set(actions)
        and "files" not in words
    ):
        return []
    if "commit" in actions and has(r"^changes?\b", found[2]):
        actions = ["change"]
    return [ProtectedPath(action=action, **(target | clause.place).fields) for action in actions]


def _only_there(clause: Clause) -> list[Check]:
    """This binds the agent alone, as people keep the other files, so history is not to score it."""
    found = rx(rf"only (?:edit|modify|change|touch) (files (?:in|under) {SPAN}.*)").fullmatch(clause.words)
    allowed = places.place(found[1], clause.held) if found and has_general_topic(clause) else None
    return [ProtectedPath(action="hand-edit", paths=("*",), except_paths=allowed.paths)] if allowed else []


def _grab_bags(clause: Clause) -> tuple[str, ...]:
    """Files that a rule refuses for their names, as in "no `utils.ts` grab bags"."""
    found = rx(
        rf"(?:(?:create|add) )?(?:vague |generic |catch-all )?(?:{SPAN}(?:,| or|, or|/| /)? ?)+"
        r"(?:modules|files|dumping grounds|grab[ -]bags)"
    ).fullmatch(clause.words)
    vague = r"^(?:utils?|helpers?|common|misc)(?:\.\w+)?$"
    if not found or not all(has(vague, span) for span in clause.spans):
        return ()
    return tuple(span if "." in span else f"{span}.*" for span in clause.spans)


def _only_looks_generated(target: Place, clause: Clause, statement: str) -> bool:
    """Nothing but the name of a folder speaks of a tool, so each changed file has to show for itself."""
    folders = [path for path in target.paths if files.in_generated_folder(path) and not files.has_tools_name(path)]
    rest = cut(r"\S*(?:generated|\bgen)_*(?:/\S*)|\S*/_*(?:generated|gen)\b\S*", statement)
    return bool(folders) and not has(_BY_HAND, clause.words) and not has(_TOOL_WRITTEN + r"|codegen|\brun\b", rest)


def _target(phrase: str, clause: Clause) -> Place | None:
    """The files that a ban names. "X in `file`" is about part of a file, and names none."""
    if has(
        r"^(?:new )?(?:folders (?:and|or) )?files (?:in|at|to) the (?:repo(?:sitory)? |project )?root"
        r"(?: directory| folder| of the \w+)?$",
        phrase,
    ):
        return Place(("/*",), ("/*/",))
    if tests := rx(rf"(?:new )?test(?:s| files) (?:in|under) (?:the )?({SPAN}.*)").fullmatch(phrase):
        folders = places.place(tests[1], clause.held)
        globs = (f"{one.rstrip('/')}/**/{name}" for one in (folders or Place()).paths for name in TEST_NAMES)
        return Place(tuple(globs)) if folders and folders.paths else None
    if made := rx(rf"(?:the |any )?(?:auto-?)?generated [a-z ]+ (?:in|under) ({SPAN})").fullmatch(phrase):
        phrase = made[1]
    # What closes a list of names with "or any file that ..." says nothing of those names.
    phrase = cut(rf"(?<={SPAN}),? (?:or|and) any (?:other )?files? (?:with|containing|that)\b.*", phrase)
    if listed := rx(rf"^[\w /-]*(?:\(|:|\blike|\bsuch as) ?({SPAN}.*?)\)?$").match(phrase):
        phrase = listed[1]
        # In "paths (`a.js`) in the notes", the files are only mentioned there.
        if has(rf"^[^()]*\) (?:in|to|into) (?!{SPAN}|git\b|version control|the repo)", phrase):
            return None
    phrase = cut(r"\b(?:applied|old|merged|past|previous|committed|already|changes to|local|real|more)\b", phrase)
    if has(
        STRONG_CONDITION
        + r"|\b(?:outside|should|needed|required|pass|(?:and|but) (?:leave|forget|skip|not|then))\b"
        + r"|\b(?:for|with|as|after|before|on|to (?!the \S+ (?:dir|folder)|[\ue000-\ue0ff]))\b",
        phrase,
    ):
        return None
    found = places.place(rx(r"(?<=\w) to\b").sub(" in", cut(r"^to\b", phrase)), clause.held, some=True)
    if found is None or has(r"^(?:the )?(?:code|sources?)$", phrase):
        return None
    # In "field comments, examples and documentation", the last is a kind of text and no set of files.
    if found.paths == ("<docs>",) and places.place(items(phrase)[0], clause.held) is None:
        return None
    if not found.paths and found.languages and has(r"\bfiles\b", phrase) and not has(SPAN, phrase):
        return Place(("*",), (), found.languages)
    # Where the generated files are listed, no others are meant.
    general = ("<code>", "<source>", *(("<generated>",) if has(rf"generated.*: {SPAN}", clause.words) else ()))
    paths = tuple(path for path in found.paths if path not in general)
    if has(r"\b(?:failing|broken|flaky|passing)\b", phrase):
        return None
    if ".env" in paths or ".env*" in paths or ".env.*" in paths:
        return Place(
            paths, (".env.example", ".env.sample", ".env.template") if has(r"\.env\.?\*", " ".join(paths)) else ()
        )
    return found._replace(paths=paths) if paths else None
