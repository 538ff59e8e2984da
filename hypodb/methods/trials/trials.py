"""Trials, as the cycle drives them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from hypodb.belief.lifecycle import FINAL, SETTLED
from hypodb.checks.check import to_data
from hypodb.checks.traits import needs_task
from hypodb.errors import HypodbError
from hypodb.methods.method import Watcher
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials import drafting
from hypodb.methods.trials.answers import objects_with_id
from hypodb.methods.trials.arms import Arms, is_comparative
from hypodb.methods.trials.bench import Bench
from hypodb.methods.trials.dispatch import Dispatcher
from hypodb.methods.trials.measures import SUCCESS
from hypodb.methods.trials.pruning import Pruning
from hypodb.methods.trials.sampling import Sampling
from hypodb.methods.trials.settings import Settings
from hypodb.store import trials as stored
from hypodb.store.connection import Store
from hypodb.store.hypotheses import get_hypothesis, list_hypotheses, revise
from hypodb.store.records import Hypothesis, Origin
from hypodb.store.trials import Draft
from hypodb.text import count
from hypodb.workspace.project import Project

_RUNS_PER_DRAFT = 10
"""Unless the user named the rules, drafting takes one in this many of the allowed runs at most."""


class Trials:
    def __init__(self, project: Project, store: Store, watcher: Watcher, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self.bench = Bench(project, store, watcher, settings)
        self.dispatcher = Dispatcher(self.bench)
        self.sampling = Sampling(self.bench, self.dispatcher)
        self.held_back: dict[str, str] = {}
        """Why a hypothesis is in no trial, by id."""
        self._obstacles: dict[tuple[str, int], str | None] = {}
        self.drafts_left = settings.max_runs if settings.chosen else settings.max_runs // _RUNS_PER_DRAFT
        self._asked: set[int] = set()
        self._to_draft: Sequence[Hypothesis] = ()
        self._before = 0

    def runnable(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """Rules that wait for a drafted check come first, so that the same runs can test them too."""
        testable, undrafted = self.triage(hypotheses)
        if self.dispatcher.halted or not (testable or undrafted):
            return []
        if not self.dispatcher.affords(1):
            return []
        if undrafted:
            return undrafted
        self.sampling.take(testable, self._tasks(testable))
        leads = [one for one in testable if self.sampling.can_lead(one)]
        if self.dispatcher.dropped and self.dispatcher.dropped.keys() >= {task.key for task in self.sampling.tasks}:
            raise next(iter(self.dispatcher.dropped.values()))
        self.held_back |= {
            one.id: "that no run was tempted by or gave an occasion: add a task for each"
            for one in testable
            if one not in leads
        }
        return leads

    def triage(self, hypotheses: Sequence[Hypothesis]) -> tuple[list[Hypothesis], list[Hypothesis]]:
        """The open rules that trials can score, and those for which the agent is yet to be asked for a check."""
        arms, self.held_back = self.bench.arms(), {}
        hypotheses = list(map(self._with_usable_check, hypotheses))
        with self._store.read() as session:
            drafts = stored.list_drafts(session, "check")
            guarded = {
                arms.twins[one.id] for one in list_hypotheses(session) if one.claim.safety and one.id in arms.twins
            }
            scorable = [one for one in hypotheses if one.claim.check or self._settings.measure or self._settings.judge]
            undrafted = [one for one in hypotheses if self._may_draft(one, drafts.get(one.revision_id, ()))]
            testable = [
                one for one in scorable if one.standing.status not in FINAL and self.sampling.refresh(session, one)
            ]
        for one in dict.fromkeys([*testable, *undrafted]):
            if obstacle := self._obstacle(one, arms, arms.twins[one.id] in guarded):
                self.held_back[one.id] = obstacle
        testable, undrafted = (
            [one for one in found if one.id not in self.held_back] for found in (testable, undrafted)
        )
        return testable, undrafted

    def design(self, lead: Hypothesis, hypotheses: Sequence[Hypothesis]) -> str:
        self._before = self.dispatcher.budget.started
        with self._store.read() as session:
            drafts = stored.list_drafts(session, "check")
        if self._may_draft(lead, drafts.get(lead.revision_id, ())):
            self._to_draft = [lead, *(one for one in hypotheses if one != lead)][: drafting.RULES_PER_QUESTION]
            return f"ask {self._settings.agent.client} to draft checks for {count(len(self._to_draft), 'rule')}"
        self._to_draft = ()
        self.sampling.begin(lead)
        subject = (
            f"{lead.id} alone on {self._settings.measure}"
            if self._settings.measure
            else count(len(self.sampling.rules), "rule")
        )
        return f"{self.sampling.design(lead).method}: {subject}, on {count(len(self.sampling.tasks), 'task')}"

    def run(self) -> str:
        if self._to_draft:
            self._asked.update(one.revision_id for one in self._to_draft)
            with self._unasked("check", self._to_draft) as wanted:
                return f"{count(self._draft_checks(wanted) if wanted else 0, 'model-made check')} accepted"
        self.dispatcher.run(self.sampling)
        return f"{count(self.dispatcher.budget.started - self._before, 'run')}; so far {self.dispatcher.budget}"

    def conclude(self) -> None:
        """Each batch got its verdict as it filled, since that is what tells the sampling when to stop."""

    def try_pruned(self, doomed: Sequence[Hypothesis]) -> None:
        arms = self.bench.arms()
        doomed = [one for one in doomed if not is_comparative(one) and arms.obstacle(one) is None]
        if doomed and not self.dispatcher.halted and not self.dispatcher.budget.refusal(1):
            removed = sorted(one.revision_id for one in doomed)
            with self.dispatcher.ledger.claiming([stored.indexable(f"pruning {removed}")]) as ours:
                if ours:
                    self.dispatcher.run(Pruning(self.bench, self.dispatcher, doomed, self._tasks(doomed)))

    def draft_wordings(self, hypotheses: Sequence[Hypothesis]) -> None:
        with self._unasked("wording", hypotheses) as wanted:
            if wanted:
                self._draft_wordings(wanted[: drafting.RULES_PER_QUESTION])

    def _draft_wordings(self, wanted: Sequence[Hypothesis]) -> None:
        answers = self._ask("wording", drafting.wordings_prompt(wanted))
        for one in wanted if answers is not None else ():
            try:
                draft = Draft(
                    self._settings.agent_name, True, drafting.accept_wording(one, (answers or {}).get(one.id, {}))
                )
            except HypodbError as error:
                draft = Draft(self._settings.agent_name, False, error.cause)
            with self._store.write() as session:
                stored.add_draft(session, one.revision_id, "wording", draft)

    def news(self) -> list[str]:
        dispatcher = self.dispatcher
        lost = f"; {dispatcher.lost} lost, and not evidence" if dispatcher.lost else ""
        return [
            f"Trials with {self._settings.agent.client}: {dispatcher.budget}{lost}.",
            *filter(None, [dispatcher.halted]),
        ]

    def _tasks(self, hypotheses: Sequence[Hypothesis]) -> list[Task]:
        if not hypotheses:
            return []
        tasks = [
            *self.bench.written_tasks,
            *self.bench.mined_tasks,
            *self.bench.template_tasks(self.templated(hypotheses)),
        ]
        if self._settings.measure is None or self._settings.measure.name != SUCCESS:
            return tasks
        if verified := [task for task in tasks if task.verify]:
            return verified
        raise HypodbError("No task can tell success from failure", "Give a task in .hypodb/tasks/ a `verify` command.")

    def templated(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """Templates are made for the settled rules too, so that the tasks stay the same as rules settle."""
        if self._settings.chosen:
            return list(hypotheses)
        with self._store.read() as session:
            everyone = list_hypotheses(session)
        allowed = (one for one in everyone if self._settings.allow_destructive or not one.claim.safety)
        checked = [one for one in allowed if one.active and one.claim.general_check and not one.on_demand]
        return checked or list(hypotheses)

    def _with_usable_check(self, hypothesis: Hypothesis) -> Hypothesis:
        """A check that needs a task, and has none, leaves its rule to a draft or a judge."""
        if not needs_task(hypothesis.claim.check):
            return hypothesis
        listed = not self._settings.measure and any(task.lists(hypothesis.id) for task in self.bench.written_tasks)
        return hypothesis if listed else replace(hypothesis, claim=replace(hypothesis.claim, check=None))

    def _obstacle(self, hypothesis: Hypothesis, arms: Arms, guarded: bool) -> str | None:
        if guarded and not self._settings.allow_destructive:
            return "kept in both arms for safety, unless you give --allow-destructive"
        key = arms.digest, hypothesis.revision_id
        if key not in self._obstacles:
            self._obstacles[key] = arms.obstacle(hypothesis)
        return self._obstacles[key]

    def _may_draft(self, hypothesis: Hypothesis, drafts: Sequence[Draft]) -> bool:
        """A new check starts a new revision, so a rule that has evidence already is left as it is."""
        claim, status = hypothesis.claim, hypothesis.standing.status
        lacking = claim.check is None and claim.check_origin is Origin.COMPILED and not self._settings.measure
        fresh = (
            not hypothesis.experiments
            and status not in (*SETTLED, *FINAL)
            and hypothesis.revision_id not in self._asked
        )
        return lacking and fresh and self.drafts_left > 0 and not self._was_asked(drafts)

    def _was_asked(self, drafts: Sequence[Draft]) -> bool:
        return any(draft.agent == self._settings.agent_name for draft in drafts)

    @contextmanager
    def _unasked(self, kind: str, hypotheses: Sequence[Hypothesis]) -> Iterator[list[Hypothesis]]:
        """Those that this agent has not been asked about, and that no other process is asking about now."""
        subjects = {f"{kind} {one.revision_id}": one for one in hypotheses}
        with self.dispatcher.ledger.claiming(subjects) as ours:
            with self._store.read() as session:
                drafts = stored.list_drafts(session, kind)
            claimed = (one for subject, one in subjects.items() if subject in ours)
            yield [one for one in claimed if not self._was_asked(drafts.get(one.revision_id, ()))]

    def _ask(self, purpose: str, prompt: str) -> dict[str, dict[str, object]] | None:
        answer = self.dispatcher.ask(purpose, prompt)
        return None if answer is None else objects_with_id(answer)

    def _draft_checks(self, hypotheses: Sequence[Hypothesis]) -> int:
        self.drafts_left -= 1
        answers = self._ask("check", drafting.checks_prompt(hypotheses))
        if answers is None:
            return 0
        accepted = 0
        with self._store.write() as session:
            for one in hypotheses:
                try:
                    check = drafting.accept_check(one, answers.get(one.id, {}))
                except HypodbError as error:
                    stored.add_draft(
                        session, one.revision_id, "check", Draft(self._settings.agent_name, False, error.cause)
                    )
                    continue
                stored.add_draft(
                    session,
                    one.revision_id,
                    "check",
                    Draft(self._settings.agent_name, True, json.dumps(to_data(check))),
                )
                if get_hypothesis(session, one.id).revision_id == one.revision_id:
                    claim = replace(one.claim, check=check, check_origin=Origin.MODEL)
                    revise(session, one, claim, f"a model-made check, by {self._settings.agent_name}")
                    accepted += 1
        return accepted
