"""Start each browser under Selenium. One that is not installed fails its tests."""

import shutil

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

NO_BACKGROUND_REQUESTS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # no DNS over HTTPS
}


def _program(*names):
    """Selenium would try to download a program whose path it is not given."""
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on PATH. scripts/test-other-browsers installs it."
    return path


def _through(proxy):
    return Proxy({"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})


def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.proxy = _through(proxy)
    for name, value in NO_BACKGROUND_REQUESTS.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit(proxy):
    options = webdriver.WebKitGTKOptions()
    options.proxy = _through(proxy)
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))
