"""Working out each proposal in full: its grounds, its diff and what speaks against it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from hypodb.artifacts.actions import keys_of, narrowed, take_out
from hypodb.artifacts.draft import Draft
from hypodb.artifacts.ladder import HOOKED, Rung
from hypodb.artifacts.promotion import promote
from hypodb.artifacts.settings import CLAUDE, read_settings
from hypodb.belief.lifecycle import Status
from hypodb.checks.traits import can_blame
from hypodb.errors import HypodbError
from hypodb.evolve.objections import objections, untried_copies
from hypodb.evolve.proposal import Proposal
from hypodb.evolve.replay import Replay, replay
from hypodb.hooks.timing import moments_of
from hypodb.methods.trials.pruning import pruning_results
from hypodb.report import phrases
from hypodb.report.dossier import Dossier, gather
from hypodb.rules.catalog import Catalog, discover, read_catalog
from hypodb.rules.dedupe import statement_key
from hypodb.store.connection import Store
from hypodb.store.hypotheses import list_revisions
from hypodb.store.records import Action, Hypothesis, Origin, Presence
from hypodb.store.trials import list_drafts
from hypodb.workspace.paths import is_personal
from hypodb.workspace.project import Project

REMOVAL = "removal"


def propose(
    project: Project, store: Store, named: Collection[str] = (), form: str | None = None, *, replayed: bool = True
) -> list[Proposal]:
    """With a `form`, which is a rung or a removal, the named hypotheses take that in place of the usual one."""
    catalog = read_catalog(project.root, discover(project))
    with store.read() as session:
        plans = [_plan(one, form if one.hypothesis.id in named else None) for one in gather(session)]
        waiting = [(dossier, rung) for dossier, rung in plans if dossier.action]
        proposals = [_proposal(project, catalog, session, *plan) for plan in waiting]
    return with_replays(project, proposals) if replayed else proposals


def with_replays(project: Project, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Add what each hook would have done to past work, which takes a few seconds to find."""
    checks = [check for one in proposals if one.rung in HOOKED and (check := one.hypothesis.claim.check)]
    replays = replay(project, checks)
    return [
        _with_replay(one, replays[check]) if one.rung in HOOKED and (check := one.hypothesis.claim.check) else one
        for one in proposals
    ]


def could_be_hooked(hypothesis: Hypothesis) -> bool:
    """A safety rule needs no evidence for that: trials seldom dare to leave one out."""
    claim = hypothesis.claim
    waiting = hypothesis.active and hypothesis.standing.status != Status.GRADUATED
    return claim.safety and can_blame(claim.check) and waiting


def earlier_wordings(session: Session, hypothesis: Hypothesis) -> list[str]:
    return [revision.statement for revision in list_revisions(session, hypothesis)]


def _plan(dossier: Dossier, form: str | None) -> tuple[Dossier, Rung | None]:
    hypothesis = dossier.hypothesis
    if form is None:
        return dossier, dossier.rung
    if form == REMOVAL:
        if hypothesis.claim.safety or hypothesis.standing.status is not Status.REFUTED or not dossier.action:
            cause = "is a safety rule" if hypothesis.claim.safety else "is not refuted"
            raise HypodbError(f"{hypothesis.id} {cause}, so hypodb does not remove it", "Edit the file yourself.")
        return replace(dossier, action=Action.KILL), None
    proven = dossier.action is Action.GRADUATE and not dossier.offered_as_hook
    if proven or (form in HOOKED and (dossier.offered_as_hook or could_be_hooked(hypothesis))):
        return replace(dossier, action=Action.GRADUATE), Rung(form)
    raise HypodbError(
        f"{hypothesis.id} is {hypothesis.standing.status}, and cannot graduate as {form}",
        "Only a supported rule can, and as a hook also an ignored rule or a safety rule with a check.",
    )


def _proposal(project: Project, catalog: Catalog, session: Session, dossier: Dossier, rung: Rung | None) -> Proposal:
    assert dossier.action
    proposal = Proposal(dossier.hypothesis, dossier.action, phrases.grounds(dossier))
    if dossier.action is Action.MUTATE:
        return _mutation(session, dossier, proposal)
    if rung:
        effects = phrases.promotion(dossier, rung)
        proposal = replace(proposal, rung=rung, effects=effects, offered=dossier.offered_as_hook)
    try:
        if rung:
            return _promotion(project, catalog, session, dossier, proposal)
        return _removal(project, catalog, session, dossier, proposal)
    except HypodbError as error:
        return replace(proposal, cautions=[f"It cannot be applied yet. {error}"], impossible=True)


def _mutation(session: Session, dossier: Dossier, proposal: Proposal) -> Proposal:
    hypothesis = dossier.hypothesis
    drafts = [draft for draft in list_drafts(session, "wording").get(hypothesis.revision_id, ()) if draft.accepted]
    if not drafts:
        return replace(proposal, wording=narrowed(hypothesis, dossier.experiments))
    caution = f"The wording is model-made, by {drafts[-1].agent}."
    return replace(proposal, wording=drafts[-1].content, cautions=[caution])


def _removal(project: Project, catalog: Catalog, session: Session, dossier: Dossier, proposal: Proposal) -> Proposal:
    hypothesis, draft = dossier.hypothesis, Draft(project.root)
    cautions = [*take_out(draft, hypothesis), *untried_copies(project.root, catalog.files, dossier)]
    cautions += phrases.doubt(dossier)
    against = objections(session, project.root, catalog.files, dossier)
    if pruning := pruning_results(session).get(hypothesis.revision_id):
        cautions.append(str(pruning))
        against += pruning.objections(hypothesis.id)
    elif draft.changes():
        cautions.append("Not trialled: no agent has tried the pruned files.")
    return replace(proposal, changes=draft.changes(), cautions=[*cautions, *against], withheld=bool(against))


def _promotion(project: Project, catalog: Catalog, session: Session, dossier: Dossier, proposal: Proposal) -> Proposal:
    hypothesis, rung, draft = proposal.hypothesis, proposal.rung, Draft(project.root)
    assert rung
    promote(draft, hypothesis, rung, earlier_wordings(session, hypothesis))
    changes = draft.changes()
    against = list(_against_promotion(catalog, hypothesis)) if changes else []
    if proposal.offered and not hypothesis.claim.safety:
        # What casts doubt on "ignored" speaks against the hook as much as against a removal.
        against += objections(session, project.root, catalog.files, dossier)
    cautions = [*against, *([*phrases.doubt(dossier), *_hook_cautions(draft, proposal)] if rung in HOOKED else ())]
    if project.repository and (ignored := project.repository.ignored(change.path for change in changes)):
        cautions.append(f"Git ignores {', '.join(ignored)}, so teammates will not get this until that changes.")
    if hypothesis.parent and rung is Rung.PROSE and changes:
        cautions.append(f"Its old wording, {hypothesis.parent}, stays until you take it out.")
    return replace(proposal, changes=changes, cautions=cautions, withheld=bool(against))


def _against_promotion(catalog: Catalog, hypothesis: Hypothesis) -> Iterator[str]:
    sources = hypothesis.sources
    if sources and all(is_personal(source.path) for source in sources):
        yield "The rule is in a personal file, and this would give it to everyone who works on the project."
    present = {statement_key(rule.statement) for rule in catalog.rules}
    discovered = hypothesis.presence is Presence.IN_FILE and not any(source.named for source in sources)
    if discovered and present.isdisjoint(keys_of(hypothesis)):
        yield f"{sources[0].path} no longer holds the rule in these words. `hypodb seed` reads it again."


def _hook_cautions(draft: Draft, proposal: Proposal) -> Iterator[str]:
    if proposal.hypothesis.claim.check_origin is Origin.MODEL:
        yield "The check is model-made. Read it before you let it stop any work."
    if proposal.hypothesis.on_demand:
        yield "The rule is in a skill, and a hook would hold all work to it, whether or not the skill is in use."
    if read_settings(draft, CLAUDE).get("disableAllHooks"):
        yield f"{CLAUDE} sets disableAllHooks, so Claude Code will not run it."


def _with_replay(proposal: Proposal, past: Replay) -> Proposal:
    hypothesis = proposal.hypothesis
    effects = [
        *proposal.effects,
        f"Check: {phrases.check_of(hypothesis.claim)}",
        f"It runs {' and '.join(moments_of(past.check))}.",
        *past.lines("blocked" if proposal.rung is Rung.HOOK else "advised against"),
    ]
    if proposal.offered and not hypothesis.claim.safety:
        effects.append(f"To remove the rule instead: hypodb evolve --apply {hypothesis.id} --as removal")
    often = (
        "Most of the accepted work that it is about would have been blocked. Read the receipts, or make it advise: "
        f"hypodb evolve --apply {hypothesis.id} --as advice"
    )
    noisy = past.objects_often and proposal.rung is Rung.HOOK
    return replace(proposal, effects=effects, cautions=[*proposal.cautions, *([often] if noisy else [])])
