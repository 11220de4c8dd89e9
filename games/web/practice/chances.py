"""Writes a chance of winning for the practice pages."""

from games.web.charts import percent


def chance_in_percent(chance: float) -> str:
    return percent(round(100 * chance))
