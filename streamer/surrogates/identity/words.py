"""The only words that canonical forms know. Never add or remove one: a new word belongs in a language pack."""

TITLES_BEFORE = frozenset(
    """mr mister sir herr herrn sr señor shri monsieur श्री mrs ms miss madam frau sra srta señora señorita doña
    dra doctora smt mme madame श्रीमती सुश्री mx dr doctor prof professor rev univ dipl ing med lic mtro mtra
    डॉ""".split()
)
TITLES_AFTER = frozenset("jr sr ii iii iv md phd dds dvm esq mba ji जी".split())
TITLES_ATTACHED = (
    r"(?<=\w)\s?(?:さん|さま|様|殿|氏|くん|ちゃん|先生|女士|小姐|老师|님|씨)"
    r"|(?<=\w)['’]s|(?<=\w)-san|(?<=[\u0900-\u097f]{3})जी|(?<=\w) [BM]\.(?:A|Sc|Eng)\."
)
PARTICLES = frozenset("von van der den zu de del la las los da di bin and und".split())

BUILDINGS = "ハイツ|コーポ|マンション|アパート|ビル|パレス|コート|タワー|パーク|シティ"
STREET_ENDINGS = "straße|strasse|str|gasse|platz|allee|weg"
UNIT_ENDINGS = "丁目|番地|号室|号楼|单元|[番号室楼階层座栋条]"
REGION_MARKS = "都道府県省"
PLACE_MARKS = REGION_MARKS + "市区郡町村县镇路街시구동로"
_STREET_WORDS = (
    "street st|road rd|avenue ave av|boulevard blvd|drive dr|lane ln|court ct|place pl|way|terrace|circle|"
    "highway hwy|parkway pkwy|square|apartment apt|suite ste|unit|floor|flat|building bldg|room|po|box|"
    "number no|apo|fpo|dpo|psc|of|the|and|near|nagar|marg|ganj|zila|chowk|colony|sector|plot|मार्ग|नगर|रोड|गली|"
    "strasse str|gasse|platz|allee|weg|ring|postfach|am|an|der|im|bei|calle|avenida avda|calzada|paseo|"
    "camino|carretera|plaza|privada|cerrada|callejón|andador|circuito|prolongación|colonia col|interior int|"
    "edificio edif|departamento depto|piso|cp|de|del|la|las|los|san|santa|nueva|nuevo|vieja|viejo|norte|sur|"
    f"{BUILDINGS}|丁目|番地|番|号室|号楼|号|单元|室|楼|階|层|座|栋|条|улица ул|дом|квартира кв|rue|via|rua"
)
# Each spelling, with the one that stands for it.
STREET_WORDS = {word: group.split()[0] for group in _STREET_WORDS.split("|") for word in group.split()}

ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
DATE_UNITS = {"year": "年년", "month": "月월", "day": "日일"}
DATE_FILLERS = frozenset("of the on at de del t z am pm utc gmt 生 年 月 日 년 월 일".split())
# Months in full and in short, and then weekdays likewise. From the Unicode CLDR.
CALENDARS = {
    "en": (
        "January February March April May June July August September October November December",
        "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "Mon Tue Wed Thu Fri Sat Sun",
    ),
    "de": (
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "Jan Feb März Apr Mai Juni Juli Aug Sept Okt Nov Dez",
        "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
        "Mo Di Mi Do Fr Sa So",
    ),
    "es": (
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "ene feb mar abr may jun jul ago sept oct nov dic",
        "lunes martes miércoles jueves viernes sábado domingo",
        "lun mar mié jue vie sáb dom",
    ),
    "fr": (
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "janv févr mars avr mai juin juil août sept oct nov déc",
        "lundi mardi mercredi jeudi vendredi samedi dimanche",
        "lun mar mer jeu ven sam dim",
    ),
    "it": (
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "lunedì martedì mercoledì giovedì venerdì sabato domenica",
        "lun mar mer gio ven sab dom",
    ),
    "pt": (
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "jan fev mar abr mai jun jul ago set out nov dez",
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
        "seg ter qua qui sex sáb dom",
    ),
    "nl": (
        "januari februari maart april mei juni juli augustus september oktober november december",
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
        "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
        "ma di wo do vr za zo",
    ),
    "ru": (
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "янв февр мар апр мая июн июл авг сент окт нояб дек",
        "понедельник вторник среда четверг пятница суббота воскресенье",
        "пн вт ср чт пт сб вс",
    ),
    "hi": (
        "जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर",
        "जन॰ फ़र॰ मार्च अप्रैल मई जून जुल॰ अग॰ सित॰ अक्टू॰ नव॰ दिस॰",
        "सोमवार मंगलवार बुधवार गुरुवार शुक्रवार शनिवार रविवार",
        "सोम मंगल बुध गुरु शुक्र शनि रवि",
    ),
}

COUNTRY_CODES = frozenset(
    """1 7 20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58 60 61 62 63 64 65 66
    81 82 84 86 90 91 92 93 94 95 98 211 212 213 216 218 220 221 222 223 224 225 226 227 228 229 230 231
    232 233 234 235 236 237 238 239 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255 256
    257 258 260 261 262 263 264 265 266 267 268 269 290 291 297 298 299 350 351 352 353 354 355 356 357
    358 359 370 371 372 373 374 375 376 377 378 380 381 382 383 385 386 387 389 420 421 423 500 501 502
    503 504 505 506 507 508 509 590 591 592 593 594 595 596 597 598 599 670 672 673 674 675 676 677 678
    679 680 681 682 683 685 686 687 688 689 690 691 692 800 808 850 852 853 855 856 870 878 880 881 882
    883 886 888 960 961 962 963 964 965 966 967 968 970 971 972 973 974 975 976 977 979 992 993 994 995
    996 998""".split()
)
