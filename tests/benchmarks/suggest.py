"""Suggestions on the ExECT and LCT corpora, beside a CRF.

    python -m tests.benchmarks.suggest --data DIR [PART…]

DIR holds the brat folders `exect` and `lct`. Only `speed` measures time.
"""

import argparse
import os
from pathlib import Path

from goldnote.encoder import DEFAULT, prepare
from goldnote.encoder.folder import source
from goldnote_suggest.settings import encoder_folder
from goldnote_suggest.training.encodings import CachingEncoder
from tests.benchmarks import suggest_accuracy as accuracy
from tests.benchmarks import suggest_speed
from tests.benchmarks.suggest_data import LCT_GROUPS, grouped, load

USUAL = ("exect", "templates", "replay", "doubts", "speed")
SLOW = ("lct", "lct-full", "lct-flat")


def rows(part, data):
    cache = Path(os.environ["GOLDNOTE_CACHE"])
    encoder = CachingEncoder(encoder_folder(DEFAULT, cache), 1)
    schema, train, development, test = load(data / ("lct" if part in SLOW else "exect"))
    learn = [*train, *development]
    match part:
        case "exect":
            return accuracy.exect(schema, learn, test, encoder)
        case "templates":
            return accuracy.cold_start(schema, learn, test, encoder)
        case "replay":
            return accuracy.replay(schema, test[:25], encoder)
        case "doubts":
            return accuracy.error_finder(schema, [*learn, *test], encoder)
        case "speed":
            encoders = {"all layers": prepare(DEFAULT, cache), "the layers used": encoder.folder}
            return suggest_speed.measure(data / "exect", [*learn, *test], encoders)
        case "lct":
            return accuracy.lct(schema, learn, test, encoder)
    schema, origin = grouped(schema, LCT_GROUPS), source(DEFAULT, cache)
    return accuracy.lct(schema, learn, test, encoder, origin, part != "lct-flat")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument(
        "parts", nargs="*", help=f"Of {', '.join(USUAL + SLOW)}; by default the first five."
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*USUAL, *SLOW}:
        parser.error(f"there is no part {unknown.pop()}")
    print(f"{'':72} {'Goldnote':>9} {'CRF':>7}")
    for part in arguments.parts or USUAL:
        for name, ours, crf in rows(part, arguments.data):
            shown = f"{ours:9.3f}" if isinstance(ours, float) else f"{ours!s:>9}"
            print(f"{name:72} {shown} {'' if crf is None else f'{crf:7.3f}'}", flush=True)


if __name__ == "__main__":
    main()
