import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test asks the real desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
if os.name == "nt":
    # The offscreen platform finds no fonts on Windows by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BONECAST_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    """A file that stays out of reach is given up on sooner."""
    monkeypatch.setattr("engine.campaign.faults.PATIENCE_SECONDS", 0.3)
