"""The reader's rules, each on tables of the kinds that tempt a guess. statsmodels on the clean table is the oracle."""

import contextlib
import datetime
import itertools
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyreadstat
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab import InputError, diagnose


def table(rows=14, seed=3):
    random = np.random.default_rng(seed)
    a = random.normal(50, 9, rows).round(1)
    b = (a / 3 + random.normal(0, 1, rows)).round(2)
    return pd.DataFrame({"a": a, "b": b, "y": (a + 2 * b + random.normal(0, 3, rows)).round(1)})


DATA = table()
CSV = DATA.to_csv(index=False)
ROWS = [list(DATA), *DATA.to_numpy().tolist()]


def assert_is_the_fit_of(found, data=DATA):
    fit = sm.OLS(data.y, sm.add_constant(data.drop(columns="y").astype(float))).fit()
    assert list(found.coefficients.values()) == pytest.approx(fit.params.tolist(), rel=1e-8)
    assert found.rows_used == len(data)


def ways_of(call):
    with pytest.raises(InputError) as asked:
        call()
    fault = asked.value.faults[0]
    return fault, {(way.option, way.value) for way in fault.ways}


# 1. A typed value stays typed.


def test_a_workbook_s_numbers_never_pass_through_text(workbook):
    data = DATA.assign(a=DATA.a / 10 + 0.008)
    rows = [[*data, "note"], *([*row, "3,5"] for row in data.to_numpy().tolist())]
    assert_is_the_fit_of(diagnose(workbook(data=rows), "y", ["a", "b"], decimal="comma"), data)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_frames_keep_booleans_durations_and_gaps(kind):
    data = DATA.assign(flag=DATA.b % 1 > 0.5, wait=np.arange(14) ** 2 % 17 * 90.0)
    typed = data.assign(wait=pd.to_timedelta(data.wait, unit="s"), b=data.b.where(data.index != 2))
    found = diagnose(kind(typed), "y")
    assert_is_the_fit_of(found, data.drop(2))
    assert found.dropped_rows == [2]


@pytest.mark.parametrize("kind", ["Float64", "Int64", "boolean", "float64[pyarrow]", "int64[pyarrow]", "object"])
def test_pandas_types_with_gaps_are_numbers(kind):
    data = DATA.assign(b=np.arange(14) % 3 // 2)
    typed = data.assign(b=data.b.astype(kind).where(data.index != 2))
    assert_is_the_fit_of(diagnose(typed, "y"), data.drop(2))


def test_a_workbook_keeps_booleans_and_durations(workbook):
    data = DATA.assign(flag=DATA.b % 1 > 0.5, wait=np.arange(14) ** 2 % 17 * 9000.0)
    rows = [[a, b, y, bool(flag), datetime.timedelta(seconds=wait)] for a, b, y, flag, wait in data.to_numpy().tolist()]
    assert_is_the_fit_of(diagnose(workbook(data=[list(data), *rows]), "y"), data)


def test_a_declared_category_keeps_its_levels_and_their_order():
    doses = (["none", "NA", "10"] * 5)[:14]
    in_pandas = DATA.assign(dose=pd.Categorical(doses, ["none", "unused", "NA", "10"]))
    in_polars = pl.from_pandas(DATA).with_columns(dose=pl.Series(doses, dtype=pl.Enum(["none", "NA", "10"])))
    for frame in (in_pandas, in_polars, pa.Table.from_pandas(in_pandas)):
        assert list(diagnose(frame, "y", ["dose"]).coefficients) == ["(Intercept)", "dose[NA]", "dose[10]"]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.from_pandas])
@pytest.mark.parametrize("seed", range(5))
def test_float32_is_known_to_seven_digits(kind, seed):
    data = pd.DataFrame(np.random.default_rng(seed).normal(5, 2, (30, 4)), columns=list("aczy")).astype("float32")
    assert diagnose(kind(data.assign(total=data.a + data.c)), "y").equations == ["total = a + c"]
    assert diagnose(kind(data.assign(z=data.a + np.float32(1e-4) * data.z)), "y").rank == 4


@pytest.mark.parametrize(("write", "ending"), [(pyreadstat.write_dta, "dta"), (pyreadstat.write_sav, "sav")])
def test_stata_and_spss_files_open_with_their_labels(write, ending, tmp_path, monkeypatch):
    data, path = DATA.assign(g=np.arange(14) % 2 + 1), tmp_path / f"t.{ending}"
    write(data, path, variable_value_labels={"g": {1: "treated", 2: "control"}})
    found = diagnose(path, "y")
    assert_is_the_fit_of(found, data.assign(g=data.g - 1))
    assert "g[control]" in found.coefficients
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(InputError, match="stata-spss"):
        diagnose(path, "y")


# 2. An unused column changes nothing.

ODD_CELLS = [
    "1,2",
    "1,150",
    "3,5",
    "1.250",
    "2.5",
    "",
    "NA",
    "Total",
    "Mean",
    "a b",
    "x;y",
    "-999",
    "1A",
    "12%",
    "2020",
]
SPELLINGS = {
    "thousands": lambda value: f"{value * 20:,.0f}",
    "points": str,
    "commas": lambda value: str(value).replace(".", ","),
    "undecided": lambda value: f"{value / 10:.3f}",
}


@given(
    st.lists(st.sampled_from(ODD_CELLS), min_size=1, max_size=14),
    st.sampled_from(list(SPELLINGS)),
    st.sampled_from(",;\t"),
    st.integers(0, 3),
)
def test_an_unused_column_changes_nothing(tmp_path_factory, cells, spelling, separator, place):
    def outcome(data):
        data.to_csv(path := tmp_path_factory.getbasetemp() / "unused.csv", sep=separator, index=False)
        try:
            return diagnose(path, "y", ["a", "b"]).coefficients
        except InputError as error:
            return str(error)

    alone = DATA.round().astype(int).assign(a=DATA.a.map(SPELLINGS[spelling]))
    beside = alone.copy()
    beside.insert(place, "other", (cells * 14)[:14])
    assert outcome(beside) == outcome(alone)


@pytest.mark.parametrize("cell", [[1, 2], {"p": 1}, 1j])
def test_an_unused_column_of_a_frame_may_hold_anything(cell):
    assert_is_the_fit_of(diagnose(DATA.assign(other=[cell] * 14), "y", ["a", "b"]))


# 3. No row goes on its label or on coincidence.


@pytest.mark.parametrize("label", ["Total", "Average", "Mean", "Sum", "N", "Summe", "All"])
@pytest.mark.parametrize("seed", range(8))
def test_a_row_is_data_whatever_it_is_called(read, label, seed):
    data = table(seed=seed)
    named = data.assign(firm=[*(f"firm {index}" for index in range(13)), label])
    assert_is_the_fit_of(read(named.to_csv(index=False)), data)


def test_no_random_table_loses_a_row_in_silence(read):
    random, asked = np.random.default_rng(1), 0
    for _ in range(400):
        rows, columns = random.integers(4, 25), random.integers(2, 5)
        values = random.poisson(random.choice([1, 3, 20, 300], columns), (rows, columns)) / random.choice([1, 10])
        try:
            found = read(pd.DataFrame(values, columns=list("yabc")[:columns]).to_csv(index=False))
            assert found.rows_used == rows
        except InputError:
            asked += 1
    assert asked <= 4


STATISTICS = {
    "mean": {"Mittelwert": "mean"},
    "total": {"合計": "sum"},
    "mean and SD": {"Mean": "mean", "S.D.": "std"},
    "many": {"n": "count", "moyenne": "mean", "écart": "std", "min": "min", "médiane": "median", "max": "max"},
}


@pytest.mark.parametrize("kind", STATISTICS)
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("decimals", [2, 12])
@pytest.mark.parametrize("labels", ["names", "numbers", "none"])
def test_statistics_are_known_by_arithmetic(read, kind, gap, decimals, labels):
    below = DATA.agg(list(STATISTICS[kind].values())).round(decimals).set_axis(list(STATISTICS[kind]))
    data = DATA.set_axis([f"case {row}" if labels == "names" else row + 1 for row in range(14)]).rename_axis("id")
    has_labels = labels != "none"
    found = read(data.to_csv(index=has_labels) + gap + below.to_csv(header=False, index=has_labels), "y", ["a", "b"])
    assert_is_the_fit_of(found)
    assert found.rows_skipped == len(below)


def test_a_total_is_no_data_at_the_top_or_in_a_frame(read):
    total = DATA.sum().to_frame("Total").T.round(2)
    assert_is_the_fit_of(read(pd.concat([total, DATA]).to_csv(index=False)))
    found = diagnose(pd.concat([DATA, total]), "y")
    assert_is_the_fit_of(found)
    assert found.skipped_rows == ["Total"]


def test_each_group_s_mean_is_skipped(read):
    groups = [DATA[:5].assign(g="A"), DATA[5:9].assign(g="B"), DATA[9:].assign(g="C")]
    parts = [
        part for group in groups for part in (group, group[list(DATA)].mean().round(3).to_frame().T.assign(g="Mean"))
    ]
    assert_is_the_fit_of(read(pd.concat(parts).to_csv(index=False), "y", ["a", "b"]))


@pytest.mark.parametrize("statistics", [["min", "max"], ["median"], ["mean", "std", "skew"]])
def test_rows_that_data_could_equal_are_asked_about(read, statistics):
    content = CSV + DATA.agg(statistics).round(3).to_csv(header=False, index=False)
    assert ways_of(lambda: read(content))[1] >= {("last_row", "15")}


def test_a_whole_description_below_the_table_is_asked_about(read):
    assert ("last_row", "15") in ways_of(lambda: read(CSV + DATA.describe().to_csv(header=False, index=False)))[1]


def test_an_experiment_s_centre_point_is_never_dropped_in_silence(read):
    runs = [*itertools.product([100, 900], repeat=4), (500,) * 4]
    data = pd.DataFrame(runs, columns=list("abcd")).assign(y=table(17).y)
    assert ("last_row", "18") in ways_of(lambda: read(data.to_csv(index=False)))[1]
    assert_is_the_fit_of(read(data.to_csv(index=False), last_row=18), data)


@pytest.mark.parametrize("row", [",100,50,150", "-,cm,1,s"])
def test_an_odd_row_under_the_header_is_asked_about(read, row):
    content = DATA.rename_axis("ID").to_csv().replace("\n", f"\n{row}\n", 1)
    assert ("first_row", "3") in ways_of(lambda: read(content))[1]
    assert_is_the_fit_of(read(content, first_row=3))


# 4. Where a file can be read two ways, the lab asks.


@pytest.mark.parametrize("code", ["-999", "999", "-99", "9999", "-9999.0", "999.9", "888", "-999.25"])
def test_a_likely_code_is_asked_about_and_either_answer_holds(read, code):
    content = f"{CSV}{code},17,84\n"
    fault, ways = ways_of(lambda: read(content))
    assert (fault.place.endswith("row 16, column 'a'"), ways) == (
        True,
        {("missing", code.removesuffix(".0")), ("numeric", "a")},
    )
    assert_is_the_fit_of(read(content, missing=float(code)))
    assert read(content, numeric=["a"]).rows_used == read(content, "y", ["b"]).rows_used == 15


def test_the_response_is_never_offered_as_categories(read):
    assert ways_of(lambda: read(CSV.replace("\n", "\n50,17,oops\n", 1)))[1] == {("first_row", "3"), ("missing", "oops")}


def test_999_among_prices_is_a_price(read):
    data = DATA.assign(a=[*(DATA.a[:13] * 20).round(), 999])
    assert_is_the_fit_of(read(data.to_csv(index=False)), data)


@pytest.mark.parametrize("column", ["a", "b", "y"])
@pytest.mark.parametrize("row", [0, 5, 13])
def test_a_gap_in_aligned_text_never_shifts_the_cells(read, row, column):
    data = DATA.assign(**{column: DATA[column].where(DATA.index != row)})
    content = data.to_string(index=False, na_rep="")
    fault, ways = ways_of(lambda: read(content))
    assert (fault.place.endswith(f"row {row + 2}"), ways) == (True, {("separator", "aligned")})
    assert_is_the_fit_of(read(content, separator="aligned"), DATA.drop(row))


# 5. The user can overrule everything.


def test_header_row_and_last_row_overrule(read):
    assert_is_the_fit_of(read(f"p,q,y\n{CSV}1,2,3\n", header_row=2, last_row=16))
    assert read(CSV + DATA.mean().to_frame().T.to_csv(header=False, index=False), last_row=16).rows_used == 15
    assert_is_the_fit_of(read(DATA.to_csv(header=False, index=False), "column 3", header_row="none"))


def test_categories_are_exactly_as_typed(read):
    content = DATA.assign(g=(["NA", "1A", "01", "1.0", "1"] * 3)[:14]).to_csv(index=False)
    found = read(content, "y", ["g"], categorical=["g"], intercept=False)
    assert set(found.coefficients) == {"g[NA]", "g[1A]", "g[01]", "g[1.0]", "g[1]"}
    assert "g[NA]" not in read(content, "y", ["g"], categorical=["g"], missing=["NA"]).coefficients


# 6. Bytes become text in one call.


def test_an_assumed_encoding_is_named_and_can_be_changed(read):
    content = CSV.replace("a,", "długość,", 1).encode("cp1250")
    assert "1252 was assumed" in read(content).notes[0]
    assert "encoding" in read(content).notes[0]
    assert "długość" in read(content, encoding="cp1250").coefficients
    assert not any("assumed" in note for note in read(content.decode("cp1250")).notes)


# Ordinary course files.

SPACED = DATA.to_csv(index=False, sep=" ")
SUBSET = DATA.set_axis([f'"{row * 3 + 2}"' for row in range(14)]).to_csv(sep=" ", quoting=3, header=False)
COURSE_FILES = {
    "tabs and spaces": SPACED.replace(" ", "\t", 9).replace(" ", " \t", 5),
    "a row with Minitab's star": SPACED + "50 * 80\n",
    "NumPy's header": "# " + SPACED,
    "NumPy's header, with commas": "# " + CSV,
    "a hash with no space": "#" + SPACED,
    "comments above": "# Trial of 2019, plot 4\n# 14 rows\n" + SPACED,
    "write.table after subsetting": '"a" "b" "y"\n' + SUBSET,
    "a row of units": CSV.replace("\n", "\n(cm),m2,kg/ha\n", 1),
    "a title with a year": "Results,2019,\n" + CSV,
    "a title with a year, between spaces": "Exam results 2019\n" + SPACED,
    "a survey's extra rows": CSV.replace(
        "\n", '\nYour age?,"Hours, from 0 to 24",Score\n{"Id":"Q1"},{"Id":"Q2"},{}\n', 1
    ),
    "a header over the header": "Inputs,,Output\n" + CSV,
    "an ID": DATA.assign(StudentID=np.arange(14) ** 2 + 1001).to_csv(index=False),
    "a count of the rows": DATA.rename_axis("No.").to_csv(),
    "a rare comment": DATA.assign(comment=["late", *[""] * 12, "ill"]).to_csv(index=False),
    "a rare number as a comment": DATA.assign(remark=["see 4", *[""] * 12, "2"]).to_csv(index=False),
    "the same word in every row": DATA.assign(site="Leeds").to_csv(index=False),
    "a student number": DATA.assign(Matrikelnummer=np.arange(14) * 7919 % 1000 + 10**6).to_csv(index=False),
    "dates": DATA.assign(day=[f"2020-01-0{row % 3 + 1}" for row in range(14)]).to_csv(index=False),
}


@pytest.mark.parametrize("name", COURSE_FILES)
def test_an_ordinary_course_file_opens(read, name):
    found = read(COURSE_FILES[name])
    assert_is_the_fit_of(found)
    assert list(found.coefficients) == ["(Intercept)", "a", "b"]


def test_years_can_be_names_and_a_table_needs_no_header(read):
    assert_is_the_fit_of(read(CSV.replace("a,b,y", "2019,2020,2021"), "2021"))
    assert_is_the_fit_of(read(DATA.to_csv(header=False, index=False), "column 3"))
    by_year = DATA.assign(a=np.arange(1990, 2004))
    assert_is_the_fit_of(read(by_year.to_csv(header=False, index=False), "column 3"), by_year)


def test_a_hidden_sheet_is_not_chosen_unasked(workbook):
    assert_is_the_fit_of(diagnose(workbook(old=ROWS[:8], data=ROWS, hidden=["old"]), "y"))
    path = workbook(data=ROWS, about=[["Notes"]], hidden=["data"])
    assert ways_of(lambda: diagnose(path, "y"))[1] == {("sheet", "data")}


@pytest.mark.parametrize("row", [1, 7, 14])
def test_a_workbook_s_error_is_named(workbook, row):
    path = workbook(
        data=[[cells[0], "#DIV/0!", cells[2]] if index == row else cells for index, cells in enumerate(ROWS)]
    )
    with pytest.raises(InputError, match=rf"row {row + 1}, column 'b': '#DIV/0!'"):
        diagnose(path, "y")
    assert_is_the_fit_of(diagnose(path, "y", missing=["#DIV/0!"]), DATA.drop(row - 1))


def test_a_last_row_next_to_the_minimum_of_a_wide_range_is_data(tmp_path):
    rows = [(0.1, 0.3), (412.6, 411.9), (903.2, 904.0), (655.1, 654.4), (128.8, 129.5), (777.3, 776.1), (0.3, 0.5)]
    (tmp_path / "wide.csv").write_text(pd.DataFrame(rows, columns=["y", "x"]).to_csv(index=False))
    assert diagnose(tmp_path / "wide.csv", "y").rows_used == len(rows)


def test_no_row_of_twin_columns_is_skipped_by_coincidence(tmp_path):
    random, path, used = np.random.default_rng(0), tmp_path / "twins.csv", []
    for _ in range(400):
        x = random.choice(np.arange(0, 1001, 100), 12) + random.normal(0, 0.5, 12)
        path.write_text(pd.DataFrame({"y": x + random.normal(0, 0.5, 12), "x": x}).round(1).to_csv(index=False))
        with contextlib.suppress(InputError):
            used.append(diagnose(path, "y").rows_used)
    assert set(used) == {12}
    assert len(used) > 390
