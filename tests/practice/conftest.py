import pytest_asyncio

from tests.support.browser import open_tab


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def page():
    async with open_tab() as page:
        yield page
