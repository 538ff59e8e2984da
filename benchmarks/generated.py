"""A generated repository for the benchmarks: Python and TypeScript, with tests, docs and a CLAUDE.md."""

import itertools
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

NOUNS = (
    *("cache", "client", "config", "handler", "index", "parser", "queue", "report", "schema", "session", "worker"),
    *("invoice", "ledger", "router", "token", "upload", "search", "mailer", "gateway", "profile", "catalog", "policy"),
)
MODULES, MOST_FUNCTIONS = 300, 30
COMMON_RULES = (
    "Commit messages follow Conventional Commits.",
    "Keep the commit subject under 72 characters.",
    "Never mention AI assistants in commit messages.",
    "All Python functions need type hints.",
    "Public Python functions need docstrings.",
    "Lines are at most 100 characters.",
    "Never use `print()` in Python code.",
    "Never use a bare `except:`.",
    "Use `logger.exception` instead of `logger.error` when catching exceptions.",
    "Never use `console.log` in TypeScript.",
    "Never use `any` in TypeScript.",
    "Name Python files in snake_case.",
    "Do not add new dependencies.",
    "Update `CHANGELOG.md` whenever you change `src/`.",
    "Never force-push.",
    "Run `pytest` before committing.",
)
SHAPES = (
    "Never edit `src/{0}/{1}_generated/`.",
    "Prefer a small {0} {1} over a clever {2}.",
    "Never call `{0}_{1}_legacy()` in Python code.",
    "Keep the {0} {1} free of {2} logic.",
    "Update `docs/{0}-{1}.md` whenever you change `src/{0}/{1}.py`.",
    "Think about the {0} before you split a {1} {2}.",
    "Never run `make {0}-{1}-reset`.",
    "Explain each {0} {1} that a {2} depends on.",
)


def rules(number: int) -> list[str]:
    """Half of them have a check, as in real files."""
    pairs = list(itertools.permutations(NOUNS, 2))
    random.Random(0).shuffle(pairs)
    made = (shape.format(*pair, NOUNS[at % len(NOUNS)]) for at, pair in enumerate(pairs) for shape in SHAPES)
    return list(itertools.islice(itertools.chain(COMMON_RULES, made), number))


def _statement(rng: random.Random, python: bool) -> str:
    a, b, c = rng.choices(NOUNS, k=3)
    if not python:
        return f'  const {a}{rng.randrange(999)} = await {b}.load("{c}", {{ limit: {rng.randrange(99)} }});'
    return rng.choice(
        (
            f'    {a} = {b}.fetch("{c}", limit={rng.randrange(999)})',
            f"    if {a} is None:\n        return {b}_{c}({rng.randrange(999)})",
            f"    # The {a} needs the {b} before step {rng.randrange(999)}.",
            f"    {a}s = [item.{b} for item in {c}s if item.size > {rng.randrange(999)}]",
        )
    )


def _function(rng: random.Random, python: bool, careless: bool = False) -> list[str]:
    a, b = rng.choices(NOUNS, k=2)
    name, body = f"{a}_{rng.randrange(10**5)}", [_statement(rng, python) for _ in range(rng.randint(3, 20))]
    if not python:
        body += [f"  console.log({a});"] * careless
        return [f"export async function {name}({b}: Store): Promise<number> {{", *body, "  return 1;\n}\n"]
    body += [f"    print({a})"] * (careless and rng.random() < 0.5)
    head = f"def {name}({b}):" if careless and rng.random() < 0.5 else f"def {name}({b}: Store) -> int:"
    return [f'{head}\n    """Load the {a}."""', *body, "    return 1\n\n"]


def _edit(rng: random.Random, functions: list[list[str]], python: bool, size: float) -> None:
    for _ in range(rng.randint(1, 3)):
        function = rng.choice(functions)
        function[rng.randrange(1, len(function) - 1)] = _statement(rng, python)
    for _ in range(min(int(size * rng.random() + 0.4), MOST_FUNCTIONS)):
        functions.insert(rng.randrange(len(functions)), _function(rng, python))
    del functions[:-MOST_FUNCTIONS]


def _commits(number: int, rule_count: int) -> Iterator[tuple[str, dict[str, str]]]:
    """Their sizes have the long tail of real ones, and one in ten is careless about the rules for code."""
    rng, wanted = random.Random(1), rules(rule_count)
    kinds = ["src/{0}/{1}.py"] * 5 + ["tests/{0}/test_{1}.py"] * 3 + ["web/{0}/{1}.ts"] * 2
    paths = sorted({rng.choice(kinds).format(*rng.sample(NOUNS, 2)) for _ in range(MODULES)})
    modules = {path: [_function(rng, path.endswith(".py")) for _ in range(rng.randint(2, 25))] for path in paths}
    texts: dict[str, list[str]] = {}
    # The rules arrive in four batches, around the middle of history.
    births = {number * (3 + batch) // 10: rule_count * (batch + 1) // 4 for batch in range(4)}
    for at in range(number):
        size = rng.lognormvariate(0, 1.2)
        touched = paths if at == 0 else rng.sample(paths, min(int(1.6 * size) + 1, 60))
        for path in touched:
            _edit(rng, modules[path], path.endswith(".py"), size**0.8)
        if rng.random() < 0.1:
            modules[touched[0]].insert(0, _function(rng, touched[0].endswith(".py"), careless=True))
        files = {path: "\n".join(itertools.chain(*modules[path])) for path in touched}
        for path, share, lines in (
            ("CHANGELOG.md", 0.2, 2),
            (f"docs/{rng.choice(NOUNS)}.md", 0.3, 25),
            ("uv.lock", 0.06, 200),
        ):
            if rng.random() < share:
                new = [f"{' '.join(rng.choices(NOUNS, k=7))} {at}\n" for _ in range(int(lines * size) + 1)]
                texts[path] = (new + texts.get(path, []))[: 20 * lines + 500]
                files[path] = "".join(texts[path])
        if at in births:
            files = {"CLAUDE.md": "".join(f"- {rule}\n" for rule in wanted[: births[at]])}
        subject = f"{rng.choice(('feat: add', 'fix: mend', 'Rework'))} the {' '.join(rng.sample(NOUNS, 2))}"
        trailer = "\n\nCo-Authored-By: Claude <noreply@anthropic.com>" if rng.random() < 0.2 else ""
        yield f"{subject}\n\nIt was needed for step {at}.{trailer}\n", files


def make_repository(root: Path, commits: int, rule_count: int, env: dict[str, str]) -> Path:
    def git(*arguments: str) -> None:
        subprocess.run(["git", *arguments], cwd=root, env=env, check=True)

    root.mkdir(parents=True)
    git("init", "-q", "--initial-branch=main")
    # This first pack is thrown away, so it is not compressed.
    command = ["git", "-c", "pack.compression=0", "fast-import", "--quiet", "--depth=0"]
    with subprocess.Popen(command, cwd=root, env=env, stdin=subprocess.PIPE) as importer:
        for at, (message, files) in enumerate(_commits(commits, rule_count)):
            person = f"Writer {at % 7} <writer{at % 7}@example.invalid> {1_600_000_000 + 3600 * at} +0000"
            blobs = "".join(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items())
            head = f"commit refs/heads/main\ncommitter {person}\ndata {len(message)}\n{message}"
            importer.stdin.write(f"{head}{blobs}".encode())
    # Packed as a clone is, which is the form in which git reads it fastest.
    git("repack", "-adfq")
    git("reset", "-q", "--hard")
    return root
