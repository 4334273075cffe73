import pytest

from tests.words.catalogues import compile_into


@pytest.fixture
def pseudo_language(settings, tmp_path):
    """This process offers the pseudo-language."""
    for name, value in compile_into(tmp_path / "locale").items():
        setattr(settings, name, value)
