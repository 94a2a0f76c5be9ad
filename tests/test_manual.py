import doctest
import re
from pathlib import Path

import pytest

from engine import dice, errors, load_ruleset, preset_ids
from engine.matrix import reading

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_examples_run():
    page = doctest.testfile(
        str(ROOT / "docs" / "scripting.md"), module_relative=False, encoding="utf-8"
    )
    for result in (page, *map(doctest.testmod, (dice, errors, reading))):
        assert result.attempted
        assert not result.failed


def test_the_rules_page_lists_every_preset_and_its_example_loads(tmp_path):
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert all(f"| `{preset}`" in page for preset in preset_ids())
    games = (ROOT / "docs/games.md").read_text("utf-8")
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", games, re.DOTALL)[1])
    assert load_ruleset(tmp_path / "example.toml").die == 8


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
