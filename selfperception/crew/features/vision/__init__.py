"""What a vision model is asked about a portrait: the vision check (AD-722e-2), and a draft description."""
