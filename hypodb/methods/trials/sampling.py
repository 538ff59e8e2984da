"""Planning ablation, comparative and outcome trials, and turning their runs into pairs."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from hypodb.belief.gate import Finding, Gate
from hypodb.belief.lifecycle import SETTLED
from hypodb.belief.tally import Tally
from hypodb.checks.explain import describe
from hypodb.errors import HypodbError
from hypodb.methods.batches import FAIL_CRITERIA, PASS_CRITERIA, gate_over, open_experiment, record_pairs
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials import occasion, scheduler
from hypodb.methods.trials.arms import Arms, is_comparative
from hypodb.methods.trials.bench import Bench
from hypodb.methods.trials.dispatch import Dispatcher
from hypodb.methods.trials.planning import Trial
from hypodb.methods.trials.result import Result
from hypodb.methods.trials.scheduler import Split
from hypodb.store import trials as stored
from hypodb.store.experiments import tally_pairs
from hypodb.store.records import Design, Hypothesis, Observation, Pair
from hypodb.store.standings import standing_in
from hypodb.store.trials import StoredRun, StoredTrial

_IDLE_PAIRS = 3


class Sampling:
    """The planner of one cycle: it goes on until its lead is settled, and takes every other open rule along."""

    def __init__(self, bench: Bench, dispatcher: Dispatcher) -> None:
        self._bench, self._dispatcher, self._settings = bench, dispatcher, bench.settings
        self.purpose = f"outcome: {self._settings.measure}" if self._settings.measure else "compliance"
        self._occasions = occasion.Occasions()
        self._uses: Counter[str] = Counter()
        self._idle = 0
        self.tasks: Sequence[Task] = ()
        self.rules: dict[str, Hypothesis] = {}
        self.gates: dict[str, Gate] = {}
        self.open: set[str] = set()
        self._lead = ""
        self._last_pair: int | None = None
        self._arms: Arms | None = None
        with bench.store.read() as session:
            self._models = stored.models_used(session, self._settings.agent_name)
        # Seeded anew for each invocation, so that a run resumed with the same seed does not repeat its splits.
        seed = self._settings.seed
        self._rng = random.Random(None if seed is None else f"{seed} {len(self._stored())}")

    def take(self, hypotheses: Sequence[Hypothesis], tasks: Sequence[Task]) -> None:
        """Set the rules and tasks to work with, and recall what earlier invocations learned of them."""
        self.rules, self.tasks = {one.id: one for one in hypotheses}, tasks
        self._occasions, self._uses = occasion.Occasions(), Counter()
        by_key = {task.key: task for task in tasks}
        for trial in self._stored():
            if len(trial.runs) == 2 and (task := by_key.get(trial.plan["task"])):
                self._uses[task.key] += 1
                for one in self._planned(trial):
                    self._learn(one, task, trial.runs)

    def refresh(self, session: Session, hypothesis: Hypothesis) -> bool:
        """Whether a rule is still to be sampled. A finding alone does not end that: its status or its cap does."""
        tally = self.tally(hypothesis)
        gate = self.gates[hypothesis.id] = gate_over(
            hypothesis, tally, tally_pairs(session, hypothesis.revision_id, tally)
        )
        settled = standing_in(session, hypothesis.revision_id, tally).status in SETTLED
        # People's verdicts can settle a rule. It then costs nothing, unless the user asks for it by name.
        done = settled and (gate.finding is not Finding.UNDECIDED or not (gate.pairs or self._settings.chosen))
        (self.open.discard if done or gate.pairs >= gate.cap else self.open.add)(hypothesis.id)
        return hypothesis.id in self.open

    def tally(self, hypothesis: Hypothesis) -> Tally:
        """A client's default model can change under one name, and the new model then gets a tally of its own."""
        changed = self._models and self._models[-1] != self._models[0]
        agent = self._settings.agent_name + (f" on {stored.indexable(self._models[-1])}" if changed else "")
        if self._settings.measure:
            return Tally.of_outcome(str(self._settings.measure), agent)
        return Tally.of_compliance(agent, judged=not hypothesis.claim.check)

    def design(self, hypothesis: Hypothesis) -> Design:
        check, measure = hypothesis.claim.check, self._settings.measure
        if measure:
            measurement = f"Which of two runs of one task is better on {measure}; a failed task loses"
        elif check:
            measurement = f"Whether each run passes the rule's check: {describe(check)}"
        else:
            measurement = "Whether a model, blind to the arm, judges each run to follow the rule (model-made)"
        control = f"The same task, by {self._settings.agent_name}, with instruction files that lack the rule"
        return Design(
            "comparative" if is_comparative(hypothesis) else "ablation",
            measurement,
            control,
            PASS_CRITERIA,
            FAIL_CRITERIA,
        )

    def can_lead(self, hypothesis: Hypothesis) -> bool:
        return bool(self._occasions.best_for(hypothesis, self._usable_tasks()))

    def begin(self, lead: Hypothesis) -> None:
        self._lead, self._arms, self._last_pair = lead.id, self._bench.arms(), None
        with self._bench.store.write() as session:
            self._catch_up(session)
            if lead.id in self.open:
                open_experiment(session, lead, self.tally(lead), self.design(lead))

    def unfinished(self) -> Iterator[Trial]:
        assert self._arms
        by_key = {task.key: task for task in self._usable_tasks()}
        for trial in self._stored():
            task, plan = by_key.get(trial.plan["task"]), trial.plan
            same = task and (plan["files"], plan["commit"]) == (self._arms.digest, task.commit)
            if (
                task
                and same
                and len(trial.runs) == 1
                and not trial.void
                and len(self._planned(trial)) == len(plan["revisions"])
            ):
                resumed = self._trial(task, Split(*map(frozenset, plan["arms"])), plan["counted"])
                yield replace(resumed, id=trial.id, done=frozenset(trial.runs))

    def next_trial(self, under_way: int) -> Trial | None:
        assert self._arms
        with self._bench.store.read() as session:
            self._catch_up(session)
        lead = self.rules[self._lead]
        gate = self.gates[lead.id]
        if lead.id not in self.open or gate.pairs + under_way >= gate.cap:
            return None
        tasks = {task.key: task for task in self._occasions.best_for(lead, self._usable_tasks())}
        bearing = {key: self._borne(task) for key, task in tasks.items()}
        needs = {label: scheduler.need(self.gates[label]) for label in self.open}
        key = scheduler.choose_task(bearing, lead.id, needs, self._uses, self._rng)
        if key is None:
            return None
        self._uses[key] += 1
        task, labels = tasks[key], bearing[key]
        counted = [
            label for label in labels if self._settings.measure or self._occasions.counts(task, self.rules[label])
        ]
        try:
            trial = self._trial(task, scheduler.split(labels, self._arms.twins, self._rng), counted)
        except HypodbError:  # Each rule can be taken out alone, but these cannot together.
            trial = self._trial(
                task, scheduler.split([lead.id], {}, self._rng), [lead.id] if lead.id in counted else []
            )
        return trial

    def record(self, session: Session, trial: StoredTrial) -> None:
        task = next((task for task in self.tasks if task.key == trial.plan["task"]), None)
        if task is None:  # Its runs waited out a failure of the store, and the task was edited meanwhile.
            return
        self._catch_up(session)
        results = [Result.from_data(trial.runs[arm].result) for arm in (0, 1)]
        self._notice(results)
        models = {run.model for run in trial.runs.values() if run.model}
        if len(models) > 1:
            self._bench.watcher.warn(f"A pair ran on two models ({', '.join(sorted(models))}), so it is not evidence.")
        if models and self._models[-1:] != [max(models)]:
            self._models.append(max(models))
            for one in self.rules.values():
                self.refresh(session, one)
        for one in self._planned(trial):
            label, observations = one.id, self._learn(one, task, trial.runs)
            if observations and len(models) <= 1 and label in trial.plan["counted"] and label in self.open:
                pair = Pair(*observations[:: 1 if label in trial.plan["arms"][0] else -1])
                tally = self.tally(one)
                experiment = open_experiment(session, one, tally, self.design(one))
                gate = self.gates[label] = record_pairs(session, one, experiment, tally, [pair])
                if gate.finding is not Finding.UNDECIDED or gate.pairs >= gate.cap:
                    self.refresh(session, one)
        self._last_pair = stored.last_pair(session)

    def status(self) -> list[str]:
        found = sum(self.gates[label].finding is not Finding.UNDECIDED for label in self.rules)
        rows = sorted(self.rules.values(), key=lambda one: (one.id != self._lead, one.id not in self.open))
        return [
            f"{found} of {len(self.rules)} rules have a finding",
            *(
                f"{one.id} {gate.finding:<9} +{gate.wins:<2} -{gate.losses:<2} ={gate.ties:<3} {one.statement}"
                for one in rows
                for gate in [self.gates[one.id]]
            ),
        ]

    def _stored(self) -> list[StoredTrial]:
        with self._bench.store.read() as session:
            return stored.list_trials(session, self.purpose, self._settings.agent_name)

    def _catch_up(self, session: Session) -> None:
        """Another process may be sampling the same rules, and may have settled some."""
        if (last := stored.last_pair(session)) != self._last_pair:
            self._last_pair = last
            for one in self.rules.values():
                self.refresh(session, one)

    def _usable_tasks(self) -> list[Task]:
        return [task for task in self.tasks if task.key not in self._dispatcher.dropped]

    def _borne(self, task: Task) -> list[str]:
        """The rules that a trial of this task would vary. An outcome trial varies one alone."""
        labels = [self._lead] if self._settings.measure else sorted(self.open & self.rules.keys())
        borne = [label for label in labels if self._occasions.bears(task, self.rules[label])]
        # A mutation replaces its parent's wording, so the two cannot be in one trial. The lead stays.
        lead = self.rules[self._lead]
        return [
            label
            for label in borne
            if label == lead.id or (label != lead.parent and self.rules[label].parent not in borne)
        ]

    def _trial(self, task: Task, split: Split, counted: Sequence[str]) -> Trial:
        assert self._arms
        rules, measure = [self.rules[label] for label in sorted(split.first | split.second)], self._settings.measure
        checks = {one.id: one.claim.check for one in rules if one.claim.check and not measure}
        rubric = {one.id: one.statement for one in rules if not one.claim.check and not measure}
        # A mined task's tests can be slow, and compliance does not depend on them.
        worked = replace(task, verify=None) if task.origin == "history" and not measure else task
        specs = [
            replace(
                self._bench.spec(worked, self._arms, self._arms.files(holding, without)),
                checks=checks,
                rubric=rubric,
                metric=measure.command if measure else None,
            )
            for holding, without in (split, split[::-1])
        ]
        plan = {
            "task": task.key,
            "commit": task.commit,
            "files": self._arms.digest,
            "arms": [sorted(side) for side in split],
            "counted": list(counted),
            "revisions": {one.id: one.revision_id for one in rules},
        }
        return Trial(self.purpose, task, plan, specs)

    def _planned(self, trial: StoredTrial) -> list[Hypothesis]:
        planned = trial.plan["revisions"].items()
        return [
            self.rules[label]
            for label, revision in planned
            if label in self.rules and self.rules[label].revision_id == revision
        ]

    def _learn(self, hypothesis: Hypothesis, task: Task, runs: dict[int, StoredRun]) -> list[Observation] | None:
        """What the first run and the second say of a rule, noted as experience of the task."""
        named = [(f"run-{runs[arm].id}", Result.from_data(runs[arm].result)) for arm in (0, 1)]
        if not any(result.changed or result.verified for _, result in named):
            return None  # That says something of the agent, and nothing of the task.
        if measure := self._settings.measure:
            ahead = measure.ahead(named[0][1], named[1][1]) or ()
            observations = [
                Observation(name, won, measure.receipt(result))
                for (name, result), won in zip(named, ahead, strict=False)
            ] or None
            telling = observations is not None
        else:
            observations = occasion.observe(hypothesis, task, named)
            telling = occasion.is_telling(hypothesis, task, observations)
        self._occasions.learn(task.key, hypothesis.revision_id, telling)
        return observations

    def _notice(self, results: Sequence[Result]) -> None:
        """Stop paying for runs that cannot give evidence."""
        self._idle = 0 if any(result.changed or result.verified for result in results) else self._idle + 1
        if self._idle >= _IDLE_PAIRS:
            said = f' It said: "{results[0].summary}"' if results[0].summary else ""
            self._dispatcher.halted = (
                f"Stopped: the agent changed nothing in {_IDLE_PAIRS} pairs in a row, which is not evidence.{said}"
            )
        measure = self._settings.measure
        if measure and all(result.succeeded and measure.value(result) is None for result in results):
            self._dispatcher.halted = f"Stopped: this agent does not report {measure}. Choose another --measure."
