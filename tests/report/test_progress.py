import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.report.html.progress import progress_svg
from hypodb.store.optimize_records import Cause, End
from tests.report.runs import CRASH, DISCARD, KEEP, made_run, scores


def drawn(run, kind):
    plot = ElementTree.fromstring(progress_svg(run)).find(".//*[@class='plot']")
    return [one for one in plot.iter() if kind in one.get("class", "").split()]


def heights(run, kind):
    [path] = drawn(run, kind)
    return [float(y) for y in re.findall(r"(?:M[\d.]+ |V)([\d.]+)", path.get("d"))]


def test_points_and_levels_lie_where_their_values_say():
    run = made_run(100, [(KEEP, 90), (DISCARD, 100), (CRASH, None), (KEEP, 80)], goal=70)
    [baseline], [goal] = heights(run, "baseline"), heights(run, "goal")
    wins = [float(point.get("cy")) for point in drawn(run, "keep")]
    assert [(y - baseline) / (goal - baseline) for y in wins] == pytest.approx([1 / 3, 2 / 3], abs=0.01)
    assert heights(run, "best") == [baseline, *wins]
    assert [float(point.get("cy")) for point in drawn(run, "discard")] == [baseline]
    assert heights(run, "crash")[0] > goal


@pytest.mark.parametrize(("direction", "sign"), [("lower", 1), ("higher", -1)])
def test_neither_a_tolerated_loss_nor_a_failed_guard_moves_the_best(direction, sign):
    outcomes = [(KEEP, 8 * sign), (Cause.TOLERATED, 9 * sign), (Cause.GUARD, 5 * sign)]
    run = made_run(10 * sign, outcomes, direction=direction)
    assert heights(run, "best") == [*heights(run, "baseline"), float(drawn(run, "keep")[0].get("cy"))]


def test_one_wild_value_does_not_flatten_the_others():
    run = made_run(100, [(KEEP, 90), (DISCARD, 95), (DISCARD, 1e6), (DISCARD, 99)])
    start, end = heights(run, "best")
    assert end - start > 100
    assert "1 off the scale" in progress_svg(run)


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (None, "Not finished"),
        (End("budget", scores(101), scores(93), True, False), "101 ms to 93 ms, measured afresh"),
        (End("budget", scores(100), scores(90), False, False), "not confirmed"),
        (End("budget", scores(1.0000002), scores(1.0000001), True, False), "1.0000002 ms to 1.0000001 ms"),
    ],
)
def test_only_fresh_measurements_are_claimed(end, words):
    assert words in progress_svg(made_run(100, [(KEEP, 90)], end=end))


VALUES = st.none() | st.floats() | st.sampled_from([0.0, -0.0, 1.0, 5e-324, 1.7e308, -1.7e308, 1e15, 1e15 + 1])


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(VALUES, VALUES, st.lists(st.tuples(st.sampled_from([KEEP, DISCARD, CRASH]), VALUES), max_size=5), st.text())
def test_any_run_gives_a_document_with_every_point_inside_it(baseline, goal, outcomes, text):
    run = made_run(baseline, outcomes, goal, text=text)
    _, _, width, height = map(float, ElementTree.fromstring(progress_svg(run)).get("viewBox").split())
    points = drawn(run, "point")
    assert len(points) == len(outcomes)
    for point in points:
        x, y = re.match(r"M(\S+) ([\d.]+)", point.get("d") or f"M{point.get('cx')} {point.get('cy')}").groups()
        assert 0 < float(x) < width
        assert 0 < float(y) < height


def test_a_long_run_with_hostile_text_opens_by_itself(visit, tmp_path):
    text = "</title><script>alert(1)</script> ]]> \x1b \ufffe ghp_" + "a1" * 18
    run = made_run(0, [((KEEP, DISCARD, CRASH, DISCARD)[n % 4], -n) for n in range(2000)], text=text)
    (path := tmp_path / "run.svg").write_text(progress_svg(run))
    page = visit(path, color_scheme="dark")
    assert (page.locator(".plot .point").count(), page.locator("script, parsererror").count()) == (2000, 0)
    assert page.locator(".paper").evaluate("paper => getComputedStyle(paper).fill") != "rgb(255, 255, 255)"
    assert "a1a1" not in path.read_text()
