"""A look becomes shapes (`scene`, which is pure), and shapes become pixels (`raster`) or SVG (`svg`).

This package is internal: programs import from `selfperception`.
"""
