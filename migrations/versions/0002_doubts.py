"""A stored score may hold a doubt.

It lies inside JSON and has a default, so no table changes. The revision keeps out releases that cannot read it.
"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
