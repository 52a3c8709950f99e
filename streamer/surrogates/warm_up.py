"""Loads Faker's word lists and the validators at start-up, so that no first value of its kind holds up a stream."""

from contextlib import closing
from functools import cache

from streamer import pii
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates.assign import Surrogates

_SAMPLES = {
    pii.PERSON: ("Ada Quillon", "Priya Nair", "Jürgen Becker", "José Muñoz", "山田太郎", "王晓明", "陳美玲"),
    pii.ADDRESS: (
        "12 Oak Street, Duluth, MN 55811",
        "Hauptstraße 5, 10115 Berlin",
        "Calle Sur 5, Puebla",
        "東京都港区芝2丁目",
        "上海市南京路5号",
    ),
    pii.EMAIL: ("ada.quillon@mail.test",),
    pii.PHONE: ("+1 415 555 0132", "030 901820"),
    pii.DATE: ("March 4, 1985", "4. März 1985", "4 de marzo de 1985", "4 x 85"),
    pii.ACCOUNT: ("ab 123",),
    pii.ID: ("536-22-1847", "X1234567"),
    pii.IBAN: ("DE89 3704 0044 0532 0130 00",),
    pii.CARD: ("4111 1111 1111 1111",),
}


@cache
def warm_up() -> None:
    with closing(open_vault(None, Key.random())) as vault:
        mentions = [Mention(type, text) for type, texts in _SAMPLES.items() for text in texts]
        Surrogates(vault, metrics=Metrics()).assign(mentions)
