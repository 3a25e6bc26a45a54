"""What a screenshot of the war room should say, and how much of it a reader made out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.names import fold
from words import compact

INSTRUCTIONS = """\
# Reading the screenshots

Each PNG in this folder shows one screen of a conquest game on a phone. Look at each as it is: do not enlarge, crop or
process it, and open no other file.

The map in it labels territories. A label is a badge with the number of men, and the territory's name below. A figure
after a star is skill, one after a shield is a capital's guard, and one after a coin, a house or an hourglass is
something else again: none of these is the men.

A pale badge with no emblem is `neutral`. Any other has its owner's emblem, on land of their colour: `flame` (red),
`anchor` (blue), `sun` (yellow), `clover` (green), `moon` (purple), `bolt` (orange), `diamond` (light blue) or
`blossom` (pink). Give the owner as one of these nine words.

List every territory that you can make out, once, with the men as they are written. Guess where you are unsure. Write
one JSON file, with an entry for each PNG:

```json
{"01.png": [{"name": "Atlantis", "men": "12", "owner": "flame"}, {"name": "Mu", "men": "1.2k", "owner": "neutral"}]}
```
"""


class Fact(Struct):
    name: str
    men: int
    owner: str  # their emblem, or "neutral"


class Key(Struct):
    position: str
    front: list[Fact]


class Answer(Struct):
    name: str
    men: str | int | None = None
    owner: str | None = None


def marks(front: Sequence[Fact], answers: Sequence[Answer]) -> Counter[str]:
    """Only the first answer for a name counts, and men and owner count only under the right name."""
    given = {fold(answer.name): answer for answer in reversed(answers)}
    right = Counter[str]()
    for fact in front:
        if answer := given.get(fold(fact.name)):
            right["names"] += 1
            right["men"] += str(answer.men).lower() in (str(fact.men), compact(fact.men).lower())
            right["owners"] += fold(answer.owner or "") == fact.owner
    return right


def report(keys: Mapping[str, Key], answers: Mapping[str, Sequence[Answer]]) -> list[str]:
    """A Markdown table. A screenshot with no answers scores nothing."""
    rows = [(key.position, len(key.front), marks(key.front, answers.get(file, ()))) for file, key in keys.items()]
    rows.append(("All", sum(row[1] for row in rows), sum((row[2] for row in rows), Counter[str]())))
    return ["| Position | Territories | Names | Men | Owners | Read |", "|---|--:|--:|--:|--:|--:|"] + [
        f"| {position} | {count} | {right['names']} | {right['men']} | {right['owners']} "
        f"| {right.total() / (3 * count):.1%} |"
        for position, count, right in rows
    ]
