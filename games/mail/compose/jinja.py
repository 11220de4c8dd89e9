"""The mail templates of one language, ready to print. What depends only on a card, a count or a move is kept."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from django.conf import settings
from jinja2 import Environment, StrictUndefined, Template, select_autoescape
from jinja2.runtime import Context, Macro

from games import text
from games.core import links
from games.engine import CARDS, GEM_NAMES, GOLD, NOBLES, Tokens
from games.engine.gems import list_gems, minus
from games.engine.state import TOKEN_LIMIT
from games.play.board import ShownSeat
from games.text.commands import plan_command
from games.text.events import points_in_words

from .css_inliner import InliningLoader, read_styles
from .move_links import examples
from .plain_text import chat_lines, escape_command

GLYPHS = "◆●■▲⬢★"  # by gem; no client draws one of these as an emoji
_MAX_KEPT = 2048  # results of each function, in each language
_KEPT_FUNCTION = type(lru_cache(str))


class _PlainCalls(Context):
    def call(__self, __obj: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """A mail makes hundreds of calls, and Jinja would ask of each kept function whether it wants the context."""
        if type(__obj) is not _KEPT_FUNCTION:
            return Context.call(__self, __obj, *args, **kwargs)
        kwargs.pop("_loop_vars", None)
        return __obj(*args, **kwargs)


@cache
def get_template(name: str, language: str) -> Template:
    """Call it, and render the result, only while `language` is spoken."""
    return _environment(language).get_template(name)


@cache
def _environment(language: str) -> Environment:
    folder, right_to_left = Path(settings.TEMPLATE_FOLDER) / "mail", text.direction() == "rtl"
    looks = read_styles(folder / "looks.css")
    environment = Environment(
        loader=InliningLoader(folder, looks, right_to_left),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    words: dict[str, Any] = {**text.FOR_TEMPLATES, "points": points_in_words}
    environment.context_class = _PlainCalls
    environment.filters["escape_command"] = escape_command
    environment.globals.update(
        {name: _kept(function) for name, function in words.items()},
        join_list=text.join_list,
        plan_command=plan_command,
        chat_lines=chat_lines,
        examples=examples,
        payment=_payment,
        face_down=_face_down,
        TOKEN_LIMIT=TOKEN_LIMIT,
        list_gems=list_gems,
        site=links.site,
        looks=looks,
        lang=language,
        rtl=right_to_left,
        start="right" if right_to_left else "left",
        end="left" if right_to_left else "right",
        arrow="←" if right_to_left else "→",
        CARDS=CARDS,
        NOBLES=NOBLES,
        GEMS=GEM_NAMES,
        GLYPHS=GLYPHS,
    )
    phrase, piece = SimpleNamespace(), SimpleNamespace()  # filled afterwards, so that a piece can use the others
    environment.globals.update(phrase=phrase, piece=piece)
    vars(phrase).update(_pieces(environment, "phrases.txt", str))
    vars(piece).update(_pieces(environment, "pieces.html", lambda markup: markup))
    return environment


def _pieces(environment: Environment, name: str, finish: Callable[[str], str]) -> dict[str, Callable[..., str]]:
    """The macros of a template. Each must depend on nothing but its arguments."""

    def finished(macro: Macro) -> Callable[..., str]:
        return _kept(lambda *arguments: finish(macro(*arguments)))

    exported = vars(environment.get_template(name).module)
    return {key: finished(macro) for key, macro in exported.items() if isinstance(macro, Macro)}


def _kept(function: Callable[..., str]) -> Callable[..., str]:
    return lru_cache(maxsize=_MAX_KEPT)(function)


def _payment(price: Tokens, lack: Tokens) -> Tokens:
    return (*minus(price, lack)[:GOLD], sum(lack))


def _face_down(seat: ShownSeat) -> tuple[int, ...]:
    return tuple(sorted(card.level for card in seat.reserved if not card.number))
