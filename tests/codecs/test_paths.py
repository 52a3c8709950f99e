"""Each format gives its values their real names, and prose stays in one piece."""

import base64
import json

import pytest

from streamer.codecs.fields import outermost_edits
from streamer.codecs.objects import ObjectCodec
from streamer.codecs.parser import Parser
from streamer.policy.paths import PathPatterns
from tests.codecs.editing import edit, parse, swap, values


def b64(text):
    return base64.b64encode(text.encode()).decode()


OBJECTS = [
    ({"a": [{"key": "user.phone", "value": {"stringValue": "V"}}]}, "a/user.phone"),
    ({"a": [{"value": {"arrayValue": {"values": [{"stringValue": "V"}]}}, "key": "tags"}]}, "a/tags"),
    (
        {"key": "k1", "value": {"kvlistValue": {"values": [{"key": "k2", "value": {"intValue": "V"}}]}}},
        "k1/k2",
    ),
    ({"env": [{"name": "DB_HOST", "value": "V"}]}, "env/DB_HOST"),
    ({"Name": "Date of birth", "OldValue": "x", "NewValue": "V"}, "Date of birth"),
    ({"entityType": "email", "entityValue": "V"}, "email"),
    ({"key": "f1", "type": "string", "label": "Phone number", "value": "V"}, "Phone number"),
    ({"scores": [{"name": "Anna Lee", "value": "V"}]}, "scores/value"),
    ({"phones": [{"key": "main", "value": "V"}]}, "phones/value"),
    ({"ssn": {"value": {"string": "V"}}}, "ssn"),
    ({"Item": {"home": {"M": {"zip": {"S": "V"}}}}}, "Item/home/zip"),
    ({"headers": [["Accept", "x"], ["X-Team", "V"]]}, "headers/X-Team"),
    ({"rawHeaders": ["Accept", "x", "Cookie", "V"]}, "rawHeaders/Cookie"),
    ({"rows": [["Anna", "V"]]}, "rows"),
    ({"args": ["run", "--password", "V", "--quiet"]}, "args/password"),
    ({"args": ["run", "--password=V"]}, "args/password"),
    ({"filter": {"login": {"$regex": "V", "$options": "i"}}}, "filter/login"),
    ({"changes": {"phone": {"from": "x", "to": "V"}}}, "changes/phone"),
    ({"trip": {"from": "x", "to": "V"}}, "trip/to"),
    ({"field": "dob", "old": "x", "new": "V"}, "dob"),
    ({"field": "status", "old": "x", "new": "V"}, "new"),
    ({"propertyName": "Password", "attemptedValue": "V"}, "Password"),
    ({"loc": ["body", "password"], "msg": "too short", "input": "V"}, "password"),
    ({"op": "replace", "path": "/ssn", "value": "V"}, "/ssn"),
    ({"path": "/v1/token", "value": "V"}, "value"),
    ({"columns": ["id", "ssn"], "rows": [[1, "x"], [2, "V"]]}, "rows/ssn"),
    ({"columns": [{"name": "ssn", "type": "text"}], "data": [["V"]]}, "data/ssn"),
    ({"values": [["name", "qty", "phone"], ["x", 1, "V"]]}, "values/phone"),
    ({"sql": "select * from staff where n > ? and login = ?", "bindings": [1, "V"]}, "bindings/staff/login"),
    ({"data_base64": b64('{"who": "V"}')}, "data_base64/who"),
    ({"message": {"data": b64("V")}}, "message/data"),
    ({"body": b64("V"), "isBase64Encoded": True}, "body"),
    ({"content": b64("V"), "encoding": "base64"}, "content"),
    ({"kind": "Secret", "data": {"URL": b64("V")}}, "data/URL"),
]


@pytest.mark.parametrize(("record", "path"), OBJECTS)
def test_json_and_objects_name_a_value_alike(record, path):
    for fields in parse(json.dumps(record)), Parser().parse(ObjectCodec().decode(record, 1000)):
        assert ["/".join(field.path) for field in fields if field.text == "V"] == [path]


@pytest.mark.parametrize(
    ("message", "path"),
    [
        ('\ufeff {"a": "V"}', "a"),
        (' ["V"]', ""),
        ('<Event><Data Name="TargetUserName">V</Data></Event>', "Event.TargetUserName"),
        ("got <s:Body><ssn><![CDATA[V]]></ssn></s:Body> back", "Body.ssn"),
        ('{"xml": "<user id=\\"1\\" login=\\"V\\"/>"}', "xml.user.login"),
        ('<add key="password" value="V"/>', "add.password"),
        ("<Attr><Name>email</Name><Value>V</Value></Attr>", "Attr.email"),
        ('<Attribute Name="mail"><AttributeValue>V</AttributeValue></Attribute>', "mail"),
        ('<doc>{"a": "V"}</doc>', "doc.a"),
        ("<v V>Hello</v>", "speaker"),
        ("<Event><System><Computer>V</Computer><Secur", "Event.System.Computer"),
        ("fw CEF:0|A|B|1|2|Role granted|3|msg=two words duser=V act=x", "duser"),
        ("CEF:0|A|B|1|2|C|3|cs1=V cs1Label=Phone Number", "Phone Number"),
        ("LEEF:1.0|A|B|1|2|src=x y\tusrName=V", "usrName"),
        ("LEEF:2.0|A|B|1|2|^|usrName=V^src=x", "usrName"),
        ('<30>1 - h a - - [auth@32473 ip="x" user="V"] hello', "auth.user"),
        ("santad: action=EXEC|path=/My Apps/x|user=V", "user"),
        ("User Id=V;Server=db;Pooling=true", "User Id"),
        ("sudo: TTY=pts/1 ; USER=V ; COMMAND=/bin/ls -l", "USER"),
        ("IN=eth0 OUT= SRC=V TTL=64 DF and more", "SRC"),
        ("LOG: INSERT INTO app.staff (id, `login`) VALUES (7, 'x'), (now(), 'V');", "staff.login"),
        ("INSERT INTO staff (id, pw) VALUES (7, crypt('V', gen_salt('bf')))", "staff.pw"),
        ("update staff set n = 1, login='V' where id = 7", "staff.login"),
        ("SELECT a FROM staff s WHERE s.n IN (1, 2) AND lower(login) LIKE '%V%'", "staff.login"),
        ("Key (org, lower(login::text))=(7, V) already exists.", "login"),
        ("Duplicate entry 'V' for key 'users.email_UNIQUE'", "users.email"),
        ('app: {#012#011"a": "V"#012}', "a"),
        (r'200 "{\x22a\x22:\x22V\x22}"', "a"),
        ("sent {'user': {'id': 1, 'at': date(2020, 1, 2), 'ok': True, 'pw': u'V'}} today", "user.pw"),
        ("form ImmutableMultiDict([('a', 'x'), ('pw', 'V')])", "pw"),
        ("{'n': Decimal('1.5'), 'pw': SecretStr('V')}", "pw"),
        (
            "1 validation error\nuser.pw\n  Too short [type=too_short, input_value='V', input_type=str]",
            "user.pw",
        ),
        (r"cut {\"a\":\"V\"} short", "a"),
        ("GET /cb#access_token=V&type=x", "access_token"),
        ('Content-Disposition: form-data; name="pw"\r\n\r\nV\r\n--x', "pw"),
        ("<dict><key>a</key><true/><key>pw</key><string>V</string></dict>", "dict.pw"),
        ('{"columns": ["a", "b", "ssn", "c"], "rows": [[null, "x,y", "V", true]]}', "rows.ssn"),
        ("INSERT INTO staff (a, b, pw) VALUES (?, now(), ?)]\n[parameters: (None, 'V')]", "staff.pw"),
        ("UPDATE staff SET a = $2 WHERE login = $1\nDETAIL:  parameters: $1 = 'V', $2 = NULL", "staff.login"),
        ("select * from staff where a = ? and pw = ?\n==> Parameters: null, V(String)", "staff.pw"),
        ('SELECT a FROM staff WHERE login = $1 LIMIT $2  [["login", "V"], ["LIMIT", 1]]', "login"),
        ("| id | Login |\n|---|:-:|\n| 1 | x |\n|  | V |", "Login"),
        (" id | login\n----+------\n  1 | V\n(1 row)", "login"),
        ("| Field | Value |\n|---|---|\n| Password | V |", "Password"),
        ("MSH|^~\\&|A|B\rPID|1||7^^^A^MR||X^Y~Z^V||19850314|F", "PID.given_name"),
        ("NK1|1|X^Y|SPO|1 Elm Row^^V^MN^55811", "NK1.address.city"),
        ("NM1*IL*1*X*Y****MI*V~DMG*D8*19850314~", "NM1.member_id"),
        ("Command ['tool', '--token', 'V'] failed", "token"),
    ],
)
def test_text_names_a_value(message, path):
    assert [name for name, text in values(message) if text == "V"] == [path]


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("<p>Hi <b>Anna</b>&nbsp;Lee</p>", "Hi Anna Lee"),
        ("my password is <code>x</code><br>thanks", "my password is x\nthanks"),
        ("<table><tr><td>PIN:</td><td>1</td></tr></table>", "PIN:\t1"),
        ("O&#39;Neil &amp; co", "O'Neil & co"),
        ("From: =?utf-8?q?S=C3=B8ren?= =?latin1?b?IEL4?= <s@x.org>", "From: Søren Bø <s@x.org>"),
        ("Dear S=C3=B8ren", "Dear Søren"),
        ("one#012two", "one\ntwo"),
        ('["sshpass", "-p", "x"]', "sshpass -p x"),
    ],
)
def test_dressed_up_text_is_one_whole_value(message, text):
    assert [(field.path, field.text, field.is_part) for field in parse(message)] == [((), text, False)]


@pytest.mark.parametrize(
    "message",
    [
        "if a < b and c > d then x = 1",
        "I <3 you, it's Anna's <anna@example.org>",
        "uid=1003 from=<mark> says hello",
        "<ruby> a List<String> is <b and c> enough",
        "Please select one from the list where price = 5",
        "We update staff set by set, and insert into it (slowly) values",
        "if x=1 then call Anna; y=2",
        "login failed: name=Anna Lee was locked",
        "order #012345 from AT&T; thanks",
        r"C:\x64\build",
        "Cookie: a=b; c=d; e=f",
        "password=ab;cd",
        "PID|USER|CPU",
        "| plan | price |\n|---|---|\n| gold | 5 |",
        'form["password"] = "x"',
    ],
)
def test_prose_stays_one_field(message):
    assert values(message, is_whole=lambda path: path[-1:] == ("Cookie",)) == [("", message)]


def test_a_delimiter_within_a_value_does_not_end_it():
    assert values("user=a;password=ab;cd") == [("user", "a"), ("password", "ab;cd")]


def test_an_edit_across_tags_leaves_them():
    message = "<p>Hi <b>An</b>na&nbsp;<i>Lee</i>!</p>"
    assert swap(message, "Anna Lee", "Mia O&M") == "<p>Hi <b>Mia</b>&nbsp;<i>O&amp;M</i>!</p>"
    assert swap(message, "Anna Lee", "[PERSON]") == "<p>Hi <b>[PERSON]</b><i></i>!</p>"


def test_a_finding_across_tags_has_one_place():
    [field] = parse("<p>Hi <b>Anna</b>&nbsp;Lee</p>")
    assert list(outermost_edits([(field, [(3, 11, "0")])], only_locate=True).values()) == [[(9, 26, "0")]]


@pytest.mark.parametrize(
    ("new", "expected"),
    [("202 555 0199", ["is", "202", "555", "0199"]), ("[PHONE]", ["is", "[PHONE]", "", ""])],
)
@pytest.mark.parametrize(
    "shape",
    [
        lambda words: {"words": [{"word": word, "start": n} for n, word in enumerate(words)]},
        lambda words: {"words": words},
        lambda words: {"items": [{"alternatives": [{"content": word}]} for word in words]},
    ],
)
def test_a_replacement_is_spread_over_words(shape, new, expected):
    record = shape(["is", "617", "555", "0142"])
    assert json.loads(swap(json.dumps(record), "617 555 0142", new)) == shape(expected)
    [joined] = [field for field in Parser().parse(ObjectCodec().decode(record, 1000)) if " " in field.text]
    assert ObjectCodec().encode(record, outermost_edits([(joined, [(3, 15, new)])])) == shape(expected)


def test_all_of_a_kubernetes_secret_is_secret():
    data = {"data": {"a": b64("x=1 y=2"), "b": "/wD/"}, "stringData": {"c": "z"}, "type": "Opaque"}
    for record in {"kind": "Secret", **data}, {"kind": "SecretList", "items": [data]}:
        assert [field.path[-1] for field in parse(json.dumps(record)) if field.is_secret] == ["a", "b", "c"]
    assert not any(field.is_secret for field in parse(json.dumps({"kind": "ConfigMap", **data})))


@pytest.mark.parametrize(
    "record",
    [
        {"data": b64("V")},
        {"data": "ZHVk", "messageId": "1"},
        {"body": b64("V"), "isBase64Encoded": False},
        {"data_base64": "AAECAwQF"},
    ],
)
def test_undeclared_or_binary_base64_is_not_decoded(record):
    assert values(json.dumps(record))[0] == next(iter(record.items()))


PAIR = '{"a": [{"key": "ssn", "value": {"stringValue": "V"}}]}'


@pytest.mark.parametrize(
    ("message", "pattern"),
    [
        (PAIR, "a.value.stringValue"),
        (PAIR, "a.ssn"),
        (PAIR.replace('"V"', json.dumps('{"b": "V"}')), "a.value.stringValue.b"),
        ('{"a": [{"name": "colour", "value": "V"}]}', "a.colour"),
        ('{"args": ["--team", "V"]}', "args.team"),
        ("<user><badge>V</badge></user>", "badge"),
        ("<user><badge>V</badge></user>", "user.badge"),
        ("CEF:0|A|B|1|2|C|3|cs1=V cs1Label=badge", "cs1"),
        ('[auth@1 badge="V"]', "badge"),
        ("UPDATE t SET badge='V'", "t.badge"),
    ],
)
def test_a_policy_reaches_a_value_by_its_written_or_its_logical_path(message, pattern):
    covers = PathPatterns([pattern]).covers
    assert [field.text for field in parse(message, is_named=covers) if covers(field.path)] == ["V"]
    fields = parse(message, drops=covers)
    output = edit(message, [(field, [(0, len(field.text), "")]) for field in fields if field.is_dropped])
    assert "V" not in output.replace("Value", "")
    if message[0] == "{":
        json.loads(output)
