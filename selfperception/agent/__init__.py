"""An agent's side of the crew service: its handles, and the view of itself that they give."""
