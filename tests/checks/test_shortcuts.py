"""The quick ways to read code give what the parser gives on the whole file."""

import pytest

from benchmarks.generated import make_repository
from benchmarks.same_scores import differences, every_kind
from hypodb.checks import kinds
from hypodb.checks.code.excerpt import excerpt
from hypodb.checks.code.lexing import text_spans
from hypodb.checks.code.python_outline import docstrings, type_hints
from hypodb.checks.code.source import Source
from hypodb.checks.scoring import score
from hypodb.episodes.commits import read_commits
from hypodb.episodes.history import read_episodes
from hypodb.workspace.git import Repository


def functions(indent="", numbers=range(40)):
    return "".join(f"{indent}def f{at}(a: int) -> int:\n{indent}    return a + {at}\n\n" for at in numbers)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('x = "a#b"  # it\'s', 'x = "   "        '),
        ("x = 'a\\'b' + ''", "x = '    ' + ''"),
        ('"""a\n"b" c"""\ny', '""" \n     """\ny'),
        ("f\"a {b['c']} {{d}}\"", "f\"  {b[' ']}      \""),
        ('if"{a}": rb"{c}"', 'if"   ": rb"   "'),
    ],
)
def test_pythons_strings_and_comments_are_blanked(text, code):
    assert text_spans(text, "python") and Source("a.py", text, True).code == code


@pytest.mark.parametrize("text", ['x = "a', '"""a\nb', 'f"{a:{b}}"', 'f"{a["b"]}"', 'f"\\N{DASH}"'])
def test_what_a_pattern_cannot_read_goes_to_the_parser(text):
    assert text_spans(text, "python") is None


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        ("a.ts", "x = /['/]+/g.test(a / 2) // it's", "x = /     /g.test(a / 2)        "),
        ("a.ts", "`a ${b('c')} \\` /*` /* d */", "`  ${b(' ')}      `        "),
        ("a.go", 'a := `\\` + "//" // b', 'a := ` ` + "  "     '),
    ],
)
def test_so_are_those_of_typescript_and_go(path, text, code):
    source = Source(path, text, True)
    assert text_spans(text, source.language) and source.code == code


def test_a_slash_that_may_divide_goes_to_the_parser():
    text = "if (a) /'/.test(b); f('c')"
    assert text_spans(text, "typescript") is None
    assert Source("a.ts", text, True).code == "if (a) / /.test(b); f(' ')"


@pytest.mark.parametrize(
    ("header", "typed"),
    [
        ("def f(self, *, a: dict[str, int] = {1: 2}, **b: int) -> tuple[a, b]:", [True]),
        ("def f(\n    a: int,  # b, c\n    /,\n    d: str = 'e, f',\n) -> None:", [True]),
        ("def f(a: Key = lambda b, c, d: 0) -> int:", [True]),
        ("async def f[T: int](a: T) \\\n        -> T:", [True]),
        ("def f(a: int, b=(1, 2)) -> int:", [False]),
        ("def f(a: list[int], *b) -> int:", [False]),
        ("def f(a: Callable[[], int]):", [False]),
        ("x = '''\ndef f(a):\n'''\nif x:", []),
        ("def f(a,", []),
    ],
)
def test_a_python_header_is_read_to_its_colon(header, typed):
    sites = type_hints(Source("src/a.py", f"{header}\n    pass\n", True), public=False, parameters=True)
    assert [site.ok for site in sites] == typed


def test_what_needs_a_docstring_is_told_by_its_own_place():
    text = (
        "class A:\n    x = 1\n\n"
        "def outer():\n    'Doc.'\n    y = f'''\n{x}\n'''\n    class A:\n        def inner(self): ...\n\n"
        "@overload(\n    1\n)\ndef twin(): ...\n\n"
        "if x:\n    def late(): ...\n"
    )
    found = docstrings(Source("src/a.py", text, True), public=True)
    assert [(site.name, site.ok) for site in found] == [("outer", True), ("late", False)]


def cut(text, word, language="python"):
    line = text[: text.index(word)].count("\n") + 1
    part = excerpt(text, language, (range(line, line + 1),))
    lines = text.split("\n")
    assert all(lines[part.file_line(at) - 1] == one for at, one in enumerate(part.text.split("\n")[:-1], 1))
    return part.text


def test_an_excerpt_has_the_imports_the_touched_block_and_its_class():
    assert cut("import os\n\n" + functions(), "a + 7") == "import os\n\n" + functions(numbers=[7])
    assert cut("class A:\n" + functions("    "), "a + 7") == "class A:\n" + functions("    ", [0, 7])
    members = [f"  f{at}(): number {{\n    return {at};\n  }}\n" for at in range(40)]
    text = "export class A {\n" + "\n".join(members) + "}\n"
    kept = "export class A {\n" + "\n".join(members[at] for at in (0, 7, 39)) + "}\n"
    assert cut(text, "return 7", "typescript") == kept


@pytest.mark.parametrize(
    ("language", "opens", "closes"),
    [("python", 'X = """', '"""'), ("typescript", "x = `", "`"), ("go", "/*", "*/"), ("rust", 'x = "', '"')],
)
def test_an_excerpt_never_starts_inside_a_string_or_comment(language, opens, closes):
    inside = f"{opens}\n\n{functions()}{closes}\n\n"
    assert cut(f"a = 1\n\n{inside}b = 2\n", "a + 7", language) == inside


def scores(repo, check):
    repository = Repository(repo.root)
    found = read_episodes(repository, read_commits(repository, "HEAD"))
    return [(one.outcome, one.line) for one in (score(check, episode) for _, episode in found)]


def test_the_rest_of_the_file_can_excuse_what_an_excerpt_shows(repo):
    for start, path in (("def print(text):\n    pass\n\n", "src/own.py"), ("", "src/plain.py")):
        repo.queue("Start", {path: start + functions()})
        repo.queue("Use it", {path: start + functions().replace("a + 30", "print(a)")})
    repo.flush()
    assert scores(repo, kinds.Code(forbid=("print()",)))[1::2] == [("followed", None), ("broken", 92)]


def test_a_header_that_comes_or_goes_is_seen(repo):
    header, text = "# Code generated by a tool.\n", functions()
    for at, start in enumerate(("", "", header, header, "")):
        text += f"x{at} = eval(y)\n"
        repo.queue("Change", {"src/a.py": start + text})
    repo.flush()
    outcomes = [outcome for outcome, _ in scores(repo, kinds.Code(forbid=("eval()",)))]
    assert outcomes == ["broken", "broken", "no-occasion", "no-occasion", "broken"]


def test_checks_that_score_together_give_what_each_gives_alone(tmp_path, folder):
    repository = Repository(make_repository(tmp_path / "generated", 12, 16, folder.env))
    assert list(differences(repository, read_commits(repository, "HEAD")[1:], every_kind())) == []
