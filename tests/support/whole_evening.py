"""An evening of play on a real file. Run as a program, it also proves that it needs no Qt."""

import sys
from pathlib import Path

from table import Table

from engine.campaign.files import create_campaign, open_campaign
from engine.play import intents as do
from engine.talents.spells import Cell


def play(path):
    table = Table(create_campaign(path))
    morwen, ilse, ansel = table.morwen, table.ilse, table.ansel

    table.do(do.Choose(morwen, cell=Cell(2, 1), need=2))
    table.throw(morwen, 10, 1, 6)
    assert (table.result, table.log, table.public.tray.in_air) == (None, [], True)
    table.game.land()
    assert table.verdict == "Miscast · 2 successes. Mastery 1 cancelled the 1; the 10 runs wild."
    table.do(do.KeepConsequence(table.result.entry.ref, "Dogs howl."))

    table.do(do.ChooseMatrixSpell(ansel, "Circle of Salt"))
    table.type(ansel, "552")
    table.do(do.Select(ilse), do.ToggleSecret(ilse))
    table.type(ilse, "987")
    assert table.public.tray.who == "Something is being cast"

    table.do(do.NextTurn())
    assert table.verdict == "Due now: Brother Ansel's chant."
    table.throw(ansel, 6, 1, 3)
    table.type(table.tobias, "9")
    table.do(do.Undo(), do.Undo())
    assert table.in_play[0].dice == (5, 5, 2)
    table.do(do.Redo(), do.Redo(), do.Correct(table.log[0].ref, dice=(9, 1, 6)))
    table.game.close()

    table = Table(open_campaign(path))
    table.do(do.NextTurn(), do.DoWhatIsDue())
    assert table.verdict.startswith("Chanting · 6 dice")
    table.type(ansel, "566")
    table.do(do.Release(ansel), do.PickHeight(ansel, 5))
    assert table.verdict == "Length 8 · Height 5 · Width 3. 40 feet; 24 hit points; Potency 3."
    assert [(each.caster, each.brief, each.secret) for each in table.log] == [
        ("Morwen", "Clean, 2", False),
        ("Ilse", "Clean, 3", True),
        ("Old Tobias", "Clean, 1", False),
        ("Brother Ansel", "Length 8, Height 5, Width 3", False),
    ]
    typed = [typed for _, typed in table.log[-1].every_die()]
    assert typed == [True] * 3 + [False] * 3 + [True] * 3
    assert "Ilse" not in [each.caster for each in table.public_log]
    assert [each.status for each in table.in_play] == ["Potency 3"]
    table.game.close()


if __name__ == "__main__":
    play(Path(sys.argv[1]))
    packages = {name.partition(".")[0] for name in sys.modules}
    print(sorted(packages & {"engine", "gui", "PySide6", "shiboken6", "numpy"}))
