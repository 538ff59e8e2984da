"""A report gets committed or passed round, so it leaves out the instruction files that are one person's own."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from hypodb.report.dossier import Dossier
from hypodb.report.review import Review
from hypodb.rules.catalog import InstructionFile
from hypodb.workspace.paths import is_outside, is_personal, name_of
from hypodb.workspace.project import Project


def private_paths(project: Project, files: Sequence[InstructionFile], dossiers: Sequence[Dossier]) -> set[str]:
    """Files outside the repository, `*.local.md`, files that git ignores, and files that only those import."""
    paths = {source.path for one in dossiers for source in one.hypothesis.sources}
    paths |= {path for file in files for path in (file.path, *file.loaded_as)}
    private = {path for path in paths if is_personal(path)}
    private |= _ignored(project, paths - private)
    return private | {file.path for file in files if private.issuperset(file.loaded_as)}


def _ignored(project: Project, paths: Iterable[str]) -> set[str]:
    real = {path: name for path in paths if not is_outside(name := name_of(project.root / path, project.root))}
    ignored = set(project.repository.ignored(real.values())) if project.repository else set()
    return {path for path, name in real.items() if name in ignored}


def altered(whole: Review, shown: Review) -> set[int]:
    """The row ids of the hypotheses whose own wording is not shown. What was learned of them quotes it."""
    wordings = {one.hypothesis.id: one.hypothesis.statement for one in shown.dossiers}
    hypotheses = (one.hypothesis for one in whole.dossiers)
    return {one.row_id for one in hypotheses if wordings.get(one.id) != one.statement}


def mentions(text: str, private: Collection[str]) -> bool:
    return any(path in text for path in private)


def without_private(review: Review, private: Collection[str]) -> Review:
    """A rule that a shared file also holds stays, in that file's words. A private rule takes its rewordings with it."""
    hidden: set[str | None] = set()
    dossiers = []
    for dossier in review.dossiers:
        hypothesis = dossier.hypothesis
        shared = tuple(source for source in hypothesis.sources if source.path not in private)
        if not shared and (hypothesis.sources or hypothesis.parent in hidden):
            hidden.add(hypothesis.id)
            continue
        if shared and hypothesis.sources[0].path in private and shared[0].text:
            hypothesis = replace(hypothesis, claim=replace(hypothesis.claim, statement=shared[0].text))
        dossiers.append(replace(dossier, hypothesis=replace(hypothesis, sources=shared)))
    return replace(
        review,
        dossiers=dossiers,
        notes=[note for note in review.notes if not mentions(note.text, private)],
        files=[file for file in review.files if file.path not in private],
    )
