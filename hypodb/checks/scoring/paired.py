"""Checks on the files that must come with a change."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from hypodb.checks import files
from hypodb.checks.kinds import PairedPaths
from hypodb.checks.scoring import dependencies, timeline
from hypodb.checks.scoring.allowances import names_scripts
from hypodb.checks.scoring.edits import (
    adds_logic,
    changes_behaviour,
    changes_code,
    documents,
    has_much_logic,
    is_handwritten,
    logic_gained,
    mostly_removes,
)
from hypodb.checks.scoring.messages import Message, messages
from hypodb.checks.scoring.outskirts import is_off_the_bulk
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion
from hypodb.checks.shell.match import TAKE_NAMES
from hypodb.checks.shell.parse import Invocation
from hypodb.checks.shell.writes import starts_a_migration, written_by
from hypodb.checks.traits import registers_a_member
from hypodb.episodes.episode import Edit, Episode

_SUBJECTS = {"fix": r"(?i)(?:bug|hot)?fix(?:e[sd])?\b(?!-)", "feature": r"(?i)feat(?:ure)?\b(?![ -](?:flag|gate))"}
_NOT_BEHAVIOUR = (
    r"(?i)\b(?:typos?|lint\w*|format\w*|docs?|documentation|docstrings?|comments?|ci|build|deps|clippy|mypy"
    r"|pyright|ruff|eslint"
    r"|types?|typing|warnings?|tests?|flak\w+|spelling|readme|release|imports?|review\w*|feedback|nits?|wording|styl\w+"
    r"|css|renam(?:e|ing) (?:\w+ )?(?:variables?|functions?)"
    r"|(?:improve|better)(?: \w+){0,3} performance|speed up|optimi[sz]e"
    r"|unused|dead code|sonar\w*)\b|\b(?:versions?|bump|upgrade|dependenc\w+|compil(?:e|ation) (?:errors?"
    r"|failures?)|syntax errors?|examples?|merge conflicts?|(?<=fix )conflicts?$)\b"
)
_HOLDS_NO_LOGIC = (".d.ts", ".pyi", "/doc.go")
_UPKEEP = r"(?i)(?:refactor|chore|style|docs?|ci|build|tests?|lint|format|rename|clean ?up)\b"
_WAIVED = (
    r"(?i)\b(?:no|skip)[-_ ](?:change(?:log|set)|news|release[-_ ]notes?)|\bchangelog[:=] ?(?:skip|none|no|ignore)\b"
)
_GENERATES = r"\b(?:generate|gen|codegen|protoc|makemigrations|revision|migrate (?:dev|diff))\b"
_TESTS_FROM_OUTSIDE = (
    r"(?:^|/)(?:evals|fuzz_targets)/|(?:^|/)scripts/(?:[^/]*[-_.])?(?:smoke|e2e|test|verify)[-_.][^/]*$"
)
_INLINE_TEST = r"#\[(?:\w+::)?(?:test|rstest|case)\b|\bassert(?:_eq|_ne|_\w*snapshot)?!"


def score_paired(check: PairedPaths, episode: Episode) -> Score:
    if not _is_kind_of_change(check, episode):
        return no_occasion("not the kind of change that the rule is about")
    if episode.tree and registers_a_member(check):
        return no_occasion("a new file may only help a member that is registered already")
    triggers = _triggering(check, episode)
    trigger = next(triggers, None)
    if trigger is None:
        return no_occasion("no file that needs a companion was changed")
    if companion := next((edit for edit in episode.edits if _satisfies(check, edit)), None):
        return followed(f"{trigger.path} changed with {companion.path}", companion.path)
    locks = any(glob == "<lockfiles>" or files.matches(("<lockfiles>",), glob) for glob in check.requires)
    if locks and timeline.runs(episode):
        return no_occasion("a command may have rewritten the lock file")
    if any(_may_write(check.requires, run) for run in timeline.runs(episode)):
        return no_occasion("a command may have written the companion")
    if episode.tree and (doubt := _doubt_of_a_commit(check, episode)):
        return no_occasion(doubt)
    causes = (edit for edit in chain([trigger], triggers) if check.paths or changes_behaviour(edit))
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


def _triggering(check: PairedPaths, episode: Episode) -> Iterator[Edit]:
    if episode.tree is None:
        return (edit for edit in episode.edits if _triggers(check, edit))
    changed = _with_more_logic(check, episode) if _needs_more_logic(check, episode) else episode.edits
    edits: Iterator[Edit] = (edit for edit in changed if _triggers(check, edit))
    # People call it a feature when a list gains an entry, or a call an argument.
    of_features = "feature" in check.changes and not any(_declares(one, "fix") for one in messages(episode))
    needs_logic = of_features and check.requires == ("<tests>",)
    edits = (edit for edit in edits if not needs_logic or adds_logic(edit))
    edits = (edit for edit in edits if not of_features or not mostly_removes(edit))
    return (edit for edit in edits if not is_off_the_bulk(check, episode, edit.path))


def _needs_more_logic(check: PairedPaths, episode: Episode) -> bool:
    """It is due for what a change does, which neither a named file nor the message shows."""
    is_for_behaviour = not check.paths and set(check.changes) <= {"feature", "fix"}
    return is_for_behaviour and not any(_declares(one, "breaking") for one in messages(episode))


def _with_more_logic(check: PairedPaths, episode: Episode) -> list[Edit]:
    """None where it only rearranges the logic that files have, as a renaming or a new type may be called a fix."""
    code = [edit for edit in episode.edits if files.is_product(edit.path) and files.is_about(check, edit.path)]
    code = [edit for edit in code if not files.is_machine_made(edit)]
    if sum(map(logic_gained, code)) > 0:
        return sorted((edit for edit in code if logic_gained(edit) > 0), key=logic_gained, reverse=True)
    return [] if any(map(has_much_logic, code)) else code


def _doubt_of_a_commit(check: PairedPaths, episode: Episode) -> str:
    if check.requires == ("<tests>",) and any(map(_may_test, episode.edits)):
        return "a script that checks the product may hold the test"
    of_changelog = re.search(r"(?i)change", " ".join(check.requires))
    if of_changelog and any(re.search(_WAIVED, text) for text in episode.commits):
        return "the commit says that it needs no entry"
    if of_changelog and episode.listing and _has_release_please(episode.listing):
        return "a release tool writes the changelog from the commit messages"
    prose = (edit.path for edit in episode.edits if not files.is_code(edit.path))
    if of_changelog and any(files.matches(("<changelog>",), path) for path in prose):
        return "a fragment or another changelog may hold the entry"
    if check.requires == ("<docs>",) and any(map(documents, episode.edits)):
        return "the documentation may be made from the comments or the help text that changed"
    return ""


def _may_test(edit: Edit) -> bool:
    aside = bool(edit.added) and files.is_beside_source(edit.path)
    return aside and bool(re.search(_TESTS_FROM_OUTSIDE, edit.path))


@lru_cache(maxsize=8)
def _has_release_please(listing: Callable[[], Sequence[str]]) -> bool:
    return not {"release-please-config.json", ".release-please-manifest.json"}.isdisjoint(listing())


def _may_write(globs: tuple[str, ...], run: Invocation) -> bool:
    writes_entries = run.argv.program in ("changie", "towncrier") or "changeset" in run.text or run.argv.is_git("cliff")
    by_hand = all(glob.startswith("<") or glob.endswith(".md") for glob in globs)
    if not by_hand and run.argv.program not in TAKE_NAMES and re.search(_GENERATES, " ".join(run.raw[:8])):
        return True
    if any("migrat" in glob for glob in globs) and starts_a_migration(run):
        return True
    # A script that is typed in may write any file that it names.
    if run.stdin and run.argv.program.startswith(("python", "node")):
        mentioned = re.findall(r"[\w./-]+\.\w+", run.stdin[:10_000])
        return any(files.matches(globs, word) for word in (*mentioned, *run.writes))
    named = run.argv.words[-1:] if run.argv.program in ("cp", "mv", "touch") else [*written_by(run, "change")]
    return writes_entries or any(files.matches(globs, path) for path in (*named, *run.files(named)))


def _is_kind_of_change(check: PairedPaths, episode: Episode) -> bool:
    kinds = check.declared
    return not kinds or any(_declares(message, kind) for message in messages(episode) for kind in kinds)


def _declares(message: Message, kind: str) -> bool:
    if kind == "breaking":
        return bool(message.prefix and message.prefix["breaking"]) or "\nBREAKING CHANGE" in message.text
    # "fix: typo" and "fix(ci): ..." mend no bug in the product.
    cosmetic = re.search(_NOT_BEHAVIOUR, message.subject if kind == "fix" else message.subject.partition(":")[0])
    translates = re.search(r"(?i)\b(?:i18n|l10n|locales?|translations?)\b", message.subject)
    is_upkeep = re.match(r"(?i)[^:]*: (?:upgrade|bump|refactor|regen\b|drop\b|deprecat)", message.subject)
    return bool(re.match(_SUBJECTS[kind], message.subject)) and not (cosmetic or translates or is_upkeep)


def _triggers(check: PairedPaths, edit: Edit) -> bool:
    if not files.is_about(check, edit.path) or files.matches(check.requires, edit.path) or edit.deleted:
        return False
    if "dependency" in check.changes:
        return bool(dependencies.added_by(edit, runtime_only=False))
    if ("new-file" in check.changes and not edit.created) or (edit.renamed_from and not edit.hunks):
        return False
    if not check.paths and not files.is_product(edit.path):
        return False
    # "The README" is the one beside the rule's file.
    if check.paths and set(check.paths) <= {"README.md", "README*"} and not check.scope and "/" in edit.path:
        return False
    # A site has a `src/` of its own.
    if check.paths == ("src/",) and not check.scope and re.match(r"(?:docs?|website|examples?)/", edit.path):
        return False
    # A shell script among other code builds or starts it.
    if check.requires == ("<tests>",) and files.language_of(edit.path) == "shell" and not names_scripts(check):
        return False
    if "<tests>" in check.requires and (not files.is_code(edit.path) or edit.path.endswith(_HOLDS_NO_LOGIC)):
        return False
    if files.is_test(edit.path) and not any(files.is_test(glob) or glob == "<tests>" for glob in check.paths):
        return False
    any_change = bool(check.paths) and check.requires != ("<tests>",)
    return is_handwritten(edit) and (any_change or changes_code(edit))


def _satisfies(check: PairedPaths, edit: Edit) -> bool:
    if "<tests>" in check.requires and edit.path.endswith(".rs") and _changes_inline_tests(edit):
        return True
    if check.requires == ("migrations/",) and re.search(
        r"(?i)(?:^|/)(?:alembic/versions|db/migrate|migration)/", edit.path
    ):
        return True
    if "<tests>" in check.requires and re.match(r"(?:testing|specs|src/it)/", edit.path) and files.is_code(edit.path):
        return True
    # A rule may name a file from the package that it is speaking of.
    if not files.matches(check.requires, edit.path) and not edit.path.endswith(
        tuple(f"/{one}" for one in check.requires)
    ):
        return False
    # A rule that names a generated file or its folder outright means that file.
    general = all(glob in ("<docs>", "<source>", "<code>", "docs/") for glob in check.requires)
    return not general or is_handwritten(edit)


def _changes_inline_tests(edit: Edit) -> bool:
    if re.search(_INLINE_TEST, edit.added):
        return True
    if not edit.versions:
        return False
    from hypodb.checks.code.source import source

    after = source(edit.path, edit.whole(new=True), True)
    return any(after.is_test_line(lines.start) for lines in edit.added_lines)
