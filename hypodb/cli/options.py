"""Options that several commands share. The choices are spelled out, so that `--help` imports nothing below."""

import math
from typing import Any

import click

DOMAINS = ("methodology", "coordination", "security", "testing", "quality", "git", "architecture", "performance")
STATUSES = ("unproven", "testing", "supported", "refuted", "graduated", "killed")
VERDICTS = ("supports", "refutes", "inconclusive")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

# A statement or a piece of evidence may start with a dash, as in "-12% build time".
FREE_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


class Finite(click.FloatRange):
    """A range lets `nan` through, since it is neither below nor above."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not math.isfinite(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number
