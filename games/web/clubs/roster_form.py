"""The step in which an organiser gives a roster, sees how it was read, and only then has it invited.

A view builds `RosterForm.for_request(request, club)`. If `is_confirmed()` it invites `people` and `rivals`, and
otherwise it renders the page again with the macros in clubs/roster_macros.html.
"""

import csv
import hashlib
import io
from typing import Any
from urllib.parse import quote_plus

from django import forms
from django.core.files.uploadedfile import UploadedFile

from games.accounts.sign_up_policy import is_sign_up_open
from games.clubs.invitations import MAX_INVITATIONS_A_DAY, Newcomers, newcomers
from games.core.declined import Declined
from games.lobby.past_rivals import past_rivals, rivals_by_handle
from games.models import Club, Player
from games.roster.reading import decode_roster, read_roster
from games.roster.rows import Person, Roster
from games.text import _, lazy
from games.web.auth import PlayerRequest
from games.web.middleware.request_checks import MAX_BODY_BYTES

MAX_ROSTER_BYTES = MAX_BODY_BYTES - 4096  # as it is sent; the rest is for the form's other fields


def too_long_message() -> str:
    return _("That list is too long for one go. Keep only its names and addresses, or invite it in parts.")


def _fits(text: str) -> bool:
    """Return whether a browser can send the text URL-encoded, as the button that invites does."""
    return len(quote_plus("\r\n".join(text.splitlines()))) <= MAX_ROSTER_BYTES


def _shortened(reading: Roster) -> str:
    """Return the people as plain CSV, followed by the bad rows."""
    text = io.StringIO()
    rows = [(person.name, person.address, person.language) for person in reading.people]
    csv.writer(text, lineterminator="\n").writerows([("name", "email", "language"), *rows])
    return text.getvalue() + "".join(f"{row.text}\n" for row in reading.bad_rows)


class RosterForm(forms.Form):
    roster = forms.CharField(
        label=lazy("Names and addresses"),
        required=False,
        strip=False,  # blank lines at the top count in the numbers of the bad rows
        error_messages={"null_characters_not_allowed": lazy("That holds a character that no address has.")},
        widget=forms.Textarea(
            {
                "rows": 6,
                "dir": "ltr",
                "spellcheck": "false",
                "autocapitalize": "none",
                "autocomplete": "off",
                "placeholder": "Ada Lovelace, ada@example.org\nben@example.org",
            }
        ),
    )
    roster_file = forms.Field(
        label=lazy("Or choose a file instead"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain,text/tab-separated-values"}),
    )
    rival = forms.Field(label=lazy("People you have played"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, player: Player, data: Any = None, files: Any = None, *, club: Club | None, required: bool):
        super().__init__(None if data is None else data.copy(), files)
        self.player, self.club, self.required = player, club, required
        self.reading: Roster | None = None
        self.new = Newcomers([], [])
        self.offered = newcomers(club, player, [], past_rivals(player)).rivals
        self.fields["rival"].widget.choices = [(rival.handle, rival.name) for rival in self.offered]
        self.fields["roster"].help_text = _(
            "Paste a spreadsheet's cells or a mail's To line, or type one person a line. Up to {most} a day.",
            most=MAX_INVITATIONS_A_DAY,
        )
        self.fields["roster_file"].help_text = _("CSV or text, up to {size} kB.", size=MAX_ROSTER_BYTES // 1024)
        self.fields["roster"].widget.attrs |= {"data-most": MAX_ROSTER_BYTES, "data-too-long": too_long_message()}

    @classmethod
    def for_request(cls, request: PlayerRequest, club: Club | None = None, *, required: bool = True) -> "RosterForm":
        """`club` is None if it is yet to be founded. Unless `required`, an empty roster needs no second look."""
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        return cls(request.player, *sent, club=club, required=required)

    @property
    def people(self) -> list[Person]:
        return self.new.people

    @property
    def rivals(self) -> list[Player]:
        return self.new.rivals

    @property
    def fingerprint(self) -> str:
        """A hash of whom the form would invite and which rows it leaves out, to tell whether that has been shown."""
        bad_rows = [row.text.strip() for row in self.reading.bad_rows] if self.reading else []
        people = [(person.name, person.address, person.language) for person in self.people]
        return hashlib.sha256(repr((people, [rival.pk for rival in self.rivals], bad_rows)).encode()).hexdigest()[:20]

    @property
    def has_closed_addresses(self) -> bool:
        return not all(is_sign_up_open(person.address) for person in self.people)

    def is_confirmed(self) -> bool:
        """Return whether the organiser has seen this very roster as it was read, and has said to go on."""
        if not self.is_valid():
            return False
        if self.reading is None:
            return True
        is_enough = self.new.total > 0 or not self.required
        return is_enough and self.data.get("step") == "invite" and self.data.get("shown") == self.fingerprint

    def clean(self) -> dict[str, Any]:
        try:
            self._take_file(self.cleaned_data.get("roster_file"))
        except Declined as declined:
            self.add_error("roster_file", declined.message)
        try:
            if not self.errors:
                self._read(self.cleaned_data["roster"], self.cleaned_data["rival"] or [])
        except Declined as declined:
            self.add_error("rival" if declined.code == "bad_rival" else "roster", declined.message)
        return self.cleaned_data

    def _take_file(self, file: "UploadedFile[bytes] | None") -> None:
        """Put the file's text into the text field, where it can be corrected. A browser never sends a file twice."""
        if file is None and self.data.get("roster_file"):  # only its name came, by the button that invites
            raise Declined(_("That file has not been read. Choose it again, and press “Check the list”."))
        if file is not None:
            self._set_text(decode_roster(file.read()))

    def _set_text(self, text: str) -> None:
        self.data["roster"] = self.cleaned_data["roster"] = text  # type: ignore[index]

    def _read(self, text: str, handles: list[str]) -> None:
        if not text.strip() and not handles:
            if self.required or self.data.get("step") == "check":
                raise Declined(_("Give at least one address."))
            return
        rivals = rivals_by_handle(self.player, handles)
        reading = read_roster(text)
        if not _fits(text):  # such as an export of contacts, with dozens of empty columns
            if not _fits(text := _shortened(reading)):
                raise Declined(too_long_message())
            self._set_text(text)
            reading = read_roster(text)
            reading.notes = [_("It was long, so only its names and addresses are kept below.")]
        self.reading, self.new = reading, newcomers(self.club, self.player, reading.people, rivals)
        if self.new.total > MAX_INVITATIONS_A_DAY:
            raise Declined(
                _(
                    "That is {count} people, and at most {most} a day can be invited. Send the others the club's link.",
                    count=self.new.total,
                    most=MAX_INVITATIONS_A_DAY,
                )
            )
