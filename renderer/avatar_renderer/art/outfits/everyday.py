"""Clothes that are worn by choice."""

from __future__ import annotations

from avatar_renderer.art.body import torso
from avatar_renderer.art.outfits.parts import Outfit
from avatar_renderer.paths import along, box, moved, oval, pair, path, scalloped, symmetric, tapered, union
from avatar_renderer.shapes import cord, fill, form, stroke

_COTTON, _STEEL = "#f7f5f0", "#cdd3de"


def casual() -> Outfit:
    """A T-shirt with contrasting sleeves."""
    sleeves = pair("M72 396 C92 424 116 450 122 480 L120 545 200 545 200 396")
    shirt = torso("M0 430 C26 430 48 418 52 394", "cloth", form(sleeves, "cloth.apart", edge=3))
    collar = cord("M-52 397 C-44 440 44 440 52 397", "trim", 10, 3)
    return Outfit(shirt + collar)


def robe() -> Outfit:
    """Wide bands cross over the chest."""
    gown = form(
        symmetric("M0 450 L52 392 C84 400 120 408 144 426 C174 450 192 490 204 540 L0 540"),
        "cloth",
        fill("M112 400 C150 440 164 490 170 545 L220 545 220 400", "cloth.shade"),
        fill(tapered(pair("M112 436 Q130 480 124 550 M146 464 Q160 494 162 540"), 5), "cloth.edge"),
    )
    inner = form(symmetric("M0 428 C20 416 36 400 44 382 L56 396 0 470"), _COTTON, edge=3)
    under = form("M-50 384 C-40 414 -14 440 40 478 L10 498 C-36 466 -66 436 -80 400", "trim", edge=3.5)
    over = form("M50 384 C36 430 -30 470 -100 520 L-70 542 C0 494 62 454 80 400", "trim", edge=3.5)
    return Outfit(gown + inner + under + over)


def dress() -> Outfit:
    """Puffed sleeves, a sweetheart neckline and pearls."""
    bodice = form(
        symmetric("M0 470 C14 448 44 444 62 452 C68 436 68 416 66 400 L112 408 L136 540 0 540"),
        "cloth",
    )
    lace = (
        form(
            scalloped(
                "M66 402 C68 416 68 436 62 452 C44 444 14 448 0 470 C-14 448 -44 444 -62 452 C-68 436 -68 416 -66 402",
                17,
            ),
            "trim",
            edge=2.5,
        )
        * 0
    )
    sleeves = form(
        pair(
            "M96 406 C120 384 166 394 182 428 C194 454 186 478 172 488 C152 496 130 494 116 486 C104 462 96 434 96 406"
        ),
        "cloth",
    )
    gathers = fill(
        tapered(pair("M104 412 Q126 410 142 426 M106 426 Q124 436 130 456 M166 484 Q174 468 170 450"), 4.5),
        "cloth.edge",
    )
    arms = form(pair(box(120, 484, 172, 545, 6)), "trim", edge=3)
    pearls = form(
        union(oval(p.real, p.imag, 5) for p in along("M-44 394 C-36 436 36 436 44 394", 12.5)),
        _COTTON,
        edge=2,
    )
    bow = form(pair("M0 474 C12 460 30 456 30 474 C30 492 12 488 0 474"), "trim", edge=3) + form(
        oval(0, 474, 6), "trim", edge=3
    )
    return Outfit(bodice + lace + arms + sleeves + gathers + pearls + bow)


def hoodie() -> Outfit:
    back = form(symmetric("M0 340 L70 340 C104 344 122 372 118 402 L0 420"), "cloth.deep")
    body = torso(
        "M0 436 L52 394", "cloth", fill(symmetric("M0 462 C50 462 104 446 122 408 L0 400"), "cloth.shade")
    )
    hood = form(
        pair("M0 428 C30 418 62 396 72 362 C80 344 108 352 118 378 C130 416 76 450 0 450"),
        "cloth",
    )
    folds = fill(
        tapered(pair("M94 374 Q90 414 40 432"), 4.5) + tapered("M0 424 Q0 440 0 456", 4), "cloth.edge"
    )
    strings = cord(pair("M24 442 Q29 466 26 488"), "trim", 6, 2.5)
    return Outfit(body + hood + folds + strings, back)


def sweater() -> Outfit:
    """A roll neck, and a knitted band across the chest."""
    band = "M-190 436 C-100 472 100 472 190 436"
    zigzag = "M" + " L".join(
        f"{p.real:.1f} {p.imag + (7 if n % 2 else -7):.1f}" for n, p in enumerate(along(band, 16))
    )
    body = torso("M0 410 L52 394", "cloth", stroke(band, "trim", 34), stroke(zigzag, "cloth", 6))
    roll = form(
        symmetric("M0 384 C20 384 38 380 48 372 Q56 370 57 378 L62 406 Q62 414 54 417 C38 424 20 426 0 426"),
        "cloth",
    )
    ribs = union(f"M{x} {391 - x * x / 260} L{x * 1.08} {420 - x * x / 300}" for x in range(-42, 43, 14))
    return Outfit(body + roll + stroke(ribs, "cloth.deep", 4))


def jacket() -> Outfit:
    """Worn unzipped over a T-shirt, with its collar turned up."""
    shirt = form(symmetric("M0 424 C24 424 44 414 48 392 L70 400 60 540 0 540"), _COTTON, edge=3)
    neckband = stroke("M-46 408 C-30 442 30 442 46 408", f"{_COTTON}.deep", 3)
    coat = torso(
        "M0 600 L30 540 C30 490 36 440 54 394", "cloth", stroke(pair("M60 446 L150 438"), "cloth.edge", 3)
    )
    zips = stroke(pair("M36 540 C36 500 38 470 43 444"), _STEEL, 5)
    collar = form(
        pair("M50 374 C66 376 88 390 104 410 L76 450 L38 436 C50 418 54 396 50 374"), "trim", edge=3.5
    )
    pockets = form(pair("M62 466 L108 464 108 480 85 489 62 482"), "cloth.shade", edge=3)
    studs = fill(pair(oval(85, 478, 3.5)), _STEEL)
    return Outfit(
        shirt + neckband + coat + zips + collar + pockets + studs,
        form(box(-54, 370, 54, 400, 6), "trim.deep"),
    )
