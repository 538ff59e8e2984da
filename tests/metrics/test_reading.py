import pytest

from hypodb.errors import HypodbError
from hypodb.metrics.reading import measure_with, quantity_of
from hypodb.workspace.supervise import Finished

TIMED = "\nreal\t1m0.104s\nuser\t0m0.001s\nsys\t0m0.002s\n"
HYPERFINE = "Benchmark 1: a\n  Time (mean ± σ):  521.9 ms ±  77.6 ms\n"


def read(output, errors="", status=0, **options):
    return quantity_of(Finished(status, output, errors, 0), **options)


@pytest.mark.parametrize(
    ("output", "options", "expected"),
    [
        ("val_bpb:   0.997900", {}, (0.9979, "")),
        ("Total coverage: 42.86%\n\n", {}, (42.86, "")),
        ("1,234 ns/iter", {}, (1234, "ns")),
        ("10%\r90%\r\x1b[1;32m1.5 seconds\x1b(B\x1b[m", {}, (1.5, "s")),
        ("1.1M\t.", {}, (1.1, "M")),
        ("MeanError: 0.03", {}, (0.03, "")),
        ("12 min.js", {}, (12, "")),
        ("", {"errors": "p95=7"}, (7, "")),
        ("12", {"errors": "3 warnings"}, (12, "")),
        ("done", {"errors": TIMED}, (60.104, "s")),
        (TIMED, {}, (60.104, "s")),
        ("METRIC a=1\nMETRIC b=2ms", {"name": "b"}, (2, "ms")),
        ("TOTAL 876 49 94%", {"pattern": r"(\d+)%"}, (94, "")),
        ("All files | 72.3 | 61.5 |", {"pattern": r"All files \| (\S+)"}, (72.3, "")),
        (HYPERFINE, {"pattern": r"σ\):\s+([\d.]+)"}, (521.9, "ms")),
        ("size 1,234.5", {"pattern": r"size (\d+)"}, (1234.5, "")),
        ("loss 3\nloss 2\nend", {"pattern": r"^loss \d"}, (2, "")),
        ("42", {"errors": TIMED, "pattern": r"real\s+(\S+)"}, (60.104, "s")),
    ],
)
def test_a_reading(output, options, expected):
    assert read(output, **options) == expected


@pytest.mark.parametrize(
    ("output", "options", "shown"),
    [
        ("TOTAL 876 49 94%", {}, "876 49"),
        (HYPERFINE, {}, "521.9 ms"),
        ("step 5 loss nan", {}, "loss nan"),
        ("12\nall done", {}, "all done"),
        ("0,123", {}, "0,123"),
        ("42", {"errors": TIMED}, "real 1m"),
        ("METRIC a=1\nMETRIC a=2", {"name": "a"}, "a=1"),
        ("loss: NaN 5", {"pattern": r"loss: (\S+)"}, "NaN"),
        ("other words", {"pattern": r"loss (\d+)"}, "other words"),
        ("7", {"status": 1}, "7"),
    ],
)
def test_doubt_is_an_error_that_shows_the_output(output, options, shown):
    with pytest.raises(HypodbError, match=shown):
        read(output, **options)


@pytest.mark.parametrize("command", ["grep -c TODO count.sh.txt", "sh all.sh", "expr 1 - 1", "echo 0", ": | wc -l"])
def test_a_count_of_nothing_is_zero(tmp_path, command):
    (tmp_path / "count.sh.txt").write_text("exit(1)\n")
    (tmp_path / "count.sh").write_text("echo 'a warning' >&2\ngrep -c TODO count.sh.txt\n")
    (tmp_path / "all.sh").write_text("echo Counting\nsh count.sh\n")
    assert measure_with(command, tmp_path, 60) == 0


@pytest.mark.parametrize(
    "command",
    [
        "echo 0; false",
        "grep -q a /dev/null || { echo 0; exit 1; }",
        "cat gone | grep -c TODO",
        "no-such-linter | wc -l",
        "no-such-benchmark | tail -1",
        "echo 'KeyError: 0' | tail -1",
        "echo 'took 3' >&2; echo | grep total",
        "exec 2>&1; no-such-linter | wc -l",
        "echo 'SyntaxError: bad' >&2 | wc -l",
    ],
)
def test_a_crash_is_never_zero(tmp_path, command):
    with pytest.raises(HypodbError, match="command failed"):
        measure_with(command, tmp_path, 60)


def test_units_are_converted_within_their_kind():
    assert (read("5.533 s").in_unit("ms"), read("1.5M").in_unit("K"), read("900").in_unit("K")) == (
        5533,
        1536,
        900 / 1024,
    )
    assert (read("1.2 Mb").in_unit(read("900 Kb").unit), read("1.5 hrs").in_unit("min")) == (1200, 90)
    with pytest.raises(HypodbError, match="cannot be compared"):
        read("5 MB").in_unit("s")


@pytest.mark.parametrize(
    ("output", "value"),
    [
        ("building 3 things\nloss_2:   0.5\n", 0.5),
        ("METRIC size=12\ndone in 3 s", 12),
        ("\x1b[32m1,234\x1b[0m", 1234),
        ("Covered: 42.5%", 42.5),
        ("took 250 ms", 0.25),
        ("-1e3", -1000),
    ],
)
def test_a_metric_is_read(output, value):
    assert read(output).plain == value


@pytest.mark.parametrize("output", ["", "nan", "3 of 4", "1,5", "v 1.2.3", "1e999", "METRIC a=1\nMETRIC b=2"])
def test_a_metric_is_never_guessed(output):
    with pytest.raises(HypodbError, match="not one number"):
        read(output)
