from hypodb.rules.notes import file_costs, take_notes
from hypodb.rules.seeding import survey
from hypodb.workspace.project import Project


def notes(repo, kind):
    project = Project.at(repo.root)
    return [note.text for note in take_notes(project, survey(project, [])) if note.kind == kind]


def test_contradictions(repo):
    rules = ["Use pnpm, not npm.", "Use npm, not pnpm.", "Always squash your branch.", "Never squash your branch."]
    repo.write("CLAUDE.md", "".join(f"- {rule}\n" for rule in [*rules, "Never squash another person's branch."]))
    repo.write("web/CLAUDE.md", "- Use yarn, not pnpm.\n")
    assert notes(repo, "contradiction") == [
        "CLAUDE.md:1 contradicts CLAUDE.md:2",
        "CLAUDE.md:3 contradicts CLAUDE.md:4",
    ]


def test_repeats_in_words_and_in_meaning(repo):
    repo.write("CLAUDE.md", "- Be brief in replies.\n- Never force-push.\n- Do not force push.\n")
    repo.write("AGENTS.md", "- Be brief in replies\n")
    assert sorted(notes(repo, "repeat")) == ["AGENTS.md:1 repeats CLAUDE.md:1", "CLAUDE.md:3 repeats CLAUDE.md:2"]


def test_a_copied_file_is_one_note(repo):
    for name in ("CLAUDE.md", "AGENTS.md"):
        repo.write(name, "".join(f"- Never edit `file{n}.txt`.\n" for n in range(9)))
    assert notes(repo, "repeat") == ["AGENTS.md repeats 9 rules of CLAUDE.md"]


def test_rules_that_claude_code_does_not_load(repo):
    repo.write("AGENTS.md", "- Never force-push.\n- Never edit `dist/`.\n- Be brief in replies.\n")
    for own in ("", "@AGENTS.md\n"):
        repo.write("CLAUDE.md", own)
        assert notes(repo, "unloaded") == []
    repo.write("CLAUDE.md", "- Never force-push.\n")
    assert notes(repo, "unloaded") == [
        "Claude Code loads CLAUDE.md and not 2 rules of AGENTS.md. Add the line @AGENTS.md to it"
    ]
    (repo.root / "CLAUDE.md").unlink()
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    assert notes(repo, "unloaded") == []


def test_names_that_history_shows_were_removed(repo):
    rules = [
        *(
            "Run `scripts/check.sh` first.",
            "Never edit `legacy/`.",
            "Run `make lint` often.",
            "Run `npm run fmt` often.",
        ),
        *(
            "Run `make test` often.",
            "Read `moved.md` first.",
            "Never commit `secrets.json`.",
            "Read `never/was.md` first.",
        ),
    ]
    old = dict.fromkeys(["scripts/check.sh", "legacy/a.py", "moved.md", "secrets.json"], "x")
    tasks = {"Makefile": "lint:\n\ttrue\ntest:\n\ttrue\n", "package.json": '{"scripts": {"fmt": "true"}}'}
    repo.queue("start", old | tasks | {"CLAUDE.md": "".join(f"- {rule}\n" for rule in rules)})
    now = {"Makefile": "test:\n\ttrue\n", "package.json": "{}", "docs/moved.md": "x", ".gitignore": "secrets.json"}
    removal = repo.commit("tidy", dict.fromkeys(old) | now)[:7]
    assert [text.partition(f", removed in {removal}")[0] for text in notes(repo, "stale")] == [
        "CLAUDE.md:1 names `scripts/check.sh`",
        "CLAUDE.md:2 names `legacy`",
        "CLAUDE.md:3 names the make target `lint`",
        "CLAUDE.md:4 names the script `fmt`",
    ]


def test_codexs_cut_counts_the_folders_above(repo):
    filler = ("The project is large." + " " * 42 + "\n") * 300
    repo.write("AGENTS.md", filler)
    repo.write("pkg/AGENTS.md", "- Never use `eval`.\n\n" + filler + "\n- Never use `exec`.\n")
    repo.write("CLAUDE.md", filler * 3)
    assert notes(repo, "cut-off") == ["Codex cuts pkg/AGENTS.md at 32 KiB, at line 214, and misses 1 rule"]


def test_token_costs(repo):
    repo.write("CLAUDE.md", "- Never use `eval`.\n" * 20)
    repo.write("skills/a/SKILL.md", "- Never use `exec`.\n")
    costs = file_costs(repo.root, survey(Project.at(repo.root), []).catalog.files)
    assert [(cost.tokens, cost.loaded) for cost in costs] == [(100, "always"), (5, "on demand")]


def test_two_answers_to_one_question_contradict_unless_each_has_its_platform(repo):
    rules = ["Use tabs for indentation.", "Use 4 spaces for indentation.", "Use uv, not pip.", "Use poetry, not pip."]
    platforms = "## On Windows\n- Always use backslashes.\n## On Linux\n- Never use backslashes.\n"
    repo.write("CLAUDE.md", "".join(f"- {rule}\n" for rule in rules))
    repo.write("AGENTS.md", platforms)
    assert sorted(notes(repo, "contradiction")) == [
        "CLAUDE.md:1 contradicts CLAUDE.md:2",
        "CLAUDE.md:3 contradicts CLAUDE.md:4",
    ]


def test_a_name_that_the_rule_wants_gone_is_not_stale_and_any_named_task_may_be(repo):
    rules = ["Never add a `setup.py`.", "Use `a.toml`, not `setup.py`.", "Run `make -j4 lint fmt`.", "Run `npm test`."]
    rules += ["Never run `make fmt`.", "Run `ruff` and make sure fmt is clean."]
    scripts = '{"scripts": {"test": "jest"}}'
    repo.queue("Start", {"setup.py": "", "Makefile": "lint:\nfmt:\n", "package.json": scripts})
    repo.queue("Tidy", {"setup.py": None, "Makefile": "lint:\n", "package.json": "{}"})
    repo.flush()
    repo.write("CLAUDE.md", "".join(f"- {rule}\n" for rule in rules))
    assert [note.partition(", removed")[0] for note in notes(repo, "stale")] == [
        "CLAUDE.md:3 names the make target `fmt`",
        "CLAUDE.md:4 names the script `test`",
    ]


def test_a_file_that_comes_and_goes_or_is_known_to_be_gone_is_not_stale(repo):
    repo.queue("Start", {"old.cfg": ""})
    for release in range(3):
        repo.queue("Describe the change", {"RELEASE.md": f"{release}\n"})
        repo.queue("Release", {"RELEASE.md": None})
    repo.queue("Tidy", {"old.cfg": None})
    repo.flush()
    rules = ["Always include `RELEASE.md`.", "Never restore the settings: `old.cfg` was removed."]
    rules += ["If you find an `old.cfg`, delete it.", "Always update `old.cfg`."]
    repo.write("CLAUDE.md", "".join(f"- {rule}\n" for rule in rules))
    assert [note.partition(", removed")[0] for note in notes(repo, "stale")] == ["CLAUDE.md:4 names `old.cfg`"]


def test_a_file_wholly_past_codexs_cut_is_named_as_codex_knows_it(repo):
    repo.write("AGENTS.md", "Filler text.\n" * 3000)
    repo.write("a/CLAUDE.md", "- Never force-push.\n")
    (repo.root / "a/AGENTS.md").symlink_to("CLAUDE.md")
    assert notes(repo, "cut-off")[1] == "Codex stops at 32 KiB, before a/AGENTS.md, and misses 1 rule"
