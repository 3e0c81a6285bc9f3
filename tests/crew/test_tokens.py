import pytest

from selfperception.crew import tokens
from tests.examples import problems


def test_a_kind_in_another_spelling_gives_a_token_that_works(ship):
    ship.tokens["second"] = ship.crew.create_token(" Captain")
    assert ship.call("second", "GET /v1/proposals").status_code == 200


def test_a_kind_in_another_spelling_is_checked_as_that_kind(ship):
    assert problems(ship.crew.create_token, "Agent")[0].message == "an agent's token needs a member's id"


def test_a_repeat_gives_the_same_token_for_a_kind_in_another_spelling(ship):
    first, record = ship.do(tokens.create_once, tokens.Wanted("Runtime"), "key", "secret")
    second, _ = ship.do(tokens.create_once, tokens.Wanted("Runtime"), "key", "secret")
    assert record.kind == "runtime"
    assert first == second


@pytest.mark.parametrize("token", [None, 5, b"secret"])
def test_a_token_to_revoke_must_be_text(ship, token):
    assert problems(ship.crew.revoke_token, token)[0].message == "give the token, or its id, as text"
