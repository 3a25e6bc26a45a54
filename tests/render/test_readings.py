from tools.support.readings import Answer, Fact, Key, marks, report

FRONT = [Fact("São Tomé", 1290, "flame"), Fact("Mu", 12, "neutral")]


def test_men_count_exactly_or_as_drawn_and_names_without_their_accents():
    for men in ("1.2k", 1290):
        answers = [Answer("sao tome", men, "Flame"), Answer("Mu", "12", "neutral"), Answer("Elsewhere", 1, "sun")]
        assert marks(FRONT, answers) == {"names": 2, "men": 2, "owners": 2}


def test_wrong_answers_and_second_guesses_earn_nothing():
    answers = [Answer("São Tomé", "1.3k", "sun"), Answer("São Tomé", 1290, "flame"), Answer("Mo", 12, "neutral")]
    assert +marks(FRONT, answers) == {"names": 1}


def test_a_screenshot_left_out_counts_as_unread():
    keys = {file: Key(file, FRONT) for file in ("01.png", "02.png")}
    assert report(keys, {"01.png": [Answer("Mu", 12, "neutral")]})[-1] == "| All | 4 | 1 | 1 | 1 | 25.0% |"
