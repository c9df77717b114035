import re
from xml.etree import ElementTree

import pytest
from markup import text_of

import fourfold as ff
from fourfold.options import RECORDS
from fourfold.render.blocks import Answer, Figures, Heading, Hint, Matrix, Offer, Paragraph, Table, Workings
from fourfold.render.html import blocks_html, fragment, report_html, stylesheet, working_html

MARKUP = '"><script>alert(1)</script>'
FAIR = ff.counts(tp=45, fp=5, fn=10, tn=40)


def test_the_file_needs_nothing_else():
    html = FAIR.render("html")
    assert html.startswith("<!doctype html>")
    assert "<title>Accuracy is 85%: 85 of 100 predictions are correct.</title>" in html
    assert re.findall(r'(?:src|href)="([^;"]*)', html) == ["data:image/svg+xml"] * 3
    assert not re.search(r"<script|@import|url\(", html)


def test_a_notebook_gets_a_fragment_whose_rules_are_all_scoped():
    assert "<html" not in ff.measure(9.6, 10)._repr_html_()
    rules = re.sub(r"/\*.*?\*/", "", stylesheet(), flags=re.S)
    while "{" in rules:
        rules = re.sub(r"\{[^{}]*\}", "", rules)
    assert rules.split() == [".fourfold"]


def test_a_report_with_no_chart_is_still_a_document():
    html = fragment(ff.solve(total=100, positives=30, tp=40))
    assert "cannot all be true" in html
    assert "<img" not in html


@pytest.mark.parametrize(
    "block",
    [
        Answer(MARKUP),
        Heading(MARKUP),
        Paragraph(MARKUP, "warning"),
        Table([MARKUP], [[MARKUP]], "l"),
        Matrix({}, ("<script>", "b"), "actual-rows"),
    ],
    ids=lambda block: type(block).__name__,
)
def test_users_text_stays_text(block):
    html = blocks_html([block])
    assert "<script>" not in html
    assert "<script>" in text_of(html)


def test_hints_about_the_command_line_are_left_out():
    assert not blocks_html([Hint([Offer("explain", "for the working")])]).strip()


def test_a_finding_on_the_page_names_a_field_and_not_a_flag():
    report = ff.evaluate([1] * 20 + [0] * 20, score=list(range(40)))
    text = text_of(report_html(report))
    assert f"add “{RECORDS['lower_is_positive'].label}”." in text
    assert "--lower" not in text


@pytest.mark.parametrize(
    ("only_a", "advice"),
    [
        (9, "Plan tab, with “Only A is right” 9/100 “Only B is right” 3/100"),
        (3, "The calculator's Plan tab says"),
    ],
)
def test_a_comparison_on_the_page_points_to_the_plan_tab(only_a, advice):
    actual = [0, 1] * 50
    a = [1 - label if place >= 97 else label for place, label in enumerate(actual)]
    b = [1 - label if place < only_a else label for place, label in enumerate(actual)]
    assert advice in text_of(report_html(ff.compare(actual, a, b)))


def test_a_metric_has_its_fraction_interval_meaning_and_cells():
    html = blocks_html([Figures([FAIR.precision], 0.95)])
    assert "90.00% 45/50 95% interval 78.64% to 95.65% Of the cases predicted positive" in text_of(html)
    assert 'data-top="tp" data-bottom="tp fp"' in html


def test_an_undefined_metric_says_why():
    html = blocks_html([Figures([ff.counts(tp=0, fp=0, fn=10, tn=990).precision], 0.95)])
    assert "undefined Nothing was predicted positive." in text_of(html)


def test_the_working_is_mathml():
    html = working_html(FAIR.accuracy.steps)
    fractions = [
        ["".join(side.itertext()) for side in each] for each in ElementTree.fromstring(html).iter("mfrac")
    ]
    assert fractions == [["TP+TN", "TP+FP+FN+TN"], ["45+40", "45+5+10+40"], ["85", "100"], ["17", "20"]]
    assert html in blocks_html([Workings([FAIR.accuracy.steps])])


@pytest.mark.parametrize(
    ("layout", "order"), [("predicted-rows", "45 5 10 40"), ("actual-rows", "45 10 5 40")]
)
def test_the_matrix_follows_the_layout(layout, order):
    html = blocks_html([Matrix({"tp": 45, "fp": 5, "fn": 10, "tn": 40}, ("yes", "no"), layout)])
    assert re.findall(r"\d+", text_of(html)) == order.split()
