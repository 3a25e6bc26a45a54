import pytest

from game.maps.errors import BadMapFile
from game.maps.reading.legend import read_legend

SAME = {
    "clean": "colour,name,region\n#ff0000,León,North\n#000088,Avon,South\n",
    "no headings": "#ff0000,León,North\n#000088,Avon,South",
    "Windows": "\ufeffColor;Name;Region\r\n#FF0000;León;North\r\n#000088;Avon;South\r\n;;\r\n",
    "tabs": "Name\tRegion\tHex\nLeón\tNorth\tff0000\nAvon\tSouth\t000088\n",
    "a title": "sep=,\nMy world,,\n\ncolour, name, region\n#f00, León, North\n\n#008, Avon, South\n",
    "quoted": '"RGB","name","region"\n"255, 0, 0","León","North"\n"rgb(0,0,136)","Avon","South"\n',
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_legend_reads_the_same(form):
    expected = {0xFF0000: {"name": "León", "region": "North"}, 0x88: {"name": "Avon", "region": "South"}}
    assert read_legend(SAME[form].encode()) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no colours"),
        (SAME["clean"].encode("cp1252"), "UTF-8"),
        (SAME["clean"].encode("utf-16"), "UTF-8"),
        (b"colour,name\n#ff0000,A\n880,B", "Line 3.*880"),
        (b"red,A\n#ff0000,B", "Line 1.*red"),
        (b"#ff0000,A\n#F00,B", "Line 2.*repeats.*#ff0000"),
        (b"#ff0000,Avon, Upper,North", "Line 1.*more cells"),
        (b'#ff0000,"Avon\n#00ff00,Bala\n', "quote"),
        (b"colour,name,Name\n#ff0000,A,B", "two columns"),
        (b" " * 200_000, "100 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_legend_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadMapFile, match=cause):
        read_legend(content)
