"""A user's Matplotlib settings and a report's charts leave each other alone."""

from io import BytesIO

import matplotlib
import pytest

import fourfold as ff

SETTINGS = {
    "text.usetex": True,
    "axes.formatter.use_mathtext": True,
    "axes.unicode_minus": False,
    "axes.grid": True,
    "axes.facecolor": "black",
    "font.family": ["serif"],
    "font.size": 30,
    "lines.linewidth": 9,
    "savefig.bbox": "tight",
    "savefig.facecolor": "red",
    "svg.image_inline": False,
}


@pytest.mark.parametrize(
    "make",
    [
        lambda: ff.counts(tp=45, fp=5, fn=10, tn=40),
        lambda: ff.measure([9.6, 10.3, 19.2, 31], [10, 10, 20, 30]),
    ],
)
def test_settings_change_no_chart_and_are_left_as_they_were(make, tmp_path):
    def drawn():
        figure = make().plot(tmp_path / "charts.png")
        figure.savefig(BytesIO(), dpi=20)
        return make().render("html"), (tmp_path / "charts.png").read_bytes()

    expected = drawn()
    with matplotlib.rc_context(SETTINGS):
        before = matplotlib.rcParams.copy()
        assert drawn() == expected
        assert dict.items(matplotlib.rcParams) == dict.items(before)
