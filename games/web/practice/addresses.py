"""Reads a variation from the address of an analysis board, and writes that address."""

from urllib.parse import urlencode

from django.http import Http404, QueryDict

from games.study.variations import Variation
from games.web.game.access import Access

LINE_FIELD = "line"


def read_variation(access: Access, position: int, fields: QueryDict) -> Variation:
    """Raises Http404 for a position that the game does not have, and Declined for a line that cannot be played."""
    if position > access.loaded.game.position:
        raise Http404
    return Variation.read(access.loaded.history, position, fields.get(LINE_FIELD, ""))


def analysis_path(access: Access, position: int, line: str = "") -> str:
    query = f"?{urlencode({LINE_FIELD: line}, safe=',')}" if line else ""
    return f"{access.base_path}analyse/{position}/{query}"


def variation_path(access: Access, variation: Variation) -> str:
    return analysis_path(access, variation.position, variation.text)
