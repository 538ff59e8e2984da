import json
import re
import shutil
from pathlib import Path

import pytest

from hypodb.store.optimize_records import End
from tests.methods.lab import scripted_agent
from tests.report.runs import CRASH, DISCARD, KEEP, made_run, scores, store_run
from tests.support import Repo, find, project_in, said
from tests.verdicts import store_of

SECRET = "ghp_" + "a1B2" * 9
HOSTILE = 'Think hard about `<script>alert(1)</script>`, <img src=x onerror="alert(2)"> and {{ 7 * 7 }}.'
RULES = f"""# Rules

- Never use `print()` in Python code.
- Commit messages follow Conventional Commits.
- Never use `eval()` in Python code.
- {HOSTILE}
- Always log in with {SECRET} at https://example.invalid/{"long" * 60}.
- Prefer small modules, and split one as soon as it
  does two jobs.

</style><link rel="stylesheet" href="https://example.invalid/a.css">
"""
TASK = "---\nrules: [H001, H002]\n---\nAdd a part.\n"


def write(repo):
    repo.run("report", "--html", "report.html")
    return repo.root / "report.html"


def agent(repo):
    return scripted_agent(repo.root.parent / "agent.log")


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """Two rules settled by trials, one by history, one that people could not settle, and a run of the metric loop."""
    repo = project_in(tmp_path_factory.mktemp("studied")).init()
    for n in range(15):
        repo.queue(f"docs: old {n}", {f"old{n}.py": f"x = eval('{n}')\n"})
    repo.queue("docs: rules", {"CLAUDE.md": RULES, ".hypodb/tasks/a.md": TASK})
    for n in range(15):
        repo.queue(f"docs: new {n}", {f"new{n}.py": f"x = {n}\n"})
    repo.commit("feat: shout", {"a.py": "print('<script>alert(3)</script>')\n"})
    repo.run("experiment", "--agent", agent(repo), "--seed", 1, "--max-cost", 50)
    modules = find(repo.hypotheses(), "small modules")["id"]
    opened = [repo.run("experiment", "add", modules, "comparative", "reviews").stdout.strip() for _ in range(5)]
    for label, verdict in zip(reversed(opened), ["supports", "refutes", *["inconclusive"] * 3], strict=True):
        repo.run("experiment", "verdict", label, verdict, "<script>alert(4)</script>")
    end = End("The budget was spent", scores(101), scores(93), True, False)
    with store_of(repo) as store:
        store_run(store, made_run(100, [(KEEP, 90), (DISCARD, 95), (CRASH, None)], 50, end=end, text=HOSTILE), "token")
    return repo, write(repo)


@pytest.fixture
def copy(studied, tmp_path):
    shutil.copytree(studied[0].root, tmp_path / "copy")
    return Repo((tmp_path / "copy").resolve(), studied[0].env)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true })")
    return page


def sideways(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def style(locator, name):
    return locator.first.evaluate("(one, name) => getComputedStyle(one)[name]", name)


def ids(page, selector):
    return page.locator(f"{selector} .statement .id").all_text_contents()


def test_the_top_says_what_to_do_and_what_is_broken(studied, visit):
    page = visit(studied[1], java_script_enabled=False)
    heaps = [ids(page, f"#to-{name}") for name in ("keep", "enforce", "rewrite", "remove")]
    assert heaps == [[], ["H001", "H003"], ["H006"], ["H002"]]
    assert "It would have blocked 15 of the last" in page.text_content("#to-enforce")
    assert ids(page, "#broken") == ["H001"]
    assert "a.py:1: print('<script>alert(3)</script>')" in page.inner_text("#broken")


def test_text_stays_text_and_secrets_stay_out(studied, visit):
    page = unfold(visit(studied[1]))
    assert page.locator("script, img, link[rel=stylesheet], [style], [onerror], a:not([href^='#'])").count() == 0
    assert HOSTILE in page.inner_text("#files")
    assert all("<script>alert(" in page.inner_text(part) for part in ("#untested", "#evidence", "#optimisation"))
    assert "a1B2" not in studied[1].read_text()


def test_the_policy_stops_markup_that_did_get_in(studied, browser, tmp_path):
    attack = "<script>document.title = 'taken'</script><style>h1 { display: none }</style><h1>"
    (path := tmp_path / "broken.html").write_text(studied[1].read_text().replace("<h1>", attack))
    page = browser.new_page()
    page.goto(path.as_uri())
    assert page.title() != "taken"
    assert page.is_visible("h1")
    page.close()


def test_controlled_and_correlational_differ_in_words_and_in_shape(studied, visit):
    page = visit(studied[1])
    assert "helps, controlled" in page.inner_text("#file-1-3")
    assert "helps, correlational" in page.inner_text("#file-1-5")
    lines = [style(page.locator(f"#file-1-{line} .rule"), "textDecorationStyle") for line in (3, 5, 6)]
    assert lines == ["solid", "dashed", "dotted"]
    assert [style(page.locator(f"#rule-{one} .range"), "strokeDasharray") == "none" for one in ("H001", "H003")] == [
        True,
        False,
    ]


def test_intervals_are_drawn_where_their_figures_say(studied, visit):
    bars = visit(studied[1]).locator("#rule-H001 .intervals.controlled .bar:not(.axis)")
    assert bars.locator(".rate").all_text_contents() == ["0 of 12 (0-25%)", "12 of 12 (75-100%)"]
    ends = [float(one.get_attribute(x).rstrip("%")) for one in bars.locator(".range").all() for x in ("x1", "x2")]
    assert ends == pytest.approx([0, 24.7, 75.3, 100], abs=0.1)


def test_confidence_follows_the_order_of_the_verdicts(studied, visit):
    chart = visit(studied[1]).locator("#rule-H006 .confidence")
    assert "0.50 to 0.44 in 5 verdicts" in chart.inner_text()
    assert chart.locator("svg").get_attribute("aria-label").endswith("0.62, 0.44, 0.44, 0.44, 0.44")


def test_every_link_leads_to_one_place_even_a_folded_one(studied, visit):
    page = visit(studied[1])
    targets = page.eval_on_selector_all("[id]", "all => all.map(one => one.id)")
    assert len(targets) == len(set(targets))
    assert set(page.eval_on_selector_all("a", "all => all.map(one => one.hash.slice(1))")) <= set(targets)
    assert not page.is_visible("#rule-H004")
    page.click("#file-1-6 .rule")
    page.wait_for_selector("#rule-H004", timeout=5000)


def luminance(colour):
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in channels]
    return sum(one * weight for one, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


COLOURS = """all => all.map(one => {
    let under = one;
    while (getComputedStyle(under).backgroundColor == 'rgba(0, 0, 0, 0)') under = under.parentElement;
    return [getComputedStyle(one).color, getComputedStyle(under).backgroundColor];
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_narrow_page_is_legible_and_does_not_scroll_sideways(studied, visit, scheme):
    page = unfold(visit(studied[1], 380, color_scheme=scheme))
    assert sideways(page) == 0
    assert (luminance(style(page.locator("body"), "backgroundColor")) < 0.5) == (scheme == "dark")
    for pair in set(map(tuple, page.eval_on_selector_all("body :not(svg, svg *)", COLOURS))):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_print_is_light_and_unfolds_the_receipts(studied, visit):
    page = visit(studied[1], color_scheme="dark")
    receipt = page.locator(".receipts .receipt").first
    assert not receipt.evaluate("one => one.checkVisibility()")
    page.emulate_media(media="print")
    assert receipt.evaluate("one => one.checkVisibility()")
    assert luminance(style(page.locator("body"), "color")) < 0.1


def test_a_run_is_shown_with_its_chart(studied, visit):
    page = visit(studied[1])
    assert "101 ms to 93 ms, measured afresh. The goal was not met." in page.inner_text("#optimisation")
    assert page.locator("figure:visible .plot .point").count() == 3


def test_findings_follow_moved_rules_and_leave_changed_ones(copy, visit):
    before = copy.hypotheses()
    copy.write("CLAUDE.md", "- Always sign your work.\n- Never use `eval()` or `exec()` in Python code.\n")
    copy.write("AGENTS.md", "\n\n\n\n- Never use `print()`\n  in Python code.\n")
    page = unfold(visit(write(copy)))
    assert page.locator(".text .rule.helps").all_text_contents() == ["Never use `print()`", "in Python code."]
    assert (ids(page, "#advice"), page.inner_text("#advice .where")) == (["H001"], "AGENTS.md:5")
    assert "new" in page.inner_text("#file-1-1 .labels")
    assert "no longer in a file" in page.inner_text("#drift")
    assert copy.hypotheses() == before


def test_a_chain_runs_from_a_rule_through_the_decision_to_its_rewording(copy, visit):
    copy.run("evolve", "--apply", "H006")
    copy.run("hypothesis", "edit", "H007", "Split a module at 300 lines.")
    links = visit(write(copy)).locator(".chain li").all_inner_texts()
    words = ["(1 for, 1 against)", "mutate: accepted", "a rewording of H006", "Split a module at 300 lines."]
    assert all(word in link for word, link in zip(words, links, strict=True))


def test_a_hook_is_shown_as_made_until_it_is_undone(copy, visit):
    copy.run("evolve", "--apply", "H001")
    assert "made a hook" in visit(write(copy)).inner_text("#to-enforce")
    copy.run("evolve", "--undo")
    page = visit(write(copy))
    assert "made a hook" not in page.inner_text("#to-enforce")
    assert "decision undone" in page.inner_text("#evolution")


def test_a_check_that_a_model_made_is_marked_wherever_its_rule_is(repo, visit):
    task = "---\nrules: all\n---\nAdd a part.\n"
    repo.commit("Start", {"CLAUDE.md": "- Stay calm in code.\n", ".hypodb/tasks/a.md": task})
    repo.run("experiment", "--agent", agent(repo), "--seed", 1, "--max-cost", 50)
    page = visit(write(repo))
    assert all("model-made" in page.inner_text(part) for part in (".key", "#advice", "#file-1-1", "#rule-H001 .tags"))


def test_an_opening_balance_is_not_passed_off_as_a_measurement(repo, visit):
    row = {"id": "H007", "statement": "Never be rude.", "confidence": 0.9, "evidence_for": 6, "evidence_against": 0}
    repo.run("import", repo.write("agent.db.json", json.dumps({"tables": {"hypotheses": [row]}})))
    advice = visit(write(repo)).inner_text("#to-keep")
    assert "supported, as entered" in advice
    assert "opening balance of 6 for and 0 against that no experiment explains" in advice
    for command in ("experiment", "report", "evolve", "hypothesis show H007"):
        shown = said(repo.run(*command.split()))
        assert "Untested" not in shown and ("opening balance of 6 for" in shown or "by imported verdicts" in shown)


def test_no_rules_make_a_page_that_says_so(folder, visit):
    assert "No rules to show" in visit(write(folder)).inner_text("header")


def test_a_thousand_untested_rules_make_a_short_page(repo, visit):
    repo.commit("Start", {"CLAUDE.md": "".join(f"- Always think about topic {n}.\n" for n in range(1000))})
    repo.run("seed")
    page = visit(write(repo))
    assert page.locator(".text .rule").count() == page.locator("#untested li").count() == 1000
    assert page.evaluate("document.documentElement.scrollHeight") < 2500
    page.check("#whole")
    assert page.locator("#file-1-1000").evaluate("one => one.checkVisibility()")


@pytest.mark.parametrize("target", ["CLAUDE.md", "link.html", "loop.html", ".", "CLAUDE.md/report.html"])
def test_only_a_page_is_overwritten(repo, target):
    links = {"link.html": Path("CLAUDE.md"), "loop.html": Path("loop.html")}
    repo.commit("Start", {"CLAUDE.md": "- Never use tabs.\n", **links})
    assert target in repo.fails("report", "--html", target)
    assert repo.read("CLAUDE.md") == "- Never use tabs.\n"


def test_a_store_in_postgresql_gives_the_same_evidence(studied, copy, postgres_url):
    dump = copy.write("../dump.json", copy.run("export").stdout)
    copy.env = copy.env | {"HYPODB_URL": postgres_url}
    copy.run("import", dump)
    pages = (path.read_text() for path in (studied[1], write(copy)))
    first, second = (re.search(r'(?s)<section id="evidence">.*?</section>', page)[0] for page in pages)
    assert first == second
