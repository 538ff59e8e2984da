"""One piece of work, and the rules that it bears on."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(frozen=True)
class Task:
    name: str
    prompt: str
    origin: Literal["file", "history", "template"]
    commit: str
    """The tree that the work starts from."""
    setup: str | None = None
    verify: str | None = None
    tempts: frozenset[str] | Literal["all"] = frozenset()
    """The ids of the rules that it is known to tempt or give occasion for."""
    aims_at: frozenset[str] = frozenset()
    """The ids of the bans that it was made to tempt. Whether it does is for its runs to show."""
    exclusive: bool = False
    """It bears on no other rule."""
    tests: tuple[str, ...] = ()
    """Test files that come from `solution`, and that are put back before `verify`."""
    solution: str | None = None

    @cached_property
    def key(self) -> str:
        """What earlier runs are remembered by. A task that is edited starts afresh."""
        tempts = self.tempts if self.tempts == "all" else sorted(self.tempts)
        return hashlib.sha256(repr((self.prompt, self.setup, self.verify, tempts, self.solution)).encode()).hexdigest()[
            :16
        ]

    def declares(self, hypothesis: str) -> bool:
        return self.tempts == "all" or self.lists(hypothesis)

    def lists(self, hypothesis: str) -> bool:
        """By its id. A task for all rules cannot meet the condition of each."""
        return self.tempts != "all" and hypothesis in self.tempts
