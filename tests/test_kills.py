"""`kill -9` at random points. The store stays consistent, files stay whole, and the next run finishes the job.

HYPODB_KILLS is the number of kills in all, such as 200, and HYPODB_KILL_SEED picks other points.
"""

import os
import random
from pathlib import Path

import pytest

from hypodb.config import REPORT
from tests.killing import run_until
from tests.planting import CONVENTIONAL, NO_PRINT, plant
from tests.support import AGENT_TRAILER, pattern, project_in
from tests.verdicts import REFUTED, SUPPORTED, UNSETTLED, judge


class History:
    def prepare(self, repo):
        before, after = pattern(0.1, 20, 1), pattern(0.9, 20, 2)
        plant(repo, CONVENTIONAL + NO_PRINT, before, after, prints=pattern(0.95, 20), trailer=AGENT_TRAILER)
        return ["experiment"]

    def finish(self, repo, arguments):
        repo.run(*arguments)

    def outcome(self, repo):
        names = ("id", "revision", "presence", "status", "finding", "confidence", "experiments")
        return [
            ([one[name] for name in names], sum(len(found["pairs"]) for found in one["experiment_log"]))
            for one in repo.hypotheses()
        ]


class Trials(History):
    """Twelve pairs settle the rule, so a kill may cost the one run that was under way, and no more."""

    def prepare(self, repo):
        repo.commit("Start", {"CLAUDE.md": NO_PRINT, ".hypodb/tasks/a.md": "---\nrules: all\n---\nAdd a part.\n"})
        agent = f"echo >> {repo.root}.runs; grep -q print CLAUDE.md && echo 'x = 1' > a.py || echo 'print(1)' > a.py"
        return ["experiment", "--agent", f"cmd:{agent}", "--seed", 1]

    def outcome(self, repo):
        assert len(Path(f"{repo.root}.runs").read_text()) in (24, 25)
        return super().outcome(repo)


class Evolve(History):
    """Two removals from two files, a graduate that becomes a hook, and a mutation."""

    def prepare(self, repo):
        rules = "# Rules\n\n- Always greet the user.\n- Never run `git stash`.\n- Write good code.\n- Sign replies.\n"
        repo.commit("Start", {"CLAUDE.md": rules, "AGENTS.md": rules + "- Keep replies short.\n"})
        judge(repo, {"H001": REFUTED, "H002": SUPPORTED, "H003": UNSETTLED, "H004": REFUTED})
        return ["evolve", "--apply", "all"]


class Optimize:
    """Two attempts are kept, and the third is not."""

    def prepare(self, repo):
        repo.commit("Start", {"CLAUDE.md": NO_PRINT, "size.txt": "9\n"})
        agent = "cmd:n=$(cat size.txt); echo $((n > 7 ? n - 1 : 20)) > size.txt; echo Change $n"
        job = ("--goal", "Be small", "--metric", "cat size.txt", "--direction", "lower", "--guard", "true")
        return ["optimize", *job, "--agent", agent, "--budget", 3]

    def finish(self, repo, arguments):
        """A run that was killed before it was stored has nothing to resume."""
        repo.run(*(["optimize", "--resume"] if repo.json("optimize", "log", "--json") else arguments))

    def outcome(self, repo):
        [run] = repo.json("optimize", "log", "--json")
        log = run["log"] and len(repo.read(run["log"]).splitlines())
        attempts = [(one["status"], one["metric"]) for one in run["iterations"]]
        return run["baseline"], run["best"], attempts, log, repo.git("log", "--format=%s %T", run["branch"])


JOBS = {"history": History(), "trials": Trials(), "evolve": Evolve(), "optimize": Optimize()}
ROUNDS = int(os.environ.get("HYPODB_KILLS", len(JOBS)))


def files(repo):
    """The report and the log are left out, since they hold the time."""
    paths = repo.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    return {
        path: (repo.root / path).read_bytes()
        for path in paths
        if path and not path.startswith((REPORT, "docs/experiments"))
    }


def prepared(folder, job, url):
    repo = project_in(folder).init()
    repo.env |= {"HYPODB_URL": url} if url else {}
    return repo, JOBS[job].prepare(repo)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """How many points a job passes when it is left alone, and what it leaves."""
    known = {}

    def look_up(job, new_database):
        if (key := (job, bool(new_database))) not in known:
            repo, arguments = prepared(tmp_path_factory.mktemp(job), job, new_database and new_database())
            known[key] = run_until(repo, arguments)[1], JOBS[job].outcome(repo), files(repo)
        return known[key]

    return look_up


@pytest.mark.parametrize(("number", "job"), [(number, list(JOBS)[number % len(JOBS)]) for number in range(ROUNDS)])
def test_a_kill_at_any_point(number, job, undisturbed, tmp_path, request):
    rng = random.Random(f"{os.environ.get('HYPODB_KILL_SEED', 0)} {number}")
    new_database = request.getfixturevalue("cluster").new_database if rng.random() < 0.5 else None
    points, outcome, after = undisturbed(job, new_database)
    repo, arguments = prepared(tmp_path, job, new_database and new_database())
    before = files(repo)
    status, _ = run_until(repo, arguments, rng.randint(1, points), rng.choice([0, rng.uniform(0, 0.003)]))
    if status == 0:
        pytest.skip("this run passed fewer points, and ended before its kill")

    left = files(repo)
    assert [path for path in {*before, *after} if left.get(path) not in (before.get(path), after.get(path))] == []
    assert repo.json("doctor", "--json")["problems"] == []

    JOBS[job].finish(repo, arguments)
    assert JOBS[job].outcome(repo) == outcome
    assert files(repo) == after
    health = repo.json("doctor", "--json")
    assert [health[name] for name in ("problems", "stray_workspaces", "running", "unstored_runs")] == [[], [], 0, 0]
