"""A script that reads one workbook from standard input, and answers in `marshal` format.

Calamine allocates the whole rectangle around a sheet's cells, and a damaged file can make it abort or
loop. So it runs here, in a process of its own with limited memory, where neither can hurt the server.
"""

import contextlib
import io
import marshal
import sys
from typing import Any

from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 1_500_000_000
MAX_ANSWER = 250_000_000  # one long text can be shared by a million cells


def sheet_names(book: CalamineWorkbook) -> tuple[list[str], list[str]]:
    """The visible sheets, and the hidden ones."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    return visible, [sheet.name for sheet in sheets if sheet.name not in visible]


def hidden_in_xls(content: bytes, name: str) -> list[list[tuple[int, int]]]:
    """The hidden rows and the hidden columns, as spans counted from 1. Calamine doesn't know them."""
    import xlrd  # type: ignore[import-untyped]

    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    sheet = book.sheet_by_name(name)
    return [
        [(index + 1, index + 1) for index, line in lines.items() if line.hidden]
        for lines in (sheet.rowinfo_map, sheet.colinfo_map)
    ]


def sheet_rows(
    book: CalamineWorkbook, name: str, max_span: int, merges: list[Any]
) -> tuple[int, dict[int, list[Any]]]:
    """The index of the first column in use, and the rows that hold something by their row number."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # ods, whose merges are given
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.height * sheet.width > max_span:
        raise MemoryError
    top, left = sheet.start or (0, 0)
    cells: list[list[Any]] = sheet.to_python(preserve_errors=True)
    rows = {
        number: [cell if type(cell) in (float, str) else plain(cell) for cell in row]
        for number, row in enumerate(cells, top + 1)
        if row.count("") < len(row)
    }
    # A label merged down several rows of numbers belongs to each of them.
    for (first, column), (last, _) in merges:
        source = rows.get(first + 1, [])
        if 0 <= column - left < len(source) and float in map(type, source):
            for number in filter(rows.__contains__, range(first + 2, min(last + 1, top + sheet.height) + 1)):
                rows[number][column - left] = source[column - left]
    return left, rows


def plain(cell: object) -> float | str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int):
        return float(cell)
    return cell.value if isinstance(cell, CellError) else str(cell)


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    content, name, max_span, merges = marshal.loads(sys.stdin.buffer.read())
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    answer: Any = sheet_names(book) if name is None else sheet_rows(book, name, max_span, merges)
    if name is not None:
        answer += ([[], []] if content.startswith(b"PK") else hidden_in_xls(content, name),)
    if len(packed := marshal.dumps(answer)) > MAX_ANSWER:
        raise MemoryError
    sys.stdout.buffer.write(packed)


if __name__ == "__main__":
    main()
