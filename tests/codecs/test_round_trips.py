"""After a replacement, another parser of each format reads the same record with only that value changed."""

import ast
import base64
import email
import email.policy
import json
import re
import sqlite3
from contextlib import closing
from email.charset import BASE64, QP, Charset
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from tests.codecs.editing import MARK, replace, seeded


def texts(*pieces):
    return st.lists(st.sampled_from([MARK, " ", "é", "x", *pieces]), max_size=8).map("".join)


def news(alphabet):
    return st.text(alphabet, max_size=5).map("é{}x".format)


def check(write, read, value, new):
    message = write(value)
    assert replace(message, MARK) == message
    assert read(replace(message, new)) == read(write(value.replace(MARK, new)))


@seeded
@given(texts(*"<&\"'😀"), news("<>&\"' ]"))
def test_xml(value, new):
    def write(text):
        root = ElementTree.Element("Event", who=text)
        ElementTree.SubElement(root, "Data", Name="X").text = text
        ElementTree.SubElement(root, "Raw").text = "@"
        return (
            ElementTree.tostring(root)
            .decode()
            .replace("@", f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>")
        )

    check(write, ElementTree.canonicalize, value, new)


@seeded
@given(st.lists(st.sampled_from(["", "<b/>", "<i></i>", "<!--c-->"]), min_size=7, max_size=7), news("<& "))
def test_html(tags, new):
    message = "<p>Hi " + "".join(map("".join, zip(MARK, tags, strict=True))) + ".</p>"
    output = replace(message, new)
    assert "".join(ElementTree.fromstring(output).itertext()) == f"Hi {new}."
    assert re.findall("<.*?>", output) == re.findall("<.*?>", message)


@seeded
@given(texts(*"=|\\\n").map("a {} z".format), news("=|\\\n "))
def test_cef(value, new):
    def write(text):
        escaped = text.replace("\\", "\\\\").replace("=", "\\=").replace("\n", "\\n")
        return f"CEF:0|A|B\\|C|1|2|D|3|msg={escaped} suser={escaped}"

    check(write, str, value, new)


@seeded
@given(texts(*'"]\\'), news('"]\\ '))
def test_structured_data(value, new):
    check(
        lambda text: '[a@1 b="{0}" c="{0}"] d'.format(re.sub(r'["\]\\]', r"\\\g<0>", text)), str, value, new
    )


@seeded
@given(texts(), news(" ,"), st.sampled_from("|;\t"))
def test_delimited_pairs(value, new, delimiter):
    check(lambda text: delimiter.join(["a=1", f"b={text}", "c=2"]), str, value, new)


@seeded
@given(texts(*"',();\n"), news("',) "))
def test_sql(value, new):
    def write(text):
        literal = "'" + text.replace("'", "''") + "'"
        return "INSERT INTO t (a, b) VALUES (1, ?), (?, 2); UPDATE t SET a = ? WHERE b = ?".replace(
            "?", literal
        )

    def read(script):
        with closing(sqlite3.connect(":memory:")) as database:
            return (
                database.executescript(f"CREATE TABLE t (a, b); {script}")
                .execute("SELECT * FROM t")
                .fetchall()
            )

    check(write, read, value, new)


@seeded
@given(texts(*"'\"\\\n😀"), news("'\"\\\n"))
def test_python(value, new):
    check(lambda text: repr({"a": text, "b": [{"c": (text, 1.5, None)}]}), ast.literal_eval, value, new)


@seeded
@given(texts(*'"\\'), news('"\\ '))
def test_json_in_an_nginx_log(value, new):
    def write(text):
        body = json.dumps({"a": text}, ensure_ascii=False).encode()
        return '200 "' + re.sub(rb'["\\\x80-\xff]', lambda byte: b"\\x%02X" % byte[0][0], body).decode() + '"'

    check(write, str, value, new)


@seeded
@given(texts("\n", "\t"), news(" \n"))
def test_rsyslog(value, new):
    check(lambda text: f"a\n{text}".replace("\n", "#012").replace("\t", "#011"), str, value, new)


@seeded
@given(
    texts("=", "\n", "y" * 70),
    news("= _?"),
    st.sampled_from([BASE64, QP]),
    st.sampled_from(["utf-8", "latin-1"]),
)
def test_mime(value, new, encoding, name):
    charset = Charset(name)
    charset.body_encoding = charset.header_encoding = encoding

    def write(text):
        message = MIMEMultipart(boundary="edge")
        message["Subject"] = charset.header_encode("é" + text.replace("\n", "") + ".")
        message.attach(MIMEText(f"a{text}.", "plain", charset))
        message.attach(MIMEText(f"<p>{text}</p>", "html", charset))
        return message.as_string(maxheaderlen=0)

    def read(text):
        message = email.message_from_string(text, policy=email.policy.default)
        return [str(message["Subject"]), *(part.get_content() for part in message.iter_parts())]

    check(write, read, value, new)


@seeded
@given(texts('"'), news('" '))
def test_declared_base64(value, new):
    def write(text):
        payload = json.dumps({"a": text}, ensure_ascii=False).encode()
        return json.dumps({"data_base64": base64.b64encode(payload).decode()})

    check(write, str, value, new)
