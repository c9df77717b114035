"""Ready-made matrices. Every table here holds TP 45, FP 5, FN 10 and TN 40."""

import numpy as np
import pandas as pd
import pytest

import fourfold as ff

CELLS = (45, 5, 10, 40)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (",yes,no\nyes,45,10\nno,5,40\n", {"rows": "actual"}),
        (",no,yes\nyes,5,45\nno,40,10\n", {"rows": "predicted"}),
        (",0,1\n0,40,5\n1,10,45\n", {"rows": "actual"}),
        (",0,1\nno,40,5\nyes,10,45\n", {"rows": "actual"}),
        ("class,0,1\n0,40,5\n1,10,45\n", {"rows": "actual"}),
        ("actual,0,1,All\n0,40,5,45\n1,10,45,55\nAll,50,50,100\n", {}),
        ("yes,no\n45,10\n5,40\n", {"rows": "actual"}),
        ("yes,no\nyes,45,10\nno,5,40\n", {"rows": "actual"}),
        ("yes,45,10\nno,5,40\n", {"rows": "actual"}),
        ("40,5\n10,45\n", {"rows": "actual", "classes": "0,1"}),
        ("[[40  5]\n [10 45]]\n", {"rows": "actual", "classes": "no,yes"}),
        ("[[40, 5],\n [10, 45]]\n", {"rows": "actual", "classes": "no,yes"}),
        ("          Reference\nPrediction no yes\n       no  40  10\n       yes  5  45\n", {}),
        ("Table 2\n\n;Yes;No;Sum\nYes;45;10;55\n\nNo;5;40;45\n\nFrom run 4\n", {"rows": "actual"}),
        ("Actual \\ Predicted,1,0\n1,45,10\n0,5,40\n", {}),
        (",Predicted 1,Predicted 0\nActual 1,45,10\nActual 0,5,40\n", {}),
        (",pred_yes,pred_no\ntrue_yes,45,10\ntrue_no,5,40\n", {}),
        (",,Actual,\n,,yes,no\nPredicted,yes,45,5\n,no,10,40\n", {}),
        (",,Actual,\n,,1,0\nPredicted,1,45,5\n,0,10,40\n", {}),
        (",True,False\nTrue,45,10\nFalse,5,40\n", {"rows": "actual"}),
        (
            "| | Actual yes | Actual no |\n|---|---|---|\n| Predicted yes "
            "| 45 | 5 |\n| Predicted no | 10 | 40 |\n",
            {},
        ),
        (",a,b,c\na,45,10,\nb,5,30,-\nc,0,4,6\n", {"rows": "actual", "positive": "a"}),
    ],
)
def test_layouts(text, options, write):
    assert ff.matrix(write(text), **options).counts == CELLS


def test_tables_in_memory():
    actual, predicted = [1] * 55 + [0] * 45, [1] * 45 + [0] * 10 + [1] * 5 + [0] * 40
    crossed = pd.crosstab(pd.Series(predicted, name="y_pred"), pd.Series(actual, name="y_true"), margins=True)
    assert ff.matrix(crossed).counts == CELLS
    for table in ([[40, 5], [10, 45]], np.array([[40, 5], [10, 45]]), np.array([[40.0, 5], [10, 45]])):
        assert ff.matrix(table, rows="actual", classes=["no", "yes"]).counts == CELLS
        assert "counts" not in ff.matrix(table, rows="actual").to_dict()


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        (",yes,no\nyes,45,10\nno,5,40\n", {}, "rows="),
        (",Actual yes,Actual no\nyes,45,10\nno,5,40\n", {"rows": "actual"}, "own headings"),
        (",yes,no\nyes,45,10\nno,5,40\nTotal,50,51\n", {"rows": "actual"}, "not the sum"),
        (",yes,no\nyes,0.8,0.2\nno,0.1,0.9\n", {"rows": "actual"}, "whole number"),
        (",yes,no\nyes,45,-1\nno,5,40\n", {"rows": "actual"}, "negative"),
        (",a,b,c\na,1,2,3\nb,4,x,6\nc,7,8,9\n", {"rows": "actual"}, "count"),
        (",a,b\na,1,2\nb,4,5\nc,x,y\n", {"rows": "actual"}, "count"),
        (",a,b\na,1,2\n\n,a,b\na,3,4\n", {"rows": "actual"}, "count"),
        ("1,2,3\n4,5,6\n", {"rows": "actual"}, "2 rows and 3 columns"),
        ("1,2\n3\n", {"rows": "actual"}, "count"),
        ("45,10,55\n5,40,45\n50,50,100\n", {"rows": "actual"}, "sums"),
        (",a,b\nc,1,2\nd,3,4\n", {"rows": "actual"}, "coded differently"),
        ("0,0\n0,0\n", {"rows": "actual"}, "no cases"),
    ],
)
def test_refusals(text, options, says, write):
    with pytest.raises(ff.InputError, match=says):
        ff.matrix(write(text), **options)
