"""The profile language, the telemetry snapshot, and the one look that they resolve to.

This package is internal: programs import from `selfperception`.
"""
