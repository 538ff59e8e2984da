"""Trying a plan's metrics before a night is spent on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev, variance

from hypodb.optimize.commands import MetricFailed, Shell
from hypodb.optimize.settings import Metric, Settings
from hypodb.text import figure

RUNS = 3
_NOISY = 0.05


@dataclass(frozen=True)
class Verification:
    metric: Metric
    values: list[float]
    failure: MetricFailed | None

    def __str__(self) -> str:
        start = f"metric:{self.metric.name}  ->  {', '.join(map(figure, self.values))}"
        if self.failure:
            return f"{start}{', ' if self.values else ''}failed"
        spread = variance(self.values)
        return f"{start}  (variance: {f'{spread:.1f}' if spread >= 0.1 else f'{spread:.2g}'})  {self._word}"

    @property
    def _word(self) -> str:
        noisy = stdev(self.values) > _NOISY * fmean(map(abs, self.values))
        return "noisy: pin its seeds, or make each run longer" if noisy else "stable"


def verify(settings: Settings, folder: Path) -> Iterator[Verification]:
    """In the user's own folder, since a new script is not committed yet."""
    shell = Shell(folder, {})
    for metric in settings.metrics:
        values: list[float] = []
        unit, failure = None, None
        try:
            for _ in range(RUNS):
                value, unit = shell.read(metric, settings.timeout, unit)
                values.append(value)
        except MetricFailed as error:
            failure = error
        yield Verification(metric, values, failure)
