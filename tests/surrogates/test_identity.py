"""Canonical forms are version 1 of the vault's format. If a test here fails, stored people lose their surrogates."""

from hashlib import sha256

import pytest

from streamer import lang
from streamer.spans import Mention
from streamer.surrogates import identity
from streamer.surrogates.identity import words
from streamer.surrogates.reading import read

FORMS = [
    ("PERSON", "Dr. LEE, Anna Jr.", "name:anna lee"),
    ("PERSON", "Herr Otto von Groß", "name:otto gross"),
    ("PERSON", "山田 太郎様 / O’Neil", "name:山田太郎 name:o'neil"),
    ("ADDRESS", "12 OAK ST., Apt 4", "address:12 oak street apartment 4"),
    ("ADDRESS", "Hauptstr. 5", "address:haupt strasse 5"),
    ("ADDRESS", "PO Box", "code:pobox"),
    ("DATE", "4. März 1985", "date:1985-3-4"),
    ("BIRTH_DATE", "昭和60年4月3日", "date:1985-3-4"),
    ("PHONE", "＋４９ (0)30 901820 ext. 12", "code:30901820 code:12"),
    ("CARD", "XXXX-XXXX-XXXX-1234", "code:1234"),
    ("EMAIL", "Anna.Lee@Corp.test", "handle:anna.lee@corp.test"),
    ("URL", "https://www.Corp.test/~anna", "host:corp.test code:anna"),
    ("SECRET", "Blue Kite", "secret:BlueKite"),
    ("IP", "010.0.0.7:80", "ipv4:10.0.0.7"),
    ("IP", "2001:DB8::1", "ipv6:20010db8000000000000000000000001"),
    ("MAC", "3C-22-FB-0A-91-7E", "mac:3c22fb0a917e"),
    ("LOCATION", "52.5200, -13.4", "degrees:52.52 degrees:13.4"),
    # Words that packs have and version 1 has not stay a part of the entity.
    ("PERSON", "Pani Anna du Bois", "name:pani anna du bois"),
    ("ADDRESS", "ulica Długa 5", "address:ulica długa 5"),
    ("DATE", "14 Nisan 1990", "code:14nisan1990"),
    ("DATE", "5 Nisan 1990", "date:1990-5-0"),
]


def entities(type, text):
    values = [piece for piece in read(Mention(type, text)) if not isinstance(piece, str)]
    return " ".join(f"{value.family}:{value.canonical}" for value in values)


@pytest.mark.parametrize(("type", "text", "form"), FORMS)
def test_a_canonical_form_is_the_same_with_the_packs_and_with_none(monkeypatch, type, text, form):
    assert entities(type, text) == form
    for accessor in ("packs", "titles", "particles", "legal_forms", "months", "date_words"):
        monkeypatch.setattr(lang, accessor, lambda *_: {})
    assert entities(type, text) == form


def test_the_frozen_words_are_unchanged():
    lists = {name: value for name, value in vars(words).items() if name.isupper()}
    ordered = [(name, sorted(v) if isinstance(v, frozenset) else v) for name, v in sorted(lists.items())]
    assert sha256(repr(ordered).encode()).hexdigest()[:16] == "f174e92ff24a9083"


def test_a_fingerprint_is_unchanged(key):
    assert identity.fingerprint("name", "anna lee", key).hex() == "8ce13d20f8b4e1f22144ec8d7c4f7a54"
