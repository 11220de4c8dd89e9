"""Measures how well and how fast replies in own words are read, and checks that reading takes linear time.

    python -m benchmarks.own_words

Exits 1 if more than 2% of the unseen replies are played wrongly, if less than 80% of the clear ones are played, or if
four times as much awkward text takes over eight times as long.
"""

import sys
from functools import partial
from itertools import groupby
from statistics import median, quantiles

from benchmarks.mail_parsing import REPLY, best_time, open_with_standard_library
from games.engine import View
from games.reader.moves.reading import MAX_TEXT_LENGTH, read_move
from tools.reader.corpus import hard_replies, hard_tables, module_replies, replies
from tools.reader.scoring import Score

AWKWARD = {  # each is repeated, below a move
    "colours": "red ",
    "colours, one a line": "red\n",
    "cards": "66 ",
    "purchases": "I'll buy 66 and ",
    "purchases, one a line": "buy 66\n",
    "different moves": "I may buy 66. Or reserve 68. Or two reds. ",
    "wishes": "pay with gold instead of green, ",
    "typos": "tkae gren blu.\n",
    "hearts": "❤",
    "letters": "w u g ",
    "short sentences": "No. ",
    "prose": "the cat sat on the mat because it was warm ",
    "Persian": "کارت سبز دو امتیازی رو با طلا می‌خرم و ",
}


def read(text: str, view: View) -> None:
    read_move(text.split("\n"), view)


def main() -> int:
    unseen = replies("unseen")
    for writer, samples in groupby(unseen, key=lambda sample: sample.writer):
        print(f"{writer:12} {Score().add(samples)}")
    total = Score().add(unseen)
    print(f"{'all unseen':12} {total}\n{'hard':12} {Score().add(hard_replies())}")
    print(f"{'modules':12} {Score().add(module_replies('tuned') + module_replies('aside'))}")

    times = [best_time(partial(read, sample.text, sample.view), 2) for sample in unseen]
    baseline = best_time(partial(open_with_standard_library, REPLY), 200)
    print(
        f"a reply: median {median(times) * 1000:.2f} ms, 99th percentile {quantiles(times, n=100)[-1] * 1000:.2f} ms; "
        f"the median is {median(times) / baseline:.2f} of what email.policy.default takes to open a mail"
    )
    history, linear = hard_tables()["mid"], True
    for name, unit in AWKWARD.items():
        texts = ("buy 66\n" + unit * (size // len(unit) - 8) for size in (MAX_TEXT_LENGTH // 4, MAX_TEXT_LENGTH))
        quarter, whole = (best_time(partial(read, text, history.view(history.state.mover)), 3) for text in texts)
        print(f"{name:22} {whole * 1000:4.0f} ms at the limit, {whole / quarter:4.1f} times a quarter of it")
        linear = linear and whole < 8 * quarter
    is_accurate = len(total.wrong) <= 0.02 * total.replies and len(total.missed) <= 0.2 * total.clear
    return 0 if linear and is_accurate else 1


if __name__ == "__main__":
    sys.exit(main())
