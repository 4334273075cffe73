"""A static file is made ready once."""

import asyncio
import gzip

import pytest
from django.templatetags.static import static

from server.pages.asgi import OneThreadHandler
from server.pages.files import RememberedFiles
from tests.support.loops import run
from tests.support.servers import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse")

PATH, FILE = static("css/site.css"), (ROOT / "web/static/css/site.css").read_bytes()


async def fetch(application, path, headers, **scope):
    headers = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope |= {"type": "http", "method": "GET", "path": path, "server": ("localhost", 80)}
    request, answer = asyncio.Queue(), asyncio.Queue()
    request.put_nowait({"type": "http.request"})
    await application(scope | {"headers": headers}, request.get, answer.put)
    start, *parts = (answer.get_nowait() for _ in range(answer.qsize()))
    return start["status"], b"".join(part.get("body", b"") for part in parts)


@pytest.fixture
def get():
    """Gives the status and the body. `get.asked` counts the requests that reached Django."""
    django = OneThreadHandler()

    async def counted(*request):
        get.asked += 1
        await django(*request)

    def get(path=PATH, scheme="http", root_path="", **headers):
        return run(fetch(files, path, headers, scheme=scheme, root_path=root_path))

    files, get.asked = RememberedFiles(counted), 0
    return get


def test_each_encoding_is_made_once(get):
    for _ in range(2):
        assert get() == get(accept_encoding="br") == (200, FILE)
        assert gzip.decompress(get(accept_encoding="br, gzip")[1]) == FILE
    assert get.asked == 2


def test_parts_conditions_and_missing_files_go_to_django_each_time(get):
    for _ in range(2):
        assert get(range="bytes=0-9") == (206, FILE[:10])
        assert get(if_modified_since="Fri, 01 Jan 2100 00:00:00 GMT") == (304, b"")
        assert get(f"{PATH}.missing")[0] == 404
        assert get() == (200, FILE)
    assert get.asked == 7


def test_a_root_path_cannot_put_one_file_in_the_place_of_another(get):
    longer = PATH + static("site/logo.svg")
    assert (get(longer, root_path=PATH)[0], get(longer)[0]) == (200, 404)


@pytest.fixture
def https_only(settings):
    settings.SECURE_SSL_REDIRECT = True


def test_plain_http_is_still_redirected(https_only, get):
    assert [get(scheme=scheme)[0] for scheme in ("https", "http")] == [200, 301]
