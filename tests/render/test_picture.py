from render.picture import alt_text


def test_alt_text_stops_at_a_whole_sentence_within_the_limit():
    assert alt_text(["a" * 1000 + ".", "b" * 21 + ".", "c."]) == "a" * 1000 + ". " + "b" * 21 + "."
    assert alt_text(["a" * 2000]) == "a" * 1024
