"""Bans that describe a deed and name what does it: "Never force-delete branches (`git branch -D`)".

The name is banned outright only if it does nothing but that deed. So each word of the description must be one of the
name's own, or one that is known to describe it. Any other word, as in "shared branches", may mean some of its uses.
"""

from hypodb.checks.compiler import lexicon, phrases, spans
from hypodb.checks.compiler.clauses import CONDITION, Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spans_in

_SILENCE = "silence suppress disable hide ignore skip bypass mute work around error warning rule check lint linter"
_DESCRIBED_AS = {
    r"git branch -D": "force delete",
    r"git (?:rebase|add) (?:-i|--interactive)": "interactive mode",
    r"git (?:reset --hard|checkout (?:\.|--)|restore \.|clean -)": (
        "discard throw away wipe revert undo work change local uncommitted"
    ),
    r"git add (?:-A|--all|\.)": "stage everything all blanket bulk file change",
    r"git add (?:-f|--force)": "force add get around bypass override gitignore ignored file",
    r"git stash": "set aside work change",
    r"gh pr merge": "merge pull request",
    r"docker[ -]compose down": "bring tear stack container",
    r"docker[ -]compose down (?:-v|--volumes)": "volume delete remove wipe",
    r"git push .*(?:--force|-f)": "force rewrite history",
    r"git (?:filter-|commit --amend)": "rewrite history",
    r"git config|--global": "change modify set edit touch setting configuration",
    r".*--no-verify|git commit -n|HUSKY|LEFTHOOK": "skip bypass disable get around git pre commit hook",
    r"(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:dev|start|serve)|.* runserver|rails s(?:erver)?$": (
        "start launch spin up dev development local server app"
    ),
    r"(?:.* )?(?:-u|--update-?[Ss]napshots?|--snapshot-update)$": "update refresh regenerate accept snapshot",
    r"--privileged": "container",
    r".*--watch|tsc -w": "watch mode watcher test",
    r".*(?:-DskipTests|-Dmaven\.test\.skip|-x test)": "skip test maven",
    r"(?:npm|pnpm|yarn) (?:i|install|add) (?:-g|--global)": "global install",
    r".*\b(?:publish|twine upload|gem push)": "publish release",
    r".*\b(?:db:(?:drop|reset)|migrate(?::fresh| reset)|db reset|dropdb)": "drop reset wipe database db",
    r"(?:terraform|tofu|pulumi|cdk) destroy": "tear down infrastructure",
    r"rm -r": "recursive force delete deletion remove file directory folder",
    r"sudo": "root escalate elevate privilege command",
    r"chmod .*777": "make file world writable permission",
    r"#!?\[allow": f"{_SILENCE} clippy compiler",
    r"@SuppressWarnings|@Suppress|#pragma warning disable": f"{_SILENCE} compiler",
    r"// ?nolint|//lint:ignore|.*rubocop:disable|.*swiftlint:disable|.*biome-ignore": f"{_SILENCE} inline",
    r"@Autowired": "field injection inject",
    r"except (?:Base)?Exception": "catch broad blanket generic python",
    r"(?:time|Thread)\.[sS]leep|.*waitForTimeout|cy\.wait": "fixed hard coded arbitrary sleep wait delay",
    r"@Disabled|@Ignore|#\[ignore|t\.Skip|xit\b|@?pytest\.mark\.skip": "skip disable test",
    r"binding\.(?:pry|irb)|byebug|pdb|breakpoint|debugger|dbg!|var_dump|dd\(|IO\.inspect": (
        "debug debugger debugging breakpoint leftover"
    ),
    r"!!$": "non not null assertion force unwrap",
    r"(?:try|as)!": "force",
    r"eval": "dynamic code evaluation",
    r"asyncio\.(?:gather|create_task)": "concurrent concurrency execution async task",
    r"asyncio\.run": "entry point",
    r"asyncio\.(?:Lock|Event|Semaphore)": "synchronization primitive",
    r"exec(?:Sync)?\b|os\.system|subprocess": "spawn process processes subprocess shell external command",
    r"http\.(?:Default)?Client|Net::HTTP|urllib": "outbound http call request",
    r"gofmt|gofumpt|black|prettier": "format formatting go python code file",
}
"""For the start of a command or a piece of code, the words for what it always does."""
_NAMES = rf"{SPAN}(?:(?:,| or|, or| ?/) ?{SPAN})*"
_DEED = rf"(?P<deed>[a-z {SPAN[1:-1]}-]+?)"
_SHAPES = (
    rf"{_DEED} \( (?P<names>{_NAMES}) \)",
    rf"{_DEED}(?: (?:with|using|via|by (?:running|using|adding|passing|setting))|: no) (?P<names>{_NAMES})",
    rf"(?:use|run|call|add|pass) (?P<names>{_NAMES}) (?:to|for|as) {_DEED}",
)
_ANY_OBJECT = r"\b(?:an?|the|any|your|create|crate|packages?|use|run|do|leave|add|statements?|calls?|in|of|on|out)\b"
_ONE_PURPOSE = (
    r"(?:^| )(?:-k|--[a-z][\w-]+)$|^(?:pkill|killall|verify=False|shell=True)$|^git filter-|^(?:var|-D\w+"
    r"|@Disabled|@Ignore|@pytest\.mark\.skip)$"
)


def means(clause: Clause) -> str:
    """In "never silence errors with X" and "never run anything with X", what is banned is X."""
    words = cut(
        phrases.AT_THE_END
        + (
            rf"|(?:(?<={SPAN})|(?<=code)) in commits$|(?<={SPAN}) without (?:an? |naming (?:an?|the) )?"
            rf"(?:specific )?exception(?: type| class)?$"
        ),
        clause.words,
    )
    general = (
        r"(?:run|execute) (?:any )?(?:commands|anything)(?: as root)?|(?:silence|suppress|hide|ignore|bypass|skip"
        r"|mask) [\w -]*(?:errors|warnings|checks|lints?|linters?|checker|compiler)"
    )
    words = rx(rf"^(?:{general}) (?:with|using|via|by adding) (?={SPAN})").sub("use ", words)
    if found := _described(clause.saying(words)) or _instrument(words, clause):
        return f"use {found}"
    if skipping := rx(rf"(?:disable|suppress|silence) (?:{SPAN}|lint\w*) \w+ (?:with|using|via) ({SPAN}.*)").fullmatch(
        words
    ):
        return f"use {skipping[1]}"
    pair = rx(
        rf"(?:use|run|call) ({SPAN}) with (?:the )?({SPAN}(?:(?: or| ?/) ?{SPAN})*)(?: flags?| options?)?"
    ).fullmatch(words)
    return f"use {pair[2]}" if pair and clause.spans[1].startswith("-") else words


def _instrument(words: str, clause: Clause) -> str:
    """The command in "never publish with X", where X does nothing else, or the argument in "never pass X to Y"."""
    if found := rx(
        rf"(?:pass |set |use )?({SPAN})(?: (?:to|in|with|on) (?:{SPAN}|subprocess|requests)(?: calls?)?)?"
    ).fullmatch(words):
        return found[1] if spans_in(found[1], clause.held)[0] in lexicon.UNSAFE_ARGUMENTS else ""
    found = rx(rf"([a-z]+)(?: [a-z]+){{0,2}} (?:with|using|via) ({SPAN})").fullmatch(words)
    # A flag, or a command that few need, is there to do just what the rule describes.
    job = r"(?!run|use|replace|combine|mix|confuse)[a-z]+(?: [a-z]+){0,3}"
    flagged = rx(rf"{job} (?:with|using|via) ({SPAN}(?: or {SPAN})*(?: in {lexicon.LANGUAGE})?)").fullmatch(words)
    if flagged and all(has(_ONE_PURPOSE, span) for span in spans_in(flagged[1], clause.held)):
        return flagged[1]
    if not found or has(CONDITION, words.rsplit(" ", 2)[0]):
        return ""
    command = spans_in(found[2], clause.held)[0]
    purposes = (uses for verb, uses in lexicon.MADE_FOR.items() if has(rf"^(?:{verb})\b", words))
    does_that = found[1] in command.split()[1:] or any(rx(uses).match(command) for uses in purposes)
    return found[2] if spans.is_command(command) and does_that else ""


def _described(clause: Clause) -> str:
    """The names alone, or nothing where the description may narrow them."""
    found = next(filter(None, (rx(shape).fullmatch(clause.words) for shape in _SHAPES)), None)
    if not found:
        return ""
    marks = found["names"]
    names = spans_in(marks, clause.held)
    words = rx(r"[a-z]+").findall(cut(_ANY_OBJECT, clause.saying(found["deed"]).plain))
    # "Jest snapshots" and "silence Clippy" say whose flag or whose comment it is.
    own = lexicon.PROGRAMS if not any(" " in name for name in names) else frozenset()
    words = [word for word in words if word not in own or word in " ".join(names)]
    return marks if words and all(_does(name, words) for name in names) else ""


def is_all_they_do(names: list[str], purpose: str) -> bool:
    """In "not `parse_url()` for parsing URLs", the purpose only spells out the name."""
    words = rx(r"[a-z]+").findall(cut(rf"{_ANY_OBJECT}|\b(?:for|to|when|running|making|and|or)\b", purpose))
    return bool(names and words) and all(_spells(name, words) for name in names)


def _does(name: str, words: list[str]) -> bool:
    return bool(_known(name) or has(r"^[a-z][\w-]* ", name)) and _spells(name, words)


def _spells(name: str, words: list[str]) -> bool:
    own = f"{name} {rx(r'(?<=[a-z])(?=[A-Z])').sub(' ', name)}".lower()
    stems = {_stem(word) for word in rx(r"[a-z]+").findall(" ".join((own, *_known(name))))}
    return all(_stem(word) in stems for word in words)


def _known(name: str) -> list[str]:
    return [said for start, said in _DESCRIBED_AS.items() if rx(start).match(name)]


def _stem(word: str) -> str:
    return rx(r"(?<=\w{3})(?:ing|ly|ed|es|s|e)$").sub("", word)
