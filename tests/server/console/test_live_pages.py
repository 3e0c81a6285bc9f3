"""What the script needs from the server to keep a page current, and what all lists and forms share."""

import html
import re

import pytest

from tests.server.console.browsing import press

ME = "counselor_0"


@pytest.fixture
def get(ship):
    ship.http.post("/console/sign-in", data={"token": ship.tokens["captain"]})
    return lambda path: ship.http.get(f"/console{path}")


def source_of(page):
    return html.unescape(re.search(r'<body[^>]* data-source="(.*?)"', page.text)[1])


def marked(page, attribute):
    tags = re.findall(rf"<\w+ [^<>]*\b{attribute}\b[^<>]*>", page.text.partition("<script>")[0])
    return {re.search(r' id="(.*?)"', tag)[1] for tag in tags}


@pytest.mark.parametrize(
    ("path", "live", "watched"),
    [
        ("?q=counselor", {"crew"}, set()),
        (f"/crew/{ME}?q=bun", {"heading", "proposed", "now", "revisions", "role-now"}, {"role"}),
        (f"/crew/{ME}/revisions/1", set(), {"restore"}),
        ("/proposals?q=bob", {"queue"}, set()),
        ("/proposals/1", {"heading"}, {"decision"}),
        ("/rollout", {"open-reviews", "past-reviews", "peers-now", "peers-pending"}, {"self", "peers"}),
    ],
)
def test_a_page_names_its_source_and_the_parts_that_follow_it(ship, get, path, live, watched):
    ship.crew.set_look(ME, "hair.style: bun")
    ship.counselor.propose("hair.style: bob", reason="Tidier.")
    ship.crew.set_rollout("peers", "crew")
    page = get(f"{path}{'&' if '?' in path else '?'}said=0123abcd")
    assert source_of(page) == f"/console{path}"
    assert live <= marked(page, "data-live")
    assert watched <= marked(page, "data-watched")
    ids = re.findall(r' id="(.*?)"', page.text)
    assert len(ids) == len(set(ids))


def test_the_answer_to_a_form_takes_no_click_at_first_and_is_never_fetched_again(ship, get):
    page = get("/rollout")
    assert 'class="after-an-act"' not in page.text
    refused = ship.http.post(**press(page, "Save", other_roles="<b>"))
    assert (refused.status_code, source_of(refused)) == (422, "")
    assert 'class="after-an-act"' in refused.text


def test_a_refused_decision_follows_its_proposal(ship, get):
    ship.counselor.propose("hair.style: bob", reason="Tidier.")
    form = press(get("/proposals/1?q=bob"), "Approve")
    ship.crew.set_look(ME, "face.jaw: strong")
    assert source_of(ship.http.post(**form)) == "/console/proposals/1?q=bob"


def test_a_decision_leads_to_the_next_proposal_of_the_search(ship, get):
    for changes in ("hair.style: bob", "face.jaw: strong", "hair.color: green"):
        ship.counselor.propose(changes, reason="Why not?")
    answer = ship.http.post(**press(get("/proposals/1?q=hair"), "Reject"))
    assert answer.headers["location"].endswith("#proposal-3")


def test_a_vision_check_leads_back_to_the_member_so_that_a_reload_does_not_repeat_it(ship, get):
    ship.switch_on("vision")
    page = ship.http.post(**press(get(f"/crew/{ME}"), "Check the portrait"), follow_redirects=True)
    assert (page.request.method, page.url.path) == ("GET", f"/console/crew/{ME}")
    assert "no model is set" in page.text


def test_a_member_outside_the_rollout_leads_to_the_rollout_page(get):
    page = get("/crew/scout_0").text
    assert 'href="/console/rollout#self"' in page
    assert "selfperception rollout set" not in page


LATER_PAGES = {
    "": "after=zz",
    f"/crew/{ME}": "before=1",
    "/proposals": "after=9",
    "/workspaces": "after=9",
    "/rollout": "before=1",
    "/audit": "before=1",
}


@pytest.mark.parametrize("path", [*LATER_PAGES, "/proposals/earlier", "/tokens"])
def test_a_search_that_finds_nothing_says_so_and_can_be_cleared(get, path):
    page = get(f"{path}?q=<zz>").text
    assert all(part in page for part in ("match “<bdi>&lt;zz&gt;</bdi>”", "Clear the search", ">Search<"))
    assert "First page" not in page


@pytest.mark.parametrize(("path", "later"), LATER_PAGES.items())
def test_an_empty_later_page_leads_to_the_first_of_the_same_search(get, path, later):
    page = get(f"{path}?q=a+b&{later}").text
    assert "This later page has no more" in page
    assert re.search(r'href="\?q=a\+b(#[\w-]+)?">First page', page)


def test_a_vision_check_that_is_sent_twice_asks_the_model_once(ship, model, get):
    ship.switch_on("vision")
    form = press(get(f"/crew/{ME}"), "Check the portrait")
    assert [ship.http.post(**form).status_code for _ in range(2)] == [303, 303]
    assert [one.action for one in ship.log()].count("vision.check") == 1


def test_a_number_between_two_steps_is_shown_with_the_step_that_is_drawn(ship, get):
    number = ship.counselor.propose("face.warmth: 0.34", reason="Cooler.").id
    assert "0.34 (shown as 0.3)" in get(f"/proposals/{number}").text
