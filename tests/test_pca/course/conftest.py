import json

import pytest

from pca.cli.main import main
from pca.course.lessons import course_text
from pca.course.steps import STEPS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def solutions():
    return course_text(list(STEPS), 0, solutions=True)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    return write


@pytest.fixture
def mark(write, capfd):
    """Mark a text, and give its entry in the JSON. Nothing else may be printed."""

    def mark(text, *options):
        status = main(["mark", write("mine.py", text), "--json", *options])
        printed = capfd.readouterr()
        assert printed.err == ""
        [found] = json.loads(printed.out)["files"]
        found["statuses"] = [step["status"] for step in found["steps"].values()]
        assert status == (
            0 if set(found["statuses"]) == {"passed"} and not found["forbidden"] else 1
        )
        return found

    return mark
