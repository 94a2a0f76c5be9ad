import json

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
