"""URL routes of the installed app and of web push."""

from django.urls import path

from . import device_sync, installing, notifications_page

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),  # at the root, which is its scope
    path("offline/", installing.offline_page, name="offline"),
    path("notifications/", notifications_page.notifications_page, name="notifications"),
    path("notifications/sync/", device_sync.sync_device, name="sync-device"),
]
