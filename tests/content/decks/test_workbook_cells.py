"""Cells as spreadsheet programs write them, which openpyxl's own writer never does."""

import io
import zipfile

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from tests.content.decks.question_files import found, skips

STRINGS = """<si><t>Plain</t></si>
<si><r><t xml:space="preserve">Half </t></r><r><rPr><b/></rPr><t>bold</t></r></si>
<si><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si>"""
ROWS = """<row r="1"><c r="A1" t="inlineStr"><is><t>Question</t></is></c>
<c t="inlineStr"><is><t>Answer</t></is></c><c r="D1" t="inlineStr"><is><t>Wrong</t></is></c></row>
<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" t="s"><v>1</v></c><c r="C2"/></row>
<row><c t="s"><v>2</v></c><c><v>47</v></c><c/><c t="str"><f>"a"&amp;"b"</f><v>ab</v></c></row>
<row r="9"><c r="A9" t="inlineStr"><is><r><t>In</t></r><r><t>line</t></r></is></c>
<c t="b"><v>1</v></c></row><row r="12"><c t="s"><v>0</v></c></row>"""


def workbook():
    blank, saved = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(blank)
    with zipfile.ZipFile(blank) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{STRINGS}</sst>'
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1"/><sheetData>{ROWS}</sheetData></worksheet>'
    )
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_every_kind_of_cell_is_read_though_the_sheet_states_a_wrong_size():
    assert found(workbook()) == [
        ("Plain", ("Half bold",), ()),
        ("東京", ("47",), ("ab",)),
        ("Inline", ("True",), ()),
    ]
    assert list(skips(workbook())) == ["row 12"]
