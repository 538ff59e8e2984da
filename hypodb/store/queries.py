"""Pieces that several queries share."""

import re
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.store.models.base import Logged


def newest_ids(table: type[Logged], owner: InstrumentedAttribute[Any]) -> Select[Any]:
    """The id of each owner's current row."""
    return select(func.max(table.id)).group_by(owner)


def next_number(session: Session, column: InstrumentedAttribute[Any]) -> int:
    """The caller holds the write lock."""
    return (session.scalar(select(func.max(column))) or 0) + 1


def normal_label(text: str, prefix: str) -> str:
    """H001 for h1, and EXP-001 for exp1."""
    found = re.fullmatch(rf"{prefix.rstrip('-')}-?0*([0-9]{{1,9}})", text.strip(), re.IGNORECASE)
    return f"{prefix}{int(found[1]):03}" if found else text.encode(errors="replace").decode()
