import re

import pytest
from driver import choose_file, choose_option
from msgspec.structs import replace
from pypdf import PdfReader
from waiting import until_counted

from engine import load_ruleset, matrix, preset_ids
from engine.play.intents import UpdateCaster
from engine.talents.spells import Spell
from engine.talents.stance import Stance
from engine.wording import percent
from engine.work import finish
from gui.roster.sheets import write_sheets
from gui.widgets.pdf import Paper


def printed(app, tmp_path, paper="A4", who=None):
    app.press("Ctrl+P")
    choose_option(app.dialog.paper, paper)
    if who:
        choose_option(app.dialog.who, who)
    app.confirm()
    choose_file(app.window, tmp_path / "sheet.pdf")
    app.finish_saving()
    return PdfReader(tmp_path / "sheet.pdf").pages


def words(*pages):
    """Without spaces, which a PDF does not keep reliably."""
    return re.sub(r"\s", "", "".join(page.extract_text() for page in pages))


def edit(app, **changes):
    app.state.intent(UpdateCaster(app.plan.caster.id, replace(app.plan.caster, **changes)))


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_a_sheet_holds_the_engines_figures_and_the_name(app, tmp_path, paper, size):
    edit(app, name="Zoë Ælfric <b>", spells=(Spell("Nuée", "Evoke", "Beast", 2, notes="Bats"),))
    [page] = printed(app, tmp_path, paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    text, rules = words(page), app.plan.rules
    for mastery in range(5):
        best = [rules.odds(rules.best_pool(mastery, need), mastery, need) for need in range(1, 6)]
        cells = (
            f"{len(str(o.total)) - 1}dice,{percent(o.chance('clean'))}risk{percent(o.risk())}"
            for o in best
        )
        assert str(mastery) + "".join(cells) in text
    for expected in (
        "ZoëÆlfric<b>",
        "NuéeEvokeBeast225dice,86%risk5%Bats",
        "Any10runswild",
    ):
        assert expected in text


def test_a_sheet_follows_the_stance_and_says_so(app, tmp_path):
    edit(app, stance=Stance.CAREFUL, spells=(Spell("Compel", "Manipulate", "Essence", 2),))
    text = words(*printed(app, tmp_path))
    for expected in ("anditschancetowork", "riskof10%orless", "2dice,36%risk17%,over"):
        assert expected in text
    assert "CompelManipulateEssence125dice,74%risk6%" in text


def test_a_long_spellbook_runs_on(app, tmp_path):
    edit(app, spells=tuple(Spell(f"Spell {n}.", "Evoke", "Bone") for n in range(150)))
    pages = printed(app, tmp_path)
    assert len(pages) > 2
    text = words(*pages)
    assert all(f"Spell{n}." in text for n in range(150))


def test_everyone_gets_a_page_and_a_matrix_caster_their_own_kind(app, tmp_path):
    pages = printed(app, tmp_path, "Letter", "The whole party")
    assert len(pages) == 4
    row = "".join(percent(matrix.chance(pool, (7, 1, 1))) for pool in range(1, 7))
    assert f"Length7+{row}" in words(pages[3])
    assert "HitDice,atleast1Height2345678910" in words(pages[3])


def test_every_preset_fits_one_page(app, tmp_path):
    casters = (
        app.plan.caster.with_rules(load_ruleset(preset))
        for preset in preset_ids()
        if preset != "uncapped"
    )
    sheets = list(casters)
    finish(write_sheets(tmp_path / "all.pdf", sheets, app.state.view.settings, Paper.Letter).work)
    assert len(PdfReader(tmp_path / "all.pdf").pages) == len(sheets)


def test_luck_keeps_casters_dice_and_sources_apart(app):
    for _ in range(10):
        app.cast("11111")
    app.roll(2, 3)
    app.press("Ctrl+4")
    app.cast("66")
    app.type("6")
    app.cast("12")
    app.act("luck")
    luck = app.window.workspace.journal.luck
    until_counted(luck.slicer)
    assert luck.typed.histogram.hover_text(6, 0).startswith("Face 6, 2 of 4")
    choose_option(luck.die, "d10")
    assert luck.typed.verdict.text().startswith("Unusual, with 1 up most")
    assert luck.thrown.verdict.text() == "Too few to tell: 2 dice so far, and a fair test needs 50."
    choose_option(luck.who, "Ilse")
    assert "0 dice" in luck.typed.verdict.text()
