import random
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

import fourfold as ff
from fourfold.web import query
from fourfold.web.modes import MODES

FAIR = "tp=45&fp=5&fn=10&tn=40"
SERVE = [sys.executable, "-m", "fourfold", "serve", "--no-browser"]


def answer(response):
    return unescape(re.search(r'class="answer">([^<]*)', response.text)[1])


def field(response, name):
    return unescape(re.search(rf'<input[^>]* name="{name}"[^>]* value="([^"]*)"', response.text)[1])


def problems(response):
    return [unescape(text) for text in re.findall(r'role="alert">([^<]+)', response.text)]


def test_it_opens_on_a_worked_example(client):
    assert answer(client.get("/")) == "Accuracy is 85%: 85 of 100 predictions are correct."


@pytest.mark.parametrize(
    "link", [f"/{mode.name}?{example}" for mode in MODES.values() for example in mode.examples.values()]
)
def test_every_example_answers_and_its_exports_open(client, link):
    response = client.get(link)
    assert response.status_code == 200
    exports = re.findall(r'"(/(?:api|markdown)/[^"]*)"', response.text)
    assert len(exports) == 2
    for address in exports + re.findall(r'"(/chart/[^"]*)"', response.text)[:1]:
        assert client.get(unescape(address)).status_code == 200


@pytest.mark.parametrize(
    ("link", "report"),
    [
        (f"counts?{FAIR}&cost-fp=1&cost_fn=5", ff.counts(tp=45, fp=5, fn=10, tn=40, cost_fp=1, cost_fn=5)),
        (
            "rates?recall=0.9&specificity=80%25&prevalence=1/10",
            ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1),
        ),
        ("measure?measured=9.6&measured=10.3&true=10", ff.measure([9.6, 10.3], 10)),
        ("solve?total=1000&positives=50&tp=40", ff.solve(total=1000, positives=50, tp=40)),
        ("check?total=20&accuracy=0.80", ff.check(total=20, accuracy="0.80")),
        ("plan?only-a=0.15&only_b=5%25", ff.plan(only_a=0.15, only_b=0.05)),
    ],
    ids=list(MODES),
)
def test_the_api_gives_what_the_library_does(client, link, report):
    assert client.get(f"/api/{link}").json() == report.to_dict()


@pytest.mark.parametrize(
    ("rates", "shown", "accuracy"),
    [
        ("sensitivity=0.9&specificity=0.8&prevalence=0.1", "90", "81%"),
        ("sensitivity=90&specificity=80&prevalence=10", "90", "81%"),
        ("sensitivity=90%25&specificity=0.8&prevalence=0.1", "90", "81%"),
        ("sensitivity=9/10&specificity=80&prevalence=10&unit=percent", "9/10", "81%"),
        ("sensitivity=0.9&specificity=0.8&prevalence=50&unit=percent", "0.9", "0.85%"),
        ("sensitivity=1&specificity=1&prevalence=1&unit=percent", "1", "1%"),
        ("sensitivity=1&specificity=1&prevalence=0.5", "100", "100%"),
    ],
)
def test_a_rate_means_what_its_field_shows(client, rates, shown, accuracy):
    response = client.get(f"/rates?{rates}")
    assert field(response, "sensitivity") == shown
    assert answer(response).startswith(f"Accuracy is {accuracy}:")
    exported = client.get(unescape(re.search(r'"(/markdown/[^"]*)"', response.text)[1]))
    assert exported.text.startswith(f"**Accuracy is {accuracy}:")


def test_a_confidence_level_does_not_rescale_the_prevalence(client):
    response = client.get(f"/counts?{FAIR}&prevalence=0.1&confidence=99")
    assert "At a prevalence of 10%" in response.text
    assert "99% interval" in response.text


def test_checked_figures_keep_their_digits(client):
    # 6/7 is 0.857, which rounds to 0.9 but not to 0.90.
    assert "can all be true" in answer(client.get("/check?total=7&accuracy=0.9&unit=percent"))
    response = client.get("/check?total=7&accuracy=0.90&unit=percent")
    assert answer(response).startswith("No table")
    assert field(response, "accuracy") == "0.90"


def test_readings_split_at_spaces_but_not_at_decimal_commas(client):
    response = client.get("/measure", params={"measured": "9,5, 10,5\n11", "true": "10"})
    assert answer(response).startswith("The 3 readings are off by 0.67")


def measure(client, text, **state):
    return client.get("/measure", params={"measured": text, "true": "10", **state})


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("98, 99", "2 numbers: 98 and 99"),
        ("98 99,", "2 numbers: 98 and 99"),
        ("9.6,10.3,9.9", "3 numbers: 9.6, 10.3 and 9.9"),
        ("9,10,11", "3 numbers: 9, 10 and 11"),
        ("9,5\n10,5", "2 numbers: 9.5 and 10.5"),
        ("9,5; 10", "2 numbers: 9.5 and 10"),
        ("9,05", "1 number: 9.05"),
        ("1,000,000", "1 number: 1000000"),
        ("-1,-2", "2 numbers: -1 and -2"),
    ],
)
def test_commas_with_one_meaning_are_read_and_shown(client, text, read):
    response = measure(client, text, commas="ask")
    assert response.status_code == 200
    assert f"Read as {read}." in response.text


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("98,99", ["98.99", "98 99"]),
        ("101,102", ["101.102", "101102", "101 102"]),
        ("101,102,100", ["101102100", "101 102 100"]),
        ("98,99, 100", ["98.99 100", "98 99 100"]),
        ("1,234 2,345", ["1.234 2.345", "1234 2345", "1 234 2 345"]),
        ("1,234.5", ["1234.5", "1 234.5"]),
    ],
)
def test_commas_with_several_meanings_are_asked_about(client, text, meanings):
    response = measure(client, text, commas="ask")
    assert response.status_code == 400
    offered = re.findall(r'class="button" href="/measure\?measured=([^&]*)', response.text)
    assert [each.replace("+", " ") for each in offered] == meanings


@pytest.mark.parametrize(("text", "off"), [("9,6", "0.4 under"), ("1,234.5", "1,224.5 over")])
def test_a_comma_in_a_link_means_what_it_does_to_the_command(client, text, off):
    response = measure(client, text, unit="percent")
    assert answer(response).startswith(f"The reading is {off}")
    assert "Read as 2 numbers" in response.text


@pytest.mark.parametrize("link", ["plan?accuracy=0.9", "plan?margin=0.05&question=study", "solve?yes=ill"])
def test_an_unfinished_form_is_not_told_of_fields_that_it_lacks(client, link):
    response = client.get(f"/{link}")
    assert problems(response) == []
    assert "The answer will appear here" in response.text


def test_graded_counts_in_a_link_get_fields(client):
    response = client.get("/counts?correct=3&total=4")
    assert "75%" in answer(response)
    assert field(response, "correct") == "3"


def test_markdown_has_the_working_once(client):
    for link in (FAIR, f"{FAIR}&explain=1"):
        assert client.get(f"/markdown/counts?{link}").text.count("TP / (TP + FP)") == 1


@pytest.mark.parametrize("mode", MODES.values(), ids=list(MODES))
def test_an_empty_form_is_no_mistake(client, mode):
    response = client.get(f"/{mode.name}?unit=percent")
    assert (response.status_code, problems(response)) == (200, [])


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("rates?sensitivity=90&specificity=80&prevalence=10", "90%"),
        ("counts?tp=45", "fp is missing"),
        ("measure?true=10", "measured is missing"),
        (f"counts?{FAIR}&all=perhaps", "neither"),
        ("check?accuracy=0.5", "total is needed"),
        *[
            (f"measure?measured=1&true=1&{name}=a.csv", "not an option")
            for name in ("data", "output", "plot")
        ],
    ],
)
def test_the_api_refuses_bad_input(client, link, words):
    response = client.get(f"/api/{link}")
    assert response.status_code == 400
    assert words in response.json()["error"]


def test_the_page_ignores_options_that_name_files(client, tmp_path):
    paths = {name: tmp_path / f"{name}.png" for name in ("data", "output", "plot")}
    assert client.get("/measure", params={"measured": 9, "true": 10, **paths}).status_code == 200
    assert not list(tmp_path.iterdir())


def test_bad_input_is_kept_and_named_as_the_page_names_it(client):
    response = client.get(f"/counts?{FAIR}&cost_fp=lots&cost_fn=1")
    assert response.status_code == 400
    assert field(response, "cost_fp") == "lots"
    assert problems(response)[0].startswith('Cost of a false alarm: "lots" is not a number')


@pytest.mark.parametrize("mode", MODES.values(), ids=list(MODES))
def test_any_text_in_any_option_gives_a_page_and_stays_text(client, mode):
    example = next(iter(mode.examples.values()))
    for name in (*mode.options, "yes", "metric", "axis"):
        response = client.get(f"/{mode.name}?{example}&{name}=%22%3E%3Cblink%3E%00%FF")
        assert "<blink>" not in response.text
        assert not any("--" in problem or "`" in problem for problem in problems(response))
        assert len(problems(response)) == {200: 0, 400: 1}[response.status_code], name


def test_an_option_with_no_field_of_its_own_gets_one(client):
    response = client.get(f"/counts?{FAIR}&digits=4")
    assert "81.8182%" in response.text
    assert field(response, "digits") == "4"


@pytest.mark.parametrize("path", ["/", "/static/site.js", "/api/counts", "/nowhere"])
def test_every_response_carries_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/nowhere", f"/chart/counts/pie.svg?{FAIR}", "/static/%2e%2e/app.py"])
def test_unknown_addresses_get_a_way_back(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "no such page" in response.text


def test_a_slow_search_holds_up_neither_the_calculator_nor_a_quick_search(client, monkeypatch):
    started, released, report = threading.Event(), threading.Event(), query.Query.report

    def held(self):
        if self.last("total") == "1e6":
            started.set()
            assert released.wait(30)
        return report(self)

    monkeypatch.setattr(query.Query, "report", held)
    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(client.get, "/check?total=1e6&accuracy=0.5") for _ in range(3)]
        assert started.wait(30)
        assert [client.get(path).status_code for path in ("/counts", "/solve", "/check")] == [200] * 3
        assert not any(search.done() for search in searches)
        released.set()
        assert [search.result().status_code for search in searches] == [200] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process.")
def test_serve_listens_on_loopback_and_stops_quietly():
    with subprocess.Popen([*SERVE, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with urlopen(address, timeout=30) as response:
                assert b"Accuracy is 85%" in response.read()
            server.send_signal(signal.SIGINT)
            assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_serve_says_when_the_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run([*SERVE, "--port", str(port)], capture_output=True, text=True, timeout=30)
    assert result.returncode == 2
    assert result.stderr.startswith(f"fourfold: Port {port} is in use.")


def test_readings_in_a_link_are_the_numbers_that_the_library_makes_of_them():
    rng, compared = random.Random(1), 0
    pieces = ["1", "9", "05", "98", "000", "234", ",", ",", ".", "-", "e2"]
    for _ in range(3000):
        words = [
            "".join(rng.choices(pieces, k=rng.randint(1, 5))).rstrip(",") for _ in range(rng.randint(1, 2))
        ]
        try:
            expected = ff.measure(words, 10).metrics["error"].value
        except ff.InputError:
            continue
        link = urlencode({"measured": " ".join(words), "true": 10})
        assert query.Query.read(MODES["measure"], link, lenient=True).report().error.value == expected, words
        compared += 1
    assert compared > 500


def test_the_comparator_is_folded_away_until_it_is_used(client):
    before, _, folded = client.get("/measure?measured=9.6&true=10").text.partition('<details class="more">')
    assert 'name="comparator"' in folded and 'name="comparator"' not in before
    assert "Compare with another method" in folded
    compared = client.get("/measure?measured=9.6&true=10&comparator=1")
    assert '<details class="more" open>' in compared.text and "other method" in answer(compared)
