"""Tests simultaneous replies to one turn, against the real server and its workers."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.service import Service, eventually

OPENING, OTHER = "take white blue green", "take green red black"


def test_of_racing_replies_one_is_played_and_the_next_player_is_told_once(tmp_path):
    with Service(tmp_path) as service, ThreadPoolExecutor(6) as pool:
        url, (ada, ben) = service.open_game()
        turn = service.sink.wait(ada, "turn")
        repeated = turn.answer("reserve 31")
        mails = [turn.answer(OPENING), turn.answer(OTHER), *[repeated] * 4]
        assert set(pool.map(lambda raw: service.deliver(ada, turn.reply_to, raw), mails)) == {250}
        eventually(lambda: len(service.sink.find(ada, "refusal")) == 2, "a refusal for each reply that lost")
        service.reply(service.sink.wait(ben, "turn"), "reserve deck 1")
        service.sink.wait(ada, "turn", 2)
        assert len(service.moves(url)) == 2
        assert (len(service.sink.find(ben, "turn")), len(service.sink.find(ada, "refusal"))) == (1, 2)
