"""The AD-727 gate: a semgrep ruleset, and a runner that leaves no file unsearched in silence.

This package is internal: programs use `selfperception gate`.
"""
