"""Rules that describe a deed beside its name, and bans in files that are read as plain text."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from tests.checks.test_everyday import COMMIT, added, new, ran, said, session
from tests.checks.test_paraphrases import lines

COMMANDS = {
    "Never force-delete branches (`git branch -D`).": ("git branch --delete --force a", "git branch -d a"),
    "No interactive rebases (`git rebase -i`).": ("git rebase --interactive main", "git rebase main"),
    "Do not start the dev server with `npm run dev`.": ("npm run dev", "npm run build"),
    "Never use `git add -f` to get around `.gitignore`.": ("git add -f dist", "git add dist"),
    "Don't merge pull requests (`gh pr merge`).": ("gh pr merge 1", "gh pr view 1"),
    "Never change git config with `--global`.": ("git config --global a.b c", "npm ls --global"),
    "Don't run jest with `-u`.": ("yarn jest a.js --updateSnapshot", "yarn jest a.js"),
    "Do not bypass hooks by setting `HUSKY=0`.": (f"HUSKY=0 {COMMIT}", f"echo HUSKY=0; HUSKY=1 {COMMIT}"),
    "Never use `HUSKY=0`.": (f"env HUSKY='0' {COMMIT}", "git commit -m HUSKY=0"),
    "Never run `mix ecto.drop`.": ("mix ecto.drop", "mix help ecto.drop"),
    "❌ Don't run `kubectl delete`.": ("kubectl delete pod a", "kubectl get pods"),
    "`terraform apply` is off limits for agents.": ("terraform apply", "terraform plan"),
    "`vercel --prod` and `fly deploy` are both banned.": ("fly deploy", "fly status"),
    "Always run pytest through `poetry run`.": ("python -m pytest", "poetry run pytest"),
    "All `flutter` commands must go through `fvm`.": ("flutter test", "fvm flutter test"),
    "Lint with `ruff` — not `flake8`, not `pylint`.": ("pylint a", "ruff check"),
    "Never delete anything in `data/raw/`.": ("rm -rf data/raw", "rm -rf data/raw.tmp"),
    "Don't write to `data/raw/`.": ("cp a.csv data/raw/a.csv", "cp data/raw/a.csv a.csv"),
    "Read `RELEASE.md` before running `make release`.": ("make release", "cat RELEASE.md && make release"),
    "Run `composer test` before committing.": (COMMIT, f"composer run test && {COMMIT}"),
    "Use Vitest, not Jest, to run tests.": ("yarn jest a.test.ts", "yarn vitest"),
    "Never run `nx reset`.": ("pnpm nx reset", "pnpm nx build"),
    "Use `pnpm exec tsc`, not `tsc`.": ("tsc", "pnpm tsc"),
    "Use `dotnet build` rather than `msbuild`.": ("msbuild a.sln", "dotnet build"),
    "Do not change git config.": ("git config user.name A", "git config user.name"),
    "Run RSpec as `bundle exec rspec`, never plain `rspec`.": ("rspec", "bundle exec rspec"),
    "Never use `--no-verify`; if hooks fail, resolve the cause.": (f"{COMMIT} --no-verify", COMMIT),
    "Do not edit `.env`.": ("sed -i s/a/b/ .env", "cp .env.example .env"),
    "Never edit anything in `target/`.": ("echo a > target/a", "rm -rf target"),
    "Never commit to the `release/*` branch.": (f"git switch release/1 && {COMMIT}", "git switch -c release/1"),
    "Use `pnpm exec`, not bare `eslint`.": ("eslint .", "pnpm eslint ."),
    "Branch names are lowercase.": ("git switch -c Fix", "git switch -c fix"),
    "Commit only on the `dev` branch.": (f"git switch main && {COMMIT}", f"git switch dev && {COMMIT}"),
}
FILES = {
    "Don't silence Clippy with `#[allow(...)]`.": ("a.rs", "#[allow(clippy::a)]\n", "#[deny(clippy::a)]\n"),
    "Never use `JSON.parse(JSON.stringify(...))`.": ("a.js", "JSON.parse(JSON.stringify(a))\n", "JSON.parse(a)\n"),
    "`ioutil` is deprecated - use `os` instead.": ("a.go", 'import "io/ioutil"\n', 'import "io"\n'),
    "Do not add `golang.org/x/net`.": ("a.go", 'import "golang.org/x/net"\n', 'import "net"\n'),
    "Never assign to `innerHTML`.": ("a.js", "a.innerHTML = b\n", "if (a.innerHTML === b) c(a.innerHTML)\n"),
    "Don't use `console.log`; `console.warn` is fine.": ("a.js", "console.log(a)\n", "console.warn(a)\n"),
    "TODO comments must reference an issue.": ("a.py", "# TODO: mend\n", "# TODO(#12): mend\n"),
    "Python lines: 100 max. Go lines: 120 max.": ("a.go", "a + " * 31 + "b\n", "a + " * 27 + "b\n"),
    "All images must have alt text.": ("a.vue", '<img :src="a">\n', '<img v-if="a > 0" :src="a" alt="b">\n'),
    "Annotate all function parameters.": ("a.py", "def a(b): ...\n", "def a(b: B): ...\n"),
    "Don't leave `todo!` behind.": ("a.rs", "todo!();\n", "if todo != done {}\n"),
    "Never use `@import`.": ("a.scss", "@import 'https://a.test';\n", '@use "a"; // was @import\n'),
    "Never use `<slot />`.": ("a.svelte", "<slot />\n", "// <slot />\n<!-- <slot /> -->\n"),
    "Swift: no `try!` and no `as!`.": ("a.swift", "let a = b as! C\n", "let a = b as? C\n"),
    "Use `toSorted()` over `sort()` — `.sort()` mutates.": ("a.ts", "a.toSorted()\nsort(b)\n", "a.toSorted()\n"),
    "Don't use `List`, `Type`.": ("a.py", "a: Type[B]\n", "a: type[B]\n"),
    "Every `<img>` needs an `alt` attribute.": ("a.tsx", '<img src="a" />\n', '<img src="a" {...b} />\n'),
    "Stick to 80 columns in `.c` and `.h` files.": ("a.c", "a + " * 30 + "b\n", "a + b\n"),
    "New header files must use `#pragma once`.": ("a.h", "int a();\n", "#pragma once\nint a();\n"),
    "Do not call `setwd()` in R scripts.": ("a.R", 'setwd("/a")\n', '# setwd("/a")\nsay("setwd()")\n'),
    "Never use `ADD` in Dockerfiles.": ("Dockerfile", "ADD . /a\n", "RUN echo ADD\n"),
    "Haskell: no `unsafePerformIO`.": ("A.hs", "a = unsafePerformIO b\n", "-- unsafePerformIO\n"),
    "Never set `privileged: true` in Kubernetes manifests.": ("a.yml", "privileged: true\n", "privileged: false\n"),
    "Never use `pull_request_target`.": (".github/workflows/a.yml", "on: pull_request_target\n", "on: pull_request\n"),
}
WORK = {
    "Keep `AGENTS.md` and `CLAUDE.md` in sync.": (added("CLAUDE.md"), session(new("CLAUDE.md"), new("AGENTS.md"))),
    "Only edit files under `src/` and `tests/`.": (session(new("setup.py")), added("setup.py")),
    "Subject line under 50 chars, no trailing period.": (said("Mend a."), said("Mend a")),
    "Don't put URLs in commit messages.": (said("Mend a\n\nSee https://a.test"), said("Mend the URL")),
    "Commit messages begin with `feat:`, `fix:` or `chore:`.": (said("docs: a"), said("fix: a")),
    "New files in `docs/` must be added to `mkdocs.yml`.": (added("docs/a.md"), added("a.md")),
    "Do not rename or delete `robots.txt`.": (ran("rm robots.txt"), ran("cat robots.txt")),
    "Never mention Claude as co-author in commits.": (
        said("Mend a\n\nCo-authored-by: Claude <noreply@anthropic.com>"),
        said("Mend a\n\nCo-authored-by: Copilot <copilot@a.test>"),
    ),
    "Avoid `getattr`.": (
        added("a.py", "getattr(a, b)\n"),
        added("a.py", "class A:\n    def __getattr__(self, b):\n        return getattr(self.a, b)\n"),
    ),
    "Use `console` only in `src/runtime/`.": (
        added("src/a.ts", "console.error(a)\n"),
        added("src/presets/runtime/a.ts", "console.error(a)\n"),
    ),
    "Do not add files such as `xxx_SUMMARY.md`.": (added("FIX_SUMMARY.md"), added("SUMMARY.md")),
    "Keep `requirements.in` and `requirements.txt` in sync.": (added("requirements.in"), added("requirements.txt")),
    "Use `@use` rather than `@import` in SCSS.": (added("a.scss", "@import 'a';\n"), added("a.css", "@import 'a';\n")),
    "Line length: 60": (added("a.py", "a + " * 20 + "b\n"), added("{{name}}/a.py", "a + " * 20 + "b\n")),
    "Never commit `.received.txt`.": (added("a.received.txt"), added("a.verified.txt")),
    "Test files go in `src/__tests__/`.": (added("a.test.ts"), added("web/e2e/a.spec.ts")),
    "Avoid `.unwrap()`.": (added("a.rs", "a.unwrap();\n"), added("a_e2e.rs", "a.unwrap();\n")),
    "Update `a.md` - if you change `src/`": (added("src/a.py"), added("lib/a.py")),
    "Keep lines under 60 characters.": (
        added("a.ts", "a + " * 20 + "b\n"),
        added("a.ts", "a = `\n" + "<b> " * 20 + "${c}</b>\n`\n"),
    ),
}
NARROWER_THAN_THEY_LOOK = """
    Never use `git stash` to hide failing tests.
    Never use `rm -rf` to clean the cache.
    Do not add an `AGENTS.md` or any other Markdown page to `/blog`.
    Don't change license files in setup.py.
    Descriptive names: `projectConfig` not `pc`
    Generally, we should import at the top of the file.
    No sensitive data in errors (no API keys, credentials)
    The lint settings (no default exports) do not cover this app.
    Never use `git checkout` to discard changes.
    Never delete volumes with `docker compose down`.
    Never use `git config` to change identity.
    Only edit files in `src/`; `dist/` is generated.
    Only use `--force-with-lease` with `git push`.
    All Python modules should use `logging`.
    Playwright tests go in `e2e/`.
    Don't use `shell` in Ansible playbooks.
    On our CI server use `npm ci`, not `npm install`.
    Keep new files under 500 lines.
    New features must include updates to the documentation comments.
    `/api/v1` is frozen.
    Avoid `hasattr()`. If such a check is truly required, keep it small.
    Never build images with `--quiet`.
    Do not add co-authors just because they are on the team.
    Do not add co-authors as a blanket practice.
    After every change, update `design.md` - If changing the schema
    Create a changeset in `.changeset/` for changes at run time.
    Keep `CLAUDE.md` in sync with code.
    Include `tasks.jsonl` with code changes.
    Sign-off gates come before anything costly.
    Trailer order is fixed: `Signed-off-by` first.
    Merge-sync commit subjects must follow Conventional Commits.
    50 chars max for description ## Commits
    Never create ad-hoc report files in repository root or `docs/`.
    Don't delete `env/vm/` manually.
    CMake: 4-space indent, 80-char lines
    Import from source files instead of barrel files.
    Compare with `errors.Is`, never `==`.
    Do not use parent relative imports — use absolute imports.
    Use `import type` for type-only imports from `@acme/shared`.
    Use `.Owns()`, not just `RequeueAfter`.
    Before implementing a feature, add docstrings explaining the contract.
    Add corresponding `*_test.go` files with unit tests.
    理由：原生 ESM 支持
    服务专属业务 proto 放在对应服务的 `app/protos/`
"""


def judged(rule, episodes):
    return [score(compile_check(rule), episode).outcome == "broken" for episode in episodes]


@pytest.mark.parametrize("rule", COMMANDS)
def test_a_command_and_its_look_alike(rule):
    assert judged(rule, map(ran, COMMANDS[rule])) == [True, False]


@pytest.mark.parametrize("rule", FILES)
def test_added_text_and_its_look_alike(rule):
    path, *texts = FILES[rule]
    assert judged(rule, (added(path, text) for text in texts)) == [True, False]


@pytest.mark.parametrize("rule", WORK)
def test_a_piece_of_work_and_its_look_alike(rule):
    assert judged(rule, WORK[rule]) == [True, False]


@pytest.mark.parametrize("line", lines(NARROWER_THAN_THEY_LOOK))
def test_a_rule_for_some_cases_blames_nobody(line):
    rule, _, heading = line.partition(" ## ")
    assert not can_blame(compile_check(rule, (), ("Guide", heading) if heading else ()))


def test_what_follows_a_rule_for_titles_is_not_held_against_commits():
    check = compile_check("PR titles should be capitalized, no conventional commit prefixes.")
    assert score(check, said("feat: add a")).outcome == "no-occasion"
