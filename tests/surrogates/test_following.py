"""Parts of a name, and addresses made from it, follow the whole."""

from streamer.spans import Mention
from streamer.text import fold


def test_parts_follow_the_full_name_whichever_comes_first(surrogates):
    people = ("Anna", "Ms. Lee", "A. Lee", "Anna Lee")
    texts = [("PERSON", text) for text in people] + [("EMAIL", "alee@corp.com"), ("USERNAME", "lee_anna")]
    *names, full, email, user = surrogates.assign([Mention(*text, people=people) for text in texts])
    given, family = full.split()
    assert names == [given, f"Ms. {family}", f"{given[0]}. {family}"]
    assert email.startswith(f"{given[0]}{family}@".lower())
    assert user == f"{family}_{given}".lower()


def test_a_part_follows_whoever_is_in_its_own_conversation(fake):
    for person in ("Anna Lee", "Anna Kowalski"):
        assert fake("PERSON", "anna", people=(person, "anna")) == fake("PERSON", person).split()[0].lower()


def test_a_title_chooses_between_two_of_one_family(fake):
    people = ("Jennifer Lee", "Robert Lee")
    assert len({fake("PERSON", person).split()[1] for person in people}) == 2  # they were first seen apart
    assert fake("PERSON", "Mrs. Lee", people=people) == "Mrs. " + fake("PERSON", people[0]).split()[1]


def test_a_full_name_keeps_the_given_name_of_an_earlier_turn(fake):
    given = fake("PERSON", "Anna", people=("Anna",))
    assert fake("PERSON", "Anna Lee", people=("Anna", "Anna Lee")).split()[0] == given


def test_a_shorter_full_name_follows_a_longer(fake):
    people = ("José García López", "José García")
    short = fake("PERSON", people[1], people=people)
    assert fake("PERSON", people[0], people=people).startswith(short)
    assert fake("PERSON", people[1]) == short


def test_an_address_seen_before_its_owner_still_matches(fake):
    email = fake("EMAIL", "anna.lee@corp.com")
    assert email.startswith(fake("PERSON", "Anna Lee").lower().replace(" ", ".") + "@")


def test_an_address_is_final_once_given(fake):
    assert fake("EMAIL", "alee@corp.com") == fake("EMAIL", "ALEE@corp.com", people=("Anna Lee",)).lower()


def test_many_addresses_of_one_person_stay_apart(fake):
    assert len({fake("EMAIL", f"anna.lee@host{n}.com") for n in range(200)}) == 200


def test_umlauts_spelled_out_follow(fake):
    email = fake("EMAIL", "juergen.gross@firma.de", people=("Jürgen Groß",))
    assert email.startswith(fold(fake("PERSON", "Jürgen Groß")).replace(" ", ".") + "@")


def test_japanese_parts_follow(fake):
    family, given = fake("PERSON", "山本 花子").split()
    assert fake("PERSON", "山本さん", people=("山本花子",)) == family + "さん"
    assert fake("PERSON", "花子", people=("山本花子",)) == given


def test_a_name_that_is_spelled_out_spells_its_surrogate(fake):
    family = fake("PERSON", "Anna Przybylski").split()[1]
    assert fake("PERSON", "P-R-Z-Y-B-Y-L-S-K-I", people=("Anna Przybylski",)) == "-".join(family.upper())
    assert fake("PERSON", "n g u y e n").replace(" ", "").isalpha()
