import pytest

from tests.party.support import thread_with_party


@pytest.fixture
async def hawks(table):
    """A thread with a party of its own, the campaign's second."""
    return await thread_with_party(table, "Hawks")
