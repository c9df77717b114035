"""Encodings, packed files and files that are no table."""

import bz2
import errno
import gzip
import io
import lzma
import pickle
import random
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import fourfold as ff
from fourfold.web.uploads.limits import Limits, refuse_swollen

CLEAN = b"actual,predicted\nyes,yes\nyes,no\nno,no\nno,no\n"
CELLS = (1, 0, 1, 2)


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


PACKINGS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda content: zipped({"run/": "", "run/a.csv": content, "__MACOSX/run/._a.csv": "\0"}),
}


@pytest.mark.parametrize(
    ("encoding", "ill", "well"),
    [
        ("cp1252", "bénin", "malin"),
        ("cp1252", "groß", "klein"),
        ("cp1251", "болен", "здоров"),
        ("cp932", "陽性です", "陰性です"),
        ("utf-8", "é", "è"),
        ("utf-8-sig", "é", "è"),
        ("utf-16", "é", "è"),
        ("utf-16-le", "ill", "well"),
    ],
)
def test_the_encoding_needs_no_option(encoding, ill, well, write):
    text = CLEAN.decode().replace("yes", ill).replace("no", well)
    assert ff.evaluate(data=write(text.encode(encoding)), positive=ill).counts == CELLS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("offset", [2**20 - 1, 2**20, 3_000_000])
def test_a_first_accent_far_down_is_read(encoding, offset, write):
    rows = (offset - 100) // 8
    start = ("note,actual,predicted\n" + ",ok,ok \n" * rows).ljust(offset - 2, "x")
    path = write((start + ",bénin,bénin\n,bénin,ok\n").encode(encoding))
    assert ff.evaluate(data=path, positive="bénin").counts == (1, 0, 1, rows)


def test_a_named_encoding_wins(write):
    path = write("actual,predicted\né,é\nb,é\n".encode("mac_roman"))
    assert ff.evaluate(data=path, encoding="mac_roman", positive="é").counts == (1, 1, 0, 0)
    with pytest.raises(ff.InputError, match="not utf-8"):
        ff.evaluate(data=path, encoding="utf-8")


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\b\6",
        pickle.dumps({"actual": [1, 0], "predicted": [1, 1]}),
        random.Random(0).randbytes(5000),
        zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    ],
    ids=["picture", "pickle", "noise", "document"],
)
def test_another_binary_file_is_not_a_table(content, encoding, write):
    with pytest.raises(ff.InputError, match="not a table") as refusal:
        ff.evaluate(data=write(content), encoding=encoding)
    assert "encoding" not in str(refusal.value)


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_file_is_read_and_no_flipped_bit_changes_its_figures(packing, write):
    rng = random.Random(1)
    rows = [rng.choice(["1,1\n", "1,0\n", "0,1\n", "0,0\n"]) for _ in range(400)]
    expected = tuple(rows.count(row) for row in ["1,1\n", "0,1\n", "1,0\n", "0,0\n"])
    packed = PACKINGS[packing](("actual,predicted\n" + "".join(rows)).encode())
    assert ff.evaluate(data=write(packed)).counts == expected
    for _ in range(40):
        faulty = bytearray(packed)
        faulty[rng.randrange(len(faulty))] ^= 1 << rng.randrange(8)
        with suppress(ff.InputError):
            assert ff.evaluate(data=write(bytes(faulty))).counts == expected


def test_a_zip_of_several_files_names_them(write):
    with pytest.raises(ff.InputError, match=r'"a.csv" and "b.csv". Unzip'):
        ff.evaluate(data=write(zipped({"a.csv": CLEAN, "b.csv": CLEAN})))


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("inner", ["text", "workbook"])
def test_the_page_limits_what_any_packing_unpacks_to(packing, inner, write):
    content = CLEAN * 50_000 if inner == "text" else zipped({"xl/workbook.xml": CLEAN * 50_000})
    path = write(PACKINGS[packing](content))
    refuse_swollen(path, Limits(always_unpacked=3 * 10**6, ratio=1))
    with pytest.raises(ff.InputError, match="unpacks to more than 2 MB"):
        refuse_swollen(path, Limits(always_unpacked=2 * 10**6, ratio=1))


def test_a_full_temporary_folder_is_not_blamed_on_the_input(write, monkeypatch):
    path, really_open = write(gzip.compress(CLEAN)), Path.open

    def open_on_a_full_disk(path, mode="r", **options):
        if "w" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return really_open(path, mode, **options)

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    with pytest.raises(ff.InputError, match=r"^Cannot write to the temporary folder: No space.*TMPDIR"):
        ff.evaluate(data=path)


def test_nor_is_a_missing_one(write, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(ff.InputError, match=r"^Cannot write to the temporary folder"):
        ff.evaluate(data=write(CLEAN))


def test_colour_codes_in_a_cell_do_not_make_a_file_binary(write):
    assert ff.evaluate(data=write("said,actual,predicted\n\x1b[1mx\x1b[0m,1,1\nx,0,1\n")).counts == (
        1,
        1,
        0,
        0,
    )


def test_a_full_temporary_folder_is_named_when_duckdb_spills(write, monkeypatch):
    import duckdb

    def connect(**settings):
        raise duckdb.IOException('IO Error: Could not write file "spill/0.tmp": No space left on device')

    monkeypatch.setattr(duckdb, "connect", connect)
    with pytest.raises(ff.InputError, match=r"^Cannot write to the temporary folder: No space.*TMPDIR"):
        ff.evaluate(data=write("actual,predicted\n" + "a,a\nb,a\n" * 2000))
