"""Rules for Java, Kotlin, C#, PHP and Ruby, and for code that is spelt in a language's own way."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.checks.code.definitions import definitions
from hypodb.checks.code.source import Source
from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.rules.miner import mine_bytes
from tests.checks.test_everyday import COMMIT, added, session
from tests.checks.test_look_alikes import wrote

JAVADOC = "All public Java methods must have Javadoc."
KDOC = "Public functions need KDoc."
XML = "Public methods require XML doc comments."
PHPDOC = "Add a PHPDoc block to every public method."
YARD = "Write a YARD comment above each Ruby method."
RETURNS = "Always declare return types on PHP functions."
FEW = "Functions take at most 2 parameters."
FLAT = "Avoid nesting deeper than 1 level."
SHORT = "Keep functions under 10 lines."
LONG = "    b();\n" * 12
FILES = [
    (JAVADOC, "A.java", "public class A {\n  @B\n  public int size() {}\n}", "broken"),
    (JAVADOC, "A.java", "public class A {\n  /** Counts. */\n  @B(\n    1)\n  public int size() {}\n}", "followed"),
    (JAVADOC, "A.java", "public class A {\n  @Override\n  public int size() {}\n}", "no-occasion"),
    (JAVADOC, "A.java", "public class A {\n  public int getB() {}\n  int size() {}\n}", "no-occasion"),
    (JAVADOC, "A.java", "class A {\n  public int size() {}\n}", "no-occasion"),
    (JAVADOC, "A.java", "public class A {\n  B b = new B() {\n    public void run() {}\n  };\n}", "no-occasion"),
    (JAVADOC, "A.java", "public interface A {\n  int size();\n}", "broken"),
    ("Every public Java class gets a Javadoc comment.", "A.java", "public class A {}", "broken"),
    ("Every public Java class gets a Javadoc comment.", "A.java", "/** B. */\npublic class A {}", "followed"),
    (KDOC, "A.kt", "fun size() = 1", "broken"),
    (KDOC, "A.kt", "/** Counts. */\n@B\nfun size() = 1", "followed"),
    (KDOC, "A.kt", "internal class A {\n  fun size() = 1\n}\nprivate fun b() = 1", "no-occasion"),
    (XML, "A.cs", "public class A {\n  public int Size() => 1;\n}", "broken"),
    (XML, "A.cs", "public class A {\n  /// <summary/>\n  [B]\n  public int Size() => 1;\n}", "followed"),
    (XML, "A.cs", "public class A {\n  /// <b/>\n#if C\n  [D]\n#endif\n  public void E() {}\n}", "no-occasion"),
    (XML, "A.Benchmarks/A.cs", "public class A {\n  public int Size() => 1;\n}", "no-occasion"),
    (XML, "A.cs", "public class A : IB {\n  public int Size() => 1;\n}", "no-occasion"),
    (PHPDOC, "A.php", "<?php\nclass A {\n  public function size() {}\n}", "broken"),
    (PHPDOC, "A.php", "<?php\nclass A {\n  private function size() {}\n}", "no-occasion"),
    (YARD, "a.rb", "class A\n  def size\n  end\nend", "broken"),
    (YARD, "a.rb", "class A\n  # Counts.\n  def size\n  end\nend", "followed"),
    ("Public methods need YARD docs.", "a.rb", "class A\n  private\n\n  def size\n  end\nend", "no-occasion"),
    ("Public methods need YARD docs.", "a.rb", "class A\n  def size\n  end\n  private :size\nend", "no-occasion"),
    (KDOC, "A.kt", "/** A. */\nclass A {\n  private companion object {\n    fun b() {}\n  }\n}", "no-occasion"),
    ("Every Java method needs Javadoc.", "A.java", "else if (a) {\n}", "no-occasion"),
    ("Name C# methods in PascalCase.", "A.cs", "class A { void button1_Click() {} }", "no-occasion"),
    (RETURNS, "A.php", "<?php\n/** @return resource */\nfunction open() {}", "no-occasion"),
    (RETURNS, "A.php", "<?php\nfunction size($a) {}", "broken"),
    (RETURNS, "A.php", "<?php\nclass A {\n  function __construct() {}\n  function b($c): int {}\n}", "followed"),
    ("All PHP parameters must be type-hinted.", "A.php", "<?php\nfunction size(int $a, $b): int {}", "broken"),
    (FEW, "A.java", "class A { void b(C c, D d, E e) {} }", "broken"),
    (FEW, "A.java", "class A { A(C c, D d, E e) {} void b(C c, D d, E... e) {} }", "followed"),
    (FEW, "A.kt", "fun b(c: C, d: D, e: E = 1) {}", "followed"),
    (FEW, "A.kt", "fun b(c: C, d: D, e: E) {}", "broken"),
    (FEW, "A.cs", "class A { void B(C c, D d, int e = 1) {} }", "followed"),
    (FEW, "a.rb", "def b(c, d, e = 1, f:)\nend", "followed"),
    (FLAT, "A.java", "class A { void b() { if (c) { for (D d : e) {} } } }", "broken"),
    (FLAT, "A.java", "class A { void b() { if (c) {} else if (d) { e(() -> { if (f) {} }); } } }", "followed"),
    (FLAT, "A.kt", "fun b() {\n  if (c) {} else if (d) {}\n}", "followed"),
    (FLAT, "a.rb", "def b\n  if c\n    while d\n    end\n  end\nend", "broken"),
    (SHORT, "A.cs", f"class A {{\n  void B() {{\n{LONG}  }}\n}}", "broken"),
    ("Name Java modules in kebab-case.", "CancelledFuture.java", "class CancelledFuture {}", "no-occasion"),
    ("Never use `any`.", "dist-fixed/a.d.ts", "let a: any", "no-occasion"),
    ("Every bug fix needs a test.", "a-samples/A.java", "class A {}", "no-occasion"),
    ("Name types in PascalCase.", "A.kt", "public enum class Action {}", "followed"),
    (
        "Never use `.unwrap()`.",
        "a.rs",
        "#[cfg(test)]\nimpl A {\n    fn b() {\n        c.unwrap();\n    }\n}",
        "followed",
    ),
    ("Never use `.unwrap()`.", "a.rs", "#[cfg(test)]\nuse a;\nfn b() {\n    c.unwrap();\n}", "broken"),
    ("Lines are at most 60 characters.", "A.java", f"import static {'package.' * 9}A;", "followed"),
    ("No `// removed` comments.", "A.cs", "// The button was\n// removed in 9.7.", "followed"),
    ("No `// removed` comments.", "A.cs", "A();\n// removed B", "broken"),
    ("Every bug fix needs a test.", "Auth0Tests/ASpec.swift", "class A {}", "no-occasion"),
    ("Name C# methods in PascalCase.", "A.cs", "class A { void size() {} }", "broken"),
    ("Name Kotlin functions in camelCase.", "A.kt", "@Composable\nfun Card() {}", "no-occasion"),
]
SNIPPETS = {
    "No `runBlocking`.": ("A.kt", "runBlocking { a() }", "runBlockingTest { a() }"),
    "No `println` in Kotlin sources.": ("A.kt", "println(a)", "writer.println(a)"),
    "Avoid `lateinit`.": ("A.kt", "lateinit var a: A", "// lateinit"),
    "Never catch `Throwable`.": ("A.java", "catch (Throwable a) {}", "void a(Throwable b) {}"),
    "Do not add `#pragma warning disable`.": ("A.cs", "#pragma warning disable A1", "#pragma warning restore A1"),
    "Use `FromSqlInterpolated` instead of `FromSqlRaw`.": ("A.cs", "a.FromSqlRaw(b);", "a.FromSqlRawX(b);"),
    "Never use `$_POST`.": ("A.php", "$a = $_POST['a'];", "$a = '$_POST';"),
    "Never add `@phpstan-ignore` comments.": ("A.php", "// @phpstan-ignore-line", "$a = '@phpstan-ignore';"),
    "Use `public_send` rather than `send` in Ruby.": ("a.rb", "a.send(:b)", "a.public_send(:b)"),
    "Don't use `default_scope`.": ("a.rb", "default_scope { a }", "default_scopes = 1"),
    "Avoid `method_missing`.": ("a.rb", "def method_missing(a)", "# def method_missing"),
    "Never `rescue Exception`.": ("a.rb", "rescue Exception => a", "rescue ExceptionalError"),
    "`static mut` is forbidden.": ("a.rs", "static mut A: u8 = 0;", "static A: u8 = 0;"),
    "Never use `std::sync::Mutex`.": ("a.rs", "use std::sync::{Arc, Mutex};", "use std::sync::{Arc, MutexGuard};"),
    "Never write `SELECT *`.": ("a.sql", "SELECT * FROM a;", "-- SELECT * FROM a;"),
}


@pytest.mark.parametrize(("rule", "path", "text", "expected"), FILES)
def test_a_definition(rule, path, text, expected):
    assert score(compile_check(rule), added(f"src/{path}", text + "\n")).outcome == expected


@pytest.mark.parametrize("rule", SNIPPETS)
def test_a_snippet_and_its_look_alike(rule):
    path, *texts = SNIPPETS[rule]
    outcomes = [score(compile_check(rule), session(wrote(f"src/{path}", text))).outcome for text in texts]
    assert [outcome == "broken" for outcome in outcomes] == [True, False]


def test_a_flag_that_is_the_point_of_a_command_is_demanded():
    check = compile_check("Run `go test -race ./...` before committing.")
    episodes = (session(wrote("a.go"), run, COMMIT) for run in ("go test ./...", "go test -v --race ./a"))
    assert [score(check, episode).outcome for episode in episodes] == ["broken", "followed"]


def test_a_construct_of_one_language_is_not_banned_under_the_heading_of_another():
    rule = "Always use curly braces for control structures."
    assert [bool(compile_check(rule, (), ("Guide", heading))) for heading in ("PHP", "TypeScript")] == [False, True]


@pytest.mark.parametrize(
    ("stack", "rule", "languages"),
    [
        ("phpunit", "Use type hints.", ("php",)),
        ("phpunit", "Use type hints in Python.", ("python",)),
        ("gradle", "Use 2-space indentation.", ("java", "kotlin")),
        ("pytest", "Use camelCase for functions.", ()),
    ],
)
def test_the_language_of_the_file_corrects_a_guess(stack, rule, languages):
    text = f"The suite is built on {stack}, which is set up for it.\n\n" * 30 + f"## Style\n\n- {rule}\n"
    assert mine_bytes(text.encode(), "AGENTS.md").rules[-1].check.languages == languages


def test_a_heredoc_that_would_overflow_the_parser_is_not_parsed():
    sources = (Source("a.rb", f"def a\nend\nb = <<{'A' * size}", True) for size in range(1010, 1030))
    assert not any(map(definitions, sources))


PIECES = ["@", "@A(", "fun ", "def ", "class ", "public ", "function ", "a", "(", ")", "{", "}", "\n", " ", "end", "é"]
PIECES += ['"', '"""', "<<~A", "<<<A", "/*", "${", "#{", ":", "<?php", "[", "$", ";"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(["A.java", "A.kt", "A.cs", "A.php", "a.rb"]), st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_fragment_gives_definitions_that_lie_inside_it(path, pieces):
    source = Source(path, "".join(pieces), False)
    assert all(one.name in source.lines[one.line - 1] for one in definitions(source) if "\n" not in one.name)
