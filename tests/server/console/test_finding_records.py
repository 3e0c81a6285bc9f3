"""Each list finds what its rows show, and each page says what the Captain needs to know."""

import html
import re

import pytest
from sqlalchemy import text

from selfperception import InputError, Workspace
from selfperception.crew import tokens
from selfperception.crew.proposals import listing
from tests.server.console.browsing import press


@pytest.fixture(autouse=True)
def captain(ship):
    """The id of the token that is signed in."""
    token = ship.crew.create_token("captain", label="Night watch")
    ship.http.post("/console/sign-in", data={"token": token})
    return tokens.parse_token_id(token)


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "sickbay"
    (folder / ".claude").mkdir(parents=True)
    (folder / "SOUL.md").write_text("Be calm.\n")
    (folder / "CLAUDE.md").write_text("Ask first.\n")
    return folder


@pytest.fixture
def workspace(ship, home):
    protected = Workspace(home, db=ship.db)
    protected.protect()
    yield protected
    protected._source.protection().store.close()


def get(ship, path, **query):
    page = ship.http.get(f"/console{path}", params=query or None)
    assert page.status_code == 200, page.text
    return page


def follow(ship, path, link):
    address = re.search(rf'href="/console([^"]*)"[^>]*>{link}', get(ship, path).text)[1]
    return get(ship, html.unescape(address))


def rows(page, kind):
    return re.findall(rf' id="{kind}-([^"]+)"', page.text)


def token_ids(page):
    return re.findall(r"/tokens/(\w+)/revoke", page.text)


def send(ship, page, button, **typed):
    return ship.http.post(**press(page, button, **typed), follow_redirects=True)


def propose(ship, member_id, changes="hair.style: bun", reason="Tidier."):
    ship.now += 5
    return ship.crew.member(member_id).propose(changes, reason=reason).id


def write(home, workspace, name, words):
    (home / name).parent.mkdir(exist_ok=True)
    (home / name).write_text(f"{words}\n")
    workspace.build("private")


def test_a_members_links_lead_to_its_own_records_alone(ship):
    made = {}
    for member_id in ("cap", "Cap", "cap-1"):
        ship.crew.add(member_id, role="counselor")
        made[member_id] = tokens.parse_token_id(ship.crew.create_token("agent", member_id))
        ship.crew.reject(propose(ship, member_id))
        propose(ship, member_id, reason="Like cap.")
    proposals = follow(ship, "/crew/cap", "This member.s proposals")
    assert rows(proposals, "proposal") == ["2"]
    assert rows(proposals, "closed") == ["1"]
    assert token_ids(follow(ship, "/crew/cap", "Its tokens")) == [made["cap"]]
    entries = ship.call("captain", "GET /v1/audit?owner=cap").json()
    assert [entry["subject"] for entry in entries] == ["cap"] * 4
    shown = rows(follow(ship, "/crew/cap", "Its audit entries"), "entry")
    assert shown == [str(entry["seq"]) for entry in entries]


def test_a_decision_leads_back_to_the_owners_queue(ship):
    propose(ship, "counselor_0")
    propose(ship, "architect_0")
    queue = send(ship, get(ship, "/proposals/1", owner="counselor_0"), "Approve")
    assert rows(queue, "closed") == ["1"]
    assert rows(queue, "proposal") == []


def test_a_workspace_is_found_by_its_folder_and_its_link_is_exact(ship, home, workspace):
    propose(ship, "counselor_0", reason="As in workspace 1.")
    write(home, workspace, "SOUL.md", "Be brief.")
    assert rows(follow(ship, "/workspaces/1", "This workspace"), "proposal") == ["2"]
    assert rows(get(ship, "/proposals", q="workspace 1"), "proposal") == ["2", "1"]
    assert rows(get(ship, "/proposals", q=home.name), "proposal") == ["2"]
    assert "/workspaces/1" in get(ship, "/workspaces", q=f"1 {home.name.upper()}").text
    assert len(rows(get(ship, "/audit", q="SOUL.md"), "entry")) == 2


def test_revoking_asks_first_and_names_the_token(ship):
    token_id = tokens.parse_token_id(ship.crew.create_token("agent", "scout_0", label="Laptop"))
    question = follow(ship, "/tokens?owner=scout_0", "Revoke")
    assert "Laptop" in question.text
    assert [token.id for token in ship.crew.tokens(search="laptop")] == [token_id]
    assert send(ship, question, "Revoke").url.params["owner"] == "scout_0"
    assert ship.crew.tokens(search="laptop") == []


def test_the_crew_is_found_by_any_word_with_an_exact_id_first(ship):
    for member_id in ("deanna_troi", "Troi"):
        ship.crew.add(member_id, role="Ingénieur R&D")
    ship.crew.ingest({"agent_id": "scout_0", "working_state": "responding"})
    expected = {
        "troi": ["Troi", "deanna_troi"],
        "INGÉNIEUR deanna": ["deanna_troi"],
        "r&d": ["deanna_troi", "Troi"],
        "responding": ["scout_0"],
        "not in rollout": ["deanna_troi", "scout_0", "Troi"],
        "no telemetry 0": ["architect_0", "counselor_0"],
    }
    assert {words: rows(get(ship, "", q=words), "member") for words in expected} == expected


def test_tokens_are_found_by_any_word_with_an_exact_members_first(ship, captain):
    ship.crew.add("cap", role="scout")
    ship.now -= 60
    own = tokens.parse_token_id(ship.crew.create_token("agent", "cap", expires_in=1))
    ship.now += 60
    assert token_ids(get(ship, "/tokens", q="watch")) == [captain]
    assert token_ids(get(ship, "/tokens", q="expired")) == [own]
    first = ship.do(tokens.page_by_words, 1, "", "cap")
    second = ship.do(tokens.page_by_words, 1, first.next, "cap")
    assert [token.id for token in first.tokens + second.tokens] == [own, captain]


def test_a_history_is_found_by_a_colours_name_with_an_exact_number_first(ship):
    ship.crew.set_look("scout_0", "hair.color: auburn")
    ship.crew.restore("scout_0", 1)
    assert rows(get(ship, "/crew/scout_0", q="Auburn"), "revision") == ["2"]
    assert rows(get(ship, "/crew/scout_0", q="revision 1"), "revision") == ["1", "3"]


def test_the_audit_log_is_found_by_any_word_with_an_exact_number_first(ship):
    for _ in range(2):
        ship.crew.reject(propose(ship, "counselor_0"), note="Too severe.")
    assert rows(get(ship, "/audit", q="proposal 1"), "entry") == ["7", "6"]
    assert rows(get(ship, "/audit", q="severe 2027-01-15"), "entry") == ["9", "7"]
    assert rows(get(ship, "/audit", q="2"), "entry") == ["2", "9", "8"]


def test_a_review_is_found_by_its_verdicts_and_whom_it_waits_for(ship):
    ship.counselor.sign(ship.crew.set_rollout("peers", "crew").id, note="Harmless.")
    ship.crew.set_rollout("vision", "crew")
    assert rows(get(ship, "/rollout", q="harmless counselor_0"), "review") == ["1"]
    assert rows(get(ship, "/rollout", q="open architect"), "review") == ["2", "1"]


def test_a_decided_proposal_says_who_decided_and_is_found_by_that(ship, captain):
    propose(ship, "counselor_0")
    ship.crew.approve(propose(ship, "architect_0"))
    queue = send(ship, get(ship, "/proposals/1"), "Reject", note="Too severe.")
    assert f"by <bdi>Night watch (captain {captain})" in queue.text
    assert "Decided by <bdi>Night watch" in get(ship, "/proposals/1").text
    assert "Decided by <bdi>captain</bdi>" in get(ship, "/proposals/2").text
    for words in ("watch", "severe", "rejected"):
        assert rows(get(ship, "/proposals/earlier", q=words), "closed") == ["1"]


def test_a_members_own_proposals_come_first_on_every_page(ship):
    propose(ship, "architect_0", reason="Like counselor_0.")
    propose(ship, "counselor_0")
    pages = [ship.do(listing.open_rows, 1, after, listing.Browsing("counselor_0")) for after in (0, 2, 1)]
    assert [[row.id for row in page] for page in pages] == [[2], [1], []]


def test_a_program_finds_no_proposal_by_what_an_agent_writes_in_its_reason(ship):
    propose(ship, "architect_0", "face.eyewear: visor", reason="As counselor_0 has hair 2.")
    propose(ship, "counselor_0")
    for search in ("counselor_0", "hair", "2", "proposal 2"):
        assert [proposal.id for proposal in ship.crew.proposals(search=search)] == [2]
    assert rows(get(ship, "/proposals", q="hair"), "proposal") == ["1", "2"]


def test_a_program_finds_tokens_only_by_the_start_of_a_field(ship):
    for label in ("Old laptop", "Gold", "Not old"):
        ship.crew.create_token("runtime", label=label)
    assert [token.label for token in ship.crew.tokens(search="old")] == ["Old laptop"]
    assert ship.crew.tokens(search="never") == []
    assert len(token_ids(get(ship, "/tokens", q="old"))) == 3


def test_a_program_finds_audit_entries_by_a_whole_name_unless_it_asks_for_words(ship, cli):
    ship.crew.add("scout", role="scout")
    propose(ship, "counselor_0", reason="Like scout, but severe.")
    entries = ship.call("captain", "GET /v1/audit?q=scout").json()
    assert [entry["subject"] for entry in entries] == ["scout"]
    assert [entry["seq"] for entry in ship.call("captain", "GET /v1/audit?q=1").json()] == [1]
    assert len(ship.call("captain", "GET /v1/audit?words=severe").json()) == 1
    assert "proposal.open" in cli("audit", "list", "--words", "severe", "--db", ship.db).out
    assert ship.call("captain", "GET /v1/audit?q=cap&owner=cap").status_code == 422


def test_a_program_finds_the_reviews_about_a_member_and_not_those_that_it_signed(ship):
    ship.counselor.sign(ship.crew.set_rollout("peers", "crew").id)
    assert ship.call("captain", "GET /v1/reviews?q=counselor_0").json() == []


@pytest.mark.parametrize(
    "path", ["", "/proposals", "/tokens", "/audit", "/rollout", "/workspaces", "/crew/scout_0"]
)
def test_a_search_is_only_text(ship, path):
    for words in ("<b>x</b>", "' OR 1=1 --", "\\ ( [[:x ***? %", "\0", "² ß İ", "9" * 30, "=hair", "a " * 13):
        for name in ("q", "owner"):
            page = ship.http.get(f"/console{path}", params={name: words})
            assert page.status_code in (200, 422)
            assert "<b>x" not in page.text


def test_a_members_conversations_are_counted_while_they_are_live(ship):
    for conversation in ("a", "b"):
        ship.crew.ingest({"agent_id": "scout_0", "working_state": "responding", "conversation": conversation})
    page = get(ship, "/crew/scout_0").text
    assert "responding in 2 conversations" in page
    assert ">no telemetry<" not in page
    assert rows(get(ship, "", q="responding"), "member") == ["scout_0"]
    ship.now += 61
    assert ">no telemetry<" in get(ship, "/crew/scout_0").text


def test_a_proposal_shows_the_note_that_it_follows(ship):
    ship.crew.send_back(propose(ship, "counselor_0"), note="Try a pink outfit")
    answer = propose(ship, "counselor_0", "outfit.primary_color: pink")
    assert "Try a pink outfit" in get(ship, f"/proposals/{answer}").text
    ship.crew.approve(answer)
    unrelated = propose(ship, "counselor_0", "face.jaw: strong")
    assert "Try a pink outfit" not in get(ship, f"/proposals/{unrelated}").text


def test_a_new_rule_file_is_not_called_approved(ship, home, workspace):
    assert "New, not approved" not in get(ship, "/workspaces/1").text
    write(home, workspace, ".claude/rules/new.md", "Be brief.")
    assert "New, not approved" in get(ship, "/workspaces/1").text
    assert "new, not approved" in get(ship, "/proposals/1").text
    assert not ship.crew.approve(1).edit.drift.is_new
    assert "New, not approved" not in get(ship, "/workspaces/1").text


def test_a_replaced_file_proposal_links_to_its_replacement(ship, home, workspace):
    write(home, workspace, "SOUL.md", "Be brief.")
    write(home, workspace, "CLAUDE.md", "Be kind.")
    write(home, workspace, "SOUL.md", "Be very brief.")
    assert 'Replaced by <a href="/console/proposals/3">' in get(ship, "/proposals/1").text


def test_a_note_that_will_not_arrive_is_warned_of_before_and_after(ship):
    propose(ship, "counselor_0")
    assert "outside the rollout" not in get(ship, "/proposals/1").text
    ship.crew.set_rollout("self", "off")
    page = get(ship, "/proposals/1")
    assert "no note will reach it" in page.text
    assert "does not get your note" in send(ship, page, "Reject", note="No.").text


def test_a_change_that_the_picture_does_not_show_is_warned_of(ship):
    propose(ship, "architect_0", "hair.style: afro")
    assert "the same picture" not in get(ship, "/proposals/1").text
    ship.crew.set_look("architect_0", "headwear.style: hijab")
    assert "the same picture" in get(ship, "/proposals/1").text


def test_a_removal_says_that_role_reviews_go_and_the_log_closes_the_open_one(ship):
    ship.crew.set_role("scout_0", "counselor")
    page = get(ship, "/crew/scout_0/remove")
    assert "so are the joint reviews of its changes of role" in page.text
    send(ship, page, "Remove")
    assert ("review.superseded", "review 1") in [(entry.action, entry.subject) for entry in ship.log()]


def test_a_role_may_be_in_any_language_and_its_command_is_quoted(ship, caplog):
    for number, role in enumerate(("Ingénieur", "इंजीनियर", "R&D")):
        ship.crew.add(f"new_{number}", role=role)
    assert "counselor 'r&d'" in caplog.text
    ship.agree(ship.crew.set_rollout("self", ["INGÉNIEUR", "r&d"]))
    assert ship.crew.member("new_0").projection()
    for role in ("a,b", "a;b", "<b>", "a\u202eb", "x" * 129):
        with pytest.raises(InputError, match="is not a role"):
            ship.crew.add("other", role=role)


def test_the_untouched_token_form_says_what_is_missing_in_whole_sentences(ship):
    form = press(get(ship, "/tokens"), "Create")
    page = ship.http.post(form["url"], data=form["data"] | {"kind": "agent"})
    assert "an agent's token needs a member's id. Give the id" in html.unescape(page.text)


@pytest.mark.parametrize("column", ["at", "actor", "action", "subject", "detail", "hash"])
def test_a_blob_in_the_log_is_shown_and_fails_the_check(ship, column):
    if not ship.store.is_sqlite:
        pytest.skip("Only SQLite lets a text column hold a BLOB.")
    ship.do(lambda tx: tx.run(text(f"UPDATE audit SET {column} = x'ff00' WHERE seq = 2")))
    page = get(ship, "/audit", verify=1)
    assert "entry 2 was edited" in page.text
    assert "2" in rows(page, "entry")
    assert ship.call("captain", "GET /v1/audit").status_code == 200


def test_a_checkpoint_of_no_entry_is_refused(ship):
    page = ship.http.get("/console/audit", params={"verify": 1, "checkpoint": f"0:{'a' * 64}"})
    assert "is not a checkpoint. " in page.text
