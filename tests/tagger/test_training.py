"""Every step of training, on a few sentences and with a tiny teacher. Needs the `train` extra."""

import json

import pytest

from streamer import hub
from training.__main__ import main
from training.records import NAMED, UNKNOWN, Work, read_records, write_lines

PEOPLE = ["Ines Roth", "Omar Haddad", "Wei Chen", "Priya Nair", "Tom Baker"]


@pytest.fixture
def data(tmp_path):
    for name in ("labelled", "unlabelled", "machine"):
        (tmp_path / "data" / name).mkdir(parents=True)
    labelled = [
        {
            "text": f"{name} sent {number} boxes to Oslo",
            "locale": "en",
            "group": f"chat {number}",
            "complete": True,
            "pii": [{"type": "person", "start": 0, "end": len(name)}],
            "ignore": [{"start": len(name) + 18, "end": len(name) + 22, "src": "LOC"}],
        }
        for number in range(10, 99)
        for name in PEOPLE
    ]
    write_lines(tmp_path / "data/labelled/parcels.jsonl", labelled)
    unlabelled = ({"text": f"Danke, {name}, bis morgen", "locale": "de"} for name in PEOPLE)
    write_lines(tmp_path / "data/unlabelled/thanks.jsonl", unlabelled)
    log = {"text": '{"userName":"iroth","eventName":"GetObject","msg":"denied user=root"}', "raw": True}
    write_lines(tmp_path / "data/machine/logs.jsonl", [log, {"text": "cannot open %s: error %d"}])
    return tmp_path / "data"


def test_a_conversation_stays_in_one_split_and_labels_are_mapped(data, tmp_path):
    main([str(tmp_path), "prepare", str(data)])
    records = read_records(Work(tmp_path).records)
    parcels = [record for record in records if record.source == "parcels"]
    assert {record.split for record in parcels} == {"train", "dev", "test"}
    assert len({(record.text.split()[3], record.split) for record in parcels}) == 89
    assert [label.type for label in parcels[1].labels] == ["PERSON", NAMED]
    assert parcels[1].context == "[PERSON] sent 10 boxes to Oslo\n"
    logs = {(record.context, record.text): record.labels for record in records if record.machine}
    assert logs["event name:", "GetObject"] == []
    assert [label.type for label in logs["", "denied user=root"]] == [UNKNOWN]
    assert ("user name:", "iroth") not in logs  # an unlabelled login must not be taught as harmless


def test_the_steps_make_weights_that_find_names(data, tmp_path):
    import transformers

    entry, base, work = hub.catalog("default"), tmp_path / "base", Work(tmp_path / "work")
    tokenizer = hub.download(entry["repository"], "tokenizer.json", entry["revision"])
    transformers.PreTrainedTokenizerFast(tokenizer_file=str(tokenizer), pad_token="<pad>").save_pretrained(
        base
    )
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1, "num_hidden_layers": 5}
    config = transformers.XLMRobertaConfig(vocab_size=250_002, **sizes)
    transformers.XLMRobertaModel(config).save_pretrained(base)
    steps = [
        f"prepare {data}",
        f"tune --tokens 2000 --base {base}",
        "teach",
        "train --steps 60 --compress 0",
        "train --steps 2 --resume 2 --compress 50",
        "guess",
    ]
    for step in [*steps, "calibrate --texts 3", "evaluate --texts 20", f"export {tmp_path}"]:
        main([str(work.folder), *step.split()])
    assert len(work.names_by_text(work.taught)) == len(work.names_by_text(work.guessed)) == len(PEOPLE)
    scores = json.loads((tmp_path / "default.json").read_text())["test"]["parcels"]
    assert scores["leak"] < 0.2
    assert scores["damage"] < 0.2
    assert 5_000_000 < sum(path.stat().st_size for path in tmp_path.glob("*.onnx")) < 10_000_000
