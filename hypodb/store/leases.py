"""Claims on paid work, so that two processes never do the same piece. A claim that is not renewed expires."""

import hashlib
import os
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from hypodb.store.connection import database_time
from hypodb.store.models.trials import LeaseRow

LEASE_SECONDS = 300
RENEW_SECONDS = 30


def new_holder() -> str:
    return f"{_machine()} {os.getpid()} {uuid.uuid4().hex}"


def take(session: Session, holder: str, subject: str) -> bool:
    """Claim a subject, or renew the claim, unless another holds it. The caller holds the write lock."""
    now, row = database_time(session), session.get(LeaseRow, subject)
    if row is None:
        session.add(row := LeaseRow(subject=subject))
    elif row.holder != holder and _stands(row, now):
        return False
    row.holder, row.expires_at = holder, now + LEASE_SECONDS
    return True


def renew(session: Session, holder: str) -> None:
    expires_at = database_time(session) + LEASE_SECONDS
    session.execute(update(LeaseRow).filter_by(holder=holder).values(expires_at=expires_at))


def release(session: Session, holder: str) -> None:
    """Give up the holder's claims, and clear away those that have lapsed."""
    now = database_time(session)
    gone = {row.holder for row in session.scalars(select(LeaseRow)) if not _stands(row, now)}
    session.execute(delete(LeaseRow).where(LeaseRow.holder.in_([holder, *gone])))


def standing_holders(session: Session) -> set[str]:
    now = database_time(session)
    return {row.holder for row in session.scalars(select(LeaseRow)) if _stands(row, now)}


def _stands(row: LeaseRow, now: float) -> bool:
    machine, pid, _ = row.holder.split()
    return row.expires_at > now and not (machine == _machine() and _is_dead(int(pid)))


def _is_dead(pid: int) -> bool:
    with suppress(psutil.Error):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return not psutil.pid_exists(pid)


@cache
def _machine() -> str:
    """Where a process id means the same. Containers can share a host's name and not its processes."""
    marks = [os.uname().nodename]
    try:
        marks += [Path("/proc/sys/kernel/random/boot_id").read_text(), str(Path("/proc/self/ns/pid").readlink())]
    except OSError:
        marks.append(str(uuid.getnode()))
    return hashlib.sha256(repr(marks).encode()).hexdigest()[:16]
