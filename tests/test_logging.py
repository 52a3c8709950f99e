import io
import logging
import subprocess
import sys
import threading

from streamer.logging import ScrubbingHandler

SET_UP = """
import logging, logging.config, multiprocessing, sys
from streamer import Scrubber
from streamer.logging import ScrubbingHandler

def set_up(scrubber, format="%(message)s"):
    target = logging.StreamHandler(sys.stdout)
    target.setFormatter(logging.Formatter(format))
    logging.basicConfig(level=logging.INFO, handlers=[ScrubbingHandler(target, scrubber=scrubber)])
"""


def output_of(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_logging_handler_scrubs_every_part_off_the_callers_thread(redactor, capsys):
    written, threads = io.StringIO(), set()
    target = logging.StreamHandler(written)
    target.setFormatter(logging.Formatter("%(message)s pw=%(pw)s", defaults={"pw": "-"}))
    target.addFilter(lambda record: threads.add(threading.current_thread()) or True)
    handler = ScrubbingHandler(target, scrubber=redactor, capacity=2)
    log = logging.Logger("test")
    log.addHandler(handler)
    address = "ines@example.org"
    log.info("welcome %s", "Halvard Eikenes", extra={"pw": "open sesame"})
    try:
        raise KeyError(address)
    except KeyError:
        log.exception("failed")
    log.info("wrong format %d", address)
    for number in range(50):
        log.info("step %d", number)
    handler.close()
    text = written.getvalue()
    assert text.startswith("welcome [PERSON] pw=[SECRET]\nfailed pw=-\nTraceback")
    assert "KeyError: '[EMAIL]'" in text
    assert "wrong format" in text
    assert text.endswith("".join(f"step {number} pw=-\n" for number in range(50)))
    assert "ines" not in text + capsys.readouterr().err
    assert threading.current_thread() not in threads


def test_a_filter_may_replace_the_record(redactor):
    handler = ScrubbingHandler(logging.StreamHandler(written := io.StringIO()), scrubber=redactor)
    # What `filter` returns from Python 3.12 on, when a filter returns a record.
    handler.filter = lambda record: logging.makeLogRecord(vars(record) | {"msg": "to a@example.org"})
    handler.handle(logging.makeLogRecord({"msg": "withheld", "levelno": logging.INFO}))
    handler.flush()
    assert written.getvalue() == "to [EMAIL]\n"


def test_extra_values_are_those_at_the_time_of_the_call(redactor):
    seen, target = [], logging.Handler()
    target.emit = seen.append
    log = logging.Logger("test")
    log.addHandler(handler := ScrubbingHandler(target, scrubber=redactor))
    order = {"to": ["a@example.org"], "count": 3, "error": KeyError("b@example.org")}
    log.info("sent", extra={"order": order})
    order["to"].clear()
    handler.flush()
    assert seen[0].order == {"to": ["[EMAIL]"], "count": 3, "error": "'[EMAIL]'"}


def test_a_record_factorys_fields_are_scrubbed_and_no_closing_stops_the_handler():
    factory = """
import atexit, logging
def factory(*arguments, **keywords):
    record = logging.LogRecord(*arguments, **keywords)
    record.who = "ines@example.org"
    return record
logging.setLogRecordFactory(factory)
atexit.register(logging.info, "at exit")
"""
    program = """
with Scrubber(mode="redact", cores=1) as scrubber:
    set_up(scrubber, "%(message)s %(who)s")
    logging.info("first")
    logging.config.dictConfig({"version": 1, "disable_existing_loggers": False})
    logging.info("configured")
logging.info("left")
"""
    expected = [f"{message} [EMAIL]" for message in ("first", "configured", "left", "at exit")]
    assert output_of(factory + SET_UP + program) == expected


def test_children_forked_from_a_busy_program_log_and_end():
    program = """
set_up(Scrubber(cores=1))
children = []
for number in range(6):
    for step in range(30):
        logging.info("busy with Halvard Eikenes at user%d.%d@example.org", number, step)
    arguments = ("child of ines.roth@example.org",)
    children.append(multiprocessing.get_context("fork").Process(target=logging.info, args=arguments, daemon=True))
    children[-1].start()
for child in children:
    child.join(40)
    assert child.exitcode == 0
"""
    lines = output_of(f"import warnings; warnings.simplefilter('ignore')\n{SET_UP}{program}")
    assert sorted(line.split()[0] for line in lines) == ["busy"] * 180 + ["child"] * 6
    assert not any("roth" in line for line in lines)
