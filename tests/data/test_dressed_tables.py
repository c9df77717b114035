"""A random table, dressed as people do, gives its own figures, or a question whose advice gives them."""

import csv
import gzip
import io
import random
from collections import Counter

import openpyxl
import pytest

import fourfold as ff

LABELS = [("yes", "no"), ("1", "0"), ("cat", "dog", "fox"), ("not detected", "detected"), ("bénin", "malin")]
NAMES = [("actual", "predicted"), ("y_true", "y_pred"), ("Reference", "Prediction"), ("Biopsy", "Scan")]
TITLES = [["Screening study"], ["Run 4, day 2"], [], ["Operator:", "AB"], ["# exported, then checked"]]
TEXTS = ["fine", 'a 5" nail', "one, two", "first\nsecond", "a; b", "x | y", "Total protein"]


class Dressed:
    """`lines` are the file's, and `data` the places among them of the rows."""

    def __init__(self, rng, is_measured):
        self.rng, self.is_measured = rng, is_measured
        size = rng.choice([12, 40, 1500])
        self.delimiter = rng.choice([",", ",", ";", "\t", "|", "sheet"])
        self.pairs = self._readings(size) if is_measured else self._labels(size)
        self.names = ("true", "measured") if is_measured else rng.choice(NAMES)
        self.extra = [each for each in ("index", "id", "text") if rng.random() < 0.4]
        self.header = self._line(self.names, index="", id="id", text="remark")
        rows = [
            self._line(map(self._written, pair), index=place, id=f"S{place}", text=rng.choice(TEXTS))
            for place, pair in enumerate(self.pairs)
        ]
        self.has_header = self._chance(0.9) or bool(self.extra)
        self.lines = self._dressed(rows)
        kept = set(map(id, rows))
        self.data = {place for place, line in enumerate(self.lines) if id(line) in kept}

    def _chance(self, share):
        return self.rng.random() < share

    def _labels(self, size):
        labels = self.rng.choice(LABELS)
        pairs = [(self.rng.choice(labels), self.rng.choice(labels)) for _ in range(size)]
        pairs += [(label, label) for label in labels * 2]
        self.rng.shuffle(pairs)
        return pairs

    def _readings(self, size):
        truths = [self.rng.randrange(100, 9000) / 100 for _ in range(size)]
        return [(true, round(true + self.rng.randrange(-90, 90) / 100, 2)) for true in truths]

    def _written(self, value):
        if self.delimiter == "sheet" or isinstance(value, str):
            return value
        return f"{value:.2f}".replace(".", "," if self.delimiter == ";" else ".")

    def _line(self, pair, **others):
        return [*(others.get(each, "") for each in self.extra), *pair]

    def _dressed(self, rows):
        lines = list(rows)
        for clutter in ([], [""] * len(self.header), self.header if self.has_header else []):
            if self._chance(0.2):
                lines.insert(self.rng.randrange(1, len(lines)), list(clutter))
        if self.has_header and self._chance(0.2):
            lines.insert(0, self._line(["mg/L", "mg/L"] if self.is_measured else ["(result)", "(result)"]))
        if self._chance(0.25):
            lines.append(self._total())
        if self._chance(0.2):
            lines += [[], ["Checked by the second reader"]]
        lines += [[]] * self.rng.choice([0, 0, 2])
        if not self.has_header:
            return lines
        return [*self.rng.sample(TITLES, self.rng.choice([0, 0, 1, 3])), self.header, *lines]

    def _total(self):
        if self.is_measured:
            sums = [self._written(round(sum(column), 2)) for column in zip(*self.pairs, strict=True)]
        else:
            sums = [len(self.pairs)] * 2
        return self._line(sums, **dict.fromkeys(self.extra[:1], "Total"))

    def saved(self):
        """The file, and the number of each line's start."""
        if self.delimiter == "sheet":
            book = openpyxl.Workbook()
            book.active.append(["About this study"])
            sheet = book.create_sheet("Data")
            for line in self.lines:
                sheet.append(line)
            book.save(saved := io.BytesIO())
            return saved.getvalue(), range(1, len(self.lines) + 1)
        text, starts = io.StringIO(), [1]
        quoting = self.rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        ending = self.rng.choice(["\n", "\r\n"])
        writer = csv.writer(text, delimiter=self.delimiter, quoting=quoting, lineterminator=ending)
        for line in self.lines:
            writer.writerow(line)
            starts.append(starts[-1] + 1 + "".join(map(str, line)).count("\n"))
        content = text.getvalue().encode(self.rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
        return gzip.compress(content) if self._chance(0.2) else content, starts[:-1]


def answered(table, path):
    """The report, once each question is answered as someone who knows the file would answer it."""
    roles = ("true", "measured") if table.is_measured else ("actual", "predicted")
    options = {}
    for _ in range(5):
        try:
            return (ff.measure if table.is_measured else ff.evaluate)(data=path, **options), options
        except ff.InputError as question:
            assert question.choices, question
            if question.field in roles:
                names = table.names if table.has_header else ("1", "2")
                options.update(zip(roles, names, strict=True))
            else:
                options.update(question.choices[0].options)
    raise AssertionError(f"The advice leads nowhere: {options}")


@pytest.mark.parametrize("seed", range(75))
def test_a_dressed_table_gives_its_figures_and_accounts_for_every_line(seed, write):
    table = Dressed(random.Random(seed), is_measured=seed % 3 == 0)
    content, starts = table.saved()
    data_lines = {starts[place] for place in table.data}
    report, options = answered(table, write(content))
    found = report.to_dict()

    assert found["total"] == len(table.pairs)
    if table.is_measured:
        errors = [abs(measured - true) for true, measured in table.pairs]
        assert found["metrics"]["absolute_error"]["value"] == pytest.approx(sum(errors) / len(errors))
    else:
        right = Counter(actual == predicted for actual, predicted in table.pairs)[True]
        assert found["metrics"]["accuracy"]["value"] == pytest.approx(right / len(table.pairs))

    [read] = found["read"]
    others = [each["line"] for each in read["skipped"]] + [read["header_line"]] * table.has_header
    assert read["rows"] == len(data_lines)
    expected = set(starts) - data_lines
    if table.delimiter == "sheet":  # A sheet ends at its last value.
        last = max(place for place, line in enumerate(table.lines, 1) if any(map(str, line)))
        expected = {number for number in expected if number <= last}
    assert sorted(others) == sorted(expected)
    if len(table.lines) == len(table.pairs) + 1 and table.has_header and "Scan" not in table.names:
        assert not options
