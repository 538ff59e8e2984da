"""Telling apart the checkouts that share a store."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

from hypodb.workspace.project import Project


@dataclass(frozen=True)
class Checkout:
    project: Project
    in_team: bool
    """The store is on a server, where a whole team can read it."""

    @cached_property
    def key(self) -> str:
        """A digest, so that the store holds nobody's machine name or home folder."""
        return hashlib.sha256(os.fsencode(f"{os.uname().nodename} {self.project.root}")).hexdigest()[:16]

    @cached_property
    def head(self) -> str | None:
        return self.project.head()

    @cached_property
    def commits(self) -> int:
        repository = self.project.repository
        return int(repository.run("rev-list", "--count", self.head, "--")) if repository and self.head else 0


def checkout_of(session: Session) -> Checkout | None:
    """None in a project's own store, which no other checkout uses."""
    checkout: Checkout | None = session.info.get("checkout")
    return checkout
