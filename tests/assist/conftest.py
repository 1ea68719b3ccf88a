import pytest

from tests.assist.editor import Editor
from tests.support.paths import MOOR


@pytest.fixture
def editor(folder):
    return Editor(folder)


@pytest.fixture(scope="session")
def reader():
    """For tests that save nothing, and so can share the reading of the moor."""
    return Editor(MOOR)
