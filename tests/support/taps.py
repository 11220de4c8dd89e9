"""Plays at a table page as a finger does: at places on the screen, and without scrolling."""

from games.core import links
from games.engine import Buy, Pass, Reserve, ReserveDeck, Take, parse
from games.engine.gems import list_gems

# Returns the centre of a button, unless it is off the screen or covered.
CENTRE = """id => {
    const button = document.getElementById(id);
    const box = button.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    if (!button.contains(document.elementFromPoint(x, y))) throw new Error(`cannot tap #${id}`);
    return [x, y];
}"""


def centre(page, button):
    return page.evaluate(CENTRE, button)


def settle(page):
    """Wait until the server has answered every tap and form."""
    page.wait_for_selector("[aria-busy]", state="detached")


def tap(page, button):
    page.mouse.click(*centre(page, button))
    settle(page)


def play_by_taps(page, text):
    move = parse(text)
    match move:
        case Take():
            for gem in sorted(list_gems(move.tokens), key=lambda gem: -move.tokens[gem]):  # a pair comes first
                tap(page, f"pile-{gem}")
        case Buy() | Reserve():
            tap(page, f"card-{move.card}")
            if not page.input_value("#pick [name=move]").startswith(text.split()[0]):
                tap(page, "instead")
        case ReserveDeck():
            tap(page, f"deck-{move.level}")
    for gem in list_gems(move.taken) if isinstance(move, Buy) else ():
        tap(page, f"pile-{gem}")
    for gem in () if isinstance(move, Pass) else list_gems(move.returned):
        tap(page, f"return-{gem}")
    if move.noble:
        tap(page, f"noble-{move.noble}")
    page.press("#confirm", "Enter")  # a tap would be ignored this soon after the rival's move
    settle(page)


def slow_down(page, milliseconds=300):
    """Delay each of the page's requests, as a poor mobile network does."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    speeds = {"downloadThroughput": 200_000, "uploadThroughput": 90_000}
    session.send("Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds})


def play_game_by_taps(pages, seats, moves):
    """Play a two-player game, each seat on its own page. A page that reloads loses `window.neverReloaded`."""
    for page, seat in zip(pages, seats, strict=True):
        page.goto(links.seat(seat))
        page.evaluate("window.neverReloaded = true")
    for number, move in enumerate(moves):
        pages[number % 2].wait_for_selector(f"#status[data-position='{number}']")
        play_by_taps(pages[number % 2], move)
