"""Sets up a Jinja environment for the mail templates of each language.

Whatever depends only on a card, a count or a move is cached. Most of it is offered as filters, because a mail uses it
hundreds of times and Jinja calls a filter directly, while it inspects a function before every call.
"""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from jinja2 import Environment, StrictUndefined, Template, select_autoescape
from jinja2.runtime import Macro
from markupsafe import Markup

from games import text
from games.commands.standings import row_text
from games.core import links
from games.engine import CARDS, GEM_NAMES, GOLD, NOBLES
from games.engine.gems import list_gems
from games.engine.state import TOKEN_LIMIT
from games.text.commands import plan_command
from games.text.events import points_in_words
from games.text.modules import words_for

from .css_inliner import InliningLoader, minify, read_styles
from .layout import shorten
from .move_links import example_commands
from .objectives import holders, progress
from .plain_text import bullet, chat_lines, escape_command, sub_bullet
from .template_functions import (
    GEM_SYMBOLS,
    ONE_COLOUR,
    bare_title,
    button_label,
    drawn_reserves,
    face_down_levels,
    gem_counts,
    has_long_cost,
    payment,
    round_and_code,
    scores_in_words,
    subtitle,
)

_MAX_CACHED_RESULTS = 2048  # for each function, in each language
_HEAD_STYLES = ("head.css", "digest.css", "modules.css")


class _FastEnvironment(Environment):
    # Jinja's own method also tries `a["b"]` for `a.b`. No mail template needs that, and a mail makes 500 such calls.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give each template a plain dict. Every render and import walks it, which is slow for Jinja's ChainMap."""
        return {**self.globals, **(d or {})}


@cache
def get_template(name: str, language: str) -> Template:
    """Return a mail template. `language` must be the active language, both here and when the template is rendered."""
    return _environment(language).get_template(name)


@cache
def _environment(language: str) -> Environment:
    folder, right_to_left = Path(settings.TEMPLATE_FOLDER) / "mail", text.direction() == "rtl"
    styles = read_styles(folder / "styles.css")
    environment = _FastEnvironment(
        loader=InliningLoader(folder, styles, right_to_left),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        translate=text._,
        bidi_isolate=_cached(text.bidi_isolate),
        digits=_cached(text.digits),
        gem_counts=_cached(gem_counts),
        gem_name=_cached(text.gem_name),
        points=_cached(points_in_words),
        tokens_in_words=_cached(text.tokens_in_words),
        escape_command=escape_command,
        bullet=bullet,
        sub_bullet=sub_bullet,
        payment=payment,
        round_and_code=round_and_code,
        bare_title=bare_title,
        button_label=button_label,
        subtitle=subtitle,
    )
    environment.globals.update(
        _=_cached(text._),
        ngettext=_cached(text.ngettext),
        command_word=_cached(text.command_word),
        join_list=text.join_list,
        plan_command=plan_command,
        chat_lines=chat_lines,
        row_text=row_text,
        example_commands=example_commands,
        words_for=words_for,
        progress=progress,
        holders=holders,
        face_down_levels=face_down_levels,
        list_gems=list_gems,
        site_url=_site_url,
        shorten=shorten,
        has_long_cost=has_long_cost,
        scores_in_words=scores_in_words,
        drawn_reserves=drawn_reserves,
        style_sheets={name: Markup(minify(folder / name, right_to_left)) for name in _HEAD_STYLES},
        styles=styles,
        lang=language,
        direction=text.direction(),
        separator=text.separator(),
        align_start="right" if right_to_left else "left",
        align_end="left" if right_to_left else "right",
        arrow="←" if right_to_left else "→",
        CARDS=CARDS,
        NOBLES=NOBLES,
        GOLD=GOLD,
        GEM_NAMES=GEM_NAMES,
        GEM_SYMBOLS=GEM_SYMBOLS,
        ONE_COLOUR=ONE_COLOUR,
        TOKEN_LIMIT=TOKEN_LIMIT,
    )
    _add_macros_as_filters(environment, "phrases.txt", prefix="phrase")
    _add_macros_as_filters(environment, "fragments.html", prefix="fragment")  # these use the phrases
    _add_macros_as_filters(environment, "modules/fragments.html", prefix="objective")
    cell = environment.filters["fragment.count_cell"]
    environment.filters["count_cells"] = _cached(lambda tokens: Markup("".join(map(cell, range(len(tokens)), tokens))))
    return environment


def _add_macros_as_filters(environment: Environment, template: str, prefix: str) -> None:
    """Turn each macro of a template into the cached filter `prefix.macro_name`."""
    for name, macro in vars(environment.get_template(template).module).items():
        if isinstance(macro, Macro):
            environment.filters[f"{prefix}.{name}"] = _cached(macro)


def _cached(function: Callable[..., str]) -> Callable[..., str]:
    return lru_cache(maxsize=_MAX_CACHED_RESULTS)(function)


def _site_url(path: str) -> str:
    return links.in_language(links.site(path))
