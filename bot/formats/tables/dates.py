"""Ranges such as `1-2` that a spreadsheet has turned into dates."""

import re
from datetime import date, timedelta

ADVICE = "Format that column as text, type the range again, and save."
PUT_BACK = "Ranges that a spreadsheet had turned into dates were put back."

# As spreadsheets write them in English, German, French, Spanish, Italian and Dutch.
_MONTH_NAMES = (
    *("jan january janv ene gen", "feb february févr", "mar march mrz mär mars mrt", "apr april avr abr"),
    *("may mai mag mei", "jun june juin giu", "jul july juil lug", "aug august août ago"),
    *("sep sept september", "oct october okt ott", "nov november", "dec december dez déc dic"),
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"({'|'.join(_MONTHS)})\.?"
_TIME = r"(?:[ t][0-9:]{4,8}(?: ?[ap]m)?)?"
_YEAR = r"(?:,?[-/ ][0-9]{2,4})?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{4}}|[2-9][0-9]){_TIME}")
_DAY_FIRST = re.compile(rf"([0-9]{{1,2}})[-/. ]{{1,2}}{_MONTH}{_YEAR}")
_MONTH_FIRST = re.compile(rf"{_MONTH}[-/ ]([0-9]{{1,2}}){_YEAR}")
_SERIAL = re.compile(r"4[0-9]{4}")
_SERIAL_ZERO = date(1899, 12, 30)


def ranges_behind(cell: str) -> list[tuple[int, int]]:
    """The ranges that could have become this date, the likeliest first. None if it is no date."""
    text = cell.lower()
    if _SERIAL.fullmatch(text):
        text = str(_SERIAL_ZERO + timedelta(int(text)))
    if found := _YEAR_FIRST.fullmatch(text):
        year, one, other = map(int, found.groups())
    elif found := _YEAR_LAST.fullmatch(text):
        one, other, year = map(int, found.groups())
    elif found := _DAY_FIRST.fullmatch(text):
        one, other, year = int(found[1]), _MONTHS[found[2]], 0
    elif found := _MONTH_FIRST.fullmatch(text):
        one, other, year = _MONTHS[found[1]], int(found[2]), 0
    else:
        return []
    low, high = sorted((one, other))
    if low != 1 or not year:
        return [(low, high)]
    # No month has a 40th, so 4-40 becomes the first of April 1940.
    by_year = (high, year % 100 or 100)
    return [by_year, (low, high)] if year % 100 > 31 else [(low, high), by_year]


def is_date(cell: str) -> bool:
    """Whether a cell is a date beyond doubt, as a plain number and `10/20/30` are not."""
    return bool(re.search(r"[a-zA-Z]|[0-9]{4}", cell) and not cell.isdigit() and ranges_behind(cell))
