"""A project whose metric is the number in src/value, and a proposer that follows a script."""

import json

from tests.support import is_alive, wait_until

FILES = {
    "src/value": "100\n",
    "src/code.txt": "one\ntwo\nthree\n",
    "measure.sh": 'echo run >> "$LAB/measured"\ncat src/value\n',
    "README.md": "A project\n",
}
AGENT = """\
prompt=$(cat)
step=$(printf '%s\\n' "$prompt" | sed -n 's/^This is attempt \\([0-9]*\\) .*/\\1/p')
[ -n "$step" ] || { echo >> "$LAB/repairs"; step=repair$(grep -c '' "$LAB/repairs"); }
printf '%s\\n' "$prompt" > "$LAB/prompt-$step"
if [ -f "$LAB/step-$step" ]; then . "$LAB/step-$step"; else echo "Out of ideas"; fi
"""


def value(number, then=""):
    return f"echo {number} > src/value\n{then}\necho 'Set it to {number}'"


class Lab:
    def __init__(self, repo):
        self.repo, self.folder = repo, repo.root.parent / "lab"
        self.folder.mkdir()
        (self.folder / "agent.sh").write_text(AGENT)
        self.agent = f"cmd:sh {self.folder}/agent.sh"
        repo.env["LAB"] = str(self.folder)
        self.base = repo.commit("Start", FILES)

    def script(self, *steps, repairs=()):
        for path in self.folder.glob("step-*"):
            path.unlink()
        for prefix, some in (("", steps), ("repair", repairs)):
            for number, step in enumerate(some, 1):
                (self.folder / f"step-{prefix}{number}").write_text(step if isinstance(step, str) else value(step))
        self.budget = len(steps)

    def arguments(self, *more):
        flags = ("--goal", "Lower the value", "--metric", "sh measure.sh", "--direction", "lower")
        return ("optimize", *flags, "--agent", self.agent, "--budget", self.budget, *more)

    def run(self, *more, **options):
        return self.repo.run(*self.arguments(*more), **options)

    def json(self, *more, **options):
        return json.loads(self.run(*more, "--json", **options).stdout)

    def prompt(self, step):
        return (self.folder / f"prompt-{step}").read_text()

    def measurements(self):
        return len((self.folder / "measured").read_text().split())

    def show(self, revision, path="src/value"):
        return self.repo.git("show", f"{revision}:{path}")

    def subjects(self, branch):
        return self.repo.git("log", "--reverse", "--format=%s", f"{self.base}..{branch}").splitlines()

    def strays(self):
        worktrees = self.repo.git("worktree", "list").splitlines()[1:]
        return [*worktrees, *(self.repo.root.parent / "tmp").glob("optimize-*")]

    def wait_for(self, name):
        wait_until((self.folder / name).exists)

    def has_ended(self, pid_file):
        return not any(map(is_alive, (self.folder / pid_file).read_text().split()))


def statuses(result):
    return [one["status"] for one in result["iterations"]]


def causes(result):
    return [one["cause"] for one in result["iterations"]]
