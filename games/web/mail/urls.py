"""URL routes for unsubscribing, providers' webhooks and the local mailbox."""

from django.urls import path

from . import local_mailbox, provider_webhooks, unsubscribe

urlpatterns = [
    path("unsubscribe/<slug:token>/", unsubscribe.unsubscribe),
    path("anymail/<path:hook>", provider_webhooks.webhook),
    path("mailbox/", local_mailbox.mailbox, name="mailbox"),
    path("mailbox/write/", local_mailbox.write, name="mail-write"),
    path("mailbox/demo/", local_mailbox.start_demo, name="demo"),
    path("mailbox/<int:number>/", local_mailbox.mailbox, name="mail"),
    path("mailbox/<int:number>/html/", local_mailbox.html_part, name="mail-html"),
    path("mailbox/<int:number>/reply/", local_mailbox.reply, name="mail-reply"),
]
