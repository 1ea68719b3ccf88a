import json
import math
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import rulewright
from rulewright.cli.main import main
from tests.support.paths import MOOR
from tests.support.schemas import fitting

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    def json(self, schema):
        """The output, once it is known to fit its published schema."""
        return fitting(json.loads(self.out), schema)


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Keeps commands, here and in child processes, out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("RULEWRIGHT_NO_CACHE", raising=False)
        yield


@pytest.fixture
def cli(capsys, monkeypatch):
    # What a command prints must not depend on how busy the machine is.
    monkeypatch.setattr("rulewright.cli.odds._SECONDS_A_LINE", math.inf)

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit_:
            main([str(argument) for argument in arguments])
        return Finished(exit_.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder that holds the moor's files."""
    for file in MOOR.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def moor():
    return rulewright.load(MOOR / "moor.yaml")


@pytest.fixture(scope="session")
def exposure():
    return rulewright.load("foe/exposure")
