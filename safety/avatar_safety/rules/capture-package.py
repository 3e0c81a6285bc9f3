"""Do not import playwright, or write <script src="html2canvas.js">."""

import importlib
from importlib import import_module as load

# ruleid: capture-package-python
import playwright
# ruleid: capture-package-python
import os, selenium.webdriver as drive
# ruleid: capture-package-python
from playwright.async_api import async_playwright as start
# ruleid: capture-package-python
from pyppeteer import *
# ruleid: capture-package-python
import undetected_chromedriver as uc
# ruleid: capture-package-python
from seleniumwire import webdriver
# ruleid: capture-package-python
from playwright_stealth import stealth
# ruleid: capture-package-python
from DrissionPage import ChromiumPage

NAME = "patchright.sync_api"
OPTIONAL = ("json", "splinter")


def dynamic():
    # ruleid: capture-package-python-dynamic
    importlib.import_module("playwright.sync_api")
    # ruleid: capture-package-python-dynamic
    load(name=NAME)
    # ruleid: capture-package-python-dynamic
    __import__("selenium")
    fetch = importlib.import_module
    # ruleid: capture-package-python-dynamic
    fetch("nodriver")
    for name in OPTIONAL:
        # ruleid: capture-package-python-dynamic
        load(name)
    # ruleid: capture-package-python-string
    return '<script src="/static/html2canvas.min.js"></script>'


# ruleid: capture-package-setup
setup(name="crew", install_requires=["pytest-playwright>=0.5"])

# Near misses: import playwright
import playwright_name
import selenium_levels
import theatre.playwright
from theatre import playwright as author
from .playwright import biography

playwright_name = "playwright"
ELEMENTS = ["helium", "arsenic", "selenium"]
load("theatre.playwright")
log.info("import selenium failed")
setup(name="playwright-notes", install_requires=["pillow"])
