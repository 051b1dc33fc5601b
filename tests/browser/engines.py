"""WebKit and Firefox under Selenium, each with a new profile and able to reach only loopback."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.webdriver import WebDriver

from tests.server.process import free_port
from tests.support import programs

# With the drivers' paths given, Selenium Manager never runs. If it did, it would fetch and report nothing.
SELENIUM_ENV = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "NO_PROXY": "*", "no_proxy": "*"}
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "intl.accept_languages": "en-US",
    # As for Chromium in support.py.
    "webgl.disabled": True,
    "javascript.options.ion": False,
    "javascript.options.wasm_optimizingjit": False,
    "ui.prefersReducedMotion": 1,
}
LOCALE = "en_US.UTF-8"


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.required(programs.find_firefox())
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with _loopback_only() as options.proxy:
        service = webdriver.FirefoxService(
            programs.required(programs.find_from_conda_forge("geckodriver")), free_port()
        )
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def webkit(*, c_locale: bool = False) -> Iterator[WebDriver]:
    """WebKitGTK's MiniBrowser: Safari's engine, without the rules that iOS adds."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs.required(programs.find_minibrowser())
    options.add_argument("--automation")
    with _loopback_only() as options.proxy, _display() as display, tempfile.TemporaryDirectory() as home:
        subprocess.run(["localedef", "-i", "en_US", "-f", "UTF-8", f"{home}/{LOCALE}"], check=True)
        env = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "LOCPATH": home,
            "LC_ALL": "C" if c_locale else LOCALE,
            "DISPLAY": display,
            # As for Chromium in support.py.
            "JSC_useFTLJIT": "0",
            "JSC_useOMGJIT": "0",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            # Its sandbox can't start in a container.
            "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",
        }
        path = programs.required(programs.find_webkit_driver())
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, free_port(), env=env)) as driver:
            yield driver


@contextmanager
def _loopback_only() -> Iterator[Proxy]:
    """Requests for any other host go to a port of ours that refuses them."""
    with socket.socket() as closed, patch.dict(os.environ, SELENIUM_ENV):
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        yield Proxy(
            {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        )


@contextmanager
def _display() -> Iterator[str]:
    """An X server with no screen. It picks a free display, and prints the number when it is ready."""
    xvfb = programs.required(programs.find_xvfb())
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
