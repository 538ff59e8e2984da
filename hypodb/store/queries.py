"""Pieces that several queries share."""

import re
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.store.models.base import Logged
from hypodb.text import printable


def newest_ids(table: type[Logged], owner: InstrumentedAttribute[Any]) -> Select[Any]:
    """The id of each owner's current row."""
    return select(func.max(table.id)).group_by(owner)


def next_number(session: Session, column: InstrumentedAttribute[Any]) -> int:
    """The caller holds the write lock."""
    return (session.scalar(select(func.max(column))) or 0) + 1


def spellings(column: InstrumentedAttribute[str], text: str, prefix: str) -> list[ColumnElement[bool]]:
    """Ways to match an id as it was typed, closest first. An imported id can be of any form, such as EXP-7."""
    typed = printable(text.strip())
    return [column == typed, column == normal_label(typed, prefix), func.lower(column) == typed.lower()]


def normal_label(text: str, prefix: str) -> str:
    """H001 for h1, and EXP-001 for exp1."""
    found = re.fullmatch(rf"{prefix.rstrip('-')}-?0*([0-9]{{1,9}})", text.strip(), re.IGNORECASE)
    return f"{prefix}{int(found[1]):03}" if found else text.encode(errors="replace").decode()
