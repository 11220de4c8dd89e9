"""Each kind of notice can be read from its stored form, and has a mail."""

import pytest

from games.mail.compose.content import content_for
from games.notices import kinds
from games.notices.kinds import KINDS, Notice

# As version 1 stored them. Such rows may still wait in an outbox when a site is upgraded.
STORED = [
    ("turn", {}, kinds.Turn()),
    ("turn", {"first": True, "void_plan": ["buy 17"]}, kinds.Turn(first=True, void_plan=["buy 17"])),
    ("reminder", {"last": False}, kinds.Reminder()),
    ("reminder", {"nudged_by": 0}, kinds.Reminder(nudged_by=0)),
    ("timeout", {"seat_lost": True}, kinds.Timeout(seat_lost=True)),
    ("timeout", {"forfeit": True}, kinds.Timeout(forfeit=True)),
    ("undo", {"asker": 0, "number": 3}, kinds.UndoRequest(asker=0, number=3)),
    ("undo-declined", {"by": 0}, kinds.UndoDeclined(by=0)),
    ("undone", {"had_plan": True}, kinds.Undone(had_plan=True)),
    ("away", {"who": 0}, kinds.Away(who=0)),
    ("receipt", {"planned": True, "plan": [["buy 17"]]}, kinds.Receipt(planned=True, plan=[["buy 17"]])),
    ("receipt", {"void_plan": ["buy 17"]}, kinds.Receipt(void_plan=["buy 17"])),
    ("refusal", {"sentences": ["No."], "offers": ["help"], "guide": False}, kinds.Refusal(["No."], ["help"])),
    ("digest", {}, kinds.Digest()),
    ("hosting", {"news": "came"}, kinds.Hosting(news="came")),
    ("no-game", {"why": "No."}, kinds.NewGameRefused(why="No.")),
    ("sign-in", {"link": "abc"}, kinds.SignInLink(link="abc")),
    ("new-address", {"link": "abc"}, kinds.NewAddressLink(link="abc")),
]


@pytest.mark.parametrize(("kind", "details", "notice"), STORED)
def test_a_stored_notice_is_read_and_stored_again_unchanged(kind, details, notice):
    assert KINDS[kind].from_details(details) == notice
    assert notice.to_details().items() <= details.items()
    assert KINDS[notice.kind].from_details(notice.to_details()) == notice


def test_every_kind_but_the_tests_of_other_channels_has_a_mail():
    without_mail = [kind for kind in KINDS.values() if content_for.dispatch(kind) is content_for.dispatch(Notice)]
    assert without_mail == [kinds.WebhookTest, kinds.PushTest]
