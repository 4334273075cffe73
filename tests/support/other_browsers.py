"""Firefox through WebDriver BiDi and WebKit through WebDriver, since Playwright drives only its own builds of them.

Both have the same methods. They reach loopback alone: all else goes to a proxy that refuses it.
"""

import base64
import json
import os
import socket
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from tests.support.services import Process, find_program, free_port, wait_until

WIDTH, HEIGHT = 1100, 760


def _mouse_click(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps}]


def _refusing_port(stack):
    """Bound, so that it is nobody else's, and never listened on."""
    held = stack.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


def _start(stack, folder, command, port=None, **environment):
    """With a home of its own. It and its children end with the stack."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"} | environment
    process = Process(command, folder / f"{Path(command[0]).name}.log", port=port, env=environment)

    @stack.callback
    def end():
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.popen.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.stop()

    return process.start()


class Firefox:
    def __init__(self, socket):
        self.socket, self.sent = socket, 0
        self._call("session.new", capabilities={})
        self.tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self.tab, viewport={"width": WIDTH, "height": HEIGHT})

    @classmethod
    @contextmanager
    def launch(cls, folder):
        with ExitStack() as stack:
            program, port, proxy = find_program("firefox-esr"), free_port(), _refusing_port(stack)
            preferences = {
                "network.proxy.type": 1,
                "network.proxy.http": "127.0.0.1",
                "network.proxy.http_port": proxy,
                "network.proxy.ssl": "127.0.0.1",
                "network.proxy.ssl_port": proxy,
                "network.proxy.allow_bypass": False,
                "network.proxy.failover_direct": False,
                "network.dns.disabled": True,
                "network.connectivity-service.enabled": False,
            }
            lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
            (folder / "user.js").write_text("\n".join(lines))
            command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", port]
            firefox = _start(stack, folder, command, port)
            wait_until(lambda: "WebDriver BiDi listening" in firefox.log.read_text(), what="Firefox")
            options = {"proxy": None, "max_size": None, "open_timeout": 120, "ping_interval": None}
            yield cls(stack.enter_context(connect(f"ws://127.0.0.1:{port}/session", **options)))

    def _call(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def current_url(self):
        return self._call("browsingContext.getTree", root=self.tab)["contexts"][0]["url"]

    def evaluate(self, expression):
        expression = f"JSON.stringify(({expression}) ?? null)"
        answer = self._call("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click_at(self, x, y):
        self._call("input.performActions", context=self.tab, actions=_mouse_click(x, y))

    def screenshot(self):
        return base64.b64decode(self._call("browsingContext.captureScreenshot", context=self.tab)["data"])


class WebKit:
    def __init__(self, driver, proxy):
        self.driver, self.session = driver, "/session"
        through = f"127.0.0.1:{proxy}"
        wanted = {"proxy": {"proxyType": "manual", "httpProxy": through, "sslProxy": through, "noProxy": ["127.0.0.1"]}}
        self.session += "/" + self._call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    @classmethod
    @contextmanager
    def launch(cls, folder):
        with ExitStack() as stack:
            program, port = find_program("WebKitWebDriver"), free_port()
            # It has no headless mode. Xvfb takes a free display, and writes its number as a line of its own.
            screen = ["-screen", "0", "1280x900x24", "-nolisten", "tcp", "-displayfd", "1"]
            log = _start(stack, folder, [find_program("Xvfb"), *screen]).log
            display = wait_until(lambda: next(filter(str.isdigit, log.read_text().splitlines()), ""), what="Xvfb")
            desktop = {"DISPLAY": f":{display}", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
            desktop["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"  # or it paints through an emulated graphics card
            _start(stack, folder, [program, f"--port={port}"], port, **desktop)
            driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
            yield cls(stack.enter_context(driver), _refusing_port(stack))

    def _call(self, path, **fields):
        address = self.session + path
        answer = self.driver.post(address, json=fields) if fields else self.driver.get(address)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self._call("/url", url=url)

    def current_url(self):
        return self._call("/url")

    def evaluate(self, expression):
        return json.loads(self._call("/execute/sync", script=f"return JSON.stringify(({expression}) ?? null)", args=[]))

    def click_at(self, x, y):
        self._call("/actions", actions=_mouse_click(x, y))

    def screenshot(self):
        return base64.b64decode(self._call("/screenshot"))
