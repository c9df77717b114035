"""Reads a printed worksheet and works it out by hand. It imports nothing from fourfold."""

import re
from fractions import Fraction

COUNTS = {"(FP)": "fp", "(FN)": "fn", "(TN)": "tn", "wrong predictions": "wrong"}


def questions_in(paper):
    """Each question's text before its first part, and the text of each part, on one line."""
    for text in re.split(r"Question \d+ \(\d+ marks\)", " ".join(paper.split()))[1:]:
        story, *parts = re.split(r"\([a-d]\) ", text)
        yield story, parts


def numbers_in(text):
    return [Fraction(each.replace(",", "")) for each in re.findall(r"\d(?:[\d,.]*\d)?", text)]


def cells_in(story):
    stated = numbers_in(story)
    if "sensitivity of" in story:
        total, prevalence, sensitivity, specificity = stated
        positives = total * prevalence / 100
        tp, fp = positives * sensitivity / 100, (total - positives) * (100 - specificity) / 100
    elif "in all" in story:
        total, positives, flagged, tp = stated
        fp = flagged - tp
    elif "In fact" in story:
        total, positives, tp, fp = stated
    else:
        total, tp, fp, fn, tn = stated
        assert tp + fp + fn + tn == total
        positives = tp + fn
    return tp, fp, positives - tp, total - positives - fp


def from_cells(tp, fp, fn, tn):
    total = tp + fp + fn + tn
    return {
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
        "wrong": fp + fn,
        "accuracy": (tp + tn) / total,
        "error rate": (fp + fn) / total,
        "sensitivity": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "precision": tp / (tp + fp),
        "NPV": tn / (tn + fn),
    }


def from_reading(measured, true):
    """Percentages are shares of 1 here."""
    gap = abs(measured - true)
    return {"absolute error": gap, "percent error": gap / true, "percent accuracy": 1 - gap / true}


def is_a_reading(story):
    return len(numbers_in(story)) == 2


def figures_in(story):
    return from_reading(*numbers_in(story)) if is_a_reading(story) else from_cells(*cells_in(story))


def asked_in(part):
    """The name of the figure that a part asks for, or None if it offers a choice."""
    if found := re.match(r"Work out the ([a-z ]+)\.", part):
        return found[1]
    return next((name for words, name in COUNTS.items() if words in part), None)


def choice_for(story):
    tp, fp, fn, tn = cells_in(story)
    smaller, larger = sorted([tp + fn, fp + tn])
    objections = ["B"] * (larger >= 4 * smaller) + ["C"] * ("equally annoying" not in story)
    assert larger >= 4 * smaller or larger <= Fraction(5, 4) * smaller, "The sizes are open to argument."
    assert len(objections) < 2, "Two answers are right."
    return objections[0] if objections else "A"


def slips_for(story, asked):
    """Each wrong way to work out `asked`: the value it gives, and words that should be in the reply."""
    figures = figures_in(story)
    if is_a_reading(story):
        measured, true = numbers_in(story)
        if asked == "absolute error":
            return [(measured - true, "That is the error,")]
        other = "percent error" if asked == "percent accuracy" else "percent accuracy"
        return [(figures[other], f"That is the {other}"), (from_reading(true, measured)[asked], "true value")]
    tp, fp, fn, tn = cells_in(story)
    swapped = from_cells(tp, fn, fp, tn)[asked]
    if asked in COUNTS.values():
        return [(swapped, "FP and FN are swapped"), (tp, "That is TP.")]
    twin = {"precision": "sensitivity", "sensitivity": "precision", "specificity": "NPV"}.get(asked)
    if twin:
        found = [(swapped, f"That is the {twin}, which is what you get when FP and FN are swapped")]
    elif asked == "accuracy":
        found = [(tp / (tp + fp + fn + tn), "TP alone"), (figures["error rate"], "That is the error rate")]
    else:
        found = []
    if asked == "accuracy" and "sensitivity of" in story:
        found.append(((figures["sensitivity"] + figures["specificity"]) / 2, "plain mean"))
    others = ("accuracy", "sensitivity", "specificity", "precision")
    return found + [(figures[name], f"the {name}") for name in others if name != asked]
