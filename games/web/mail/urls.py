from django.urls import path

from . import mailbox, provider_webhooks, unsubscribe

urlpatterns = [
    path("unsubscribe/<slug:token>/", unsubscribe.unsubscribe),
    path("anymail/<path:hook>", provider_webhooks.webhook),
    path("mailbox/", mailbox.mailbox, name="mailbox"),
    path("mailbox/demo/", mailbox.demo, name="demo"),
    path("mailbox/<int:number>/", mailbox.mailbox, name="mail"),
    path("mailbox/<int:number>/html/", mailbox.html_part, name="mail-html"),
    path("mailbox/<int:number>/reply/", mailbox.reply, name="mail-reply"),
]
