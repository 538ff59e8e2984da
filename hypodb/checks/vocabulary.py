"""The names that a check may use in place of a glob, a command or a piece of code, each with its plain words."""

FILE_SETS = {
    "<code>": "code",
    "<source>": "code other than tests, examples and scripts",
    "<tests>": "tests",
    "<docs>": "documentation",
    "<changelog>": "the changelog",
    "<generated>": "generated files",
    "<build-output>": "what a build writes",
    "<lockfiles>": "lock files",
    "<manifests>": "dependency manifests",
}

ACTIVITIES = {
    "<tests>": "the tests",
    "<lint>": "a linter",
    "<format>": "a formatter",
    "<typecheck>": "a type checker",
    "<build>": "a build",
}

BANNED_CONSTRUCTS = {
    "<any-type>": "the `any` type",
    "<bare-except>": "a bare `except`",
    "<barrel-file>": "an `index` file that only re-exports",
    "<broad-except>": "`except Exception`",
    "<class-component>": "a React class component",
    "<code-in-init>": "a function or class in `__init__.py`",
    "<comment>": "a comment",
    "<commonjs>": "`require` or `module.exports`",
    "<debug-print>": "a print or debugger statement",
    "<default-export>": "a default export",
    "<double-quotes>": "a double-quoted string",
    "<em-dash>": "an em dash",
    "<emoji>": "an emoji",
    "<empty-catch>": "an empty exception handler",
    "<enum>": "a TypeScript `enum`",
    "<exception-in-log>": "the exception in a `logger.exception` message",
    "<f-string-in-log>": "an f-string as a log message",
    "<focused-test>": "a test marked `.only`",
    "<function-component>": "a component declared with `function`",
    "<function-keyword>": "a function declared with `function`",
    "<inline-import>": "an import inside a function",
    "<inline-style>": "an inline style",
    "<interface>": "a TypeScript `interface`",
    "<loose-equality>": "`==` or `!=`",
    "<missing-semicolon>": "a statement without its semicolon",
    "<mock>": "a mock",
    "<mutable-default>": "a mutable default argument",
    "<nested-ternary>": "a nested conditional expression",
    "<non-ascii>": "a character outside ASCII",
    "<non-english-comment>": "a comment in another alphabet",
    "<non-null-assertion>": "a non-null assertion",
    "<object-type-alias>": "a `type` alias of an object shape",
    "<old-string-format>": "`%` or `.format` on a string",
    "<parent-import>": "an import from `../`",
    "<relative-import>": "a relative import",
    "<secret>": "a key, token or password",
    "<semicolon>": "a semicolon after a statement",
    "<single-quotes>": "a single-quoted string",
    "<skipped-test>": "a skipped test",
    "<space-indent>": "indentation with spaces",
    "<suppression>": "a comment that silences a linter or type checker",
    "<tab-indent>": "indentation with tabs",
    "<test-class>": "a `Test` class",
    "<top-level-arrow>": "a top-level arrow function",
    "<trailing-whitespace>": "trailing whitespace",
    "<try>": "a `try` that catches",
    "<type-assertion>": "an `as` type assertion",
    "<unaliased-import>": "an import from `../../` in a file that also imports through an alias such as `@/`",
    "<unused-import>": "an import whose name the file does not use",
    "<var>": "`var`",
    "<wildcard-import>": "a wildcard import",
}

REQUIRED_CONSTRUCTS = {
    "<docstrings>": "a docstring or doc comment on each function and class",
    "<public-docstrings>": "a docstring or doc comment on each public function and class",
    "<google-docstrings>": "Google-style sections in docstrings",
    "<numpy-docstrings>": "NumPy-style sections in docstrings",
    "<sphinx-docstrings>": "Sphinx-style fields in docstrings",
    "<type-hints>": "types on each function's parameters and result",
    "<public-type-hints>": "types on each public function's parameters and result",
    "<return-types>": "a result type on each function",
    "<public-return-types>": "a result type on each public function",
    "<import-extensions>": "a file extension on each relative import",
    "<import-order>": "the standard library's imports first, and relative ones last",
    "<licence-header>": "a licence or copyright notice at the top of each file",
    "<module-docstrings>": "a docstring at the top of each Python module",
    "<type-imports>": "`import type` for what is used only as a type",
    "<text-encoding>": "`encoding=` when a file is opened as text",
    "<two-space-indent>": "indentation in steps of two spaces",
    "<four-space-indent>": "indentation in steps of four spaces",
}

BANNED_IN_MESSAGES = {
    "<ai-attribution>": "credit to an AI tool",
    "<ai-co-author>": "an AI tool as co-author",
    "<body>": "a body",
    "<co-author>": "a `Co-authored-by` trailer",
    "<conventional-prefix>": "a conventional-commit prefix",
    "<emoji>": "an emoji",
    "<final-period>": "a period at the end of the subject",
    "<past-tense>": "a subject in the past tense",
    "<scope>": "a scope",
    "<sign-off>": "a `Signed-off-by` trailer",
}

REQUIRED_IN_MESSAGES = {
    "<blank-second-line>": "a blank line after the subject",
    "<body>": "a body",
    "<capitalised>": "a capital first letter",
    "<co-author>": "a `Co-authored-by` trailer",
    "<conventional>": "the Conventional Commits format",
    "<emoji>": "an emoji",
    "<english>": "a subject in the Latin alphabet",
    "<imperative>": "the imperative mood",
    "<issue-reference>": "a reference to an issue",
    "<lowercase>": "a lowercase first letter",
    "<lowercase-after-prefix>": "a lowercase letter after its prefix, if it has one",
    "<scope>": "a scope",
    "<sign-off>": "a `Signed-off-by` trailer",
}

IN_ANY_TEXT = frozenset({"<emoji>", "<em-dash>", "<secret>"})
"""The constructs that are looked for in prose and data as well as in code."""

EMOJI = r"[\U0001F300-\U0001FAFF\u2705\u274C\u2728\u26A1\u2B50\u2757\u2753\u23F3]|[\u2600-\u27BF]\uFE0F"

OTHER_ALPHABETS = r"[\u0400-\u06ff\u3040-\u9fff\uac00-\ud7af]"

CASES = ("kebab-case", "snake_case", "camelCase", "PascalCase", "UPPER_CASE", "lowercase")

EXTENSIONS = {
    "c": (".c", ".h"),
    "cpp": (".cpp", ".cc", ".cxx", ".hpp", ".hh"),
    "csharp": (".cs",),
    "css": (".css", ".scss", ".less"),
    "dart": (".dart",),
    "elixir": (".ex", ".exs"),
    "go": (".go",),
    "html": (".html", ".htm"),
    "java": (".java",),
    "javascript": (".js", ".jsx", ".mjs", ".cjs"),
    "kotlin": (".kt", ".kts"),
    "lua": (".lua",),
    "markdown": (".md", ".mdx"),
    "php": (".php",),
    "python": (".py", ".pyi"),
    "ruby": (".rb",),
    "rust": (".rs",),
    "scala": (".scala",),
    "shell": (".sh", ".bash", ".zsh"),
    "sql": (".sql",),
    "swift": (".swift",),
    "terraform": (".tf",),
    "typescript": (".ts", ".tsx", ".mts", ".cts"),
    "vue": (".vue", ".svelte"),
    "yaml": (".yml", ".yaml"),
}


def is_name(item: str) -> bool:
    """Whether a list item has the form of one of these names, rather than of a literal."""
    return item.startswith("<") and item.endswith(">") and item[1:-1].replace("-", "").isalpha()
