import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from streamer.detect.rules.validation import load_policy
from tests.support.command import streamer

MARKUP = "<img src=x onerror=document.title='run'></pre><script>document.title='run'</script>"
LOG = "\n".join(
    [
        json.dumps({"level": "info", "user": {"email": "ines@example.org"}}),
        "2026-11-03 08:19:33 INFO nothing to see",
        f"2026-11-03 08:19:33 INFO {MARKUP} [bold]x[/bold] \x1b]0;title from 203.0.113.7",
    ]
).encode()


def test_the_terminal_view_masks_values_and_keeps_text_inert():
    done = streamer("scan", stdin=LOG)
    shown = done.stdout.decode()
    assert done.returncode == 0
    assert "EMAIL in user.email: rule:email" in shown
    assert "2 of 3 messages would change" in shown
    assert "[bold]x[/bold] \\x1b]0;title" in shown
    assert not any(text in shown for text in ("ines", "203.0", "\x1b"))


def test_json_lines_and_the_exit_code_for_ci():
    done = streamer("scan", "--report", "json", "--show-values", "--fail-on-findings", stdin=LOG)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["place"], row["type"], row["value"]) for row in rows] == [
        ("-:1", "EMAIL", "ines@example.org"),
        ("-:3", "IP", "203.0.113.7"),
    ]
    assert done.returncode == 1
    assert streamer("scan", "--fail-on-findings", stdin=b"all is well\n").returncode == 0


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page()
        browser.close()


def test_the_page_in_a_browser(page, tmp_path, policy_file):
    report = tmp_path / "report.html"
    assert streamer("scan", "-o", report, stdin=LOG).returncode == 0
    assert "ines" not in report.read_text("utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert (page.title(), requests) == ("streamer scan", [report.as_uri()])
    visible = page.locator("article:visible")
    assert MARKUP in visible.nth(1).locator(".after").inner_text()

    page.click("button[value=EMAIL]")
    assert visible.locator(".after mark").all_inner_texts() == ["[EMAIL]"]
    visible.locator("summary").click()
    advice = "\n# or\n".join(visible.locator("details pre").all_inner_texts()).split("\n# or\n")
    policies = [load_policy(policy_file(lines)) for lines in advice]
    assert ["user.email"] in [policy.fields.skip for policy in policies]
    assert {"user.email": "EMAIL"} in [policy.fields.force for policy in policies]

    page.click("button[value=EMAIL]")
    page.fill("#search", "ipv4")
    assert visible.locator(".after mark").all_inner_texts() == ["[IP]"]
