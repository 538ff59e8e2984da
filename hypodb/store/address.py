"""What `--db` names. A URL can hold a password, so no error here repeats it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from hypodb.errors import HypodbError

_FORMS = "Give an SQLite file, as a path or as sqlite:///PATH, or postgresql://USER@HOST:PORT/DATABASE."
_SECRETS = ("password", "sslpassword")
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::[0-9]{1,5})?"
_PLACE = re.compile(rf"({_HOST}(?:,{_HOST})*)(?:/([^@?]*))?(?:\?((?:[a-z_]+=[^&]*&?)*))?")
_MISTYPED = re.compile(r"://|^postgres\w*(?:\+\w+)?:|^[^/]*:[^/]*@|(?:^|[\s;])(?:host|dbname|password)\s*=", re.I)


@dataclass(frozen=True)
class Server:
    """A PostgreSQL database."""

    url: str
    """Without its secrets, so it may be shown."""
    secrets: Mapping[str, str] = field(repr=False)

    @property
    def name(self) -> str:
        return self.url.partition("?")[0]


def parse_address(text: str) -> Path | Server:
    found = re.fullmatch(r"([a-z][a-z0-9]*)(?:\+\w+)?://(.*)", text.strip(), re.IGNORECASE | re.DOTALL)
    if not found:
        if _MISTYPED.search(text.strip()):  # Taken for a path, it would become a file with the password in its name.
            raise HypodbError("The database URL cannot be read", _FORMS)
        return Path(text).expanduser().absolute()
    scheme, rest = found[1].lower(), found[2]
    if scheme in ("postgresql", "postgres"):
        return _server(rest)
    if scheme != "sqlite":
        raise HypodbError(f"hypodb cannot keep a store in {scheme}", _FORMS)
    if not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise HypodbError("The database URL names no file", _FORMS)
    return Path(rest[1:]).absolute()


def _server(rest: str) -> Server:
    """People paste passwords with `@`, `/` and `?` in them, so the login ends at the first `@` that a place follows."""
    starts = (0, *(found.end() for found in re.finditer("@", rest)))
    place = next(filter(None, (_PLACE.fullmatch(rest, start) for start in starts)), None)
    if place is None:
        raise HypodbError("The database URL cannot be read", _FORMS)
    user, _, password = rest[: max(0, place.start() - 1)].partition(":")
    options = dict(option.split("=", 1) for option in (place[3] or "").split("&") if option)
    secrets = {"password": password} | {name: options.pop(name) for name in _SECRETS if name in options}
    login = f"{quote(unquote(user), safe='')}@" if user else ""
    query = "&".join(f"{name}={value.replace('=', '%3D')}" for name, value in options.items())
    url = f"postgresql://{login}{place[1]}/{place[2] or ''}" + (f"?{query}" if query else "")
    return Server(url, {name: unquote(value) for name, value in secrets.items() if value})


def withdraw(text: str) -> Server | None:
    """The server that a URL names, if any. Its password leaves the environment, so nothing that we start gets it."""
    try:
        address = parse_address(text)
    except HypodbError:
        return None
    if isinstance(address, Path):
        return None
    inherited = {"password": os.environ["PGPASSWORD"]} if os.environ.get("PGPASSWORD") else {}
    address = Server(address.url, inherited | dict(address.secrets))
    for name, value in list(os.environ.items()):
        if any(_holds(name, value, secret, address.url) for secret in address.secrets.values()):
            del os.environ[name]
    return address


def _holds(name: str, value: str, secret: str, url: str) -> bool:
    """A password such as `test` is in many innocent values, so a weak one counts only where it is used as one."""
    texts = f"{value}\n{unquote(value)}"
    if len(secret) >= 8 and secret not in url and not secret.isalpha() and secret in texts:
        return name not in ("PATH", "HOME")
    named = value == secret and re.search("PASS|SECRET|PW", name, re.IGNORECASE)
    return bool(named) or f":{secret}@" in texts or f"password={secret}" in texts
