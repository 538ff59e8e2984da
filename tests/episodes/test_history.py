import os
import random
from pathlib import Path

import pytest

from hypodb.episodes.authorship import by_agent, by_bot, with_bot
from hypodb.episodes.commits import Commit, read_commits
from hypodb.episodes.episode import Edit, Hunk, Run
from hypodb.episodes.history import read_episodes
from hypodb.episodes.worktree import merge_steps
from hypodb.workspace.git import Repository


def episodes(repo):
    repository = Repository(repo.root)
    return {commit.subject: episode for commit, episode in read_episodes(repository, read_commits(repository, "HEAD"))}


def test_edits_keep_their_lines_whatever_those_look_like(repo):
    repo.queue("start", {"a.py": "one\n-- two\nthree\nfour\n", "gone.py": "x\n"})
    repo.commit("change", {"a.py": "one\n++ 2\r\n@@ -1 +1 @@\ndiff --git a b\nthree\nfour\n\nlast", "gone.py": None})
    changed, gone = episodes(repo)["change"].edits
    assert changed.hunks == (Hunk("++ 2\n@@ -1 +1 @@\ndiff --git a b", "-- two", 2, 3), Hunk("\nlast", "", 7, 2))
    assert (gone.deleted, gone.removed) == (True, "x")


def test_whole_files_can_be_loaded(repo):
    repo.queue("start", {"a.py": "a\n"})
    repo.commit("change", {"a.py": "a\nb\n"})
    repository = Repository(repo.root)
    versions = [
        episode.edits[0].versions() for _, episode in read_episodes(repository, read_commits(repository, "HEAD"))
    ]
    assert versions == [("", "a\n"), ("a\n", "a\nb\n")]


def test_a_file_that_is_made_from_hunks_is_the_one_in_git(repo):
    rng, lines, texts = random.Random(1), ["a"], []
    for number in range(80):
        for at in rng.choices(range(len(lines) + 1), k=3):
            lines[at : at + rng.randrange(3)] = rng.choices(
                ["", "+", "-", "b", "c", "\r"], [9, 3, 3, 9, 9, 1], k=rng.randrange(4)
            )
        texts.append("\n".join([*lines, str(number)]) + rng.choice(["\n"] * 9 + [""]))
        repo.queue("Change", {"a.txt": texts[-1]})
    repo.flush()
    repository, wanted = Repository(repo.root), [text.replace("\r\n", "\n") for text in texts]
    found = [episode.edits[0].versions() for _, episode in read_episodes(repository, read_commits(repository, "HEAD"))]
    assert found == list(zip(["", *wanted], wanted, strict=False))


def test_odd_names_binaries_links_and_huge_files(repo):
    odd = ["new\nline.py", 'say "hi".py', "näme.py", os.fsdecode(b"bad\xff.py"), "a b/c d.py"]
    opaque = {"logo.png": b"\x89PNG\0\0", "huge.js": "x = 1\n" * 400_000, "link": Path("a.py")}
    repo.commit("odd", {name: f"x = {at}\n" for at, name in enumerate(odd)} | opaque)
    edits = {edit.path: edit for edit in episodes(repo)["odd"].edits}
    assert [edits[name].added for name in odd] == [f"x = {at}" for at in range(len(odd))]
    assert {path for path, edit in edits.items() if edit.opaque} == set(opaque)


def test_a_long_run_of_digits_is_no_version_and_is_read_to_its_end(repo):
    repo.queue("start", {"vectors.json": "1\n"})
    repo.commit("bump vectors", {"vectors.json": "0" * 900_000 + "\n"})
    assert len(episodes(repo)["bump vectors"].edits[0].added) == 900_000


def test_a_rename_adds_nothing_and_the_users_settings_change_nothing(repo):
    text = "".join(f"line {n}\n" for n in range(20))
    repo.queue("start", {"old.py": text, ".gitattributes": "gen/** linguist-generated\n"})
    repo.commit("move", {"old.py": None, "new.py": text, "gen/a.py": "x\n"})
    for setting in (
        "diff.noprefix=true",
        "color.ui=always",
        "diff.renames=false",
        "diff.context=9",
        "format.pretty=raw",
    ):
        repo.git("config", *setting.split("="))
    generated, moved = episodes(repo)["move"].edits
    assert (moved.renamed_from, moved.added, moved.created) == ("old.py", "", False)
    assert generated.generated


@pytest.mark.parametrize("lost", [0, 1, 3])
def test_a_file_that_the_clone_lacks_costs_only_its_commits_lines(repo, lost):
    for number in range(4):
        repo.queue(str(number), {f"{number}.py": f"x = {number}\n"})
    repo.flush()
    blob = repo.git("rev-parse", f"HEAD:{lost}.py")
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    (repo.root / f"{lost}.py").unlink()
    edits = [edit for episode in episodes(repo).values() for edit in episode.edits]
    assert [(edit.path, edit.opaque) for edit in edits] == [(f"{number}.py", number == lost) for number in range(4)]


def test_housekeeping_is_left_out(repo):
    repo.queue("start", {"pyproject.toml": 'version = "1.0.0"\n', "a.py": "LIMIT = 1.5\n"})
    repo.queue("1.1.0", {"pyproject.toml": 'version = "1.1.0"\n', "CHANGELOG.md": "New things\n"})
    repo.queue("Raise the limit", {"a.py": "LIMIT = 2.5\n"})
    repo.queue("Release 1.2.0 with a fix", {"pyproject.toml": 'version = "1.2.0"\n', "b.py": "fixed = True\n"})
    repo.queue('Revert "Raise the limit"', {"a.py": "LIMIT = 1.5\n"})
    repo.queue("Merge branch 'topic'", {"c.py": ""})
    repo.queue("Bump a library", {"uv.lock": "x"}, "dependabot[bot] <bot@example.invalid>")
    repo.commit("Add a thing", {"d.py": "x"}, "devin-ai-integration[bot] <bot@example.invalid>")
    kept = [subject for subject, episode in episodes(repo).items() if episode]
    assert kept == ["start", "Raise the limit", "Release 1.2.0 with a fix", "Add a thing"]


@pytest.mark.parametrize(
    ("author", "message", "who"),
    [
        ("Writer", "fix: a", "person"),
        ("Claude Example", "Mention Claude Code in the README", "person"),
        ("Devin Example", "fix: a", "person"),
        ("Abbot", "fix: cursor position", "person"),
        ("Claude", "fix: a", "agent"),
        ("claude[bot]", "fix: a", "agent"),
        ("copilot-swe-agent[bot]", "fix: a", "agent"),
        ("google-labs-jules[bot]", "fix: a", "agent"),
        ("Writer (aider)", "fix: a", "agent"),
        ("Writer", "fix: a\n\nCo-authored-by: Claude Opus 4.5 <noreply@anthropic.com>", "agent"),
        ("Writer", "fix: a\n\n🤖 Generated with [Claude Code](https://claude.com/claude-code)", "agent"),
        ("github-actions[bot]", "fix: a\n\nCo-authored-by: Codex <noreply@openai.com>", "agent"),
        ("renovate[bot]", "chore: update claude-sdk", "bot"),
        ("semantic-release-bot", "1.2.3", "bot"),
        ("Project bot", "fix: translations", "bot"),
        ("projectcibot", "chore: catalog", "bot"),
        ("Writer Bot", "fix: a", "a person"),
        ("Talbot", "fix: a", "a person"),
        ("Writer", "fix: a\n\nCo-authored-by: pre-commit-ci[bot] <bot@example.invalid>", "with a bot"),
    ],
)
def test_who_made_a_commit(author, message, who):
    commit = Commit("0", (), 0, author, "someone@example.invalid", message)
    assert (by_agent(commit), by_bot(commit), with_bot(commit)) == (who == "agent", who == "bot", who == "with a bot")


def test_the_diff_gives_content_and_the_report_gives_order():
    reported = [Edit("a.py", (Hunk("draft"),)), Run("pytest"), Edit("a.py", (Hunk("final"),))]
    net = [Edit("a.py", (Hunk("net"),)), Edit("made-by-a-command.py")]
    assert merge_steps(reported, net) == (net[1], Edit("a.py"), Run("pytest"), net[0])
