"""What a path is (its language, a test, generated) and whether a check is about it."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from hypodb.checks.kinds import Check, Strings
from hypodb.checks.vocabulary import EXTENSIONS
from hypodb.episodes.episode import Edit, opening_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_LANGUAGES = {extension: language for language, extensions in EXTENSIONS.items() for extension in extensions}
_NOT_CODE = (None, "markdown", "yaml", "html", "css")
_TEST = (
    r"(?:^|/)(?:[\w.-]*[-_.])?(?:(?:[A-Z][a-z]+)*Tests?|[A-Z]\w*Tests|tests?|Tst|__tests__|__mocks__|__snapshots__"
    r"|spec|e2e|testdata"
    r"|fixtures|cypress)/|(?:^|/)(?:test_[^/]*|tests?\.\w+|conftest\.py|[^/]*[._-](?:tests?|spec|cy|test-d|e2e"
    r"|unittest)\.\w+"
    r"|[^/]*[a-z]Tests?\.(?![jt]s)\w+)$"
    r"|\.(?:bats|snap|golden|feature|t|slt|sqltest)$"
    r"|(?:^|/)src/(?:(?:\w+Test|it)/(?:java|kotlin|scala|groovy|resources)"
    r"|testFixtures)/|(?:^|/)src/it/.*\.(?:java|kt|scala)$|\wSpec\.(?:scala|groovy|hs)$"
    r"|/(?:android\w*|common|jvm|ios|desktop|native|js|integration|functional|e2e|unit)Test/|[-_]test[-_](?:harness"
    r"|utils|support)/"
    r"|(?:^|/)(?:(?:tests?|e2e)[-_][\w-]+|__fixtures__|testutils?)/|^acceptance/"
)
_LOCK = (
    r"(?:^|/)(?:[^/]*\.lockb?|[^/]*[-.]lock\.(?:json|ya?ml|hcl)|npm-shrinkwrap\.json|go\.(?:work\.)?sum"
    r"|Package\.resolved)$"
)
# A generator's own source is often in `cmd/gen/`.
_GENERATED_FOLDER = r"(?:^|/)(?:generated|__generated__|_generated|(?<!cmd/)(?<!scripts/)(?<!tools/)(?<!hack/)gen)/"
_GENERATED = (
    rf"{_GENERATED_FOLDER}|[._-](?:generated|gen|g|pb|pb\.gw|freezed)\.\w+$"
    r"|[._-](?:min|bundle|chunk)\.(?!mdx?$|rst$|txt$)\w+$"
    r"|_pb2(?:_grpc)?\.pyi?$|(?:^|/)(?:zz_generated[._][\w.]+|generated[._][a-z]+)$|\.Designer\.cs$"
)
_VENDORED = (
    r"(?:^|/)(?:_?vendor(?:ed)?|_extensions|node_modules|third[-_]party|dist(?:-\w+)?|public/(?:js|lib|build)"
    r"|\.?venv|site-packages|\.yarn|lcov-report|htmlcov)/"
    r"|^(?!(?:.*/)?(?:src|app)/)(?:.*/)?patches/|\.(?:snap|map)$|(?:^|/)(?:mockServiceWorker\.js|(?:vite"
    r"|next)-env\.d\.ts)$"
)
_HEADER = (
    r"(?im)^\W{1,8}(?:(?:code|mocks) generated\b|@ts-self-types="
    r"|@generated\b|auto-?generated\b(?! \w+s\b)|generated (?:by|from|with"
    r"|for \w+ \d+)\b"
    r"|(?:this )?(?:file|code|module) (?:is|was|has been) (?:auto(?:matically)?[- ]?|@)?generated\b|do not edit\b"
    r"|.{0,120}\bdo not (?:manually )?edit this file\b)"
)
_SETS = {
    "<docs>": r"(?i)(?:^|/)(?:docs?|documentation|website|man)/|\.(?:mdx?|rst|adoc|rd)$|(?:^|/)readme[^/]*$",
    "<changelog>": (
        r"(?i)(?:^|/)(?:change_?log|changes|history|news|release[-_]notes)(?:\.(?:mdx?|rst|txt|adoc))?$"
        r"|(?:^|/)(?:\.changesets?|\.changes|\.?changelogs?(?:\.d|[-_](?:entries|fragments))?|changes|news(?:fragments)?|releasenotes)/"
    ),
    "<generated>": _GENERATED,
    "<build-output>": r"^(?:dist|target/(?:debug|release)|\.next)/|(?:^|/)__pycache__/|\.(?:pyc|o|class|tsbuildinfo)$",
    "<lockfiles>": _LOCK,
    "<manifests>": (
        r"(?:^|/)(?:package\.json|pyproject\.toml|requirements[^/]*\.(?:txt|in)|Pipfile|Cargo\.toml|go\.mod|Gemfile"
        r"|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|[^/]+\.[cf]sproj|pubspec\.yaml|mix\.exs|Package\.swift)$"
    ),
    "<tests>": _TEST,
}
_BESIDE_SOURCE = (
    r"(?:^|/)(?:docs?|docs_src|\w+-docs|examples?|samples?|scripts?|bench(?:es|marks?)?|website|\.[^/]+)/"
    r"|(?:^|/)(?:(?:\w+-)?(?:demos?|playgrounds?|samples|examples)|(?<![\w/-])(?:sample|example)-[\w-]+|[\w-]*kitchen-?sink[\w-]*|cookbook|notebooks|migrations|db/migrate|alembic"
    r"|(?:[\w.]+\.)?(?:Samples?|Examples?|Benchmarks?)|seeds?|hack|xtask|evals|experiments"
    r"|snippets|prototypes|[\w-]+-templates)/|^(?:tools|codemods|references?|templates|contrib|prototype|archive|specs)/"
    r"|(?:^|/)(?:(?:seeds?|example)\.\w+|test-[\w-]+\.py|[^/]*\.config\.[\w-]+\.[cm]?js)$"
    r"|^(?!(?:.*/)?(?:src|app|lib)/).*/templates/"
    r"|(?:^|/)(?:(?:mocks?|fakes?)(?:/|\.\w+$)|(?:mock|fake)_[\w-]+\.\w+$)|_mock\.\w+$"
    r"|(?:^|/)test_?(?:utils?|helpers?|support)(?:/|\.(?!py$)\w+$)"
    r"|(?:^|/)fuzz_targets/|(?:^|/)src/jmh/|^(?:dev[-_]tools|build[-_]tools|tooling)/"
    r"|(?:^|/)(?:(?:webpack|rollup|karma|esbuild)\.[\w.]*|[Gg]ulpfile\.|Gruntfile\.|^config/[^/]+\.)[cm]?js$"
    r"|(?:^|/)(?:[^/]*\.(?:config|stories|examples?|bench)\.\w+|build\.rs|extconf\.rb|setup\.py|noxfile\.py|\.[^/]*)$"
    r"|(?:^|/)(?:buildSrc|build-logic)/|(?:^|/)(?:[^/]*\.gradle\.kts|mix\.exs|Package\.swift|(?:after|before)(?:Pack"
    r"|Sign)\.\w+)$"
)


def basename(path: str) -> str:
    return path.rpartition("/")[2]


@lru_cache(maxsize=16384)
def language_of(path: str) -> str | None:
    return _LANGUAGES.get(path[path.rfind(".") :].lower())


def is_code(path: str) -> bool:
    return language_of(path) not in _NOT_CODE


def is_test(path: str) -> bool:
    return matches(("<tests>",), path)


@lru_cache(maxsize=16384)
def is_product(path: str) -> bool:
    """Code that ships: not a test, an example, a script or a tool's settings."""
    return is_code(path) and not is_test(path) and not is_beside_source(path)


@lru_cache(maxsize=16384)
def is_beside_source(path: str) -> bool:
    return bool(re.search(_BESIDE_SOURCE, path))


def is_read_by_a_program(path: str) -> bool:
    """Text that may look like documentation."""
    return is_fixture(path) or bool(re.search(r"(?:^|/)(?:prompts|templates)/", path))


@lru_cache(maxsize=16384)
def is_fixture(path: str) -> bool:
    """What a test reads, which is often wrong on purpose, or a template for another project."""
    folders = r"(?:test[-_])?_*fixtures_*|test[-_]?data|__snapshots__|(?:tests?|e2e)/templates|\{\{[^/]*\}\}"
    compared = r"tests?/.*/(?:input|output|expected)(?:[-_.][\w-]+)?(?<!test)(?<!spec)\.\w+$"
    return bool(re.search(rf"(?:^|/)(?:(?:{folders})/|{compared})", path))


def is_machine_made(edit: Edit) -> bool:
    """By the repository's word or the file's name. The header costs more to read: see `has_generated_header`."""
    return edit.generated or has_machine_name(edit.path)


@lru_cache(maxsize=16384)
def has_machine_name(path: str) -> bool:
    return any(re.search(pattern, path) for pattern in (_LOCK, _GENERATED, _VENDORED))


def in_generated_folder(path: str) -> bool:
    return bool(re.search(_GENERATED_FOLDER, path))


def has_tools_name(path: str) -> bool:
    """A lock file, or a name such as `api.pb.go`, whatever folder it is in."""
    return has_machine_name(basename(path))


def takes_comments(path: str) -> bool:
    return language_of(path) is not None or path.endswith((".proto", ".graphql", ".toml", ".xml"))


def has_generated_header(text: str) -> bool:
    head = opening_of(text).lower()
    return ("generated" in head or "do not " in head or "@ts-self" in head) and bool(re.search(_HEADER, head))


def is_about(check: Check, path: str) -> bool:
    return (
        (not check.languages or language_of(path) in check.languages)
        and (not check.paths or matches(check.paths, path))
        and (not check.scope or matches(check.scope, path))
        and not (check.except_paths and matches(check.except_paths, path))
    )


@lru_cache(maxsize=131072)
def matches(globs: Strings, path: str) -> bool:
    return any(_matches_one(glob, path.removeprefix("./")) for glob in globs)


def _matches_one(glob: str, path: str) -> bool:
    if glob == "<code>":
        return is_code(path)
    if glob == "<source>":
        return is_product(path)
    if glob in _SETS:
        return bool(re.search(_SETS[glob], path))
    if re.fullmatch(r"/?[\w.@-]+(?:/[\w.@-]+)*/?", glob) and not path.startswith("/"):
        # As in .gitignore: a slash inside anchors a name at the root, and one at its end asks for a folder.
        name, whole = f"/{glob.strip('/')}/", f"/{path}" if glob.endswith("/") else f"/{path}/"
        return whole.startswith(name) if "/" in glob.rstrip("/") else name in whole
    # A path must hold each piece of plain text in the glob, so most are refused without importing pathspec.
    if not re.search(r"[\[{\\]", glob) and not all(piece in path for piece in re.split(r"[*?/]+", glob.strip())):
        return False
    spec = _spec(glob)
    return spec is not None and spec.match_file(path)


def is_glob(glob: str) -> bool:
    return not glob.startswith(("!", "#")) and _spec(glob) is not None


@lru_cache(maxsize=4096)
def _spec(glob: str) -> "GitIgnoreSpec | None":
    from pathspec import GitIgnoreSpec

    # Each star is a backtracking point in the expression that pathspec builds.
    if len(re.findall(r"\*+", glob)) > 6:
        return None
    try:
        return GitIgnoreSpec.from_lines(_expand(glob))
    except (ValueError, re.error):
        return None


def _expand(glob: str) -> list[str]:
    """Clients accept `*.{ts,tsx}`, which .gitignore syntax lacks."""
    globs = [glob]
    for _ in range(3):
        found = [(one, re.search(r"\{([^{}]*,[^{}]*)\}", one)) for one in globs[:64]]
        globs = [
            one[: braces.start()] + option.strip() + one[braces.end() :] if braces else one
            for one, braces in found
            for option in (braces[1].split(",") if braces else [""])
        ]
    return globs
