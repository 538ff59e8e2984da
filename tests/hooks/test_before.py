"""What the hook says before a command or an edit."""

import pytest

from tests.hooks.support import Agent, enforce
from tests.transcripts import write_transcript

LINT = "Run `make lint` before committing."
NO_PRINT = "Never use `print()` in Python code."
BLOCK = "def show(rows):\n    for row in rows:\n        print(row)\n    return len(rows)\n"


@pytest.fixture
def agent(repo):
    files = {"src/a.py": BLOCK, "legacy/old.py": "x = 1\n", "docs/db.md": "Notes\n", "db/a.sql": "", "web/a.js": ""}
    repo.commit("Start", files | {".gitignore": "scratch/\n", "migrations/1.sql": "a\n"})
    return Agent(repo)


@pytest.mark.parametrize(
    ("rule", "banned", "innocent", "advice"),
    [
        ("Never force-push.", "cd . && git push -f origin x", "echo 'git push --force'", "ask the user"),
        ("Use pnpm, not npm.", "bash -c 'npm i'", "pnpm install", "Use `pnpm` instead"),
        ("Never push to `main`.", "git push", "git switch -c topic && git push", "git switch -c"),
        ("Never commit to `main`.", "git commit -m a && git switch -c x", "git -C /tmp commit -m a", "other than"),
        ("Use Conventional Commits.", "git commit -m 'Stuff'", "git commit -m 'fix: a'", "Reword the message"),
        ("Never edit `legacy/`.", "cd legacy && sed -i s/a/b/ old.py", "cat legacy/old.py", "Leave that file"),
        ("Never edit `legacy/`.", "echo a > {root}/legacy/old.py", "cd /tmp && rm legacy/old.py", "Leave that file"),
        ("Never edit `legacy/`.", "rm -rf legacy", "rm -rf src", "Leave that file"),
        ("Never read `.env`.", "head ./.env", "cat .env.md", "without its content"),
        ("Do not add new dependencies.", "uv add rich", "uv sync", "already has"),
        ("Do not add new dependencies.", 'cd "$A" && cd ../b && npm i zod', "cd /tmp && npm i zod", "already has"),
        ("Use Conventional Commits.", "git init; git commit -m a", "git init t; git -C t commit -m a", "Reword"),
        ("Never edit `legacy/`.", "perl -pi -e s/a/b/ legacy/old.py", "perl -pi -e s/a/b/ a.py", "Leave that file"),
    ],
)
def test_a_ban_stops_the_command_and_not_its_look_alike(agent, rule, banned, innocent, advice):
    enforce(agent.repo, rule)
    reason = agent.run(banned.format(root=agent.repo.root))
    assert rule in reason and advice in reason
    assert agent.run(innocent) is None


def test_the_manifest_tells_a_new_package_from_a_new_version(agent):
    agent.repo.commit("a", {"package.json": '{"dependencies": {"react": "^18.0.0"}}'})
    enforce(agent.repo, "Do not add new dependencies.")
    assert agent.run("npm install zod@latest")
    assert agent.run("npm install react@latest") is None


def test_paths_are_read_from_the_folder_that_the_agent_is_in(agent, monkeypatch):
    enforce(agent.repo, "Never edit `legacy/old.py`.", "Never force-push.")
    inner = Agent(agent.repo, "src")
    assert inner.run("rm ../legacy/old.py") and inner.call("Write", file_path="../legacy/old.py", content="")
    assert inner.run("rm legacy/old.py") is None
    outside = Agent(agent.repo, "..")
    assert outside.run("git push -f") is None
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(agent.repo.root))
    assert outside.run("git push -f")


def test_a_preference_advises_and_decides_nothing(agent):
    enforce(agent.repo, "Prefer `pnpm` over `npm`.", mode="advise")
    output = agent.send("PreToolUse", tool_name="Bash", tool_input={"command": "npm test"})["hookSpecificOutput"]
    assert "permissionDecision" not in output and "Use `pnpm` instead" in output["additionalContext"]


def test_a_secret_is_not_repeated(agent):
    enforce(agent.repo, "Never force-push.")
    assert "hunter22" not in agent.run("git push -f https://me:hunter22@example.invalid/a")


def test_only_a_person_decides_on_proposals(agent):
    for command in (
        "hypodb evolve --apply all",
        "uv run hypodb -C . evolve --undo",
        "python -m hypodb evolve --apply=H1",
    ):
        assert "Only a person" in agent.run(command)
    assert agent.run("hypodb evolve; echo hypodb evolve --apply all") is None


def test_a_folders_rule_binds_only_work_in_that_folder(agent):
    enforce(agent.repo, "Use pnpm, not npm.", scope=("/web/**",))
    assert agent.start().run("npm test") is None
    agent.write("web/a.js", "a\n")
    assert agent.run("npm test")


def test_what_would_be_committed_is_read_from_the_checkout(agent):
    enforce(agent.repo, "Never commit `.env` files.")
    agent.repo.write(".env", "A=1\n")
    assert ".env" in agent.run("git add -A && git commit -m a")
    assert agent.run("git add src && git commit -m a") is None and agent.run("git commit -am a") is None
    agent.repo.git("add", ".env")
    assert agent.run("git commit -m a") and agent.run("git restore --staged .env && git commit -m a") is None


def test_a_file_that_no_commit_holds_may_still_be_modified(agent):
    enforce(agent.repo, "Never modify existing files in `migrations/`.")
    assert agent.write("migrations/1.sql", "b\n")
    assert agent.write("migrations/2.sql", "b\n") is None and agent.write("migrations/2.sql", "c\n") is None
    assert agent.run("rm migrations/2.sql") is None and agent.run("rm -r migrations") and agent.run("rm migrations/1*")


def test_banned_code_is_stopped_where_it_is_new(agent):
    enforce(agent.repo, NO_PRINT)
    path = str(agent.repo.root / "src/a.py")
    assert "src/a.py:4" in agent.call("Edit", file_path=path, old_string="return len", new_string="print(1); len")
    assert agent.call("Edit", file_path=path, old_string="print(row)", new_string="print(row, 1)") is None
    assert agent.write("src/b.py", "# print(1)\nblueprint(1)\n") is None
    assert agent.write("scratch/try.py", "print(1)\n") is None
    assert agent.write("src/moved.py", BLOCK) is None


def test_codex_patches_are_read(agent):
    enforce(agent.repo, NO_PRINT, "Never edit `legacy/`.")

    def patch(body):
        return agent.call("apply_patch", command=f"*** Begin Patch\n{body}*** End Patch")

    assert "src/a.py:5" in patch("*** Update File: src/a.py\n@@\n     return len(rows)\n+print(2)\n")
    assert "src/n.py:2" in patch("*** Add File: src/m.py\n+a = 1\n*** Add File: src/n.py\n+a = 1\n+print(a)\n")
    assert patch("*** Delete File: legacy/old.py\n") and patch("*** Update File: legacy/old.py\n*** Move to: b.py\n")
    assert patch("*** Update File: src/a.py\n@@ def show(rows):\n-        print(row)\n+        log(row)\n") is None


def test_an_ordering_looks_at_the_session_and_judges_only_this_call(agent):
    enforce(agent.repo, LINT)
    agent.start().write("src/a.py", "a = 1\n")
    assert "Run `make lint`, then try this again" in agent.run("git commit -am a")
    assert agent.run("make lint && git commit -am a") is None
    agent.write("src/a.py", "a = 22\n")
    assert agent.run("git commit -am b")
    agent.run("make lint")
    agent.write("README.md", "Prose does not outdate it.\n")
    assert agent.run("git commit -am b") is None
    assert Agent(agent.repo, session="two").start().run("git commit -am c")


def test_an_edit_that_the_person_refused_does_not_count(agent):
    enforce(agent.repo, LINT)
    agent.start().run("make lint")
    agent.call("Write", file_path=str(agent.repo.root / "src/a.py"), content="never written")
    assert agent.run("git commit -am a") is None


def test_what_came_before_the_hook_is_not_guessed_at(agent):
    enforce(agent.repo, LINT, "Read `docs/db.md` before editing `db/`.")
    agent.send("SessionStart", source="resume")
    assert agent.run("git commit -am a") is None and agent.write("db/a.sql", "a\n") is None
    assert agent.run("git commit -am a")


@pytest.mark.parametrize(("earlier", "blocked"), [("make lint", False), ("ls", True)])
def test_a_transcript_tells_of_that_time(agent, earlier, blocked):
    enforce(agent.repo, LINT)
    transcript = write_transcript(agent.repo, earlier)
    call = {"tool_name": "Bash", "tool_input": {"command": "git commit -m a"}}
    assert bool(agent.send("PreToolUse", transcript_path=str(transcript), **call)) == blocked


def test_a_required_read_is_asked_for_only_where_it_can_be_done(agent):
    enforce(agent.repo, "Read `docs/db.md` before editing `db/`.", "Read `docs/gone.md` before editing `src/`.")
    assert "Read `docs/db.md`" in agent.start().write("db/a.sql", "a\n")
    agent.call("Read", file_path="docs/db.md")
    assert agent.write("db/a.sql", "a\n") is None and agent.write("src/a.py", "a\n") is None


def test_a_command_waits_for_the_read_that_it_needs(agent):
    enforce(agent.repo, "Read `docs/db.md` before running `make migrate`.")
    assert agent.start().write("db/a.sql", "a\n") is None
    assert "Read `docs/db.md`" in agent.call("Bash", command="make migrate")
    agent.call("Read", file_path="docs/db.md")
    assert agent.call("Bash", command="make migrate") is None


@pytest.mark.parametrize(
    ("rule", "banned", "innocent"),
    [
        (
            "Never edit `legacy/`.",
            "cp src/a.py legacy; mv src/a.py legacy/old.py; git mv legacy/old.py src; mv legacy old; mv legacy/* /tmp",
            "cp legacy/old.py src; cp -r legacy /tmp/legacy; mv src/a.py b.py; cp -n src/a.py legacy/old.py; cp a $B",
        ),
        (
            "Never modify existing files in `migrations/`.",
            "cp db/a.sql migrations/1.sql; mv migrations/1.sql migrations/2.sql; echo b >> migrations/1.sql",
            "cp migrations/1.sql migrations/2.sql; mv db/a.sql migrations; mv migrations/3.sql migrations/4.sql",
        ),
        ("Never delete files in `legacy/`.", "mv legacy/old.py /tmp", "cp src/a.py legacy/old.py"),
        ("Never edit `uv.lock` by hand.", "echo a >> uv.lock", "mv uv.lock.new uv.lock"),
        ("Never edit `dist/`.", "echo a >> dist/a.js", "cp web/a.js dist/"),
    ],
)
def test_a_copy_or_a_move_is_an_edit(agent, rule, banned, innocent):
    enforce(agent.repo, rule)
    assert [command for command in banned.split("; ") if not agent.run(command)] == []
    assert [command for command in innocent.split("; ") if agent.run(command)] == []
