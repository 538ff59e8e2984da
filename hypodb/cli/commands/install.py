import click

from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError


@click.command()
@click.option("--user", "for_user", is_flag=True, help="For all your projects: in your home folder.")
@click.option("--remove", is_flag=True, help="Take the skill away again.")
@pass_context
def install(context: Context, for_user: bool, remove: bool) -> None:
    """Give Claude Code and Codex a skill for running hypodb.

    With it an agent can run the cycle and record evidence, but not accept proposals.

    \b
    Example:
      hypodb install
    """
    from pathlib import Path

    from hypodb.artifacts.own_skill import MARK, own_skill
    from hypodb.workspace.files import remove_file, write_atomically
    from hypodb.workspace.paths import is_outside, name_of

    root, prefix = (Path.home(), "~/") if for_user else (context.project.root, "")
    files = own_skill(root)
    for name in files:
        if not for_user and is_outside(name_of(root / name, root)):
            raise HypodbError(f"{name} leads outside the project", "Remove the link, or install with --user.")
        if (root / name).exists() and MARK not in (root / name).read_bytes():
            raise HypodbError(f"{prefix}{name} exists, and hypodb did not write it", "Move it aside first.")
    for name, text in files.items():
        path = root / name
        if remove:
            click.echo(f"{'Removed' if path.exists() else 'There is no'} {prefix}{name}")
            remove_file(path, root)
        elif path.exists() and path.read_bytes() == text:
            click.echo(f"{prefix}{name} is up to date")
        else:
            write_atomically(path, text)
            click.echo(f"Wrote {prefix}{name}")
    if not remove:
        click.echo("In a new session, call it with /hypodb in Claude Code or $hypodb in Codex.")
