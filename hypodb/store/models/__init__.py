"""The tables. Rows are only ever added: where something can change, the row with the highest id is current."""

from sqlalchemy import MetaData


def all_tables() -> MetaData:
    """A command imports only the models that it needs, since each costs start-up time. This imports them all."""
    from hypodb.store.models import base, decisions, history, hypotheses, imports, journal, optimize, trials, views  # noqa: F401

    return base.Base.metadata
