"""Train the reader's doubt model. From the project's folder, with numpy and scipy: python -m tools.train_reader"""

import json
from argparse import ArgumentParser
from collections import defaultdict

from games.reader.moves.doubt import WEIGHTS_PATH
from tools.reader.corpus import replies
from tools.reader.scoring import Score
from tools.reader.training import train

FOLDS = 4


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="score each writer by a model of the others")
    samples = replies("training")
    if not parser.parse_args().cross_validate:
        WEIGHTS_PATH.write_text(
            json.dumps(train(samples), ensure_ascii=False, indent=0, separators=(",", ":")) + "\n", "utf-8"
        )
        return
    writers = sorted({sample.writer for sample in samples})
    scores: dict[str, Score] = defaultdict(Score)
    for held_out in (writers[fold::FOLDS] for fold in range(FOLDS)):
        weights = train([sample for sample in samples if sample.writer not in held_out])
        for writer in held_out:
            scores[writer].add([sample for sample in samples if sample.writer == writer], weights)
    for writer in writers:
        print(f"{writer}: {scores[writer]}")


if __name__ == "__main__":
    main()
