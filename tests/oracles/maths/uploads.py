"""Files for a user to upload, and how pandas reads them."""

from io import BytesIO

import pandas as pd

from collinearity_lab.files import File

# As a spreadsheet in much of Europe saves it. It has a gap, a category, and a response that does not come last.
CSV = File(
    "trees.csv",
    """höhe;y;girth;soil;age
12,5;3,1;0,82;clay;31
14,1;4,4;0,95;sand;38
9,8;1,9;;clay;22
17,3;6,8;1,21;sand;41
11,2;2,2;0,71;clay;30
19,9;8,3;1,33;clay;55
15,4;4,9;1,08;sand;36
13,3;3,8;0,85;sand;35
21,0;9,9;1,49;clay;52
10,6;2,6;0,77;sand;24
16,7;5,5;1,10;clay;47
18,2;7,7;1,30;sand;44
""".encode(),
)
WITH_A_CODE = File(CSV.name, CSV.content.replace(b";;", b";0,6;").replace(b";44", b";-999"))


def read(file, sheet="", **options):
    if file.name.endswith(".xlsx"):
        return pd.read_excel(BytesIO(file.content), sheet, engine="openpyxl", **options)
    return pd.read_csv(BytesIO(file.content), sep=";", decimal=",", **options)


def sheet_names(file):
    return pd.ExcelFile(BytesIO(file.content), engine="openpyxl").sheet_names if file.name.endswith(".xlsx") else []


def _workbook():
    content, frame = BytesIO(), read(CSV).dropna()
    with pd.ExcelWriter(content) as writer:
        frame.head(6).to_excel(writer, sheet_name="pilot", index=False)
        frame.to_excel(writer, sheet_name="survey", index=False)
    return File("trees.xlsx", content.getvalue())


WORKBOOK = _workbook()
