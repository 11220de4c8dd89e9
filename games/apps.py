"""The Django app. It connects the packages that must not import each other: channels, listeners and personal data."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Splendor"

    def ready(self) -> None:
        # These functions import models, which Django does not allow any earlier.
        _register_channels()
        _register_listeners()
        _register_personal_data()


def _register_channels() -> None:
    from games.channels.push.channel import PushChannel
    from games.channels.webhooks.channel import WebhookChannel
    from games.mail.send.channel import MailChannel
    from games.notices.channel import CHANNELS

    CHANNELS.update({channel.name: channel for channel in (MailChannel(), WebhookChannel(), PushChannel())})


def _register_listeners() -> None:
    from games.accounts.address_confirmation import ADDRESS_CONFIRMED_LISTENERS
    from games.accounts.email_change import ADDRESS_CHANGED_LISTENERS
    from games.accounts.preferences import HOURS_CHANGED_LISTENERS
    from games.clubs import changed_address as club_address
    from games.clubs import invitation_mail as club_invitations
    from games.clubs import listeners as clubs
    from games.lobby import changed_address, host_news, invitations
    from games.play.results import GAME_FINISHED_LISTENERS
    from games.puzzles import subscriptions as daily_puzzle
    from games.ratings.update import rate_game
    from games.study.reviews import begin_review
    from games.tournaments import entries, progress

    GAME_FINISHED_LISTENERS[:] = [rate_game, host_news.tell_host_of_result, progress.on_game_finished, begin_review]
    ADDRESS_CONFIRMED_LISTENERS[:] = [invitations.send_held_invitations, club_invitations.send_held_invitations]
    ADDRESS_CHANGED_LISTENERS[:] = [
        changed_address.take_over_invitations,
        changed_address.keep_block,
        club_address.take_over_invitations,
        daily_puzzle.on_address_changed,
    ]
    HOURS_CHANGED_LISTENERS[:] = [daily_puzzle.on_hours_changed]
    invitations.REFUSAL_LISTENERS[:] = [club_invitations.send_oldest_held]
    clubs.MEMBERS_INVITED_LISTENERS[:] = [entries.on_members_invited]
    clubs.MEMBER_JOINED_LISTENERS[:] = [entries.on_member_joined]
    clubs.MEMBER_GONE_LISTENERS[:] = [entries.on_member_gone]


def _register_personal_data() -> None:
    from games.accounts import personal_data as accounts
    from games.channels.push import personal_data as push
    from games.channels.webhooks import personal_data as webhooks
    from games.clubs import personal_data as clubs
    from games.lobby import personal_data as lobby
    from games.mail.privacy import personal_data as mail
    from games.play import personal_data as play
    from games.privacy.registry import PERSONAL_DATA
    from games.puzzles import personal_data as puzzles
    from games.ratings import personal_data as ratings
    from games.records import personal_data as records
    from games.tournaments import personal_data as tournaments

    # Mail is erased first, because it finds the mail to erase by the player's seats and names.
    packages = (mail, lobby, clubs, tournaments, play, records, ratings, puzzles, webhooks, push, accounts)
    PERSONAL_DATA[:] = [package.DATA for package in packages]
