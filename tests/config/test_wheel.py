import re
import shutil
import subprocess
import sys
import zipfile

import httpx

from tests.support.servers import ROOT, Server
from tests.support.services import Process


def test_the_wheel_plays_outside_the_checkout(tmp_path, request):
    uv = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", site, wheel], check=True
    )
    assert {"bots/weights/player.npz", "web/templates/base.html"} <= set(zipfile.ZipFile(wheel).namelist())
    server = Server(tmp_path, PYTHONPATH=str(site))
    command = [sys.executable, site / "bin" / "moonshot-hearts", "play", "--no-browser", "--port", server.port]
    installed = Process(command, tmp_path / "log", port=server.port, env=server.env, cwd=tmp_path)
    request.addfinalizer(installed.stop)
    installed.start()
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    home = client.get("/").text
    assert "Play now" in home
    assert {client.get(url).status_code for url in re.findall(r'"(/static/[^"]+)"', home)} == {200}
