"""What the hook says of a finished change."""

import pytest

from tests.hooks.support import Agent, enforce

CHANGELOG = "Update `CHANGELOG.md` whenever you change `src/`."
HINTS = "Every function needs type hints."


@pytest.fixture
def agent(repo):
    repo.commit("Start", {"src/a.py": "a = 1\n", "src/b.py": "def old(x):\n    pass\n", "CHANGELOG.md": "# Log\n"})
    enforce(repo, CHANGELOG, HINTS, "Never use `print()` in Python code.")
    return Agent(repo).start()


def test_it_sends_the_agent_back_once(agent):
    agent.write("src/a.py", "a = 1\ndef new(x):\n    pass\n")
    reason = agent.stop()
    assert "src/a.py changed without CHANGELOG.md" in reason and "src/a.py:2" in reason
    agent.write("src/a.py", "def still(x):\n    pass\n")
    assert agent.stop(stop_hook_active=True) is None
    assert agent.stop() is None


def test_it_does_not_loop_where_a_client_never_says_that_it_came_back(agent):
    agent.write("src/a.py", "a = 2\n")
    agent.run("git stash list; git switch -c topic; git restore --staged src")
    assert agent.stop() and agent.stop() is None


def test_what_others_changed_is_not_the_agents(agent):
    agent.repo.write("src/a.py", "def mine(x):\n    print(x)\n")
    agent.run("cat src/a.py && git diff src/b.py")
    agent.repo.write("src/b.py", "def meanwhile(x):\n    print(x)\n")
    assert agent.stop() is None
    agent.write("src/a.py", "def mine(x):\n    print(x)\n\nb = 2\n")
    agent.write("CHANGELOG.md", "# Log\nb\n")
    assert agent.stop() is None


def test_an_interrupted_turn_and_a_pull_start_afresh(agent):
    for interruption in (lambda: agent.send("UserPromptSubmit"), lambda: agent.run("git pull")):
        agent.write("src/a.py", "a = 3\n")
        interruption()
        agent.repo.write("src/a.py", "def theirs(x):\n    pass\n")
        assert agent.stop() is None


def test_a_companion_counts_from_an_earlier_turn_and_once_committed(agent):
    agent.write("CHANGELOG.md", "# Log\na\n")
    agent.repo.git("commit", "-qam", "Note it")
    agent.stop()
    agent.write("src/a.py", "a = 2\n")
    assert agent.stop() is None


def test_a_file_written_by_the_shell_is_seen(agent):
    assert agent.run("cd src && cat > c.py <<'EOF'\nprint(1)\nEOF") is None
    agent.repo.write("src/c.py", "print(1)\n")
    assert "src/c.py:1" in agent.stop()


def test_a_moved_file_is_not_new_code(agent):
    agent.run("git mv src/b.py src/c.py")
    agent.repo.git("mv", "src/b.py", "src/c.py")
    assert agent.stop() is None


def test_commands_that_are_due_after_the_last_edit(agent):
    enforce(agent.repo, "Always run `pytest` after making changes.")
    agent.run("pytest")
    agent.write("src/a.py", "a = 2\n")
    assert "Run `pytest`, then finish" in agent.stop()
    agent.write("src/a.py", "a = 33\n")
    agent.run("uv run pytest -q")
    assert agent.stop() is None


def test_a_preference_is_only_mentioned(agent):
    enforce(agent.repo, HINTS, mode="advise")
    agent.write("src/a.py", "def new(x):\n    pass\n")
    assert list(agent.send("Stop")) == ["systemMessage"]
