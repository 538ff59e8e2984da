import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.artifacts.removal import remove_rules
from hypodb.errors import HypodbError
from hypodb.rules.dedupe import statement_key

LONG = (
    "Only raise a floor when the code needs a feature from the newer version of the package, and don't add code to "
    "work around a dependency's flaw when a newer release has mended it."
)


def remove(data, *statements):
    return remove_rules(data, "CLAUDE.md", {statement_key(statement) for statement in statements})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Keep it short\n- Never use tabs\n- Write tests\n", "- Keep it short\n- Write tests\n"),
        ("1. **Never**\n   use tabs\n2. Write tests", "2. Write tests"),
        ("- Never use tabs\n\n  ```c\n  int a;\n  ```\n- Write tests\n", "- Write tests\n"),
        ("Never use tabs. Always write tests.\n", "Always write tests.\n"),
        ("We like Go. **Never use tabs.** Always write tests.\n", "We like Go. Always write tests.\n"),
        ("Write tests. Never use [tabs](a.md).\n", "Write tests.\n"),
        ("**Always write tests. Never use tabs.**\n", "**Always write tests.**\n"),
        ("Always write tests. Never\nuse tabs. Avoid globals.\n", "Always write tests. Avoid globals.\n"),
        ("- Never use tabs.\n  Always write tests.\n", "- Always write tests.\n"),
        ("> Never use tabs.\n\nText\n", "\nText\n"),
        ("<never>Use tabs</never>\n<never>Skip tests</never>\n", "<never>Skip tests</never>\n"),
        ("<never>\n- Skip tests\n- Use tabs</never>\nText\n", "<never>\n- Skip tests\n</never>\nText\n"),
        ("<never>Use tabs.\nSkip tests.</never>\n", "<never>\nSkip tests.</never>\n"),
        ("<rule>Never use\ntabs</rule>\nText\n", "Text\n"),
        ("- Never use tabs\n  <example>\n  a\n  </example>\n- Write tests\n", "- Write tests\n"),
        ("## Never\n- Use tabs\n- Skip tests\n", "## Never\n- Skip tests\n"),
        ("| Rule |\n|--|\n| Never use tabs |\n| Write tests |\n", "| Rule |\n|--|\n| Write tests |\n"),
        ("- Never use tabs\n\nText\n\n* NEVER use tabs.\n", "\nText\n\n"),
        ("Never use tabs. <!-- keep me -->\n", "<!-- keep me -->\n"),
        ("- Never use tabs <!-- about tabs -->\n- Write tests\n", "- Write tests\n"),
        ("- Write tests\n", "- Write tests\n"),
    ],
)
def test_exactly_the_rule_goes(before, after):
    assert remove(before.encode(), "Never use tabs").decode() == after


@pytest.mark.parametrize(
    ("before", "rule", "after"),
    [
        ("1. 必须写测试。不要使用全局变量。\n", "必须写测试。", "1. 不要使用全局变量。\n"),
        (
            "Before a release:\n1. Write the notes\n2. Tag the commit\n",
            "Before a release, write the notes",
            "Before a release:\n\n2. Tag the commit\n",
        ),
        (
            f"- Never pin versions. The lock file does that. {LONG} See the wiki for reasoning.\n",
            LONG,
            "- Never pin versions. The lock file does that.\n",
        ),
        (
            "Flag this style issue as minor:\n\n- Imports not at top of file\n",
            "Flag this style issue as minor: Imports not at top of file",
            "\n",
        ),
    ],
)
def test_what_is_left_still_reads_as_it_did(before, rule, after):
    assert remove(before.encode(), rule).decode() == after


def test_a_rule_takes_its_commands_and_exceptions_along():
    data = b"Before committing, run:\n```\nmake\n```\n- Never use tabs\n- Exception: Makefiles\n- Write tests\n"
    rules = ("Before committing, run: `make`", "Never use tabs. Exception: Makefiles")
    assert remove(data, *rules) == b"- Write tests\n"


def test_a_label_stays_for_the_other_rule_of_its_item():
    data = b"- **Tests:** Use pytest. Never call `print`.\n"
    assert remove(data, "Tests: Use pytest") == b"- **Tests:** Never call `print`.\n"
    assert remove(data, "Tests: Use pytest", "Tests: Never call `print`") == b""


def test_a_rule_that_others_depend_on_is_refused():
    data = b"- Write tests\n- When adding a route, write a test\n  - Never call the network\n"
    with pytest.raises(HypodbError, match=r"CLAUDE\.md:2 cannot be taken out alone"):
        remove(data, "When adding a route, write a test")


RULES = [
    "Never use tabs",
    "Always write “café”",
    "Run `make a` before pushing",
    "Prefer *small* files",
    "Avoid globals",
]
FORMS = ["- {}\n", "* {}.\n", "1. {}\n", "{}.\n", "> {}.\n", "- {}\n  today\n"]


@settings(derandomize=True, deadline=None, database=None)
@given(
    entries=st.lists(st.tuples(st.sampled_from(RULES), st.sampled_from(FORMS)), min_size=1, unique_by=lambda e: e[0]),
    doomed=st.sets(st.sampled_from(RULES), min_size=1),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
)
def test_every_other_byte_stays(entries, doomed, ending, encoding):
    def file(without):
        parts = ("" if rule in without else form.format(rule) for rule, form in entries)
        return "".join(f"## Part\n{part}\n" for part in parts).replace("\n", ending).encode(encoding)

    keys = [f"{rule}{suffix}" for rule in doomed for suffix in ("", " today")]
    assert remove(file(without=()), *keys) == file(without=doomed)


def test_the_block_that_finishes_a_rule_goes_with_it():
    before = b"Always reset the cache with:\n\n```\n.cache/{name}\n```\n\nWrite tests.\n"
    assert remove(before, "Always reset the cache with: `.cache/{name}`").strip() == b"Write tests."
