"""A look becomes shapes (`scene`, which is pure), and shapes become pixels (`raster`, which uses Pillow).

This package is internal: programs import from `selfperception`.
"""
