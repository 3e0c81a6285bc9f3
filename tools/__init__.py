"""Maintenance commands, run through the Makefile. They are not part of the distribution."""
