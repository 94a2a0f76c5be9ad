import pytest
from pypdf import PdfReader
from PySide6.QtGui import QFont, QFontDatabase, QRawFont, QTextLayout
from PySide6.QtWidgets import QLabel

import resources
from engine.work import finish
from gui import theme
from gui.theme.typeface import FAMILY
from gui.widgets.pdf import Paper, write_pdf


def faces_that_draw(text, font):
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return [run.rawFont() for run in layout.glyphRuns()]


@pytest.mark.parametrize(
    ("weight", "name"),
    [
        (QFont.Weight.Normal, "Regular"),
        (QFont.Weight.DemiBold, "SemiBold"),
        (QFont.Weight.Bold, "Bold"),
    ],
)
def test_each_weight_is_drawn_from_our_own_file(qapp, weight, name):
    font = QFont(theme.font())
    font.setWeight(weight)
    [face] = faces_that_draw("Zoë Łódź Костя × − …", font)
    ours = QRawFont(str(resources.folder("fonts") / f"InterBonecast-{name}.otf"), 12)
    assert ours.isValid()
    assert face.fontTable("name") == ours.fontTable("name")


def test_every_label_in_the_window_has_it(app):
    labels = app.window.findChildren(QLabel)
    assert {label.fontInfo().family() for label in labels if label.isVisible()} == {FAMILY}


def test_another_script_falls_back_on_a_font_of_the_system(qapp):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Hebrew):
        pytest.skip("This system has no font for Hebrew")
    [face] = faces_that_draw("שלום", theme.font())
    assert face.familyName() != FAMILY
    assert face.supportsCharacter(ord("ש"))


def test_a_pdf_is_set_in_it(qapp, tmp_path):
    def fill(pages):
        pages.set_size(10)
        yield from pages.add("Plain, <b>bold</b> and <i>slanted</i>")

    finish(write_pdf(tmp_path / "page.pdf", Paper.A4, "", fill, is_booklet=True))
    [page] = PdfReader(tmp_path / "page.pdf").pages
    names = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert {name.rpartition("+")[2].lstrip("/") for name in names} == {
        "InterBonecast-Regular",
        "InterBonecast-Bold",
    }
