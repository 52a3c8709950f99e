from streamer import lang


def test_accessors_give_the_union_of_the_packs():
    assert {"password", "contrasena", "motdepasse", "密码"} <= lang.field_names("SECRET")
    assert {"born", "geboren"} <= set(lang.cues("birth"))
    assert (lang.titles("before")["frau"], lang.months()["märz"], lang.digit_words()["nueve"]) == ("f", 3, 9)
