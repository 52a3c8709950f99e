import json

import pytest
from faker import Faker


@pytest.fixture(scope="session")
def labelled_file(tmp_path_factory):
    """Twenty short labelled notes in two locales."""
    lines = []
    for locale in ("en_US", "de_DE"):
        faker = Faker(locale)
        faker.seed_instance(5)
        for _ in range(10):
            name, email = f"{faker.first_name()} {faker.last_name()}", faker.free_email()
            text, labels = "", []
            for words, type, value in [
                ("My name is ", "person", name),
                (" and my address is ", "email", email),
                (" so write to ", "email", email),
            ]:
                text += words + value
                labels.append({"type": type, "start": len(text) - len(value), "end": len(text)})
            lines.append(json.dumps({"text": text + " today.", "pii": labels, "locale": locale}))
    path = tmp_path_factory.mktemp("evaluate") / "labelled.jsonl"
    path.write_text("\n".join(lines))
    return path
