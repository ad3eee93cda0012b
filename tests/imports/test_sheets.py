import io
import zipfile
from datetime import date, time

import pytest

from scoreline_shared.problems import InvalidFile, LimitExceeded, TooLarge
from scoreline_shared.sheets.headings import HEADINGS
from scoreline_shared.sheets.layout import Layout
from scoreline_shared.sheets.tables import text_table, workbook_tables
from scoreline_shared.sheets.text import decode
from scoreline_shared.sheets.values import read_score
from scoreline_shared.sheets.workbook import is_workbook
from tests.imports.workbooks import xlsx

LAYOUT = Layout(HEADINGS, lambda columns: {"home", "away"} <= columns.keys(), "import.columns")
CLEAN = "home,away,score\nKöln,Bodø,2-1\nMálaga,Leeds,\n"
READ = [("Köln", "Bodø", (2, 1)), ("Málaga", "Leeds", None)]


def read(data, encoding=None):
    data = data.encode() if isinstance(data, str) else data
    if is_workbook(data):
        tables = workbook_tables(data, LAYOUT, [])
    else:
        tables = [text_table(decode(data, encoding).text, LAYOUT)]
    return [
        (
            table.cell(row, "home").name("role.home-team"),
            table.cell(row, "away").name("role.away-team"),
            read_score(table.cell(row, "score")),
        )
        for table in tables
        for row in table.rows
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
def test_separator_and_encoding_make_no_difference(encoding, separator):
    assert read(CLEAN.replace(",", separator).encode(encoding)) == READ


@pytest.mark.parametrize("encoding", ["utf_16_le", "utf_16_be"])
def test_utf_16_without_its_byte_order_mark_is_read_once_it_is_named(encoding):
    assert read(CLEAN.encode(encoding), encoding) == READ
    with pytest.raises(InvalidFile, match="name its encoding"):
        read(CLEAN.encode(encoding))


@pytest.mark.parametrize("title", ["⚽🏆", "*** É ***", "10 ℃, № 29", "凸悟表スエスゲ", "#"])
def test_however_odd_its_title_looks_a_sheet_is_read_as_it_was_saved(title):
    assert read(f"{title}\n{CLEAN}") == READ
    assert read(f"{title}\n{CLEAN}".encode("cp1252", "ignore")) == READ


@pytest.mark.parametrize(
    "text",
    [
        "sep=:\n" + CLEAN.replace(",", ":"),
        "Sunday League, 2025; draft\n\n" + CLEAN,
        CLEAN.replace("\n", "\r\n,,\r\n \r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("home,away,score", "Home Team ,VISITORS,Result"),
        CLEAN.replace("Málaga", "home,away,score\nMálaga"),
        CLEAN.replace("2-1", "2 \u2013 1"),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == READ


def test_a_workbook_is_read_from_the_tabs_that_have_a_header():
    rows = [
        ["Results"],
        [],
        ["Home", "Away", "Score"],
        ["Köln", "Bodø", "2:1"],
        ["Málaga", "Leeds"],
    ]
    assert read(xlsx(Notes=[["Pitch fees"]], League=rows)) == READ


@pytest.mark.parametrize("value", [date(2025, 1, 2), time(2, 1), 45659, "02-Jan", "2/1", "02:01"])
def test_a_score_turned_into_a_date_is_refused_by_its_cell(value):
    with pytest.raises(InvalidFile, match=r"cell C3.*turned into a date"):
        read(xlsx(League=[["Home", "Away", "Score"], [], ["A", "B", value]]))


def test_a_name_guarded_for_spreadsheets_comes_back_as_it_was():
    assert read("home,away\n'=Rovers,'Tis United\n") == [("=Rovers", "'Tis United", None)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ("team,points\nA,3\n", "needs the columns home and away"),
        (CLEAN + "Leeds,Hu", "line 4.*cut off"),
        (CLEAN + 'Leeds,"Hull\n', "line 4.*quotation mark"),
        ("home,away\nBrighton, Hove,Leeds\n", "line 2.*more cells"),
        ('home,away\n"A\nA",B\n\x1b[31mC,D\n', r"line 4, cell A4.*\\x1b.*control character"),
        (CLEAN + "A,B,200-0\n", "limit of 199"),
        (xlsx(League=[["home", "away"]])[:-40], "damaged"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(data, cause):
    with pytest.raises(InvalidFile, match=cause):
        read(data)


def test_a_small_workbook_that_unpacks_past_the_limit_is_refused():
    packed = io.BytesIO(xlsx(League=[["home", "away"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(51 * 2**20))
    with pytest.raises(TooLarge, match="50 MB"):
        read(packed.getvalue())


def test_a_row_wider_than_any_spreadsheet_is_refused():
    with pytest.raises(LimitExceeded, match="16,384 cells"):
        read("," * 20_000 + "home,away\n")
