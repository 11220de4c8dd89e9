"""A player's private iCalendar feed of move deadlines.

Third-party calendar services read it, so it holds no signed link that could make a move.
"""

from datetime import datetime, timedelta

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.accounts import game_lists
from games.core import links, tokens
from games.text import _, join_list, use_language

_MAX_GAMES = 200


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    import icalendar  # imported late, since most sites never serve a feed

    player = tokens.verify_player(token, tokens.Purpose.CALENDAR)
    if player is None:
        raise Http404
    seats_to_move = player.seats.filter(place=None, number=F("game__mover"), game__deadline__isnull=False)
    calendar = icalendar.Calendar(version="2.0", prodid="-//Splendor by mail//EN")
    # RFC 5545 wants at least one component. A time zone is one that no calendar program shows.
    utc = icalendar.Timezone(tzid="UTC")
    standard_time = icalendar.TimezoneStandard()
    standard_time.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (it must be a local time)
    standard_time.add("tzoffsetfrom", timedelta())
    standard_time.add("tzoffsetto", timedelta())
    utc.add_component(standard_time)
    calendar.add_component(utc)
    with use_language(player.language):
        calendar.add("x-wr-calname", _("Splendor"))
        calendar.add("x-published-ttl", "PT1H")
        for entry in game_lists.page_of(seats_to_move.order_by("game__deadline"), 1, _MAX_GAMES).games:
            game, event = entry.game, icalendar.Event()
            if game.deadline is None:  # the player moved after the seats were queried
                continue
            event.add("uid", f"{game.pk}-{game.position}-{entry.seat.number}@splendor")
            event.add("dtstamp", timezone.now())
            event.add("dtstart", game.deadline - timedelta(minutes=30))
            event.add("dtend", game.deadline)
            due = _("Your move in Splendor with {rivals} is due", rivals=join_list(entry.rivals))
            event.add("summary", _("{headline}: {game}", headline=due, game=game.title) if game.title else due)
            event.add("url", links.game(game.pk))
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")
