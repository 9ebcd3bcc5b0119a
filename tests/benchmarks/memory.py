"""Peak memory of the data view on the costliest tables within the limits, each in a process of its own."""

import io
import multiprocessing
import re
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from collinearity_lab import InputError
from collinearity_lab import run as run_view
from collinearity_lab.files import File
from tests.benchmarks.measure import heading, line, verdict


def table(rows, columns, seed=1, tiny=None, digits="%.17g", largest=None):
    values = np.random.default_rng(seed).normal(size=(rows, columns + 1))
    if largest:
        values = (values * 1000 % largest).round()
    if tiny:
        values[0] = tiny
    frame = pd.DataFrame(values, columns=["y", *(f"x{index}" for index in range(columns))])
    return frame.to_csv(index=False, float_format=digits).encode()


def indicators(rows, levels):
    frame = pd.DataFrame({"y": np.arange(rows) % 89 / 7, "g": [f"g{row % levels}" for row in range(rows)]})
    return frame.to_csv(index=False).encode()


def workbook(rows, width, cell):
    """Written by hand, which is quick. `cell` gives each cell's XML, or nothing."""
    openpyxl.Workbook().save(empty := io.BytesIO())
    lines = (
        f'<row r="{row}">{"".join(cell(row, column) for column in range(width))}</row>' for row in range(1, rows + 1)
    )
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name in source.namelist():
            is_sheet = name.endswith("sheet1.xml")
            book.writestr(
                name,
                f"<worksheet><sheetData>{''.join(lines)}</sheetData></worksheet>" if is_sheet else source.read(name),
            )
    return content.getvalue()


def full(row, column):
    return f"<c><v>{(row * (column + 1)) ** 2 % 101}</v></c>"


def far_apart(row, column):
    return f'<c r="{("A", "B", "AI")[column]}{row}"><v>{row ** (column + 1) % 101}</v></c>'


CASES = {
    "200 × 4 long floats, degree 20": (lambda: [table(200, 4)], 20, 300),
    "the same with 1e-16 in each column": (lambda: [table(200, 4, tiny=1e-16)], 20, 300),
    "the same with 1e-300": (lambda: [table(200, 4, tiny=1e-300)], 20, 500),
    "95,000 × 4 long floats, degree 20": (lambda: [table(95_000, 4)], 20, 500),
    "4,800 × 99 long floats and 1e-60": (lambda: [table(4800, 99, tiny=1e-60)], 1, 500),
    "100,000 × 48 single digits, degree 2": (lambda: [table(100_000, 48, digits="%d", largest=9)], 2, 500),
    "100,000 × 31 of two digits, degree 3": (lambda: [table(100_000, 31, digits="%d", largest=99)], 3, 500),
    "100,000 rows of 99 categories": (lambda: [indicators(100_000, 99)], 1, 500),
    "a workbook of 100,000 × 49": (lambda: [workbook(100_000, 49, full)], 1, 500),
    "a workbook of 100,000 × 35": (lambda: [workbook(100_000, 35, full)], 1, 500),
    "a workbook that is mostly empty": (lambda: [workbook(100_000, 3, far_apart)], 1, 500),
    "thirty uploads of 5 MB": (lambda: [table(26_000, 20, seed, digits="%.6g") for seed in range(30)], 1, 600),
}


def diagnose_all(contents, degree):
    """The files are held, as the sessions of a class would hold them."""
    start, files = time.perf_counter(), [File(f"{index}.csv", content) for index, content in enumerate(contents)]
    try:
        results = [run_view("data", dataset="upload", upload=file, degree=degree) for file in files]
        outcome = f"rank {results[-1].readouts['rank']}"
    except InputError as error:
        outcome = f"refused: {error}"
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000
    return peak, time.perf_counter() - start, outcome


def run():
    heading("Peak resident memory of the data view, with its bootstrap (Linux only)")
    for label, (make, degree, most) in CASES.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            peak, seconds, outcome = pool.submit(diagnose_all, make(), degree).result()
        line(label, f"{peak:6.0f} MB {seconds:7.1f} s  {verdict(peak < most, f'{most} MB')}  {outcome}")
