"""What the browser tests do on the page again and again."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def box(page):
    return page.get_by_role("textbox", name="Titles, DOIs or an abstract")


def ask(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def give(page, files):
    """Choose files, given by name and content."""
    uploads = [
        {
            "name": name,
            "mimeType": "application/octet-stream",
            "buffer": data.encode() if isinstance(data, str) else data,
        }
        for name, data in files.items()
    ]
    page.locator("input[type=file]").set_input_files(uploads)


@contextmanager
def holding(page, pattern):
    """Holds back the block's first such request. Gives a list, into which its route is put."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    with page.expect_request(pattern):
        yield held


def names(page):
    return page.locator(".hit h3")


def settled(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def serious(page):
    found = Axe().run(page).response["violations"]
    return [
        (it["id"], it["nodes"][0]["html"])
        for it in found
        if it["impact"] in ("serious", "critical")
    ]
