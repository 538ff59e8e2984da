"""Gathering the page."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from hypodb import __version__
from hypodb.methods.batches import brief
from hypodb.report import gists, phrases
from hypodb.report.html import marks, progress
from hypodb.report.html.advice import Proposed, advise
from hypodb.report.html.chains import chains_of
from hypodb.report.html.drift import as_seeded, matters
from hypodb.report.html.folding import stretches
from hypodb.report.html.listing import Listing, Place, listing_of
from hypodb.report.html.marks import Mark
from hypodb.report.html.overview import overview_of
from hypodb.report.html.rendering import render, stylesheet
from hypodb.report.privacy import private_paths, without_private
from hypodb.report.review import Review
from hypodb.report.summary import next_step
from hypodb.rules.seeding import Seeding, Survey, plan_seeding
from hypodb.store.optimize import list_runs
from hypodb.store.records import Presence
from hypodb.workspace.project import Project

_HELPERS = {
    "phrases": phrases,
    "gists": gists,
    "progress": progress,
    "brief": brief,
    "basis_of": marks.basis_of,
    "counted": marks.counted,
    "stretches": stretches,
}
_OPEN_FILES = 2
_STYLES = ("theme.css", "page.css", "marks.css", "progress.css")


class Page(NamedTuple):
    html: str
    left_out: Sequence[str]
    """The private files that it does not show."""


def render_page(
    project: Project,
    session: Session,
    survey: Survey,
    review: Review,
    proposals: Mapping[str, Proposed],
    *,
    include_private: bool = False,
) -> Page:
    seeding = plan_seeding(survey, [one.hypothesis for one in review.dossiers])
    whole = Review(as_seeded(review.dossiers, seeding, project.config.prior), review.notes, review.files)
    private = set() if include_private else private_paths(project, survey.catalog.files, whole.dossiers)
    shown = without_private(whole, private)
    marked = {one.hypothesis.id: marks.mark_of(one) for one in shown.dossiers}
    listings = _listings(project, shown, seeding, marked)
    left_out = [file.path for file in whole.files if file.path in private]
    style = stylesheet(*_STYLES)
    html = render(
        "page.html",
        **_HELPERS,
        **_heading(project),
        rules=shown.in_force,
        marks=marked,
        overview=overview_of(session, shown, marked),
        style=style,
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        drift=str(seeding) if matters(seeding) else "",
        private_files=len(left_out),
        private_rules=len(whole.in_force) - len(shown.in_force),
        heaps=advise(shown.in_force, proposals, private),
        listings=listings,
        opened=_opened(listings),
        next_step=next_step(shown, agent_named=False),
        anchors=_anchors(listings),
        notes=shown.notes,
        chains=chains_of(session, shown.dossiers, private),
        runs=list_runs(session),
    )
    return Page(html, left_out)


def _heading(project: Project) -> dict[str, Any]:
    return {"name": project.root.name, "head": project.head(), "now": datetime.now(UTC), "version": __version__}


def _listings(project: Project, review: Review, seeding: Seeding, marked: Mapping[str, Mark]) -> list[Listing]:
    places: dict[Place, Mark] = {
        (source.path, source.line, source.text): marks.NEW for _, _, sources in seeding.new for source in sources
    }
    for hypothesis in (one.hypothesis for one in review.dossiers):
        if hypothesis.presence is Presence.IN_FILE:
            places |= {(one.path, one.line, one.text): marked[hypothesis.id] for one in hypothesis.sources}
    return [listing_of(project.root, file, places) for file in review.files]


def _opened(listings: Sequence[Listing]) -> list[Listing]:
    """The few files that start unfolded: those with the most to see, or else the first that holds a rule."""
    telling = sorted(
        listings, key=lambda one: (-sum(mark.tested and not mark.quiet for mark in one.marks), -one.evidence)
    )
    return [one for one in telling[:_OPEN_FILES] if one.evidence] or [one for one in listings if one.marks][:1]


def _anchors(listings: Sequence[Listing]) -> dict[tuple[str, int], str]:
    """Paths stay out of ids and links, so nothing of a user's is ever read as an address."""
    return {
        (listing.file.path, line.number): f"file-{number}-{line.number}"
        for number, listing in enumerate(listings, 1)
        for line in listing.lines
        if line.starts_rule
    }
