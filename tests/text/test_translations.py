"""Tests that each translation is complete, that its example commands work, and that mail never mixes languages."""

import re
from string import Formatter

import pytest
from django.conf import settings

from games.commands.command_table import SYNTAX, help_lines
from games.engine import spell
from games.reader.intent import read_intent
from games.text import use_language
from tests.support.cases import history_of, recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply
from tools.messages import extract_messages, forms_of, read_catalog

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_fuzzy_stale_or_short_of_a_placeholder(language):
    catalog, wanted = read_catalog(language), [message for message in extract_messages() if message.id]
    assert {message.id for message in catalog if message.id} == {message.id for message in wanted}
    for message in wanted:
        translated = catalog.get(message.id)
        assert not translated.fuzzy, message.id
        for form in forms_of(translated.string):
            assert form, message.id
            assert placeholders(form) == placeholders(forms_of(message.id)[-1]), message.id


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_every_command_that_the_guide_teaches_is_understood(language, clock):
    with use_language(language):
        examples = [line.example for line in help_lines(hints=True)]
    assert all(read_intent([example], SYNTAX).commands for example in examples)
    import_game(seats=[{"language": language}, {}])
    turn = last_mail("ada")
    for example in examples[10:15]:  # those that take a date or an hour
        reply(turn, example)
        assert last_mail("ada").kind == "receipt", example


@pytest.mark.django_db
def test_a_persian_and_an_english_seat_play_a_whole_game_and_each_reads_only_their_own_language():
    record = recorded()
    loaded = import_game(record, seats=[{"name": "سارا", "language": "fa"}, {}])
    for number, move in enumerate(history_of(record).entries):
        who, language = (("ada", "fa"), ("ben", "en"))[number % 2]
        turn = last_mail(who, "turn")
        if number < 2:
            reply(turn, "buy 90")
            reply(turn, "راهنما")
        reply(turn, f"\u200f\u2068{spell(move, language)}\u2069")
    assert moves_of(loaded) == record["moves"]
    for mail in mails("ada"):
        visible = re.sub(
            r"<style>.*</style>|https?://\S+|\[ref:\w+\]|&\w+;|<[^>]*>", " ", f"{mail.subject} {mail.text} {mail.html}"
        )
        assert set(re.findall(r"\b[A-Za-z]{3,}\b", visible)) - {loaded.game.pk[:4]} <= {"Ben", "SHA"}
        assert 'dir="rtl"' in mail.html
    for mail in mails("ben"):
        assert set(re.findall(r"[\u0600-\u06ff]+", f"{mail.subject} {mail.text} {mail.html}")) <= {"سارا"}
