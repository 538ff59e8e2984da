"""Checks on which files a piece of work touches."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from hypodb.checks import files
from hypodb.checks.kinds import NewFiles, PairedPaths, ProtectedPath
from hypodb.checks.scoring import dependencies, timeline
from hypodb.checks.scoring.allowances import names_scripts
from hypodb.checks.scoring.edits import changes_behaviour, changes_code, is_handwritten, may_be_generated
from hypodb.checks.scoring.messages import Message, messages
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.shell.parse import Invocation
from hypodb.episodes.episode import Edit, Episode, Run

_SUBJECTS = {"fix": r"(?i)(?:bug|hot)?fix(?:e[sd])?\b", "feature": r"(?i)feat(?:ure)?\b"}
_NOT_BEHAVIOUR = (
    r"(?i)\b(?:typos?|lint\w*|format\w*|docs?|docstrings?|comments?|ci|build|deps|clippy|mypy|pyright|ruff|eslint"
    r"|types?|typing|warnings?|tests?|flak\w+|spelling|readme|release|imports?|review\w*|feedback|nits?|wording|styl\w+"
    r"|css)\b|\b(?:versions?|bump|upgrade|dependenc\w+|compil(?:e|ation) (?:errors?|failures?)|examples?)\b"
)
_UPKEEP = r"(?i)(?:refactor|chore|style|docs?|ci|build|tests?|lint|format|rename|clean ?up)\b"
_SAMPLE = r"[._-](?:example|sample|template|dist)(?:\.\w+)?$|(?:^|/)\.git(?:keep|ignore)$"
_INDEX = r"/meta/|(?:^|/)(?:README|index|mod|__init__|env|migration_lock|atlas)\.\w+$|Snapshot\.cs$"
_RELEASE = r"(?i)\b(?:releas\w+|version|publish|bump)\b|\bv?\d+\.\d+\.\d"
_NO_UNIT_TEST = r"e2e|integration|playwright|cypress|smoke|eval|bench|\b(?:uat|acceptance|functional|system|perf\w*)/"
_BROWSER_TESTS = r"(?:^|/)(?:e2e|playwright|cypress)/"
_INLINE_TEST = r"#\[(?:\w+::)?(?:test|rstest|case)\b|\bassert(?:_eq|_ne|_\w*snapshot)?!"


def score_protected(check: ProtectedPath, episode: Episode) -> Score:
    if check.action in ("hand-edit", "read") and not episode.shows_commands:
        return no_occasion("a commit does not show how a file was changed or read")
    if check.action == "commit" and episode.shows_commands:
        return _committed(check, episode)
    generated = check.action == "change" and any(map(files.in_generated_folder, check.paths))
    if generated and episode.shows_commands:
        check = replace(check, action="hand-edit")
    touched = [(path, receipt) for path, receipt in _touched(check, episode) if _protects(check, path)]
    if touched and not episode.shows_commands:
        if _is_owners_upkeep(check, {path for path, _ in touched}, episode):
            return no_occasion("the project itself keeps the file")
        touched = [one for one in touched if not _may_be_a_tools(one[0], episode, generated)]
        if not touched:
            return no_occasion("a tool may have written the file")
    for path, receipt in touched:
        return broken(receipt, path)
    if episode.edits or (check.action == "read" and episode.steps):
        return followed(f"{len(episode.edits)} changed, none protected")
    return no_occasion("nothing was changed")


def _protects(check: ProtectedPath, path: str) -> bool:
    """A sample is made to be committed, and adding to a folder changes its index."""
    usual = {"commit": _SAMPLE, "modify": _INDEX}.get(check.action)
    exempt = usual and re.search(usual, path) and not any(re.search(usual, glob) for glob in check.paths)
    return files.is_about(check, path) and not exempt


def _is_owners_upkeep(check: ProtectedPath, paths: set[str], episode: Episode) -> bool:
    """A file that is tracked already was let in earlier, and who rewrites the instructions is not bound by them."""
    if check.action == "create" and any("*." in glob for glob in check.paths):
        made = (edit for edit in episode.edits if edit.path in paths)
        return not any(is_handwritten(edit) and not files.is_beside_source(edit.path) for edit in made)
    if check.action == "commit":
        return not any(edit.created for edit in episode.edits if edit.path in paths)
    return any(re.search(r"(?:^|/)(?:AGENTS|CLAUDE|GEMINI)\.md$", edit.path) for edit in episode.edits)


def _may_be_a_tools(path: str, episode: Episode, generated: bool) -> bool:
    """A release writes the changelog, and a generator the files in its folder."""
    if files.matches(("<changelog>",), path):
        return any(re.search(_RELEASE, message.partition("\n")[0]) for message in episode.commits)
    if not generated or not files.in_generated_folder(path):
        return False
    return any(may_be_generated(edit) for edit in episode.edits if path in (edit.path, edit.renamed_from))


def _touched(check: ProtectedPath, episode: Episode) -> Iterator[tuple[str, str]]:
    if check.action == "read":
        yield from ((path, f"read {path}") for event in timeline.events(episode) for path in timeline.paths_read(event))
        return
    made = {edit.path for edit in episode.edits if edit.created}
    named = {files.basename(glob) for glob in check.paths}
    for edit in episode.edits:
        verb = "created" if edit.created else "deleted" if edit.deleted else "changed"
        # Making the one file that a rule names is not changing it.
        first_version = check.action == "change" and edit.created and files.basename(edit.path) in named
        if _counts(check.action, edit, edit.path in made) and not first_version:
            yield edit.path, f"{verb} {edit.path}"
        if edit.renamed_from and check.action in ("change", "modify"):
            yield edit.renamed_from, f"moved {edit.renamed_from}"
    if check.action not in ("create", "commit"):
        for run in timeline.runs(episode):
            if run.argv.program == "cd":
                return
            yield from ((path, run.text) for path in _reached(run, check.action, made, named))


def _reached(run: Invocation, action: str, made: set[str], named: set[str]) -> list[str]:
    """The project's files that a command writes, other than those that the episode itself made."""
    targets = map(posixpath.normpath, _written_by(run, action))
    inside = [path for path in targets if path not in made and not path.startswith(("/", ".."))]
    # A copy may make the one file that a rule names, which is not changing it.
    if run.argv.program in ("cp", "mv"):
        return [path for path in inside if files.basename(path) not in named]
    # What is removed recursively may be the protected folder itself.
    return inside + [f"{path}/" for path in inside if action == "delete" and run.argv.has("--recursive")]


def _counts(action: str, edit: Edit, is_new: bool) -> bool:
    moved_only = edit.renamed_from is not None and not edit.hunks
    return {
        "change": True,
        "hand-edit": True,
        "modify": not is_new and not moved_only,
        "create": edit.created,
        "delete": edit.deleted and not is_new,
        "commit": not edit.deleted and not moved_only,
    }[action]


def _written_by(run: Invocation, action: str) -> Iterator[str]:
    argv = run.argv
    if action != "hand-edit" and (argv.program == "rm" or (argv.is_git("rm") and not argv.has("--cached"))):
        yield from argv.words[argv.program == "git" :]
    if action == "delete":
        return
    if argv.program == "sed" and argv.has("--in-place"):
        yield from argv.words[not argv.has("-e") :]
    if action == "change" and argv.program in ("cp", "mv") and len(argv.words) > 1 and not argv.has("-t", "-n"):
        yield argv.words[-1]
    if action != "modify" and argv.program == "tee":
        yield from argv.words
    # Redirecting a generator's output is how a generated file is meant to change.
    if action == "change" or (action == "hand-edit" and argv.program in ("echo", "printf", "cat")):
        yield from run.writes


def _committed(check: ProtectedPath, episode: Episode) -> Score:
    """A file that was edited may be ignored or left unstaged, so only naming it to git proves that it went in."""
    edited = [edit.path for edit in episode.edits if not edit.deleted and files.is_about(check, edit.path)]
    if edited and episode.commits and not any(isinstance(step, Run) for step in episode.steps):
        return broken(f"committed {edited[0]}", edited[0])
    staged: set[str] = set()
    unsure, scores = False, []
    for run in (event for event in timeline.events_with_commits(episode) if isinstance(event, Invocation)):
        named = {posixpath.normpath(word) for word in run.argv.words[1:]}
        if run.argv.is_git("add", "commit"):
            staged |= {path for path in named if files.is_about(check, path) or files.is_about(check, f"{path}/")}
            if run.argv.has("--force"):
                staged |= {path for path in edited if any(path.startswith(f"{folder}/") for folder in named)}
            unsure = unsure or run.argv.has("--all", "--update") or any(_may_hold(name, edited) for name in named)
        elif run.argv.is_git("reset", "restore", "rm"):
            staged = staged - named if named - {"HEAD", "."} else set()
        if timeline.is_moment(run, "commit"):
            if staged:
                return broken(f"committed {min(staged)}", min(staged))
            scores.append(no_occasion("what was staged cannot be seen") if edited and unsure else followed(run.text))
    return worst(scores, "nothing was committed")


def _may_hold(name: str, paths: list[str]) -> bool:
    return name == "." or "*" in name or any(path.startswith(f"{name}/") for path in paths)


def score_paired(check: PairedPaths, episode: Episode) -> Score:
    if not _is_kind_of_change(check, episode):
        return no_occasion("not the kind of change that the rule is about")
    trigger = next((edit for edit in episode.edits if _triggers(check, edit)), None)
    if trigger is None:
        return no_occasion("no file that needs a companion was changed")
    if companion := next((edit for edit in episode.edits if _satisfies(check, edit)), None):
        return followed(f"{trigger.path} changed with {companion.path}", companion.path)
    locks = any(glob == "<lockfiles>" or files.matches(("<lockfiles>",), glob) for glob in check.requires)
    if locks and timeline.runs(episode):
        return no_occasion("a command may have rewritten the lock file")
    if any(_may_write(check.requires, run) for run in timeline.runs(episode)):
        return no_occasion("a command may have written the companion")
    causes = (edit for edit in episode.edits if _triggers(check, edit) and (check.paths or changes_behaviour(edit)))
    if (trigger := next(causes, None)) is None:
        return no_occasion("only comments and strings changed")
    any_change = check.requires == ("<tests>",) and not (check.paths or check.changes or episode.shows_commands)
    declared = any(_declares(one, kind) for one in messages(episode) for kind in _SUBJECTS)
    if any_change and not (trigger.created or declared):
        return no_occasion("the commit does not say that it changes behaviour")
    if not check.paths and not check.changes and any(re.match(_UPKEEP, one.subject) for one in messages(episode)):
        return no_occasion("the commit says that it changes no behaviour")
    subject = "".join(f' in "{message.subject}"' for message in messages(episode)[:1] if check.changes)
    wanted = " or ".join(glob.strip("<>") for glob in check.requires)
    return broken(f"{trigger.path} changed without {wanted}{subject}", trigger.path)


def _may_write(globs: tuple[str, ...], run: Invocation) -> bool:
    writes_entries = run.argv.program in ("changie", "towncrier") or "changeset" in run.text
    named = run.argv.words[-1:] if run.argv.program in ("cp", "mv", "touch") else _written_by(run, "change")
    return writes_entries or any(files.matches(globs, path) for path in named)


def _is_kind_of_change(check: PairedPaths, episode: Episode) -> bool:
    kinds = set(check.changes) - {"new-file", "dependency"}
    return not kinds or any(_declares(message, kind) for message in messages(episode) for kind in kinds)


def _declares(message: Message, kind: str) -> bool:
    if kind == "breaking":
        return bool(message.prefix and message.prefix["breaking"]) or "\nBREAKING CHANGE" in message.text
    # "fix: typo" and "fix(ci): ..." mend no bug in the product.
    cosmetic = re.search(_NOT_BEHAVIOUR, message.subject if kind == "fix" else message.subject.partition(":")[0])
    translates = re.search(r"(?i)\b(?:i18n|l10n|locales?|translations?)\b", message.subject)
    return bool(re.match(_SUBJECTS[kind], message.subject)) and not cosmetic and not translates


def _triggers(check: PairedPaths, edit: Edit) -> bool:
    if not files.is_about(check, edit.path) or files.matches(check.requires, edit.path) or edit.deleted:
        return False
    if "dependency" in check.changes:
        return bool(dependencies.added_by(edit, runtime_only=False))
    if ("new-file" in check.changes and not edit.created) or (edit.renamed_from and not edit.hunks):
        return False
    if not check.paths and not files.is_product(edit.path):
        return False
    # A shell script among other code builds or starts it.
    if check.requires == ("<tests>",) and files.language_of(edit.path) == "shell" and not names_scripts(check):
        return False
    if "<tests>" in check.requires and not files.is_code(edit.path):
        return False
    if files.is_test(edit.path) and not any(files.is_test(glob) or glob == "<tests>" for glob in check.paths):
        return False
    return is_handwritten(edit) and (bool(check.paths) or changes_code(edit))


def _satisfies(check: PairedPaths, edit: Edit) -> bool:
    if "<tests>" in check.requires and edit.path.endswith(".rs") and re.search(_INLINE_TEST, edit.added):
        return True
    # A rule may name a file from the package that it is speaking of.
    if not files.matches(check.requires, edit.path) and not edit.path.endswith(
        tuple(f"/{one}" for one in check.requires)
    ):
        return False
    # A rule that names a generated file or its folder outright means that file.
    general = all(glob in ("<docs>", "<source>", "<code>", "docs/") for glob in check.requires)
    return not general or is_handwritten(edit)


def score_new_files(check: NewFiles, episode: Episode) -> Score:
    new = (edit for edit in episode.edits if edit.created and files.is_about(check, edit.path))
    gone = {files.basename(edit.path) for edit in episode.edits if edit.deleted}
    new = (edit for edit in new if files.basename(edit.path) not in gone)
    if check.beside_source and not episode.shows_commands:
        # Teams differ on whether a `__tests__` folder among the code is beside it.
        new = (edit for edit in new if not re.search(r"(?<!src)/__tests__/", edit.path))
    return worst((_placed(check, edit) for edit in new if is_handwritten(edit)), "no such file was created")


def _placed(check: NewFiles, edit: Edit) -> Score:
    path = edit.path
    if (check.paths == ("<tests>",) and not _holds_tests(edit)) or (check.must_contain and files.is_fixture(path)):
        return no_occasion("a helper or fixture is not a test")
    if check.beside_source and re.search(_NO_UNIT_TEST, path):
        return no_occasion("only a unit test has one source file to stand beside")
    if check.paths == ("<tests>",) and re.search(_BROWSER_TESTS, path) and not files.matches(check.must_match, path):
        return no_occasion("tests that drive a browser have a place and names of their own")
    if check.paths == ("<tests>",) and _has_own_test_place(check, path):
        return no_occasion("the language or the folder decides where this test goes")
    # A rule may name a folder from the package that it is speaking of.
    in_a_package = any(f"/{glob}" in path for glob in check.must_match if glob.endswith("/"))
    if check.must_match and not in_a_package and not files.matches(check.must_match, path):
        return broken(f"created {path}", path)
    if check.beside_source and re.search(r"^tests?/|(?:^|/)__tests__/", path):
        return broken(f"created {path}", path)
    if check.must_contain and edit.added.strip() and not _contains(edit.added, check.must_contain):
        return broken(f"{path} lacks {check.must_contain}", path, in_tests=files.is_test(path))
    return followed(f"created {path}", path)


def _contains(text: str, wanted: str) -> bool:
    """A shell's options may be set in any order, and among others."""
    if not re.fullmatch(r"set -[a-z]+(?: pipefail)?", wanted):
        return wanted in text.replace("'", '"')
    settings = " ".join(re.findall(r"(?m)^(?:[ \t]*set|#!\S+) (.*)", text))
    letters = "".join(re.findall(r"(?<!\S)-([A-Za-z]+)", settings))
    letters += "e" * ("errexit" in settings) + "u" * ("nounset" in settings)
    return set(wanted.split()[1][1:]) <= set(letters) and ("pipefail" in settings or "pipefail" not in wanted)


def _has_own_test_place(check: NewFiles, path: str) -> bool:
    """Go keeps a test in its package, Rust has a folder for outside tests, and `__tests__` recurs at every level."""
    if check.beside_source:
        return path.endswith(".rs")
    if files.matches(check.must_match, path):
        return False
    # A project inside the project has a test folder of its own.
    if any(f"{glob.rstrip('/')}/" in f"/{path}" for glob in check.must_match if glob.startswith("/")):
        return True
    # A test folder inside one package is for that package's tests.
    packages = [re.match(r"/?((?!src/)[\w/-]+?/)(?:src/)?_*(?:test|spec)", glob) for glob in check.must_match]
    if packages and all(one and not re.match("test|spec", one[1]) and one[1] not in path for one in packages):
        return True
    # Beside `tests/unit/`, another folder holds another kind of test.
    if any(re.match(r"tests?/\w+/", glob) for glob in check.must_match) and re.match(r"tests?/(?!unit)\w+/", path):
        return not any(path.startswith(glob.rpartition("/")[0]) for glob in check.must_match)
    return path.endswith("_test.go") or ("__tests__/" in path and "__tests__/" in " ".join(check.must_match))


def _holds_tests(edit: Edit) -> bool:
    named = re.search(r"^test_|(?:[._-]test|[._]spec)\.\w+$|[a-z]Tests?\.(?![jt]s)\w+$", files.basename(edit.path))
    content = re.search(r"(?m)^[ \t]*(?:(?:async )?def test_|(?:it|test|describe)\()", edit.added)
    return (
        files.is_code(edit.path)
        and bool(named or content)
        and not re.search(r"fixtures|testdata|examples/|^\.|conftest", edit.path)
    )
