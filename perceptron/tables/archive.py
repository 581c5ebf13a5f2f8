"""What a zipped workbook (xlsx, ods) shows before its cells are read: size, markup, empty formulas."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from xml.etree import ElementTree

from ..core.errors import InputError
from .grid import LIMITS, MAX_SPAN, check_span
from .markup import Markup, ods_markup, xlsx_markup
from .words import quoted

MAX_UNPACKED = 250 * 2**20
_MAX_INDEX = 10 * 2**20  # the list of sheets, which is parsed whole
DAMAGED = "This file is damaged, cut off or not a spreadsheet. Open it and save it again as .xlsx or .csv."
LOCKED = "This workbook is protected by a password. Save a copy without one."
_STRAY = f"Delete any stray cells far from the table. {LIMITS}"
SPREAD_OUT = f"The cells of this workbook cover too large an area. {_STRAY}"

_XLSX_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^>]*+(?<!/)>')
_XLSX_UNSAVED = re.compile(
    rb' r="([A-Z]{1,3})(\d{1,9})"(?![^>]*t="str")[^>]*+(?<!/)>\s*'
    rb"<f\b[^>]*+(?:(?<=/)>|>[^<]*</f>)\s*(?:<v\s*/>|<v></v>)?\s*</c>"
)
_ODS_MANIFEST = "META-INF/manifest.xml"
_ODS_START = re.compile(rb"<table:table(-row)?(?=[\s/>])([^>]*)>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d+)"')


def check_archive(content: bytes) -> None:
    with _opened(content) as archive:
        size = sum(part.file_size for part in archive.infolist())
        if size > MAX_UNPACKED:
            raise InputError(
                f"This workbook unpacks to {size / 2**20:,.0f} MB. The most is {MAX_UNPACKED // 2**20} MB."
            )
        if _ODS_MANIFEST in archive.namelist() and b":encryption-data" in _part(archive, _ODS_MANIFEST):
            raise InputError(LOCKED)
        if "content.xml" in archive.namelist():
            _check_ods_span(_part(archive, "content.xml"))


def scan_sheet(content: bytes, name: str) -> tuple[Markup, list[tuple[int, int]]]:
    """Refuses an xlsx sheet that spans too much. Gives each empty formula as its row number and column."""
    with _opened(content) as archive:
        if "content.xml" in archive.namelist():
            return ods_markup(_part(archive, "content.xml"), name), []
        xml = _sheet_xml(archive, name)
        markup = xlsx_markup(xml)
    letters: set[bytes] = set()
    digits: set[bytes] = set()
    for start in range(0, len(xml), 2**20):  # in pieces that overlap, to keep the lists short
        found = _XLSX_CELL.findall(xml, start, start + 2**20 + 1000)
        letters.update([column for column, _ in found])
        digits.update([row for _, row in found])
    rows, columns = list(map(int, digits)), list(map(_column_index, letters))
    if rows and (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1) > MAX_SPAN:
        last = max(letters, key=_column_index).decode()
        raise InputError(f"Sheet {quoted(name)} reaches column {last} and row {max(rows):,}. {_STRAY}")
    check_span(len(rows), len(columns))
    unsaved = _XLSX_UNSAVED.findall(xml) if b"<f" in xml else []
    return markup, [(int(row), _column_index(column)) for column, row in unsaved]


@contextmanager
def _opened(content: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and the XML parser have a dozen ways to say "damaged"
        raise InputError(DAMAGED) from error


def _part(archive: zipfile.ZipFile, path: str) -> bytes:
    with archive.open(path) as part:
        return part.read(archive.getinfo(path).file_size)  # no more than it admits to


def _index(archive: zipfile.ZipFile, path: str) -> ElementTree.Element:
    if archive.getinfo(path).file_size > _MAX_INDEX:
        raise InputError(DAMAGED)
    return ElementTree.fromstring(_part(archive, path))


def _sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    """Empty unless the archive is laid out as xlsx files usually are."""
    if "xl/workbook.xml" not in archive.namelist():
        return b""
    sheets = _index(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
    links = _index(archive, "xl/_rels/workbook.xml.rels")
    ids = [v for sheet in sheets if sheet.get("name") == name for k, v in sheet.items() if k.endswith("}id")]
    targets = tuple(link.attrib["Target"].lower() for link in links if link.get("Id") in ids)
    paths = [path for path in archive.namelist() if f"/{path.lower()}".endswith(targets)]
    return _part(archive, paths[0]) if paths else b""


def _column_index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _check_ods_span(xml: bytes) -> None:
    """A few bytes of ods can repeat a cell a million times, and every sheet is unpacked at once."""
    earlier_sheets = height = width = row = 0
    for start, following in pairwise(_ODS_START.finditer(xml + b"<table:table>")):
        if not start[1]:
            earlier_sheets += height * width
            height = width = row = 0
            continue
        row += 1 + _repeats(start[2])
        last = xml.rfind(b"value-type", start.end(), following.start())
        if last > 0:
            cells = xml[start.end() : xml.find(b">", last)]
            count = cells.count(b"<table:table-cell") + cells.count(b"<table:covered") + _repeats(cells)
            height, width = row, max(width, count)
            if earlier_sheets + height * width > MAX_SPAN:
                raise InputError(SPREAD_OUT)


def _repeats(xml: bytes) -> int:
    return sum(int(count) - 1 for count in _ODS_REPEAT.findall(xml))
