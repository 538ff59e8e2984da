"""Opening balances, imported rows, and what agentdb keeps with a learning or an event."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("learnings", sa.Column("label", sa.Text()))
    op.add_column("learnings", sa.Column("visibility", sa.Text(), nullable=False, server_default="agent"))
    op.add_column("learnings", sa.Column("sensitivity", sa.Text(), nullable=False, server_default="low"))
    op.add_column("learnings", sa.Column("archived", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("events", sa.Column("duration_ms", sa.BigInteger()))
    op.add_column("events", sa.Column("agent", sa.Text()))
    op.add_column("events", sa.Column("session_id", sa.Text()))
    op.create_table(
        "balances",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("revision_id", sa.Integer(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("evidence_for", sa.Integer(), nullable=False),
        sa.Column("evidence_against", sa.Integer(), nullable=False),
        sa.Column("tested", sa.Boolean(), nullable=False),
        sa.Column("includes", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["revision_id"], ["revisions.id"], name="fk_balances_revision_id"),
        sa.PrimaryKeyConstraint("id", name="pk_balances"),
    )
    op.create_index("ix_balances_revision_id", "balances", ["revision_id"])
    op.create_table(
        "imported_rows",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_table", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imported_rows"),
    )
