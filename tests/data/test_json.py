"""Records are found wherever a JSON file keeps them, and none is lost."""

import json
import random

import pandas as pd
import pytest

import fourfold as ff

ACTUAL, PREDICTED = ["yes", "yes", "no", "no", "no"], ["yes", "no", "no", "no", "yes"]
CELLS = (1, 1, 1, 2)
COLUMNS = {"actual": ACTUAL, "predicted": PREDICTED}
PAIRS = list(zip(ACTUAL, PREDICTED, strict=True))
RECORDS = [{"actual": actual, "predicted": predicted} for actual, predicted in PAIRS]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
@pytest.mark.parametrize("index", [range(5), list("abcde")])
def test_each_of_pandas_layouts(orient, index, write):
    text = pd.DataFrame(COLUMNS, index=index).to_json(orient=orient)
    assert ff.evaluate(data=write(text)).counts == CELLS
    assert ff.evaluate(data=write(f'{{"model": "a", "run": {text}}}')).counts == CELLS


@pytest.mark.parametrize(
    "document",
    [
        COLUMNS,
        {**COLUMNS, "classes": ["yes", "no"], "accuracy": 0.6, "more": list(range(9))},
        {"actual": ACTUAL, "predicted": [[each] for each in PREDICTED]},
        [{"model": "a", "results": RECORDS}],
        {"label": "run 4", "prediction": "good", "steps": [{"a": 1}, {"a": 2}], "out": {"rows": RECORDS}},
        [["actual", "predicted"], *PAIRS],
    ],
)
def test_other_layouts(document, write):
    assert ff.evaluate(data=write(json.dumps(document, indent=1))).counts == CELLS


def test_rows_with_no_names_are_numbered(write):
    assert ff.evaluate("0", "1", data=write(json.dumps(PAIRS))).counts == CELLS


@pytest.mark.parametrize("table", [RECORDS, COLUMNS])
def test_several_tables_are_a_question_whose_answers_work(table, write):
    path = write(json.dumps({"train": {"v1.0": RECORDS[:2]}, "test": table}))
    with pytest.raises(ff.InputError, match="records") as question:
        ff.evaluate(data=path)
    totals = [ff.evaluate(data=path, **choice.options).total for choice in question.value.choices]
    assert sorted(totals) == [2, 5]
    with pytest.raises(ff.InputError, match=r'no records at "dev".*"test"'):
        ff.evaluate(data=path, records="dev")


def test_a_path_may_pick_from_a_list(write):
    path = write(json.dumps([{"rows": RECORDS[:2]}, {"rows": RECORDS}]))
    assert ff.evaluate(data=path, records="1.rows").counts == CELLS


@pytest.mark.parametrize("copies", [1, 300])
@pytest.mark.parametrize("dump", [lines, json.dumps, lambda records: json.dumps({"samples": records})])
def test_dotted_paths_and_lists_of_one(dump, copies, write):
    records = [{"doc": {"gold": a}, "out": [{"choices": [[b]], "seen": [1, 2]}]} for a, b in PAIRS] * copies
    records += [{"doc": {"gold": "yes"}, "out": []}, {"doc": {"gold": "yes"}, "out": None}]
    report = ff.evaluate("doc.gold", "out.choices", data=write(dump(records)))
    assert (report.counts, report.left_out.predicted) == (tuple(copies * cell for cell in CELLS), 2)


def test_the_receipt_counts_records_not_cases(write):
    report = ff.evaluate(data=write(json.dumps({**COLUMNS, "n": [3] * 5})), count="n")
    assert (report.total, report.to_dict()["read"][0]["rows"]) == (15, 5)


def test_a_key_with_a_dot_wins(write):
    records = [{"a": {"b": "no"}, "a.b": actual, "predicted": predicted} for actual, predicted in PAIRS]
    assert ff.evaluate("a.b", data=write(lines(records))).counts == CELLS


def test_records_in_memory_have_paths_too():
    assert ff.evaluate("a.b", "c", data=[{"a": {"b": a}, "c": [b]} for a, b in PAIRS]).counts == CELLS


@pytest.mark.parametrize("dump", [lines, json.dumps])
def test_keys_come_from_every_record(dump, write):
    start = RECORDS * 1200
    late = ff.evaluate(
        data=write(dump([*start, {"actual": "no", "predicted": ["no"], "site": "x"}])), by="site"
    )
    assert (late.counts.tn, set(late.groups)) == (2401, {"x", "(missing)"})
    for record, says in [
        ({"Actual": "no", "predicted": "no"}, "several ways"),
        ({"actual": ["no", "yes"], "predicted": "no"}, "lists or objects"),
        ({"actual": {"is": "no"}, "predicted": "no"}, "lists or objects"),
        (7, "not an object"),
    ]:
        with pytest.raises(ff.InputError, match=says):
            ff.evaluate("actual", "predicted", data=write(dump([*start, record])))


@pytest.mark.parametrize("document", [RECORDS, COLUMNS, {"rows": RECORDS}, PAIRS])
def test_a_document_cut_anywhere_is_refused(document, write):
    text = json.dumps(document)
    for end in range(1, len(text)):
        with pytest.raises(ff.InputError):
            ff.evaluate(data=write(text[:end]))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('{"actual": [1, 0, 1], "predicted": [1, 0]}', '"actual" has 3 values, "predicted" has 2'),
        (
            '{"a": {"actual": 1, "predicted": 1}, "a": {"actual": 0, "predicted": 1}}',
            'key "a" more than once',
        ),
        ('[{"actual": [1, 0], "predicted": [1, 0]}, {"actual": [1, 0], "predicted": [1, 0]}]', "holds lists"),
        ("[]", "no records"),
        ('{"a":' * 100_000, "not valid JSON"),
    ],
    ids=["lengths", "repeated key", "lists", "empty", "deep"],
)
def test_a_fault_is_named(text, says, write):
    with pytest.raises(ff.InputError, match=says):
        ff.evaluate(data=write(text))


@pytest.mark.parametrize("seed", range(20))
def test_a_table_at_any_depth_in_any_layout_gives_its_counts(seed, write):
    rng = random.Random(seed)
    pairs = [(1, 1), (0, 0), *((rng.randrange(2), rng.randrange(2)) for _ in range(rng.randrange(30)))]
    frame = pd.DataFrame(pairs, columns=["y_true", "y_pred"])
    document = frame.to_dict(rng.choice(["dict", "list", "split", "records", "index"]))
    for depth in range(rng.randrange(4)):
        beside = rng.choice([{}, {"tags": ["a", "b"]}, {"steps": [{"n": 1}, {"n": 2}]}, {"seed": {"n": 1}}])
        document = {f"level{depth}": rng.choice([document, [document]]), **beside}
    expected = tuple(pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)])
    assert ff.evaluate(data=write(json.dumps(document))).counts == expected
