"""JUDGE: review all the evidence, and write the report."""

from collections import Counter
from dataclasses import replace

from hypodb.config import REPORT
from hypodb.cycle.state import Phase, State
from hypodb.errors import HypodbError
from hypodb.report.dossier import gather
from hypodb.report.markdown import render_report
from hypodb.report.privacy import private_paths
from hypodb.report.review import Review, review_of
from hypodb.rules.seeding import Survey
from hypodb.store.connection import Store
from hypodb.store.records import Action
from hypodb.workspace.files import write_atomically
from hypodb.workspace.paths import is_outside, name_of
from hypodb.workspace.project import Project


def judge(state: State) -> Phase:
    if trials := state.trials:
        with state.store.read() as session:
            dossiers = gather(session)
        trials.try_pruned([one.hypothesis for one in dossiers if one.action is Action.KILL])
        trials.draft_wordings([one.hypothesis for one in dossiers if one.action is Action.MUTATE])
        state.news += trials.news()
    review = publish(state)
    judged = Counter(dossier.judgement for dossier in review.in_force)
    state.watcher.phase(
        Phase.JUDGE, ", ".join(f"{number} {name}" for name, number in judged.most_common()) or "no rules"
    )
    return Phase.EVOLVE


def publish(state: State) -> Review:
    """A report that cannot be written must not cost the user the summary."""
    state.review = replace(review_of(state.project, state.store, state.survey), news=state.news)
    if trials := state.trials:
        state.review = replace(state.review, held_back=trials.held_back, in_trials=trials.sampling.open)
    try:
        write_report(state.project, report_text(state.project, state.store, state.survey, state.review))
        state.reported = True
    except HypodbError as error:
        state.watcher.warn(f"{error.cause}. `hypodb report` prints it.")
    return state.review


def report_text(project: Project, store: Store, survey: Survey, review: Review) -> str:
    """The report as it may be committed."""
    private = private_paths(project, survey.catalog.files, review.dossiers)
    with store.read() as session:
        return render_report(session, review, private)


def write_report(project: Project, text: str) -> None:
    # A cloned repository can hold a link at this path, to a file that is not ours to overwrite.
    if (target := name_of(project.root / REPORT, project.root)) != REPORT and (
        is_outside(target) or (project.root / REPORT).is_symlink()
    ):
        raise HypodbError(f"Did not write {REPORT}: it leads to {target}", "Remove the link.")
    write_atomically(project.root / REPORT, text.encode())
