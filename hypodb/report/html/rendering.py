"""Templates. Every value that one prints is redacted and escaped on its way out."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from hypodb.report.markdown import CODE_SPAN
from hypodb.text import count, printable, redact, shorten

_NOT_XML = re.compile("[\ufffe\uffff]")


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def stylesheet(*names: str) -> Markup:
    return Markup("".join((files(__package__) / "templates" / name).read_text("utf-8") for name in names))


def _shown(text: str) -> str:
    return _NOT_XML.sub("\ufffd", printable(redact(text)))


def _finalize(value: object) -> object:
    return _shown(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Someone's text. Its code spans are set as code, and nothing else in it is markup."""
    pieces = CODE_SPAN.split(_shown(text))
    code = (Markup("<code>{}</code>").format(span) for span in pieces[2::3])
    return Markup().join(escape(plain) + next(code, "") for plain in pieces[::3])


def _short(text: str, width: int) -> str:
    """Half a secret no longer looks like one, so it is hidden before the cut."""
    return shorten(redact(text), width)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "prose": _prose,
        "short": _short,
        "counted": count,
        "thousands": "{:,}".format,
        "percent": "{:.2%}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
    }
    return environment
