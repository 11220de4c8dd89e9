"""Gives a member's yes or no its meaning, from the question of the mail that they answer."""

from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.models import Entrant, Member
from games.notices import club_kinds
from games.reader.commands.command_lines import CommandLine
from games.reader.commands.rival_words import people_named, read_rival
from games.reader.intent import Intent
from games.text import _, command_word
from games.tournaments.entries import latest_season

from .command_table import MEMBER_SYNTAX
from .submission import LEAVING, MemberSubmission
from .which_tournament import entered_by

CONFIRM_WITHIN = timedelta(days=2)
_YES, _NO = ("yes", "confirm", "agree", "accept"), ("no", "cancel", "disagree", "decline")
_IF_NO = {"accept": "decline", "enter": "leave"}


def resolve(submission: MemberSubmission, intent: Intent) -> list[CommandLine]:
    """Return the commands, with a yes or no replaced by what it means. Raises Declined if the mail says both."""
    others = [line for line in intent.commands if line.name not in (*_YES, *_NO)]
    says_yes, says_no = intent.has(*_YES), intent.has(*_NO) or intent.taken_back
    question = open_question(submission)
    if question in LEAVING:
        return _answer_about_leaving(submission, intent, question, others)
    # "No, I challenge Ben" says all that it means.
    if intent.has("block", "enter", "challenge", "challenges", *LEAVING):
        return others
    if question == "challenge" and not says_no and (picked := _picked_challenge(submission, intent, says_yes)):
        return [picked, *others]
    if not question and not says_no and (picked := _picked_offer(submission, intent)):
        return list(dict.fromkeys([picked, *others]))
    if not (says_yes or says_no):
        return others
    if question == "challenge":
        submission.answer.headline = _("Nothing has changed")
        submission.answer.add(_("All right. Write what you want instead."))
        return others
    if question not in _IF_NO:
        return others or [CommandLine("no" if says_no else "yes")]
    if says_yes and says_no:
        raise Declined(_("Your mail says both yes and no, so nothing has changed."), code="unclear")
    return [CommandLine(question if says_yes else _IF_NO[question]), *others]


def open_question(submission: MemberSubmission) -> str:
    """Return the command that a yes would mean, or "" if the mail that is answered asked nothing."""
    notice = submission.replies_to
    if submission.member.state == Member.State.INVITED or isinstance(notice, club_kinds.ClubInvitation):
        return "accept"
    if isinstance(notice, club_kinds.TournamentInvitation):
        return "enter"
    return notice.asks if isinstance(notice, club_kinds.MemberAnswer) else ""


def repeat_question(submission: MemberSubmission) -> None:
    """Offer the answers to an invitation again, after a mail that did not answer it."""
    answer, question = submission.answer, open_question(submission)
    is_asked = submission.member.entrants.filter(tournament=answer.tournament, state=Entrant.State.ASKED)
    is_open = submission.member.state == Member.State.INVITED or (question == "enter" and is_asked.exists())
    if is_open and not answer.asks:
        answer.add(_("To answer the invitation, send one of these."))
        answer.asks = question
        answer.offers += [command_word("accept"), command_word("decline")]


def _answer_about_leaving(
    submission: MemberSubmission, intent: Intent, question: str, others: list[CommandLine]
) -> list[CommandLine]:
    """Only a plain and timely yes confirms, and only once. After "count me in" or "ok, thanks" we ask again."""
    if intent.has(*_NO) and not intent.has(*_YES, question):
        submission.answer.headline = _("Nothing has changed")
        stays = _is_still_in(submission, question)
        submission.answer.add(_("All right, you stay.") if stays else _("You have left already."))
        return others
    if others and not intent.has(*_YES, question):
        return others
    is_casual = intent.answer is not None and intent.answer.is_casual and not intent.has(question)
    in_doubt = intent.retracted or is_casual or intent.has("accept", *_NO)
    is_timely = submission.mailed_at is not None and timezone.now() - submission.mailed_at < CONFIRM_WITHIN
    if intent.has("yes", "confirm", question) and is_timely and submission.is_first_reply and not in_doubt:
        submission.confirms = question
    return list(dict.fromkeys([CommandLine(question), *others]))


def _is_still_in(submission: MemberSubmission, question: str) -> bool:
    if question == "leave club":
        return submission.member.active
    return latest_season(submission.answer.tournament) in [each.pk for each in entered_by(submission.member)]


def _picked_challenge(submission: MemberSubmission, intent: Intent, says_yes: bool) -> CommandLine | None:
    """Return the challenge that a bare name or rung picks among those offered, or that a yes to the only one does."""
    assert isinstance(submission.replies_to, club_kinds.MemberAnswer)
    offered = [line for line in map(MEMBER_SYNTAX.match, submission.replies_to.offers) if line]
    if says_yes:
        return offered[0] if len(offered) == 1 and _is_plain_yes(intent) else CommandLine("challenges")
    if intent.commands or not intent.prose or intent.prose[0].endswith(("?", "؟")):
        return None
    rival = read_rival(intent.prose[0])
    is_named = rival.rung or people_named(rival.words, dict(enumerate(line.argument for line in offered)))
    return CommandLine("challenge", intent.prose[0]) if is_named else None


def _picked_offer(submission: MemberSubmission, intent: Intent) -> CommandLine | None:
    """Return the offer of a refusal that its number picks, or that a yes to the only one does."""
    notice = submission.replies_to
    offers = notice.offers if isinstance(notice, club_kinds.MemberAnswer) and notice.refused else []
    number = intent.answer.number if intent.answer and not intent.answer.rest else 0
    picks = offers[number - 1 : number] if number > 0 else offers if _is_plain_yes(intent) else []
    return MEMBER_SYNTAX.match(picks[0]) if len(picks) == 1 else None


def _is_plain_yes(intent: Intent) -> bool:
    return intent.has("yes", "confirm") and not (intent.retracted or (intent.answer and intent.answer.is_casual))
