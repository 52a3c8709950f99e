"""The steps of training, in order: `python -m training WORK STEP …`. See docs/training.md."""

import argparse
import gc
import json
import logging
import random
import shutil
from pathlib import Path
from typing import get_args

from streamer.detect.tagger import DetectorName, ensure_detector
from streamer.detect.tagger.convnet.features import Featurizer
from streamer.detect.tagger.convnet.model import CONTEXT_WEIGHTS, WORD_WEIGHTS, ConvNet
from streamer.detect.tagger.model import Model
from streamer.detect.tagger.store import load_model
from training import harvest, labels, prepare, scoring
from training.mixture import Mixture
from training.records import Split, Work


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    gc.set_threshold(200_000)  # millions of records live to the end, and each collection would walk them all
    work = Work(options.work)
    match options.step:
        case "harvest":
            harvest.harvest(options.paths, options.output, options.limit)
        case "prepare":
            prepare.prepare(options.data, work)
        case "tune":
            from training import teacher

            teacher.tune(work, options.tokens, options.base)
        case "teach":
            from training import teacher

            teacher.label(work, Featurizer(ensure_detector()), options.minutes)
        case "train":
            from training import student

            mixture = Mixture(work, options.seed)
            dev = [example for source in _held_out(mixture, "dev", 100).values() for example in source]
            random.seed(options.seed)
            features = Featurizer(ensure_detector())
            schedule = options.steps, options.rate, options.resume, options.compress
            student.train(work, features, iter(mixture), dev, *schedule)
        case "guess":
            labels.guess(work, _model(work, "default"))
        case "calibrate":
            dev_sources = _held_out(Mixture(work), "dev", options.texts)
            thresholds = scoring.calibrate(_model(work, options.detector), dev_sources)
            _report(work.report(options.detector), {"thresholds": thresholds})
        case "evaluate":
            thresholds = json.loads(work.report(options.detector).read_bytes())["thresholds"]
            test = _held_out(Mixture(work), "test", options.texts)
            scores = scoring.evaluate(_model(work, options.detector), thresholds, test)
            _report(work.report(options.detector), {"thresholds": thresholds, "test": scores})
        case "export":
            weights = [work.folder / name for name in (WORD_WEIGHTS, CONTEXT_WEIGHTS)]
            for path in filter(Path.exists, [*weights, *map(work.report, get_args(DetectorName))]):
                shutil.copyfile(path, options.models / path.name)


def _model(work: Work, detector: DetectorName) -> Model:
    return ConvNet(ensure_detector(), work.folder) if detector == "default" else load_model(detector)


def _held_out(mixture: Mixture, split: Split, most: int) -> scoring.Sources:
    return {
        source: random.sample(own, min(most, len(own))) for source, own in mixture.held_out(split).items()
    }


def _report(path: Path, report: dict[str, object]) -> None:
    path.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
    print(json.dumps(report))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for all that the steps make")
    add = parser.add_subparsers(dest="step", required=True).add_parser
    step = add("harvest", help="collect machine text from installed software")
    step.add_argument("output", type=Path)
    step.add_argument("paths", type=Path, nargs="+")
    step.add_argument("--limit", type=int, default=10_000, help="texts from each path")
    add("prepare", help="read and split the data").add_argument("data", type=Path)
    step = add("tune", help="tune the teacher on the labelled text")
    step.add_argument("--tokens", type=int, default=250_000)
    step.add_argument("--base", type=Path, help="a folder with another model of XLM-RoBERTa's kind")
    add("teach", help="have the teacher label more text").add_argument("--minutes", type=float, default=30)
    step = add("train", help="train the student, and check its ONNX against PyTorch")
    step.add_argument("--steps", type=int, default=10_000)
    step.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    step.add_argument("--compress", type=int, default=500, help="steps of tuning its thinner form")
    step.add_argument("--seed", type=int, default=0)
    step.add_argument(
        "--resume",
        type=int,
        nargs="?",
        const=1,
        default=0,
        help="start from the last student, or the mean of so many",
    )
    add("guess", help="have the student rank the text for the teacher")
    for name, help in (
        ("calibrate", "choose thresholds on the dev split"),
        ("evaluate", "score the test split"),
    ):
        step = add(name, help=help)
        step.add_argument("--detector", choices=get_args(DetectorName), default="default")
        step.add_argument("--texts", type=int, default=1000, help="at most, from each source")
    add("export", help="copy the weights, thresholds and scores").add_argument("models", type=Path)
    return parser


if __name__ == "__main__":
    main()
