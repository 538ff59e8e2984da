import os
import subprocess

from hypodb.workspace.files import write_atomically


def test_a_write_clears_what_a_dead_writer_left_and_spares_a_live_ones(tmp_path):
    with subprocess.Popen(["true"]) as ended:
        pass
    dead, live = (tmp_path / f".report.md.{pid}.tmp" for pid in (ended.pid, os.getppid()))
    dead.write_text("half")
    live.write_text("half")
    write_atomically(tmp_path / "report.md", b"whole")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.md": "whole", live.name: "half"}
