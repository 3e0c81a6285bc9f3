"""Renderers: the protocol, the built-in one, plug-ins, and the check of the coupling law."""
