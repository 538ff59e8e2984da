"""Checks on added code and text, each turned into finders."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from hypodb.checks import files, kinds
from hypodb.checks.code import names, sizes, syntax
from hypodb.checks.code.constructs import DEFINES, finder_for
from hypodb.checks.code.finder import OUTLINED, PARSED, PYTHON, SCRIPTS, Finder
from hypodb.checks.code.snippets import exact_import
from hypodb.checks.code.source import Site, Source
from hypodb.checks.patterns import Deadline
from hypodb.checks.scoring import allowances
from hypodb.checks.scoring.content import Search, score_content
from hypodb.checks.scoring.edits import is_handwritten
from hypodb.checks.scoring.outskirts import is_off_the_bulk, may_lie_outside
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.vocabulary import EXTENSIONS, IN_ANY_TEXT
from hypodb.episodes.episode import Edit, Episode

# A string or a name on a line of its own, or a signature that is already opened as far as it goes.
_UNBREAKABLE = (
    r""" *(?:\w+=|['"] *['"]: |\+ )?[a-z]{0,2}['"].*['"],?| *(?:async )?def \w+\((?:\) -> \()?"""
    r"""| *(?:\w+=|['"] *['"]: |for \w+ in )[\w.]+(?:\(\))?[,:]?"""
)
_OTHER_LIMIT = 4
_ASSIGNED = ("variables", "constants")
_FUNCTION = r"^(?:\w+ )*(?:def|fn|function|func)\b|=> *\{"
# Names that a tool or a convention dictates, whatever the project's own style.
_DICTATED_NAME = (
    r"[._\[($+@]|[A-Z0-9_-]+(?:\.|$)|[A-Z][a-z]+file(?:$|\.(?![jt]sx?$))"
    r"|(?:App|Cargo|Package|Main|Program|setupTests|not-found|global-error|opengraph-image|jsx(?:-dev)?-runtime)\.|\d"
)
_FOR_ONE_PLATFORM = r"(?:_(?:darwin|linux|windows|unix|freebsd|js|wasm|amd64|arm64|other))+$"
_EXPORTS = r"(?m)^export (?:async )?(?:function|const) [a-z]"
_A_COMPONENT = r"(?m)^export (?:default\b|\{|(?:async )?(?:function|class|const) [A-Z]+[a-z])"
_HELPS_TESTS = r"(?i)(?:fixture|helper|base|util|setup|factory|builder|mock|fake|stub)s?$"
_ROUTED = r"(?:^|/)(?:convex|locales?|i18n|src/bin)/"
"""Folders in which a file's name is an identifier that something else reads."""


def score_search(check: kinds.Code | kinds.Argument | kinds.AddedLines, episode: Episode) -> Score:
    if isinstance(check, kinds.Code) and "<barrel-file>" in check.forbid:
        check = replace(check, except_paths=(*check.except_paths, *_entry_points(episode)))
    if isinstance(check, kinds.Code) and "<secret>" in check.forbid and episode.shows_commands:
        # That is where a key belongs, as long as the file is not committed.
        check = replace(check, except_paths=(*check.except_paths, ".env", ".env.*", ".envrc", ".dev.vars"))
    return score_content(check, episode, search_for(check, not episode.shows_commands))


def _entry_points(episode: Episode) -> Iterator[str]:
    """The indexes that the same piece of work lists among a package's exports."""
    for manifest in (edit for edit in episode.edits if files.basename(edit.path) == "package.json"):
        yield from (f"**/{name}/index.*" for name in re.findall(r"/([\w-]+)/index\.", manifest.added))


def search_for(check: kinds.Check, committed: bool) -> Search:
    """What the check looks for in added text. One that judges only whole files or their names has no finders."""
    match check:
        case kinds.Code():
            return Search(_finders(check, committed), not check.require and set(check.forbid) <= IN_ANY_TEXT)
        case kinds.Argument():
            return Search([_argument_finder(check)])
        case kinds.AddedLines():
            return Search([_pattern_finder(check)], check.look_in == "text")
        case kinds.Length() if check.of != "file":
            return Search([_length_finder(check, committed)], _names_prose(check))
        case kinds.Naming():
            return Search([_name_finder(check, of) for of in check.of if of != "files"])
    return Search(())


@lru_cache(maxsize=1024)
def _finders(check: kinds.Code, committed: bool) -> tuple[Finder, ...]:
    items = (*check.forbid, *check.require)
    finders = [_asking(check, item) for item in items]
    if committed:
        finders = [one._replace(find=partial(_beyond_job, one, item)) for one, item in zip(finders, items, strict=True)]
    if committed and any(item.endswith(".exception") for item in check.prefer):
        finders = [finder._replace(find=partial(_without_traceback, finder)) for finder in finders]
    if committed and (allowances.prefers_own_helper(check.prefer) or check.forbid == ("fetch()",)):
        finders = [finder._replace(spares_tests=True) for finder in finders]
    if check.unless_commented:
        finders = [one._replace(find=partial(_uncommented, one), by_line=False) for one in finders]
    if check.prefer:
        pairs = zip(finders, items, strict=True)
        finders = [one._replace(find=partial(_outside_helper, one, item, check.prefer)) for one, item in pairs]
    # Where the rule cannot be broken, it cannot be followed either.
    tests, scripts = all(one.spares_tests for one in finders), all(one.spares_scripts for one in finders)
    for preferred in map(finder_for, check.prefer):
        kept = partial(_as_kept, preferred)
        finders.append(preferred._replace(find=kept, two_sided=True, spares_tests=tests, spares_scripts=scripts))
    if check.within == "file-with-preferred":
        finders = [one._replace(find=partial(_where_adopted, one, check.prefer), reads_all=True) for one in finders]
    elif check.within != "anywhere":
        finders = [finder._replace(find=partial(_inside, finder, check.within)) for finder in finders]
    return tuple(finders)


def _asking(check: kinds.Code, item: str) -> Finder:
    # A namespace import hides no name, so only a rule for scripts can mean it.
    if item == "<wildcard-import>" and check.languages and set(check.languages) <= set(SCRIPTS):
        item = "import * as"
    module = item.removeprefix("import ")
    wanted = (one.removeprefix("import ") for one in check.prefer)
    if any(one.startswith(f"{module}/") or one == f"node:{module}" for one in wanted):
        return exact_import(module)
    # `const` is no choice for a variable that is assigned again.
    needless_let = item == "let" and "const" in check.prefer
    return (Finder(r"\blet\b", syntax.needless_lets, SCRIPTS) if needless_let else finder_for(item))._replace(
        spares_tests=allowances.spares_tests(item),
        spares_scripts=allowances.spares_scripts(item),
        can_be_silenced=allowances.can_be_silenced(item),
    )


def _beyond_job(finder: Finder, item: str, source: Source) -> Iterator[Site]:
    return (site for site in finder.find(source) if site.ok or not allowances.is_its_job(item, source, site.line))


def _without_traceback(finder: Finder, source: Source) -> Iterator[Site]:
    return (site for site in finder.find(source) if not allowances.logs_traceback(source, site.line))


def _uncommented(finder: Finder, source: Source) -> Iterator[Site]:
    return (site for site in finder.find(source) if site.ok or not allowances.is_explained(source, site.line))


def _outside_helper(finder: Finder, item: str, preferred: tuple[str, ...], source: Source) -> Iterator[Site]:
    if not allowances.defines_any(source, preferred):
        yield from (
            site
            for site in finder.find(source)
            if not allowances.cannot_be_replaced(source, site.line, item.removesuffix("()"), preferred)
        )


def _as_kept(finder: Finder, source: Source) -> Iterator[Site]:
    return (site._replace(ok=True) for site in finder.find(source))


def _where_adopted(finder: Finder, preferred: tuple[str, ...], source: Source) -> Iterator[Site]:
    if any(any(finder_for(item).find(source)) for item in preferred):
        yield from finder.find(source)


def _inside(finder: Finder, within: str, source: Source) -> Iterator[Site]:
    for site in finder.find(source):
        for line in source.enclosing_lines(site.line):
            if within == "exception-handler" and re.search(r"^(?:except|rescue)\b|\bcatch\b", line):
                yield site
                break
            if re.search(_FUNCTION, line):
                yield from [site] if within == "async-function" and re.search(r"\basync\b", line) else []
                break


def _argument_finder(check: kinds.Argument) -> Finder:
    hint = "|".join(re.escape(call.partition(".")[0]) for call in check.calls)
    find = partial(syntax.keyword_arguments, calls=check.calls, name=check.name)
    return Finder(hint, find, PYTHON, two_sided=True)


def _pattern_finder(check: kinds.AddedLines) -> Finder:
    deadline = Deadline()
    patterns = [
        (pattern, ok) for pattern, ok in ((check.forbid_pattern, False), (check.prefer_pattern, True)) if pattern
    ]

    def find(source: Source) -> Iterator[Site]:
        view = source.text if check.look_in == "text" else source.code if check.look_in == "code" else source.comments
        for number, line in enumerate(view.split("\n"), 1):
            yield from (Site(number, ok) for pattern, ok in patterns if deadline.search(pattern, line))

    return Finder("", find, two_sided=bool(check.prefer_pattern), by_line=check.look_in == "text")


def score_length(check: kinds.Length, episode: Episode) -> Score:
    if check.of == "file":
        edits = (edit for edit in episode.edits if edit.added and files.is_about(check, edit.path))
        return worst((_file_length(check, edit, episode) for edit in edits), "no file grew")
    return score_content(check, episode, search_for(check, not episode.shows_commands))


def _length_finder(check: kinds.Length, committed: bool) -> Finder:
    if check.of in sizes.OF_FUNCTIONS:
        finder = Finder(r"\S", partial(sizes.OF_FUNCTIONS[check.of], limit=check.max), OUTLINED, two_sided=True)
        return finder._replace(spares_tests=True, spares_scripts=True, can_be_silenced=True)
    return Finder(rf"(?m)^.{{{min(check.max, 60000)}}}.", partial(_long_lines, check.max, committed), _wrapped(check))


def _names_prose(check: kinds.Length) -> bool:
    return bool(check.paths) and all(glob.endswith((".md", ".mdx", ".rst", ".txt", ".adoc")) for glob in check.paths)


def _wrapped(check: kinds.Length) -> tuple[str, ...]:
    """The languages that a limit on lines is about. Shell and SQL are left to rules that name them."""
    if _names_prose(check):
        return ()
    return check.languages or tuple(set(EXTENSIONS) - {"shell", "sql", "markdown", "yaml", "html", "css", "terraform"})


def _long_lines(limit: int, committed: bool, source: Source) -> Iterator[Site]:
    """As linters do, pass over what cannot be wrapped and what is marked as an exception."""
    excused = r"://|noqa|eslint-disable|biome-ignore|nolint|(?:type|pyright): ignore|^\s*\S+(?: as \S+)?\s*$"
    excused += r"|^#{1,6} |^\s*\|.*\|\s*$" if source.language == "markdown" else ""
    excused += r"|^\s*from \S+ import \($|^(?:import|package|using|use) (?:static )?[\w.\\*]+;?$"
    if re.search(r"noqa: E501\s*$|eslint-disable max-len", source.text[:500], re.MULTILINE):
        return
    # A file with many long lines is held to another limit, as in a package with settings of its own.
    if committed and sum(len(line.rstrip()) > limit for line in source.code_lines) >= _OTHER_LIMIT:
        return
    front_matter = re.match(r"(?s)---\n.*?\n---\n", source.text[:5000]) if source.language == "markdown" else None
    skipped = front_matter[0].count("\n") if front_matter else 0
    fenced = False
    for number, line in enumerate(source.lines[skipped:], skipped + 1):
        fenced ^= source.language == "markdown" and source.whole and bool(re.match(r"\s*(?:```+[^`]*$|~~~)", line))
        if fenced or len(line) <= limit or len(line.rstrip()) <= limit or re.search(excused, line[:2000]):
            continue
        if committed and _formatter_leaves(source, number, limit):
            continue
        # A line inside a long string is data.
        if source.language not in PARSED or source.code_lines[number - 1].strip() or line.lstrip()[0] in "#/*":
            yield Site(number, remark=f"{len(line.rstrip())} characters")


def _formatter_leaves(source: Source, number: int, limit: int) -> bool:
    """A limit is often a formatter's setting, and no formatter breaks a string or wraps a comment."""
    code = source.code_lines[number - 1].rstrip()
    if source.language == "python":
        return len(code) <= limit or bool(re.fullmatch(_UNBREAKABLE, code)) or _has_wide_string(source, number, limit)
    opens_in_a_string = not source.lines[number - 1].lstrip().startswith(code.lstrip()[:2])
    has_string = "`" in code or opens_in_a_string or len(" ".join(code.split())) < len(code.strip())
    closes_a_header = re.match(r"\s*(?:[})][^,(]*|(?:export |default |abstract )*(?:interface|class) .*)\{$", code)
    return len(code) <= limit or has_string or bool(closes_a_header)


def _has_wide_string(source: Source, number: int, limit: int) -> bool:
    """The line holds a string that would not fit on a line of its own either."""
    line = source.lines[number - 1]
    room = limit - (len(line) - len(line.lstrip())) - 4
    return any(
        source.line_at(node.start_byte) <= number <= source.line_at(node.end_byte) and len(source.of(node)) > room
        for node in source.nodes("string")
    )


def _file_length(check: kinds.Length, edit: Edit, episode: Episode) -> Score:
    suits = files.is_code(edit.path) or check.languages or check.paths
    if not suits or allowances.is_spared(check, edit.path, tests=True, scripts=True) or not is_handwritten(edit):
        return no_occasion("no code file grew")
    if is_off_the_bulk(check, episode, edit.path):
        return no_occasion("the project may not hold that file to the rule")
    sides = edit.versions() if edit.versions else (edit.removed, edit.added)
    before, after = (len(side.splitlines()) for side in sides)
    receipt = f"{edit.path}: {after} lines"
    if before <= check.max < after:
        if edit.created and any(one.deleted and one.removed.count("\n") >= check.max for one in episode.edits):
            return no_occasion("a file that was already too long may have been moved")
        return broken(receipt, edit.path, in_tests=files.is_test(edit.path))
    if after <= check.max and (edit.versions or edit.created):
        return followed(receipt, edit.path)
    return no_occasion("the file was already too long, or its length cannot be seen")


def score_naming(check: kinds.Naming, episode: Episode) -> Score:
    scores: list[Score] = []
    excused: list[Score] = []
    if (search := search_for(check, not episode.shows_commands)).finders:
        scores.append(score_content(check, episode, search))
    if "files" in check.of:
        new = (edit for edit in episode.edits if edit.created and files.is_about(check, edit.path))
        if not episode.shows_commands:
            new = (edit for edit in new if not (_may_be_component(check, edit.path) or _is_no_component(check, edit)))
        for edit in filter(is_handwritten, new):
            (excused if may_lie_outside(check, episode, edit.path) else scores).append(_file_name(check, edit))
    found = worst(scores, "no such name was added")
    if found.outcome == "followed" and any(one.outcome == "broken" for one in excused):
        return no_occasion("the project may not hold that file to the rule")
    return found


def _may_be_component(check: kinds.Naming, path: str) -> bool:
    """A rule for files in general often stands beside another for the files of components and hooks."""
    component = re.fullmatch(r"[A-Z]\w*\.(?:[jt]sx|vue|svelte)|use[A-Z]\w*\.[jt]sx?", files.basename(path))
    return bool(component) and not check.paths


def _is_no_component(check: kinds.Naming, edit: Edit) -> bool:
    """A file with markup may hold only helpers, or a table of what others define."""
    for_components = check.case == "PascalCase" and bool(check.paths) and edit.path.endswith((".jsx", ".tsx"))
    return for_components and bool(re.search(_EXPORTS, edit.added)) and not re.search(_A_COMPONENT, edit.added)


def _name_finder(check: kinds.Naming, of: str) -> Finder:
    is_type = of in ("classes", "types")
    hint = r"\b(?:class|struct|enum|trait|interface|type)\b" if is_type else " = " if of in _ASSIGNED else DEFINES
    find = partial(names.names, of=of, case=check.case)
    languages = () if is_type else _languages(check)
    return Finder(hint, find, languages, True, spares_tests=not is_type, spares_scripts=True, can_be_silenced=True)


def _languages(check: kinds.Naming) -> tuple[str, ...]:
    """A rule that names no language does not ask one for a case that is foreign to it."""
    usual = {"snake_case": ("python", "rust"), "camelCase": ("go", "javascript", "typescript")}
    if check.of == ("components",):
        return SCRIPTS
    if check.case == "PascalCase" and "functions" in check.of:
        return ("csharp",)
    if check.languages and check.of == ("functions",):
        return OUTLINED
    return PARSED if check.languages else usual.get(check.case, PARSED)


def _file_name(check: kinds.Naming, edit: Edit) -> Score:
    name, language = files.basename(edit.path), files.language_of(edit.path)
    stem = name.partition(".")[0]
    stem = re.sub(_FOR_ONE_PLATFORM, "", stem) if language == "go" else stem
    # A test or a story takes the name of its subject, and a migration the name that its tool gives.
    if allowances.is_spared(check, edit.path, tests=True, scripts=True) or re.search(_ROUTED, edit.path):
        return no_occasion("the name is not the author's to choose")
    if names.has_case(stem, check.case) and stem:
        return followed(f"created {edit.path}", edit.path)
    # These name a file after a module or a class, which can have no hyphen.
    unimportable = check.case == "kebab-case" and language in ("python", "rust", "java", "kotlin", "csharp", "swift")
    named = check.paths or (check.languages and not unimportable)
    # These languages tie a file's name to a module or a class, and cannot spell it any other way.
    tied = language in ("java", "csharp", "kotlin", "swift", "php") or (
        language in ("python", "rust", "go", "ruby", "dart", "elixir") and names.has_case(stem, "snake_case")
    )
    # A lone word such as `index` or `utils` is a module rather than a component.
    routine = check.case == "PascalCase" and stem.isalpha() and stem.islower()
    routine = routine and (stem == "index" or "components/" not in edit.path)
    routine = routine or (check.paths == ("<tests>",) and bool(re.search(_HELPS_TESTS, stem)))
    if re.match(_DICTATED_NAME, name) or routine or (not named and (tied or not files.is_code(edit.path))):
        return no_occasion("the name is not the author's to choose")
    return broken(f"created {edit.path}", edit.path, in_tests=files.is_test(edit.path))
