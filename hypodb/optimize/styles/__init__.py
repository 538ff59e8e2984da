"""The four styles' logs, progress lines and summaries. Each is rendered from the store."""

import re
import unicodedata
from datetime import datetime

from hypodb.optimize.styles.autoimprove import Autoimprove
from hypodb.optimize.styles.branch import Branch
from hypodb.optimize.styles.iterate import Iterate
from hypodb.optimize.styles.plan import Plan
from hypodb.optimize.styles.style import Words
from hypodb.store.optimize_records import Run

_STYLES: dict[str, Words] = {"branch": Branch(), "autoimprove": Autoimprove(), "iterate": Iterate(), "plan": Plan()}


def by_name(style: str) -> Words:
    return _STYLES[style]


def of(run: Run) -> Words:
    return by_name(run.brief.style)


def slug(goal: str) -> str:
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", goal).encode("ascii", "ignore").decode().lower())
    return "-".join(words[:6])[:48].rstrip("-") or "run"


def run_name(goal: str, started: datetime) -> str:
    return f"{slug(goal)}-{started:%Y%m%d-%H%M%S}"
