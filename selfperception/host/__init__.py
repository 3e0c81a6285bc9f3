"""The host's side of the crew service: `Crew`, and the Captain's queue of proposals."""
