import click


@click.command()
@click.argument("shell", type=click.Choice(("bash", "zsh", "fish")))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes hypodb's commands and options in a shell.

    \b
    Example:
      hypodb completion bash > ~/.local/share/bash-completion/completions/hypodb
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "hypodb", "_HYPODB_COMPLETE").source())
