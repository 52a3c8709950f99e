"""Soft labels for names, from the teacher or from an earlier student, and how they complete a record."""

from collections.abc import Iterable

from streamer import lang
from streamer.detect.tagger import ensure_detector
from streamer.detect.tagger.convnet.features import Featurizer
from streamer.detect.tagger.model import Model
from streamer.detect.tagger.tagger import likely_tokens
from streamer.text import is_unspaced
from training.records import UNKNOWN, Label, Record, Work, read_records, write_lines
from training.words import is_listed

SURE, _CERTAIN, _BEYOND_DOUBT = 0.8, 0.95, 0.995
_NEGLIGIBLE, _SHARPNESS = 0.02, 1.5
_GUESSED_AT_ONCE = 20_000


def name_labels(text: str, tokens: Iterable[tuple[int, int, float]]) -> list[Label]:
    """Sure tokens join into one name, which can then be swapped for another."""
    labels: list[Label] = []
    for start, end, probability in tokens:
        if probability < _NEGLIGIBLE:
            continue
        last = labels[-1] if labels else None
        if last and min(last.probability, probability) >= SURE and text[last.end : start] in ("", " "):
            labels[-1] = last._replace(end=end, probability=round((last.probability + probability) / 2, 3))
        else:
            labels.append(Label(start, end, "PERSON", round(probability, 3)))
    return labels


def guess(work: Work, student: Model) -> None:
    """Has a student read all incomplete text, so that the teacher need only read what is in doubt."""
    texts = list({each.text: None for each in read_records(work.records) if not each.complete})
    rows = []
    for first in range(0, len(texts), _GUESSED_AT_ONCE):
        chunk = texts[first : first + _GUESSED_AT_ONCE]
        found = likely_tokens(student, [("", text) for text in chunk], _NEGLIGIBLE)
        for text, tokens in zip(chunk, found, strict=True):
            names = ((start + (text[start] == " "), end, float(row[0])) for start, end, _, row in tokens)
            rows.append((text, name_labels(text, names)))
    write_lines(work.guessed, rows)


def doubts(record: Record, guessed: list[Label]) -> list[Label]:
    """The guesses that only the teacher can settle."""
    return [
        name
        for name in _unlisted(record, guessed)
        if name.probability < _CERTAIN and _is_free(record, name) and not _lacks_its_capital(record, name)
    ]


def completed(work: Work) -> dict[str, list[Record]]:
    """The training records by who labelled them."""
    taught, guessed = work.names_by_text(work.taught), work.names_by_text(work.guessed)
    records = [record for record in read_records(work.records) if record.split == "train"]
    ordinary = _ordinary_to_the_teacher(records, taught)
    groups: dict[str, list[Record]] = {"given": [], "taught": [], "guessed": []}
    for record in records:
        if record.complete:
            groups["given"].append(record)
        elif record.text in taught:
            groups["given" if record.labels else "taught"].append(_with_names(record, taught[record.text]))
        elif record.labels or record.text in guessed:
            names = [
                name if name.probability >= _CERTAIN else name._replace(type=UNKNOWN)
                for name in guessed.get(record.text, ())
                if (record.language, record.text[name.start : name.end]) not in ordinary
            ]
            groups["given" if record.labels else "guessed"].append(_with_names(record, names))
    return groups


def _ordinary_to_the_teacher(records: list[Record], taught: dict[str, list[Label]]) -> set[tuple[str, str]]:
    """Each language's words that the teacher has read, and never taken for a name."""
    features, read, named = Featurizer(ensure_detector()), set(), set()
    for record in records:
        if (names := taught.get(record.text)) is not None:
            read |= {(record.language, token.strip()) for token in features.split(record.text)}
            likely = " ".join(record.text[start:end] for start, end, _, chance in names if chance > 0.3)
            named |= {(record.language, token.strip()) for token in features.split(likely)}
    # One character of Chinese or Korean is too little to go by.
    return {(language, word) for language, word in read - named if len(word) > 1}


def _with_names(record: Record, names: list[Label]) -> Record:
    likely = (name for name in _unlisted(record, names) if not _lacks_its_capital(record, name))
    trimmed = (_without_title(record.text, name) for name in likely)
    free = [_sharpened(name) for name in trimmed if name.start < name.end and _is_free(record, name)]
    return record._replace(labels=sorted(record.labels + free))


def _unlisted(record: Record, names: list[Label]) -> list[Label]:
    """The teacher takes many a rare word, brand or place for a name. Our lists overrule it, short of a certainty."""
    runs: list[list[Label]] = []
    for name in names:
        if runs and runs[-1][-1].end == name.start:
            runs[-1].append(name)
        else:
            runs.append([name])
    return [
        name
        for run in runs
        for name in run
        if name.probability > _BEYOND_DOUBT
        or not is_listed(record.text[run[0].start : run[-1].end], record.language)
    ]


def _lacks_its_capital(record: Record, name: Label) -> bool:
    """In a carefully written sentence, a word in lower case is no name, short of a certainty."""
    is_careful = record.text.lstrip('"„«¿¡- ')[:1].isupper() and record.text[-1] in '.?!"”»'
    return is_careful and name.probability < SURE and record.text[name.start : name.end].islower()


def _without_title(text: str, name: Label) -> Label:
    """The teacher often takes さん and 님 for part of a name."""
    titles = (title for title in lang.titles("attached") if text.endswith(title, name.start, name.end))
    return name._replace(end=name.end - max((len(each) for each in titles if is_unspaced(each)), default=0))


def _sharpened(label: Label) -> Label:
    """In languages that it was not tuned on, the teacher has a faint doubt about every rare word."""
    odds = (label.probability / (1.001 - label.probability)) ** _SHARPNESS
    return label._replace(probability=odds / (1 + odds))


def _is_free(record: Record, name: Label) -> bool:
    return not any(name.start < label.end and label.start < name.end for label in record.labels)
