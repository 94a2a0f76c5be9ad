from PySide6.QtGui import QImage

from gui.widgets.kept import kept


def test_pictures_are_kept_until_they_outgrow_their_room():
    drawn = []

    @kept(megabytes=1)
    def square(side):
        drawn.append(side)
        return QImage(side, side, QImage.Format.Format_ARGB32)

    for side in (300, 301, 300, 302, 300, 301):  # Two fit, and the one used longest ago goes.
        assert square(side).width() == side
    assert drawn == [300, 301, 302, 301]
    assert square(2000).width() == 2000
    square(301)
    assert drawn[-2:] == [2000, 301]
