import json
from importlib import metadata

import pytest
from bundle import write_licences

from gui.help.installed_licences import installed_licences, needed_packages
from gui.help.licences import licences

# Their sources have been searched for code by others. See docs/dev/building.md to add one.
COMPILED = {
    *("aiohttp", "cffi", "chardet", "frozenlist", "markupsafe", "miniaudio", "msgspec"),
    *("multidict", "numpy", "propcache", "pymunk", "pyside6_essentials", "python_calamine"),
    *("shiboken6", "yarl"),
}
NOTICES = {
    "Chipmunk, within pymunk": "Scott Lembcke and Howling Moon Software",
    "ICU, within Qt": "Chinese/Japanese Word Break Dictionary",
    "Inter, the typeface": "SIL OPEN FONT LICENSE",
    "libffi, within cffi": "Anthony Green",
    "mypyc, within chardet": "Jukka Lehtosalo",
    "Parts of msgspec": "Ulf Adams",
    "Parts of Python": "Mersenne Twister",
    "Qt, code by others": "HarfBuzz",
    "Rust crates, within python-calamine": "Johann Tuffe",
}


def test_about_shows_the_notices_of_code_within_packages(app):
    app.act("about")
    about = app.dialog
    names = [row.text for row in about.parts.source.rows]
    for name, words in NOTICES.items():
        about.parts.select_row(names.index(name))
        assert words in about.licence.toPlainText()


def test_a_download_has_every_notice(tmp_path, monkeypatch):
    from_source = licences()
    write_licences([], tmp_path / "licences")
    monkeypatch.setattr("sys._MEIPASS", str(tmp_path), raising=False)
    in_download = licences()
    for name, text in from_source.items():
        assert in_download[name].split() == text.split()


@pytest.mark.parametrize(
    ("package", "words"), [("yarl", "Andrew Svetlov"), ("numpy", "Ryan Juckett")]
)
def test_a_packages_other_notices_follow_its_licence(package, words):
    assert words in installed_licences()[f"{package} {metadata.version(package)}"]


def test_every_crate_that_the_workbook_reader_declares_has_its_notice():
    [bill] = [file for file in metadata.files("python-calamine") if "sboms" in file.parts]
    crates = json.loads(bill.read_text("utf-8"))["components"]
    built_in = {
        f"{each['name']} {each['version']}" for each in crates if each["scope"] == "required"
    }
    assert built_in
    assert built_in <= set(licences()["Rust crates, within python-calamine"].splitlines())


def test_no_compiled_package_has_come_in_unsearched():
    compiled = {
        package.name.lower().replace("-", "_")
        for name in needed_packages()
        for package in metadata.distributions(name=name)
        if any(file.suffix in (".so", ".pyd") for file in package.files)
    }
    assert compiled == COMPILED
