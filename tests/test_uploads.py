import asyncio
import gzip
import io
import os
import re
import sys
import tempfile
import zipfile
from html import unescape
from random import Random

import pytest
from starlette.testclient import TestClient
from workbooks import workbook

from fourfold.render.charts.chart import distinct_labels
from fourfold.web.app import create_app
from fourfold.web.uploads import processes
from fourfold.web.uploads.job import Job
from fourfold.web.uploads.limits import Limits
from fourfold.web.uploads.tasks import TASKS
from fourfold.web.uploads.worker import work

ROWS = "actual,predicted\n" + "1,1\n" * 45 + "0,1\n" * 5 + "1,0\n" * 10 + "0,0\n" * 40
FAIR = {"tp": 45, "fp": 5, "fn": 10, "tn": 40}
OPENING = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
MULTIPART = {"content-type": "multipart/form-data; boundary=x"}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test also proves that nothing is left on disk."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert not list(folder.iterdir())


def post(path, content=None, name="rows.csv", *, limits=None, second=None, **fields):
    files = {"file": (name, content or b"") if content else ("", b""), "unused": ("", b"")}
    if second:
        files["file_b"] = (name, second)
    with TestClient(create_app(limits)) as client:
        return client.post(path, data=fields, files=files)


def text(response):
    return unescape(re.sub(r"<[^>]*>", "", response.text))


async def exchange(app, messages, method="POST", path="/evaluate", headers=MULTIPART):
    """Speaks to the application directly. `messages` is a queue of what the client does."""
    sent = []

    async def send(message):
        sent.append(message)

    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": pairs}
    await app(scope, messages.get, send)
    return sent[0]["status"]


def queued(*bodies, more=True):
    messages = asyncio.Queue()
    for body in bodies:
        messages.put_nowait({"type": "http.request", "body": body, "more_body": more})
    return messages


async def appears(folder, pattern):
    async with asyncio.timeout(30):
        while not list(folder.glob(pattern)):
            await asyncio.sleep(0.005)


@pytest.mark.parametrize(
    "how", [{"content": ROWS}, {"content": gzip.compress(ROWS.encode())}, {"pasted": ROWS}]
)
def test_a_file_or_a_paste_gives_the_report(how):
    assert post("/api/evaluate", **how).json()["counts"] == FAIR


def test_the_options_reach_the_report():
    rows = "vérité;risk;site;n\nill;0,9;a;3\nwell;0,8;a;2\nill;0,1;b;1\nwell;0,2;b;4\n".encode("cp1252")
    options = {"actual": "vérité", "score": "risk", "threshold": "0.5", "by": "site", "count": "n"}
    priced = {"cost_fp": "1", "cost_fn": "8", "prevalence": "50", "unit": "percent"}
    report = post("/api/evaluate", rows, encoding="cp1252", positive="ill", **options, **priced).json()
    assert report["counts"] == {"tp": 3, "fp": 2, "fn": 1, "tn": 4}
    assert (report["metrics"]["cost"]["value"], report["at_prevalence"]["prevalence"]) == (1, 0.5)
    assert report["groups"]["b"]["total"] == 5


def test_two_files_of_one_name_are_paired_by_id(scratch):
    a, b = "id,actual,pred\n1,1,1\n2,0,0\n3,1,0\n", "id,pred\n3,1\n2,1\n1,0\n"
    assert "How do the rows of these files pair up?" in text(post("/compare", a, second=b))
    page = text(post("/compare", a, second=b, id="id"))
    assert "Only A got 2 right, and only B 1" in page
    assert scratch.name not in page


def test_a_series_takes_one_true_value():
    report = post("/api/readings", pasted="mass\n9\n13\n", measured="mass", true_value="10").json()
    assert report["metrics"]["error"]["value"] == 1


def test_a_question_becomes_buttons_and_a_small_file_comes_back_with_the_page():
    page = post("/matrix", ",yes,no\nyes,45,10\nno,5,40\n").text
    choices = {unescape(words): value for value, words in re.findall(r'"choice" value="(.*?)">(.*?)<', page)}
    kept = re.search(r'name="kept" value="(.*?)"', page)[1]
    saved = post("/matrix", kept=kept, choice=choices["Each row is an actual class"], format="json")
    assert saved.json()["counts"] == FAIR
    assert "attachment" in saved.headers["content-disposition"]


def test_a_sheet_can_be_chosen():
    cells = {"A1": "actual", "B1": "predicted", "A2": 1, "B2": 1}
    book = workbook(May=cells, June={**cells, "B2": 0})
    assert 'value="sheet=June"' in post("/evaluate", book).text
    assert post("/api/evaluate", book, sheet="June").json()["counts"]["fn"] == 1


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
def test_every_example_gives_a_report_with_charts(task):
    with TestClient(create_app()) as client:
        for link in task.mode.examples.values():
            assert 'src="data:image/svg' in client.get(f"/{task.mode.name}?{link}").text


@pytest.mark.parametrize("name", TASKS)
def test_any_text_in_any_option_gives_a_report_or_a_message(name, tmp_path):
    tables = {"matrix": ",Actual yes,Actual no\nPredicted yes,4,1\nPredicted no,2,3\n"}
    (path := tmp_path / "rows.csv").write_text(
        tables.get(name, "actual,pred,measured,s\n1,1,1,0.3\n0,1,0,0.1\n")
    )
    usual = {"compare": {"predicted": ["pred", "measured"]}, "evaluate": {"score": ["s"]}}.get(name, {})
    assert work(Job(name, [path], usual, "text", Limits())).report
    for option in TASKS[name].options:
        outcome = work(Job(name, [path], {**usual, option: ['"><b>\0\ufffd']}, "text", Limits()))
        assert bool(outcome.report) != bool(outcome.error), option


def test_another_actual_column_forgets_the_positive_class():
    chosen = {"actual": "other", "positive": "ill", "shown": "actual="}
    assert (
        post("/evaluate", "actual,other,pred\nill,1,1\n", format="json", **chosen).json()["counts"]["tp"] == 1
    )


@pytest.mark.parametrize("name", ["-", "..", "CON", "{}", "../../../{0.name}"])
def test_no_name_in_a_request_is_opened(name, tmp_path):
    private = tmp_path / "private.csv"
    private.write_text("actual,predicted\n1,1\n")
    paths = dict.fromkeys(("data", "output", "plot", "table", "truth"), str(private))
    assert post("/evaluate", ROWS, name.format(private), format="json", **paths).json()["counts"] == FAIR
    assert "is not an option" in post("/api/evaluate", ROWS, **paths).json()["error"]
    assert private.read_text() == "actual,predicted\n1,1\n"


def test_a_path_in_place_of_a_file_is_no_data():
    with TestClient(create_app()) as client:
        response = client.post("/api/evaluate", files={"file": (None, __file__)})
    assert response.json()["error"].startswith('"file" is not an option')


def test_a_declared_size_past_the_limit_is_refused_unread():
    headers = {**MULTIPART, "content-length": "500000001"}
    assert asyncio.run(exchange(create_app(), asyncio.Queue(), headers=headers)) == 413


def test_an_undeclared_size_is_refused_as_it_streams():
    messages = queued(OPENING, *[b"1,1\n" * 100] * 50)
    assert asyncio.run(exchange(create_app(Limits(upload=1000)), messages)) == 413
    assert messages.qsize() == 47


def test_an_upload_that_stops_or_is_cut_short_is_not_scored():
    app, body = create_app(Limits(silence=0.05)), OPENING + ROWS.encode()
    assert asyncio.run(exchange(app, queued(body))) == 408
    assert asyncio.run(exchange(app, queued(body, more=False))) == 400
    assert asyncio.run(exchange(app, queued(b"not a form", more=False))) == 400


def test_an_overlong_field_is_refused():
    assert post("/evaluate", ROWS, actual="a" * 100_000).status_code == 413


@pytest.mark.parametrize("is_whole", [False, True], ids=["while sending", "while reading"])
@pytest.mark.parametrize("is_cancelled", [False, True], ids=["leaves", "cancelled"])
def test_others_are_served_meanwhile_and_leaving_clears_up(scratch, is_whole, is_cancelled):
    async def visit():
        app = create_app()
        messages = queued(OPENING + ROWS.encode() + b"\r\n--x--\r\n" * is_whole, more=not is_whole)
        upload = asyncio.create_task(exchange(app, messages))
        await appears(scratch, "*/job" if is_whole else "*/data/a.csv")
        assert await exchange(app, queued(), "GET", "/counts") == 200
        assert not upload.done()
        if is_cancelled:
            upload.cancel()
            await asyncio.wait([upload])
        else:
            messages.put_nowait({"type": "http.disconnect"})
            assert await upload == 204

    asyncio.run(visit())


@pytest.mark.parametrize(("limit", "words"), [({"seconds": 0}, "gives up"), ({"disk": 10}, "room for")])
def test_work_past_a_limit_is_ended(limit, words):
    response = post("/evaluate", ROWS, limits=Limits(**limit))
    assert response.status_code == 413
    assert words in text(response)


@pytest.mark.parametrize("kind", ["gzip", "zip"])
def test_a_file_that_unpacks_far_beyond_its_size_is_refused(kind):
    rows = ROWS.encode() + b"1,1\n" * 10**6
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", rows)
    packed = gzip.compress(rows) if kind == "gzip" else zipped.getvalue()
    assert "unpacks to more than 2 MB" in text(
        post("/evaluate", packed, limits=Limits(always_unpacked=2 * 10**6))
    )


@pytest.mark.skipif(sys.platform != "linux", reason="The memory cap is only certain on Linux.")
def test_a_workbook_with_a_cell_in_the_far_corner_is_refused():
    book = workbook(Rows={"A1": "actual", "B1": "predicted", "A2": 1, "B2": 1, "XFD1048576": 1})
    response = post("/api/evaluate", book)
    assert response.status_code in (400, 413)
    assert "CSV" in response.json()["error"]


def test_the_truth_is_uploaded_and_rows_pair_by_id():
    files = {
        "file": ("said.csv", "id,label\n1,cat\n2,dog\n3,dog\n"),
        "truth": ("key.csv", "id,label\n3,cat\n2,dog\n1,cat\n"),
    }
    with TestClient(create_app()) as client:
        report = client.post("/api/evaluate", data={"id": "id", "positive": "cat"}, files=files).json()
        refused = client.post("/api/evaluate", data={"truth": __file__}, files={"file": files["file"]})
    assert report["counts"] == {"tp": 1, "fp": 0, "fn": 1, "tn": 1}
    assert [each["file"] for each in report["read"]] == ["said.csv", "key.csv"]
    assert "a file to upload" in refused.json()["error"]


@pytest.mark.parametrize(
    ("path", "slots", "fields", "says"),
    [
        ("evaluate", ["file"], {"pasted": ROWS}, "not both"),
        ("evaluate", ["file", "truth", "truth"], {}, "given twice"),
        ("evaluate", [], {"pasted": [ROWS, ROWS]}, "two pasted tables"),
        ("evaluate", ["file"], {"gives": "score"}, "is not an option"),
        ("matrix", ["file", "truth"], {}, "Send it alone"),
        ("compare", ["file", "file_b"], {"predicted": ["predicted", "predicted"]}, "pairs the files' rows"),
        ("compare", ["file"], {"predicted_b": ["actual", "predicted"]}, "given twice"),
        ("readings", ["file"], {"true": "actual", "true_value": "1"}, "not both"),
    ],
)
def test_a_program_is_told_of_whatever_would_be_passed_over(path, slots, fields, says):
    files = [(slot, ("rows.csv", ROWS)) for slot in slots] + [("unused", ("", b""))]
    with TestClient(create_app()) as client:
        response = client.post(f"/api/{path}", data=fields, files=files)
    assert (response.status_code, says in response.json()["error"]) == (400, True)


def test_where_nothing_can_be_forked_a_worker_starts_afresh(monkeypatch):
    monkeypatch.setattr(processes, "_CAN_FORK", False)
    assert post("/api/evaluate", ROWS).json()["counts"] == FAIR
    assert post("/api/evaluate", ROWS, limits=Limits(seconds=0)).status_code == 413


@pytest.mark.skipif(sys.platform != "linux", reason="Only there are workers forked.")
def test_a_worker_that_is_ended_has_gone(tmp_path):
    os.mkfifo(tmp_path / "job")
    worker = processes.start_worker(tmp_path)
    with (tmp_path / "job").open("wb", buffering=0) as job:  # This returns once the worker is reading.
        assert not worker.has_ended(0)
        worker.end()
        with pytest.raises(BrokenPipeError):
            job.write(b"no reader is left")


@pytest.mark.skipif(sys.platform != "linux", reason="The memory cap is only certain on Linux.")
def test_a_worker_is_capped_and_the_next_is_not():
    assert post("/api/evaluate", ROWS * 3000, limits=Limits(memory=10**6)).status_code == 413
    assert post("/api/evaluate", ROWS).json()["counts"] == FAIR


def test_long_names_stay_distinct_in_a_chart():
    sites = [f"St Mary's Hospital {ward} wing, day shift" for ward in ("north", "south")]
    assert distinct_labels([*sites, "home"], 14) == ["…north…", "…south…", "home"]
    chance = Random(1)
    for _ in range(200):
        names = list({"".join(chance.choices("aaaaab ", k=chance.randint(12, 40))) for _ in range(15)})
        assert len(set(distinct_labels(names, 14))) == len(names)


def test_a_question_about_a_matrix_shows_the_sheet_that_holds_it():
    counts = {"B1": "yes", "C1": "no", "A2": "yes", "B2": 451, "C2": 10, "A3": "no", "B3": 5, "C3": 40}
    page = text(post("/matrix", workbook(Notes={"A1": "Checked in May"}, Counts=counts)))
    assert all(words in page for words in ("One question first", "Counts (found)", "451"))
    assert "Checked in May" not in page
