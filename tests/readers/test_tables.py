from io import BytesIO

import pytest
from openpyxl import Workbook

from campaign.provinces.wizard.roster_table import Known, RosterRow, read_roster
from campaign.provinces.wizard.unit_table import UnitRow, read_units
from campaign.readers import limits
from campaign.readers.tables.faults import SheetError
from campaign.readers.tables.table import Source
from campaign.readers.text import ENCODINGS as DOCUMENTED
from campaign.rules.errors import RuleError

HEADER = "name;race;kind;cost\n"
RUSSIAN = "Название;Раса;Тип;Стоимость\r\nКопейщик;Люди;воин;10\r\nЯщер;Люди;чудовище;1200\r\n"
UNITS = [
    UnitRow(name="Копейщик", race="Люди", kind="warrior", cost=10),
    UnitRow(name="Ящер", race="Люди", kind="monster", cost=1200),
]
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1251 koi8-r cp866 mac-cyrillic"


def faults(read, *arguments):
    with pytest.raises(SheetError) as caught:
        read(*arguments)
    return [(it.place.row, it.place.column, str(it.problem)) for it in caught.value.faults]


def costs(*cells):
    rows = "".join(f"u{number};r;hero;{cell}\n" for number, cell in enumerate(cells))
    return [unit.cost for unit in read_units(HEADER + rows)]


def workbook(merge=None, **sheets):
    book = Workbook()
    book.active.append(["Notes on this list"])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    output = BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ENCODINGS.split())
def test_encodings(encoding):
    assert read_units(RUSSIAN.encode(encoding)) == UNITS


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "mac-cyrillic"])
@pytest.mark.parametrize("name", ["Ящерица", "лучник", "Эльф «Тень» №2"])
def test_one_russian_word_is_enough(encoding, name):
    data = f"{HEADER}{name};Orcs;hero;5".encode(encoding, "ignore")
    assert read_units(data)[0].name == name.encode(encoding, "ignore").decode(encoding)


@pytest.mark.parametrize("name", ["Jäger", "Élan", "King’s Guard"])
def test_western_text_is_not_taken_for_russian(name):
    assert read_units(f"{HEADER}{name};Orcs;hero;5".encode("cp1252"))[0].name == name


@pytest.mark.parametrize("encoding", DOCUMENTED)
def test_a_named_encoding_reads_what_is_too_short_to_detect(encoding):
    name = "Garde à pied" if encoding in ("cp1252", "mac-roman") else "ОГР"
    source = Source(content=f"{HEADER}{name};Orcs;hero;5".encode(encoding), encoding=encoding)
    assert read_units(source)[0].name == name


def test_excels_escaped_line_break_does_not_reach_a_name():
    rows = [HEADER.strip().split(";"), ["Tower_x000D_\nguard", "Men_x000D_", "hero", 5]]
    assert [(it.name, it.race) for it in read_units(workbook(Units=rows))] == [
        ("Tower guard", "Men")
    ]


@pytest.mark.parametrize(
    ("text", "header_row", "columns"),
    [
        ("Spring list\nWho;Sort;Gold\nPike;warrior;10\nWho;Sort;Gold", None, (1, 2, 3)),
        ("10;Pike;warrior", 0, (2, 3, 1)),
        ("Name;Cost;Type;Real\nPike;99;warrior;10", None, (None, None, 4)),
        ("Name;Cost;Type\nold;1;hero\nA;B;C\nPike;10;warrior", 3, (1, 3, 2)),
    ],
)
def test_the_sender_may_say_which_column_is_which(text, header_row, columns):
    chosen = {key: at for key, at in zip(("name", "kind", "cost"), columns, strict=True) if at}
    source = Source(content=text, header_row=header_row, columns=chosen)
    assert read_units(source, race="Men") == [
        UnitRow(name="Pike", race="Men", kind="warrior", cost=10)
    ]


def test_chosen_columns_hold_on_every_sheet_with_that_header():
    top = ["Who", "Sort", "Gold", "Price"]
    book = workbook(A=[top, ["Pike", "hero", 1, 7]], B=[["Title"], top, ["Bow", "hero", 2, 7]])
    source = Source(content=book, columns={"name": 1, "kind": 2, "cost": 3, "price": 0})
    units = read_units(source, race="Men")
    assert [(it.name, it.cost, it.price) for it in units] == [("Pike", 1, None), ("Bow", 2, None)]
    with pytest.raises(RuleError, match="no such column"):
        read_units(Source(content=book, columns={"name": 1, "kind": 2, "cost": 9}), race="Men")


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN.replace(";", "\t").replace("Ящер", "Ящ\0ер"),
        RUSSIAN.replace(";", ", ").replace("\r\n", "\r"),
        "sep=;\nВойска, осень, 2026\n;;;\n" + RUSSIAN.replace("\r\n", ";;\n\n") + "Итого;;;1210",
        RUSSIAN.replace("10", "10,0").replace("1200", "1\xa0200"),
        '№,"COST (pts)",Type,Faction,Unit\n1,10 pts,Warrior,Люди,Копейщик\n'
        '2,"1,200.00",МОНСТР,люди,Ящер',
        "|name|race|kind|Цена|\n|-|-|-|-|\n|Копейщик|Люди|воин|10|\n|Ящер|Люди|monster|1200|",
        f"{HEADER}Копейщик;Люди;воин;10\nraCE;name;kind;cost;price\nЛюди;Ящер;monster;1200",
        f"```csv\n# draft\n{HEADER};;;(pts)\nКопейщик;Люди;воин;10\nЯщер;Люди.;monster;1200\n```",
    ],
    ids=["pasted", "commas", "decorated", "numbers", "synonyms", "markdown", "two headers", "chat"],
)
def test_untidy_tables_read_like_a_clean_one(text):
    assert read_units(text) == UNITS


def test_price_is_optional_and_a_race_can_be_given():
    units = read_units("Имя;Тип;Цена;Стоимость\nА;герой;12;10\nБ;герой;-;10", race="Орки")
    assert [(it.race, it.cost, it.price) for it in units] == [("Орки", 10, 12), ("Орки", 10, None)]


def test_other_numbers_decide_what_a_mark_means():
    assert costs("1.200", "10,0") == [1200, 10]
    assert costs("1,200", "10.0") == [1200, 10]
    assert costs("12,000", "10,0") == [12, 10]


@pytest.mark.parametrize("cells", [["1,200"], ["1.200"], ["1,000", "5"], ["1,200", "1.0", "1,0"]])
def test_a_mark_with_nothing_to_decide_by_is_refused(cells):
    ((row, column, problem),) = faults(costs, *cells)
    assert (row, column) == (2, 4)
    assert "may mean" in problem


def test_every_fault_is_reported_with_its_place():
    text = f"Title\n{HEADER}A;R;hero;10,5\n\na;r;wizard;ten\n;R;hero;-1\nB;R;hero;1;200"
    assert faults(read_units, text) == [
        (3, 4, "“10,5” is not a whole number."),
        (5, 1, "This race already has “a” in row 3."),
        (5, 3, "“wizard” is not a kind of unit. Write warrior, hero or monster."),
        (5, 4, "“ten” is not a number."),
        (6, 1, "The cell is empty."),
        (6, 4, "“-1” is not between 0 and 1000000."),
        (7, 5, "This cell has no header. Has a comma split a number or a name?"),
    ]


def test_workbooks_with_merged_cells_and_several_sheets():
    header = ["Раса", "Название", "Тип", "Стоимость"]
    people = [header, ["Люди", "Копейщик", "воин", 10.0], [None, "Ящер", "чудовище", "1 200"]]
    assert read_units(workbook(merge="A2:A3", People=people)) == UNITS
    with pytest.raises(SheetError, match=r"Sheet “Orcs”, row 2, column D \(Стоимость\): “1.2”"):
        read_units(workbook(People=people[:2], Orcs=[header, ["Орки", "Вождь", "герой", 1.2]]))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "empty"),
        (HEADER, "no rows"),
        ("A;R;hero;5", "No header"),
        ("name;race;kind\nA;R;hero", "Cost / Стоимость"),
        ("name;race;kind;cost;Стоимость\nA;R;hero;1;2", "same as “cost”"),
        (HEADER + '"A;R;hero;5\nB;R;hero;5', "Row 2 has a quotation mark"),
        (HEADER + '"A;R;hero;5\n"B;R;hero;5', "Row 2 has a quotation mark"),
        (HEADER + "?????;R;hero;5", "Letters were lost"),
        (Source(content=RUSSIAN.encode() + b"\xa8\xe6", encoding="utf-8"), "encoding UTF-8"),
        (b"\x89\x00\x00\x01\x02\x00\x03", "not a text file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
    ],
    ids=lambda _: "",
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(RuleError, match=cause):
        read_units(source)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("SHEET_BYTES", "larger"),
        ("SHEET_UNPACKED_BYTES", "unpacks"),
        ("SHEET_ROWS", "rows"),
        ("SHEET_COLUMNS", "columns"),
        ("SHEET_CELLS", "cells"),
    ],
)
def test_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(RuleError, match=cause):
        read_units(workbook(Units=[line.split(";") for line in RUSSIAN.split()]))


KNOWN = Known(provinces=["Тверь", "Псков"], units={"Север": ["Князь"], None: ["Волк"]})
ROSTER = "Сторона;Армия;Провинция;Отряд;Кол-во;Предметы\n"


def test_a_roster_takes_the_campaigns_spellings():
    text = f"{ROSTER}север;Дружина;ТВЕРЬ;князь;1;25\nНейтралы;;Псков;волк;12 шт."
    assert read_roster(text, KNOWN) == [
        RosterRow(side="Север", army="Дружина", province="Тверь", unit="Князь", count=1, items=25),
        RosterRow(side=None, army="", province="Псков", unit="Волк", count=12),
    ]
    assert read_roster(text)[0].province == "ТВЕРЬ"


def test_a_rosters_faults():
    text = f"{ROSTER}Север;А;Тверь;Волк;0\nСевер;А;Псков;Князь;1\nЮг;Б;Твер;Князь;1"
    assert faults(read_roster, text, KNOWN) == [
        (2, 4, "“Волк” is not known here."),
        (2, 5, "“0” is not between 1 and 100000."),
        (3, 3, "Row 2 puts this army in “Тверь”; it cannot be in both."),
        (4, 1, "“Юг” is not known here."),
        (4, 3, "“Твер” is not known here. Did you mean “Тверь”?"),
    ]


def test_a_short_table_may_end_with_the_mark_of_dos():
    assert read_units(RUSSIAN.encode("cp866") + b"\x1a") == UNITS
