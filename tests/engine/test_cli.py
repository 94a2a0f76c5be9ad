import json
import os
import subprocess
import sys

import pytest

from engine.cli import main


def run(capsys, line):
    code = main(line.split())
    return code, *capsys.readouterr()


def test_odds_as_a_table(capsys):
    code, out, _ = run(capsys, "odds --rules draft --pool 5 --mastery 2")
    assert code == 0
    assert "Clean     93.290%" in out


def test_odds_as_json(capsys):
    data = json.loads(run(capsys, "odds --rules draft --pool 3 --mastery 0 --need 2 --json")[1])
    assert data["chances"]["clean"] == "7/20"
    assert sum(rolls for *_, rolls in data["counts"]) == data["total"] == 1000


def test_resolve(capsys):
    assert run(capsys, "resolve --rules draft --mastery 1 0 1 6")[1].startswith(
        "Miscast · 2 successes"
    )
    data = json.loads(run(capsys, "resolve --mastery 1 --prefer fizzle 0,1,6 --json")[1])
    assert (data["dice"], data["verdict"]) == ([10, 1, 6], "fizzle")


@pytest.mark.parametrize(
    "line",
    [
        "",
        "odds --pool 101 --mastery 0",
        "odds --pool x --mastery 0",
        "resolve --mastery 0 106",
        "odds --rules no --pool 1 --mastery 0",
    ],
)
def test_bad_input_gets_one_message_and_exit_2(capsys, line):
    code, out, err = run(capsys, line)
    assert (code, out, err.count("\n")) == (2, "", 1)


def cli(*arguments, **options):
    """As on Windows, where a pipe has an encoding that lacks most letters."""
    narrow = "import sys; sys.stdout.reconfigure(encoding='cp1252'); import engine.cli as c"
    line = [sys.executable, "-c", f"{narrow}; sys.exit(c.main())", *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize(("chosen", "name"), [("", "Łódź".encode()), ("cp1252", b"?\xf3d?")])
def test_a_pipe_gets_utf8_unless_the_user_chose_otherwise(tmp_path, chosen, name):
    path = tmp_path / "spells.csv"
    path.write_text("Name,Talent,Sphere\nŁódź,Evoke,Bone", "utf-8-sig")
    with cli("spells", path, env=os.environ | {"PYTHONIOENCODING": chosen}) as process:
        assert name in process.communicate()[0]


@pytest.mark.parametrize("line", ["--help", "odds --rules uncapped --pool 100 --mastery 2 --json"])
def test_a_reader_that_leaves_gets_no_traceback(line):
    with cli(*line.split()) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
