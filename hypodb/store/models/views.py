"""What each checkout of a shared store sees."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Base, Id


class ViewRow(Base):
    """The revision and the placement that are current in one checkout."""

    __tablename__ = "views"
    __table_args__ = (Index(None, "hypothesis_id", "checkout"),)
    id: Mapped[Id]
    hypothesis_id: Mapped[int] = mapped_column(ForeignKey("hypotheses.id"))
    checkout: Mapped[str]
    revision_id: Mapped[int] = mapped_column(ForeignKey("revisions.id"))
    placement_id: Mapped[int] = mapped_column(ForeignKey("placements.id"))
