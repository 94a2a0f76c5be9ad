import pytest

from engine import BonecastError, parse_dice


@pytest.mark.parametrize(
    ("text", "sides", "dice"),
    [
        ("0 1 6", 10, (10, 1, 6)),
        ("346", 6, (3, 4, 6)),
        ("10", 10, (10,)),
        ("016", 10, (10, 1, 6)),
        ("10,1;6+2/3", 10, (10, 1, 6, 2, 3)),
        (" [10, 10] ", 10, (10, 10)),
        ("(1\t2)", 4, (1, 2)),
        ("12 1 20", 20, (12, 1, 20)),
        ("\uff13\uff0c\uff14", 6, (3, 4)),
        ("", 10, ()),
    ],
)
def test_typed_dice(text, sides, dice):
    assert parse_dice(text, sides=sides) == dice


@pytest.mark.parametrize(
    ("text", "sides", "cause"),
    [
        ("106", 10, "ambiguous"),
        ("610", 10, "ambiguous"),
        ("7", 6, "no face “7”"),
        ("0", 6, "no face “0”"),
        ("10", 8, "no face “10”"),
        ("123", 20, "no face “123”"),
        ("9" * 5000, 20, "no face"),
        ("3d6", 6, "not a face"),
        ("-1", 6, "not a face"),
        ("1.5", 6, "not a face"),
        ("[1 2", 6, "not a face"),
        ("1" * 101, 6, "100 dice"),
        ("1", 7, "sides"),
    ],
)
def test_refused_dice(text, sides, cause):
    with pytest.raises(BonecastError, match=cause):
        parse_dice(text, sides=sides)
