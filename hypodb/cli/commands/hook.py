import click


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> None:
    """Enforce the graduated checks. Claude Code and Codex call this.

    It reads one hook event on standard input, answers in JSON, and always exits 0.

    \b
    Example:
      hypodb hook <<< '{"tool_name": "Bash", "tool_input": {"command": "git push -f"}}'
    """
    from hypodb.cli.hook import run_hook

    run_hook(None)
