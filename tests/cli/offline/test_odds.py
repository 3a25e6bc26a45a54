import json

import pytest
from click.testing import CliRunner

from bot.cli.root import hegemon


def odds(*arguments):
    return CliRunner().invoke(hegemon, ["odds", *arguments])


def test_it_prints_the_exact_chance():
    assert json.loads(odds("105", "100", "--json").output)["chance"] == pytest.approx(0.636809, abs=5e-7)
    assert "52.4800%" in odds("3", "2", "--skill", "40", "60").output


def test_numbers_are_read_as_in_the_game():
    assert odds("1,200", "1.1k").output == odds("1200", "1100").output


@pytest.mark.parametrize(
    "arguments", [("0", "5"), ("many", "5"), ("half", "5"), ("5", "5", "--skill", "0", "1"), ("5",)]
)
def test_bad_input_is_a_usage_error(arguments):
    assert odds(*arguments).exit_code == 2
