"""The last screen of `hypodb experiment`."""

import shlex

from hypodb.cli import screen
from hypodb.cli.context import Context
from hypodb.config import REPORT
from hypodb.report.review import Review
from hypodb.report.summary import next_step, summarise

PIPED_HEIGHT = 40


def show_summary(context: Context, review: Review, agent: str | None, reported: bool) -> None:
    console = screen.console()
    height = min(console.height, 50) if console.is_terminal else PIPED_HEIGHT
    if console.is_terminal:
        screen.row()
    for line in summarise(review, height - 4):
        screen.row(*line)
    arguments, purpose = next_step(review, agent is not None)
    screen.row()
    if reported:
        screen.row(f"Report: {REPORT}")
    if agent and len(agent) < 30:
        arguments = arguments.replace("AGENT", shlex.quote(agent))
    command = f"Next: {context.command(arguments, console.width - len('Next: '))}"
    screen.row(f"{command}  # {purpose}" if len(command + purpose) + 4 <= console.width else command, "bold")
