import json
import re
from base64 import b64decode

import pytest
from browser.driving import expect, page_width
from workbooks import workbook

MARKUP = "<img src=x onerror=alert(1)>"
ROWS = "was,said\n" + "ill,ill\n" * 6 + "ill,well\n" * 2 + "well,ill\n" + "well,well\n" * 11
NAMED = ROWS.replace("was,said", "actual,predicted")
PATIENCE = {"timeout": 30_000}


def choose(page, rows=ROWS, field="#file", name="rows.csv"):
    content = rows if isinstance(rows, bytes) else rows.encode()
    page.set_input_files(field, {"name": name, "mimeType": "text/csv", "buffer": content})


def settled(page):
    expect(page.locator("form.upload")).not_to_have_attribute("aria-busy", "true", **PATIENCE)


def pick(page, **choices):
    for field, choice in choices.items():
        settled(page)
        page.select_option(f"#{field}", choice)
    settled(page)


def menu(page, field):
    return page.locator(f"#{field} option:checked")


def value(page, metric):
    return page.locator(f"[data-metric={metric}] .value").first


def saved(page):
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON").click()
    return json.loads(download.value.path().read_text())


def drop(page, target, *texts):
    page.locator(target).evaluate(
        """(target, texts) => {
            const dataTransfer = new DataTransfer();
            texts.forEach((text, place) => dataTransfer.items.add(new File([text], `${place}.csv`)));
            target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        texts,
    )


def shows(page, words):
    expect(page.locator("#results")).to_contain_text(words, **PATIENCE)


def test_a_file_is_chosen_once_and_then_its_columns_and_class(page, site, axe):
    page.goto(f"{site}/evaluate")
    axe()
    choose(page)
    page.get_by_label("Actual", exact=True).select_option("was")
    shows(page, "which column to use for “Predicted”")
    axe()
    page.get_by_role("button", name="Predicted: said").click()
    shows(page, "Accuracy is 85%")
    page.get_by_role("checkbox", name="ill").check()
    expect(page.locator("[data-metric=sensitivity] .value")).to_have_text("75.00%", **PATIENCE)
    expect(page.get_by_role("checkbox", name="ill")).to_be_focused()
    page.get_by_text("More options").click()
    axe()
    page.get_by_label("Cost of a false alarm").fill("1")
    expect(page.locator("#cost_fn")).to_have_attribute("aria-invalid", "true", **PATIENCE)
    expect(page.get_by_role("checkbox", name="ill")).to_be_checked()
    page.get_by_label("Cost of a miss").fill("4")
    expect(page.locator("[data-metric=cost] .value")).to_have_text("0.45", **PATIENCE)
    assert saved(page)["counts"] == {"tp": 6, "fp": 1, "fn": 2, "tn": 11}


def test_a_pasted_matrix_asks_what_its_rows_are(page, site, axe):
    page.goto(f"{site}/matrix")
    page.fill("#pasted", "\tyes\tno\nyes\t6\t2\nno\t1\t11")
    shows(page, "One question first")
    axe()
    page.get_by_role("button", name="Each row is a predicted class").click()
    expect(page.locator("[data-symbol=fp] .count")).to_have_text("2", **PATIENCE)
    expect(page.locator("#rows")).to_have_value("predicted")


def test_two_dropped_files_are_compared(page, site, axe):
    page.goto(f"{site}/compare")
    drop(page, "body", "case,actual,pred\n1,1,1\n2,0,0\n", "case,pred\n2,1\n1,1\n")
    page.get_by_label("Pair the rows by").select_option("case")
    shows(page, "A scores 100% and B 50%")
    axe()


def test_labels_with_markup_stay_text(page, site):
    page.goto(f"{site}/evaluate")
    page.fill("#pasted", f"actual,predicted,{MARKUP}\n{MARKUP},{MARKUP},a\n</textarea>,</textarea>,a")
    page.get_by_role("checkbox", name=MARKUP).check()
    expect(page.locator("table.matrix")).to_contain_text("<img src=x", **PATIENCE)
    expect(page.locator("#by")).to_contain_text(MARKUP)
    assert not page.locator("img[src=x]").count()


def test_an_oversized_file_is_not_even_sent(page, site):
    page.goto(f"{site}/evaluate")
    page.locator("form").evaluate("form => form.dataset.limit = 10")
    choose(page)
    shows(page, "at most 500 MB")


def test_it_works_with_javascript_off(without_script, site):
    page = without_script
    page.goto(f"{site}/evaluate")
    choose(page)
    page.click("#send")
    page.select_option("#actual", "was")
    page.select_option("#predicted", "said")
    page.click("#send")
    shows(page, "Accuracy is 85%")


@pytest.mark.parametrize(
    "link", ["evaluate?example=fruit&explain=1", "readings?example=thermometer&explain=1"]
)
def test_a_report_fits_a_phone(page, site, link):
    page.set_viewport_size({"width": 320, "height": 740})
    page.goto(f"{site}/{link}")
    assert page_width(page) == 320


def test_a_paste_with_no_header_loses_no_row(page, site, axe):
    page.goto(f"{site}/evaluate")
    page.fill("#pasted", ROWS.split("\n", 1)[1])
    page.get_by_role("button", name="There is no header").click()
    pick(page, actual="1", predicted="2")
    shows(page, "17 of 20")
    expect(menu(page, "header")).to_have_text("No header")
    expect(page.locator(".excerpt tbody th").nth(1)).to_have_text("1")
    axe()


@pytest.mark.parametrize("title", ["Audit of May", "Audit,May"])
def test_the_first_rows_mark_the_header_the_columns_and_a_title(page, site, axe, title):
    page.goto(f"{site}/evaluate")
    choose(page, f"{title}\n{NAMED}")
    shows(page, "17 of 20")
    expect(page.locator(".excerpt .skipped")).to_have_text(
        re.compile(f"1\\s+Skipped, above the table {title}")
    )
    expect(page.locator(".excerpt .header td")).to_have_text(["actual", "predicted"])
    expect(page.locator(".excerpt .use")).to_have_text(["Actual", "Predicted"])
    expect(menu(page, "header")).to_contain_text("Line 2")
    axe()
    pick(page, header="3")
    expect(page.locator(".excerpt .header td")).to_have_text(["ill", "ill"])


def test_a_doubtful_line_is_asked_about_and_then_marked(page, site):
    page.goto(f"{site}/evaluate")
    choose(page, NAMED + "Checked by,the ward\n")
    shows(page, "“Lines to skip: 22”")
    page.get_by_role("button", name="Leave it out").click()
    shows(page, "17 of 20")
    expect(page.locator(".excerpt .skipped")).to_contain_text("Checked by,the ward")


def test_a_wider_sheet_of_notes_hides_no_data_and_the_sheet_can_be_changed(page, site):
    book = workbook(
        Notes=[["who", "when", "what", "why"], ["lab", "May", "audit", "routine"]],
        May=[row.split(",") for row in NAMED.split()],
        June=[["was", "said"], ["ill", "ill"], ["ill", "well"], ["well", "well"], ["well", "well"]],
    )
    page.goto(f"{site}/evaluate")
    choose(page, book, name="study.xlsx")
    shows(page, "17 of 20")
    expect(menu(page, "sheet")).to_have_text("May (found)")
    pick(page, by="actual", sheet="June", actual="was", predicted="said")
    shows(page, "3 of 4")
    expect(menu(page, "by")).to_have_text("None")


def test_what_each_models_menu_shows_is_what_is_scored(page, site, axe):
    page.goto(f"{site}/compare")
    choose(page, "id,label,baseline\n1,1,0\n2,0,0\n3,1,0\n4,0,0\n", name="a.csv")
    choose(page, "id,label,baseline,pred\n1,1,0,1\n2,0,0,0\n3,1,0,1\n4,0,0,0\n", "#file_b", "b.csv")
    pick(page, predicted="baseline")
    page.get_by_role("button", name='By the column "id"').click()
    shows(page, "A scores 50% and B 100%")
    expect(menu(page, "predicted_b")).to_have_text("pred")
    axe()
    pick(page, predicted_b="baseline")
    assert [each["columns"]["predicted"] for each in saved(page)["read"]] == ["baseline", "baseline"]


def test_files_whose_columns_differ_are_compared_and_bs_is_dropped_on_its_label(page, site):
    page.goto(f"{site}/compare")
    choose(page, "id,actual,forest\n1,1,1\n2,0,0\n", name="a.csv")
    drop(page, "label[for=file_b]", "id,network\n2,1\n1,1\n")
    pick(page, predicted="forest", predicted_b="network", id="id")
    shows(page, "A scores 100% and B 50%")
    assert [each["file"] for each in saved(page)["read"]] == ["a.csv", "0.csv"]


def test_a_model_is_not_compared_with_itself(page, site):
    page.goto(f"{site}/compare")
    choose(page, NAMED, "#file_b")
    shows(page, "Choose A's too")
    choose(page, NAMED)
    expect(page.locator("#choices")).to_contain_text("of the same data", **PATIENCE)
    page.get_by_role("button", name="Remove: B's file").click()
    expect(page.locator("#predicted_b-notes")).to_contain_text("Choose the column of B's", **PATIENCE)


def test_many_models_are_ranked_and_scores_compared(page, site, axe):
    page.goto(f"{site}/compare")
    choose(page, "id,w,x,y,z\n" + "".join(f"q{n},1,{n % 2},{int(n % 4 > 0)},0\n" for n in range(40)))
    pick(page, gives="correct", correct="w", correct_b="x", correct_c="All the other columns")
    ranking = [(each["name"], each["value"]) for each in saved(page)["ranking"]]
    assert ranking == [("w", 1), ("y", 0.75), ("x", 0.5), ("z", 0)]
    axe()
    choose(page, "actual,new,old\n1,.9,.9\n1,.8,.2\n0,.3,.3\n0,.1,.1\n")
    pick(page, gives="score", score="new", score_b="old")
    assert saved(page)["metrics"]["difference"]["value"] == 0.25
    pick(page, on="average_precision")
    assert saved(page)["metrics"]["difference"]["value"] == pytest.approx(1 - (1 + 2 / 3) / 2)


def test_one_true_value_takes_the_columns_place_and_readings_can_be_grouped(page, site, axe):
    page.goto(f"{site}/readings")
    choose(page, "scale,measured,true\na,11,10\na,11,10\nb,13,10\nb,13,10\n")
    expect(menu(page, "true")).to_have_text("true", **PATIENCE)
    expect(page.get_by_label("Group by")).to_be_visible()
    pick(page, by="scale")
    page.fill("#true_value", "12")
    expect(menu(page, "true")).to_have_text("One for all", **PATIENCE)
    assert saved(page)["groups"]["a"]["metrics"]["error"]["value"] == -1
    axe()
    page.fill("#true_value", "")
    expect(menu(page, "true")).to_have_text("true", **PATIENCE)


def test_a_second_matrix_is_asked_about_afresh_but_a_mended_one_is_not(page, site):
    page.goto(f"{site}/matrix")
    page.fill("#pasted", "\tyes\tno\nyes\t6\t2\nno\t1\t1")
    page.get_by_role("button", name="Each row is a predicted class").click()
    shows(page, "7 of 10")
    page.locator("#pasted").press("Control+End")
    page.keyboard.type("1")
    shows(page, "17 of 20")
    page.fill("#pasted", "\tyes\tno\nyes\t9\t3\nno\t4\t20")
    shows(page, "One question first")
    expect(page.locator("#rows")).to_have_value("")


@pytest.mark.parametrize("source", ["paste", "file", "large file"])
def test_back_from_another_tab_keeps_the_choices(page, site, source):
    rows = ROWS.replace("\n", f",{'x' * 200_000}\n") if source == "large file" else ROWS
    page.goto(f"{site}/evaluate")
    if source == "paste":
        page.fill("#pasted", rows)
    else:
        choose(page, rows)
    pick(page, actual="was", predicted="said")
    page.get_by_role("checkbox", name="ill").check()
    shows(page, "75.00%")
    page.get_by_role("link", name="Matrix").click()
    page.wait_for_url("**/matrix")
    page.go_back()
    if source == "large file":
        shows(page, "Choose rows.csv again")
        choose(page, rows)
    expect(page.get_by_role("checkbox", name="ill")).to_be_checked(**PATIENCE)
    expect(value(page, "sensitivity")).to_have_text("75.00%")


def test_merged_spellings_are_listed_once_and_not_every_class_can_be_positive(page, site):
    page.goto(f"{site}/evaluate")
    choose(page, NAMED + "Ill,ill\nill ,well\n,well\n" + "well,well\n" * 4)
    settled(page)
    for answer in page.get_by_role("button", name="They are the same").all():
        answer.click()
    shows(page, "22 of 26")
    expect(page.locator("[name=positive]")).to_have_count(2)
    for place in (1, 2):
        page.check(f"#positive-{place}")
        settled(page)
    expect(page.locator("#positive")).to_contain_text("no prediction could be wrong")
    expect(page.locator("#results")).not_to_contain_text("100%")


@pytest.mark.parametrize("scale", [1, 1e-7, 1e4])
def test_a_threshold_that_is_shown_gives_the_same_counts_when_typed(page, site, scale):
    page.goto(f"{site}/evaluate")
    choose(
        page, "actual,risk\n" + "".join(f"{int(n < 10)},{scale * (0.1234564 + n / 3e9)}\n" for n in range(30))
    )
    pick(page, gives="score", score="risk")
    page.get_by_label("Lower scores mean positive").check()
    pick(page, best="accuracy")
    shown = re.search(r"A score of (\S+) or less", page.inner_text("#results"))[1]
    pick(page, best="")
    page.fill("#threshold", shown)
    assert saved(page)["counts"] == {"tp": 10, "fp": 0, "fn": 0, "tn": 20}


def test_a_saved_report_names_its_file(page, site):
    page.goto(f"{site}/evaluate")
    choose(page, NAMED, name="May étude.csv")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the report").click()
    assert download.value.suggested_filename == "May étude-report.html"
    assert "20 rows of May étude.csv" in download.value.path().read_text("utf-8")


def test_charts_follow_the_figures_and_groups_are_crossed(page, site):
    page.goto(f"{site}/evaluate")
    rows = [
        f"{site},{sex},{n % 2},{n % 3 % 2}\n" for site in ("north", "south") for sex in "FM" for n in range(9)
    ]
    choose(page, "site,sex,actual,predicted\n" + "".join(rows))
    pick(page, by="sex", by_b="site")
    assert "F, north" in charts(page)


def charts(page):
    expect(page.locator("#results img").first).to_be_visible(**PATIENCE)
    sources = page.locator("#results img").evaluate_all("images => images.map(image => image.src)")
    return "".join(b64decode(source.split(",")[1]).decode() for source in sources)


def test_a_file_of_truth_with_a_filter_and_an_ignored_label(page, site, axe):
    page.goto(f"{site}/evaluate")
    choose(page, "id,label\n" + "".join(f"c{n},{'cat' if n % 2 else 'dog'}\n" for n in range(12)))
    page.get_by_text("The truth is in another file").click()
    labels = ["pad", "cat", "dog", "cat", "pad", "cat", "cat", "cat", "pad", "cat", "dog", "cat"]
    truths = [f"c{n},{labels[n]},{'test' if n < 8 else 'train'}\n" for n in reversed(range(12))]
    choose(page, "id,label,split\n" + "".join(truths), "#truth", "key.csv")
    pick(page, id="id")
    shows(page, "8 of 12")
    page.click("#more-summary")
    page.get_by_label("Only rows where").fill("split=test")
    page.get_by_label("Actual labels to ignore").fill("pad")
    shows(page, "5 of 6")
    axe()


def test_a_column_for_each_class_and_the_top_two(page, site, axe):
    page.goto(f"{site}/evaluate")
    choose(page, "actual,p_a,p_b,p_c\n" + "a,.5,.3,.2\nb,.5,.3,.2\nc,.5,.3,.2\nc,.1,.2,.7\n" * 3)
    pick(page, gives="probability", probability="p_*")
    page.get_by_label("Top how many").fill("2")
    metrics = saved(page)["metrics"]
    assert (metrics["accuracy"]["value"], metrics["top_accuracy"]["value"]) == (0.5, 0.75)
    expect(page.locator(".excerpt .use")).to_have_text(["Actual", *["Probability"] * 3])
    axe()


def test_graded_rows_are_set_against_chance(page, site, axe):
    page.goto(f"{site}/evaluate")
    choose(page, "correct\n" + "pass\nfail\npass\n" * 10)
    pick(page, gives="correct")
    shows(page, "20 of 30")
    expect(page.locator("#actual")).to_have_count(0)
    page.get_by_label("What guessing scores").fill("25")
    assert saved(page)["metrics"]["baseline_accuracy"]["value"] == 0.25
    axe()


def test_an_example_keeps_its_choices_when_another_is_made(page, site):
    page.goto(f"{site}/compare?example=mail&positive=spam&predicted=predicted&predicted_b=old_filter")
    pick(page, by="inbox")
    expect(menu(page, "predicted_b")).to_have_text("old_filter")
    assert set(saved(page)["groups"]) == {"home", "work"}


def test_a_half_typed_option_loses_no_choice_and_advice_names_the_fields(page, site):
    page.goto(f"{site}/evaluate")
    choose(page, "actual,risk\n" + "".join(f"{int(n < 15)},0.{n + 11}\n" for n in range(30)))
    pick(page, predicted="risk")
    expect(page.locator("#predicted-notes")).to_contain_text("“The model gives: Scores”")
    pick(page, gives="score")
    shows(page, "“Lower scores mean positive”")
    page.click("#more-summary")
    page.fill("#skip", "2-")
    expect(page.locator("#skip")).to_have_attribute("aria-invalid", "true", **PATIENCE)
    page.fill("#skip", "2-3")
    shows(page, "over 28 cases")


@pytest.mark.parametrize(
    ("path", "header"), [("evaluate", "actual,predicted"), ("readings", "true,measured")]
)
def test_long_group_names_stay_distinct_in_charts(page, site, path, header):
    wards = [f"St Mary's Hospital {ward} wing day shift" for ward in ("north", "south")]
    page.goto(f"{site}/{path}")
    choose(
        page,
        f"ward,{header}\n" + "".join(f"{ward},{n % 2},{n % 3 % 2}\n" for ward in wards for n in range(9)),
    )
    pick(page, by="ward")
    assert {"…north…", "…south…"} <= set(re.findall(">([^<]+)</text>", charts(page)))


def test_related_rows_are_found_shown_and_can_be_declined(page, site, axe):
    page.goto(f"{site}/evaluate")
    choose(page, "task_id,correct\n" + "".join(f"t{n // 4},{int(n < 60)}\n" for n in range(100)))
    pick(page, gives="correct")
    expect(page.get_by_label("Rows are related by")).to_be_visible()
    expect(menu(page, "cluster")).to_have_text("task_id (found)")
    assert saved(page)["clusters"] == {"column": "task_id", "count": 25}
    axe()
    pick(page, cluster="Nothing")
    expect(menu(page, "cluster")).to_have_text("Nothing")
    assert "clusters" not in saved(page)


def test_readings_take_a_comparator_and_classes_an_order_and_a_matrix_its_total(page, site):
    page.goto(f"{site}/readings?example=thermometer")
    page.click("#more-summary")
    page.check("#comparator")
    assert "ccc" in saved(page)["metrics"]
    page.goto(f"{site}/matrix")
    page.fill("#pasted", "actual\\predicted\t1\t2\t3\n1\t80\t10\t9\n2\t10\t80\t11\n3\t0\t20\t80")
    page.get_by_role("button", name="They are counts").click()
    expect(page.locator("#total")).to_have_value("300", **PATIENCE)
    page.get_by_label("The classes have an order").check()
    assert saved(page)["metrics"]["within_one"]["value"] == 291 / 300
