"""Whether tests may mount a file system, in a namespace of their own."""

import shutil
import subprocess
import tempfile
from functools import cache


@cache
def can_mount():
    if not shutil.which("unshare"):
        return False
    with tempfile.TemporaryDirectory() as folder:
        command = ["unshare", "-m", "mount", "-t", "tmpfs", "none", folder]
        return subprocess.run(command, capture_output=True).returncode == 0
