import openpyxl
import pytest

from collinearity_lab import diagnose


@pytest.fixture
def read(tmp_path):
    """Diagnoses a file with this text or these bytes."""

    def read(content, response="y", predictors=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return diagnose(path, response, predictors, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    """Saves these sheets, each a list of rows, and gives the path."""

    def save(hidden=(), **sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "table.xlsx")
        return path

    return save
