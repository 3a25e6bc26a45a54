import pytest

from data.redaction import redact


@pytest.mark.parametrize(
    ("text", "name", "left"),
    [
        ("Final postponed", "Al", "Final postponed"),
        ("Al is late; al's turn", "Al", "… is late; …'s turn"),
        ("ИВАН болеет", "Иван", "… болеет"),
        ("Иванов болеет", "Иван", "Иванов болеет"),
        ("Zoe and ZOË and Zoe\u0308!", "Zoë", "… and … and …!"),
        ("STRASSE left", "Straße", "… left"),
        ("田中さんが欠席", "田中", "…さんが欠席"),
        ("ask <@42>, not <@421>", "42", "ask <@…>, not <@421>"),
        ("a (.*) b", "(.*)", "a … b"),
        ("as it was", " ", "as it was"),
    ],
)
def test_a_name_goes_and_the_rest_stays(text, name, left):
    assert redact(text, [name]) == left
