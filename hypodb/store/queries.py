"""Pieces that several queries share."""

import re
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.store.models import Logged


def newest_ids(table: type[Logged], owner: InstrumentedAttribute[Any]) -> Select[Any]:
    """The id of each owner's current row."""
    return select(func.max(table.id)).group_by(owner)


def next_label(session: Session, table: type[Logged], prefix: str) -> str:
    """Labels follow row ids. The caller holds the write lock."""
    return f"{prefix}{(session.scalar(select(func.max(table.id))) or 0) + 1:03}"


def normal_label(text: str, prefix: str) -> str:
    """H001 for h1, and EXP-001 for exp1."""
    found = re.fullmatch(rf"{prefix.rstrip('-')}-?0*([0-9]{{1,9}})", text.strip(), re.IGNORECASE)
    return f"{prefix}{int(found[1]):03}" if found else text.encode(errors="replace").decode()
