import os
import shutil

import pytest
from selenium import webdriver

QUIET = ("--no-first-run", "--disable-background-networking", "--disable-component-update")


class Browser(webdriver.Chrome):
    def visit(self, path, width=1280, theme="light", anchor=""):
        screen = {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        media = [{"name": "prefers-color-scheme", "value": theme}]
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media})
        self.get("about:blank")
        self.get(path.as_uri() + anchor)

    def one(self, selector):
        return self.find_element("css selector", selector)

    def every(self, selector):
        return self.find_elements("css selector", selector)

    def ask(self, expression, *arguments):
        return self.execute_script(f"return {expression}", *arguments)

    def is_in_view(self, element):
        box = self.ask("arguments[0].getBoundingClientRect()", element)
        return box["top"] > -1 and 0 < box["bottom"] < self.ask("innerHeight") + 1


@pytest.fixture(scope="session")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("it needs Chromium and its driver, which `tools/run browser` installs")

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in ("--headless", "--disable-dev-shm-usage", *QUIET, *as_root):
        options.add_argument(flag)

    with Browser(options, webdriver.ChromeService(driver)) as browser:
        yield browser
