"""A roster reads the same in every ordinary form, and whatever cannot be read is named."""

import csv
import io
import random

import pytest

from games.core.declined import Declined
from games.roster.reading import MAX_PEOPLE, MAX_ROSTER_BYTES, MAX_ROSTER_LENGTH, decode_roster, read_roster
from games.text import use_language

A, B, C = "ada@example.org", "ben@example.org", "cleo@example.org"
NAMED = [("Ada Byron", A), ("Ben Okri", B)]
PLAIN = f"name,email\nAda Byron,{A}\nBen Okri,{B}\n"


def people(text):
    roster = read_roster(text)
    assert roster.bad_rows == []
    return [(person.name, person.address) for person in roster.people]


@pytest.mark.parametrize(
    "text",
    [
        *(
            PLAIN.replace(",", separator)
            for separator in (",", ";", "\t", "|", "، ", "؛", ":", "~", " , ", "    ", " ")
        ),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", "\n,\n", ",,\n", "\u2028")),
        *(PLAIN.replace("name,email\n", "").replace(",", mark) for mark in (",", ";", "\t", " ", " - ", ": ", " | ")),
        f"\ufeff{PLAIN}",
        f"sep=;\n{PLAIN.replace(',', ';')}",
        f"Office league, 2027\nEmail list\n\n{PLAIN}",
        f"Players\n{PLAIN}",
        f"{PLAIN}# the end\n",
        f"name,email\nAda Byron,{A}\nName,Email\nBen Okri,{B}",
        f',,\n,Name,E-mail address\n,"Ada Byron","{A}"\n,"Ben Okri" ,{B.upper()}',
        f"Email,Full name\n{A},Ada Byron\n{B},Ben Okri",
        f"email,name\nAda Byron,{A}\nBen Okri,{B}",
        f"name,email\nAda Byron,{A}\n{B},Ben Okri",
        f"name,email\nAda Byron,{A}\nBen Okri <{B}>",
        f"name,email\nAda Byron,mailto:{A}\nBen Okri,Ben <{B}>",
        f'"name,email"\n"Ada Byron,{A}"\n"Ben Okri,{B}"',
        f"No,Team,Name,Email,Manager email\n1,Sales,Ada Byron,{A},{C}\n2,Legal,Ben Okri,{B},{C}",
        f"Last name;First name;Work email\nByron;Ada;{A}\nOkri;Ben;{B}",
        f"Name,Surname,Contact\nAda,Byron,{A}\nBen,Okri,{B}",
        f"Spieler;E-Mail-Adresse\nAda Byron;{A}\nBen Okri;{B}",
        f"ردیف،نام،نام خانوادگي،پست الکترونیکی\n۱،Ada،Byron،\u200e{A}\u200f\n۲،Ben،Okri،\u202a{B}\u202c",
        f'name,email,notes\nAda Byron,{A},"two\nlines, and {C}"\nBen Okri,{B},',
        "First Name,Middle Name,Last Name,Labels,E-mail 1 - Label,E-mail 1 - Value,E-mail 2 - Label,E-mail 2 - Value\n"
        f"Ada,,Byron,* myContacts,* Work,{A},Home,{C}\nBen,,Okri,* myContacts,,,Home,{B}",
        '"First Name","Last Name","E-mail Address","E-mail Type","E-mail Display Name"\n'
        f'"Ada","Byron","{A}","SMTP","Ada Byron ({A})"\n"Ben","Okri","{B}","SMTP","Ben Okri ({B})"',
        f"| Name | Email |\n|:--|--:|\n| **Ada Byron** | <{A}> |\n| Ben Okri | [{B}](mailto:{B}) |",
        f"1\tSales\tAda Byron\t{A}\t555 0100\n2\tLegal\tBen Okri\t{B}\t555 0101",
        f"Ada Byron <{A}>\tSales\nBen Okri <{B}>\tLegal",
        f"{A},Ada Byron\n{B},Ben Okri",
        f"Players:\n- Ada Byron {A}\n• Ben Okri ({B})",
        f"1. Ada Byron, {A}\n2) Ben Okri, {B}",
        f"۱- Ada Byron {A}\n۲- Ben Okri {B}",
        f"1 Ada Byron {A}\n2 Ben Okri {B}",
        f"{A} (Ada Byron)\n{B} Ben Okri",
        f"* [Ada Byron](mailto:{A})\n* Ben Okri [mailto:{B}]",
        f"Ada Byron <{A}>, Ben Okri <{B}>",
        f"Office league 2027,\n,\nAda Byron,{A}\nBen Okri,{B}",
        f"فهرست اعضا\nAda Byron {A}\nBen Okri {B}",
        f"Splendor @ work\n{PLAIN}",
        f"Name;Vorname;E-Mail\nByron;Ada;{A}\nOkri;Ben;{B}",
        f"Nom;Prénom;Courriel\nByron;Ada;{A}\nOkri;Ben;{B}",
        f"Nombre,Apellido,Correo electrónico\nAda,Byron,{A}\nBen,Okri,{B}",
        f"Display name,Surname,Email\nAda Byron,Byron,{A}\nBen Okri,Okri,{B}",
        f"Name,First name,Email\nAda Byron,Ada,{A}\nBen Okri,Ben,{B}",
        f"Name [Required],Email Address [Required],Recovery Email\nAda Byron,{A},{C}\nBen Okri,{B},{C}",
        f'Name,Notes,E-mail 1 - Value\nAda Byron,"wrote\nTo: {C}\ntoday",{A} ::: {C}\nBen Okri,,{B}',
        f"Ada Byron\n{A}\n\nBen Okri\n{B}",
        f"Name: Ada Byron\nEmail: {A}\n\nName: Ben Okri\nEmail: {B}",
        f"Name: Ada Byron, Email: {A}\nName: Ben Okri, Email: {B}",
        f"Required Attendees: Ada Byron <{A}>\nOptional: Ben Okri <{B}>",
        f"---- Forwarded message ----\nto:\tAda Byron <{A}>,\nBen Okri <{B}>\nmailed-by:\texample.org",
        f"Ada Byron <{A}> and Ben Okri <{B}>.",
        f"Ada Byron {A}, Ben Okri {B}",
        f"Players: Ada Byron <{A}>, Ben Okri <{B}>",
        f"To: 'Ada Byron' <{A}>; \"Ben Okri\" <{B}<mailto:{B}>>;",
        f"To: Ada Byron <{A}>, Ben\n Okri <{B}>",
        f"To: Ada Byron\n\t<{A}>, Ben Okri\n<{B}>",
        f"Sent: Monday\nTo: Ada Byron <{A}>\nCc: =?utf-8?q?Ben_Okri?= <{B}>\nSubject: Email, name",
        f'"Ada Byron ({A})" <{A}>، Ben\xa0Okri <{B}>',
    ],
)
def test_every_ordinary_form_reads_the_same(text):
    assert people(text) == NAMED


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join([A, B, C]) for separator in ("\n", ", ", ";", " ", "\t", "،", ",\n")),
        f"Email\n{A}\n{B}\n{C}",
        f"{A}, {B}, and {C}.",
        f"'{A}' <{A}>; <{B}>; mailto:{C}",
        f"name,email\n,{A}\n{B},{B}\n-,{C}",
        f"Department,Email\nSales,{A}\nLegal,{B}\nPost,{C}",
        f"1,{A}\n2,{B}\n3,{C}",
    ],
)
def test_addresses_need_no_names(text):
    assert people(text) == [("", A), ("", B), ("", C)]


@pytest.mark.parametrize(
    "text",
    [
        f'name,email\n"Roy, Cleo",{C}\nBen,{B}',
        f"Roy, Cleo;{C}\nBen;{B}",
        f'"Roy, Cleo" <{C}>, Ben <{B}>',
        f'To: "Roy,\n Cleo" <{C}>, Ben <{B}>',
        f"Roy, Cleo <{C}>; Ben <{B}>",
        f"Roy, Cleo <{C}>\nBen <{B}>",
    ],
)
def test_a_name_may_hold_a_comma(text):
    assert people(text) == [("Roy, Cleo", C), ("Ben", B)]


def test_a_comma_that_could_also_part_two_people_is_noted():
    assert read_roster(f"Roy, Cleo <{C}>").notes == ["Line 1: “Roy, Cleo” was read as one name."]


@pytest.mark.parametrize("name", ["007", "1-2", "O'Brien", "علی\u200cرضا", 'Bob "Ace" Ray', "Ann (HR)", "Nan", "+Ed"])
def test_a_name_stays_as_it_is(name):
    for text in (f"name,email\nAda,{A}\n{name},{B}", f"Ada <{A}>\n{name} <{B}>"):
        assert people(text)[1] == (name, B)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Ada.Byron <ada.byron@example.org>", [("Ada Byron", "ada.byron@example.org")]),
        ("سارا،sara۱۲@example.org", [("سارا", "sara12@example.org")]),
        (f"name,email\n'007,{A}\n't Hooft,{B}", [("007", A), ("'t Hooft", B)]),
        (f"To: Byron, Ada <{A}>, Okri, Ben <{B}>", [("Byron, Ada", A), ("Okri, Ben", B)]),
    ],
)
def test_what_programs_and_keyboards_add_is_undone(text, read):
    assert people(text) == read


def test_names_are_joined_with_the_addresses_below_only_if_all_lines_alternate():
    for text in (f"Ada\n{A}\nBen\nCleo\n{C}", f"ada.example.org\n{B}\nCleo\n{C}"):
        roster = read_roster(text)
        assert roster.bad_rows and not any(person.name for person in roster.people)


def test_columns_without_a_header_are_joined_only_if_the_addresses_bear_it_out():
    assert people("Ada,Byron,ada.byron@example.org\nBen,Okri,ben.okri@example.org")[0][0] == "Ada Byron"
    roster = read_roster(f"Ada,Sales,{A}\nBen,Legal,{B}")
    assert [person.name for person in roster.people] == ["Ada", "Ben"]
    assert "is a guess" in roster.notes[-1]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"name,email\nBen,ben.example.org\nAda,{A}", 2, "“ben.example.org” is not a mail address"),
        (f"name,email\nBen,ben okri@example.org\nAda,{A}", 2, "is not a mail address"),
        (f"name,email\nBen,ben@example,org\nAda,{A}", 2, "is not a mail address"),
        (f"name,email\n\nAda,{A}\nBen,", 4, "no mail address"),
        (f"Ben,ben.example.org\nAda,{A}", 1, "is not a mail address"),
        (f"Ben,ben.email.com\nAda,{A}", 1, "is not a mail address"),
        (f"Ben,,member\nAda,{A},organiser", 1, "no mail address"),
        (f"Ben\nAda,{A}", 1, "no mail address"),
        (f"ben.email.com\n{A}", 1, "no mail address"),
        (f"Ben,{B},{C}\nAda,{A}", 1, "more than one address"),
        (f"Ben {B} {C}\nAda {A}", 1, "more than one address"),
        (f"name,email\nBen,{B} {C}\nAda,{A}", 2, "more than one address"),
        (f"Ben,Chess club\nAda,{A}", 1, "is not a mail address"),
        (f"Ben ben2027.example.org\nAda {A}", 1, "no mail address"),
        (f"name,email\nBen,{B},{C}\nAda,{A}", 2, "more than one address"),
        (f"name,work email,home email\nBen,{B},{C}\nAda,{A},{A}", 2, "more than one address"),
        (f"name,email,notes\nBen,,{B}\nAda,{A},", 2, "not in the column"),
        (f"name,email\nRoy, Cleo,{C}\nAda,{A}", 2, "more cells"),
        (f"email,name\n{C},Roy, Cleo\n{A},Ada", 2, "more cells"),
        (f'name,email\n"Ben,{B}\nAda,{A}', 2, "quotation mark"),
        (f'name,email,notes\nAda,{A},\nBen,{B},"tall\nCleo,{C},short"', 3, "quotation mark"),
        (f"Ben,{B}\nname,email\nAda,{A}", 1, "above the header"),
        (f"name,email\n# Ben,{B}\nAda,{A}", 2, "starts with #"),
        (f"name,email\nAda,{A}\nBen,{A}", 3, "Line 2 gives this address to Ada"),
        (f"name,email\nAda,{A}\n{'B' * 41},{B}", 3, "at most 40"),
        (f"name,email\nAda,{A}\nwww.example.org,{B}", 3, "link"),
        (f"name,email\nAda,{A}\n???? ???,{B}", 3, "letters were lost"),
        (f"name,email\nAda,{A}\n{'سارا'.encode().decode('cp1252')},{B}", 3, "letters were lost"),
        (f"name,email\nAda,{A}\n#REF!,{B}", 3, "does not read as a name"),
        (f"Ada <{A}>, Ben", 1, "no mail address"),
        (f"Ben; Ada <{A}>", 1, "no mail address"),
        (f"To: {A}, ben.example.org", 1, "no mail address"),
        (f"To: Ben, {A}", 1, "no mail address"),
        (f"Ada <{A}>, Ben <ben@example>", 1, "is not a mail address"),
        (f"Ada {A}\nBen {B} Cleo", 2, "“Cleo” follows"),
    ],
)
def test_a_bad_row_is_named_and_spoils_no_other(text, line, cause):
    roster = read_roster(text)
    assert [person.address for person in roster.people] == [A]
    assert [row.line for row in roster.bad_rows] == [line]
    assert cause in roster.bad_rows[0].cause


def test_the_notes_say_how_it_was_read():
    roster = read_roster(f"League,,,\nName,Team,Email,Language\nAda,X,{A},Persian\nada,X,{A},\nAda,Y,{B},Dutch")
    assert [(person.language, person.line) for person in roster.people] == [("fa", 3), ("", 5)]
    assert roster.notes == [
        "Line 1, “League”, was skipped as a title or remark.",
        "Line 2 was read as the header.",
        "Addresses were read from the column “Email”.",
        "Names were read from the column “Name”.",
        "Languages were read from the column “Language”.",
        "Ignored: the column “Team”.",
        f"{A} is listed again on line 4, and counts once.",
        "Ada on line 5 has the same name as someone on line 3, and counts as another person.",
        "Line 5: “Dutch” is not a language of this site, and was ignored.",
    ]


def test_the_notes_are_in_the_active_language():
    with use_language("fa"):
        assert "سطر ۱" in read_roster(PLAIN).notes[0]


@pytest.mark.parametrize("text", [f"Ada,{A},fa-IR\nBen,{B},EN", f"Ada {A} فارسی\nBen {B} English"])
def test_a_language_needs_no_heading(text):
    assert [person.language for person in read_roster(text).people] == ["fa", "en"]


@pytest.mark.parametrize("text", ["", " \n,,\n", "name,email\n"])
def test_an_empty_roster_has_nobody(text):
    assert people(text) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_files_are_decoded(encoding):
    assert decode_roster("سارا".encode(encoding)) == "سارا"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Zoë".encode("cp1252"), "not text in UTF-8"),
        ("سارا".encode("cp1256"), "not text in UTF-8"),
        ("Ada".encode("utf-16-le"), "not text in UTF-8"),
        (b"PK\x03\x04abc", "XLSX"),
        (b"%PDF-1.7", "PDF"),
        (b"BEGIN:VCARD\nFN:Ada", "vCard"),
        (b'[\n {\n  "email": "ada@example.org"\n }\n]', "JSON"),
        (b"<table><tr><td>ada@example.org</td></tr></table>", "HTML"),
    ],
)
def test_other_files_are_refused_with_the_cause_and_the_way_to_save_them(data, cause):
    with pytest.raises(Declined, match=f"{cause}.*CSV UTF-8"):
        read_roster(decode_roster(data))


def test_the_limits_are_named():
    addresses = [f"p{number}@example.org" for number in range(MAX_PEOPLE + 1)]
    assert len(people(", ".join(addresses[1:]))) == MAX_PEOPLE
    for text, limit in [
        ("\n".join(addresses), "1000 people"),
        ("x" * (MAX_ROSTER_LENGTH + 1), "500000 characters"),
        ("x\n" * 10_001, "10000 lines"),
        (f"name,email\nAda,{A}" + ",x" * 200, "200 columns"),
        ("x\n" * 1001, "1000 rows"),
    ]:
        with pytest.raises(Declined, match=limit):
            read_roster(text)
    with pytest.raises(Declined, match="1000000 bytes"):
        decode_roster(b"x" * (MAX_ROSTER_BYTES + 1))


@pytest.mark.parametrize("seed", range(4))
def test_after_a_slip_of_the_hand_everyone_else_is_read_or_reported(seed):
    rng = random.Random(seed)
    for _ in range(150):
        rows = [[f"Name {letter}", f"{letter}{letter}@example.org", "Sales"] for letter in "abcde"]
        order = rng.sample(range(3), 3)[: rng.choice([3, 3, 2])]
        order += [] if 1 in order else [1]
        out = io.StringIO()
        writer = csv.writer(out, delimiter=rng.choice(",;\t|"), quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
        header = [["name", "email", "team"]] * rng.randrange(2)
        writer.writerows([row[column] for column in order] for row in header + rows)
        lines = out.getvalue().splitlines()
        spoiled = rng.randrange(len(header), len(lines))
        at = rng.randrange(len(lines[spoiled]))
        slip = rng.choice(["", *'",;\t <@'])
        lines[spoiled] = lines[spoiled][:at] + slip + lines[spoiled][at + rng.randrange(2) :]

        roster = read_roster("\n".join(lines))

        accounted = {each.line for each in (*roster.people, *roster.bad_rows)}
        assert accounted == set(range(len(header) + 1, len(lines) + 1)), lines
        for person in roster.people:
            if person.line != spoiled + 1:
                name, address, _team = rows[person.line - 1 - len(header)]
                assert person.address == address, lines
                assert person.name == name or 0 not in order, lines
