from datetime import date

import pytest

from engine.corpus import Corpus
from engine.values.types import SlotTypes

TODAY = date(2027, 3, 10)  # a Wednesday


def built_in(name, language="en"):
    return SlotTypes(Corpus("test", language=language)).get(name)


def cases(table):
    """Lines of `language: text = value | text = value`."""
    rows = (line.strip().split(": ", 1) for line in table.strip().splitlines())
    return [(language, *case.split(" = ")) for language, row in rows for case in row.split(" | ")]


@pytest.mark.parametrize(
    ("language", "text", "value"),
    cases("""
    en: 0 = 0 | -5 = -5 | .5 = 0.5 | 1,250.50 = 1250.5
    en: $1,00,000 = 100000 | $2.5 million = 2500000 | 1.250 = 1.25
    en: 3k = 3000 | 2 lakh = 200000 | Rs.500 = 500 | 20kg = 20 | twenty-one = 21 | two hundred and five = 205
    en: two dozen = 24 | a hundred = 100 | two point five million = 2500000
    en: 1 000 000 = 1000000 | 12,5 = 12.5
    en: B2 = None | ORD-90210 = None | 10:30 = None | 1,2,3 = None | 2 or 3 = None | 5th = None | many = None
    de: 1.250,50 € = 1250.5 | 1.250 = 1250 | fünf = 5 | 2,5 Millionen = 2500000
    fr: 1 250,50 = 1250.5 | quatre-vingt-dix = 90
    es: dos mil = 2000 | 3 millones = 3000000
    pt: vinte e um = 21
    hi: ५ = 5 | दो लाख = 200000
    zh: 三个人 = 3 | 两百五十 = 250 | 3万 = 30000 | 要5张 = 5
    """),
)
def test_numbers(language, text, value):
    assert str(built_in("number", language).resolve(text, TODAY)) == value


@pytest.mark.parametrize(
    ("language", "text", "value"),
    cases("""
    en: today = 2027-03-10 | tonight = 2027-03-10 | tmrw = 2027-03-11 | the day after tomorrow = 2027-03-12
    en: tomorrow morning = 2027-03-11 | yesterday = 2027-03-09
    en: in two days = 2027-03-12 | next week = 2027-03-17
    en: on next Sunday = 2027-03-14 | Wednesday = 2027-03-17 | this Wednesday = 2027-03-10 | sat = 2027-03-13
    en: last Friday = 2027-03-05 | Friday next week = 2027-03-19
    en: this weekend = 2027-03-13 | 3 days ago = 2027-03-07
    en: 12 March = 2027-03-12 | 10 March = 2027-03-10 | March 9th = 2028-03-09 | the 3rd of May = 2027-05-03
    en: twenty first of June = 2027-06-21 | Friday 12 March = 2027-03-12 | Jan 28, 2029 = 2029-01-28
    en: the 5th = 2027-04-05 | 31 = 2027-03-31 | 2027-04-01 = 2027-04-01 | 03/04/2027 = 2027-03-04
    en: 14/03/2027 = 2027-03-14 | 12 March 1990 = 1990-03-12 | 29 February = 2028-02-29
    en: 31 February = None | February 30 = None | 2027-13-45 = None | may = None | France = None | a = None
    en-GB: 03/04/2027 = 2027-04-03
    es: mañana = 2027-03-11 | pasado mañana = 2027-03-12
    es: el próximo domingo = 2027-03-14 | 12 de marzo = 2027-03-12
    es: mañana por la mañana = 2027-03-11 | el miercoles pasado = 2027-03-03
    fr: après-demain = 2027-03-12 | dimanche prochain = 2027-03-14
    fr: le 1er mai = 2027-05-01 | aujourd’hui = 2027-03-10
    de: übermorgen = 2027-03-12 | nächsten Sonntag = 2027-03-14 | 12.3. = 2027-03-12 | am 3. Mai = 2027-05-03
    de: in drei Tagen = 2027-03-13 | 01.04.2027 = 2027-04-01 | 2027-04-01 = 2027-04-01
    pt: depois de amanhã = 2027-03-12 | próxima sexta-feira = 2027-03-12
    hi: कल = 2027-03-11 | परसों = 2027-03-12 | अगले रविवार = 2027-03-14 | 12 मार्च = 2027-03-12
    zh: 我要后天走 = 2027-03-12 | 下周日 = 2027-03-21 | 3月12日 = 2027-03-12
    zh: 五月一号 = 2027-05-01 | 星期五 = 2027-03-12
    it: domani = 2027-03-11 | 12 marzo = 2027-03-12
    """),
)
def test_dates(language, text, value):
    assert str(built_in("date", language).resolve(text, TODAY)) == value


@pytest.mark.parametrize(
    ("language", "text", "value"),
    cases("""
    en: 5pm = 17:00 | at 5:30 P.M. = 17:30 | 12am = 00:00 | 12 pm = 12:00
    en: 17:30 = 17:30 | noon = 12:00 | 10.30 = 10:30
    en: at 9 = 09:00 | half past five = 17:30 | quarter to 8 in the evening = 19:45 | seven o'clock = 07:00
    en: seven thirty pm = 19:30 | 12 at night = 00:00 | 25:00 = None | 7:75 = None | soon = None
    en: at 5 = 17:00 | 05:30 = 05:30 | 5 in the morning = 05:00
    es: a las cinco y media de la tarde = 17:30
    fr: 17h30 = 17:30 | 5h = 05:00 | 8 h du soir = 20:00 | midi = 12:00
    de: 17 Uhr = 17:00 | halb acht = 07:30 | 9.15 Uhr = 09:15
    pt: às 3 da tarde = 15:00
    hi: शाम 5 बजे = 17:00 | साढ़े सात बजे = 07:30
    zh: 下午5点 = 17:00 | 晚上八点半 = 20:30 | 9点15分 = 09:15
    """),
)
def test_times(language, text, value):
    assert str(built_in("time", language).resolve(text, TODAY)) == value


@pytest.mark.parametrize("name", ["date", "time", "email"])
def test_ordinary_words_hold_no_value(name):
    text = "I sat in the sun, so may I have 2 seats on the second flight for $5.50, order ORD-12/3?"

    assert built_in(name).find(text, TODAY) == []


def test_a_number_after_at_is_a_time_unless_it_counts_something():
    found = built_in("time").find("at 10 Downing Street, at 20%, on Friday at 9", TODAY)

    assert [time for _, _, time in found] == ["09:00"]


def test_a_value_is_found_where_it_was_typed():
    text = "🎉 São Paulo, pasado man\u0303ana!"

    assert [text[start:end] for start, end, _ in built_in("date", "es").find(text, TODAY)] == [
        "pasado man\u0303ana"
    ]


def test_an_address_loses_the_punctuation_around_it():
    assert built_in("email").resolve("<Jo.Doe+x@Example.org>.", TODAY) == "Jo.Doe+x@example.org"
    assert built_in("email").resolve("jo@localhost", TODAY) is None
