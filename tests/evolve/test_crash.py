"""`kill -9` at each point where evolve touches the disk."""

import subprocess
import sys

from tests.support import Repo, files
from tests.verdicts import REFUTED, SUPPORTED, judge

BOTH = "- Never run `git push --force`.\n- Always greet the user.\n"

# One process does the imports, and forks a run for each point: before the n-th rename or removal of a file.
KILLER = """
import os, shutil, signal, sys
import hypodb.cli.evolving, hypodb.cli.group
from hypodb.cli.main import main

def die_at(left):
    def count(event, arguments):
        if event in ("os.rename", "os.remove") and "project" in str(arguments[0]) and not left.pop():
            os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(count)

for point in range(100):
    shutil.copytree("project", f"project-{point}")
    if not os.fork():
        sys.argv = ["hypodb", "-C", f"project-{point}", "evolve", "--apply", "H001", "H002"]
        die_at([False] + [True] * point)
        main()
    if not (status := os.waitstatus_to_exitcode(os.wait()[1])):
        break
    assert status == -signal.SIGKILL
"""


def test_files_stay_whole_and_the_next_run_finishes_the_job(repo):
    repo.commit("Start", {"CLAUDE.md": BOTH, "AGENTS.md": BOTH})
    before = files(judge(repo, {"H001": SUPPORTED, "H002": REFUTED}))
    subprocess.run([sys.executable, "-c", KILLER], cwd=repo.root.parent, env=repo.env, check=True, capture_output=True)
    roots = sorted(repo.root.parent.glob("project-*"), key=lambda root: int(root.name.partition("-")[2]))
    *killed, finished = (Repo(root, repo.env) for root in roots)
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
    killed[1].run("evolve", "--apply", "H001", "H002")
    assert files(killed[1]) == after
