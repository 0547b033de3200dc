"""A reply that comes late undoes nothing that was said, typed or done meanwhile."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from .pages import ask, holding, names, settled

QUESTION = "/#/?p=sea-2018-0"
# Notes the replies that the page has read. The timer runs after whatever awaited the reply.
NOTE_REPLIES = """
window.replies = {};
const json = Response.prototype.json;
Response.prototype.json = async function () {
  const body = await json.call(this);
  setTimeout(() => (replies[this.headers.get("late")] = true));
  return body;
};
"""


@pytest.fixture
def late(page):
    """`with late(route, begin):` holds back the reply to `begin()` until the block has ended."""
    page.statuses = [422]
    page.add_init_script(NOTE_REPLIES)

    @contextmanager
    def delaying(route, begin):
        with holding(page, f"**/api/v1/{route}*") as held:
            begin()
        yield
        reply = held[0].fetch()
        held[0].fulfill(response=reply, headers=reply.headers | {"late": route})
        page.wait_for_function("route => replies[route]", arg=route)

    return delaying


def name(field, dataset):
    field.fill(dataset)
    field.press("Enter")


def test_late_suggestions_leave_a_refusal_which_only_typing_clears(page, late):
    page.goto(QUESTION)
    field, picker = page.get_by_label("Already using"), page.locator(".picker")
    with late("suggest", lambda: name(field, "SEASTE0")):
        expect(picker).to_contain_text("Did you mean")
    expect(picker).to_contain_text("Did you mean")
    field.press("Backspace")
    expect(picker).not_to_contain_text("Did you mean")


def test_the_next_name_stays_in_the_field_when_the_last_is_found(page, late):
    page.goto(QUESTION)
    field = page.get_by_label("Already using")
    with late("profile", lambda: name(field, "SEASET0")):
        field.fill("SEAS")
    expect(page.locator(".chosen a")).to_have_text("SEASET0")
    expect(field).to_have_value("SEAS")


def test_a_refusal_is_shown_though_the_answer_was_drawn_anew(page, late):
    page.goto(QUESTION)
    with late("profile", lambda: name(page.get_by_label("Already using"), "SEASTE0")):
        page.get_by_label("Plan a suite of").select_option("3")
        expect(names(page)).to_have_count(3)
    expect(page.locator(".picker")).to_contain_text("Did you mean")


def test_a_dataset_that_is_found_late_does_not_bring_one_back(page, late):
    page.goto("/#/compare?d=sea-set1&d=sea-set2")
    with late("profile", lambda: name(page.get_by_label("Also compare"), "SEASET0")):
        page.locator("thead a").first.click()
        expect(page.locator("h1")).to_contain_text("SEASET1")
    assert page.url.endswith("/#/dataset/sea-set1")


def test_a_text_that_is_edited_while_it_is_sought_as_a_paper_stays(page, late):
    page.goto("/")
    ask(page, "I work on sonar surveys of whale migration.")
    with late("resolve", page.get_by_role("button", name="This is a paper").click):
        page.get_by_role("button", name="Edit your text").click()
        page.get_by_role("textbox", name="Your text").fill("I count kelp.")
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".text p")).to_have_text("I count kelp.")
    settled(page)
    assert page.url.endswith("/#/?text=I+count+kelp.")


def test_a_topic_that_comes_after_one_left_and_returned_is_dropped(page):
    with holding(page, "**/api/v1/topics/*") as held:
        page.goto("/#/topics")
    page.goto("/#/cite")
    expect(page.locator("h1")).to_have_text("What to cite")
    with page.expect_event("requestfailed", lambda it: it == held[0].request):
        page.goto("/#/topics")
    expect(page.locator("h2.name")).to_be_visible()


def test_the_api_page_drops_a_request_that_is_sent_again(page):
    page.goto("/docs")
    route = page.locator(".route", has_text="/healthz")
    route.locator("summary").first.click()
    with holding(page, "**/healthz*") as held:
        route.get_by_role("button", name="Send").click()
    with page.expect_event("requestfailed", lambda it: it == held[0].request):
        route.get_by_role("button", name="Send").click()
    expect(route.get_by_role("status")).to_contain_text("Status 200")
