"""One module per command, or per family of small ones."""

import importlib
import pkgutil

import click

_FOUND = [
    value
    for module in pkgutil.iter_modules(__path__)
    for value in vars(importlib.import_module(f"{__name__}.{module.name}")).values()
    if isinstance(value, click.Command)
]
_INNER = [inner for group in _FOUND if isinstance(group, click.Group) for inner in group.commands.values()]
COMMANDS = [command for command in _FOUND if command not in _INNER]
