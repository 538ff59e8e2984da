"""The plan style: a journal beside the plan, which is itself never rewritten."""

import json
from datetime import UTC
from pathlib import PurePosixPath

from hypodb.optimize.settings import Settings
from hypodb.optimize.styles.style import Surroundings, Words, difference, footing, result, share
from hypodb.store.optimize_records import Judged, Run
from hypodb.text import count, figure


class Plan(Words):
    def log_path(self, run_name: str, settings: Settings) -> str:
        return str(PurePosixPath(settings.source).with_suffix(".journal.jsonl"))

    def log(self, run: Run, old: str, surroundings: Surroundings) -> str:
        """Lines of earlier runs, and of other tools, stay."""
        present = set(old.splitlines())
        lines = [line for attempt in run.attempts if (line := _entry(run, attempt)) not in present]
        return old + ("\n" if lines and old and not old.endswith("\n") else "") + "".join(f"{line}\n" for line in lines)

    def summary(self, run: Run, surroundings: Surroundings) -> list[str]:
        baseline, best = result(run)
        moves = [
            f"{name}: {figure(old)} -> {figure(best[name])} ({difference(best[name], old)}{share(best[name], old)})"
            for name, old in baseline.items()
        ]
        return [f"{count(len(run.attempts), 'experiment')}, {len(run.wins)} kept", *moves, *footing(run)]


def _entry(run: Run, attempt: Judged) -> str:
    seconds = attempt.outcome.seconds + sum(change.seconds for change in attempt.changes)
    return json.dumps(
        {
            "commit": attempt.change.commit or attempt.outcome.tip,
            "status": attempt.status,
            # A database may hand an object's keys back in another order.
            "scores": {
                one.name: attempt.outcome.scores[one.name] for one in run.brief.metrics if attempt.outcome.scores
            },
            "output": attempt.outcome.reason,
            "agentOutput": attempt.description,
            "durationMs": round(1000 * seconds),
            "timestamp": attempt.created_at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        }
    )
