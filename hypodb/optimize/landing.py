"""The commits of a run, and the only two things that it does to the user's repository: move its branches, and merge."""

import re
import subprocess
from typing import IO

from hypodb.config import FOLDER, REPORT
from hypodb.errors import HypodbError
from hypodb.optimize.settings import LOG_FILES, Style
from hypodb.optimize.styles import autoimprove
from hypodb.store.optimize_records import Attempt, Change, Judged, Outcome, Run
from hypodb.text import shorten
from hypodb.workspace import process
from hypodb.workspace.checkout import CACHES
from hypodb.workspace.git import Repository

_SUBJECT = 120


class Landing:
    """A branch only ever points at judged work, so whenever a run is stopped, its branch is safe to merge."""

    def __init__(self, repository: Repository, lock: IO[bytes], source: str) -> None:
        self._repository, self._lock, self._source = repository, lock, source
        self._identity: dict[str, str] = {}
        for role in ("AUTHOR", "COMMITTER"):
            if not repository.run("-c", "user.useConfigOnly=true", "var", f"GIT_{role}_IDENT", ok=(0, 128)):
                self._identity |= {f"GIT_{role}_NAME": "hypodb", f"GIT_{role}_EMAIL": "hypodb@localhost"}

    def uncommitted(self) -> list[str]:
        """What makes the user's checkout dirty. Logs, caches and hypodb's own files do not."""
        repository, caches = self._repository, [f"--exclude={pattern}" for pattern in CACHES]
        edited = [entry[3:] for entry in repository.paths("status", "--porcelain", "-z", "--no-renames", "-uno")]
        new = repository.paths("ls-files", "-z", "--others", "--exclude-standard", *caches)
        ours = rf"{LOG_FILES}|{re.escape(FOLDER)}/.*|{re.escape(REPORT)}|{re.escape(self._source)}"
        return [path for path in (*edited, *new) if not re.fullmatch(ours, path, re.DOTALL)]

    def same_code(self, one: str, other: str) -> bool:
        return len(set(self._repository.run("rev-parse", f"{one}^{{tree}}", f"{other}^{{tree}}").split())) == 1

    def commit(self, run: Run, iteration: int, description: str, tree: str) -> Change:
        style = run.brief.style
        number = autoimprove.number(run, iteration) if style == Style.AUTOIMPROVE else iteration
        prefix = "experiment" if style == Style.ITERATE else f"experiment({number})"
        commit = self._commit(tree, run.tip, _message(prefix, description))
        entries = self._repository.paths("diff-tree", "-r", "-z", "--numstat", "--no-renames", run.tip, commit)
        counts = [entry.split("\t", 2) for entry in entries]
        net = sum(int(added) - int(removed) for added, removed, _ in counts if added.isdigit())
        return Change(commit=commit, files=tuple(path for _, _, path in counts), net_lines=net)

    def tip_after(self, run: Run, attempt: Attempt, outcome: Outcome) -> str:
        """Make the commit that settles an attempt. It comes before the outcome is stored, and may be repeated."""
        commit, kept = attempt.change.commit, outcome.cause.status == "keep"
        if commit is None:
            return run.tip
        if run.brief.style != Style.AUTOIMPROVE:
            return commit if kept else self._revert(commit, run.tip, outcome.reason)
        branch = autoimprove.branch(run, attempt.iteration)
        if not kept:
            self._delete(branch)
            return run.tip
        subject = _message(f"autoimprove({autoimprove.number(run, attempt.iteration)})", attempt.description)
        squashed = self._commit(
            f"{commit}^{{tree}}", run.tip, f"{subject}\n\n{autoimprove.body(run, attempt, outcome)}"
        )
        self._write("branch", "--quiet", "--force", branch, squashed)
        return squashed

    def publish(self, run: Run) -> None:
        """Bring the branches up to the store. Nothing here is harmed by being done twice."""
        if run.brief.style == Style.AUTOIMPROVE:
            self._merge(run)
        elif (found := self._head(run.brief.branch)) != run.tip:
            if found not in (None, *(one.tip for one in run.starts), *(one.outcome.tip for one in run.attempts)):
                raise HypodbError(f"{run.brief.branch} was moved during the run", "--resume goes on from where it is.")
            self._write("branch", "--quiet", "--force", run.brief.branch, run.tip)

    def waiting(self, run: Run) -> list[Judged]:
        """Wins that are still on a branch of their own."""
        wins = run.wins if run.brief.style == Style.AUTOIMPROVE else []
        return [win for win in wins if self._head(autoimprove.branch(run, win.iteration)) == win.outcome.tip]

    def resumed_tip(self, run: Run) -> str:
        """What the user has committed since is taken in, unless work of the run's own is still under way."""
        if run.brief.style == Style.AUTOIMPROVE:
            self._merge(run)
            return run.tip if run.waiting or self.waiting(run) else self._head(run.brief.branch) or run.tip
        found = self._head(run.brief.branch)
        previous = run.lately[-2].outcome.tip if len(run.lately) > 1 else run.starts[-1].tip
        if found is None or found == run.tip or (found == previous and not run.end):
            return run.tip
        if run.waiting:
            remedy = f"Move it back to {run.tip[:8]} to resume, or start a new run from it."
            raise HypodbError(f"{run.brief.branch} was moved while an attempt was under way", remedy)
        return found

    def last_number(self) -> int:
        names = self._repository.run("for-each-ref", "--format=%(refname)", "refs/heads/autoimprove").decode("latin-1")
        return max(map(int, re.findall(r"/experiment-(\d{1,9})$", names, re.MULTILINE)), default=0)

    def _merge(self, run: Run) -> None:
        if not (waiting := self.waiting(run)):
            return
        base, first, last = run.brief.branch, waiting[0].outcome.tip, waiting[-1].outcome.tip
        unmoved = self._head(base) == self._repository.resolve(f"{first}^")
        if unmoved and self._repository.branch() == base and not self.uncommitted():
            # Each win is already one commit on the base, so this is all that a squash-merge would do.
            self._write("merge", "--quiet", "--ff-only", "--no-overwrite-ignore", "--no-autostash", last, may_fail=True)
        for win in waiting:
            if not self._repository.run("rev-list", "-1", "--ignore-missing", win.outcome.tip, f"^refs/heads/{base}"):
                self._delete(autoimprove.branch(run, win.iteration))

    def _revert(self, commit: str, parent: str, reason: str) -> str:
        subject = self._repository.run("log", "-1", "--no-show-signature", "--format=%s", commit).decode(
            errors="replace"
        )
        message = f'Revert "{subject.strip()}"\n\nThis reverts commit {commit}.\n\n{reason}.'
        return self._commit(f"{parent}^{{tree}}", commit, message)

    def _commit(self, tree: str, parent: str, message: str) -> str:
        """The message goes in as data: no shell, hook or editor sees it."""
        text = f"{message}\n".encode(errors="replace")
        return self._repository.run("commit-tree", tree, "-p", parent, stdin=text, env=self._identity).decode().strip()

    def _head(self, branch: str) -> str | None:
        return self._repository.resolve(f"refs/heads/{branch}")

    def _delete(self, branch: str) -> None:
        if self._head(branch):
            self._write("branch", "--quiet", "-D", branch, may_fail=True)

    def _write(self, *arguments: str, may_fail: bool = False) -> None:
        """Git gets a session of its own and holds the run's lock, so that it ends its step even if hypodb is killed."""
        command = ["git", "-c", "core.hooksPath=/dev/null", "-c", "merge.verifySignatures=false", *arguments]
        with process.uninterrupted():
            root, lock = self._repository.root, self._lock
            git = process.start(command, root, stdin=lock, stderr=subprocess.STDOUT, new_session=True)
            said = git.communicate()[0].decode(errors="replace")
        if git.returncode and not may_fail:
            remedy = "If that branch is checked out, switch to another. Then go on with --resume."
            raise HypodbError(f"Git cannot move the run's branch: {shorten(said, 200)}", remedy)


def _message(prefix: str, description: str) -> str:
    subject = shorten(description, _SUBJECT)
    return f"{prefix}: {subject}" + ("" if subject == description else f"\n\n{description}")
