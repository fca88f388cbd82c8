import pytest

from engine import demo, training


@pytest.fixture(scope="session")
def demo_bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "bundle"
    training.train(demo.corpus(), folder, documents=demo.documents())
    return folder
