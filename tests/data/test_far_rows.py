"""What lies far from both ends of a long file is seen as it would be in a short one."""

import numpy as np
import pandas as pd
import pytest

import fourfold as ff

SIZES = pytest.mark.parametrize("half", [20, 1500])


def around(middle, half, header, row):
    """A table with some lines after its first half. They start at line `half + 2`."""
    rows = [row(at) for at in range(2 * half)]
    return "\n".join([header, *rows[:half], middle, *rows[half:], ""])


def label_row(at):
    """Half are 1, six in ten are called 1, and nine in ten are right."""
    return f"c{at},{at % 2},{int(at % 2 or at % 10 == 0)}"


def left_out(call, lines, **options):
    with pytest.raises(ff.InputError, match="may be a") as raised:
        call(**options)
    assert raised.value.choices[0].options == {"skip": lines}
    return call(skip=lines, **options)


@SIZES
@pytest.mark.parametrize("heading", ["Total", "SUM", "Site A total:", "Mean", "average", "Avg."])
def test_a_summary_among_labels_is_asked_about(heading, half, write):
    size = 1 if heading[0] in "MaA" else half
    text = around(f"{heading},{size * 0.5:g},{size * 0.6:g}", half, "name,actual,predicted", label_row)
    report = left_out(ff.evaluate, f"{half + 2}", data=write(text))
    assert (report.total, float(report.accuracy)) == (2 * half, 0.9)


@pytest.mark.parametrize("form", ["\r", "\r\n", "utf-16", "xlsx"])
def test_it_is_found_however_the_table_is_saved(form, write, tmp_path):
    text = around("Sum,750,900", 1500, "name,actual,predicted", label_row)
    if form == "xlsx":
        pd.read_csv(write(text)).to_excel(path := tmp_path / "rows.xlsx", index=False)
    else:
        path = write(text.encode(form) if form == "utf-16" else text.replace("\n", form))
    assert left_out(ff.evaluate, "1502", data=path).total == 3000


@SIZES
@pytest.mark.parametrize(
    ("header", "row", "middle", "options"),
    [
        ("actual,predicted", lambda at: ["a,a", "b,a"][at % 2], "Total,{half}", {}),
        (
            "name,actual,predicted,cost",
            lambda at: f"{label_row(at)},1",
            "Total,,,{half}",
            {"missing": "wrong"},
        ),
        (
            "name,actual,predicted,k",
            lambda at: f"c{at},a,{'ab'[at % 2]},1",
            "Total,a,a,{half}",
            {"count": "k"},
        ),
        ("name,actual,risk", label_row, "Mean,0.5,0.6", {"score": "risk", "positive": "1"}),
        ("name,actual,grade", label_row, "Mean,0.5,0.6", {"correct": "grade"}),
    ],
)
def test_it_is_found_whatever_is_scored(header, row, middle, options, half, write):
    path = write(around(middle.format(half=half), half, header, row))
    assert left_out(ff.evaluate, f"{half + 2}", data=path, **options).total == 2 * half


@SIZES
@pytest.mark.parametrize("block", ["Mean,12,13\nSD,1.4,1.4", "Max,14,15\nAverage,12,13"])
def test_statistics_among_readings_go_with_their_mean(block, half, write):
    text = around(block, half, "sample,true,measured", lambda at: f"s{at},{10 + at % 5},{11 + at % 5}")
    report = left_out(ff.measure, f"{half + 2}-{half + 3}", data=write(text))
    assert (report.total, report.error) == (2 * half, 1)


@pytest.mark.parametrize(
    "middle", ["Total protein,2,2", "Average,1,1", '"so, in\nsum,2,2 it is",2,2', "c,Average,1"]
)
def test_a_rare_row_that_only_has_such_a_word_is_a_case(middle, write):
    path = write(around(middle, 1500, "name,actual,predicted", label_row))
    assert ff.evaluate(data=path, quotes="csv").total == 3001


@SIZES
@pytest.mark.parametrize(
    "text", ["How many are there in total?", "What is the mean?", "It was just average."]
)
@pytest.mark.parametrize("call", [ff.evaluate, ff.measure])
def test_a_sentence_is_no_summary_because_a_setting_or_a_rating_fits(call, text, half, write):
    header = "text,shots,temperature,stars,y_true,y_pred"
    path = write(
        around(f"{text},0,0.7,3,9,9", half, header, lambda at: f"q{at},0,0.7,{1 + at % 5},{at % 3},1")
    )
    assert call(data=path).total == 2 * half + 1


@pytest.mark.parametrize("middle", ["Site A mean,50,12,13", "Site A mean,2.5,12,99", "Site A total,7,1200,9"])
def test_a_summary_of_a_part_is_asked_about_though_not_every_number_fits(middle, write):
    text = around(middle, 100, "sample,day,true,measured", lambda at: f"s,{2 + at % 2},{10 + at % 5},13")
    assert left_out(ff.measure, "102", data=write(text)).total == 200


def test_rows_that_start_with_n_for_no_are_not_left_out_with_a_total(write):
    path = write("actual,predicted,k\ny,y,40\ny,n,10\nn,y,5\nn,n,45\nTotal,Total,100\n")
    assert ff.evaluate(data=path, count="k").total == 100


def trials(tasks, order):
    """Each task is answered in the same way in each of its rows."""
    task = np.asarray(order(np.arange(tasks)))
    return pd.DataFrame({"task": task, "actual": task % 2, "predicted": task % 3 % 2})


def saved(frame, path):
    match path.suffix:
        case ".csv":
            frame.to_csv(path, index=False)
        case ".tsv":
            frame.to_csv(path, index=False, sep="\t", encoding="utf-16")
        case ".jsonl":
            frame.to_json(path, orient="records", lines=True)
        case ".json":
            frame.to_json(path, orient="split")
        case ".parquet":
            frame.to_parquet(path)
        case ".npy":
            np.save(path, frame.to_records(index=False))
    return path


KINDS = pytest.mark.parametrize("kind", ["csv", "tsv", "jsonl", "json", "parquet", "npy"])


@KINDS
@pytest.mark.parametrize(
    ("tasks", "order", "clusters"),
    [
        (10_500, lambda tasks: np.tile(tasks, 2), 10_500),
        (20, lambda tasks: np.repeat(tasks, 600), 20),
        (19, lambda tasks: np.repeat(tasks, 600), None),
        (10_500, lambda tasks: tasks, None),
        (10_500, lambda tasks: tasks[::-1] * 3, None),
    ],
    ids=["trial by trial", "large clusters", "subtasks", "row numbers", "other ids"],
)
def test_clusters_are_judged_on_every_row(tasks, order, clusters, kind, tmp_path):
    report = ff.evaluate(data=saved(trials(tasks, order), tmp_path / f"rows.{kind}"))
    assert (report.clusters and report.clusters.count) == clusters


@pytest.mark.parametrize("kinds", [("csv", "csv"), ("parquet", "json"), ("npy", "jsonl")])
@pytest.mark.parametrize(("start", "clusters"), [(11_000, 13_000), (12_000, None)])
def test_files_share_clusters_wherever_they_stand(kinds, start, clusters, tmp_path):
    rows = trials(13_000, lambda tasks: tasks)
    parts = [rows[:12_000].astype({"task": float}), rows[start:]]
    paths = [saved(part, tmp_path / f"{len(part)}.{kind}") for part, kind in zip(parts, kinds, strict=True)]
    report = ff.evaluate(data=paths)
    assert (report.clusters and report.clusters.count) == clusters


def test_each_cluster_may_have_a_file_or_a_folder_of_its_own(tmp_path):
    rows = trials(25, lambda tasks: np.repeat(tasks, 4))
    paths = [saved(part, tmp_path / f"{task}.csv") for task, part in rows.groupby("task")]
    rows.to_parquet(tmp_path / "parts", partition_cols=["task"])
    assert [ff.evaluate(data=data).clusters.count for data in (paths, tmp_path / "parts")] == [25, 25]


def test_gaps_and_repeated_headers_are_no_cluster(write):
    rows = [f"{'NA' if at % 9 == 0 else at * 2},{at % 2},1\n" for at in range(3000)]
    text = "".join("id,actual,predicted\n" + "".join(rows[at : at + 1000]) for at in (0, 1000, 2000))
    assert ff.evaluate(data=write(text), positive=1).clusters is None


def test_lines_that_are_skipped_are_no_cluster(write):
    path = write(around("Total,750,900\nTotal,750,900", 1500, "id,actual,predicted", label_row))
    assert ff.evaluate(data=path, skip="1502-1503").clusters is None


def test_a_fault_in_a_later_file_is_put_down_to_it(write):
    paths = [
        write(f"id,actual,predicted\n1,1,1\n{row}\n", f"{at}.csv") for at, row in enumerate(["2,0,0", '"'])
    ]
    with pytest.raises(ff.InputError, match=r"1\.csv.*opens a quote"):
        ff.evaluate(data=paths)


def test_the_coarsest_unit_is_judged_on_every_row(tmp_path):
    rows = trials(20, lambda tasks: np.repeat(tasks, 600)).assign(image=np.arange(12_000) // 2)
    assert ff.evaluate(data=saved(rows, tmp_path / "rows.csv")).clusters.column == "task"


@pytest.mark.parametrize(
    ("call", "options"),
    [(ff.evaluate, {}), (ff.evaluate, {"score": "predicted"}), (ff.measure, {"true": "actual"})],
)
def test_a_filter_that_leaves_one_row_each_leaves_no_clusters_in_the_receipt(call, options, tmp_path):
    rows = trials(30, lambda tasks: np.tile(tasks, 2)).assign(run=np.repeat(["a", "b"], 30), site="x")
    path = saved(rows, tmp_path / "rows.csv")
    for where, column in (("run=a", None), ("site=x", "task")):
        report = call(data=path, where=where, **options)
        assert report.to_dict()["read"][0]["columns"].get("cluster") == column
        assert (report.clusters and report.clusters.column) == column


def test_a_column_that_pairs_the_files_still_shows_clusters(tmp_path):
    rows = trials(1500, lambda tasks: np.tile(tasks, 2))
    answers, truth = (
        saved(rows[["task", name]], tmp_path / f"{name}.csv") for name in ("predicted", "actual")
    )
    assert ff.evaluate(data=answers, truth=truth).clusters.count == 1500


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_a_second_filter_far_down_a_log_is_asked_about(kind, tmp_path):
    rows = pd.DataFrame({"doc_id": [*range(10_500)] * 2, "filter": np.repeat(["a", "b"], 10_500), "acc": 1})
    with pytest.raises(ff.InputError, match="several filters"):
        ff.evaluate(data=saved(rows, tmp_path / f"log.{kind}"), correct="acc")
