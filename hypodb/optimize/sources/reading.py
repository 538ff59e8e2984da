"""Putting the settings together from a source and the flags, which win."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.optimize.settings import Settings, Style
from hypodb.optimize.sources.autoimprove import CONFIG, WEIGHT, read_config
from hypodb.optimize.sources.block import globs_in, is_block, read_block
from hypodb.optimize.sources.plan import has_front_matter, read_plan
from hypodb.rules.decoding import LINE_END, decode
from hypodb.text import shorten
from hypodb.workspace.paths import name_of

_LARGEST = 1024 * 1024


def gather(source: str | None, flags: Settings, root: Path, warn: Callable[[str], None]) -> Settings:
    """`source` is a file's name, or the text of a block."""
    here = Path.cwd().resolve().relative_to(root)
    found = Settings(folder="" if here == Path() else here.as_posix())
    scope = (glob for one in flags.scope for glob in ([one] if os.path.lexists(one) else globs_in(one)))
    flags = replace(flags, scope=tuple(scope), log_dir=flags.log_dir and name_of(Path(flags.log_dir), root))
    if source is not None:
        inline = is_block(source) and ("\n" in source or not Path(source[:200]).exists())
        found = found.under(read_block(source) if inline else _from_file(Path(source), flags, root, warn))
    if is_block(flags.goal) and "\n" in flags.goal.strip():
        found, flags = found.under(read_block(flags.goal)), replace(flags, goal="")
    if flags.style is Style.AUTOIMPROVE and found.style is not Style.AUTOIMPROVE:
        own_metric = bool(flags.metric or found.metric or found.listed)
        if (root / CONFIG).exists():
            found = read_config(text_of(root / CONFIG), CONFIG, scored=not own_metric).under(found)
        elif not own_metric:
            raise HypodbError(f"There is no {CONFIG}", "Write one, or give --metric and --direction.")
    settings = replace(found.under(flags), protect=(*found.protect, *flags.protect))
    if settings.style is Style.PLAN and not settings.source:
        raise HypodbError("The plan style needs a plan file", "Name one; `hypodb optimize plan` writes it.")
    return replace(settings, folder="") if settings.weighted else settings


def _from_file(path: Path, flags: Settings, root: Path, warn: Callable[[str], None]) -> Settings:
    text, name = text_of(path), name_of(path, root)
    if has_front_matter(text):
        return read_plan(text, name, warn)
    if re.search(rf"(?m)^#.*{WEIGHT}", text):
        return read_config(text, name, scored=not flags.metric)
    return replace(read_block(text), source=name) if is_block(text) else read_plan(text, name, warn)


def text_of(path: Path, largest: int = _LARGEST) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        remedy = "Name a plan, an autoimprove config or a file of `Goal:` lines; a goal in words goes after --goal."
        raise HypodbError(f"Cannot read {shorten(str(path), 80)}: {error.strerror}", remedy) from error
    if len(data) > largest or not (decoded := decode(data)):
        raise HypodbError(f"{path} is not a text file of at most {largest >> 20} MB", "Check the name.")
    return LINE_END.sub("\n", decoded.text)
