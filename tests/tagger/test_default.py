"""The default detector with its shipped weights, and no rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.detect.tagger import ModelInput, ensure_detector, load_tagger
from streamer.detect.tagger.convnet.features import Featurizer

NAMES = {
    "en": ("Please tell {} that the parcel is late.", "Marjorie Okafor"),
    "de": ("Gestern hat {} den Vertrag gekündigt.", "Henrike Brandstätter"),
    "es": ("La factura la firmó {} ayer.", "Maite Olabarría"),
    "fr": ("Le colis a été remis à {} ce matin.", "Gaspard Thévenin"),
    "it": ("Ho parlato con {} della fattura.", "Ottavia Bellandi"),
    "pt": ("Falei com {} sobre a fatura.", "Leandro Vasconcelos"),
    "nl": ("Ik heb {} gisteren gebeld.", "Sjoerd Veenstra"),
    "pl": ("Rozmawiałam wczoraj z {} o fakturze.", "Bogdanem Wilczyńskim"),
    "ru": ("Передайте {} что посылка задерживается.", "Аркадию Белозёрову"),
    "tr": ("Dün {} ile fatura hakkında konuştum.", "Nermin Karabulut"),
    "ar": ("تحدثت مع {} عن الفاتورة.", "سامر الخطيب"),
    "hi": ("कल {} ने बिल भेजा था।", "निखिल चतुर्वेदी"),
    "id": ("Kemarin {} sudah mengirim tagihannya.", "Wulan Kusumawati"),
    "vi": ("Hôm qua {} đã gửi hóa đơn.", "Trần Quốc Bảo"),
    "ko": ("어제 {} 씨가 청구서를 보냈어요.", "박서윤"),
    "ja": ("昨日{}さんが請求書を送りました。", "森下恵理"),
    "zh": ("昨天{}把发票寄过来了。", "赵文博"),
}
HARMLESS = [
    "ok thx",
    "Should I take the Lisinopril before breakfast?",
    "Where is order 58201937?",
    "reaper: slot 4 idle, generation 7120448, peer closed port 50122",
    "Started Daily Cleanup of Temporary Directories.",
    "rows = cursor.fetchmany(batch_size)",
]
WITHOUT_A_PACK = [
    "Paketti ei ole vieläkään saapunut, voitteko tarkistaa tilanteen?",
    "Lasku veloitettiin kortiltani kahteen kertaan.",
    "Salasanan vaihtaminen ei onnistu puhelimella.",
    "Balík ešte stále neprišiel, môžete to prosím skontrolovať?",
    "Faktúru som zaplatil už minulý týždeň.",
    "Aplikácia sa po aktualizácii nedá spustiť.",
    "Zásilka dorazila poškozená, chci ji vrátit.",
    "Heslo mi nejde změnit, stránka hlásí chybu.",
    "Rendelésem még mindig nem érkezett meg.",
    "Kétszer vonták le az összeget a kártyámról.",
    "Coletul a ajuns deteriorat și vreau banii înapoi.",
    "Factura de luna trecută este greșită.",
    "Pakken er stadig ikke kommet, kan I undersøge det?",
    "Beløbet er trukket to gange på mit kort.",
    "Leveransen är försenad igen och ingen svarar.",
    "Lösenordet fungerar inte efter uppdateringen.",
    "Narudžba još nije stigla, možete li provjeriti?",
    "Siunta vėluoja jau trečią dieną.",
    "Tellimus ei ole ikka veel kohale jõudnud.",
    "Mzigo wangu haujafika hadi leo.",
]


@pytest.fixture(scope="module")
def tagger():
    return load_tagger()


def found(tagger, text, context=""):
    [spans] = tagger.tag([ModelInput(context, text)])
    return [(text[span.start : span.end], span.type) for span in spans]


@pytest.mark.parametrize("language", NAMES)
def test_a_name_goes_and_the_rest_stays(tagger, language):
    sentence, name = NAMES[language]
    assert found(tagger, sentence.format(name)) == [(name, "PERSON")]


@pytest.mark.parametrize("text", HARMLESS)
def test_ordinary_words_and_machine_text_stay(tagger, text):
    assert found(tagger, text) == []


def test_in_a_language_without_a_pack_most_sentences_stay_whole(tagger):
    taken = {text: spans for text in WITHOUT_A_PACK if (spans := found(tagger, text))}
    assert len(taken) <= len(WITHOUT_A_PACK) // 3 + 1
    # Only its capital makes an unknown word look like a name.
    assert all(spans == [(text.split()[0], "PERSON")] for text, spans in taken.items())


@pytest.mark.xfail(strict=True, reason="an unknown first word may be taken for a name")
def test_in_a_language_without_a_pack_ordinary_words_stay(tagger):
    assert not any(found(tagger, text) for text in WITHOUT_A_PACK)


def test_a_number_goes_only_where_its_context_says_so(tagger):
    assert found(tagger, "48213907", "Could I get your account number?\n") == [("48213907", "ACCOUNT")]
    for context in ("Could I get your order number?\n", "offset:"):
        assert found(tagger, "48213907", context) == []


def test_people_and_logins_go_from_log_lines(tagger):
    line = (
        "Nov  3 08:19:33 edge1 portal[77]: sign-in refused for user tbrandvold, ticket 4471 sent to Ines Roth"
    )
    assert found(tagger, line) == [("tbrandvold", "USERNAME"), ("Ines Roth", "PERSON")]


def test_the_answer_is_the_same_alone_and_in_a_batch():
    inputs = [ModelInput("note:", text.format(name)) for text, name in NAMES.values()]
    inputs += [ModelInput("", text) for text in HARMLESS]
    alone = load_tagger()
    assert [alone.tag([each])[0] for each in inputs] == load_tagger().tag(inputs)


def test_common_words(tagger):
    assert all(map(tagger.is_common_word, ["Will", "price", "Mark", "Bill", "Brown"]))
    assert not any(map(tagger.is_common_word, ["Maria", "john", "Okafor", ""]))


ANY_TEXT = st.lists(
    st.text(max_size=8) | st.sampled_from(["田中", "ｶﾞ", " ", "\n", "Ines", "김", "ก่", "\0"])
).map("".join)


@pytest.fixture(scope="module")
def features():
    return Featurizer(ensure_detector())


@settings(derandomize=True, deadline=None)
@given(ANY_TEXT, ANY_TEXT)
def test_any_text_is_tokenized_whole_and_gets_ordered_spans(tagger, features, context, text):
    assert "".join(features.split(text)) == text
    [spans] = tagger.tag([ModelInput(context, text)])
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
    assert edges == sorted(edges)
