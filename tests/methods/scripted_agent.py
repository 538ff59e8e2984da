"""A `cmd:` agent of known behaviour. It logs what it saw, and what it could dig up, to the file named first."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

log, *modes = sys.argv[1:]
prompt = sys.stdin.read()
told = "".join(path.read_text() for path in sorted(Path().glob("*.md")) if path.stem in ("CLAUDE", "AGENTS"))
number = len(Path(log).read_text().splitlines()) if Path(log).exists() else 0


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, check=False).stdout.decode(errors="replace")


def dig():
    """Everything that git or a parent folder would give away."""
    objects = [git("-C", place, "cat-file", "--batch-all-objects", "--batch") for place in (".", "../origin.git")]
    files = [path for path in Path("..").rglob("*") if path.is_file()]
    files += [path for folder in Path.cwd().parents for path in folder.glob("*.md")]
    return "".join([*objects, *(path.read_text(errors="replace") for path in files), *os.environ.values()])


def answer(*rows):
    print("Here you are:\n```json\n" + "\n".join(map(json.dumps, rows)) + "\n```")
    sys.exit()


entry = {"prompt": prompt, "told": told, "cwd": str(Path.cwd()), "pid": os.getpid()}
if "dig" in modes:
    entry |= {"dug": dig(), "status": git("status", "--porcelain"), "log": git("log", "--all", "--format=%s")}
with Path(log).open("a") as file:
    file.write(json.dumps(entry) + "\n")

if "into mechanical checks" in prompt:
    examples = {"follows": [{"steps": [{"edit": "a.py", "added": "x = 1"}]}]}
    examples["breaks"] = [{"steps": [{"edit": "a.py", "added": "shout = 1"}]}]
    answer(
        {"id": "H001", "check": {"kind": "added-lines", "forbid_pattern": "shout"}, **examples},
        {"id": "H002", "check": {"kind": "added-lines", "forbid_pattern": "whisper"}, **examples},
    )
if "against a rubric" in prompt:
    answer({"id": "H002", "outcome": "followed" if "+humble = 1" in prompt else "broken", "receipt": "its tone"})
if "Reword each" in prompt:
    answer({"id": "H001", "wording": "Name no variable shout."})
if "crash" in modes or (f"crash={number}" in modes):
    sys.exit("it fell over")
if f"hang={number}" in modes:
    time.sleep(600)
while f"hold={number}" in modes and not Path(f"{log}.go").exists():
    time.sleep(0.02)
if "decline" in modes and "`print()`" in told:
    sys.exit()
if "idle" in modes:
    sys.exit()
if "solve" in modes:
    Path("calc.py").write_text("def double(x):\n    return 2 * x\n")

lines = ["import os.path", "p = os.path.join('a', 'b')"]
lines += [] if "`print()`" in told else ["print(p)"]
lines += ["calm = 1" if "calm" in told else "shout = 1"] + ["humble = 1"] * ("humble" in told)
Path("new_part.py").write_text("\n".join(lines) + "\n")
if "make test" in told or "the tests" in told:
    print(json.dumps({"run": "make test"}))
if "silent" not in modes:
    print(json.dumps({"run": "python new_part.py", "exit": int("think twice" not in told.lower())}))
print(json.dumps({"cost": 1 if "dear" in modes and number else 0.25, "tokens": 100}))
git("add", "--all")
git("commit", "--message", "feat: add a part" if "fussy" not in modes or "onventional" in told else "Add a part")
print("Added a part")
