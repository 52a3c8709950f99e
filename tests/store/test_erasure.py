import json
from contextlib import closing

import pytest

from streamer import Scrubber, erasure
from streamer.erasure import forget
from streamer.spans import Mention
from streamer.store.vault import open_vault
from streamer.surrogates import cache
from streamer.surrogates.kinds.handles import Handle
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.links import links
from tests.store.interruption import interruptions
from tests.store.people import known, message, surrogates_in
from tests.support.command import streamer

ANNA = [("PERSON", "Anna Quillon"), ("EMAIL", "anna.quillon@corp.test"), ("USERNAME", "aquillon")]
BOB = [("PERSON", "Robert Marchetti"), ("EMAIL", "robert.marchetti@corp.test")]
only_sqlite = pytest.mark.parametrize("kind", ["sqlite"])


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    for module in (erasure, cache):
        monkeypatch.setattr(module, "ERASURE_SECONDS", 0.05)


def test_a_person_goes_with_their_followers_from_every_cache_and_leaves_no_trace(
    opened, location, stored_bytes
):
    worker, vault = surrogates_in(opened(location)), opened(location)
    anna = worker.assign(message(*ANNA))
    hers = list(vault.entries())
    bob = worker.assign(message(*BOB))
    traces = [part for each in hers for part in (each.fingerprint[8:], each.salt)] + [anna[1].encode()]
    assert all(trace in stored_bytes() for trace in traces)

    assert forget(vault, ["QUILLON, ANNA", "Nobody Known"]) == ([True, False], 3, 0)

    assert not [trace for trace in traces if trace in stored_bytes()]
    assert known(vault, ANNA + BOB) == [None, None, None, *bob]
    again = worker.assign(message(*ANNA))
    assert set(again).isdisjoint(anna)
    assert again[1].startswith(again[0].lower().replace(" ", "."))


@only_sqlite
def test_a_value_that_starts_with_a_number_does_not_take_that_number_with_it(opened, location):
    vault, others = opened(location), [("ACCOUNT", "4111"), ("ACCOUNT", "1985"), ("ID", "12")]
    surrogates = surrogates_in(vault).assign(message(*others))
    assert forget(vault, ["4111 1111 1111 1111", "1985-03-04", "12 Oak Street"]) == ([False] * 3, 0, 0)
    assert known(vault, others) == surrogates


@only_sqlite
@pytest.mark.parametrize(
    ("type", "text", "drawn"),
    [
        ("PERSON", "Anna Maria Quillon Reyes", slice(None)),
        ("CARD", "4111 1111 1111 1111", slice(None)),
        # These are longer than what is stored, and the rest is drawn each time that they are written.
        ("LOCATION", "48." + "1234567" * 5, slice(-15, None)),
        ("BIRTH_DATE", "1990-04-16 11:34:35.123456", slice(-15, None)),
    ],
)
def test_the_keys_holder_cannot_draw_it_again(opened, location, type, text, drawn):
    vault, mentions = opened(location), [Mention(type, text)]
    [old] = surrogates_in(vault).assign(mentions)
    assert surrogates_in(opened(location)).assign(mentions) == [old]
    # With the vault's own key, and no taken surrogate in the way.
    copy = opened(None)
    copy.key = vault.key
    assert surrogates_in(copy).assign(mentions)[0][drawn] != old[drawn]


@pytest.mark.parametrize(
    ("value", "surrogate", "lent", "expected"),
    [
        (Handle("anna.lee@corp.test"), "karla.holt@example.com", "Karla Holt", (True, True)),
        (Name("Anna Lee"), "Karla Holt", "Karla Inés Holt", (True, True)),
        (Handle("alee"), "kholt", "Karla Holt", (True, False)),
        (Name("Anna Lee"), "Karla Holt", "Karla", (False, True)),
        (Handle("xiaoming.wang"), "jun.li", "李 军", (True, True)),
    ],
)
def test_which_way_a_link_runs(value, surrogate, lent, expected):
    assert tuple(map(bool, links(value, surrogate, {b"lender": lent}))) == expected


@only_sqlite
def test_a_name_that_she_went_by_goes_too_but_not_her_namesake(opened, location):
    vault = opened(location)
    for full in ("Anna Quillon", "Anna Marchetti"):
        memory = {}
        for name in ("Anna", full):
            surrogates_in(vault).assign(message(("PERSON", name), memory=memory))
    names = [("PERSON", name) for name in ("Anna", "Anna Quillon", "Anna Marchetti")]
    before = known(vault, names)
    assert before[1].startswith(before[0])
    forget(vault, ["Anna Quillon"])
    assert known(vault, names) == [None, None, before[2]]


@only_sqlite
def test_her_family_stays(opened, location):
    vault, family = opened(location), [("PERSON", "Juan García Quillon"), ("PERSON", "María García Quillon")]
    juan, maria = surrogates_in(vault).assign(message(*family))
    assert juan.split()[-1] == maria.split()[-1]
    forget(vault, [family[0][1]])
    assert known(vault, family) == [None, maria]


@only_sqlite
def test_the_halves_that_her_surrogate_was_made_of_go_too(opened, location):
    vault, halves = opened(location), ("Anna", "Quillon")
    apart = surrogates_in(vault).assign([Mention("PERSON", half) for half in halves])
    row = [Mention("PERSON", half, people=("Anna Quillon",), halves=halves) for half in halves]
    assert surrogates_in(vault).assign(row) == apart
    forget(vault, ["Anna Quillon"])
    assert not list(vault.entries())


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_conversation_forgets_how_a_numbers_surrogate_ended(key, location):
    with Scrubber(vault=location, key=key, cores=1) as scrubber:

        def say(**fields):
            return json.loads(scrubber.scrub(json.dumps({"conversation_id": "room-7", **fields})))

        ending = say(card_number="4111 1111 1111 1111")["card_number"][-4:]
        assert say(card_number="**** 1111")["card_number"][-4:] == ending
        forget(scrubber.vault, ["4111111111111111"])
        stored = [each.people for page in scrubber.vault.conversations() for each in page.values()]
        assert not any(ending in people.values() for people in stored)
        assert (
            say(card_number="**** 1111")["card_number"]
            == scrubber.scrub('{"card_number": "**** 1111"}')[17:-2]
        )


@only_sqlite
def test_an_address_that_spells_a_name_takes_the_person_with_it(opened, location):
    vault = opened(location)
    surrogates_in(vault).assign(message(*ANNA))
    forget(vault, ["Anna.Quillon@corp.test"])
    assert not list(vault.entries())


@only_sqlite
def test_a_value_is_found_however_it_was_read_and_takes_nobody_else(opened, location):
    vault = opened(location)
    theirs = [
        Mention("IP", "198.51.100.7", keep_prefix=24),
        Mention("ACCOUNT", "4155550132.5e+3", numeric=True),
        Mention("URL", "https://www.corp.test/~quill"),
        Mention("URL", "social.test/in/anna"),
    ]
    others = [("URL", "https://www.corp.test/~bob"), ("URL", "social.test/in/bob"), ("PERSON", "Anna")]
    before = surrogates_in(vault).assign(message(*others))
    kept = sorted(vault.entries())
    surrogates_in(vault).assign(theirs)
    assert all(forget(vault, [mention.text for mention in theirs]).found)
    assert (sorted(vault.entries()), known(vault, others)) == (kept, before)


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_an_erasure_that_was_killed_at_any_step_is_finished_by_another(key, location, monkeypatch):
    monkeypatch.setattr(erasure, "ERASURE_SECONDS", 0)

    def use(action):
        with closing(open_vault(location, key)) as vault:
            return action(vault)

    def meet():
        use(lambda vault: surrogates_in(vault).assign(message(*ANNA)))

    def erase():
        use(lambda vault: forget(vault, ["Anna Quillon"], "PERSON"))

    meet()
    for _ in interruptions(erase):
        erase()
        assert use(lambda vault: list(vault.entries())) == []
        meet()


@pytest.mark.parametrize("kind", ["redis"])
def test_a_claim_that_was_killed_at_any_step_leaves_no_trace_either(opened, key, location, stored_bytes):
    vault = opened(location)
    surrogates_in(vault).assign(message(ANNA[0]))
    [entry] = vault.entries()
    forget(vault, ["Anna Quillon"])
    for _ in interruptions(lambda: surrogates_in(open_vault(location, key)).assign(message(ANNA[0]))):
        forget(vault, ["Anna Quillon"], "PERSON")
        assert entry.fingerprint[8:] not in stored_bytes()


def test_a_conversation_does_not_bring_her_back_or_point_to_her(key, location, group, stored_bytes):
    with Scrubber(vault=location, key=key, cores=1) as scrubber:

        def say(name):
            return json.loads(
                scrubber.scrub(json.dumps({"conversation_id": "room-7", "customer_name": name}))
            )["customer_name"]

        anna = say("Anna Quillon")
        [hers] = scrubber.vault.entries()
        bob = say("Robert Marchetti")
        assert say("Quillon") == anna.split()[-1]
        assert (hers.fingerprint.hex().encode() in stored_bytes()) == bool(group)

        forget(scrubber.vault, ["Anna Quillon"])

        assert hers.fingerprint.hex().encode() not in stored_bytes()
        assert [len(each.names) for page in scrubber.vault.conversations() for each in page.values()] == (
            [2] if group else []
        )
        assert say("Marchetti") == bob.split()[-1]
        assert say("Quillon") == known(scrubber.vault, [("PERSON", "Quillon")])[0]
        assert known(scrubber.vault, ANNA[:1]) == [None]
        assert say("Anna Quillon") != anna


@pytest.mark.parametrize("kind", ["cluster"])
def test_the_command(opened, location, monkeypatch):
    monkeypatch.undo()
    text = "a key for the vault's tests"
    worker = surrogates_in(opened(location, namespace="shop"))
    before = worker.assign(message(*ANNA))
    where = ("--vault", location, "--namespace", "shop")
    done = streamer(
        "forget", *where, stdin="\ufeffAnna Quillon\r\n\r\nZed Nobody\r\n".encode(), STREAMER_KEY=text
    )
    assert set(worker.assign(message(*ANNA))).isdisjoint(before)
    assert (done.returncode, done.stdout) == (1, b"entries erased: 3\n")
    assert done.stderr == b"streamer: line 3: this value has no surrogate\n"
    assert b"no vault" in streamer("forget", *where[:2], stdin=b"Anna Quillon", STREAMER_KEY=text).stderr
