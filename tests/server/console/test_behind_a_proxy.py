"""The console behind nginx, set up as in the manual, with a throw-away certificate."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path

import httpx
import pytest

from tests.logged_server import eventually, serving
from tests.server.console.browsing import crew_with_proposals, press

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
MANUAL = (Path(__file__).parents[3] / "docs/crew/operations.md").read_text()
PROXY = "127.0.0.2"  # Where nginx connects from.

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not NGINX or not shutil.which("openssl"), reason="It needs nginx and openssl."),
]


@contextmanager
def nginx(folder, upstream):
    """Gives its address."""
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=crew"
    make += " -addext subjectAltName=IP:127.0.0.1 -keyout crew.key -out crew.crt"
    subprocess.run(["openssl", *make.split()], cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:  # Only to find a free port.
        address = f"127.0.0.1:{listener.getsockname()[1]}"
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1].replace("443", address)
    site = site.replace("/etc/ssl", str(folder)).replace("http://127.0.0.1:8727", upstream)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; proxy_bind {PROXY}; {paths}\n{site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually((folder / "nginx.pid").exists)  # It is written once nginx listens.
            yield f"https://{address}"
        finally:
            process.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    token = crew_with_proposals(db := str(folder / "crew.db"))
    with (
        serving("--db", db, "--log-level=info", FORWARDED_ALLOW_IPS=PROXY) as server,
        nginx(folder, server.url) as address,
    ):
        server.token, server.public_url = token, address
        server.trust = ssl.create_default_context(cafile=folder / "crew.crt")
        yield server


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.public_url, verify=server.trust, follow_redirects=True) as browser:
        yield browser


def cookies_set_by(*responses):
    steps = [step for one in responses for step in (*one.history, one)]
    headers = [header for step in steps for header in step.headers.get_list("set-cookie")]
    return [cookie for header in headers for cookie in SimpleCookie(header).values() if cookie.value]


def test_every_cookie_is_secure_and_every_redirect_stays_on_https(server, browser):
    front = browser.get("/console/")
    signed_in = browser.post(**press(front, "Sign in", token=server.token))
    proposal = browser.get("/console/proposals/1/")
    decided = browser.post(**press(proposal, "Approve"))
    assert "approved" in decided.text
    signed_out = browser.post(**press(decided, "Sign out"))
    pages = [front, signed_in, proposal, decided, signed_out]
    assert all(page.history and page.status_code == 200 for page in pages)
    assert all(
        str(step.url).startswith(server.public_url) for page in pages for step in (*page.history, page)
    )
    cookies = cookies_set_by(*pages)
    assert {one.key.split("_")[1] for one in cookies} == {"session", "said"}
    for one in cookies:
        assert (one["secure"], one["httponly"], one["path"], one["domain"]) == (True, True, "/console", "")
        assert one["samesite"].lower() in ("lax", "strict")
    assert not browser.cookies


def test_a_browser_cannot_tell_the_server_another_scheme_or_host(server, browser):
    browser.headers.update({"X-Forwarded-Proto": "http", "X-Forwarded-Host": "elsewhere.invalid"})
    moved = browser.get("/console/sign-in/", follow_redirects=False)
    assert moved.headers["location"] == f"{server.public_url}/console/sign-in"
    form = press(browser.get("/console/sign-in"), "Sign in", token=server.token)
    assert [one["secure"] for one in cookies_set_by(browser.post(**form, follow_redirects=False))] == [True]


def test_a_browser_cannot_give_the_log_another_address(server, browser):
    browser.get("/avatar.d.ts", headers={"X-Forwarded-For": "192.0.2.1"})
    (line,) = eventually(lambda: server.lines(path="/avatar.d.ts"))
    assert line["client"] == "127.0.0.1"


@pytest.mark.parametrize(("source", "is_believed"), [(PROXY, True), ("127.0.0.1", False)])
def test_forwarded_headers_are_believed_only_from_the_proxy(server, source, is_believed):
    transport, headers = httpx.HTTPTransport(local_address=source), {"X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=server.url, transport=transport, headers=headers) as http:
        answer = http.post(**press(http.get("/console/sign-in"), "Sign in", token=server.token))
    assert [bool(one["secure"]) for one in cookies_set_by(answer)] == [is_believed]
