"""Which violations in history are reported as clear, and which as doubtful."""

import pytest

from tests.planting import CONVENTIONAL, NO_PRINT
from tests.support import AGENT_TRAILER, PERSON, find, said

CLEAN, PRINTS = "x = 1\n", "print(1)\n"
LONG = "total = first + second + third + fourth + fifth + sixth\n"
PROJECT = {"src/app.py": CLEAN, "src/old/loud.py": PRINTS, "src/old/calm.py": CLEAN, "src/a b/ü.py": PRINTS}


def history(repo, rule, *commits):
    """Some work that keeps every rule here, and then the commits."""
    repo.queue("Start", PROJECT)
    repo.queue("docs: add rules", {"CLAUDE.md": rule})
    for at, word in enumerate(("one", "two", "three", "four")):
        repo.queue(f"feat: add {word}", {f"lib/{word}.py": CLEAN, f"tests/test_{word}.py": CLEAN, "n": str(at)})
    for commit in commits:
        repo.queue(*commit)
    repo.flush()
    return repo.run("experiment")


def doubts(repo):
    (found,) = repo.json("hypothesis", "export", "--format", "json")
    return [one["doubt"] for one in reversed(found["history"]["violations"])]


@pytest.mark.parametrize(
    ("rule", "files", "doubt"),
    [
        (NO_PRINT, {"src/app.py": PRINTS}, None),
        (NO_PRINT, {"src/new.py": PRINTS}, None),
        (NO_PRINT, {"new.py": PRINTS}, None),
        (NO_PRINT, {"src/old/calm.py": PRINTS}, None),
        (NO_PRINT, {"src/old/loud.py": PRINTS + "print(2)\n"}, "habit"),
        (NO_PRINT, {"src/old/loud.py": PRINTS + "print(2)\n", "src/old/calm.py": "print(3)\n"}, None),
        (NO_PRINT, {"src/a b/ü.py": PRINTS + "print(2)\n", "src/app.py": "print(3)\n"}, None),
        ("- Never use `os.path`; prefer `pathlib`.\n", {"src/app.py": "os.path.join(a)\n"}, None),
        (NO_PRINT, {"src/old/new.py": PRINTS}, "habit"),
        (NO_PRINT, {"src/a b/new.py": PRINTS}, "habit"),
        (NO_PRINT, {"src/fresh/new.py": PRINTS, "src/fresh/other.py": CLEAN}, "new-folder"),
        (NO_PRINT, {"tests/test_one.py": PRINTS}, "test-or-script"),
        ("- Never use `print()` in tests.\n", {"tests/test_one.py": PRINTS}, None),
        ("- Keep Python files under 50 lines.\n", {"src/app.py": CLEAN * 60}, None),
        ("- Prefer `pathlib` over `os.path`.\n", {"src/app.py": "os.path.join(a)\n"}, "preference"),
        ("- Avoid `print()`.\n", {"src/app.py": PRINTS}, "preference"),
        ("- Never use `print()` for debugging.\n", {"src/app.py": PRINTS}, "judgement"),
        ("- Public functions must have docstrings.\n", {"src/app.py": "def f():\n    return 1\n"}, "judgement"),
        ("- Every bug fix needs a changelog entry.\n", {"src/app.py": "x = 2\n"}, "need-unseen"),
        ("- Never edit `src/old/`.\n", {"src/old/calm.py": "x = 2\n"}, "leave-unseen"),
    ],
)
def test_a_violation_in_code_is_clear_where_a_plain_rule_was_kept_until_then(repo, rule, files, doubt):
    history(repo, rule, ("fix: mend the total", files))
    assert doubts(repo) == [doubt]


@pytest.mark.parametrize(
    ("subjects", "expected"),
    [
        (["Mend the total", "Publisher retries", "Release the lock on exit"], [None] * 3),
        (["Update README.md", "Prepare release of the parser", "v2.1.0: new loop"], ["routine-message"] * 3),
        ([f"Refresh the catalogue for 2026-01-0{day}" for day in (1, 2, 3)], ["routine-message"] * 3),
        (["wip"] * 3, [None] * 3),
        (["fix(parser) mend the total", "ABC-12 fix(parser): mend it"], ["nearly-in-form"] * 2),
        (["♻ refactor(a,b): share the total"], []),
    ],
)
def test_a_message_that_its_author_may_not_have_worded_is_doubtful(repo, subjects, expected):
    history(repo, CONVENTIONAL, *((subject, {"n": f"{at}!"}) for at, subject in enumerate(subjects)))
    assert doubts(repo) == expected


@pytest.mark.parametrize(
    ("rule", "doubt"),
    [
        ("Commit messages must follow Conventional Commits (enforced by commitlint), e.g. `feat: frobnicate`.", None),
        ("Commits: prefix `fix`/`docs`/`feat`/`chore` per maintainer practice.", "preference"),
        ("Always mind the worktree cleanup and rollback helpers, with conventional commits.", "unusual-wording"),
    ],
)
def test_a_rule_for_messages_is_clear_only_in_the_usual_words(repo, rule, doubt):
    history(repo, f"- {rule}\n", ("Mend the total", {"n": "a"}))
    assert doubts(repo) == [doubt]


@pytest.mark.parametrize(
    ("above", "rule", "doubt"),
    [
        ("## Development workflow\n### Git", CONVENTIONAL, None),
        ("## Plugins", CONVENTIONAL, "unusual-wording"),
        ("## Telemetry\n### Commit messages", CONVENTIONAL, None),
        ("## Code style\n### Python", NO_PRINT, None),
        ("## Code style\n### Plugins", NO_PRINT, "unusual-wording"),
        ("## Plugins\n### Code style", NO_PRINT, "unusual-wording"),
        (f"## Plugins\n{NO_PRINT}## Code style", NO_PRINT, None),
        ("## Rules", "- Never use `print()`; the daemon's socket swallows it silently.\n", "unusual-wording"),
    ],
)
def test_a_rule_is_clear_only_under_the_usual_headings(repo, above, rule, doubt):
    history(repo, f"# Telescope\n{above}\n{rule}", ("Mend the total", {"src/app.py": PRINTS}))
    assert doubts(repo) == [doubt]


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        ({}, None),
        ({"pyproject.toml": "[tool.ruff]\nline-length = 40\n"}, None),
        ({"pyproject.toml": '[tool.ruff.lint]\nignore = ["D1"]\nselect = ["E501"]\n'}, None),
        ({"pyproject.toml": "[tool.ruff]\nline-length = 110\n"}, "judgement"),
        ({"pyproject.toml": '[tool.ruff.lint]\nignore = [\n  "D1",\n  "E501",\n]\n'}, "judgement"),
        ({".flake8": "[flake8]\nextend-ignore = E203, E501\n"}, "judgement"),
        ({"src/app.py": CLEAN, "src/app.ts": LONG}, "judgement"),
    ],
)
def test_a_long_line_is_doubtful_where_the_projects_tools_may_allow_it(repo, files, doubt):
    history(repo, "- Lines are at most 40 characters.\n", ("fix: a", {"src/app.py": LONG, **files}))
    assert doubts(repo) == [doubt]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ("PR titles must start with an emoji.", [None, "unusual-wording"]),
        ("PR titles must have the same format as commits.", [None, None]),
        ("Keep PR titles honest.", [None, None]),
    ],
)
def test_a_squash_merge_may_keep_a_rule_for_titles_instead(repo, titles, expected):
    history(repo, f"{CONVENTIONAL}- {titles}\n", ("Mend the total", {"n": "a"}), ("🐛 Mend the sum (#4)", {"n": "b"}))
    found = repo.json("hypothesis", "export", "--format", "json")[0]["history"]["violations"]
    assert [one["doubt"] for one in reversed(found)] == expected


def test_a_heading_that_is_edited_is_read_again(repo):
    history(repo, f"# Telescope\n## Plugins\n{NO_PRINT}", ("fix: a", {"src/app.py": PRINTS}))
    repo.write("CLAUDE.md", f"# Telescope\n## Rules\n{NO_PRINT}")
    repo.run("experiment")
    assert doubts(repo) == [None]


@pytest.mark.parametrize(
    ("rule", "doubt"),
    [
        ("- PR titles must follow semantic commit format.", "unusual-wording"),
        ("## Pull requests\n- Use Conventional Commits for the title.", "unusual-wording"),
        ("- PR titles and commit messages must follow Conventional Commits.", None),
        ("## Commits and PR titles\n- Follow Conventional Commits.", None),
    ],
)
def test_a_rule_for_titles_is_clearly_broken_only_by_a_squash_merge(repo, rule, doubt):
    history(repo, f"# Telescope\n{rule}\n", ("Mend a", {"n": "a"}), ("Mend b (#12)", {"n": "b"}))
    assert doubts(repo) == [doubt, None]


def test_a_file_in_a_small_top_folder_is_doubtful(repo):
    repo.queue("Begin", {f"core/part{number}.py": CLEAN for number in range(40)} | {"api/routes.py": CLEAN})
    history(repo, NO_PRINT, ("fix: a", {"api/routes.py": PRINTS}), ("fix: b", {"core/part1.py": PRINTS}))
    assert doubts(repo) == ["judgement", None]


@pytest.mark.parametrize(
    ("co_author", "doubt"),
    [
        ("Claude <noreply@anthropic.com>", None),
        ("Copilot <175728472+Copilot@users.noreply.github.com>", "routine-message"),
        ("A Reviewer <reviewer@example.org>", "routine-message"),
    ],
)
def test_a_co_author_whom_the_host_may_have_added_is_doubtful(repo, co_author, doubt):
    history(repo, "- Do not add `Co-Authored-By` in commits.\n", (f"fix: a\n\nCo-authored-by: {co_author}", {"n": "a"}))
    assert doubts(repo) == [doubt]


def test_a_rule_that_speaks_to_agents_is_clearly_broken_only_by_them(repo):
    commits = ("Mend a", {"n": "a"}, PERSON), (f"Mend b{AGENT_TRAILER}", {"n": "b"}, PERSON)
    history(repo, "- Agents must use Conventional Commits.\n", *commits)
    assert doubts(repo) == ["for-agents", None]


def test_a_rule_that_is_seldom_kept_may_be_misread(repo):
    history(repo, CONVENTIONAL, *((f"Mend {letter}", {"n": letter}) for letter in "abcd"))
    assert doubts(repo) == ["seldom-followed"] * 4


def test_every_rendering_keeps_doubtful_violations_apart(repo):
    rules = NO_PRINT + "- Never edit `src/old/`.\n"
    done = history(repo, rules, ("fix: a", {"src/app.py": PRINTS}), ("fix: b", {"src/old/loud.py": PRINTS * 2}))
    now, _, possibly = said(done).partition("Possibly broken: 1 rule")
    assert "Being broken now: 1 rule" in now
    assert "1 doubtful" in now
    assert "Newest clear one" in now
    assert "src/app.py:1" in now
    assert "changed src/old/loud.py But a commit does not show whether its author had leave" in possibly
    clear, _, doubtful = said(repo.run("hypothesis", "show", "H001")).partition("Doubtful")
    assert "src/app.py:1" in clear
    assert "older code there does the same" in doubtful
    broken, _, maybe = repo.run("report").stdout.partition("## Rules possibly broken")
    assert "| H001 |" in broken.partition("## Rules being broken")[2]
    assert "| H002 |" in maybe.partition("##")[0]
    page = repo.run("report", "--html", "-").stdout
    assert "Being broken now <small>1 rule" in page
    assert "Possibly broken <small>1 rule" in page
    reading = find(repo.json("hypothesis", "export", "--format", "json"), "print")["history"]
    assert (reading["since"], reading["doubtful"]) == ({"followed": 4, "total": 6}, 1)


def test_old_doubtful_violations_are_not_shown_as_recent(repo):
    rules = "".join(f"- Never edit `legacy{number}/`.\n" for number in range(8))
    old = ("fix: a", {f"legacy{number}/a.py": CLEAN for number in range(8)})
    done = history(repo, rules, old, *((f"fix: part {number}", {"n": f"{number}!"}) for number in range(30)))
    assert "Being broken now: none, in each rule's last 30 occasions" in done.stdout
    assert "1 of 35; none lately" in done.stdout


def test_a_check_that_a_person_set_is_taken_at_its_word(repo):
    done = history(repo, "- Never edit `src/old/`.\n", ("fix: a", {"src/old/calm.py": "x = 2\n"}))
    assert "Being broken now: none for certain" in done.stdout
    repo.run("hypothesis", "set-check", "H001", "--as", "Never edit `src/old/`.")
    assert "Being broken now: 1 rule" in repo.run("experiment").stdout
    assert doubts(repo) == [None]
    assert repo.hypotheses()[0]["revision"] == 1
    repo.run("hypothesis", "set-check", "H001", "--reset")
    repo.run("experiment")
    assert doubts(repo) == ["leave-unseen"]
