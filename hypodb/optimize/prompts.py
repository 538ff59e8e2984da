"""What the agent is told."""

from collections.abc import Sequence

from hypodb.optimize.protection import Protection
from hypodb.optimize.settings import Settings
from hypodb.store.optimize_records import Attempt, Cause, Judged, Run
from hypodb.text import figure, listing, redact

STUCK_AFTER = 5
_ROWS = 40
_IDEAS = (Cause.NO_GAIN, Cause.UNDECIDED, Cause.GUARD, Cause.METRIC_FAILED)
_STUCK = """\
You are stuck: none of the last {count} attempts was kept. Before you choose the next one:
1. Re-read every file in scope, as if for the first time.
2. Re-read the goal.
3. Look through all the results above for a pattern.
4. Consider combining two changes that were kept.
5. Consider the opposite of what has been failing.
6. Consider something radical: another algorithm, or another structure."""
_ENDING = """\
Do not commit, revert or push, install anything or leave a scratch file: the change is committed and measured for \
you, and the measurement alone decides whether it stays. Make the real work better; never special-case the measurement.
Start your final message with one sentence that says what you changed and why that should help."""


def proposal(settings: Settings, protection: Protection, run: Run, earlier: Sequence[Run], area: str | None) -> str:
    losses = next((at for at, attempt in enumerate(reversed(run.attempts)) if attempt.kept), len(run.attempts))
    sections = [
        f"This is attempt {len(run.attempts) + 1} at improving the project in this folder. Make ONE small change.",
        _task(settings, protection, run),
        settings.notes,
        f"Focus: {settings.focus}\nTake one file or function of it." if settings.focus else "",
        f"Area for this attempt: {area}" if area else "",
        _results("Results so far:", run, run.attempts),
        _failures(run, earlier),
        _STUCK.format(count=losses) if losses >= STUCK_AFTER else "",
        _ENDING,
    ]
    return redact("\n\n".join(filter(None, sections))) + "\n"


def repair(settings: Settings, protection: Protection, run: Run, attempt: Attempt, failure: str, output: str) -> str:
    sections = [
        f"The last commit in this folder was meant to do this: {attempt.description}\n"
        "It crashed when it was measured. Repair it, and keep its idea.",
        f"{failure}\n{output}",
        _task(settings, protection, run),
        _ENDING,
    ]
    return redact("\n\n".join(sections)) + "\n"


def _task(settings: Settings, protection: Protection, run: Run) -> str:
    lines = [f"Goal: {settings.goal}"]
    for metric, stored in zip(settings.metrics, run.brief.metrics, strict=True):
        wish = "must not change" if metric.direction == "stable" else f"{metric.direction} is better"
        values = f"baseline {figure(run.brief.baseline[metric.name])}, now {figure(run.standing[metric.name])}"
        lines.append(f"Metric: {metric.command or 'a score out of 100'} ({wish}; {values} {stored.unit}".rstrip() + ")")
    if settings.weighted:
        points = run.before(len(run.attempts) + 1).parts
        lines += [
            f"- {one.name}, {figure(points[one.name])} of {figure(one.points)}: {one.command}" for one in settings.parts
        ]
    if run.brief.threshold is not None:
        lines.append(f"Target: {figure(run.brief.threshold)}")
    if settings.guard:
        lines.append(f"Guard, which must still pass: {settings.guard}")
    if settings.folder:
        lines.append(f"Commands run in, and the scope starts from: {settings.folder}/")
    lines.append(
        f"Scope: {', '.join(settings.scope)}. An edit outside it ends the run." if settings.scope else "Scope: ."
    )
    closed = [
        *([listing(protection.scripts, 20)] if protection.scripts else []),
        *settings.protect,
        *(["existing tests (new test files are welcome)"] if protection.tests_are_closed else []),
        "the settings of test and lint tools, lock files, generated files, migrations, .env and instruction files",
    ]
    lines.append(
        f"Never edit: {', '.join(closed)}." + (f" Except: {', '.join(settings.allow)}." if settings.allow else "")
    )
    return "\n".join([*lines, *([] if settings.allow_delete else ["Never delete or rename a file."])])


def _results(title: str, run: Run, attempts: Sequence[Judged]) -> str:
    shown = [one for at, one in enumerate(attempts) if one.kept or at >= len(attempts) - _ROWS][-2 * _ROWS :]
    return "\n".join([title, *(f"{one.iteration}. {_row(one)}" for one in shown)]) if shown else ""


def _failures(run: Run, earlier: Sequence[Run]) -> str:
    """Those on the same metric come last, so that they are the last to be cut."""
    others = sorted(
        (one for one in earlier if one.id != run.id), key=lambda one: one.metric.command == run.metric.command
    )
    rows = [
        f"- {_row(attempt)}" + ("" if other.metric.command == run.metric.command else f" [for: {other.brief.goal}]")
        for other in others
        for attempt in other.attempts
        if attempt.outcome.cause in _IDEAS
    ]
    return "\n".join(["These failed in earlier runs; do not repeat them:", *rows[-3 * _ROWS :]]) if rows else ""


def _row(attempt: Judged) -> str:
    return f"{attempt.status}: {attempt.description} ({attempt.outcome.reason})"
