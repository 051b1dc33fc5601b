import pytest


@pytest.fixture
def page(common_bones, api):
    return lambda desk, path="", **headers: api.get(f"{common_bones.url}t/{desk.code}{path}", headers=headers)
