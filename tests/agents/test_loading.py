import pytest

from hypodb.agents.loading import Loading
from hypodb.agents.spec import parse_agent
from hypodb.rules.catalog import discover, read_catalog
from hypodb.workspace.project import Project


@pytest.mark.parametrize(
    ("client", "loaded"),
    [
        ("claude-code", {"CLAUDE.md", "docs/more.md", ".claude/rules/a.md", "pkg/AGENTS.md"}),
        ("codex", {"AGENTS.override.md"}),
        ("gemini-cli", {"GEMINI.md", "docs/more.md"}),
        ("opencode", {"AGENTS.md", "pkg/AGENTS.md"}),
    ],
)
def test_what_each_client_loads(repo, client, loaded):
    for name in ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md", ".cursorrules"):
        repo.write(name, "@docs/more.md\n")
    for name in ("docs/more.md", ".claude/rules/a.md", ".claude/skills/a/SKILL.md", "pkg/AGENTS.md"):
        repo.write(name, "- Be brief.\n")
    files = read_catalog(repo.root, discover(Project.at(repo.root))).files
    loading = Loading(parse_agent(client), repo.root, files)
    assert {file.path for file in files if loading.loads(file.path, 1)} == loaded
