"""A host's WSGI app for test_forks.py. It opens and uses its handles when it is imported, before the fork."""

import json
import os

from selfperception import Client, Crew

crew = Crew.open()
clients = [Client(os.environ["SERVICE"], token, timeout=60) for token in os.environ["TOKENS"].split()]
client_of = {client.projection().self_id: client for client in clients}
member_of = {name: crew.member(name) for name in client_of}
for member in member_of.values():
    member.self_block()


def app(environment, start_response):
    _, name, guest = environment["PATH_INFO"].split("/")
    heights = [handles[name].projection().height_cm for handles in (member_of, client_of)]
    crew.add(guest, role="counselor")
    start_response("200 OK", [("Content-Type", "application/json")])
    return [json.dumps({"heights": heights, "process": os.getpid()}).encode()]
