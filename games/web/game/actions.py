"""Turns a form that a seat posted from its page into a command, and runs it."""

from games.commands import dispatch, questions
from games.commands.command_table import syntax_for
from games.commands.submission import Answer, Submission
from games.core import eras
from games.core.declined import Declined
from games.engine.gems import COLOURS
from games.models import Move, Seat
from games.notices import kinds
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent, read_intent
from games.reader.moves.outcomes import Play
from games.reader.moves.powers import exact_move
from games.text import _

from .forms import CommandForm


def submit_form(seat: Seat, form: CommandForm, by_link: bool) -> Answer:
    """Run the form's command. A form that is sent twice acts once, and its second answer is not a refusal."""
    try:
        if not form.is_valid():
            raise Declined(str(next(iter(form.errors.values()))[0]))
        fields = dict(form.cleaned_data)
        era = fields.pop("era")
        if era is not None and not eras.table_survives(era, seat.pk, fields["position"], None):
            raise Declined(_("The site has gone back to a backup since you opened this page, so nothing was done."))
        answer = _run(seat, by_link, **fields)
    except Declined as declined:
        answer = Answer()
        answer.refuse(declined)
    return Answer() if answer.refused == "already_played" else answer


def _run(
    seat: Seat,
    by_link: bool,
    position: int,
    move: str,
    say: str,
    plan: str,
    offered: str,
    heard: int | None,
    sure: bool,
) -> Answer:
    """Run what the form's fields ask for.

    `offered` holds the choices of an open question about an extra token, `heard` is the number of remarks that the
    page showed, and `sure` is set once the player has confirmed a resignation.
    """
    submission = Submission(seat, position, Move.Source.WEB, remarks_seen=heard, by_link=by_link)
    line = " ".join((move or plan).split())
    if say:
        return dispatch.run_command(submission, "say", say)
    question = Answer(offers=offered.split(",")[: len(COLOURS)])
    if question.asks_for_a_token:
        submission.replies_to = kinds.Refusal(offers=question.offers)
    elif move and (tapped := exact_move(line)):  # a tapped move is in exact notation, so it needs no reader
        return dispatch.run(submission, Intent().with_move(Play(tapped)))
    syntax = syntax_for(seat)
    name, argument = syntax.match(line) or CommandLine("plan" if plan and not move else "", line)
    if name in ("say", "plan"):
        return dispatch.run_command(submission, name, argument)
    if name == "confirm resign" and sure:
        submission.confirms_resignation = True
        answer = dispatch.run(submission, Intent(commands=[CommandLine(name)]))
        return Answer() if answer.refused in ("game_over", "not_playing") else answer
    if line:
        intent = questions.interpret(submission, read_intent([line], syntax))
        if not (intent or submission.replies_to):  # the notation's refusal names what is wrong with it
            return dispatch.run_command(submission, "move", line)
        dispatch.prepare(submission, intent)
        if (answer := dispatch.run(submission, intent)).refused != "no_command" or answer.asks_for_a_token:
            return answer
    raise Declined(_("That held no command, so nothing has changed. The guide sheet lists them all."))
