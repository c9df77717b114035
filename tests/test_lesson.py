"""The lesson's figures and pages. Expected values are worked by hand."""

import html
import re

import pytest
from markup import text_of
from reports import said
from starlette.testclient import TestClient

import fourfold as ff
from fourfold.lesson import examples
from fourfold.lesson.chapters import CHAPTERS
from fourfold.lesson.generator import sheet
from fourfold.lesson.questions import Calculation, MultipleChoice
from fourfold.web.app import create_app

client = TestClient(create_app())


def words(path, status=200, **query):
    response = client.get(path, params=query)
    assert response.status_code == status
    return text_of(response.text)


@pytest.mark.parametrize(
    ("slug", "phrases"),
    [
        (
            "matrix",
            [
                "other 15 answers are wrong. Their share, 15%",
                "Accuracy: 70%",
                "Wrong predictions: 30",
                "[2 marks]",
            ],
        ),
        (
            "misleading",
            ["900 of 1,000 students pass, it is 90%", "360 days of 365, or 98.63%", "is 99% accurate"],
        ),
        ("misleading", ["97% 90% 85% 70% None of these", "E. None of these", "accuracy is 96%", "score 95%"]),
        ("trust", ["Error rate 10% 10%", "(FN) 2 8", "only 2.8 a frame", "costs 5.", "Cost per case 8.2"]),
        ("metrics", ["920 of 950, or 96.84%", "F1: 0.6667", "Accuracy: 80%", "Precision (PPV): 66.67%"]),
        (
            "prevalence",
            ["Accuracy 81% 89%", "flags 90 of the 100", "180 of the 900", "Precision (PPV): 4.35%"],
        ),
        ("measurement", ["gap, 0.4 kg", ": 96%", "Bias 5 0", "0.8 5.2", "undefined", "−400%"]),
        ("mistakes", ["Accuracy 70% 70% Precision 66.67% 80% Recall 80% 66.67%", "is 66.7%"]),
    ],
)
def test_a_chapter_shows_the_right_figures(slug, phrases):
    text = words(f"/learn/{slug}")
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize(
    ("slug", "claim", "example", "verdict"),
    [
        ("misleading", "it finds none", examples.EVERYONE_PASSES, "shows no skill"),
        ("misleading", "misses 70 of the 100 frauds", examples.DROWSY, "flatters this result: 70 of 100"),
        ("misleading", "misses 20% of the people", examples.DISEASE, "flatters this result: 10 of 50"),
        ("trust", "60 of the cats right, so accuracy flatters", examples.ONE_SIDED, "flatters this result"),
        ("trust", "99.87% accurate, and that is a fair summary", examples.WATCHFUL, "is a fair summary"),
        ("metrics", "30 of the 70 positive answers are wrong", examples.DISEASE, "30 of 70 positive answers"),
        ("prevalence", "Accuracy is simply the wrong summary", examples.WALK_IN, "is the wrong summary"),
        ("mistakes", "70% is real skill here", examples.STUDENTS, "is a fair summary"),
    ],
)
def test_the_lesson_teaches_what_the_reports_say(slug, claim, example, verdict):
    lesson = words(f"/learn/{slug}")
    report = " ".join([*str(example).split(), *(finding.message for finding in example.findings)])
    assert claim in lesson
    assert verdict in report
    assert "understate" not in lesson + report


def test_a_predictive_value_is_weak_under_two_thirds_as_taught():
    assert "under two thirds" in words("/learn/metrics")
    for fp, is_weak in ((20, False), (21, True)):
        codes = [finding.code for finding in ff.counts(tp=40, fp=fp, fn=1, tn=900).findings]
        assert ("weak_predictive_value" in codes) == is_weak


def test_a_key_explains_itself_wherever_the_report_sounds_different():
    explained = set()
    for seed in range(60):
        for question in sheet(seed, questions=4, level=1 + seed % 2).questions:
            if not isinstance(choice := question.parts[-1], MultipleChoice):
                continue
            cells = question.parts[0].estimate.values
            report = said(ff.counts(**cells))
            letter, reply = choice.answer[0], choice.alternatives[0].reply
            assert ("a fair summary" in reply) == ("a fair summary" in report and letter != "A")
            assert ("flatters" in reply) == ("flatters" in report and letter != "B")
            if "calculator" in reply:
                explained.add(letter)
    assert explained == set("ABC")


def test_no_term_comes_before_it_is_taught():
    read = ""
    for slug in CHAPTERS:
        article = client.get(f"/learn/{slug}").text.partition('class="lead"')[2].partition("</p>")[2]
        read += re.sub(r"<h2>.*?</h2>|<nav.*", "", article, flags=re.S)
    terms = ["precision", "sensitivity", "recall", "specificity", "prevalence", "baseline", "bias", "SD"]
    for term in (*terms, "classes", "flatters", "fair summary", "wrong summary", "error rate"):
        before, taught, _ = read.casefold().partition(f"<dfn>{term.casefold()}</dfn>")
        assert taught, term
        assert not re.search(rf"\b{term}\b", re.sub(r"<[^>]+>", " ", before), re.I), term


def test_the_chapters_lead_from_one_to_the_next_and_back():
    path, seen = "/learn/matrix", ["/learn"]
    while path != "/practice":
        links = dict(re.findall(r'rel="(prev|next)" href="([^"]+)"', client.get(path).text))
        assert links["prev"] == seen[-1]
        seen.append(path)
        path = links["next"]
    assert seen[1:] == re.findall(r'href="(/learn/\w+)"', client.get("/learn").text)
    assert len(seen) == 8


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_every_question_has_one_answer(chapter):
    assert chapter.checks
    assert chapter.exam
    for part in (*chapter.checks, *(part for question in chapter.exam for part in question.parts)):
        if isinstance(part, MultipleChoice):
            assert sum(option.right for option in part.alternatives) == 1
        elif isinstance(part, Calculation):
            assert part.estimate.fraction is not None


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_an_experiment_opens_in_the_calculator(chapter):
    link = re.search(r'href="([^"]+)">Open these', client.get(f"/learn/{chapter.slug}").text)[1]
    assert client.get("/api" + html.unescape(link)).status_code == 200


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_a_bad_number_is_kept_and_explained(chapter):
    for name in chapter.experiment.start:
        response = client.get(f"/learn/{chapter.slug}", params={name: '"><i>'})
        assert response.status_code == 400
        assert re.search(rf'name="{name}" value="&#34;&gt;&lt;i&gt;"[^>]*aria-invalid', response.text)
        assert "is missing" in words(f"/learn/{chapter.slug}", 400, **{name: ""})
        for extreme in ("0", "100", "1e15", "1e-300"):
            assert client.get(f"/learn/{chapter.slug}", params={name: extreme}).status_code in (200, 400)


def test_costs_follow_the_reader_and_accuracy_ignores_them():
    text = words("/learn/trust", cost_fn="10")
    assert "Accuracy 90%. Cost per case 1." in text


def test_practice_gets_a_seed_and_keeps_the_level():
    assert re.fullmatch(r"seed=\d+&level=2", client.get("/practice?level=2").url.query.decode())


def test_practice_marks_only_when_asked_and_keeps_text_as_text():
    answers = {"seed": 1, "1a": "22%", "1b": "4/5", "2a": "<script>"}
    assert "Not quite" not in words("/practice", **answers)
    text = words("/practice", **answers, check=1)
    assert "Not quite. That is the error rate" in text
    assert "2 of 4 marks" in text
    assert "<script>" not in client.get("/practice", params={**answers, "check": 2}).text


@pytest.mark.parametrize("path", ["/practice", "/practice/key"])
def test_a_bad_sheet_is_explained(path):
    assert "Level runs from 1 to 3" in words(path, 400, level=9)
    assert "is not a whole number" in words(path, 400, seed="x")


def test_only_the_key_has_the_answers():
    assert "72.5%" in words("/practice/key", seed=1)
    assert "72.5%" not in words("/practice/worksheet", seed=1)


@pytest.mark.parametrize("path", ["/learn/nothing", "/practice/nothing"])
def test_unknown_pages_are_not_found(path):
    assert "no such page" in words(path, 404)


def test_an_experiment_asks_about_commas_as_the_calculator_does():
    page = client.get("/learn/measurement", params={"measured": "98,99", "true": "100"})
    links = {text: link for link, text in re.findall(r'class="button" href="([^"]+)">([^<]+)', page.text)}
    assert page.status_code == 400 and "1 number: 98.99" in links
    chosen = client.get(html.unescape(links["2 numbers: 98 and 99"])).text
    assert "Read as 2 numbers: 98 and 99." in chosen and "98.50%" in chosen


def test_an_experiment_says_how_it_read_a_rate():
    assert "Read as 0.2%. For 20%, type 20." in words("/learn/prevalence", prevalence="0.2")


def test_the_lesson_claims_no_more_of_a_bias_than_the_report():
    # The errors are −6, −2, 2 and 6: t is 3.182, and their standard error 2.582.
    assert "anywhere from −8 to 8" in words("/learn/measurement")
    assert "No overall bias is shown" in said(examples.SCATTERED)
