"""The endless stream of training examples: real text, our own sentences and machine text, all varied as they come."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

import regex
from faker import Faker

from streamer.detect.tagger.model import TYPES
from training.examples import Example, Piece, example_of
from training.labels import SURE, completed
from training.names import TEXT, Names
from training.prepare import is_short_turn, turn_context
from training.records import Record, Split, Work, read_lines, read_records
from training.synthetic import Synthetic, written_names
from training.words import listed_words

# Each kind's share of the examples.
_SHARES = {
    "given": 14,
    "taught": 32,
    "guessed": 20,
    "machine": 9,
    "cued": 9,
    "prose": 16,
    "chat": 14,
    "casual": 3,
    "listed": 8,
}
_SHARES |= {"forms": 1.5, "labelled": 1.2, "turns": 2, "logs": 2, "audit": 3, "fields": 2.5}
_TEXT_FIELDS = (
    "text comment note notes subject title description summary body reason query value details data".split()
)
# One word in Latin letters, and not after a title, another name or "is", any of which would settle it.
_LONE_NAME = regex.compile(r"(?<!(?:\b[A-Z][a-z]{1,4}\.?|[⟧}]|\b(?:is|am|me)|'m) )⟦[A-Za-z]+⟧(?! [⟦{])")
_WORD = re.compile(r"(?<!\w)[^\W\d_]{4,16}(?!\w)")


class _Pool:
    """Draws records so that small sources, and texts with something to find, come up more often."""

    def __init__(self, records: list[Record]) -> None:
        def group(record: Record) -> tuple[str, str, bool]:
            found = any(label.probability > 0.5 and label.type in TYPES for label in record.labels)
            return record.source, record.language, found

        self._records, groups = records, list(map(group, records))
        sizes = Counter(groups)
        self._weights = list(accumulate((1 + each[2]) * max(sizes[each], 500) ** -0.45 for each in groups))

    def draw(self) -> Record:
        return random.choices(self._records, cum_weights=self._weights)[0]


class Mixture:
    def __init__(self, work: Work, seed: int = 0) -> None:
        random.seed(seed)
        Faker.seed(seed)
        self._work = work
        groups = completed(work)
        groups["machine"] = [record for record in groups["given"] if record.machine]
        groups["given"] = [record for record in groups["given"] if not record.machine]
        prose = groups["given"] + groups["taught"]
        found = [
            (record.language, record.text[start:end])
            for record in prose
            for start, end, type, probability in record.labels
            if type == "PERSON" and probability > 0.95
        ]
        self._names = Names(read_lines(work.names), [*found, *written_names()])
        self._words = _ordinary_words(prose + groups["guessed"] + groups["machine"])
        self._synthetic = Synthetic(self._names, self._words)
        self._turns: dict[str, list[str]] = defaultdict(list)
        for record in prose + groups["guessed"]:
            if not record.labels:
                self._turns[record.language].append(record.text)
        # Those that are nobody's name, so that they are harmless wherever they stand.
        self._never_names = {
            kind: [entry for entry in listed_words(kind) if not all(map(self._names.is_known, entry.split()))]
            for kind in ("brands", "places", "en")
        }
        self._with_a_name = [
            (genre, *sentence)
            for genre in ("prose", "chat")
            for sentence in self._synthetic.sentences[genre]
            if _LONE_NAME.search(sentence[2]) and "name" not in sentence[2]
        ]
        self._makers: dict[str, Callable[[], Example]] = {
            "cued": self._synthetic.cued,
            "labelled": self._synthetic.form,
            "listed": self._listed,
        }
        self._makers |= {
            name: partial(self._real, _Pool(records)) for name, records in groups.items() if records
        }
        self._makers |= {genre: partial(self._own, genre) for genre in self._synthetic.sentences}

    def __iter__(self) -> Iterator[Example]:
        kinds = list(self._makers)
        while True:
            for kind in random.choices(kinds, [_SHARES[kind] for kind in kinds], k=1000):
                example = self._makers[kind]()
                if not example.context and random.random() < 0.08:
                    example = self._joined(example, self._makers[kind]())
                yield self._placed(example if example.machine else _respelled(example, kind))

    def held_out(self, split: Split) -> dict[str, list[Example]]:
        """By source: labelled records of that split, and half of the sentences in `held_out/`."""
        random.seed(split)
        sources: dict[str, list[Example]] = defaultdict(list)
        for record in read_records(self._work.records):
            if record.split == split and (record.complete or record.labels):
                sources[record.source].append(self._formatted(example_of(record)))
        own = Synthetic(self._names, self._words, TEXT.parent / "held_out")
        for genre, sentences in own.sentences.items():
            for sentence in sentences[split == "test" :: 2]:
                sources[f"own_{genre}_{sentence[0]}"].append(own.example(genre, *sentence))
        # Real text has few of the other types. These are new values, but in sentences that training also uses.
        sources["generated_cues"] = [own.cued() for _ in range(1000)]
        sources["generated_forms"] = [own.form() for _ in range(300)]
        return sources

    def _real(self, pool: _Pool) -> Example:
        example = self._formatted(example_of(pool.draw()))
        if random.random() < (0.85 if example.machine else 0.5):
            return example._replace(
                pieces=[self._swapped(piece, example.language) for piece in example.pieces]
            )
        return example

    def _formatted(self, example: Example) -> Example:
        if example.machine and len(example.pieces) == 1 and not example.context:
            return example._replace(pieces=self._synthetic.formatted(example.text))
        return example

    def _swapped(self, piece: Piece, language: str) -> Piece:
        if piece.type == "USERNAME":
            return self._synthetic.fill("{user}", "en")[1]
        if piece.type != "PERSON" or piece.probability < SURE or len(piece.text) < 2:
            return piece
        name = self._names.like(piece.text, language)
        if (
            language == "ar" and random.random() < 0.12
        ):  # "and", "to" and "by" are written as part of the word
            name = random.choice("وووللب") + name
        return Piece(name.lower() if piece.text.islower() else name, "PERSON")

    def _own(self, genre: str) -> Example:
        """Our sentences are few, so their ordinary words are varied too."""
        example = self._synthetic.sentence(genre)
        if genre in ("turns", "fields", "casual", "audit") or random.random() < 0.6:
            return example

        def other(match: re.Match[str]) -> str:
            if random.random() > 0.15:
                return match[0]
            word = self._synthetic.word(example.language)
            return word.upper() if match[0].isupper() else word.title() if match[0].istitle() else word

        pieces = [
            each if each.type or each.masked else Piece(_WORD.sub(other, each.text))
            for each in example.pieces
        ]
        return example._replace(pieces=pieces)

    def _listed(self) -> Example:
        """A listed word in a name's place. Only knowing the word can tell that it is harmless."""
        genre, language, before, text = random.choice(self._with_a_name)
        kind = random.choice(["brands"] * 4 + ["places"] + ["en"] * 4 * (language == "en"))
        word = random.choice(self._never_names[kind])
        word = word.capitalize() if word.islower() and random.random() < 0.5 else word
        return self._synthetic.example(genre, language, before, _LONE_NAME.sub(lambda _: word, text, 1))

    def _joined(self, first: Example, second: Example) -> Example:
        if second.context:
            return first
        return first._replace(pieces=[*first.pieces, Piece(random.choice("  \n")), *second.pieces])

    def _placed(self, example: Example) -> Example:
        """Behind a log header, under a field's name or after another turn, none of which changes its labels."""
        chance, text = random.random(), example.text
        if example.context:
            return example
        if " " in text and chance < (0.25 if example.machine else 0.02):
            return example._replace(pieces=self._synthetic.header() + example.pieces)
        if chance > 0.92:
            return example._replace(context=f"{random.choice(_TEXT_FIELDS)}:")
        if chance > 0.6 and is_short_turn(text) and not example.machine:
            turns = self._turns[example.language]
            turn = (
                random.choice(turns)
                if turns and chance > 0.7
                else self._synthetic.idle_turn(example.language)
            )
            return example._replace(context=turn_context(turn))
        return example


def _ordinary_words(records: list[Record]) -> dict[str, list[str]]:
    """Those that stand in lower case, or in a script with no case, in texts without a label."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        if not record.labels and record.language not in ("ja", "zh"):
            counts[record.language].update(_WORD.findall(record.text))
    words = {
        language: [word for word, count in own.items() if word == word.lower() and count > own[word.title()]]
        for language, own in counts.items()
    }
    return words | {"ja": ["確認"], "zh": ["确认"]}  # these two have lists of their own


def _respelled(example: Example, kind: str) -> Example:
    """As hasty thumbs, databases, speech recognition and scanners write."""
    pieces, chance, typed = example.pieces, random.random(), kind in ("chat", "casual", "turns", "cued")

    def change(how: Callable[[str], str], only: Callable[[Piece], bool] = lambda _: True) -> list[Piece]:
        return [piece._replace(text=how(piece.text)) if only(piece) else piece for piece in pieces]

    if chance < (0.25 if typed else 0.07):
        pieces = change(str.lower)
        if random.random() < 0.4:
            pieces = change(
                lambda text: re.sub(r"[.,?!:'¿¡。，？！]", "", text), lambda piece: not piece.type
            )
    elif chance > 0.985:
        pieces = change(str.upper)
    elif chance > 0.97:
        pieces = change(random.choice([str.lower, str.upper]), lambda piece: piece.type == "PERSON")
    elif chance > 0.955:
        pieces = change(str.title, lambda piece: not piece.type)
    elif typed and chance > 0.6 and not pieces[0].type:
        pieces = [pieces[0]._replace(text=pieces[0].text[:1].upper() + pieces[0].text[1:]), *pieces[1:]]
        pieces += [Piece(random.choice(["", ".", "!", ", ok"]))] * example.text[-1:].isalnum()
    if random.random() < (0.4 if kind in ("forms", "labelled") else 0.01):
        pieces = change(partial(_WORD.sub, lambda word: _mistyped(word[0], 0.08, " ")))
    if typed and random.random() < 0.1:
        pieces = change(
            partial(_WORD.sub, lambda word: _mistyped(word[0], 0.2, "")), lambda piece: not piece.type
        )
    return example._replace(pieces=pieces)


def _mistyped(word: str, chance: float, inserted: str) -> str:
    """With `inserted` put into it, or else with a letter lost or doubled."""
    if random.random() > chance:
        return word
    at = random.randrange(1, len(word))
    return word[:at] + inserted + word[at if inserted else at + random.choice([-1, 1]) :]
