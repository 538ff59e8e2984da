"""The loop itself. The store is the only memory, so a run can be killed at any step and picked up from there."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hypodb.errors import HypodbError
from hypodb.optimize import prompts, styles
from hypodb.optimize.areas import areas_of, next_area
from hypodb.optimize.bench import LeftDirty
from hypodb.optimize.commands import MetricFailed
from hypodb.optimize.preflight import Ready
from hypodb.optimize.proposer import OutOfMoney, Proposal, Proposer
from hypodb.optimize.record import Record
from hypodb.optimize.settings import Style
from hypodb.store.optimize_records import Attempt, Cause, Change, End, Outcome, Run, Scores
from hypodb.text import listing, printable, redact, shorten

REPAIRS = 3
IDLE_ATTEMPTS = 3
_IDLE = (Cause.NO_CHANGE, Cause.PROTECTED, Cause.AGENT_FAILED)
_TAMPERED = "Put that back as it was, since no measurement can be trusted until then, and go on with --resume."
_HALTS = {
    Cause.SCOPE: "Nothing of that attempt was committed. Widen --scope in a new run, or go on with --resume.",
    Cause.DIRTY: "The attempt was reverted. Add what the command writes to .gitignore, or go on with --resume.",
}


@dataclass
class Loop:
    ready: Ready
    record: Record
    proposer: Proposer
    _claimed: tuple[int, Scores, Scores] | None = None
    """Fresh values, and how many wins there were when they were measured."""

    @property
    def _run(self) -> Run:
        return self.record.run

    def go(self) -> HypodbError | None:
        """Run to an end. The result is what halted it, if something did."""
        halt = None
        try:
            while self._run.waiting or not (reason := self._reason_to_stop()):
                self._attempt()
                if halt := self._halt():
                    reason = "halted"
                    break
        except OutOfMoney:
            reason = "--max-cost reached"
        baseline, best, fresh = self._run.brief.baseline, self._run.standing, False
        try:
            if not self.proposer.tampered:
                (baseline, best), fresh = self._claim(), True
        except (MetricFailed, LeftDirty) as error:
            halt = halt or error
        self.record.mark(End(reason, baseline, best, fresh, fresh and self._run.meets_goal(best)))
        return halt

    def _reason_to_stop(self) -> str | None:
        run, settings = self._run, self.ready.settings
        if run.meets_goal(run.standing) and run.meets_goal(self._claim()[1]):
            return "goal met"
        if settings.limit is not None and len(run.attempts) >= settings.limit:
            return "budget exhausted"
        if self.ready.pause_at is not None and len(run.attempts) >= self.ready.pause_at:
            return "paused for review"
        if self._idle():
            return f"{IDLE_ATTEMPTS} attempts in a row gave nothing to measure"
        areas = areas_of(settings)
        return "every area has failed three times" if areas and not next_area(areas, run.attempts) else None

    def _idle(self) -> list[Cause]:
        causes = [attempt.outcome.cause for attempt in self._run.lately[-IDLE_ATTEMPTS:]]
        return causes if len(causes) == IDLE_ATTEMPTS and all(cause in _IDLE for cause in causes) else []

    def _halt(self) -> HypodbError | None:
        last = self._run.attempts[-1]
        if remedy := _TAMPERED if self.proposer.tampered else _HALTS.get(last.outcome.cause):
            return HypodbError(f"Attempt {last.iteration} stopped the run. {last.outcome.reason}", remedy)
        if set(self._idle()) == {Cause.AGENT_FAILED}:
            cause = f"The agent failed {IDLE_ATTEMPTS} times in a row. {last.outcome.reason}"
            return HypodbError(cause, "Mend that, and go on with --resume.")
        return None

    def _claim(self) -> tuple[Scores, Scores]:
        run = self._run
        if self.ready.landing.same_code(run.brief.base_commit, run.tip):
            return run.starts[-1].scores, run.starts[-1].scores
        if not self._claimed or self._claimed[0] != len(run.wins):
            with self.ready.watcher.progress("Measuring the result afresh", None):
                self._claimed = len(run.wins), *self.ready.referee.claim(run)
        return self._claimed[1:]

    def _attempt(self) -> None:
        iteration = len(self._run.attempts) + 1
        self.ready.watcher.say(styles.of(self._run).opening(self._run, iteration))
        if not self._run.waiting and not self._propose(iteration):
            return self._report()
        began = time.monotonic()
        outcome = replace(self._test(), seconds=time.monotonic() - began)
        self.record.conclude(outcome)
        if outcome.cause.status == "keep":
            self.ready.referee.promote()
        return self._report()

    def _propose(self, iteration: int) -> bool:
        """Record a hypothesis, and say whether there is something to measure."""
        ready, run = self.ready, self._run
        area = next_area(areas_of(ready.settings), run.attempts)
        self._step("PROPOSE", f"Targeting {ready.settings.focus or area or ready.settings.goal}")
        self._step("SNAPSHOT", "")
        prompt = prompts.proposal(ready.settings, ready.protection, run, ready.earlier, area)
        proposal = self.proposer.propose(ready.agent(iteration), run.tip, prompt)
        said = "" if proposal.run.failure else proposal.run.summary
        description = shorten(said.strip("#*_ "), 300) or _by_files(proposal.paths)
        change, refusal = self._change(iteration, description, proposal), proposal.refusal
        if change.commit and not change.files:
            change, refusal = replace(change, commit=None), (Cause.NO_CHANGE, "")
        outcome = refusal and Outcome(*refusal)
        if outcome and outcome.cause is Cause.NO_CHANGE:
            outcome = Outcome(Cause.NO_CHANGE, "The agent changed nothing", run.standing)
            description = f"no change: {said}" if said else "no change"
        self._step("IMPLEMENT", description)
        self.record.propose(description, change, area, outcome)
        return outcome is None

    def _change(self, iteration: int, description: str, proposal: Proposal) -> Change:
        made = (
            self.ready.landing.commit(self._run, iteration, description, proposal.tree) if proposal.tree else Change()
        )
        agent = redact(str(self.ready.agent(iteration)))
        return replace(made, agent=agent, cost=proposal.run.cost, seconds=proposal.run.seconds)

    def _test(self) -> Outcome:
        while attempt := self._run.waiting:
            assert attempt.change.commit
            self._step("MEASURE", "Measuring AFTER score...")
            self.ready.bench.candidate.move(attempt.change.commit)
            try:
                with self.ready.watcher.progress("Measuring", None):
                    return self.ready.referee.judge(self._run, attempt.change.net_lines)
            except LeftDirty as error:
                return Outcome(Cause.DIRTY, error.cause)
            except MetricFailed as error:
                if outcome := self._repair(attempt, error):
                    return outcome
        raise AssertionError("no attempt is waiting")

    def _repair(self, attempt: Attempt, error: MetricFailed) -> Outcome | None:
        """None once there is a new commit to measure."""
        ready, commit = self.ready, attempt.change.commit
        assert commit
        for number in range(len(attempt.changes), REPAIRS + 1) if ready.settings.style is Style.ITERATE else ():
            self._step("REPAIR", f"Try {number} of {REPAIRS}: {error.cause}")
            prompt = prompts.repair(ready.settings, ready.protection, self._run, attempt, error.cause, error.output)
            try:
                proposal = self.proposer.propose(ready.agent(attempt.iteration), commit, prompt)
            except OutOfMoney:
                break
            change = self._change(attempt.iteration, attempt.description, proposal)
            unchanged = replace(attempt.change, cost=change.cost, seconds=change.seconds)
            self.record.repair(change if change.files else unchanged)
            if change.commit and not change.files:
                return Outcome(Cause.METRIC_FAILED, f"{error.cause.rstrip('.')}, and the repair only undid the change")
            if change.commit:
                return None
            if proposal.refusal and proposal.refusal[0] is Cause.SCOPE:
                return Outcome(*proposal.refusal)
        return Outcome(Cause.METRIC_FAILED, error.cause)

    def _step(self, name: str, news: str) -> None:
        self.ready.watcher.say(styles.of(self._run).step(self._run, name, news))

    def _report(self) -> None:
        self.ready.watcher.say(styles.of(self._run).judged(self._run))


def _by_files(paths: Sequence[str]) -> str:
    """What stands for a description where the agent gave none."""
    return shorten(redact(printable(f"Edit {listing(paths)}")), 300) if paths else "(the agent gave no description)"
