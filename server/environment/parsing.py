"""Each setting's text into its value. A `ValueError` says what is wrong, and never repeats a secret."""

import re
import warnings
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

_NAME = r"[a-z0-9-]+(\.[a-z0-9-]+)*"
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_LOG_LEVEL_ALIASES = ("WARN", "FATAL", "NOTSET")


def public_url(text: str) -> str:
    """As a browser writes it in `Origin`: in lower case, with no default port and no final slash."""
    url = _split(text, ("https", "http"), "https://hearts.example.org")
    if url.path not in ("", "/") or "?" in text or "#" in text:
        raise ValueError("The site can't be served under a path. Give it a host name or a port of its own.")
    if "@" in url.netloc:
        raise ValueError("It can't hold a user name or a password.")
    name = url.hostname or ""
    host = _host(f"[{name}]" if ":" in name else name)
    port = "" if url.port in (None, 443 if url.scheme == "https" else 80) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def hosts(text: str) -> list[str]:
    """With Django's wildcards: `.example.org` is the domain and all below it, and `*` is any name."""
    return [name if re.fullmatch(rf"\*|\.{_NAME}", name) else _host(name) for name in _items(text.lower())]


def networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in _items(text)]
    except ValueError:
        raise ValueError("List IP addresses or networks, such as 192.168.1.5 or 172.17.0.0/16.") from None


def database(text: str) -> dict[str, Any]:
    if text.partition("://")[0] not in ("postgres", "postgresql", "psql", "pgsql", "sqlite"):
        raise ValueError("It must be PostgreSQL or SQLite, such as postgres://hearts:password@localhost/hearts.")
    try:
        with warnings.catch_warnings(action="error"):
            found: dict[str, Any] = Env.db_url_config(text)
    except (ValueError, UserWarning):
        raise ValueError("It is not a valid URL. Percent-encode any punctuation in the password.") from None
    if found["NAME"] in ("", ":memory:"):
        raise ValueError("It must end with the name of a database, or for SQLite the path of a file.")
    return found


def redis_url(text: str) -> str:
    if not re.fullmatch(r"/?|/[0-9]+", _split(text, ("redis", "rediss"), "redis://localhost:6379").path):
        raise ValueError("Only a database's number may follow the host, as in redis://localhost:6379/1.")
    return text


def email_url(text: str) -> str:
    url = _split(text, tuple(Env.EMAIL_SCHEMES), "smtp+tls://user:password@mail.example.org:587")
    if url.scheme.startswith("smtp") and not url.hostname:
        raise ValueError("It names no mail server.")
    return text


def sender(text: str) -> str:
    if not text.isprintable() or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]):
        raise ValueError("It must be one email address, such as hearts@example.org.")
    return text


def factor(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) == 0:
        raise ValueError("It must be a whole number from 1 to 999999999.")
    return int(text)


def token(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("It is sent in a header, so it can hold only printable ASCII characters.")
    return text


def log_level(text: str) -> str:
    if text.upper() not in _LOG_LEVELS + _LOG_LEVEL_ALIASES:
        raise ValueError(f"It must be one of {', '.join(_LOG_LEVELS)}.")
    return text.upper()


def folder(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("The home folder that its ~ stands for is not known.") from None


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _split(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    raise ValueError(f"It must be a URL such as {example}.")


def _host(name: str) -> str:
    if re.fullmatch(_NAME, name):
        return name
    if re.fullmatch(r"\[[0-9a-f:]+\]", name):
        return f"[{IPv6Address(name[1:-1])}]"
    if not name.isascii():
        raise ValueError("Write a host name that is not ASCII in its xn-- form.")
    raise ValueError(f"{name!r} is not a plain host name or IP address, such as hearts.example.org.")
