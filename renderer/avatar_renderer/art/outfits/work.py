"""Clothes that are worn for a job."""

from __future__ import annotations

from avatar_renderer.art.body import Outfit, chest_pocket, shoulders, torso, trim
from avatar_renderer.art.figure import Chest
from avatar_renderer.paths import box, oval, pair, symmetric
from avatar_renderer.shapes import Drawing, fill, form, part, stroke

_WHITE_SHIRT = "#f7f8fb"
_BLUE_SHIRT = "#9cc2ec"
_CLOSED = "M0 410 C24 410 44 404 52 394"  # A neckline that a collar hides.
_POCKET = stroke("M64 480 L64 540 M106 477 L106 540", "cloth.edge", 3)


def uniform(accents: int) -> Outfit:
    """A tunic with a standing collar and shoulder straps."""
    seam = "M0 482 C30 458 100 440 176 462"
    yoke = fill(symmetric(f"{seam} L176 380 0 380"), "cloth.shade") + stroke(pair(seam), "cloth.edge", 3)
    placket = stroke("M0 426 L0 545", "cloth.edge", 3)
    tunic = torso(_CLOSED, "cloth", yoke, placket, trim(pair(seam), accents))
    strap = "M84 400 C104 402 124 407 141 417 Q144 419 142 422 L138 428 C122 419 102 414 83 412 L76 405"
    straps = form(pair(strap), "cloth", edge=3) + fill(pair(oval(87, 406.5, 3)), "cloth.apart")
    rim = "M49 377 C42 388 28 394 14 396 Q4 398 0 410"
    collar = form(
        symmetric("M0 428 C22 428 46 420 54 406 L49 377 C42 388 28 394 14 396 Q4 398 0 410"),
        "cloth",
        stroke(pair(rim), "cloth.apart", 10),
        stroke("M0 410 L0 430", "cloth.edge", 3),
        edge=3.5,
    )
    back = form(box(-46, 373, 46, 400, 6), "cloth.deep")
    return Outfit(tunic + straps + collar, back, Chest(neck_x=53))


def formal(accents: int, has_tie: bool) -> Outfit:
    """A suit, over a shirt."""
    opening = "M0 545 C28 494 48 440 54 394"
    lapel = f"{opening} L68 398 L84 430 L69 440 L80 452 C62 490 36 528 0 570"
    coat = torso(opening, "cloth") + form(pair(lapel), "cloth.shade", edge=3)
    shirt = part("white shirt", _shirt(_WHITE_SHIRT, has_tie))
    collar = part("white shirt", _shirt_collar(_WHITE_SHIRT, has_tie))
    return Outfit(shirt + coat + collar + chest_pocket(accents))


def lab_coat(accents: int, has_tie: bool) -> Outfit:
    """Open, over a shirt."""
    coat = torso("M0 600 L20 540 C38 490 52 440 54 394", "cloth")
    lapel = "M20 540 C38 490 52 440 51 386 L68 394 L90 424 L72 435 L84 449 C66 484 46 516 20 540"
    lapels = form(pair(lapel), "cloth", edge=3)
    pocket = _POCKET + chest_pocket(accents)
    shirt = part("blue shirt", _shirt(_BLUE_SHIRT, has_tie))
    collar = part("blue shirt", _shirt_collar(_BLUE_SHIRT, has_tie))
    return Outfit(shirt + coat + lapels + collar + pocket)


def _shirt(paint: str, is_closed: bool) -> Drawing:
    if is_closed:
        return form(symmetric("M0 404 L46 386 L60 420 L40 545 0 545"), paint, edge=3)
    front = form(symmetric("M0 444 C10 426 30 412 44 388 L60 420 L40 545 0 545"), paint, edge=2.5)
    placket = stroke("M0 444 L0 545", f"{paint}.deep", 2.5)
    return front + placket + fill(oval(7, 464, 2.8) + oval(7, 490, 2.8), f"{paint}.deep")


def _shirt_collar(paint: str, is_closed: bool) -> Drawing:
    if is_closed:
        return form(pair("M0 404 C18 400 36 390 45 376 L53 394 C49 410 41 424 29 434"), paint, edge=2.5)
    return form(
        pair("M22 417 C34 406 43 394 46 378 Q56 386 59 398 Q60 418 55 434 Q40 420 22 417"), paint, edge=2.5
    )


def tactical(accents: int) -> Outfit:
    """An armoured vest with buckles and pouches, over darker sleeves."""
    sleeves = form(shoulders(_CLOSED), "cloth.deep")
    vest = form(
        symmetric("M0 400 L62 394 L108 401 Q114 402 114 409 C114 442 122 468 136 484 L136 540 0 540"),
        "cloth",
        stroke(pair("M89 390 L86 450"), "cloth.shade", 22),
        stroke("M-140 452 L140 452", "cloth.edge", 3),
    )
    collar = form(symmetric("M0 396 C22 396 40 388 48 376 L58 402 C50 420 26 430 0 430"), "cloth", edge=3.5)
    zip_line = stroke("M0 396 L0 452", "cloth.edge", 3.5)
    buckles = form(pair(box(74, 420, 101, 436, 4)), "cloth.apart", edge=2.5)
    slots = stroke(pair("M82 428 L93 428"), "cloth.edge", 4)
    pouches = form(
        box(-30, 463, 30, 530, 6) + pair(box(42, 463, 114, 530, 6)),
        "cloth",
        fill(pair("M0 460 L30 460 30 484 0 492 M42 460 L114 460 114 484 78 492 42 484"), "cloth.shade"),
        stroke(pair("M0 492 L30 484 M42 484 L78 492 114 484"), "cloth.edge", 3),
        trim("M-120 475 L120 475", accents),
        edge=3,
    )
    return Outfit(sleeves + vest + collar + zip_line + buckles + slots + pouches, chest=Chest(neck_x=54))


def scrubs(accents: int) -> Outfit:
    """A V-necked top with a pocket."""
    seams = stroke(pair("M134 418 Q125 446 122 478"), "cloth.edge", 3)
    top = torso("M0 452 L52 394", "cloth", seams)
    binding = form(symmetric("M0 450 L48 391 L64 399 L0 472"), "cloth.shade", edge=3)
    pocket = _POCKET + chest_pocket(accents)
    return Outfit(top + binding + pocket)
