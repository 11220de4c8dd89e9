"""The handlers by which a member joins or leaves a club, and enters or leaves one of its tournaments."""

from games.clubs import joining
from games.clubs.member_states import has_other_organiser, successor
from games.core.declined import Declined
from games.models import Member, Tournament
from games.text import _, command_word, join_list
from games.tournaments import entries
from games.tournaments.loaded import title_of

from . import preferences
from .submission import MemberSubmission
from .which_tournament import entered_by, open_to, tournament_meant


def join_club(submission: MemberSubmission, _argument: str) -> None:
    member, answer = submission.member, submission.answer
    answer.add(joining.accept(member))
    submission.player.refresh_from_db(fields=["name", "confirmed"])
    for tournament in entered_by(member):
        answer.add(entries.enter(member, tournament.pk))  # they are in it already, and this says what comes next
    preferences.set_name(submission, "")


def decline_club(submission: MemberSubmission, _argument: str) -> None:
    """Say no to the invitation. From someone who has joined since, that is not enough to take them out."""
    if submission.member.active:
        _ask_to_leave_club(submission)
    else:
        submission.answer.add(joining.decline(submission.member))


def enter(submission: MemberSubmission, argument: str) -> None:
    member = submission.member
    if not member.active:
        join_club(submission, argument)
        return
    none = _("No tournament of your club takes entries now.")
    tournament_id = tournament_meant(submission, lambda each: open_to(each) or entered_by(each), none)
    submission.answer.add(entries.enter(member, tournament_id))


def leave(submission: MemberSubmission, argument: str) -> None:
    """Leave a tournament. If that forfeits games, do so only in answer to our question, and otherwise ask it."""
    member, answer = submission.member, submission.answer
    if member.state == Member.State.INVITED:
        decline_club(submission, argument)
        return
    none = _("You are playing in no tournament of this club.")
    answer.tournament = entries.latest_season(tournament_meant(submission, entered_by, none))
    at_stake = [each for each in _under_way(member) if each.pk == answer.tournament]
    if at_stake and submission.confirms != "leave":
        _ask(submission, "leave", _("Do you want to leave “{title}”?", title=title_of(at_stake[0])), at_stake)
    else:
        answer.add(entries.withdraw(member, answer.tournament))


def leave_club(submission: MemberSubmission, _argument: str) -> None:
    member = submission.member
    if member.active and submission.confirms != "leave club":
        _ask_to_leave_club(submission)
    else:
        submission.answer.add(joining.leave(member))


def show_guide(submission: MemberSubmission, _argument: str) -> None:
    submission.answer.show("guide")


def explain_unasked_yes(submission: MemberSubmission, _argument: str) -> None:
    """A yes to a mail that asked nothing may be mere thanks. If it could mean "count me in", ask that."""
    member, answer = submission.member, submission.answer
    about = answer.tournament and entries.latest_season(answer.tournament)
    can_enter = [each for each in open_to(member) if about in ("", each.pk)] if member.active else []
    if member.state in (Member.State.DECLINED, Member.State.LEFT):
        answer.asks, question = "accept", _("Do you want to join {club}?", club=member.club.name)
    elif len(can_enter) == 1:
        answer.tournament = can_enter[0].pk
        answer.asks, question = "enter", _("Do you want to play in “{title}”?", title=title_of(can_enter[0]))
    else:
        raise _no_question(submission, [])
    answer.headline = _("Nothing has changed")
    answer.add(question)
    answer.offers.append(command_word("yes"))


def explain_unasked_no(submission: MemberSubmission, _argument: str) -> None:
    """A no to a mail that asked nothing takes nobody out."""
    member = submission.member
    raise _no_question(submission, ways_in_and_out(member) or (["leave club"] if member.active else []))


def ways_in_and_out(member: Member) -> list[str]:
    """Return those of the commands `leave` and `enter` that would change something for the member."""
    return [*(["leave"] if entered_by(member) else []), *(["enter"] if member.active and open_to(member) else [])]


def _no_question(submission: MemberSubmission, commands: list[str]) -> Declined:
    submission.answer.headline = _("Nothing has changed")
    message = _("No question waits for that answer here, so nothing has changed.")
    return Declined(message, [command_word(name) for name in commands], "no_question")


def _under_way(member: Member) -> list[Tournament]:
    """Return the tournaments in which leaving would cost the member games, or a rung."""
    started = (each for each in entered_by(member) if each.state == Tournament.State.RUNNING)
    return [each for each in started if (entrant := entries.latest_entrant(member, each)) and entrant.playing]


def _ask_to_leave_club(submission: MemberSubmission) -> None:
    member = submission.member
    _ask(submission, "leave club", _("Do you want to leave {club}?", club=member.club.name), _under_way(member))
    if member.organiser and not has_other_organiser(member) and successor(member):
        submission.answer.add(_("You are its only organiser, so the longest-standing member would take over."))


def _ask(submission: MemberSubmission, command: str, question: str, at_stake: list[Tournament]) -> None:
    answer = submission.answer
    answer.headline, answer.asks = _("Please confirm"), command
    answer.add(question)
    if at_stake:
        titles = join_list(_("“{text}”", text=title_of(each)) for each in at_stake)
        answer.add(_("You would resign your unfinished games in {titles}, and give up your place.", titles=titles))
    if final := [each for each in at_stake if each.format in (Tournament.Format.ROUND_ROBIN, Tournament.Format.SWISS)]:
        titles = join_list(_("“{text}”", text=each.name) for each in final)
        answer.add(_("You could not come back to {titles}.", titles=titles))
    answer.offers += [command_word("yes"), command_word("no")]
