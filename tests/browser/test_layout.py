"""Nothing leaves its card, its field or the screen."""

import pytest

WIDTHS = (320, 360, 390, 420, 870, 1280)
A4_INSIDE_MARGINS = 703
MATRICES = [
    "counts",
    "counts?tp=45&fp=5&fn=10&tn=40&classes=hospitalised,discharged",
    *(f"counts?tp={'9' * size}&fp={'8' * size}&fn={'7' * size}&tn={'6' * size}" for size in (4, 5, 6, 12)),
    "solve",
    *(f"solve?total={'9' * size}&positives={'5' * size}&tp={'2' * size}&fp=1" for size in (4, 5, 6, 9)),
    "rates?sensitivity=0.9&specificity=0.8&prevalence=0.1&total=1e9",
    "check",
    "learn/matrix",
    "learn/misleading",
    "learn/prevalence",
]
SPILLS = """() => [
    ...[...document.querySelectorAll("table.matrix td")].filter((cell) => {
        const frame = cell.closest("table").parentElement;
        return cell.getBoundingClientRect().right > frame.getBoundingClientRect().right + 1;
    }),
    ...[document.documentElement, ...document.querySelectorAll(".matrix input, .metric[open] .steps")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1),
].map((each) => each.dataset.symbol ?? (each.name || each.className || each.nodeName))"""


def spills(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    return page.evaluate(SPILLS)


@pytest.mark.parametrize("link", MATRICES)
def test_a_matrix_fits_its_card_and_shows_every_digit(page, site, link):
    page.goto(f"{site}/{link}")
    for width in WIDTHS:
        assert spills(page, width) == [], width
    page.emulate_media(media="print")
    assert spills(page, A4_INSIDE_MARGINS) == []


def test_a_matrix_of_large_counts_keeps_its_headings_and_the_caret(page, site, axe):
    page.set_viewport_size({"width": 320, "height": 900})
    page.goto(site)
    page.locator("#matrix-tp").fill("")
    page.keyboard.type("123456789", delay=50)
    page.get_by_text("123,456,829 of").wait_for()
    assert page.get_by_role("rowheader").all_inner_texts() == ["Predicted yes", "Predicted no", "Total"]
    axe()


@pytest.mark.parametrize("counts", ["tp=45&fp=5&fn=10&tn=40", "tp=450000&fp=50000&fn=10000&tn=4000000"])
def test_the_whole_of_mccs_working_is_in_sight(page, site, counts):
    page.goto(f"{site}/counts?{counts}&metric=mcc")
    for width in WIDTHS:
        assert spills(page, width) == [], width


def test_the_lessons_readings_stand_apart(page, site):
    page.set_viewport_size({"width": 320, "height": 900})
    page.goto(f"{site}/learn/measurement")
    rows = page.locator("table.listing tbody tr", has_text="Reading").all()
    assert len(rows) > 1
    for row in rows:
        left, right = (each.bounding_box() for each in row.locator("td.r span").all())
        assert right["x"] - (left["x"] + left["width"]) >= 16
