"""The torso and arms that every outfit is cut to. The art is drawn for an average build and then fitted."""

from __future__ import annotations

from functools import cache

from avatar_renderer.geometry import Line, curve, symmetric
from avatar_renderer.shapes import Drawing, fill, form, mirrored, stroke, widened

# How wide each build is at the neck, the shoulders and the waist.
_WIDTHS: dict[str, tuple[float, float, float]] = {
    "slim": (0.94, 0.87, 0.82),
    "average": (1.07, 1.04, 1.04),
    "stocky": (1.28, 1.22, 1.32),
}
_SIDE = "C52 222 76 226 98 236 C96 262 90 288 87 314 C84 356 77 396 77 450 L0 450"
ARM = "M90 233 C114 240 123 262 126 292 C130 340 135 400 137 450 L95 450 C92 400 86 350 78 310"


def fitted(drawing: Drawing, build: str) -> Drawing:
    neck, shoulders, waist = _WIDTHS[build]

    @cache  # Both sides, and many shapes, share their heights.
    def width(y: float) -> float:
        return neck + (shoulders - neck) * _ease(y, 205, 250) + (waist - shoulders) * _ease(y, 260, 450)

    return widened(drawing, width)


def _ease(y: float, start: float, end: float) -> float:
    return min(1, max(0, (y - start) / (end - start)))


def neck() -> Drawing:
    outline = symmetric(curve("M0 140 L26 140 C26 170 25 190 28 203 C32 213 44 220 60 228 L40 300 0 300"))
    return form(
        outline,
        "skin",
        fill("M-30 140 L-30 186 C-16 204 4 212 18 211 C22 220 34 228 44 240 L70 240 70 140", "skin.shade"),
    )


def arms(outline: Line | str, material: str, *details: Drawing) -> Drawing:
    """Both arms. The one away from the light is shaded on its outer side as well."""
    inner = fill("M84 262 C100 300 100 380 108 450 L70 450", f"{material}.shade")
    outer = fill("M108 236 C120 290 122 380 127 450 L180 450 180 236", f"{material}.shade")
    lit = stroke("M104 246 C116 258 118 280 120 306", f"{material}.light", 5)
    return mirrored(form(outline, material, inner, lit, *details)) + form(
        outline, material, inner, outer, *details
    )


def torso(neckline: str, *details: Drawing) -> Drawing:
    """The front of a garment. `neckline` runs from the centre line to the right side of the neck."""
    return form(
        symmetric(curve(f"{neckline} {_SIDE}")),
        "cloth",
        fill("M90 226 C84 280 66 330 60 450 L110 450 110 226", "cloth.shade"),
        stroke("M-88 300 C-80 340 -75 400 -76 450", "cloth.shade", 12),
        stroke("M-44 227 Q-68 232 -90 241", "cloth.light", 5),
        *details,
    )
