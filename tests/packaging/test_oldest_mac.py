import os
import re
import tomllib
from pathlib import Path

import bootstrap
import pytest
from bundle import MAC_INFO

ROOT = Path(__file__).parents[2]
MINIMUM = tuple(map(int, MAC_INFO["LSMinimumSystemVersion"].split(".")))


def macos_needed(wheels, processor):
    """The version of macOS in the tag of each wheel for this processor."""
    tag = rf"macosx_(\d+)_(\d+)_(?:{processor}|universal2)"
    names = " ".join(wheel["url"] for wheel in wheels)
    return [(int(major), int(minor)) for major, minor in re.findall(tag, names)]


@pytest.mark.parametrize("processor", ["arm64", "x86_64"])
def test_each_package_locked_for_the_mac_has_a_wheel_for_the_oldest(processor):
    oldest = {}
    for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]:
        if needed := macos_needed(package.get("wheels", ()), processor):
            oldest[package["name"], package["version"]] = min(needed)
    assert {name for name, _ in oldest} >= {"pyside6-essentials", "numpy"}
    assert [package for package, needed in oldest.items() if needed > MINIMUM] == []


@pytest.mark.parametrize(("machine", "target"), [("arm64", "aarch64"), ("x86_64", "x86_64")])
def test_a_newer_mac_builds_with_the_wheels_for_the_oldest(monkeypatch, machine, target):
    ran = []
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "26.0")
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("bootstrap.find_uv", lambda: "uv")
    monkeypatch.setattr("subprocess.call", ran.append)
    bootstrap.main(["build"])
    assert ran[0][:3] == ["uv", "run", f"--python-platform={target}-apple-darwin"]
    assert os.environ["MACOSX_DEPLOYMENT_TARGET"] == MAC_INFO["LSMinimumSystemVersion"]


def test_the_manual_names_the_same_minimum():
    assert f"macOS {MINIMUM[0]} or newer" in (ROOT / "docs" / "install.md").read_text("utf-8")
