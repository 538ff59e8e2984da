"""Checks on where new files go, and on what they must hold."""

import re

from hypodb.checks import files
from hypodb.checks.kinds import NewFiles
from hypodb.checks.scoring.edits import is_handwritten
from hypodb.checks.scoring.outskirts import is_in_another_package, is_off_the_bulk
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.episodes.episode import Edit, Episode

_NO_UNIT_TEST = r"e2e|integration|playwright|cypress|smoke|eval|bench|\b(?:uat|acceptance|functional|system|perf\w*)/"
_TESTS_APART = (
    r"(?:^|/)(?:(?:[\w-]+[-_.])?e2e|e2e[-_]\w+|playwright|cypress|evals?|tests?[-_]integ\w*|integration[-_]tests?)/"
)


def score_new_files(check: NewFiles, episode: Episode) -> Score:
    new = (edit for edit in episode.edits if edit.created and files.is_about(check, edit.path))
    gone = {_stem(edit.path) for edit in episode.edits if edit.deleted}
    new = (edit for edit in new if _stem(edit.path) not in gone)
    if check.beside_source and not episode.shows_commands:
        # Teams differ on whether a `__tests__` folder among the code is beside it.
        new = (edit for edit in new if not re.search(r"(?<!src)/__tests__/|/__tests__/[^/]*$", edit.path))
    new = (edit for edit in new if not is_off_the_bulk(check, episode, edit.path))
    new = (edit for edit in new if is_handwritten(edit) and not is_in_another_package(check, episode, edit.path))
    scores = [_placed(check, edit) for edit in new if not _is_in_another_suite(check, episode, edit.path)]
    if check.beside_source and episode.tree and {"followed", "broken"} <= {one.outcome for one in scores}:
        return no_occasion("the test that stands apart may be of another kind than the one beside its source")
    return worst(scores, "no such file was created")


def _stem(path: str) -> str:
    """It stays as a file moves, or goes from JavaScript to TypeScript."""
    return re.sub(r"\.[cm]?[jt]sx?$", ".js", files.basename(path))


def _is_in_another_suite(check: NewFiles, episode: Episode, path: str) -> bool:
    """A tool's tests stand with the tool, and `tests/cli/` is for the tests that have no one file to stand beside."""
    if episode.listing is None or check.paths != ("<tests>",):
        return False
    if check.beside_source:
        is_apart = bool(re.match(r"tests?/(?!unit)[^/]+/|tests?/[^/]+_test\.go$", path))
        return is_apart and not _has_a_subject(path, (*episode.listing(), *(edit.path for edit in episode.edits)))
    of_a_tool = re.match(r"(?:\.github|scripts|tools|tooling)/", path) and not files.matches(check.must_match, path)
    return bool(of_a_tool) and all("/" in glob for glob in check.must_match) and not check.must_contain


def _has_a_subject(test: str, paths: tuple[str, ...]) -> bool:
    subject = re.sub(r"^test_|[._-](?:test|spec)$", "", files.basename(test).rpartition(".")[0])
    return any(f"/{subject}." in f"/{one}" and files.is_product(one) for one in paths)


def _placed(check: NewFiles, edit: Edit) -> Score:
    path = edit.path
    if (check.paths == ("<tests>",) and not _holds_tests(edit)) or (check.must_contain and _is_data(path)):
        return no_occasion("a helper or fixture is not a test")
    if check.paths == ("*.md",) and files.is_read_by_a_program(path):
        return no_occasion("a program reads this text")
    if check.beside_source and re.search(_NO_UNIT_TEST, path):
        return no_occasion("only a unit test has one source file to stand beside")
    if check.paths == ("<tests>",) and re.search(_TESTS_APART, path) and not files.matches(check.must_match, path):
        return no_occasion("tests that drive a browser, a model or a whole system have a place and names of their own")
    if check.paths == ("<tests>",) and _has_own_test_place(check, path):
        return no_occasion("the language or the folder decides where this test goes")
    # A rule may name a folder from the package that it is speaking of.
    in_a_package = any(f"/{glob.rstrip('/')}/" in path for glob in check.must_match if "/" in glob)
    if check.must_match and not in_a_package and not files.matches(check.must_match, path):
        return broken(f"created {path}", path)
    if check.beside_source and re.search(r"^tests?/|(?:^|/)__tests__/", path):
        return broken(f"created {path}", path)
    if (
        check.must_contain
        and not re.match(r"#|.*(?i:copyright|licen[cs]e|spdx)", check.must_contain)
        and not re.search(r"(?m)^(?:def|class|import|from|\w+\W* = )", edit.added)
        and path.endswith("__init__.py")
    ):
        return no_occasion("the file holds no code")
    if check.must_contain and edit.added.strip() and not _contains(edit.added, check.must_contain):
        return broken(f"{path} lacks {check.must_contain}", path, in_tests=files.is_test(path))
    return followed(f"created {path}", path)


def _is_data(path: str) -> bool:
    return files.is_fixture(path) or bool(re.search(r"(?:^|/)generators/.*/templates/", path))


def _contains(text: str, wanted: str) -> bool:
    """A shell's options may be set in any order, and among others."""
    if not re.fullmatch(r"set -[a-z]+(?: pipefail)?", wanted):
        return wanted in text.replace("'", '"')
    settings = " ".join(re.findall(r"(?m)^(?:[ \t]*set|#!\S+) (.*)", text))
    letters = "".join(re.findall(r"(?<!\S)-([A-Za-z]+)", settings))
    letters += "e" * ("errexit" in settings) + "u" * ("nounset" in settings)
    return set(wanted.split()[1][1:]) <= set(letters) and ("pipefail" in settings or "pipefail" not in wanted)


def _has_own_test_place(check: NewFiles, path: str) -> bool:
    """Go keeps a test in its package, Rust has a folder for outside tests, and `__tests__` recurs at every level."""
    if check.beside_source:
        return path.endswith(".rs")
    if files.matches(check.must_match, path):
        return False
    # A project inside the project has a test folder of its own.
    if any(f"{glob.rstrip('/')}/" in f"/{path}" for glob in check.must_match if glob.startswith("/")):
        return True
    # A test folder inside one package is for that package's tests.
    packages = [re.match(r"/?((?!src/)[\w/-]+?/)(?:src/)?_*(?:test|spec)", glob) for glob in check.must_match]
    if packages and all(one and not re.match("test|spec", one[1]) and one[1] not in path for one in packages):
        return True
    # Beside `tests/unit/`, another folder holds another kind of test.
    if any(re.match(r"(?:tests?|spec)/\w+/", glob) for glob in check.must_match) and re.match(
        r"(?:tests?|spec)/(?!unit)\w+/", path
    ):
        return not any(path.startswith(glob.rpartition("/")[0]) for glob in check.must_match)
    return path.endswith("_test.go") or ("__tests__/" in path and "__tests__/" in " ".join(check.must_match))


def _defines_a_library(edit: Edit) -> bool:
    """A module of a package may be about tests, where a script of that name is one."""
    return "/" in edit.path and "__main__" not in edit.added and bool(re.search(r"(?m)^(?:class|def) ", edit.added))


def _holds_tests(edit: Edit) -> bool:
    if re.search(r"(?:^|/)bench(?:es|marks?)?/", edit.path):
        return False
    named = re.search(r"^test_|(?:[._-]test|[._]spec)\.\w+$|[a-z]Tests?\.(?![jt]s)\w+$", files.basename(edit.path))
    if (
        named
        and named[0] == "test_"
        and re.search(r"\.(?:go|rs)$|/lib/.*\.rb$|/test_(?:help|util|common|base|support)", f"/{edit.path}")
    ):
        named = None
    among_code = not files.is_test(edit.path.rpartition("/")[0] + "/")
    if named and among_code and re.search(r"(?:^|/)(?:lib|app)/.*_spec\.rb$", edit.path):
        return "describe" in edit.added
    # `ab_test.py` and `LabTest.java` may be about something else.
    if named and among_code and edit.path.endswith((".py", ".java")):
        stub = not re.search(r"\b(?:def|private|public \w+ \w+\(|[A-Z_]{3,} =)", edit.added)
        if named[0] != "test_" and re.search(r"(?:^|/)scripts/", edit.path):
            return "def test" in edit.added
        return (
            (named[0] == "test_" and not files.is_beside_source(edit.path) and not _defines_a_library(edit))
            or stub
            or bool(re.search(r"(?i)def test|assert|@\w*Test\b|junit|unittest|pytest", edit.added))
        )
    # A helper's docstring may show a test that uses it.
    code = "".join(edit.added.split('"""')[::2])
    content = re.search(r"(?m)^[ \t]*(?:(?:async )?def test_|(?:it|test|describe)\()", code)
    return (
        files.is_code(edit.path)
        and bool(named or content)
        and not re.search(r"fixtures|testdata|examples/|^\.|conftest", edit.path)
    )
