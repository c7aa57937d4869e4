import json

import pytest

from pca.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. A run that fails must leave the folder as it was."""
    monkeypatch.chdir(tmp_path)

    def run(*words, fails=False):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        status = main(words)
        out, run.notes = capsys.readouterr()
        assert status == 2 * fails, run.notes
        if fails:
            assert not out and before == {path: path.read_bytes() for path in tmp_path.iterdir()}
        return run.notes if fails else json.loads(out) if "--json" in words else out

    return run
