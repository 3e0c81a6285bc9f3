import asyncio
import os
import subprocess as sp
import sys
from subprocess import check_call as go

# ruleid: capture-command-python-written
INSTALL = ["npx", "playwright", "install"]


async def commands(url, out, session):
    # ruleid: capture-command-python, capture-command-python-written
    sp.run(["npx", "playwright", "screenshot", url, out])
    # ruleid: capture-command-python, capture-command-python-written
    sp.Popen([sys.executable, "-m", "playwright"])
    # ruleid: capture-command-python
    go(INSTALL)
    # ruleid: capture-command-python
    os.system("cd ui && yarn cypress run")
    # ruleid: capture-command-python, capture-command-python-written
    sp.run(f"chromium --headless --screenshot={out} {url}", shell=True)
    arguments = [browser(), "--headless"]
    # ruleid: capture-command-python-written
    arguments.append("--screenshot=" + out)
    # ruleid: capture-command-python
    sp.run(arguments)
    # ruleid: capture-command-python
    await asyncio.create_subprocess_exec("/usr/bin/chromedriver", "--port=0")
    # ruleid: capture-command-python
    os.execvp("firefox", ["firefox", "-screenshot", url])
    # ruleid: capture-command-python
    sp.run(shlex.split("pip install -q selenium"))
    # ruleid: capture-command-python
    session.install("pytest-playwright")
    # ruleid: capture-command-python
    exec("import playwright")
    # ruleid: capture-command-python
    sp.run(["node", "-e", "require('puppeteer').launch()"])


def near_misses(agent, parser):
    sp.run(["git", "commit", "-m", "Drop playwright"])
    sp.run(["grep", "-r", "playwright", "."])
    sp.run(["pip", "uninstall", "selenium"])
    os.system("echo 'npx playwright test'")
    sp.run(["notify-send", "playwright is banned"])
    sp.run(["cat", "docs/playwright.md"])
    sp.run(["chromium", "--headless", "--dump-dom"])
    agent.run("Name a playwright from Norway")
    parser.add_argument("--screenshot")
    print("Run playwright install first")
