from django.http import JsonResponse
from django.urls import path

from games.records.exporting import public_record
from games.tables import table_of

urlpatterns = [
    path("games/<game_id>/record.json", lambda request, game_id: JsonResponse(public_record(table_of(game_id))))
]
