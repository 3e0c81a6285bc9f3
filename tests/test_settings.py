from selfperception.settings import Limits, ModelSettings, WebhookSettings


def test_a_limit_is_read_in_any_case_and_an_empty_one_has_its_default(monkeypatch):
    monkeypatch.setenv("selfperception_limit_writes_per_minute", "7")
    monkeypatch.setenv("SELFPERCEPTION_LIMIT_BODY_SECONDS", "0.5")
    monkeypatch.setenv("SELFPERCEPTION_LIMIT_KIB_PER_MINUTE", "")
    monkeypatch.setenv("SELFPERCEPTION_LIMIT_OF_ANOTHER_RELEASE", "1")
    assert Limits.from_environment() == Limits(writes_per_minute=7, body_seconds=0.5)


def test_a_secret_loses_the_line_end_of_its_file_and_is_not_shown(monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", "private\n")
    monkeypatch.setenv("SELFPERCEPTION_WEBHOOK_SECRET", " private\n")
    assert ModelSettings().openrouter_key == "private"
    assert WebhookSettings().webhook_secret == "private"
    assert "private" not in repr((ModelSettings(), WebhookSettings()))
