"""Matrices as tools print them and people type them. Each holds TP 45, FP 5, FN 10 and TN 40."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

import fourfold as ff

CELLS = (45, 5, 10, 40)
ACTUAL, PREDICTED = [1] * 55 + [0] * 45, [1] * 45 + [0] * 10 + [1] * 5 + [0] * 40

NAMING_THEIR_AXES = {
    "caret": """Confusion Matrix and Statistics

          Reference
Prediction  0  1
         0 40 10
         1  5 45

               Accuracy : 0.85
                 95% CI : (0.7647, 0.9135)
       'Positive' Class : 1
""",
    "Weka": """Correctly Classified Instances          85               85      %
Incorrectly Classified Instances        15               15      %

  TP Rate  FP Rate  Precision  Class
  0.818    0.111    0.900      yes
  0.889    0.182    0.800      no

=== Confusion Matrix ===

  a  b   <-- classified as
 45 10 |  a = yes
  5 40 |  b = no
""",
    "RapidMiner's table": "accuracy: 85.00%\n\ttrue no\ttrue yes\tclass precision\npred. no\t40\t10\t80.00%\n"
    "pred. yes\t5\t45\t90.00%\nclass recall\t88.89%\t81.82%\t\n",
    "RapidMiner's text": "accuracy: 85.00%\nConfusionMatrix:\nTrue:\tno\tyes\nno:\t40\t10\nyes:\t5\t45\n"
    "kappa: 0.700\nConfusionMatrix:\nTrue:\tno\tyes\nno:\t40\t10\nyes:\t5\t45\n",
    "SPSS's classification table": "Classification Table\n\t\t\tPredicted\t\t\n"
    "\tObserved\t\tIll\t\tPercentage Correct\n\t\t\tNo\tYes\t\nStep 1\tIll\tNo\t40\t5\t88.9\n"
    "\t\tYes\t10\t45\t81.8\n\tOverall Percentage\t\t\t\t85.0\na. The cut value is .500\n",
    "SPSS's crosstab": "truth * predicted Crosstabulation\nCount\n\t\tpredicted\t\tTotal\n"
    "\t\t.00\t1.00\t\n"
    "truth\t.00\t40\t5\t45\n\t1.00\t10\t45\t55\nTotal\t\t50\t50\t100\n",
    "SPSS's crosstab with shares": "\t\t\tpredicted\t\tTotal\n\t\t\tno\tyes\t\n"
    "truth\tno\tCount\t40\t5\t45\n"
    "\t\t% within truth\t88.9%\t11.1%\t100.0%\n\tyes\tCount\t10\t45\t55\n"
    "\t\t% within truth\t18.2%\t81.8%\t100.0%\nTotal\t\tCount\t50\t50\t100\n"
    "\t\t% within truth\t50.0%\t50.0%\t100.0%\n",
    "SPSS as text": "        Predicted\nObserved  No  Yes  Percentage Correct\n"
    "Step 1 Ill No  40  5  88.9\n  Yes  10  45  81.8\nOverall Percentage  85.0\n",
    "Stata": "      |    pred\ntruth |  0   1 | Total\n------+--------+------\n    0 | 40   5 |    45\n"
    "    1 | 10  45 |    55\n------+--------+------\nTotal | 50  50 |   100\n",
    "R's table": "      pred\ntruth   no yes Sum\n   no   40   5  45\n"
    "   yes  10  45  55\n   Sum  50  50 100\n",
    "knitr": "##          obs\n## predicted  0  1\n##         0 40 10\n##         1  5 45\n",
    "labels with spaces": "              pred\ntruth          not detected detected\n"
    "  not detected           40        5\n  detected               10       45\n",
    "a frame's labels with numbers": "          Predicted 0  Predicted 1\n"
    "Actual 0           40            5\n"
    "Actual 1           10           45\n",
    "Markdown": "## Results\n\n| Actual \\ Predicted | **yes** | **no** |\n|:--|--:|--:|\n"
    "| **yes** | 45 | 10 |\n"
    "| **no** | 5 | 40 |\n\nAccuracy was 85%.\n",
    "LaTeX": "\\begin{tabular}{lrr}\n\\toprule\n & Actual yes & Actual no \\\\\n\\midrule\n"
    "Predicted yes & 45 & 5 \\\\\nPredicted no & 10 & 40 \\\\\n\\bottomrule\n\\end{tabular}\n",
    "a box": "┌─────┬──────────┬─────────┐\n│     │ pred yes │ pred no │\n├─────┼──────────┼─────────┤\n"
    "│ yes │ 45 │ 10 │\n│ no │ 5 │ 40 │\n└─────┴──────────┴─────────┘\n",
    "arrows": "Predicted → / Actual ↓,yes,no\nyes,45,10\nno,5,40\n",
    "one arrow": "Predicted -->  1  0\n-------------\n Actual 1 |  45  10\n Actual 0 |   5  40\n",
    "a title": "Rows: predicted; columns: actual\n,yes,no\nyes,45,5\nno,10,40\n",
    "shares in the cells": ",Actual yes,Actual no\nyes,45 (81.8%),5 (11.1%)\nno,10 (18.2%),40 (88.9%)\n",
    "names in the cells": ",Actual yes,Actual no\nyes,TP = 45,FP = 5\nno,FN = 10,TN = 40\n",
    "notes beside": ",Actual yes,Actual no,,Accuracy,0.85\nyes,45,5,,n,100\nno,10,40,check these\n",
    "figures below": ",Actual yes,Actual no\nyes,45,5\nno,10,40\n,,\nRecall,,0.875\nAccuracy (%),85,\n",
    "an error beside": ",Actual yes,Actual no,PPV\nyes,45,5,#DIV/0!\nno,10,40,0.8\n",
    "totals first": ",Total,Actual yes,Actual no\nTotal,100,55,45\nyes,50,45,5\nno,50,10,40\n",
    "accuracy in the corner": ",Actual yes,Actual no,Somme\nyes,45,5,50\nno,10,40,50\nSomme,55,45,0.85\n",
    "four counts across": "TP,FP,FN,TN\n45,5,10,40\n",
    "four counts in a line": "tp=45, fp=5, fn=10, tn=40\n",
    "four counts in columns": "TN FP FN TP\n40  5 10 45\n",
    "four counts down": "True positives: 45\nTrue negatives: 40\nFalse positives: 5\nFalse negatives: 10\n",
    "four counts in JSON": '{"model": "m", "test": {"TN": 40, "FP": 5, "FN": 10, "TP": 45, "f1": 0.857}}',
    "objects in JSON": '{"actual_0": {"pred_0": 40, "pred_1": 5}, "actual_1": {"pred_0": 10, "pred_1": 45}}',
}

WITH_ACTUAL_ROWS = {
    "a shared prefix": ",Prediksi_1,Prediksi_0\nAktual_1,45,10\nAktual_0,5,40\n",
    "a shared suffix": ";yes (Vorhersage);no (Vorhersage)\nyes (wahr);45;10\nno (wahr);5;40\n",
    "a prefix with no gap": "实际/预测|预测1|预测0|错误率\n-|-|-|-\n实际1|45|10|0.18\n实际0|5|40|0.11\n",
    "signs": "   +  -\n+ 45 10\n-  5 40\n",
    "signs in Markdown": "| | + | - |\n|-|-|-|\n| + | 45 | 10 |\n| - | 5 | 40 |\n",
    "counts beside": ",yes,no,TP,FN\nyes,45,10,45,10\nno,5,40,40,5\n",
    "a long title over the counts": ",True labels against the model,\n,yes,no\nyes,45,10\nno,5,40\n",
    "a line of types": "│ actual ┆ 0 ┆ 1 │\n│ i64 ┆ u32 ┆ u32 │\n│ 0 ┆ 40 ┆ 5 │\n│ 1 ┆ 10 ┆ 45 │\n",
    "R's names": '"","X0","X1"\n"0",40,5\n"1",10,45\n',
    "a corner that names the columns": "Predicted,yes,no\nyes,45,10\nno,5,40\n",
    "a frame without its index": "0,1\n40,5\n10,45\n",
    "a frame printed": "    0   1\n0  40   5\n1  10  45\n",
    "two indexes": "0\t1\tError\n0\t0\t40.0\t5.0\t0.11\n1\t1\t10.0\t45.0\t0.18\n2\tTotal\t50.0\t50.0\t0.15\n",
    "unnamed totals": "no yes\nno 40 5 45\nyes 10 45 55\n",
    "labels in JSON": '{"labels": [1, 0], "cm": [[45, 10], [5, 40]], "norm": [[0.8, 0.2], [0.1, 0.9]]}',
    "a frame in JSON": '{"columns": [1, 0], "index": [0, 1], "data": [[5, 40], [45, 10]]}',
    "records in JSON": '[{"class": "yes", "yes": 45, "no": 10}, {"class": "no", "yes": 5, "no": 40}]',
    "shares as well": ",yes,no\nyes,45,10\nno,5,40\n\n,yes,no\nyes,0.82,0.18\nno,0.11,0.89\n",
}

UNLABELLED = {
    "a title": "Confusion Matrix:\n[[40  5]\n [10 45]]\n0.85\n",
    "a title of two words": "Random Forest\n40 5\n10 45\nAccuracy 0.85\n",
    "one line": "INFO cm = [[40, 5], [10, 45]]\n",
    "repr": "array([[40.,  5.],\n       [10., 45.]])\n",
    "wrapped": "[[40\n   5]\n [10\n  45]]\n",
    "savetxt": "4.000000000000000000e+01 5.000000000000000000e+00\n1.000000000000000000e+01 4.5e+01\n",
    "R's matrix": "     [,1] [,2]\n[1,]   40    5\n[2,]   10   45\n",
    "JSON": json.dumps([[40, 5], [10, 45]], indent=2),
    "a title with a number": "Fold 3\n40,5\n10,45\n",
    "after a report": "   precision recall f1-score support\n0 0.80 0.89 0.84 45\n1 0.90 0.82 0.86 55\n\n"
    "[[40  5]\n [10 45]]\n",
}


@pytest.mark.parametrize("name", NAMING_THEIR_AXES)
def test_tables_that_name_their_axes(name, write):
    assert ff.matrix(write(NAMING_THEIR_AXES[name])).counts == CELLS


@pytest.mark.parametrize("name", WITH_ACTUAL_ROWS)
def test_tables_that_do_not(name, write):
    path = write(WITH_ACTUAL_ROWS[name])
    assert ff.matrix(path, rows="actual").counts == CELLS
    with pytest.raises(ff.InputError, match="which way round"):
        ff.matrix(path)


@pytest.mark.parametrize("name", UNLABELLED)
def test_tables_without_labels(name, write):
    assert ff.matrix(write(UNLABELLED[name]), rows="actual", classes="0,1").counts == CELLS


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("labels", [(0, 1), ("no", "yes"), (False, True), (0.0, 1.0)])
def test_what_pandas_prints(labels, margins, write):
    actual, predicted = ([labels[each] for each in column] for column in (ACTUAL, PREDICTED))
    crossed = pd.crosstab(
        pd.Series(actual, name="Actual"), pd.Series(predicted, name="Predicted"), margins=margins
    )
    assert ff.matrix(write(str(crossed))).counts == CELLS
    assert ff.matrix(write(str(crossed.T))).counts == CELLS
    assert ff.matrix(write(crossed.to_csv()), rows="actual").counts == CELLS


def test_a_wide_array_that_numpy_wraps(write):
    counts = np.random.default_rng(0).integers(0, 5000, (25, 25))
    report = ff.matrix(write(str(counts)), rows="actual")
    assert (report.total, report.accuracy.value) == (
        counts.sum(),
        pytest.approx(counts.trace() / counts.sum()),
    )


@pytest.mark.parametrize("size", [40, 100])
def test_a_printout_with_cells_left_out_is_refused(size, write):
    counts = np.arange(size * size).reshape(size, size)
    for text in (str(counts), str(pd.DataFrame(counts))):
        with pytest.raises(ff.InputError, match="left out"):
            ff.matrix(write(text), rows="actual")


def test_a_model_that_never_predicts_a_class(write):
    report = ff.matrix(write("      pred\ntruth  a b\n    a 10 2\n    b  3 9\n    c  4 1\n"))
    assert (report.total, report.accuracy.value) == (29, pytest.approx(19 / 29))
    assert ff.matrix(write("Actual \\ Predicted,0\n0,90\n1,10\n")).counts == (0, 0, 10, 90)


def test_a_label_within_its_role_word(write):
    assert ff.matrix(write(",a,c\nactual a,45,10\nactual c,5,40\n"), positive="a").counts == CELLS


def test_a_dictionary_of_four_counts():
    assert ff.matrix({"tp": 45, "fp": 5, "fn": 10, "tn": 40}).counts == CELLS


def test_a_saved_array(tmp_path):
    path = tmp_path / "matrix.npy"
    np.save(path, np.array([[40, 5], [10, 45]], ">i2"))
    assert ff.matrix(path, rows="actual", classes="0,1").counts == CELLS
    np.save(path, np.array([[40, 5], [10, 45]], object))
    with pytest.raises(ff.InputError, match="Python objects"):
        ff.matrix(path, rows="actual")
    np.save(path, np.array(ACTUAL))
    with pytest.raises(ff.InputError, match="evaluate"):
        ff.matrix(path, rows="actual")


@pytest.mark.parametrize(("row", "column"), [(3, 2), (3, 3), (4, 2), (4, 3)])
def test_a_workbook_and_an_error_in_its_cells(row, column, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    book.active.append(["Notes on the study"])
    sheet = book.create_sheet("Results")
    for cells in (["Table 2"], [None, "Actual yes", "Actual no"], ["yes", 45, 5], ["no", 10, 40]):
        sheet.append(cells)
    book.save(path)
    assert ff.matrix(path).counts == CELLS
    sheet.cell(row, column, "#DIV/0!")
    book.save(path)
    with pytest.raises(ff.InputError, match="#DIV/0!"):
        ff.matrix(path)


@pytest.mark.parametrize("width", [40, 60, 80, 95])
@pytest.mark.parametrize("name", ["{}", "type_{}", "sort {}x"])
def test_a_wide_frame_that_is_printed_in_parts(name, width, write):
    counts = np.random.default_rng(1).integers(0, 5000, (15, 15))
    names = [name.format(place) for place in range(15)]
    frame = pd.DataFrame(counts, pd.Index(names, name="actual"), pd.Index(names, name="predicted"))
    report = ff.matrix(write(frame.to_string(line_width=width)))
    assert (report.total, report.accuracy.value) == (
        counts.sum(),
        pytest.approx(counts.trace() / counts.sum()),
    )


def test_one_class_on_an_axis(write):
    crossed = pd.crosstab(pd.Series(ACTUAL, name="actual"), pd.Series([0] * 100, name="predicted"))
    for table in (crossed, write(str(crossed), "a.txt"), write(crossed.to_csv())):
        assert ff.matrix(table, rows="actual").counts == (0, 0, 55, 45)
    for table in (crossed.T, write(str(crossed.T), "a.txt"), write(crossed.T.to_csv())):
        assert ff.matrix(table, rows="predicted").counts == (0, 0, 55, 45)
