"""Makes a request that came through the proxy look as it did to the browser, however little the proxy passes on.

The scheme and the host come from the public address, so all that the proxy need say is who the visitor is.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from web.advice import advise

Scope: TypeAlias = dict[str, Any]
Networks: TypeAlias = Sequence[IPv4Network | IPv6Network]

THIS_COMPUTER: Networks = [ip_network("127.0.0.1"), ip_network("::1")]
_NAMING_HEADERS = (b"x-forwarded-for", b"x-real-ip")


class Proxy:
    """`networks` is where proxies connect from. None is for a port that nothing but the proxy can reach."""

    def __init__(self, public_url: str, networks: Networks | None) -> None:
        self.public, self.networks = urlsplit(public_url), networks
        # By the proxy's address and the kind of request, since nginx is often set up apart for sockets.
        self._never_set: defaultdict[tuple[str, str], set[bytes]] = defaultdict(set)

    def in_front_of(self, application: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
        async def proxied(scope: Scope, receive: object, send: object) -> None:
            await application(self.as_sent(scope), receive, send)

        return proxied

    def as_sent(self, scope: Scope) -> Scope:
        if self.networks is not None and not self._is_listed(scope["client"][0]):
            if _header(scope, b"x-forwarded-for"):
                advise(
                    "Ignored X-Forwarded-For. If this address is your proxy's, add it to HEARTS_PROXIES.",
                    address=scope["client"][0],
                )
            return scope
        if _comes_from_own_port(scope):
            return scope
        if scope["type"] == "http" and scope["path"].startswith("/ws/"):
            advise("A socket came as a plain request. The proxy must pass on Upgrade and Connection, over HTTP/1.1.")
        others = [(name, value) for name, value in scope["headers"] if name != b"host"]
        headers = [(b"host", self._host(scope).encode("latin-1")), *others]
        return scope | {"client": [self._visitor(scope), 0], "scheme": self._scheme(scope), "headers": headers}

    def _is_listed(self, address: str) -> bool:
        parsed = _parsed(address)
        return parsed is not None and any(parsed in network for network in self.networks or ())

    def _visitor(self, scope: Scope) -> str:
        """Each proxy adds its own peer at the end of X-Forwarded-For. What stands before that, anyone may have sent."""
        proxy: str = scope["client"][0]
        forwarded_for, real_ip = self._proxys_own_word(scope)
        chain = [hop.strip() for hop in (forwarded_for or real_ip).split(",")]
        last = chain[-1]
        while len(chain) > 1 and self._is_listed(chain[-1]):
            chain.pop()
        # If the two differ, the visitor sent one of them, and it is not yet known which.
        if (visitor := _parsed(chain[-1])) and real_ip in ("", last, chain[-1]):
            return str(visitor)
        if scope["type"] == "websocket":
            advise(
                "All visitors share one set of limits. Have the proxy set X-Forwarded-For, then restart this server."
            )
        return proxy

    def _proxys_own_word(self, scope: Scope) -> list[str]:
        """X-Forwarded-For and X-Real-IP, but not one that this proxy has ever left out: that one is the visitor's."""
        never_set = self._never_set[scope["client"][0], scope["type"]]
        missing = {name for name in _NAMING_HEADERS if not _header(scope, name)}
        # A monitor on the proxy's own computer sends neither header, but it is no form or socket of the public site.
        from_a_page = scope.get("method") != "GET" and _header(scope, b"origin") == self.public.geturl() != ""
        if from_a_page or len(missing) == 1:
            never_set |= missing
        return ["" if name in never_set else _header(scope, name) for name in _NAMING_HEADERS]

    def _scheme(self, scope: Scope) -> str:
        said = _header(scope, b"x-forwarded-proto").partition(",")[0].strip().lower()
        if said == "http" and self.public.scheme == "https":
            advise("Sent a visitor from http to https. If that never ends, the proxy's X-Forwarded-Proto is wrong.")
        scheme = said if said in ("http", "https") else self.public.scheme or "http"
        return scheme if scope["type"] == "http" else scheme.replace("http", "ws")

    def _host(self, scope: Scope) -> str:
        """nginx leaves the port out of `$host`, and by default sends the address or name of its upstream instead."""
        host = _header(scope, b"host")
        name, port = split_domain_port(host)
        like_an_upstream = "." not in name or _parsed(name) is not None or port == str(scope["server"][1])
        typed_by_visitor = _header(scope, b"origin").partition("://")[2] == host != ""
        if self.public.netloc and (name == self.public.hostname or (like_an_upstream and not typed_by_visitor)):
            return self.public.netloc
        return host


def _comes_from_own_port(scope: Scope) -> bool:
    """A page that was opened at the server's own address, not through the proxy."""
    host, port = _header(scope, b"host"), scope["server"][1]
    at_own_port = host.endswith(f":{port}") and _header(scope, b"origin") == f"http://{host}"
    return at_own_port and not _header(scope, b"x-forwarded-for")


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        parsed = ip_address(address)
        return getattr(parsed, "ipv4_mapped", None) or parsed
    return None
