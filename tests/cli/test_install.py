import yaml

from tests.support import files


def test_install_writes_only_its_skill_and_can_take_it_away(repo):
    repo.run("install")
    written = files(repo)
    assert set(written) == {".claude/skills/hypodb/SKILL.md", ".agents/skills/hypodb/SKILL.md"}
    allowed = yaml.safe_load(written[".claude/skills/hypodb/SKILL.md"].split(b"---")[1])["allowed-tools"]
    assert "Bash(hypodb evolve)" in allowed and "evolve *" not in allowed and "experiment *" not in allowed
    repo.write("CLAUDE.md", "- Keep replies short.\n")
    repo.run("seed")
    assert len(repo.hypotheses()) == 1 and "up to date" in repo.run("install").stdout
    repo.run("install", "--remove")
    assert set(files(repo)) == {"CLAUDE.md"}
    repo.write(".claude/skills/hypodb/SKILL.md", "Mine")
    assert "did not write it" in repo.fails("install")
    assert "~/.agents/skills" in repo.run("install", "--user").stdout
