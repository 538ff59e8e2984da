"""The weighted score of an autoimprove config: the points that one command's output earns."""

import re
from dataclasses import dataclass
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.metrics.reading import quantity_of
from hypodb.text import without_colour
from hypodb.workspace import process
from hypodb.workspace.shell import last_words
from hypodb.workspace.supervise import TAIL_BYTES, Finished

_NOT_FOUND = (126, 127)
_PYTEST_FOUND_NOTHING = 5
_PASSED = r"(\d+) (?:tests? )?(?:passed|passing|pass)\b"
_FAILED = r"(\d+) (?:tests? )?(?:failed|failing|fail|errors?)\b"


@dataclass(frozen=True)
class Part:
    name: str
    points: float
    command: str
    kind: str
    """`penalty` for each error, `success` of the command, the share of `tests` that pass, or the number `printed`."""
    grep: tuple[str, ...] = ()
    """Arguments for grep, which count errors or find the sign of success."""
    penalty: float = 0
    without_tests: float | None = None
    without_program: float | None = None


def points_of(part: Part, finished: Finished, output: bytes) -> float:
    """`output` is both streams, whole."""
    if finished.status in _NOT_FOUND and part.without_program is not None:
        return part.without_program
    if finished.timed_out or finished.status in _NOT_FOUND or finished.status < 0:
        raise _unscored(part, last_words(finished))
    if part.kind == "success":
        return part.points if finished.status == 0 and (not part.grep or _count(part, output)) else 0
    if part.kind == "tests":
        return _by_tests(part, finished, without_colour(output[-TAIL_BYTES:].decode(errors="replace")))
    if part.kind == "printed":
        return max(0, min(part.points, _printed(part, finished)))
    errors = _count(part, output) if part.grep else _printed(part, finished)
    # A checker that could not run reports no errors.
    if not errors and finished.status:
        raise _unscored(part, f"it failed, and printed nothing that counts as an error: {last_words(finished)}")
    return max(0, part.points - part.penalty * max(0, errors))


def _printed(part: Part, finished: Finished) -> float:
    try:
        return quantity_of(finished).value
    except HypodbError as error:
        raise _unscored(part, error.cause) from error


def _count(part: Part, output: bytes) -> int:
    """By the real grep, since the pattern was written for it."""
    plain = without_colour(output.decode(errors="replace")).encode()
    with process.stream(["grep", "-a", "-c", *part.grep], Path("/"), stdin=plain, ok=(0, 1)) as counted:
        text = counted.read()
    return int(text)


def _by_tests(part: Part, finished: Finished, output: str) -> float:
    passed, failed = _test_counts(output)
    if passed + failed:
        # A runner that fails after it has listed only passes did not get through its tests.
        return round(part.points * passed / (passed + failed), 6) if failed or not finished.status else 0
    if finished.status not in (0, _PYTEST_FOUND_NOTHING):
        return 0
    if part.without_tests is None:
        raise _unscored(part, "its output has no counts of tests, such as `3 passed`")
    return part.without_tests


def _test_counts(output: str) -> tuple[int, int]:
    def total(pattern: str, text: str) -> int:
        return sum(map(int, re.findall(pattern, text)))

    if ran := re.findall(r"^Ran (\d+) tests? in .*\n+(?:OK|FAILED)(.*)", output, re.MULTILINE):
        failed = total(r"(?<!expected )(?:failures|errors)=(\d+)", ran[-1][1])
        return max(0, int(ran[-1][0]) - failed - total(r"skipped=(\d+)", ran[-1][1])), failed
    if verdicts := re.findall(r"^\s*--- (PASS|FAIL):", output, re.MULTILINE):
        return verdicts.count("PASS"), verdicts.count("FAIL")
    if tap := re.findall(r"^[#ℹ] pass (\d+)\n[#ℹ] fail (\d+)", output, re.MULTILINE):
        return int(tap[-1][0]), int(tap[-1][1])
    lines = [line for line in output.splitlines() if re.search(f"{_PASSED}|{_FAILED}", line)]
    # Cargo sums up each of its programs, and mocha gives each count a line. Other runners end with one line.
    several = [line for line in lines if re.match(r"test result:|\s*\d+ (?:passing|failing|pass$|fail$)", line)]
    summary = "\n".join(several or [line for line in lines if re.match(r"\s*Tests\b", line)][-1:] or lines[-1:])
    return total(_PASSED, summary), total(_FAILED, summary)


def _unscored(part: Part, why: str) -> HypodbError:
    return HypodbError(f'Cannot score "{part.name}": {why}', "Try its command by hand, and mend it in the config.")
