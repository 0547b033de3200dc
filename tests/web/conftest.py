"""One `stopic serve` and one Chromium for these tests, on a planted corpus with awkward rows."""

import re
import shutil
from urllib.parse import urlsplit

import httpx
import planted
import pytest
import served
from playwright.sync_api import expect, sync_playwright

from stopic.graph.connection import Graph


@pytest.fixture(scope="package")
def tables():
    return served.tables()


@pytest.fixture(scope="package")
def corpus(home, tables, tmp_path_factory):
    with Graph.open(home) as graph:
        planted.empty(graph)
        planted.load(graph, tmp_path_factory.mktemp("served"), tables)
        planted.train(graph, learn_blend=False, structure=False)


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    """The server's working folder."""
    return tmp_path_factory.mktemp("cwd")


@pytest.fixture(scope="package")
def url(corpus, folder):
    with served.site(cwd=folder) as (address, _):
        yield address


@pytest.fixture
def api(url):
    with httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="package")
def chromium():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(chromium, url):
    yield from _page(chromium, url)


@pytest.fixture
def other_page(chromium, url):
    """A page that shares no storage with `page`."""
    yield from _page(chromium, url)


def _page(chromium, url):
    """Fails on a request to another host, a dialog, or a console error.

    Chromium logs each refusal as an error, so a test lists those it causes in `page.statuses`.
    """
    page = chromium.new_page(base_url=url, viewport={"width": 1300, "height": 900})
    page.statuses, faults = [], []

    def heard(message):
        status = re.match(r"Failed to load resource: .* status of (\d+)", message.text)
        if message.type == "error" and not (status and int(status[1]) in page.statuses):
            faults.append(message.text)

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.on("console", heard)
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.context.route(lambda it: urlsplit(it).hostname != "127.0.0.1", refuse)
    yield page
    page.close()
    assert faults == []
