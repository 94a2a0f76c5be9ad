import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from gui.state.preferences import Preferences, Values

SAVED = {"recent": ["a", "b"], "theme": "light", "zoom": 1.5, "speed": 0, "places": {"lab": "x"}}
SOUND = Values(("a", "b"), "light", 1.5, 0, {"lab": "x"})


def read(home, saved, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "preferences.json").write_text(json.dumps(saved), encoding)
    return Preferences().values


@pytest.mark.parametrize(
    ("key", "bad", "left"),
    [
        ("zoom", 99, 1.0),
        ("zoom", float("nan"), 1.0),
        ("speed", "fast", 1.0),
        ("volume", 7, 0.6),
        ("muted", "yes", False),
        ("theme", None, "system"),
        ("recent", "a", ()),
        ("recent", ["a", 7, "\0", "b"], ("a", "b")),
        ("places", {"main": 3, "lab": "x"}, {"lab": "x"}),
    ],
)
def test_one_bad_value_costs_only_that_value(home, key, bad, left):
    assert read(home, SAVED | {key: bad}) == replace(SOUND, **{key: left})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(home, encoding):
    assert read(home, SAVED, encoding) == SOUND


@pytest.mark.parametrize("saved", [[1, 2], "text", None])
def test_a_file_of_another_shape_gives_the_defaults(home, saved):
    assert read(home, saved) == Values()


def test_two_windows_keep_each_others_changes():
    first, second = Preferences(), Preferences()
    first.change(theme="light")
    first.note_opened(Path("a"))
    second.change(zoom=1.5)
    second.note_opened(Path("b"))
    assert Preferences().values == Values(("b", "a"), "light", 1.5)
