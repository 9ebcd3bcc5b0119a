"""Files as people save them."""

import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab import InputError, diagnose

HEADER = ["y", "größe", "weight", "group"]
ROWS = [
    [f"{(row * row % 11) + 0.5}", f"{row * 1.25 - 3}", f"{1000 + row * 37 % 13}", "ab"[row % 3 > 0]]
    for row in range(60)
]


def lines(separator=",", change=lambda cell: cell, rows=ROWS, header=HEADER):
    return [separator.join(header), *(separator.join(map(change, row)) for row in rows)]


def total(rows):
    return "".join(f"{sum(float(row[column]) for row in rows)}," for column in range(3))


def comma(cell):
    return cell.replace(".", ",")


def text(*parts):
    return "\n".join(parts) + "\n"


CLEAN = text(*lines())
VARIANTS = {
    "semicolons and decimal commas": text(*lines(";", comma)),
    "semicolons and points": text(*lines(";")),
    "quoted decimal commas": text(*lines(",", lambda cell: f'"{comma(cell)}"')),
    "tabs": text(*lines("\t")),
    "tabs and decimal commas": text(*lines("\t", comma)),
    "spaces": text(*lines("  ")),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": text(*lines("\t")).encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "a title": text("My survey, spring 2020", "", *lines()),
    "a padded title": text("My survey;;;", ";;;", *lines(";", comma)),
    "a title over semicolons": text("Survey of heights, weights and groups", *lines(";", comma)),
    "Excel's separator line": text("sep=;", *lines(";", comma)),
    "a note below": text(*lines(), "Source: our own"),
    "a total below": text(*lines(), "Total," + total(ROWS).partition(",")[2]),
    "statistics below": text(
        *lines(), "", "Mean,33.9,1005.9,", "Std. Deviation,21.8,3.8,", "N,60,60,", "Source: our own"
    ),
    "an unlabelled total": text(*lines(), total(ROWS)),
    "subtotals": text(
        *lines(rows=ROWS[:9]), total(ROWS[:9]) + "Total A", *lines(rows=ROWS[9:])[1:], total(ROWS) + "All"
    ),
    "a row of units": text(lines()[0], "pts,cm,kg,", *lines()[1:]),
    "a note at the side": CLEAN.replace(",b\n", ",b,,check this\n", 1),
    "spaces around cells": text(*lines(" , ")),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "an unnamed index": text(
        *lines(rows=[[str(number), *row] for number, row in enumerate(ROWS)], header=["", *HEADER])
    ),
    "R's row names": text(*lines(rows=[[str(number), *row] for number, row in enumerate(ROWS, 1)])),
    "row labels": text(
        *lines(rows=[[f"case {number}", *row] for number, row in enumerate(ROWS)], header=["id", *HEADER])
    ),
    "a capital response": "Y" + CLEAN[1:],
    "a unit in every cell": text(*lines(change=lambda cell: f"{cell} kg" if cell.isdigit() else cell)),
    "true minus signs": CLEAN.replace("-", "−"),
    "thousands": text(*lines(";", lambda cell: f"1.{cell[1:]}" if cell.isdigit() else comma(cell))),
    **{
        f"missing as {word!r}": text(*lines(), f"1.5,{word},1000,a")
        for word in ("", "NA", "n/a", "NaN", "NULL", ".", "-", "#N/A", "None")
    },
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_gives_the_clean_file_s_result(read, variant):
    assert read(VARIANTS[variant]).coefficients == read(CLEAN).coefficients


@given(
    st.sampled_from([(";", ","), (";", "."), (",", "."), ("\t", ",")]),
    st.sampled_from(
        ["", "NA", " ", "nan", "n/a", "inf", "1e999", "1.5", "1.250", "1 200", "-999", "1_0", "0x1", "1e3", "+.5", "x"]
    ),
    st.integers(0, 3),
    st.sampled_from([0, 70, 119]),
)
def test_a_long_file_reads_in_bulk_as_it_does_cell_by_cell(tmp_path_factory, marks, odd_cell, column, row):
    """A quotation mark in the header turns the bulk reading off."""
    (separator, mark), path = marks, tmp_path_factory.getbasetemp() / "long.csv"
    rows = [[cell.replace(".", mark) for cell in cells] for cells in ROWS * 2]
    rows[row][column] = odd_cell

    def outcome(response):
        path.write_text(text(*lines(separator, rows=rows, header=[response, *HEADER[1:]])), encoding="utf-8")
        try:
            return diagnose(path, "y").to_dict()
        except InputError as error:
            return str(error)

    assert outcome("y") == outcome('"y"')


def test_what_is_left_out_is_said(read):
    assert "id is left out: its text only labels the rows." in read(VARIANTS["row labels"]).notes
    assert "1 row dropped for missing values, most in größe: 62." in read(VARIANTS["missing as 'NA'"]).notes


def test_an_accent_is_the_same_however_it_is_encoded(read):
    composed = CLEAN.replace(",b", ",é")
    assert read(composed.replace("é", "e\u0301", 1)).coefficients == read(composed).coefficients


def test_a_last_row_in_the_category_average_is_no_summary(read):
    assert read("grade,y\nGood,1\nAverage,2\nGood,4\nAverage,3\n").rows_used == 4
    assert read("name,x,y\nAda,1,1\nBo,2,3\nMax,4,4\n").rows_used == 3


@pytest.mark.parametrize(
    "ending",
    [
        "Minnesota,4,4\nTotal,7,8",
        "SE,4,4\nTotal,7,8",
        "Max,4,4\nMean,2.3,2.7",
        "Cy,4,4\nMin,1,1\nMax,4,4\nMean,2.3,2.7",
        "Cy,4,4\nN,3,3\nMean,2.3,2.7\nMax,4,4",
    ],
)
def test_three_rows_are_too_few_to_be_sure_of_their_statistics(read, ending):
    content = f"name,x,y\nAda,1,1\nBo,2,3\n{ending}\n"
    with pytest.raises(InputError, match=r"row 5: '\w+, \d.* may be data, or a statistic") as asked:
        read(content)
    way = asked.value.faults[0].ways[0]
    assert read(content, **{way.option: way.value}).rows_used == 3


def test_none_is_an_answer_in_a_category(read):
    assert "group[None]" in read(CLEAN.replace(",b", ",None")).coefficients


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text(*lines(), "1,oops,1000,a"), "row 62, column 'größe': 'oops' is not a finite number"),
        (text(*lines(), "1,inf,1000,a"), "row 62, column 'größe'"),
        (text(*lines(), "1,2,1000,A"), "row 62, column 'group'.*letter case"),
        (text(*lines(), "1,2,1000,a."), "row 62, column 'group': 'a' and 'a.'"),
        ("y,x\n1,a\0b\n" * 30, "not text"),
        (text(*lines(), "1,2,5,1000,a"), "row 62: .* it has 5 cells"),
        (text(*lines(), '1,2,1000,"a', "2,3,1000,b"), "quotation mark"),
        ("y;x\n1,234;2\n2,345;3\n3,111;5\n", "'1,234'.*decimal"),
        ("x\ty\n850\t2\n1.100\t5\n1.250\t6\n", "'1.100'.*decimal"),
        ("x,y\n12%,1\n0.15,2\n20%,4\n", "row 3, column 'x': '0.15'"),
        ("x,y\n$12,1\n$13,1\n€15,2\n20,4\n", "row 4, column 'x': '€15'"),
        ("y,x,x\n1,2,3\n", "two columns are named 'x'"),
        ("1,2\n3,4\n", "choose from column 1, column 2"),
        ("y,x\n", "no rows"),
        ("", "empty"),
        ("z,x\n1,2\n", "response = 'y': no such column"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d\x00\xff", "not text"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        ("y,x\n" + "1,2\n" * 100_001, "100,000 rows"),
        (b"y,x\n" + b"1" * 10_000_000, "10 MB"),
        (
            text(",".join(["y", *(f"x{index}" for index in range(100))]), "1," * 100 + "1"),
            "101 columns; the limit is 100",
        ),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_bad_or_ambiguous_file_names_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_user_can_settle_what_is_ambiguous(read):
    content = "y;x\n1,000;1\n2,000;2\n3,000;3\n"
    assert read(content, decimal="comma").coefficients["x"] == 1
    assert read(content, decimal="point", separator="semicolon").coefficients["x"] == 1000


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


TABLE = [["A title"], [], HEADER, *([*map(float, row[:3]), row[3]] for row in ROWS)]


def test_a_workbook_s_table_is_found_among_its_sheets(read, tmp_path):
    path = save_workbook(tmp_path / "t.xlsx", about=[["Notes"]], other=[["p", "q"], [1, 2], [3, 4]], data=TABLE)
    assert diagnose(path, "y").coefficients == read(CLEAN).coefficients


def test_two_fitting_sheets_need_a_choice(tmp_path):
    path = save_workbook(tmp_path / "t.xlsx", spring=TABLE, autumn=TABLE[:30])
    with pytest.raises(InputError, match="'spring' and 'autumn'"):
        diagnose(path, "y")
    assert diagnose(path, "y", sheet="Autumn").rows_used == 27


def test_a_small_workbook_that_is_huge_inside_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(sparse := tmp_path / "sparse.xlsx")
    with pytest.raises(InputError, match="1,048,576 rows by 16,384 columns"):
        diagnose(sparse, "y")
    with zipfile.ZipFile(packed := tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 101_000_000)
    with pytest.raises(InputError, match="unpacks to more than 100 MB"):
        diagnose(packed, "y")
