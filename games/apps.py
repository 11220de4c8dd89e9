"""The Django app. It connects the packages that must not import each other: channels, listeners and personal data."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Splendor"

    def ready(self) -> None:
        # These import models, which Django does not allow any earlier.
        from games.accounts import personal_data as accounts
        from games.accounts.address_confirmation import ADDRESS_CONFIRMED_LISTENERS
        from games.channels.push import personal_data as push
        from games.channels.push.channel import PushChannel
        from games.channels.webhooks import personal_data as webhooks
        from games.channels.webhooks.channel import WebhookChannel
        from games.lobby import personal_data as lobby
        from games.lobby.invitations import send_held_invitations
        from games.mail.privacy import personal_data as mail
        from games.mail.send.channel import MailChannel
        from games.notices.channel import CHANNELS
        from games.play import personal_data as play
        from games.play.results import GAME_FINISHED_LISTENERS
        from games.privacy.registry import PERSONAL_DATA
        from games.ratings import personal_data as ratings
        from games.ratings.update import rate_game
        from games.records import personal_data as records

        CHANNELS.update({channel.name: channel for channel in (MailChannel(), WebhookChannel(), PushChannel())})
        GAME_FINISHED_LISTENERS[:] = [rate_game]
        ADDRESS_CONFIRMED_LISTENERS[:] = [send_held_invitations]
        # Mail is erased first, because it finds the mail to erase by the player's seats and names.
        packages = (mail, lobby, play, records, ratings, webhooks, push, accounts)
        PERSONAL_DATA[:] = [package.DATA for package in packages]
