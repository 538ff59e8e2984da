"""Which area of the code an autoimprove attempt works on."""

from collections.abc import Sequence

from hypodb.optimize.settings import Settings, Style
from hypodb.store.optimize_records import Judged

FAILURES = 3
_USUAL = (
    *("Type safety", "Error handling", "Dead code", "Code duplication"),
    *("Naming & readability", "Performance", "Security", "Tests"),
)


def areas_of(settings: Settings) -> Sequence[str]:
    if settings.style is not Style.AUTOIMPROVE or settings.focus:
        return ()
    return tuple(dict.fromkeys(settings.areas)) or (_USUAL if settings.weighted else ())


def is_spent(area: str | None, attempts: Sequence[Judged]) -> bool:
    last = [attempt for attempt in attempts if area and attempt.area == area][-FAILURES:]
    return len(last) == FAILURES and not any(attempt.kept for attempt in last)


def next_area(areas: Sequence[str], attempts: Sequence[Judged]) -> str | None:
    """Each in its turn. None if every one has failed too often."""
    last = attempts[-1].area if attempts else None
    start = areas.index(last) + 1 if last in areas else 0
    return next((area for area in (*areas[start:], *areas[:start]) if not is_spent(area, attempts)), None)
