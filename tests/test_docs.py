"""The manual points only at things that exist."""

import re

import pytest

from tests.process import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_PATH = re.compile(r"`((?:bench|bot|data|deploy|docs|examples|game|hegemon|render|tests|tools|words)/[\w./-]*)`")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link and picture."""
    for target in re.findall(r'(?:\]\(|src=")([^\s)"]+)', prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_source_paths_exist(page):
    assert [path for path in SOURCE_PATH.findall(prose(page)) if not (ROOT / path).exists()] == []


def test_every_page_is_linked_from_another():
    linked = {file for page in MANUAL for file, _ in links(page) if file != page}
    assert [name_of(page) for page in MANUAL[1:] if page not in linked] == []
