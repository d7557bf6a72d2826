"""Cells as spreadsheet programs write them, which openpyxl's own writer never does."""

import io
import zipfile

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from companion.content.decks.importers.quick_xlsx import numbered_rows, visible_sheets

STRINGS = """<si><t>Plain</t></si>
<si><r><t xml:space="preserve">Half </t></r><r><rPr><b/></rPr><t>bold</t></r></si>
<si><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si>"""
ROWS = """<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2"/><c r="D2" t="s"><v>1</v></c></row>
<row><c t="s"><v>2</v></c><c><v>47</v></c><c t="str"><f>"a"&amp;"b"</f><v>ab</v></c></row>
<row r="9"><c r="B9" t="inlineStr"><is><r><t>In</t></r><r><t>line</t></r></is></c>
<c t="b"><v>1</v></c></row>"""


def workbook():
    blank, saved = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(blank)
    with zipfile.ZipFile(blank) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{STRINGS}</sst>'
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{ROWS}</sheetData></worksheet>'
    )
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved


def test_the_short_cut_reads_what_openpyxl_does():
    [sheet] = visible_sheets(workbook())
    quick = {
        (number, column + 1): getattr(cell, "value", cell)
        for number, row in numbered_rows(sheet, 80)
        for column, cell in row.items()
    }
    rows = openpyxl.load_workbook(workbook(), data_only=True).active.iter_rows()
    assert quick == {(cell.row, cell.column): cell.value for row in rows for cell in row if cell.value}
    assert list(quick.values()) == ["Plain", "Half bold", "東京", 47, "ab", "Inline", True]
