"""Whom the server answers. Every request goes to the application itself, with only its headers varied."""

import threading

import pytest
import uvicorn
from starlette.testclient import TestClient

from fourfold.cli.serve import serve
from fourfold.web.app import create_app

LOOPBACK, NETWORK = "http://127.0.0.1:8000", "http://192.0.2.7:8000"
PUBLIC = "stats.example"
ADMITTED = 405  # The calculator takes no POST, and says so only to a request that passed the guards.


def status(method, headers, address=LOOPBACK, app=None):
    client = TestClient(app or create_app(), base_url=address)
    return client.request(method, "/counts", headers=headers).status_code


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8000", "LOCALHOST:9000", "localhost.", "[::1]:80", "a.localhost"]
)
def test_loopback_answers_to_its_own_names(host):
    assert status("GET", {"Host": host}) == 200


@pytest.mark.parametrize(
    "host", [PUBLIC, "localhost.example", "127.0.0.1.example:8000", "192.0.2.7", "[", ""]
)
def test_loopback_refuses_other_names_even_with_a_proxys_headers(host):
    assert status("GET", {"Host": host, "X-Forwarded-Host": "localhost", "X-Forwarded-For": "::1"}) == 400


def test_a_class_on_the_network_may_use_any_name():
    headers = {"Host": "teacher.example:8000", "Origin": "http://teacher.example:8000"}
    assert status("GET", headers, NETWORK) == 200
    assert status("POST", headers, NETWORK) == ADMITTED


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": LOOPBACK},
        {"Origin": "null", "Sec-Fetch-Site": "same-origin"},
        {"Origin": f"https://{PUBLIC}", "Sec-Fetch-Site": "same-origin"},
        {"Origin": f"http://{PUBLIC}", "X-Forwarded-Host": f"{PUBLIC}:80, inner.example"},
    ],
    ids=["a program", "its own page", "no referrer", "a proxy with HTTPS", "a proxy without"],
)
def test_a_post_is_taken_from_programs_and_its_own_pages(headers):
    assert status("POST", headers) == ADMITTED


@pytest.mark.parametrize("address", [LOOPBACK, NETWORK])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "http://["},
        {"Origin": "null", "Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_site_may_link_but_not_post(address, headers):
    assert status("GET", headers, address) == 200
    assert status("POST", headers, address) == 403


def test_a_proxys_name_can_be_declared(monkeypatch):
    monkeypatch.setenv("FOURFOLD_HOSTS", f"first.example, {PUBLIC.upper()}")
    assert status("GET", {"Host": PUBLIC}) == 200
    assert status("POST", {"Origin": f"http://{PUBLIC}:8080"}) == ADMITTED
    assert status("GET", {"Host": "other.example"}) == 400
    assert status("POST", {"Origin": "http://other.example"}) == 403


@pytest.fixture
def served(monkeypatch):
    """The applications that the command would have run."""
    apps = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, sockets: apps.append(server.config.app))
    return apps


@pytest.mark.parametrize(("host", "expected"), [("127.0.0.1", 400), ("0.0.0.0", 200)])
def test_serve_checks_the_name_only_when_bound_to_loopback(served, host, expected):
    serve().main(["--host", host, "--port", "0", "--no-browser"], standalone_mode=False)
    assert status("GET", {"Host": PUBLIC}, app=served[0]) == expected
    assert status("POST", {"Origin": "http://other.example"}, app=served[0]) == 403


def test_serve_goes_on_without_a_browser_if_no_thread_can_start(served, monkeypatch, capsys):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert serve().main(["--port", "0"], standalone_mode=False) == 0
    assert len(served) == 1
    assert "A browser could not be started" in capsys.readouterr().err
