"""The Markdown report and export."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from sqlalchemy.orm import Session

from hypodb.belief.gate import Finding
from hypodb.methods.history.reading import Breach
from hypodb.report import phrases
from hypodb.report.dossier import Dossier, Untested, by_breach
from hypodb.report.privacy import altered, without_private
from hypodb.report.review import Review
from hypodb.store.journal import Learning, list_learnings
from hypodb.store.records import Hypothesis, Presence
from hypodb.text import count, one_line, redact

_VIOLATIONS_SHOWN = 5
CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(.{1,500}?)(?<!`)\1(?!`)")
_MARKUP = re.compile(r"[\\`*\[\]<>&~$]|(?<!\w)_|_(?!\w)|^[#+-]|(?<=^\d)[.)](?!\S)")


def escape(text: str) -> str:
    """Someone's text as one inline run. Its code spans stay, and nothing else in it is markup."""
    text, pieces, done = redact(one_line(text)), [], 0
    for span in CODE_SPAN.finditer(text):
        pieces += [_MARKUP.sub(r"\\\g<0>", text[done : span.start()]), span[0]]
        done = span.end()
    return "".join([*pieces, _MARKUP.sub(r"\\\g<0>", text[done:])])


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield "| " + " | ".join(header) + " |"
    yield "|" + "---|" * len(header)
    for row in rows:
        yield "| " + " | ".join(escape(str(cell)).replace("|", "\\|") for cell in row) + " |"
    yield ""


def render_table(hypotheses: Iterable[Hypothesis]) -> str:
    header = ("ID", "Rule", "Source", "Domain", "Status", "Confidence", "For", "Against", "Experiments", "Finding")
    rows = (
        (
            *(one.id, one.statement, phrases.where(one), one.claim.domain, one.standing.status),
            *(f"{one.standing.confidence:.3f}", one.standing.evidence_for, one.standing.evidence_against),
            *(one.experiments, phrases.finding_label(one)),
        )
        for one in hypotheses
    )
    return "\n".join(table(header, rows))


def render_report(session: Session, whole: Review, private: Collection[str] = ()) -> str:
    """`private` names the files to leave out, with all that comes only from them."""
    review = without_private(whole, private)
    dossiers, learnings = review.in_force, list_learnings(session, not_of=altered(whole, review))
    broken = by_breach(dossiers)
    judged = Counter(dossier.judgement for dossier in dossiers)
    lines = [
        "# Experiment report",
        "",
        f"{count(len(dossiers), 'rule')}: {', '.join(f'{n} {name}' for name, n in judged.most_common()) or 'none'}.",
        "",
        "*Helps* means that a rule is followed more when it is present, not that the work is better, unless an outcome "
        f"trial says so. History is correlational; trials are controlled. {phrases.INTERVALS}",
        "",
        *_left_out(whole, review),
        *_section("Proposals", _proposals(dossiers)),
        *_section("Rules being broken", _broken([*broken[Breach.NOW], *broken[Breach.EARLIER]])),
        *_section("Rules possibly broken", _broken(broken[Breach.POSSIBLE])),
        *_section("Rules that changed behaviour", _changed(dossiers)),
        *_section("Notes, not evidence", _notes(review)),
        *_section("Evidence by domain", _evidence(dossiers, learnings)),
        *_section("Untested rules", _untested(review)),
        *_section("Rules no longer in force", _retired(review.dossiers)),
    ]
    return "\n".join(lines).rstrip() + "\n"


def _left_out(whole: Review, shown: Review) -> Iterator[str]:
    files, rules = len(whole.files) - len(shown.files), len(whole.in_force) - len(shown.in_force)
    if files or rules:
        amount = f"{count(files, 'file')} and {count(rules, 'rule')}"
        yield from (f"Left out as private: {amount}. `hypodb report --include-private` prints them.", "")


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return [f"## {title}", "", *body] if body else []


def _bullets(lines: Iterable[str], indent: str = "") -> list[str]:
    return [f"{indent}- {escape(line)}" for line in lines]


def _proposals(dossiers: Sequence[Dossier]) -> Iterator[str]:
    waiting = [dossier for dossier in dossiers if dossier.action]
    for dossier in waiting:
        yield f"- **{dossier.proposal.capitalize()} {dossier.hypothesis.id}**: {escape(dossier.hypothesis.statement)}"
        yield from _bullets([*phrases.grounds(dossier), *phrases.promotion(dossier, dossier.rung)], "  ")
    if waiting:
        yield from ("", "Nothing changes until a person answers `hypodb evolve`.", "")


def _broken(dossiers: Sequence[Dossier]) -> Iterator[str]:
    rows = [
        (
            *(
                dossier.hypothesis.id,
                dossier.hypothesis.statement + (" (model-made check)" if dossier.hypothesis.model_made else ""),
            ),
            phrases.rate(reading.recent.broken, reading.recent.total),
            phrases.rate(reading.since.broken, reading.since.total),
            phrases.culprits(reading.since.broken, reading.agents.broken),
            phrases.violation(reading.witness),
        )
        for dossier in dossiers
        if (reading := dossier.reading)
    ]
    if rows:
        yield from table(("ID", "Rule", "Broken lately", "Broken since the rule", "By whom", "Newest violation"), rows)


def _changed(dossiers: Sequence[Dossier]) -> Iterator[str]:
    helping = [dossier for dossier in dossiers if dossier.finding is Finding.HELPS]
    for dossier in helping:
        yield f"- **{dossier.hypothesis.id}** {escape(dossier.hypothesis.statement)}"
        yield from _bullets(phrases.grounds(dossier), "  ")
    if helping:
        yield ""


def _notes(review: Review) -> Iterator[str]:
    for note in review.notes:
        yield from _bullets([note.text])
        yield from _bullets(dict.fromkeys(rule.statement for rule in note.rules), "  ")
    if review.files:
        rows = ((file.path, file.rules, f"{file.tokens:,}", file.loaded) for file in review.files)
        yield from ([""] if review.notes else [])
        yield from table(("File", "Rules", "Approximate tokens", "Loaded"), rows)


def _evidence(dossiers: Sequence[Dossier], learnings: Sequence[Learning]) -> Iterator[str]:
    tested = [dossier for dossier in dossiers if dossier.untested is None]
    for domain in sorted({dossier.hypothesis.claim.domain for dossier in tested}):
        yield from (f"### {escape(domain.capitalize())}", "")
        if learned := [f"Learning ({one.type}): {one.insight}" for one in learnings if one.domain == domain]:
            yield from (*_bullets(dict.fromkeys(learned)), "")
        for dossier in tested:
            if dossier.hypothesis.claim.domain == domain:
                yield from _one_rule(dossier)


def _one_rule(dossier: Dossier) -> Iterator[str]:
    hypothesis, reading = dossier.hypothesis, dossier.reading
    yield from (f"**{hypothesis.id}** {escape(hypothesis.statement)}", "")
    yield from _bullets(
        [
            f"Source: {phrases.where(hypothesis)}"
            + (f"; a rewording of {hypothesis.parent}" if hypothesis.parent else ""),
            f"Judged {dossier.judgement}, at confidence {hypothesis.standing.confidence:.3f} after "
            f"{count(hypothesis.experiments, 'experiment')}. Finding {phrases.finding_of(hypothesis)}.",
            f"Check: {phrases.check_of(hypothesis.claim)}",
            *phrases.opening_balance(dossier),
            *phrases.trials(dossier),
            *([f"Born: {phrases.birth(reading)}", " ".join(phrases.adherence(reading))] if reading else []),
            *phrases.history(dossier),
            *(f"{one.id}, {one.verdict}, by a person: {one.evidence}" for one in dossier.experiments if one.by_person),
        ]
    )
    if reading and reading.violations:
        yield f"- Newest violations (`hypodb hypothesis show {hypothesis.id}` has more):"
        yield from _bullets(map(phrases.violation, reading.violations[:_VIOLATIONS_SHOWN]), "  ")
    yield ""


def _untested(review: Review) -> Iterator[str]:
    for reason in Untested:
        group = [dossier.hypothesis for dossier in review.in_force if dossier.untested is reason]
        if not group:
            continue
        yield from (f"### {count(len(group), 'rule')}: {phrases.UNTESTED[reason]}", "", "To test one:", "", "```")
        yield from (*phrases.ways_to_test(group[0], reason), "```", "")
        rows = ((one.id, one.statement, phrases.where(one), review.held_back.get(one.id, "")) for one in group)
        columns = 4 if any(one.id in review.held_back for one in group) else 3
        yield from table(("ID", "Rule", "Source", "Not in trials")[:columns], (row[:columns] for row in rows))


def _retired(dossiers: Sequence[Dossier]) -> Iterator[str]:
    retired = [one.hypothesis for one in dossiers if not one.hypothesis.active]
    if retired := [one for one in retired if one.presence is not Presence.NOT_A_RULE]:
        rows = (
            (one.id, one.statement, phrases.where(one), one.standing.status, phrases.finding_label(one))
            for one in retired
        )
        yield from table(("ID", "Rule", "Source", "Status", "Finding"), rows)
