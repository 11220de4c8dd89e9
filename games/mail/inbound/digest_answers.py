"""Queues the single answer to a reply to a digest, which says what became of each line."""

from dataclasses import replace
from datetime import timedelta

from games.commands.submission import Answer
from games.core.rate_limits import RateLimit
from games.core.short_codes import SHORTEST_CODE
from games.notices import kinds
from games.text import _, command_word

from .answers import current_position, queue_answer, send_answer
from .digest_replies import DigestReply, GameLines
from .member_answers import send_member_answer

_ANSWER_LIMIT = RateLimit("answers about several games", 10, timedelta(days=1))  # to mail that played no move


def send_digest_answer(reply: DigestReply) -> str:
    """Queue the answer, if there is anything to say. Return the outcome, for the operator.

    If one game alone needs more from the player, it is an ordinary answer in that game, so that a plain reply works.
    """
    seat, common = reply.submission.seat, reply.submission.answer
    for game in reply.games:
        if game.submission.as_member:
            send_member_answer(game.submission.as_member)
            game.submission.answer.add(_("The answer comes in a mail of its own."))
    if not reply.games:
        if common.refused == "digest":
            common.add(_where_replies_go(seat.game_id[:SHORTEST_CODE]))
        return send_answer(seat, common) if common.sentences or common.table else "followed"
    open_games = [game for game in reply.games if _needs_more(game.submission.answer)] or reply.games
    return _answer_in_game(reply, open_games[0]) if len(open_games) == 1 else _answer_for_all(reply)


def _needs_more(answer: Answer) -> bool:
    return bool(answer.refused or answer.offers or answer.table)


def _where_replies_go(code: str) -> str:
    return _("The table below is that of game “{code}”, and a reply to this mail goes to it.", code=code)


def _sentences(game: GameLines) -> list[str]:
    answer = game.submission.answer
    return answer.sentences or [_("Done.")]


def _answer_in_game(reply: DigestReply, chosen: GameLines) -> str:
    own, common = chosen.submission.answer, reply.submission.answer
    reports = [_("• {code}: {news}", code=game.code, news=" ".join(_sentences(game))) for game in reply.games]
    answer = replace(
        own,
        sentences=[*reports, *common.sentences, _where_replies_go(chosen.code)],
        headline="",
        offers=own.offers + common.offers,
        refused=own.refused or common.refused,
        moved=any(game.submission.answer.moved for game in reply.games),
        guide=own.guide or common.guide,
    )
    return send_answer(chosen.submission.seat, answer)


def _answer_for_all(reply: DigestReply) -> str:
    common, answers = reply.submission.answer, [game.submission.answer for game in reply.games]
    moved, refused = any(each.moved for each in answers), any(each.refused for each in (*answers, common))
    outcome = "played" if moved else "refused" if refused else "followed"
    if not (moved or _ANSWER_LIMIT.consume(reply.submission.player.pk)):
        return f"{outcome}, not answered: too many answers in a row"
    reports = [_report(game) for game in reply.games]
    notice = kinds.DigestAnswer(common.sentences, common.offers, common.guide, games=reports, refused=refused)
    queue_answer(reply.submission.seat, notice)
    return f"{outcome}, answered"


def _report(game: GameLines) -> kinds.GameReport:
    """Return the game's part of the answer. A table, or the question of a resignation, needs a mail of its own."""
    seat, answer = game.submission.seat, game.submission.answer
    sentences, offers = _sentences(game), answer.offers
    if answer.table or answer.asks_to_resign:
        send_answer(seat, answer)
        sentences, offers = [_("The answer comes in a mail of its own.")], []
    elif answer.refused == "late":  # the player has not seen the new table, and this mail does not draw it
        offers = [*offers, command_word("board")]
    return {
        "seat_id": seat.pk,
        "code": game.code,
        "position": current_position(seat),
        "sentences": sentences,
        "offers": offers,
    }
