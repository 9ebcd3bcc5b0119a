"""Taking in a user's file."""

from functools import partial

from collinearity_lab.diagnosis.options import READING
from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File
from collinearity_lab.memory import BUDGET
from collinearity_lab.progress import Progress
from collinearity_lab.tables.fields import DataTable
from collinearity_lab.views.data.settings import COLUMNS, DataSettings

BYTES_PER_CELL = 16  # a number, and about as much again for the texts that are kept


def size_of(table: DataTable, file: File | None) -> int:
    """Roughly, in bytes."""
    return 2 * len(file.content if file else b"") + BYTES_PER_CELL * len(table.row_numbers) * len(table.fields)


def table_in(file: File, settings: DataSettings, progress: Progress) -> DataTable:
    read = partial(settings.read_table, file, progress)
    return BUDGET.cached(("table", file, settings.reading), read, partial(size_of, file=file))


def adopt(settings: DataSettings, earlier: File | None, progress: Progress) -> DataSettings:
    """Refuses a file that no option could turn into a table. Keeps the choices that still apply to it."""
    file = settings.upload
    assert file
    is_another = earlier is not None and earlier.content != file.content
    if is_another:
        settings = settings.with_defaults(*READING, "numeric")  # they answered questions about the other file
    try:
        table = table_in(file, settings, progress)
    except InputError as error:
        if not all(fault.ways or fault.remedy or fault.option for fault in error.faults):
            raise
        return settings.with_defaults(*COLUMNS, "degree") if is_another else settings
    if not any(field.is_numeric for field in table.fields):
        raise InputError(Fault("no column holds numbers", file.name))
    has_the_columns = set(settings.named_columns) <= set(table.names)
    if has_the_columns and (settings.named_columns or not is_another):
        return settings
    return settings.with_defaults(*COLUMNS, "degree")
