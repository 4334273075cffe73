from ipaddress import ip_network

import pytest

from server.proxy import THIS_COMPUTER, Proxy

PUBLIC = "https://hearts.example:8443"


def seen(peer="127.0.0.1", networks=THIS_COMPUTER, public=PUBLIC, kind="http", proxy=None, **headers):
    """The visitor and the address that the application is given."""
    sent = [(name.replace("_", "-").encode(), value.encode()) for name, value in ({"host": "up"} | headers).items()]
    scope = {"type": kind, "path": "/", "scheme": "http", "client": [peer, 1], "server": ["127.0.0.1", 8000]}
    scope = (proxy or Proxy(public, networks)).as_sent(scope | {"headers": sent})
    return scope["client"][0], f"{scope['scheme']}://{dict(scope['headers'])[b'host'].decode()}"


@pytest.mark.parametrize(
    ("headers", "visitor"),
    [
        ({"x_forwarded_for": "192.0.2.1"}, "192.0.2.1"),
        ({"x_forwarded_for": "192.0.2.66, 192.0.2.1"}, "192.0.2.1"),
        ({"x_forwarded_for": "192.0.2.66, 192.0.2.1, 127.0.0.1"}, "192.0.2.1"),
        ({"x_forwarded_for": "::ffff:192.0.2.1"}, "192.0.2.1"),
        ({"x_real_ip": "2001:db8::1"}, "2001:db8::1"),
        ({"x_real_ip": "192.0.2.1", "x_forwarded_for": "192.0.2.66, 192.0.2.1"}, "192.0.2.1"),
        ({"x_real_ip": "192.0.2.1", "x_forwarded_for": "192.0.2.66"}, "127.0.0.1"),
        ({"x_forwarded_for": "unknown"}, "127.0.0.1"),
        ({}, "127.0.0.1"),
    ],
)
def test_the_visitor_is_whoever_the_proxy_itself_named(headers, visitor):
    assert seen(**headers)[0] == visitor


@pytest.mark.parametrize(
    ("earlier", "visitor"),
    [
        ({"x_forwarded_for": "192.0.2.9"}, "192.0.2.1"),
        ({"x_real_ip": "192.0.2.9"}, "192.0.2.2"),
    ],
)
def test_a_header_that_the_proxy_has_left_out_is_the_visitors_own(earlier, visitor):
    proxy = Proxy(PUBLIC, THIS_COMPUTER)
    seen(proxy=proxy, **earlier)
    assert seen(proxy=proxy, x_forwarded_for="192.0.2.1", x_real_ip="192.0.2.2")[0] == visitor


def test_nobody_chooses_their_address_through_a_proxy_that_names_nobody():
    proxy = Proxy(PUBLIC, THIS_COMPUTER)
    seen(proxy=proxy)  # a monitor
    seen(proxy=proxy, kind="websocket", origin=PUBLIC)
    assert seen(proxy=proxy, kind="websocket", x_forwarded_for="192.0.2.66")[0] == "127.0.0.1"
    assert seen(proxy=proxy, x_forwarded_for="192.0.2.1")[0] == "192.0.2.1"
    seen(proxy=proxy, origin=PUBLIC)
    for claim in ({"x_forwarded_for": "192.0.2.66"}, {"x_real_ip": "192.0.2.66"}):
        assert seen(proxy=proxy, **claim)[0] == "127.0.0.1"


def test_only_the_proxy_is_believed():
    claims = {"x_forwarded_for": "192.0.2.66, 192.0.2.1", "x_forwarded_proto": "https"}
    assert seen("10.0.0.5", **claims) == ("10.0.0.5", "http://up")
    assert seen("10.0.0.5", [ip_network("10.0.0.0/24")], **claims) == ("192.0.2.1", PUBLIC)
    assert seen("10.0.0.5", None, **claims) == ("192.0.2.1", PUBLIC)
    assert seen("10.0.0.5", None, public="", **claims) == ("192.0.2.1", "https://up")


@pytest.mark.parametrize(
    "host", ["hearts.example", "HEARTS.example:8443", "127.0.0.1:8000", "[::1]:8000", "backend", "box.lan:8000", ""]
)
def test_the_address_is_the_public_one(host):
    assert seen(host=host)[1] == PUBLIC
    assert seen(host=host, kind="websocket")[1] == "wss://hearts.example:8443"


def test_another_name_is_left_for_the_host_check():
    assert seen(host="www.hearts.example")[1] == "https://www.hearts.example"
    assert seen(host="192.0.2.9", origin="https://192.0.2.9")[1] == "https://192.0.2.9"


def test_a_visitor_on_plain_http_stays_so_to_be_redirected():
    assert seen(x_forwarded_proto="http")[1] == "http://hearts.example:8443"


def test_a_page_opened_at_the_servers_own_port_keeps_its_origin():
    assert seen(host="localhost:8000", origin="http://localhost:8000")[1] == "http://localhost:8000"
    assert seen(host="localhost:8000", origin="http://localhost:3000")[1] == PUBLIC
