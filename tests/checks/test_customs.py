"""Common customs, each with a file that breaks it and one that only looks as if it did."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import added

HANDLER = "try:\n    a()\nexcept KeyError as e:\n    raise Missing(){}\n"
PACKAGE = '{{\n  "{}": {{\n    "left-pad": "^1.3.0"\n  }}\n}}\n'
CUSTOMS = {
    "Use parameterized queries.": (
        "a.py",
        "q = f\"delete from a where b = '{b}'\"\n",
        'q = f"select 1 from {table}"\n',
    ),
    "Prefer template literals over string concatenation.": ("a.ts", "const a = 'x' + b\n", "const a = b + c\n"),
    "Wrap errors with `%w`.": ("a.go", 'var a = fmt.Errorf("x: %v", err)\n', 'var a = fmt.Errorf("x: %v", name)\n'),
    "Use exception chaining.": ("a.py", HANDLER.format(""), HANDLER.format(" from None")),
    "Throw `Error` objects, not strings.": ("a.ts", "throw 'no'\n", "// throw 'no'\nthrow error\n"),
    "Pass `context.Context` as the first parameter.": (
        "a.go",
        "func a(b int, ctx context.Context) {}\n",
        "func a(t *testing.T, ctx context.Context) {}\n",
    ),
    "Use timezone-aware datetimes.": ("a.py", "a = datetime.now()\n", "a = datetime.now(UTC)\n"),
    "Use braces for all `if` statements.": ("a.ts", "if (a) b()\n", "if (a) {\n  b()\n} else if (c) {\n  d()\n}\n"),
    "Pin GitHub Actions to a commit SHA.": (
        ".github/workflows/a.yml",
        "  - uses: a/b@v4\n",
        f"  - uses: a/b@{'0' * 40}\n  - uses: ./local\n",
    ),
    "Use exact versions.": ("package.json", PACKAGE.format("dependencies"), PACKAGE.format("peerDependencies")),
    "Use TypeScript strict mode.": ("tsconfig.json", '{"strict": false}\n', '{"strictNullChecks": true}\n'),
    "No commented-out code.": (
        "a.ts",
        "// const a = b();\n// c(a);\n",
        "// Call it so:\n// const a = b();\n// c(a);\n",
    ),
    "No TODO comments without a ticket.": ("a.py", "# TODO: later\n", "# TODO(#12): later\n"),
    "Never hardcode colors.": (
        "src/a.tsx",
        'const a = <p className="bg-[#ff0000]" />\n',
        'const a = <a href="#fade" />\n',
    ),
    "Avoid `done` callbacks in tests.": ("a.test.ts", "it('a', (done) => {})\n", "it('a', async () => done())\n"),
    "Don't use the array index as a key.": (
        "a.tsx",
        "const a = <p key={index} />\n",
        "const a = <p key={b.index} />\n",
    ),
    "Do not prefix interfaces with `I`.": (
        "a.ts",
        "interface IUser {}\n",
        "interface IPAddress {}\ninterface Icon {}\n",
    ),
    "Never ignore errors.": ("a.go", "func a() {\n\t_ = b()\n}\n", "func a() {\n\t// It was read.\n\t_ = b()\n}\n"),
    "Avoid classes.": ("a.ts", "export class Cart {}\n", "export class Missing extends Error {}\n"),
    "Give every Python class a docstring.": ("a.py", "class A:\n    b = 1\n", "def a():\n    return 1\n"),
    "Every `unsafe` block needs a `// SAFETY:` comment.": (
        "src/a.rs",
        "fn a() {\n    unsafe { b() }\n}\n",
        "fn a() {\n    // SAFETY: b is pure.\n    unsafe { b() }\n}\n",
    ),
    "No web frameworks (`gin`, `echo`).": ("a.go", 'import "github.com/labstack/echo"\n', 'var a = "echo"\n'),
    "Never use `innerHTML`.": ("a.ts", "a.innerHTML = b\n", "a.innerText = b\n"),
    "Never call `printStackTrace()`.": (
        "A.java",
        "class A { void a() { e.printStackTrace(); } }\n",
        "// e.printStackTrace();\n",
    ),
    "Never use `v-html`.": (
        "A.vue",
        '<template><p v-html="a" /></template>\n',
        '<template><p v-text="a" /></template>\n',
    ),
    "No `init()` functions in Go.": ("a.go", "func init() {}\n", "func (a A) init() {}\n"),
    "Prefer `.toBeCalledWith()` over `.toBeCalled()`.": ("a.test.ts", "e(a).toBeCalled()\n", "e(a).not.toBeCalled()\n"),
    "Do not add comments.": ("src/a.ts", "// Adds one.\n", "// oxlint-disable-next-line a\n"),
    "No default exports.": ("src/a.ts", "export default function a() {}\n", "export default function handler() {}\n"),
}


@pytest.mark.parametrize("rule", CUSTOMS)
def test_a_violation_is_told_from_its_look_alike(rule):
    check, (path, guilty, innocent) = compile_check(rule), CUSTOMS[rule]
    assert score(check, added(path, guilty)).outcome == "broken"
    assert score(check, added(path, innocent)).outcome != "broken"


@pytest.mark.parametrize(
    ("rule", "headings", "text", "meant", "other"),
    [
        ("No emojis in code or comments.", (), "a = '🎉'\n", "src/a.py", "README.md"),
        ("Use explicit return types.", ("Backend rules",), "export function a() {}\n", "api/a.ts", "frontend/a.ts"),
        ("Use `get()`, not `fetch`.", (), "fetch(a)\n", "src/a.ts", "workers/a.ts"),
        ("Prefer `interface` over `type`.", (), "type A = { b: 1 }\n", "src/a.tsx", "src/components/ui/card.tsx"),
        ("Put tests in `/tests`.", (), "def test_a(): ...\n", "src/test_a.py", "demo/tests/test_a.py"),
        ("Name tests `*.test.ts`.", (), "export const a = 1\n", "src/a.spec.ts", "src/api-spec.ts"),
        ("Every tool needs tests.", (), "def a(): ...\n", "src/tools/a.py", "src/toolbar.py"),
    ],
)
def test_the_same_text_is_innocent_elsewhere(rule, headings, text, meant, other):
    check = compile_check(rule, (), headings)
    assert score(check, added(meant, text, "feat: a")).outcome == "broken"
    assert score(check, added(other, text, "feat: a")).outcome != "broken"


def test_only_a_rule_for_scripts_takes_a_namespace_import_for_a_wildcard():
    work = added("src/a.ts", "import * as fs from 'fs'\n")
    assert score(compile_check("No wildcard imports."), work).outcome != "broken"
    assert score(compile_check("No wildcard imports in TypeScript."), work).outcome == "broken"
