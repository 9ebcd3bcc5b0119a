"""From a file to a table, whatever kind of file it is."""

from dataclasses import replace

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File, decode
from collinearity_lab.progress import Progress, part
from collinearity_lab.tables import MAX_BYTES, Reading, delimited, workbook
from collinearity_lab.tables.fields import DataTable


def is_stata_or_spss(file: File) -> bool:
    return file.content.startswith((b"<stata_dta>", b"$FL2", b"$FL3")) or file.name.lower().endswith(".dta")


def read_table(file: File, reading: Reading, progress: Progress) -> DataTable:
    if len(file.content) > MAX_BYTES:
        raise InputError(f"the file is over {MAX_BYTES // 10**6} MB, the limit")
    if file.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an old or password-protected Excel file; save it as xlsx or CSV")
    if is_stata_or_spss(file):
        from collinearity_lab.tables.frames import from_stata_or_spss

        return from_stata_or_spss(file.name, file.content, reading)
    if workbook.is_workbook(file.content):
        return workbook.read(file.content, reading, part(progress, 0, 0.5)).table(file.name, part(progress, 0.5, 1))
    text, encoding = decode(file.content, reading.encoding)
    table = delimited.read(text, reading).table(file.name, progress)
    if reading.encoding or text.isascii() or encoding.lower().startswith("utf"):
        return table
    note = f"The file is not Unicode, so {encoding} was assumed. If accents look wrong, set another, such as cp1250"
    return replace(table, notes=[Fault(note, remedy="encoding"), *table.notes])
