"""What one run of a trial gave, in the form that the store keeps."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

import msgspec


@dataclass(frozen=True)
class Result:
    scores: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Outcome and receipt, by hypothesis id. A rule whose behaviour could not be seen has none."""
    changed: bool = False
    verified: bool | None = None
    """None where the task has no `verify`."""
    seconds: float = 0
    tokens: int | None = None
    failed_commands: int | None = None
    rework: int | None = None
    metric: float | None = None
    commands: int = 0
    summary: str = ""

    @property
    def succeeded(self) -> bool:
        return self.changed if self.verified is None else self.verified

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return msgspec.convert(data, cls)
