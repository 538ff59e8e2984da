"""Whether a rule speaks of a commit's message, or of a pull request's title or description."""

from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import position
from hypodb.checks.compiler.text import cut, has, rx

SAYS_COMMIT = (
    r"\bcommit[ -](?:messages?|msgs?|subjects?|titles?|summar|headers?|headlines?|bod|descriptions?|lines?|prefix"
    r"|format|types?|style|trailers?|logs?|history)"
    r"|\bcommits\b|\b(?:every|each|the|a|your|any|of) commit\b|\bsubject lines?\b|co-?authored?\b"
    r"|signed-off-by|\bgenerated with (?:\[?claude|codex)|\bgit commit (?:-s|--signoff)$|--signoff\b.* to git commit"
    r"|^(?:never )?(?:add |include )?(?:any )?ai attribution"
    r"|conventional[ -]?commit|angular commit|subject from the body|^(?:always )?commit (?:with|in)\b"
    r"|^sign[ -]off(?:$| (?:on )?(?:all|every|each|your|with)\b)"
)
_TITLE = (
    r"\b(?:(?:pr|pull[ -]request)s? titles?|titles? (?:of|for) (?:the |a |your )?(?:pr|pull request)s?"
    r"|^title (?:your |the )?(?:prs|pull requests))\b"
)
_DESCRIPTION = r"^(?:prs?|pull requests?) (?:descriptions?|bod(?:y|ies))$"


def part_of_a_request(clause: Clause, rule: list[Clause]) -> str:
    """As a label, where the rest of the rule or a heading shows that the clause is about one."""
    if has(_DESCRIPTION, rule[0].label) and not has(r"commit|title", clause.words):
        return rule[0].label
    return "pr title" if _is_about_titles(clause, rule[: position(clause, rule)]) else ""


def said_of_commits(clause: Clause) -> str:
    """The words of a clause about a pull request, as if they were about a commit's message."""
    if has(_TITLE, clause.label) or (clause.label == "title" and has(r"\b(?:pr|pull request)", clause.topic)):
        return f"commit subject {clause.words.removeprefix('title ')}"
    if has(_TITLE, clause.words):
        return rx(_TITLE).sub("commit subject", clause.words)
    of_credit = has(r"\b(?:prs?|pull requests?)(?: descriptions?| bod\w+)?$", clause.words)
    of_credit = of_credit and has("generated with|attribution", clause.plain)
    is_a_ban = clause.negative and (of_credit or has(_DESCRIPTION, clause.label))
    return f"{clause.words} in commit messages" if is_a_ban else ""


def _is_about_titles(clause: Clause, earlier: list[Clause]) -> bool:
    """Conventional Commits may be asked of a pull request's title, and then says nothing of commits."""
    if any(span.startswith("gh pr create") for span in clause.spans):
        return "conventional commit" in clause.words
    if has(r"^title(?: format)?$", clause.label) and has(r"\b(?:prs?|pull requests?)\b", clause.topic):
        return "commit" not in clause.topic
    if has(r"^title\b", clause.words) and has(r"\b(?:prs?|pull requests?)\b", clause.heading):
        return "commit" not in clause.heading
    says_commit = has(SAYS_COMMIT, cut(r"conventional[ -]?commits?(?: \w+)?|\bas commit messages", clause.plain))
    follows_one = any(has(_TITLE, one.words) and not has(r"\bcommit", one.words) for one in earlier)
    return not says_commit and (follows_one or _stands_under_titles(clause, earlier))


def _stands_under_titles(clause: Clause, earlier: list[Clause]) -> bool:
    if has(r"^(?:prs?|pull requests?)$", clause.label):
        return any(has(r"\btitles?\b", one.words) for one in (*earlier, clause))
    of_requests = has(r"\b(?:prs?|pull[ -]requests?)\b", clause.topic) and not has("commit", clause.label)
    if has(r"\| (?:pr|pull[ -]request) titles? (?:must|should) (?!.*(?<!conventional )commit)", clause.topic):
        return True
    # A heading that names both leaves a bare "Title" to the commit.
    of_requests = of_requests and not (clause.heading.startswith("title") and "commit" in clause.topic)
    return of_requests and has(
        r"^(?:(?:pr|pull[ -]request) )?titles?(?: format| conventions?| and scopes?)?$", clause.heading
    )
