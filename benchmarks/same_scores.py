"""Check that scoring history the quick way gives what each check does alone, on whole files.

Usage: python benchmarks/same_scores.py REPOSITORY [COMMITS]. The checks are those of the repository's own rules, one
for every named construct, and some more of each kind. It prints each difference, and exits 1 if there is one.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from hypodb.checks import kinds, vocabulary
from hypodb.checks.check import Check, fingerprint
from hypodb.checks.code.excerpt import excerpt
from hypodb.checks.scoring import score
from hypodb.episodes.commits import Commit, read_commits
from hypodb.episodes.history import read_episodes
from hypodb.methods.history.batch import to_stored
from hypodb.methods.history.commits import score_commits
from hypodb.methods.history.known import Window
from hypodb.methods.history.reading import Start
from hypodb.rules.miner import mine_bytes
from hypodb.store import scores
from hypodb.store.connection import Store
from hypodb.store.sqlite import Sqlite
from hypodb.workspace.git import Repository

SNIPPETS = (
    *("print()", "console.log", "logger.error", "requests", "asyncio", "Optional", "TODO", "# type: ignore", "let"),
    *(".unwrap()", "panic()", "fmt.Errorf", "interface{}", "import os", "time.sleep()", "assert", "process.env"),
)
PATHS = ("src/", "docs/", "*.md", "<tests>", "<lockfiles>", "<changelog>", "<generated>", "README.md", "nowhere/")


def every_kind() -> list[Check]:
    constructs = (*vocabulary.BANNED_CONSTRUCTS, *SNIPPETS)
    narrowings = ({"languages": ("python",)}, {"paths": ("<tests>",)}, {"scope": ("src/",)}, {"paths": ("*.md",)})
    singles = [
        *(kinds.Code(forbid=(item,)) for item in constructs),
        *(kinds.Code(require=(item,)) for item in vocabulary.REQUIRED_CONSTRUCTS),
        *(kinds.Code(forbid=(item,), **where) for item in ("print()", "TODO", "absent()") for where in narrowings),
        kinds.Code(forbid=("logger.error",), prefer=("logger.exception",), within="exception-handler"),
        kinds.Code(forbid=("asyncio",), prefer=("anyio",), within="file-with-preferred"),
        kinds.Code(forbid=("let",), prefer=("const",)),
        kinds.Argument(calls=("open", "client.fetch"), name="limit"),
        *(kinds.AddedLines(forbid_pattern=r"\btoken\b", look_in=view) for view in ("text", "code", "comments")),
        *(kinds.Length(of=of, max=most) for of, most in (("line", 80), ("function", 15), ("file", 300))),
        *(kinds.Naming(of=(of,), case="snake_case") for of in ("files", "functions", "variables", "constants")),
        kinds.Naming(of=("classes", "files"), case="PascalCase"),
        *(kinds.ProtectedPath(paths=(path,)) for path in PATHS),
        *(
            kinds.ProtectedPath(paths=("<code>",), action=one)
            for one in ("modify", "create", "delete", "commit", "read")
        ),
        *(kinds.PairedPaths(paths=("src/",), requires=(path,)) for path in ("<docs>", "<tests>")),
        kinds.PairedPaths(requires=("<tests>",), changes=("fix",)),
        kinds.NewFiles(paths=("<tests>",), must_match=("tests/",)),
        kinds.NoNewDependency(),
        *(kinds.CommitMessage(forbid=(item,)) for item in (*vocabulary.BANNED_IN_MESSAGES, "Fix", "the cache", "wip")),
        kinds.CommitMessage(forbid=("add",), scope=("src/",)),
        kinds.CommitMessage(require=("<conventional>",), max_subject=50),
        kinds.Command(forbid=("npm",)),
    ]
    return [*singles, *(kinds.All(checks=tuple(singles[at::41])) for at in range(0, 41, 5))]


def differences(repository: Repository, commits: Sequence[Commit], checks: Sequence[Check]) -> Iterator[str]:
    window = Window(Start.UNKNOWN, None, None, [], commits)
    silent = SimpleNamespace(progress=lambda *_: nullcontext(lambda: None))
    with closing(Store(Sqlite.in_memory("scores"))._prepared()) as store:
        score_commits(repository, store, commits, {check: [window] for check in checks}, silent)
        with store.read() as session:
            ids, reader = scores.work_ids(session, scores.COMMIT), scores.ScoreReader(session)
            quick = [reader.load(fingerprint(check)) for check in checks]
    excerpt.cache_clear()
    for commit, episode in read_episodes(repository, commits):
        episode = episode and replace(episode, steps=tuple(replace(edit, loader=None) for edit in episode.edits))
        number = ids[commit.id, 0]
        for check, found in zip(checks, quick, strict=True):
            with patch("hypodb.checks.code.excerpt.WORTH_CUTTING", sys.maxsize):
                plain = episode and to_stored(number, score(check, episode))
            if plain != found.get(number):
                yield f"{commit.id[:8]} {check}: {plain} became {found.get(number)}"


def main() -> int:
    repository = Repository(Path(sys.argv[1]).absolute())
    commits = read_commits(repository, "HEAD")[-int(sys.argv[2] if sys.argv[2:] else 0) :]
    files = [path for name in ("AGENTS.md", "CLAUDE.md") if (path := repository.root / name).exists()]
    own = [rule.check for path in files for rule in mine_bytes(path.read_bytes(), path.name, ()).rules if rule.check]
    checks = list(dict.fromkeys([*own, *every_kind()]))
    found = list(differences(repository, commits, checks))
    print(*found, f"{len(checks)} checks, {len(commits)} commits, {len(found)} differences", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
