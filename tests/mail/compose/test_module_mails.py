"""What a mail says of cities and trading posts agrees with the engine, and none of it reads as a command."""

import re

import pytest

from games.commands.command_table import SYNTAX
from games.core.loaded_game import load_game
from games.engine import GEM_NAMES, Hand, legal_moves, view
from games.mail.compose.glance import glance_at
from games.mail.parse.charsets import normalize_line
from games.mail.parse.html_text import html_lines
from games.reader.intent import read_intent
from games.reader.moves.outcomes import Play
from games.reader.moves.powers import is_a_pair_and_third
from games.reader.moves.reading import read_move
from tests.support.cases import history_of, recorded
from tests.support.in_process import import_game, last_mail, reply
from tests.support.module_mails import mail_of, race_for_cities, rich_in_posts
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position
from tests.support.turn_mails import LONG_NAMES, SHORT_NAMES, digest_for, newest_mail, turn_mail

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]
NAMES = SHORT_NAMES["en"]
SEVEN_BLACK = gems("black " * 6 + "gold")  # enough for card 72, which is white and brings 4 points
NEAR_CITY_3 = Hand(SEVEN_BLACK, gems("white " * 5), points=8)


def items_under(heading, mail):
    """Return each item of a section of the text part, with its remarks, on one line."""
    section = mail.text.partition(f"◇ {heading}\n")[2].partition("\n\n")[0]
    return [" ".join(item.replace(" · ", " ").split()) for item in section.split("• ")[1:]]


def assert_words_the_lack(sentence, lack):
    counts = {word: int(count) for count, word in re.findall(r"(\d+) (point|noble|\w+)", sentence)}
    expected = dict(zip((*GEM_NAMES, "of", "point", "noble"), (*lack.bonuses, *lack[1:]), strict=True))
    assert counts == {word: count for word, count in expected.items() if count}, sentence


@pytest.mark.parametrize("played", [9, 60, 90])
def test_each_city_says_what_every_player_lacks(played):
    mail = turn_mail(recorded(3, "house+cities"), played)
    state, reader = load_game(mail.game).state, played % 3
    items = items_under("Cities", mail)
    assert "oble" not in mail.text.partition("◇ The seal")[0] and mail.html.count('class="sky"') == 3
    for item, (city, demand) in zip(items, state.objectives.items(), strict=True):
        assert_words_the_lack(re.match(rf"City {city} asks for ([^.]+)", item)[1], demand)
        for seat, hand in enumerate(state.hands):
            name = "You" if seat == reader else NAMES[seat]
            if city in state.met(seat):
                assert re.search(rf"{name} ha\w+ it", item)
            else:
                assert_words_the_lack(re.search(rf"{name} lacks? ([^.]+)", item)[1], demand.lack(hand))
    assert mail.html.count("✓ Met") == sum(len(state.met(seat)) for seat in range(3))


@pytest.mark.parametrize("played", [9, 70])
def test_each_post_says_who_holds_it_and_what_the_reader_lacks(played):
    mail = turn_mail(recorded(3, "house+posts"), played)
    state, reader = load_game(mail.game).state, played % 3
    for item, (post, demand) in zip(items_under("Trading Posts", mail), state.objectives.items(), strict=True):
        assert [name for name in NAMES if name in item] == [
            NAMES[seat] for seat in range(3) if seat != reader and post in state.met(seat)
        ]
        if post in state.met(reader):
            assert "You have it." in item
        else:
            assert_words_the_lack(re.search(r"You lack ([^.]+)", item)[1], demand.lack(state.hands[reader]))
    assert mail.html.count("✓ Yours") == len(state.met(reader))


def test_a_lack_in_any_one_colour_names_the_nearest_and_a_player_who_left_is_not_listed():
    state = race_for_cities()
    mail = mail_of(state._replace(hands=(*state.hands[:3], Hand(out=True))))
    assert items_under("Cities", mail)[0] == (
        "City 3 asks for 6 of one colour and 12 points. You lack 4 of one colour and 10 points. Nearest colour: red. "
        "Ben lacks 1 of one colour and 4 points. Nearest colour: white. Cleo lacks 6 of one colour and 12 points."
    )
    assert "≡1&nbsp;(◇)<br>4\u00a0points" in mail.html


def glance_of(rules, *hands, mover=0):
    state = position(rules, len(hands))._replace(hands=hands, table=(72,) + (0,) * 11, mover=mover)
    glance = glance_at(view(state, mover), NAMES)
    return [glance.win, *(("! " if each.urgent else "") + each.sentence for each in glance.threats)]


def test_under_cities_the_glance_speaks_of_cities_and_not_of_15_points():
    many_points, met = Hand(SEVEN_BLACK, points=14), Hand(bonuses=gems("red " * 6), points=12)
    assert glance_of(WITH_CITIES, many_points, many_points) == ["", "Ben can afford #72 (white, +4)."]
    assert glance_of(WITH_CITIES, NEAR_CITY_3, NEAR_CITY_3, NEAR_CITY_3) == [
        "With #72 you meet city 3.",
        "! Ben can meet city 3 with #72.",
        "! Cleo can meet city 3 and win with #72.",
    ]
    assert glance_of(WITH_CITIES, many_points, NEAR_CITY_3, mover=1)[0] == "You win with #72."
    assert glance_of(WITH_CITIES, met, many_points, many_points, mover=1) == [""]
    assert glance_of(WITH_CITIES, met, NEAR_CITY_3, many_points, mover=1) == ["With #72 you meet city 3."]


def test_under_posts_the_glance_counts_their_points_and_a_gold_worth_two():
    one_white = Hand(SEVEN_BLACK, gems("white"))
    assert glance_of(WITH_POSTS, one_white, one_white) == ["#72 opens post 2.", "Ben can open post 2 with #72."]
    with_post_5 = Hand(SEVEN_BLACK, gems("white black black black"), points=10)
    assert glance_of(WITH_POSTS, with_post_5, with_post_5) == [
        "#72 brings you to 15 points.",
        "! Ben can win next turn with #72.",
    ]
    with_post_3 = Hand(gems("gold gold gold"), gems("blue blue blue black"))
    assert glance_of(WITH_POSTS, Hand(), with_post_3) == ["", "Ben can afford #72 (white, +4)."]


def test_the_last_round_says_that_only_a_city_can_win_unless_its_holder_has_left():
    state, met = position(WITH_CITIES, 3), Hand(bonuses=gems("red " * 6), points=12)
    warning = "This is the last round. Without a city, no score can win."
    mail = mail_of(state._replace(hands=(Hand(), met, Hand())))
    assert warning in mail.words and mail.html.count(warning) == 2  # the preview has it too
    words = mail_of(state._replace(hands=(Hand(), met._replace(out=True), Hand()))).words
    assert "This is the last round." in words and warning not in words


def test_the_next_player_hears_of_a_post_that_was_opened():
    record = recorded(4, "house+posts")
    played = next(at for at, state in enumerate(history_of(record).states) if any(map(state.met, range(4))))
    assert re.search(r"That opened (trading )?post \d", turn_mail(record, played).words.replace(" · ", " "))


def test_a_compact_digest_shows_the_cities_and_the_posts():
    for rules in ("house+cities", "classic+posts", "house"):
        turn_mail(recorded(2, rules), 42, reader="kim@example.org")
    digest = digest_for("kim@example.org")
    assert (digest.html.count("Still lacks"), digest.html.count("• ⚑")) == (3, 5)
    assert len(items_under("Cities", digest)) == 3 and len(items_under("Trading Posts", digest)) == 5
    assert_no_line_is_a_command(digest, rich_in_posts())


def assert_no_line_is_a_command(mail, state):
    text, legal = [normalize_line(line) for line in mail.text.splitlines()], legal_moves(state)
    lines = set(text + html_lines(mail.html, with_quotes=True))
    assert [line for line in lines if read_intent([line], SYNTAX)] == [] and not read_intent(text, SYNTAX)
    readings = {line: read_move([line], view(state, state.mover)) for line in lines}
    assert [line for line, each in readings.items() if isinstance(each, Play) and each.move in legal] == []
    assert all(
        len(line) <= 72
        for line in re.sub("[\u200c-\u200f\u2066-\u2069]", "", mail.text).splitlines()
        if "://" not in line and "mailto:" not in line
    )


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize(("state", "lesson"), [(race_for_cities(), "buy 17"), (rich_in_posts(), "buy 17 take red")])
def test_the_start_teaches_the_module_and_no_line_is_a_command(state, lesson, language):
    record = recorded(4, state.rules.name)
    import_game(record, seats=[{"language": language}] * 4)
    start = last_mail("ben", "start")
    assert start.html.count("<br>• ") >= 2 and (language != "en" or f"→ {lesson}\n" in start.text)
    turn = turn_mail(record, len(record["moves"]), language, LONG_NAMES[language])
    reply(turn, "history")
    assert language != "en" or re.search(
        r"That (met cities|opened post) \d", newest_mail(turn.to).words.replace(" · ", " ")
    )
    for mail in (start, turn, newest_mail(turn.to), mail_of(state, language, LONG_NAMES[language])):
        assert_no_line_is_a_command(mail, state)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_no_line_of_a_base_games_history_is_a_move(language):
    record = recorded(4, "house")
    turn = turn_mail(record, 60, language, LONG_NAMES[language])
    reply(turn, "history")
    assert_no_line_is_a_command(newest_mail(turn.to), history_of(record).states[0])


def test_a_pair_and_its_third_token_are_both_counted():
    record = recorded(2, "house+posts")
    takes = ((at, move) for at, move in enumerate(history_of(record).entries, 1) if is_a_pair_and_third(move))
    played, take = next(takes)
    counted = " and ".join(f"{count} {GEM_NAMES[gem]}" for gem, count in enumerate(take.tokens) if count)
    assert f"took {counted}." in turn_mail(record, played).words
