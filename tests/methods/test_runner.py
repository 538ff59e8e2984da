import pickle

from hypodb.agents.spec import parse_agent
from hypodb.checks.compiler import compile_check
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials.runner import RunSpec, run_trial
from hypodb.workspace.checkout import make_base
from hypodb.workspace.git import Repository


def test_a_run_is_a_function_of_a_spec_that_can_be_sent_elsewhere(repo, tmp_path):
    head = repo.commit("Start", {"a.py": "x = 1\n"})
    base = make_base(Repository(repo.root), tmp_path / "base", head, lambda path: False)
    task = Task("t", "Go", "file", head, setup="echo 'print(0)' > made_by_setup.py", verify="grep -q y a.py")
    checks = {"H001": compile_check("Never use `print()` in Python code.")}
    spec = RunSpec(parse_agent("cmd:echo 'y = 2' >> a.py"), task, tmp_path, base, {}, "main", 30, checks)
    result = pickle.loads(pickle.dumps(run_trial(pickle.loads(pickle.dumps(spec))))).result
    assert (result.scores["H001"][0], result.changed, result.verified) == ("followed", True, True)
