from render.drawing.right_to_left import visual
from render.drawing.text import Style, fitted


def test_arabic_is_joined_and_read_from_the_right_within_a_line_that_is_not():
    meem_alone, lam_alef_final, seen_initial = "\ufee1", "\ufefc", "\ufeb3"
    assert visual("Siege of سلام 12") == f"Siege of 12 {meem_alone}{lam_alef_final}{seen_initial}"
    assert visual("שרה wins") == "הרש wins"


def test_a_cut_keeps_both_ends():
    short, _ = fitted("Eleanor of the Long Marches II", Style(30), 200)
    assert short.startswith("Eleanor") and "…" in short and short.endswith(" II")
