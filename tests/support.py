"""Real repositories, and hypodb run as a user runs it."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import pytest

from tests.forked import Forked

ROOT = Path(__file__).resolve().parents[1]
PERSON = "Writer <writer@example.invalid>"
AGENT_TRAILER = "\n\nCo-Authored-By: Claude <noreply@anthropic.com>"
START = 1_700_000_000
HOUR = 3600


def environment(home):
    home.mkdir(exist_ok=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(Path(shutil.which("git")).parent), os.defpath])
    (home.parent / "tmp").mkdir(exist_ok=True)
    return {"HOME": str(home), "TMPDIR": str(home.parent / "tmp"), "PATH": path, "LANG": "C.UTF-8", "HYPODB_DEBUG": "1"}


@dataclass
class Repo:
    root: Path
    env: dict
    clock: int = START
    _queued: list = field(default_factory=list)

    def git(self, *arguments, stdin=b""):
        identity = ("-c", "user.name=Writer", "-c", "user.email=writer@example.invalid")
        done = subprocess.run(
            ["git", *identity, *arguments], cwd=self.root, env=self.env, input=stdin, capture_output=True, check=True
        )
        return done.stdout.decode(errors="replace").strip()

    def init(self):
        self.root.mkdir(parents=True, exist_ok=True)
        self.git("init", "--quiet", "--initial-branch=main")
        return self

    def clone(self, name, *options):
        """A second checkout beside this one, whose commits get other times."""
        self.git("clone", "--quiet", *options, self.root.as_uri(), str(self.root.with_name(name)))
        return Repo(self.root.with_name(name), self.env, self.clock + HOUR // 2)

    def queue(self, message, files, author=PERSON):
        """Plan a commit. A file's content is text, bytes, None to delete it, or a Path to link to."""
        self.clock += HOUR
        head = f"commit refs/heads/main\nauthor {author} {self.clock} +0000\ncommitter {author} {self.clock} +0000\n"
        self._queued.append((head.encode() + _data(message), b"".join(_change(*item) for item in files.items())))

    def flush(self):
        """Make the planned commits, all through one git process, and return the last one's id."""
        parent = b"from refs/heads/main^0\n" if self.git("for-each-ref", "refs/heads/main") else b""
        stream = b"".join(head + (b"" if at else parent) + body for at, (head, body) in enumerate(self._queued))
        self._queued.clear()
        self.git("fast-import", "--quiet", stdin=stream)
        self.git("reset", "--quiet", "--hard")
        return self.git("rev-parse", "HEAD")

    def commit(self, message, files, author=PERSON):
        self.queue(message, files, author)
        return self.flush()

    def write(self, path, text):
        target = self.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text if isinstance(text, bytes) else text.encode())
        return target

    def read(self, path):
        return (self.root / path).read_text()

    def command(self, *arguments):
        return [sys.executable, "-m", "hypodb", *map(str, arguments)]

    def run(self, *arguments, status=0, stdin="", env=None, prefix=None):
        """With a `prefix`, which may be empty, it starts a new interpreter through that command."""
        env = self.env | (env or {})
        if prefix is None:
            with Forked(arguments, self.root, env, stdin) as process:
                done = subprocess.CompletedProcess(arguments, process.wait(), *process.communicate())
        else:
            command = [*prefix, *self.command(*arguments)]
            done = subprocess.run(command, cwd=self.root, env=env, input=stdin, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr + done.stdout
        return done

    def start(self, *arguments, prepare=None):
        """A command in the background."""
        return Forked(arguments, self.root, self.env, prepare=prepare)

    def fails(self, *arguments, **options):
        """The one line of an expected failure."""
        lines = [line for line in self.run(*arguments, status=1, **options).stderr.splitlines() if "hypodb:" in line]
        assert len(lines) == 1
        return lines[0]

    def json(self, *arguments):
        return json.loads(self.run(*arguments).stdout)

    def hypotheses(self):
        return self.json("hypothesis", "export", "--format", "json")


def project_in(folder):
    """A project folder that is no repository yet, with a home and a temporary folder beside it."""
    (folder / "project").mkdir()
    return Repo((folder / "project").resolve(), environment(folder / "home"))


def files(repo):
    """Everything in the checkout but git's folder and the store."""
    found = (path for path in repo.root.rglob("*") if path.is_file())
    names = {path.relative_to(repo.root).as_posix(): path for path in found}
    ours = (".git/", ".hypodb/hypodb.sqlite", ".hypodb/.gitignore", "_meta/")
    return {name: path.read_bytes() for name, path in names.items() if not name.startswith(ours)}


def said(done):
    """A command's output, however its lines were wrapped."""
    return " ".join(done.stdout.split())


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def lacking(reason):
    """Skip a test whose program is not installed. In CI, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def is_alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def find(hypotheses, words):
    [found] = [one for one in hypotheses if words in one["statement"]]
    return found


def pattern(share, total, seed=0):
    """Exactly that share of True, in a seeded order."""
    values = [at < round(share * total) for at in range(total)]
    random.Random(seed).shuffle(values)
    return values


def _data(content):
    content = content if isinstance(content, bytes) else content.encode()
    return b"data %d\n%s\n" % (len(content), content)


def _change(path, content):
    quoted = "".join(f"\\{byte:03o}" for byte in os.fsencode(path))
    if content is None:
        return f'D "{quoted}"\n'.encode()
    mode, content = ("120000", str(content)) if isinstance(content, Path) else ("100644", content)
    return f'M {mode} inline "{quoted}"\n'.encode() + _data(content)
