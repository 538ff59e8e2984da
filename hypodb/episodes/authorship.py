"""Who made a commit: a person, a coding agent, or a dependency or CI bot."""

import re
from functools import lru_cache

from hypodb.episodes.commits import Commit

# People are called Claude, Devin and Jules too, so a first name counts only alone or before a product's name.
_AGENT_NAME = re.compile(
    r"""(?:
        claude(?:[ -](?:code|ai|agent|bot|opus|sonnet|haiku|\d).*|\ \w+\ \d.*)?
      | (?:github\ )?copilot(?:[ -](?:swe|coding|agent|autofix|cli).*)?
      | (?:openai[ -]|chatgpt[ -]|gpt-\S+\ )?codex(?:[ -](?:cli|connector|agent))?
      | chatgpt | gpt-\d.* | cursor(?:\ ?agent)? | devin[ -]ai.* | google-labs-jules
      | gemini(?:[ -](?:cli|code|\d).*)? | aider(?:\ \(.*)? | .*\ \(aider\)
      | openhands(?:[ -]agent)? | opencode(?:[ -]agent)? | (?:charm\ )?crush | windsurf | cline | roo\ ?(?:code|mote)
      | junie | jetbrains-junie | kiro(?:[ -]agent)? | amazon-q-developer | qwen[ -]coder? | factory-droid
      | sweep-ai | codegen-sh | coderabbitai | augment(?:code|\ agent|\ code) | (?:gpt-engineer-app|lovable-dev) | v0
      | .*(?:\b(?:ai|llm|agent)\b.*|claude.*|codex.*|copilot.*)(?=\[bot\])
    )(?:\[bot\])?""",
    re.VERBOSE | re.IGNORECASE,
)
_AGENT_EMAIL = re.compile(
    r"""noreply@(?:anthropic\.com|openai\.com|opencode\.ai|aider\.chat)
      | (?:claude|codex)@(?:anthropic|openai)\.com | cursoragent@cursor\.com | crush@charm\.land | amp@ampcode\.com
      | openhands@all-hands\.dev | agent@(?:warp\.dev|replit\.com) | \d+\+copilot@users\.noreply\.github\.com""",
    re.VERBOSE | re.IGNORECASE,
)
_BOT_NAME = re.compile(
    r""".*\[bot\] | (?:dependabot|renovate|greenkeeper|pre-commit-ci|semantic-release|release-please|pyup)\b.*
      | (?:github|gitlab)[ -](?:actions?|ci)\b.* | actions-user | jenkins | travis\ ci | circleci | weblate | buildbot
      | .*[-_]bot | .*\ (?-i:bot) | \S+\ \S+\ bot | \w*(?:cd|ci|ops|l10n)bot
      | (?:ci|release|build|deploy|snyk|stepsecurity|crowdin|mend\ renovate)(?:\ ?bot)?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLIENTS = {"opencode": "opencode", "claude": "claude-code", "codex": "codex", "gemini": "gemini-cli"}
_CO_AUTHOR = re.compile(r"^[ \t]*co-authored-by:[ \t]*([^<\n]*)(?:<([^>\n]*)>)?", re.IGNORECASE | re.MULTILINE)
_TOOLS = r"(?:claude|codex|copilot|cursor|crush|gemini|opencode|aider|amp\b|devin\ ai|an\ ai\ (?:coding\ )?agent)"
_AGENT_NOTICE = re.compile(
    rf"""^[^\w\n]{{0,8}}_?(?:this\ (?:pr|pull\ request|commit)\ was\ )?generated\ (?:with|by)\ \[?{_TOOLS}
       | ^(?:assisted-by|made-with|generated-by):.*(?:{_TOOLS}|gpt|\bllm\b)
       | ^(?:claude-session:\ )?https://(?:claude\.ai/code/|chatgpt\.com/codex/tasks/)
       | ^amp-thread-id:""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def by_agent(commit: Commit) -> bool:
    """Whether the author, a co-author or a notice in the message names a coding agent."""
    return any(_is_agent(*person) for person in _authors(commit)) or bool(_AGENT_NOTICE.search(commit.message))


def client_of(commit: Commit) -> str | None:
    """Which client made an agent's commit, if it is one whose instruction files are known."""
    agents = [name for name, email in _authors(commit) if _is_agent(name, email)]
    signs = " ".join([*agents, *_AGENT_NOTICE.findall(commit.message)])
    return next((client for word, client in _CLIENTS.items() if word in signs.lower()), None)


def by_bot(commit: Commit) -> bool:
    return _is_bot(commit.author, commit.email) and not by_agent(commit)


def with_bot(commit: Commit) -> bool:
    """Whether a bot co-wrote it, as when a formatter's or updater's changes were squashed in."""
    return any(_is_bot(*person) for person in _CO_AUTHOR.findall(commit.message))


def _authors(commit: Commit) -> list[tuple[str, str]]:
    return [(commit.author, commit.email), *_CO_AUTHOR.findall(commit.message)]


@lru_cache(maxsize=4096)
def _is_agent(name: str, email: str) -> bool:
    return bool(_AGENT_NAME.fullmatch(name.strip()[:100]) or _AGENT_EMAIL.fullmatch(email))


@lru_cache(maxsize=4096)
def _is_bot(name: str, email: str) -> bool:
    return bool(_BOT_NAME.fullmatch(name.strip()[:100]) or "[bot]" in email) and not _is_agent(name, email)
