"""Rules, and histories in which it is known how often they were followed."""

CONVENTIONAL = "- Commit messages follow Conventional Commits.\n"
NO_PRINT = "- Never use `print()` in Python code.\n"


def work(repo, conventional, prints=None, trailer=""):
    for at, follows in enumerate(conventional):
        body = "print(1)\n" if prints and prints[at] else "x = 1\n"
        subject = f"{'feat: add' if follows else 'Added'} part {repo.clock}"
        repo.queue(subject + trailer, {f"src/part_{repo.clock}.py": body})


def plant(repo, rules, before, after, **options):
    repo.queue("Start", {"README.md": "A project\n"})
    work(repo, before, **options)
    birth = repo.commit("docs: add rules", {"CLAUDE.md": rules})
    work(repo, after, **options)
    repo.flush()
    return birth
