"""Scores are kept in batches. Those kept one to a row are dropped, and the next run scores history again."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_table("scans")
    op.drop_table("scores")
    op.create_table(
        "usual_scores",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("scores", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_usual_scores")),
    )
    op.create_table(
        "scores",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("scorer_id", sa.Integer(), nullable=False),
        sa.Column("episodes", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("scores", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("usual_id", sa.Integer(), nullable=True),
        sa.Column("unusual", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["scorer_id"], ["scorers.id"], name=op.f("fk_scores_scorer_id")),
        sa.ForeignKeyConstraint(["usual_id"], ["usual_scores.id"], name=op.f("fk_scores_usual_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_scores")),
    )
    op.create_index(op.f("ix_scores_scorer_id"), "scores", ["scorer_id"], unique=False)
