"""Tests that the command table matches the vocabularies, and of how a tapped move and `confirm` are dispatched."""

import pytest

from games.commands.command_table import COMMANDS, MEMBER_SYNTAX, member_help_lines
from games.engine import legal_moves
from games.engine.vocabulary import VOCABULARIES
from games.reader.commands.command_lines import CommandSyntax
from games.text import use_language
from games.web.game import actions
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.scenarios import link_in

KEYWORDS = {"else", "then", "on", "off"}  # parts of an argument
WITHOUT_WORDS = {"move", "plan in chat"}


@pytest.mark.parametrize("language", VOCABULARIES)
def test_every_command_has_words_and_every_word_has_a_command(language):
    assert set(VOCABULARIES[language].commands) - KEYWORDS == set(COMMANDS) - WITHOUT_WORDS


@pytest.mark.parametrize("language", VOCABULARIES)
def test_each_example_of_a_members_help_works_for_a_member(language):
    with use_language(language):
        examples = [line.example for line in member_help_lines()]
    assert examples and all(COMMANDS[MEMBER_SYNTAX.match(example).name].member_handler for example in examples)


@pytest.mark.django_db
def test_a_tapped_move_skips_the_text_reader(client, monkeypatch):
    loaded = import_game()
    link, move = link_in(last_mail("ada"), "/play/"), str(legal_moves(loaded.state)[0])
    monkeypatch.setattr(actions, "read_intent", None)
    monkeypatch.setattr(CommandSyntax, "match", None)
    assert client.post(link, {"position": 0, "move": move}).status_code == 302
    assert moves_of(loaded) == [move]


@pytest.mark.django_db
def test_resigning_with_the_bare_word_confirm_brings_the_result_and_no_refusal():
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    reply(last_mail("ada", "confirm"), "confirm")
    assert (moves_of(loaded), last_mail("ada").kind) == (["resign seat 0"], "result")
