"""Examples from our own sentences in `text/`, with their slots filled."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from training.examples import Example, Piece
from training.names import TEXT, Names
from training.prepare import turn_context
from training.records import SETTLED, UNKNOWN
from training.values import SLOT_TYPES, Values
from training.words import listed_words

_SLOT = re.compile(r"\{(\w+)\}|⟦(.*?)⟧")
# Where one kind of name or address may stand, so may another.
_KIN = {
    "name": ["first", "last"],
    "first": ["name"],
    "last": ["name"],
    "address": ["street"],
    "street": ["address"],
}
_FOUND_BY_RULES = {"email": 0.9, "ip": 0.8, "phone": 0.3, "card": 0.5, "id": 0.1, "date": 0.15, "zip": 0.1}
_SPELLINGS = {
    "Word": lambda values: values.word().title(),
    "WORD": lambda values: values.word().upper(),
    "Ident": lambda values: values.ident().title().replace("_", "").replace("-", ""),
}
_CUED = {
    "name": 3,
    "phone": 2,
    "id": 4,
    "digits": 2,
    "address": 2,
    "zip": 1,
    "date": 2,
    "secret": 2,
    "user": 2,
}
_CUED |= {"email": 1, "ref": 5, "count": 2}
_HEADERS = (TEXT / "headers.list").read_text(encoding="utf-8").splitlines()
_HEADINGS = [
    "{Word} {word}",
    "{Word} {Word}",
    "{WORD} {WORD}",
    "{company}",
    "{company}",
    "{Word} ({word}) {amount}",
]
_HEADINGS += ["{year} {brand}", "{Word} {Word} {year}"]
_LEVELS = "INFO INFO WARN ERROR DEBUG TRACE FATAL notice info error warning Info Warning I W E".split()
_FORMAT = re.compile(r"%[-+#0-9.*]*(?:ll|l|z|h)?([a-zA-Z])|\$?\{[\w.!:]*\}")
_NAMES_A_USER = re.compile(r"(?i)\b(?:user(?: ?name)?|login)\W{1,3}$").search
_MAY_NAME_A_USER = re.compile(r"(?i)\b(?:role|owner|account|principal|by|password)\W{1,3}$").search


def _sentences(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    """The genre, the language, what comes before, and the sentence."""
    for path in sorted(folder.glob("*.txt")):
        language, _, genre = path.stem.partition("_")
        lines = path.read_text(encoding="utf-8").splitlines() if language not in ("names", "words") else []
        for line in (line for line in lines if line.strip() and not line.startswith("# ")):
            before, _, text = line.rpartition("\t") if genre in ("turns", "fields") else ("", "", line)
            yield genre or "prose", language, before, text.replace("\\n", "\n")


def written_names() -> Iterator[tuple[str, str]]:
    """The language and the name, for each one marked in our sentences."""
    for _, language, _, text in _sentences(TEXT):
        yield from ((language, name) for _, name in _SLOT.findall(text) if name)


class Synthetic:
    def __init__(self, names: Names, words: Mapping[str, list[str]], folder: Path = TEXT) -> None:
        """`words` are each language's ordinary words."""
        self._names, self._words = names, words
        self._cues = {
            language: {key: text.split("|") for key, text in entry.items()}
            for language, entry in yaml.safe_load((TEXT / "cues.yaml").read_bytes()).items()
        }
        # By genre: the language, what comes before (a turn or a field's name), and the sentence.
        self.sentences: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for genre, language, before, text in _sentences(folder):
            self.sentences[genre].append((language, before, text))

    def sentence(self, genre: str) -> Example:
        return self.example(genre, *random.choice(self.sentences[genre]))

    def example(self, genre: str, language: str, before: str, text: str) -> Example:
        context = ""
        if genre in ("turns", "fields"):
            before, text = random.choice(before.split("|")), random.choice(text.split("|"))
            context = f"{before}:" if genre == "fields" else turn_context(before or self.idle_turn(language))
        return Example(self.fill(text, language), context, language, genre in ("logs", "audit", "fields"))

    def idle_turn(self, language: str) -> str:
        return random.choice(self._cues.get(language, self._cues["en"])["idle"])

    def cued(self) -> Example:
        """A value after the words that say what it is: in a sentence, as a field, or as the answer to a question."""
        language = random.choice(["en"] * 8 + list(self._cues))
        cues, (cue, value) = self._cues[language], self._cue_and_value(language)
        form, context = random.random(), ""
        if form < 0.45:
            context = turn_context(random.choice(cues["ask"]).replace("CUE", cue))
            frame = random.choice(cues["answer"]) if random.random() < 0.35 else "VALUE"
            if random.random() < 0.12:  # not every answer gives what was asked for
                return Example([Piece(random.choice(cues["idle"][:5]))], context, language)
        elif form < 0.52:
            context, frame = f"{cue.lower()}:", "VALUE"
        elif form < 0.65:
            frame = cue[0].upper() + cue[1:] + random.choice([": ", ": ", ":\n", " - ", " #", "="]) + "VALUE"
        else:
            frame = random.choice(cues["tell"]).replace("CUE", cue)
        before, _, after = frame.partition("VALUE")
        return Example([Piece(before), value, Piece(after)], context, language)

    def form(self) -> Example:
        """Several labels, each with its value beside it or below."""
        language, pieces = random.choice(["en"] * 30 + list(self._cues)), []
        joint, case = (
            random.choice([": ", ": ", ":\n", "\n", " "]),
            random.choice([str.capitalize, str.title, str.upper]),
        )
        for _ in range(random.randint(2, 5)):
            cue, value = self._cue_and_value(language)
            heading = random.choice(_HEADINGS) + "\n" if random.random() < 0.55 else ""
            pieces += [
                *self.fill(heading, language),
                Piece(case(cue) + joint),
                value,
                Piece(random.choice("\n\n\n ")),
            ]
        return Example(pieces, "", language)

    def _cue_and_value(self, language: str) -> tuple[str, Piece]:
        cues = self._cues[language]
        [kind] = random.choices(list(_CUED), list(_CUED.values()))
        cue = random.choice(cues.get(kind) or self._cues["en"][kind])
        slot = random.choice(
            {"count": ["n", "amount", "digits"], "email": ["email", "said"]}.get(kind, [kind])
        )
        [_, value, _] = self.fill(f"{{{slot}}}", language)
        if kind == "count":
            value = Piece(value.text)
        elif kind == "secret" and random.random() < 0.15:
            value = Piece(self._values("en").word(), "SECRET")
        elif kind in ("phone", "id", "digits", "zip", "ref") and random.random() < 0.15:
            value = value._replace(text=_spoken(value.text, cues["spoken"][0].split()), masked=False)
        elif kind in ("id", "ref") and random.random() < 0.15:
            value = value._replace(text=" ".join(re.findall(r"\d+|[a-z]+", value.text.lower())))
        return cue, value

    def header(self) -> list[Piece]:
        layout = random.choice(_HEADERS) + " "
        return self.fill(layout.replace("LEVEL", random.choice(_LEVELS)), "en")

    def formatted(self, message: str) -> list[Piece]:
        """A program's message with values in place of its `%s` and `{}`."""
        pieces, position = [], 0
        for match in _FORMAT.finditer(message):
            before, verb = message[position : match.start()], match[1] or "s"
            slots = "ident ident Ident word host path num hex version ip ref".split()
            slot = "hex" if verb in "xXp" else random.choice(slots if verb in "svqwrT" else ["n", "num"])
            value = self.fill("{user}" if verb in "svq" and _NAMES_A_USER(before) else f"{{{slot}}}", "en")[1]
            quote = '"' * (verb == "q")
            value = value._replace(type=UNKNOWN) if _MAY_NAME_A_USER(before) else value
            pieces += [Piece(before + quote), value, Piece(quote)]
            position = match.end()
        return [*pieces, Piece(message[position:])]

    def fill(self, text: str, language: str) -> list[Piece]:
        values, pieces, position = self._values(language), [], 0
        for match in _SLOT.finditer(text):
            pieces.append(Piece(text[position : match.start()]))
            position = match.end()
            slot, name = match.groups()
            if name is not None:
                pieces.append(
                    Piece(self._names.like(name, language) if random.random() < 0.6 else name, "PERSON")
                )
            elif slot in _SPELLINGS:
                pieces.append(Piece(_SPELLINGS[slot](values)))
            else:
                slot = random.choice(_KIN[slot]) if slot in _KIN and random.random() < 0.15 else slot
                value = getattr(values, slot)() if hasattr(values, slot) else match[0]
                type, masked = SLOT_TYPES.get(slot), random.random() < _FOUND_BY_RULES.get(slot, 0)
                pieces.append(Piece(value, None if type == SETTLED else type, masked=masked))
        return [*pieces, Piece(text[position:])]

    def word(self, language: str) -> str:
        return self._values(language).word()

    def _values(self, language: str) -> Values:
        return Values(language, self._names, self._words.get(language) or listed_words("en"))


def _spoken(value: str, digits: list[str]) -> str:
    """One character at a time, as speech recognition writes it."""
    as_words = random.random() < 0.7
    return " ".join(
        digits[int(each)] if as_words and each.isdigit() else each for each in value if each.isalnum()
    )
