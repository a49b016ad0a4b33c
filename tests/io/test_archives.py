"""Compressed files and Excel's workbooks, which are archives too."""

import bz2
import gzip
import io
import lzma
import pickle
import tracemalloc
import zipfile

import openpyxl
import pytest

import mnc

EDGES = b"source,target\n007,NA\nNA,7\n"


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, lambda content: zipped({"e.csv": content})]


def workbook(edit=None, **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(out)
    return out.getvalue()


def edited(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    return zipped(members | {sheet: change(members[sheet])})


@pytest.mark.parametrize("pack", PACKERS)
def test_a_compressed_file_is_read_whole_or_not_at_all(read, pack):
    assert read(pack(EDGES)).vs["name"] == ["007", "NA", "7"]
    with pytest.raises(mnc.InputError, match="cut off"):
        read(pack(EDGES)[:-9])


def test_a_zip_with_a_damaged_name_or_offset(read):
    whole = zipped({"é.csv": EDGES})
    for content in (whole.replace("é".encode(), b"\xf7\xf7"), whole[:40] + whole[44:]):
        with pytest.raises(mnc.InputError, match="damaged"):
            read(content)


@pytest.mark.parametrize("kind", ["gzip", "zip", "workbook"])
def test_a_small_archive_cannot_fill_the_memory(read, kind):
    rows = b"a b\n" * 10**7
    bomb = {
        "gzip": lambda: gzip.compress(rows) * 20,
        "zip": lambda: zipped({"e": rows}),
        "workbook": lambda: edited(workbook(Edges=[["a", "b"]]), lambda _: rows),
    }[kind]()
    tracemalloc.start()
    try:
        with pytest.raises(mnc.InputError, match="limit"):
            read(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10**8
    finally:
        tracemalloc.stop()


def test_a_workbook_with_a_title_a_node_sheet_and_notes(read):
    def keep_zeros(book):
        book["Ties"]["B5"].number_format = "000"

    ties = [["Who works with whom"], [], [None, "From", "To", "Weight"]]
    ties += [[None, 7, "NA", 1.5], [None, 7, True, "2"], [], [None, 7.5, "007", 1]]
    nodes = [["Id", "Age"], ["alone", 30], [7, 41.5]]
    g = read(workbook(keep_zeros, Notes=[["Made in", "May"]], Nodes=nodes, Ties=ties))
    assert g.vs["name"] == ["alone", "7", "NA", "007", "TRUE", "7.5"]
    assert (g.degree(), g.es["weight"]) == ([0, 1, 1, 2, 1, 1], [1.5, 2, 1])
    assert g.vs["Age"][:2] == [30, 41.5]
    assert "'Ties', not 'Notes' (else pass sheet=)" in g["said"]


def test_a_workbook_as_the_node_table_gives_its_sheet_of_nodes(read):
    ties = [["from", "to"], ["a", "b"], ["b", "c"], ["c", "a"]]
    content = workbook(Answers=ties, Pupils=[["who", "age"], ["a", 9], ["b", 10], ["c", 11]])
    assert read(content, nodes=content).vs["age"] == [9, 10, 11]


def test_another_sheet_can_be_chosen(read):
    content = workbook(May=[["a", "b"]], June=[["c", "d"]])
    assert read(content).vs["name"] == ["a", "b"]
    assert read(content, sheet="June").vs["name"] == ["c", "d"]
    with pytest.raises(mnc.InputError, match="Did you mean 'June'"):
        read(content, sheet="Jun")


def test_wrong_dimensions_hide_no_row(read):
    content = workbook(Edges=[["a", "b"], ["b", "c"]])
    assert read(edited(content, lambda xml: xml.replace(b"A1:B2", b"A1"))).ecount() == 2


ENTITY = b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (workbook(), "empty"),
        (workbook(Edges=[["from", "to", "weight"], [], ["a", "b", "heavy"]]), "row 3.*'heavy'"),
        (edited(workbook(E=[["a", "b"]]), lambda xml: xml[:-30]), "damaged"),
        (edited(workbook(E=[["a", "b"]]), lambda x: x.replace(b"<worksheet", ENTITY)), "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (zipped({"edges.csv": EDGES, "nodes.csv": b"id"}), "edges.csv, nodes.csv. Unpack"),
        (zipped({"content.xml": b"", "mimetype": b""}), "OpenDocument"),
        (gzip.compress(pickle.dumps([1])), "pickle"),
        (gzip.compress(b""), "empty"),
        (b"a,b\nc,\0\0", "line 2.*not plain text"),
        (b"a,b\n" + b"x," * 9000 + b"\n" + b"a,b\n" * 9000, "line 2.*far more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_or_a_broken_one(read, content, words):
    with pytest.raises(mnc.InputError, match=f"^edges.txt.*{words}"):
        read(content)
