"""Fills the training sentences, roughens them as people and scanners do, and shows them as the model would see them."""

import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faker import Faker

from streamer.codecs.fields import Field
from streamer.detect.conversations import Conversation
from streamer.detect.evidence import Examiner, lead_in
from streamer.detect.tagger.network import Ids
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.shape import MODEL_TYPES
from streamer.detect.tagger.template import OPAQUE, spans_in_text, view
from streamer.detect.tagger.tokens import Tokenizer
from streamer.detect.tagger.viterbi import BEGIN, END, INSIDE, SINGLE, tag
from streamer.policy.rules import plain_form
from streamer.policy.schema import Policy
from streamer.spans import Span
from training.values import SLOT_TYPES, TEXT, Values, known_names

UNSCORED = -100
Pieces = list[tuple[str, str | None]]  # text, and its type if it is personal
_LATIN = ("a-zß-ÿ", "A-Z")  # small and capital letters
_ALPHABETS = {"ru": ("а-яё", "А-Я"), "el": ("ά-ώ", "Ά-Ω"), "hi": ("ऀ-ॣ", "A"), "ar": ("ء-ي", "A")}
_ALPHABETS |= dict.fromkeys(["ja", "zh"], ("一-鿿", "A"))
_SLOT = re.compile(r"\{(\w+)\}|⟦(.*?)⟧")


class Example(NamedTuple):
    ids: Ids
    tags: Ids


class Template(NamedTuple):
    text: str
    language: str
    genre: str
    before: str = ""  # the previous turn, or the field's name


def templates(folder: Path) -> list[Template]:
    found = []
    for path in sorted(folder.glob("*.txt")):
        language, _, genre = path.stem.partition("_")
        for line in path.read_text(encoding="utf-8").splitlines():
            if language in ("names", "words") or not line.strip() or line.startswith("# "):
                continue
            if genre in ("turns", "fields"):
                befores, answers = (part.split("|") for part in line.split("\t"))
                pairs = [
                    Template(answer, language, genre, before) for before in befores for answer in answers
                ]
                weight = (
                    (2 if befores[0] else 12) * len(pairs)
                    if genre == "turns"
                    else 2 * len(befores) + 3 * len(answers)
                )
                found += random.choices(pairs, k=weight)
            else:
                found.append(Template(line.replace("\\n", "\n"), language, genre.rstrip("0123456789")))
    # Without spaces or capitals to go by, Japanese and Chinese take more practice.
    found += [each for each in found[::3] if each.language in ("ja", "zh") and folder == TEXT]
    return found


class Examples:
    def __init__(self, tokenizer: Tokenizer, seed: int, folder: Path = TEXT) -> None:
        random.seed(seed)
        Faker.seed(seed)
        self._tokenizer = tokenizer
        self._examiner = Examiner(Policy())
        self._templates = templates(folder)
        self._by_kind: dict[tuple[str, str], list[Template]] = {}
        for template in self._templates:
            self._by_kind.setdefault(template[1:3], []).append(template)
        # The vocabulary's own lower-case words teach which words are ordinary, far beyond the sentences' range.
        vocabulary = [token for token in tokenizer.vocabulary(199_000) if token.strip() not in known_names()]
        self._words = {}
        for alphabet in (_LATIN, *_ALPHABETS.values()):
            word = re.compile("[一-鿿]{2}" if alphabet == _ALPHABETS["zh"] else f" [{alphabet[0]}]{{4,}}")
            self._words[alphabet] = [token.strip() for token in vocabulary if word.fullmatch(token)]

    def __iter__(self) -> Iterator[Example]:
        while True:
            if example := self._make(random.choice(self._templates)):
                yield example

    def _make(self, template: Template) -> Example | None:
        words = self._words[_ALPHABETS.get(template.language, _LATIN)]
        values = Values(template.language, words, among=random.choice([3000, 12_000, len(words)]))
        pieces = fill(template.text, values)
        if template.genre not in ("turns", "fields", "logs") and random.random() < 0.15:
            following = random.choice(self._by_kind[template[1:3]])
            pieces += [(random.choice([" ", "\n"]), None), *fill(following.text, values)]
        if template.genre not in ("turns", "fields") and random.random() < 0.1:
            _drop_in_a_name(pieces, template.language, values)
        pieces = _roughen(pieces, template, values)
        name = template.before if template.genre == "fields" else ""
        previous = template.before if template.genre == "turns" else ""
        if template.genre in ("chat", "turns", "", "prose") and not previous and random.random() < 0.4:
            other = random.choice(
                self._by_kind.get((template.language, "chat")) or self._by_kind[template[1:3]]
            )
            previous = "".join(text for text, _ in _roughen(fill(other.text, values), other, values))
        in_log = random.random() < {"logs": 0.7, "fields": 0.6, "turns": 0}.get(template.genre, 0.08)
        return self._show(pieces, name, plain_form(previous), in_log)

    def _show(self, pieces: Pieces, name: str, previous: str, in_log: bool) -> Example | None:
        text = plain_form("".join(text for text, _ in pieces))
        owners = [index if type else -1 for index, (part, type) in enumerate(pieces) for _ in part]
        path = (name or "text",)
        field = Field(text, text, 0, path, "plain", None)
        [evidence] = self._examiner.examine(
            [field], "log" if in_log else "chat", Conversation({path: previous} if previous else {})
        )
        if evidence.question and random.random() < 0.7:
            question, shown, offset = evidence.question, evidence.shown, evidence.offset
        else:  # as if the rules had missed everything
            question, shown, offset = Question(lead_in(name, ""), view(text, not in_log), not in_log), text, 0
        ids, lead = self._tokenizer.encode_question(question)
        if len(ids) == lead:
            return None
        starts, ends = self._tokenizer.offsets(ids[lead:])
        seen = [
            Span(min(max(start - 1, 0), end - 1), end - 1, "", "")
            for start, end in zip(starts, ends, strict=True)
        ]
        token_owners = [
            max(owners[span.start + offset : span.end + offset], default=-1)
            if any(
                map(str.isalnum if question.prose else str.isalpha, question.text[token.start : token.end])
            )
            or _is_in_address(pieces, owners, span.start + offset, question.text[token.start : token.end])
            else -1
            for token, span in zip(seen, spans_in_text(shown, question.prose, seen), strict=True)
        ]
        tags = np.zeros(len(seen), np.int64)
        for owner in set(token_owners) - {-1}:
            first, last = token_owners.index(owner), len(tags) - 1 - token_owners[::-1].index(owner)
            kind = MODEL_TYPES.index(pieces[owner][1])
            tags[first:last] = tag(kind, INSIDE)
            tags[first] = tag(kind, BEGIN)
            tags[last] = tag(kind, END if last > first else SINGLE)
        return Example(ids, np.concatenate([np.full(lead, UNSCORED), tags]))


def _is_in_address(pieces: Pieces, owners: list[int], position: int, token: str) -> bool:
    """A stand-in is part of an address that it stands in, such as a house number; elsewhere it is nothing."""
    owner = max(owners[position : position + 2], default=-1)
    is_stand_in = token.strip().isdigit() or OPAQUE in token
    return is_stand_in and owner >= 0 and pieces[owner][1] == "ADDRESS" and len(pieces[owner][0]) > 10


def fill(template: str, values: Values, vary: bool = True) -> Pieces:
    pieces: Pieces = []
    position = 0
    for slot in _SLOT.finditer(template):
        pieces.append((template[position : slot.start()], None))
        position = slot.end()
        if slot[2] is not None:
            is_full = " " in slot[2] or "・" in slot[2] or (len(slot[2]) > 3 and slot[2][0] > "\u3400")
            other = values.name if is_full else random.choice([values.first, values.last])
            pieces.append((other() if vary and random.random() < 0.5 else slot[2], "PERSON"))
        elif slot[1].lower() == "word":
            case = {"word": str, "Word": str.title, "WORD": str.upper}[slot[1]]
            pieces.append((case(values.word()), None))
        else:
            # Where one kind of name or address may stand, so may another.
            kin = {
                "name": "first last",
                "first": "name",
                "last": "name",
                "address": "street",
                "street": "address",
            }
            name = (
                random.choice(kin[slot[1]].split())
                if vary and slot[1] in kin and random.random() < 0.15
                else slot[1]
            )
            pieces.append(
                (getattr(values, name)() if hasattr(values, name) else slot[0], SLOT_TYPES.get(name))
            )
    return [*pieces, (template[position:], None)]


def _drop_in_a_name(pieces: Pieces, language: str, values: Values) -> None:
    """Where no sentence has put one, so that a name is known by itself as well as by its frame."""
    text = pieces[0][0]
    gap = "" if language in ("ja", "zh") else " "
    at = random.choice([0, *(match.end() for match in re.finditer(gap or "[あ-ん、，：的给为和]", text))])
    if at < len(text) - 3:
        name = random.choice([values.name, values.name, values.last])()
        pieces[:1] = [(text[:at], None), (name, "PERSON"), (gap + text[at:], None)]


def _roughen(pieces: Pieces, template: Template, values: Values) -> Pieces:
    def change(chance: float, how: Callable[[str], str], harmless_only: bool = False) -> None:
        if random.random() < chance:
            pieces[:] = [(text if type and harmless_only else how(text), type) for text, type in pieces]

    def sometimes(chance: float, pattern: str, how: Callable[[str], str]) -> Callable[[str], str]:
        return lambda text: re.sub(pattern, lambda m: how(m[0]) if random.random() < chance else m[0], text)

    def split(word: str) -> str:
        at = random.randrange(1, len(word))
        return f"{word[:at]} {word[at:]}"

    def misspell(word: str) -> str:
        at = random.randrange(1, len(word) - 1)
        return word[:at] + random.choice(["", word[at] * 2, word[at + 1] + word[at]]) + word[at + 1 :]

    typed = template.genre in ("chat", "turns") and template.language == "en"
    small, capital = _ALPHABETS.get(template.language, _LATIN)
    if template.language in ("ja", "zh"):
        change(0.5, sometimes(0.25, f"[{small}]{{2}}|[ァ-ー]{{3,}}", lambda _: values.word()), True)
    change(0.4, sometimes(0.2, rf"(?<!\w)[{small}]{{4,}}(?!\w)", lambda _: values.word()), True)
    change(0.2, sometimes(0.3, rf"\b[{capital}][{small}]{{3,}}\b", lambda _: values.word().title()), True)
    change(0.4, sometimes(0.8, r"[1-9]", lambda _: random.choice("123456789")), True)
    change(0.15 if typed else 0.03, sometimes(0.15, r"[a-z]{4,}", misspell), True)
    change(0.4 if template.genre == "forms" else 0.01, sometimes(0.06, r"[^\W_]{4,}", split))
    change(0.2, sometimes(0.4, r"\b[A-Z]{3,5}\b", lambda word: values.word()[: len(word)].upper()), True)
    change(0.02, str.title, True)
    if random.random() < 0.05:  # only the names, as from a database or a lazy thumb
        case = random.choice([str.lower, str.upper])
        pieces = [(case(text) if type == "PERSON" else text, type) for text, type in pieces]
    change(0.03, str.upper)
    change(0.35 if typed else 0.02 if template.genre == "logs" else 0.08, str.lower)
    if typed and random.random() < 0.15:  # as speech recognition or a hasty thumb writes it
        change(1, lambda text: re.sub(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)|[-,/]", " ", text.lower()))
        change(1, lambda text: re.sub(r"[.?!:'@#()]", "", text))
    return pieces
