"""The short cuts in matching a glob agree with .gitignore."""

from itertools import product

from pathspec import GitIgnoreSpec

from hypodb.checks import files

NAMES = ["/".join(parts) for count in (1, 2, 3) for parts in product(("a", "ab", "b.c"), repeat=count)]


def test_plain_and_starred_globs():
    for start, name, end in product(("", "/", "**/", "*"), NAMES[:12], ("", "/", "/*", "*")):
        glob = start + name + end
        spec = GitIgnoreSpec.from_lines([glob])
        assert [path for path in NAMES if files.matches((glob,), path)] == list(filter(spec.match_file, NAMES)), glob
