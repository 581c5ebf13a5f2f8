import pytest

from tests.work.tab import Tab


@pytest.fixture
def tab():
    return Tab()
