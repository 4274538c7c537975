"""The two guides stay short, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each relative link and picture."""
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#\s]*)#?([^)"\s]*)', prose(page))
    return [((page.parent / path).resolve() if path else page, at) for path, at in targets]


@pytest.mark.parametrize(("page", "limit"), [("playing.md", 600), ("gm-guide.md", 1200)])
def test_a_guide_is_short_enough_to_be_read(page, limit):
    assert len((DOCS / page).read_text("utf-8").split()) < limit


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(DOCS.glob("*.md")) <= {target for target, _ in links(ROOT / "README.md")}
    assert set(DOCS.glob("images/*")) <= {target for page in PAGES for target, _ in links(page)}
