"""The words around and within a name that do not identify anyone, and so stay."""

import re

# With the gender that each shows. Words that are also common given names (Don, Sri, Earl) are left out.
BEFORE = {
    **dict.fromkeys(["mr", "mister", "sir", "herr", "herrn", "sr", "señor", "shri", "monsieur", "श्री"], "m"),
    **dict.fromkeys(["mrs", "ms", "miss", "madam", "frau", "sra", "srta", "señora", "señorita", "doña"], "f"),
    **dict.fromkeys(["dra", "doctora", "smt", "mme", "madame", "श्रीमती", "सुश्री"], "f"),
    **dict.fromkeys(["mx", "dr", "doctor", "prof", "professor", "rev", "univ", "dipl", "ing", "med"], ""),
    **dict.fromkeys(["lic", "mtro", "mtra", "डॉ"], ""),
}
AFTER = frozenset(["jr", "sr", "ii", "iii", "iv", "md", "phd", "dds", "dvm", "esq", "mba", "ji", "जी"])
BETWEEN = frozenset(
    ["von", "van", "der", "den", "zu", "de", "del", "la", "las", "los", "da", "di", "bin", "and", "und"]
)

# Written with no space before them.
ATTACHED = re.compile(
    r"(?:(?<=\w)\s?(?:さん|さま|様|殿|氏|くん|ちゃん|先生|女士|小姐|老师|님|씨)"
    r"|(?<=\w)['’]s|(?<=\w)-san|(?<=[\u0900-\u097f]{3})जी|(?<=\w) [BM]\.(?:A|Sc|Eng)\.)\W*$"
)
ATTACHED_GENDERS = {"女士": "f", "小姐": "f", "くん": "m"}
