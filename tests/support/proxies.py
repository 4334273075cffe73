"""Caddy and nginx on loopback with real TLS, from the manual's own configurations."""

import re
import ssl
import subprocess

from tests.support.browsers import LAN_NAME
from tests.support.servers import ROOT
from tests.support.services import Process, find_program, free_port

MANUAL = (ROOT / "docs" / "internet.md").read_text()


def from_manual(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


class Site:
    """A public address with a certificate, at which one proxy at a time can be started."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://{LAN_NAME}:{self.port}"
        self.certificate, self.key = folder / "fullchain.pem", folder / "privkey.pem"
        request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={LAN_NAME}".split()
        request += ["-addext", f"subjectAltName=DNS:{LAN_NAME}", "-out", self.certificate, "-keyout", self.key]
        subprocess.run([find_program("openssl"), *request], check=True, capture_output=True)

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.certificate)

    def caddy(self, upstream):
        site = self._local(from_manual("caddyfile"), upstream)
        site = site.replace(" {", f":{self.port} {{\n\ttls {self.certificate} {self.key}", 1)
        path = self.folder / "Caddyfile"
        path.write_text(f"{{\n\tadmin off\n\tauto_https disable_redirects\n\tdefault_bind 127.0.0.1\n}}\n{site}")
        return self._started([find_program("caddy"), "run", "--config", path])

    def nginx(self, upstream, edit=lambda site: site):
        site = self._local(edit(from_manual("nginx")), upstream).replace("443", f"127.0.0.1:{self.port}", 1)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        path = self.folder / "nginx.conf"
        path.write_text(
            f"daemon off; master_process off; pid {self.folder}/nginx.pid; events {{}}"
            f"http {{ access_log off; {folders} upstream backend {{ server 127.0.0.1:{upstream}; }} {site} }}"
        )
        return self._started([find_program("nginx"), "-e", "stderr", "-c", path])

    def _local(self, site, upstream):
        site = site.replace("/etc/letsencrypt/live/hearts.example.org", str(self.folder))
        return site.replace("hearts.example.org", LAN_NAME).replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")

    def _started(self, command):
        return Process(command, self.folder / "proxy.log", port=self.port, env={"HOME": str(self.folder)}).start()
