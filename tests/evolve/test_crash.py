"""`kill -9` at each point where evolve touches the disk."""

import shutil

from tests.killing import run_until_a_file_moves
from tests.support import Repo, files
from tests.verdicts import REFUTED, SUPPORTED, judge

BOTH = "- Never run `git push --force`.\n- Always greet the user.\n"

APPLY = ("evolve", "--apply", "H001", "H002")


def killed_at_each_point(repo):
    """Copies of the project, each after a run that got one step further. The last was not killed."""
    for point in range(1, 100):
        copy = Repo(shutil.copytree(repo.root, repo.root.with_name(f"project-{point}")), repo.env)
        status = run_until_a_file_moves(copy, APPLY, point)
        yield copy
        if status == 0:
            return


def test_files_stay_whole_and_the_next_run_finishes_the_job(repo):
    repo.commit("Start", {"CLAUDE.md": BOTH, "AGENTS.md": BOTH})
    before = files(judge(repo, {"H001": SUPPORTED, "H002": REFUTED}))
    *killed, finished = killed_at_each_point(repo)
    after, decided = files(finished), []
    assert b"greet" not in after["CLAUDE.md"] and len(killed) > 10
    # A rename and the clearing of its draft are two points with nothing between them.
    for copy in (*killed[::2], killed[1]):
        now = files(copy)
        assert all(now.get(name) in (before.get(name), after[name]) for name in after)
        decided.append("No proposals" in copy.run("evolve").stdout)
        assert files(copy) == (after if decided[-1] else before)
        assert not list((copy.root / ".git/hypodb").iterdir())
    assert decided[:3] == [False, True, True] and not decided[-1]
    killed[1].run(*APPLY)
    assert files(killed[1]) == after
