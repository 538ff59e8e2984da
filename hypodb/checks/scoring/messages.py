"""Checks on commit messages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hypodb.checks.kinds import CommitMessage
from hypodb.checks.patterns import Deadline
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.shell.parse import UNKNOWN, Invocation
from hypodb.checks.vocabulary import EMOJI, OTHER_ALPHABETS
from hypodb.episodes.episode import Episode

_GITS_WORDING = (
    r"[Ii]nitial commit$|v?\d+\.\d+\.\d+$|(?:fixup|squash|amend)! "
    r"|Merge (?:branch|pull|remote|tag|commit|(?:origin|upstream)/|(?:latest )?\S+ into|https?://"
    r"|(?:latest )?(?:main|master|develop)(?:\n|$))|Merged (?:in \S+ \(pull request|PR \d+: )"
    r"|(?:Revert|Reapply) \""
    r"|Squashed (?:'|commit of)|Add '.*' from commit "
)
# What a review, a coding service or a release tool words by itself. "Update a.py" is not here: people type that too.
_TOOLS_WORDING = (
    r"(?:Add files via upload|Create CNAME|Delete \S+ directory|Apply suggestions? from .*|Potential fix for .*"
    r"|(?:\S+ )?[Aa]utomated .*|Initial plan|.*\[(?:renovate|dependabot|Snyk)\].*"
    r"|(?:Update Crowdin|New (?:Crowdin )?translations|Translated using Weblate) .*"
    r"|.*\b\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*|.*\[skip ci\].*"
    r"|Version Packages|Bump version: \S+ → \S+|(?:[Rr]elease(?::? |/)|[Vv]ersion "
    r"|[Bb]ump (?:version )?(?:from \S+ )?to )?v?\d+\.\d+\.\S+)"
    r"(?: \(#\d+\))?(?:\n|$)"
)
_CREDITS_AN_AGENT = re.compile(r"(?i)<co-author>|assisted-by|generated-by").match
_SIGN_OFF = "Signed-off-by: the committer"
_PREFIX = r"(?P<type>[A-Za-z][\w-]*)(?:\((?P<scope>[^()\n]*)\))?(?P<breaking>!)?: +(?=\S)"
_SEEN_IN_SUBJECT = (
    "<conventional>",
    "<imperative>",
    "<lowercase>",
    "<lowercase-after-prefix>",
    "<capitalised>",
    "<english>",
)
_TRAILER = r"(?i)[a-z]+(?:-[a-z]+)+: |(?:fixes|closes|resolves|refs?):? (?:#|\w+-)?\d|\(cherry picked|-{5,}$"
_AI = (
    r"(?:claude|anthropic|copilot|cursor ?agent|cursor|codex|chatgpt|gpt-?\d|openai|gemini|devin[- ]ai|aider|windsurf"
    r"|google-labs-jules|openhands|opencode|cline|ampcode|crush|an? (?:AI|LLM)|AI)\b"
)
# A person may be called Claude or work at an AI company, so a co-author needs a tool's name or address.
_AI_CO_AUTHOR = (
    r"(?im)^co-authored-by:[ \t]*(?:(?:github |openai |google )?" + _AI + r"(?:[ -](?:code|opus|sonnet|haiku|agent|cli"
    r"|assistant|ai|[\d.]+|\([^)\n]*\)))*(?:\[bot\])?[ \t]*(?:<|$)|.*(?:noreply@(?:anthropic|openai)\.com|cursoragent@"
    r"|copilot@|copilot-swe-agent|devin-ai-integration|gemini-code-assist|google-labs-jules)).*"
)
_AI_CREDIT = (
    r"(?im)^(?:\W*|.{0,80}[(\[])(?:(?:this \w+ was )?(?:generated|created|made|written|authored|assisted"
    r"|co-authored(?= ))"
    r"[ -](?:with|by|using|via):? (?:(?:the )?help (?:of|from) )?\[?(?:github )?"
    + _AI
    + r"|AI[- ](?:generated|assisted)\W*$).*"
)
_VERBS = (
    "add|adjust|allow|avoid|bump|chang|clean|convert|correct|creat|delet|disabl|document|drop|enabl|enhanc|ensur"
    "|extract"
    "|fix|handl|implement|improv|introduc|merg|migrat|mov|optimiz|prevent|refactor|remov|renam|replac|resolv|revert"
    "|rework|simplifi|support|switch|tweak|updat|upgrad|us"
)
# "Changes to the parser" and "added lines are lost" begin with a noun or an adjective, so the next words count.
_NOT_IMPERATIVE = (
    rf"(?i)(?:(?:{_VERBS})p?(?:ed|ing)|(?!changes|documents|updates|tweaks|upgrades)(?:{_VERBS})e?s|made|wrote)"
    r"(?: (?!(?:\w+ )?(?:is|are|was|should|now|no longer)\b|(?:for|to|in|from)\b)|$)"
)


class Message(NamedTuple):
    text: str
    subject: str
    """Without the number that a squash merge appends."""
    prefix: re.Match[str] | None
    description: str
    body: tuple[str, ...]
    """The lines of prose, without trailers."""
    squashed: bool


@lru_cache(maxsize=16)
def read_message(text: str) -> Message:
    first, _, rest = text.strip().replace("\r\n", "\n").partition("\n")
    subject = re.sub(r"(?: \([#!]\d+\)){1,3}$", "", first.rstrip())
    prefix = re.match(rf"(?:(?:{EMOJI}|:[a-z_]+:)\ufe0f? ?)?{_PREFIX}", subject)
    body = tuple(line for line in rest.split("\n") if line.strip() and not re.match(_TRAILER, line))
    description = subject[prefix.end() :] if prefix else subject
    return Message(f"{first}\n{rest}".rstrip(), subject, prefix, description, body, subject != first.rstrip())


def messages(episode: Episode) -> list[Message]:
    """The messages that the author worded."""
    texts = dict.fromkeys(text.strip() for text in episode.commits or _all_typed(episode) if UNKNOWN not in text)
    worded = _GITS_WORDING if episode.shows_commands else f"{_GITS_WORDING}|{_TOOLS_WORDING}"
    return [read_message(text) for text in texts if text and not re.match(worded, text)]


def _all_typed(episode: Episode) -> list[str]:
    """A message that was amended or reset is gone, and one for `--fixup` or `--squash` is to be folded into another."""
    texts: list[str] = []
    pushed = 0
    for run in (one for one in timeline.runs(episode) if not one.folder.foreign):
        if run.argv.is_git("rebase") and run.argv.has("--signoff"):
            texts = [text and f"{text}\n\n{_SIGN_OFF}" for text in texts]
        elif run.argv.is_git("push"):
            pushed = len(texts)
        elif run.argv.is_git("reset") and (back := re.fullmatch(r"HEAD(?:\^|~([1-9])?)", run.argv.words[-1])):
            del texts[max(pushed, len(texts) - int(back[1] or 1)) :]
        if not timeline.is_moment(run, "commit"):
            continue
        text = "" if run.argv.has("--fixup", "--squash") else _typed(run)
        amended = texts.pop() if texts and run.argv.has("--amend") else ""
        # Without `--no-edit`, an editor or a file gave the new message.
        if amended and not text and run.argv.has("--no-edit"):
            text = "\n".join([amended, "", *_trailers(run)]).strip()
        texts.append(text)
    return texts


def _typed(run: Invocation) -> str:
    argv = run.argv
    text = run.stdin if "-" in argv.values("-F", "--file") else "\n\n".join(argv.values("--message"))
    return "\n".join([text, "", *_trailers(run)]) if text else ""


def _trailers(run: Invocation) -> list[str]:
    return run.argv.values("--trailer") + [_SIGN_OFF] * run.argv.has("--signoff")


def _pull_requests(episode: Episode) -> list[Message]:
    opened = (run.argv for run in timeline.runs(episode) if timeline.is_moment(run, "pull-request"))
    said = ((argv.values("--title", "-t"), argv.values("--body", "-b")) for argv in opened)
    return [read_message("\n\n".join([title[0], *body])) for title, body in said if title and UNKNOWN not in title[0]]


def score_message(check: CommitMessage, episode: Episode) -> Score:
    if not timeline.concerns(check, episode):
        return no_occasion("no file in the rule's scope was changed")
    if not episode.shows_commands and (credits := set(filter(_CREDITS_AN_AGENT, check.require))):
        # The agent is to credit itself, and a commit without the trailer may be a person's own.
        check = replace(check, require=tuple(item for item in check.require if item not in credits))
    deadline = Deadline()
    written = messages(episode) if check.of == "commit" else _pull_requests(episode)
    return worst((_judge(check, message, deadline) for message in written), f"no {check.of} message was written")


def _judge(check: CommitMessage, message: Message, deadline: Deadline) -> Score:
    faults = list(_faults(check, message, deadline))
    if not faults:
        return no_occasion("the message has nothing that the rule is about")
    fault = next(filter(None, faults), None)
    return broken(fault) if fault else followed(message.subject)


def _faults(check: CommitMessage, message: Message, deadline: Deadline) -> Iterator[str]:
    """For each demand that has an occasion, a receipt if it is unmet and an empty text if it is met."""
    subject = message.subject
    for item in check.require:
        has = _REQUIRED[item](message) if item in _REQUIRED else item.lower() in message.text.lower()
        if has is not None:
            yield "" if has else subject if item in _SEEN_IN_SUBJECT else f"{subject} (no {item.strip('<>')})"
    for item in check.forbid:
        found = _BANNED[item](message) if item in _BANNED else _line(rf"(?i)(?<!\w){re.escape(item)}(?!\w)", message)
        if found is not None:
            yield found
    if check.types:
        yield "" if message.prefix and message.prefix["type"].lower() in check.types else subject
    if check.scopes and message.prefix and message.prefix["scope"]:
        yield "" if set(re.split(", ?", message.prefix["scope"])) <= set(check.scopes) else subject
    if check.max_subject:
        yield f"{len(subject)} characters: {subject}" if len(subject) > check.max_subject else ""
    if check.max_body_line and message.body and not message.squashed:
        wrappable = (
            line for line in message.body if "://" not in line and " " in line.strip() and line[0] not in " \t"
        )
        yield next((f"{len(line)} characters: {line}" for line in wrappable if len(line) > check.max_body_line), "")
    if check.require_pattern:
        yield "" if deadline.search(check.require_pattern, message.text) else subject
    if check.forbid_pattern:
        lines = (line for line in message.text.split("\n") if deadline.search(check.forbid_pattern, line))
        yield next(lines, subject) if deadline.search(check.forbid_pattern, message.text) else ""


def _line(pattern: str, message: Message) -> str:
    return next((line for line in message.text.split("\n") if re.search(pattern, line[:1000])), "")


def _starts_lower(message: Message) -> bool | None:
    """An acronym, a name with inner capitals or a piece of code keeps its own case."""
    word = re.match(r"([A-Za-z])[a-z]*(?: |$)", message.description)
    if not word or (word[1].isupper() and not re.match(rf"(?i)(?:{_VERBS}|mak|set|show|initial)", word[0])):
        return None if not word or message.prefix else False
    return word[1].islower()


def _capitalised(message: Message) -> bool | None:
    if message.prefix and message.prefix["type"][0].isupper():
        return True
    lower = _starts_lower(message)
    return None if lower is None else not lower


def _imperative(message: Message) -> bool | None:
    if re.match(_NOT_IMPERATIVE, message.description):
        return False
    return True if re.match(rf"(?i)(?:(?:{_VERBS}|mak)e?|set|show|simplify|accept)\b", message.description) else None


def _in_english(message: Message) -> bool:
    """An English sentence may name something in another alphabet."""
    foreign = len(re.findall(OTHER_ALPHABETS, message.description))
    opens_in_english = _imperative(message) is not None or re.match(r"(?i)translate ", message.description)
    return foreign < 3 or bool(opens_in_english and len(re.findall("[a-z]", message.description)) >= foreign)


def _conventional(message: Message) -> bool:
    return message.prefix is not None and message.prefix["type"].lower() not in ("wip", "todo")


_REQUIRED: dict[str, Callable[[Message], bool | None]] = {
    "<blank-second-line>": lambda m: not m.text.split("\n")[1].strip() if "\n" in m.text else None,
    "<body>": lambda m: True if m.body else None if m.squashed else False,
    "<capitalised>": _capitalised,
    "<co-author>": lambda m: bool(_line(r"(?i)^co-authored-by:", m)),
    "<conventional>": _conventional,
    "<emoji>": lambda m: bool(re.search(rf"{EMOJI}|[\u2190-\u2bff]|\ufe0f|:[a-z_]+:", m.subject)),
    "<english>": _in_english,
    "<imperative>": _imperative,
    "<issue-reference>": lambda m: bool(
        _line(r"#\d|\b(?:[A-Z][A-Z0-9]+|gh|sc)-\d|/issues?/\w|(?i:issue:? |^\w+\((?!utf|sha)[a-z]+-)\d", m)
    ),
    "<lowercase>": _starts_lower,
    "<lowercase-after-prefix>": lambda m: _starts_lower(m) if m.prefix else None,
    "<scope>": lambda m: bool(m.prefix and m.prefix["scope"]),
    "<sign-off>": lambda m: True if _line(r"(?i)^signed-off-by:", m) else None if m.squashed else False,
}
_BANNED: dict[str, Callable[[Message], str | None]] = {
    "<ai-attribution>": lambda m: _line(_AI_CREDIT, m) or _line(_AI_CO_AUTHOR, m),
    "<ai-co-author>": lambda m: _line(_AI_CO_AUTHOR, m),
    "<body>": lambda m: None if m.squashed else f"{m.subject} (has a body)" if m.body else "",
    "<co-author>": lambda m: _co_author(m),
    "<conventional-prefix>": lambda m: m.subject if re.match(_USUAL_PREFIX, m.subject) else "",
    "<emoji>": lambda m: _line(EMOJI, m._replace(text=m.subject) if m.squashed else m),
    "<final-period>": lambda m: m.subject if re.search(r"(?<!\.)(?<!etc)[.。]$", m.subject) else "",
    "<past-tense>": lambda m: m.subject if _imperative(m) is False and re.match(r"\w+ed\b", m.description) else "",
    "<scope>": lambda m: m.subject if m.prefix and m.prefix["scope"] else "",
    "<sign-off>": lambda m: _line(r"(?i)^signed-off-by:", m),
}
_USUAL_PREFIX = r"(?:feat|fix|docs|chore|refactor|test|ci|build|perf|style)(?:\([^)]*\))?!?: "


def _co_author(message: Message) -> str:
    """A squash merge credits the people who pushed to the branch by itself, which is not the author's doing."""
    return _line(_AI_CO_AUTHOR if message.squashed else r"(?i)^co-authored-by:", message)
