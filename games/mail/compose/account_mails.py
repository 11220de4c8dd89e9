"""Composes the mails about an account: the sign-in link and the change of address.

Anyone can have one sent to an address that is not theirs, so none contains text that a user typed.
"""

from games.accounts import mailed_links
from games.accounts.email_change import is_taken
from games.core import links
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import _, format_duration

from .content import MailContent, content_for


@content_for.register
def sign_in(notice: kinds.SignInLink, context: NoticeContext) -> MailContent | None:
    link = mailed_links.get_unexpired(notice.link, notice.kind)
    if link is None:
        return None
    return MailContent(
        subject=_("Your link to sign in to Splendor"),
        headline=_("Sign in"),
        paragraphs=[
            _("This link signs you in. It works once, within {time} of your asking for it.", time=_link_lifetime()),
            _("If you did not ask for it, you need do nothing: nobody gets in without this mail."),
        ],
        button=(_("Sign in"), mailed_links.url_of(link)),
    )


@content_for.register
def new_address(notice: kinds.NewAddressLink, context: NoticeContext) -> MailContent | None:
    link = mailed_links.get_unexpired(notice.link, notice.kind)
    if link is None:
        return None
    if is_taken(link.address):
        return MailContent(
            subject=_("This address has a Splendor account already"),
            headline=_("Nothing has changed"),
            paragraphs=[
                _("Someone asked to move a Splendor account to this address, which has an account of its own."),
                _("If that was you, sign in with this address, and change it or erase its account. Then ask again."),
            ],
            button=(_("Sign in"), links.in_language(links.site("/sign-in/"))),
        )
    return MailContent(
        subject=_("Confirm your new address for Splendor"),
        headline=_("Is this your new address?"),
        paragraphs=[
            _("Open this link in the browser in which you asked for it, within {time}.", time=_link_lifetime()),
            _("Or type this code there: {code}", code=mailed_links.code_of(link)),
            _("If you did not ask for it, you need do nothing. Give the code to nobody."),
        ],
        button=(_("Confirm this address"), mailed_links.url_of(link)),
    )


@content_for.register
def address_changed(notice: kinds.AddressChanged, context: NoticeContext) -> MailContent:
    return MailContent(
        subject=_("Your Splendor account has a new address"),
        headline=_("Your address has changed"),
        paragraphs=[
            _("Your game mail goes to your new address now. The links and reply addresses here no longer work."),
            _("If you did not ask for this, write to whoever runs {site}.", site=links.in_language(links.site(""))),
        ],
    )


def _link_lifetime() -> str:
    return format_duration(int(mailed_links.LIFETIME.total_seconds()))
