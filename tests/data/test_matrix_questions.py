"""Matrices that have more than one reading, or none. Each question is followed to its answer."""

import pytest

import fourfold as ff

ABC = ",a,b,c\na,50,2,0\nb,3,40,1\nc,0,4,30\n"


def question(path, **options):
    with pytest.raises(ff.InputError) as raised:
        ff.matrix(path, rows="actual", **options)
    return raised.value


@pytest.mark.parametrize(
    ("text", "says", "answers"),
    [
        ("50 2 0 52\n3 40 1 44\n0 4 30 34\n53 46 31 130\n", "sums", [(130, 120), (520, 250)]),
        (",a,b,Summe\na,50,2,52\nb,3,40,43\n", "sum", [(95, 90), (190, 90)]),
        (",a,b,S\na,50,3,52\nb,3,40,43\nS,53,42,95\n", 'line 2, under "b" held 2', [(96, 90), (381, 185)]),
        (",a,b\na,40,10\nb,10,15\nGenauigkeit,80,60\n", "Line 4", [(75, 55), (215, 55)]),
        (",a,b,Errors\na,40,5,5\nb,10,45,10\n", "Errors", [(100, 85), (115, 85)]),
        (",a,b,Summe\na,40,5,46\nb,10,45,55\n", "Summe", [(100, 85), (201, 85)]),
        (",a,b\na,,5\nb,10,40\n", "blank", [(55, 40)]),
        (",a,b,c\na,10,0,10\nb,0,10,10\nc,10,10,21\n", "21 is not the sum", [(20, 20), (81, 41)]),
        (",x,b,c\nb,,1,2\nc,,3,4\nd,5,6,7\n", '"x"', [(23, 5), (28, 5)]),
        (ABC + "Richtig,120\n", "Line 5", [(130, 120), (250, 120)]),
        (ABC + "\nFehler,3,6,1\n", "Line 6", [(130, 120), (140, 120)]),
        ("name,code,10,20\na,10,38,2\nb,20,1,42\nc,30,2,4\n", "Line 4", [(83, 80), (89, 80)]),
        ("0,0,1\n0,40,5\n1,10,45\n", "labels", [(100, 85), (102, 85)]),
        ("90 5 4\n10 80 11\n0 30 70\n", "about 100", [(300, 240)]),
        ("90 10 0\n5 80 30\n4 11 70\n", "column adds up to about 100", [(300, 240)]),
        ("Train\n" + ABC + "Test\n,a,b\na,7,1\nb,2,5\n", "2 tables", [(130, 120), (15, 12)]),
        ("[[9 1]\n [2 8]]\n[[7 1]\n [2 5]]\n", "2 tables", [(20, 17), (15, 12)]),
        ("9,1\n2,8\n\n7,1\n2,5\n", "2 tables", [(20, 17), (15, 12)]),
        (",0,1\n0,9,1\n1,2,8\n\n,0,1\n0,7,1\n1,2,5\n", "2 tables", [(20, 17), (15, 12)]),
        (",a,b,c\na,50,2,0\nb,3,40,1\nchecked twice\nc,0,4,30\n", "Line 5", [(130, 120), (96, 90)]),
        (",a,b\na,9,1\nb,2,8\nby,Lab,North\n", "Line 4", [(20, 17)]),
        (";a;b\na;1.000;2\nb;3;40\n", "ambiguous", [(1045, 1040), (46, 41)]),
        ("run,tp,fp,fn,tn\nA,9,1,2,8\nB,7,1,2,5\n", "2 rows", [(20, 17), (15, 12)]),
    ],
)
def test_each_answer_to_a_question(text, says, answers, write):
    path = write(text)
    asked = question(path)
    assert says in asked.message
    reports = [ff.matrix(path, rows="actual", **choice.options) for choice in asked.choices]
    assert [(each.total, round(each.total * each.accuracy.value)) for each in reports] == answers


@pytest.mark.parametrize(
    ("text", "positive", "counts"),
    [
        ("Actual,Pred_0,Pred_1\nwell,30,4\nsick,1,20\n", "1", (20, 4, 1, 30)),
        (",No,Yes\nwell,30,4\nsick,1,20\n", "Yes", (20, 4, 1, 30)),
        ("Actual,Pred 0,Pred 1,Pred 2\nwell,30,4,0\nsick,1,20,3\nodd,2,5,9\n", "1", (20, 9, 4, 41)),
    ],
)
def test_small_counts_are_not_taken_for_the_labels_of_named_rows(text, positive, counts, write):
    path = write(text)
    assert "coded differently" in question(path).message
    assert ff.matrix(path, rows="actual", positive="sick", predicted_positive=positive).counts == counts


def test_the_question_of_rows(write):
    path = write("Actual,yes,no\nyes,45,10\nno,5,40\n")
    with pytest.raises(ff.InputError) as raised:
        ff.matrix(path)
    found = [ff.matrix(path, **choice.options).counts for choice in raised.value.choices]
    assert found == [(45, 5, 10, 40), (45, 10, 5, 40)]


def test_rows_wins_over_a_guess(write):
    path = write("actual,0,1,All\n0,40,5,45\n1,10,45,55\nAll,50,50,100\n")
    assert ff.matrix(path, rows="predicted").counts == (45, 10, 5, 40)
    assert "The rows were taken as actual" in ff.matrix(path).read[0].notes[-1]


def test_total_can_keep_a_class_that_looks_like_totals(write):
    path = write(",a,b,c\na,1,0,1\nb,0,1,1\nc,1,1,2\n")
    assert ff.matrix(path, rows="actual").total == 2
    assert ff.matrix(path, rows="actual", total=8).total == 8
    assert "2 or 8 cases" in question(path, total=7).message


@pytest.mark.parametrize(
    ("text", "total"),
    [
        (",ALL,AML\nALL,20,1\nAML,2,11\n", 34),
        (",AML,CML,ALL\nAML,20,1,0\nCML,2,11,1\nALL,1,0,9\n", 45),
        (",Total protein,Albumin\nTotal protein,20,1\nAlbumin,2,11\n", 34),
        (",recall,no recall\nrecall,20,1\nno recall,2,11\n", 34),
        (",yes,no\nyes,45,5\nno,10,40\nunsure,3,4\n", 107),
        (",a,b,c\na,5,,\nb,,7,\nc,,,2\n", 14),
        (",Y,N\nY,5,5\nN,5,5\n", 20),
        (",0,All\n0,90,90\n1,10,10\nAll,100,100\n", 100),
        ("5,\n1,7\n", 13),
        (",a,b,c\na,,1,2\nb,,3,4\nc,5,6,7\n", 28),
        ("  | a b | Total\na | 400 500 | 900\nb | 100 450 | 550\n", 1450),
        ("\t\tcat\telephant\ncat\t\t45\t10\nelephant\t5\t40\n", 100),
        ("0 5 1\n5 3 2\n1 2 9\n", 28),
        ("5 0 0\n0 0 0\n0 0 0\n", 5),
        (',a,b\na,"1,200",3\nb,4,"2,000"\n', 3207),
        ("\ta\tb\na\t1 200\t3\nb\t4\t2 000\n", 3207),
    ],
)
def test_classes_are_kept(text, total, write):
    assert ff.matrix(write(text), rows="actual").total == total


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (",a,b\na,0.9,0.1\nb,0.4,0.6\n", "normalised matrix: each row adds up to 1"),
        (";a;b\na;90,5;40\nb;9,5;60\n", "normalised matrix: each column adds up to 100"),
        ("0.45 0.05\n0.1 0.4\n", "normalised matrix: the whole table"),
        ("1 0 0\n0 1 0\n0.1 0.1 0.8\n", "normalised"),
        (",a,b\na,90%,10%\nb,40%,60%\n", "normalised"),
        (",a,b,Total\na,50,3,52\nb,3,40,43\nTotal,53,42,95\n", 'line 2, under "b" held 2'),
        (",a,b,Total\na,50,2,53\nb,3,40,43\nTotal,53,42,95\n", 'line 2, under "Total", 53 is not the sum'),
        (",a,b,c\na,1,2,3\nb,4,5,6\nc,#N/A,#N/A,#N/A\n", "#N/A"),
        (",a,b,c\na,?,?,?\nb,4,5,6\nc,7,8,9\n", "not a count"),
        (",a,b,c\na,1,2,?\nb,4,5,?\nc,7,8,?\n", "not a count"),
        (",a,b,unsure\na,40,5,#REF!\nb,10,45,#REF!\n", "#REF!"),
        ("cm [[1, 2], [3, 4]] then [[5, 6], [7, 8]]\n", "on its own"),
        (",a,b,c\na,?,1,2\nb,?,3,4\nc,5,6,7\n", "not a count"),
        (",a,b,Total\na,40,5,45\nb,10,45,55\nTotal,50,50,999\n", "999 is not the sum"),
        ("   1  2  3\nx 50  0  0\ny  0 48  2\nz  0 14 36\n", "coded differently"),
        ("Train,100,20\nTest,50,10\nShares\n,a,b\na,0.9,0.1\nb,0.4,0.6\n", "normalised"),
        ("0 5 1\n1 2 7\n", "2 rows and 3 columns"),
        ("0,1\n40,5\n#DIV/0!,45\n", "#DIV/0!"),
        ("tp=45, fp=5, fn=10, tn=4O\n", "No table of counts"),
        ("  Predicted 0  Predicted 1\nActual 0  x  5\nActual 1  10  45\n", "count"),
        ("a b c\na 1 2 3\nb 4 6\nc 7 8 9\n", "shorter"),
        ("1,2\n3,4,5\n", "shorter"),
        (",a,b,,,a,b\na,1,2,,a,5,6\nb,3,4,,b,7,8\n", "label of its own"),
        (
            "  precision recall f1-score support\n0 0.80 0.89 0.84 45\n1 0.90 0.82 0.86 55\n",
            "classification report",
        ),
        (
            '{"a": {"precision": 0.8, "recall": 0.9, "support": 45}, "accuracy": 0.85}',
            "classification report",
        ),
        ('{"train": [[1, 2], [3, 4]], "test": [[5, 6], [7, 8]]}', "several matrices"),
        ("No table here\n", "No table of counts"),
    ],
)
def test_what_no_option_can_settle(text, says, write):
    assert says in question(write(text)).message


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("actual,predicted,n\n1,1,45\n1,0,10\n0,0,40\n", ("actual", "predicted", "n")),
        ("lab,scan,Freq\nyes,yes,45\nyes,no,10\nno,no,40\n", ("lab", "scan", "Freq")),
        ("pred,truth,k\n1,1,45\n0,1,10\n0,0,40\n", ("truth", "pred", "k")),
        (",y_true,y_pred,count\n0,1,1,45\n1,1,0,10\n2,0,0,40\n", ("y_true", "y_pred", "count")),
        (
            '[{"actual": 1, "pred": 1, "n": 45}, {"actual": 1, "pred": 0, "n": 10},'
            '{"actual": 0, "pred": 0, "n": 40}]',
            ("actual", "pred", "n"),
        ),
    ],
)
def test_rows_of_labels_are_sent_to_evaluate(text, columns, write):
    path, options = write(text), dict(zip(("actual", "predicted", "count"), columns, strict=True))
    message = question(path).message
    assert "evaluate" in message
    assert all(f"`--{name} {value}`" in message for name, value in options.items())
    assert ff.evaluate(data=path, **options).counts == (45, 0, 10, 40)


def test_every_line_is_accounted_for(write):
    text = (
        "Table 2\n,a,b,Total,Recall\na,90,10,100,0.9\nb,20,80,100,0.8\nTotal,110,90,200\n\nDraft\nBy hand\n"
    )
    [found] = ff.matrix(write(text, "m.csv"), rows="actual", skip=7).read
    assert (found.file, found.header_line) == ("m.csv", 2)
    assert list(found.skipped) == [
        (1, "above the counts"),
        (5, "totals"),
        (7, "as asked"),
        (8, "below the counts"),
    ]
    assert list(found.notes) == [
        'Left out column "Total" (totals) and column "Recall" (figures).',
        "Each row adds up to exactly 100. The cells were taken as counts, not percentages.",
    ]


def test_the_lines_round_an_array_are_accounted_for(write):
    [found] = ff.matrix(write("Run 2\n[[40\n 5]\n [10\n 45]]\n\n0.85\n"), rows="actual").read
    assert list(found.skipped) == [(1, "above the counts"), (7, "below the counts")]
