"""What `consult` does with its packet: says what is in it, and sends or prints it."""

from __future__ import annotations

from avatar_dsl.errors import printable
from selfperception.cli.advice import print_consultation
from selfperception.cli.output import print_error, say, say_json, waiting
from selfperception.models.model import Model, ModelError
from selfperception.review.consultation.consultant import choose_consultant
from selfperception.review.consultation.consulting import Prepared, send


def send_or_preview(prepared: Prepared, *, web: bool, dry_run: bool, as_json: bool, db: str | None) -> None:
    packet = prepared.packet
    print_error(f"Transcript: {printable(prepared.transcript or 'none')}")
    print_error(f"Packet: {len(packet.text):,} characters. Secrets redacted: {packet.redactions:,}.")
    for omission in packet.left_out:
        print_error(f"Left out: {omission}")
    if dry_run:
        _preview(prepared, web, as_json)
        return
    with waiting("Waiting for the model"):
        consultation = send(prepared, web=web, db=db)
    print_consultation(consultation, as_json)


def _preview(prepared: Prepared, web: bool, as_json: bool) -> None:
    try:
        model = choose_consultant(prepared.worker)
    except ModelError as error:
        model = Model("", "")
        print_error(f"warning: {error}")
    body = prepared.request(model, web)
    if model.url:
        prepared.warn_if_own_work(model.name)
        search = "on" if "tools" in body else "off"
        print_error(printable(f"It would go to {model.name} at {model.host}, with web search {search}."))
    if as_json:
        say_json(body)
    else:
        say("\n\n".join(message["content"] for message in body["messages"]))
    print_error("Nothing was sent.")
