import compileall
import gc
import os
import sys

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# As in the app. Otherwise numpy starts a thread for each core, and they spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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

_ABOUT_THE_DISK = {
    "test_campaign.py",
    "test_crashes.py",
    "test_drafts.py",
    "test_file_faults.py",
    "test_held_files.py",
    # Two windows tell each other's writes by the file's time, which very quick writes would share.
    "test_campaigns.py",
    "test_game_events.py",
    "test_stale_writes.py",
    "test_waiting_casts.py",
}


def pytest_configure(config):
    """Where Python is told to keep no bytecode, each process of the app would compile it anew."""
    is_worker = hasattr(config, "workerinput")
    if sys.dont_write_bytecode and not is_worker:
        for package in ("engine", "gui"):
            compileall.compile_dir(config.rootpath / package, quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, to use the time in which a test waits for a timer or a browser."""
    cores = yield
    return cores + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests last to the end of the run, so no sweep for garbage need visit them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.enable()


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


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(request, monkeypatch):
    """Files are written as ever, but only the tests about the disk wait until it has them."""
    if request.path.name in _ABOUT_THE_DISK:
        return
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(
        "engine.campaign.database.Database._make_durable",
        lambda database: database._db.execute("PRAGMA synchronous = OFF"),
    )
