"""Clothes that are worn for a job."""

from __future__ import annotations

from avatar_renderer.art.body import torso
from avatar_renderer.art.outfits.parts import Outfit
from avatar_renderer.palette import mix
from avatar_renderer.paths import box, moved, oval, pair, path, symmetric
from avatar_renderer.shapes import cord, fill, form, stroke

_LINEN, _GOLD, _STEEL, _RUBBER = "#f7f8fb", "#f2c14e", "#cdd3de", "#33323d"


def uniform() -> Outfit:
    yoke = symmetric("M0 462 L44 438 C90 436 130 442 176 456 L176 380 0 380")
    tunic = torso(
        "M0 410 C24 410 44 404 52 394",
        "cloth",
        fill(yoke, "cloth.deep"),
        stroke(pair("M0 462 L44 438 C90 436 130 442 176 456"), "trim", 7),
        stroke("M0 466 L0 545", "cloth.edge", 3.5),
    )
    boards = form(
        pair("M80 397 C102 399 126 404 144 415 L136 429 C120 420 98 414 77 412"), "second_trim", edge=3
    )
    collar = form(
        pair("M0 428 C22 426 46 418 56 404 L51 374 C42 386 26 393 10 395 Q2 398 0 410"), "cloth", edge=3.5
    )
    piping = stroke(pair("M49 379 C40 389 26 395 11 398 Q4 401 3 412"), "trim", 5)
    star = symmetric("M0 -19 Q3 -4 16 0 Q3 4 0 19")
    badge = form(moved(star, -76, 472), _GOLD, edge=2.5)
    return Outfit(tunic + boards + collar + piping + badge, form(box(-49, 370, 49, 400, 6), "cloth.deep"))


def formal() -> Outfit:
    shirt = form(symmetric("M0 406 L48 388 L60 420 L30 520 0 520"), _LINEN, edge=3)
    tie = form(symmetric("M0 426 L7 426 L17 486 L0 520"), "trim", edge=3) + form(
        symmetric("M0 408 L14 414 L8 433 L0 433"), "trim", edge=3
    )
    collar = form(pair("M0 406 C18 402 36 392 45 378 L54 396 C50 412 42 426 30 436"), _LINEN, edge=3)
    coat = torso("M0 516 C26 474 48 436 54 394", "cloth")
    lapels = form(
        pair("M0 516 C26 474 48 436 54 392 L68 398 L86 432 L68 442 L82 454 C64 484 36 514 0 540"),
        "cloth.shade",
        edge=3.5,
    )
    square = form("M-112 482 L-104 464 -96 473 -88 464 -80 484", "second_trim", edge=2.5)
    return Outfit(shirt + tie + collar + coat + lapels + square + stroke("M-115 483 L-77 486", "cloth.edge"))


def tactical() -> Outfit:
    webbing = mix("cloth.deep", _RUBBER, 0.6)
    shirt = torso("M0 410 C24 410 44 404 52 394", "cloth")
    pads = form(pair("M116 404 C152 406 180 434 186 472 C168 480 148 478 132 470"), "cloth", edge=3.5)
    marks = stroke(pair("M140 448 Q156 454 174 448"), "trim", 7)
    collar = form(symmetric("M0 394 C22 394 40 388 50 376 L60 404 C50 422 26 430 0 430"), "cloth", edge=3.5)
    vest = form(
        symmetric("M0 440 C30 440 58 432 66 398 L108 404 C108 440 116 470 130 486 L130 540 0 540"), webbing
    )
    straps = stroke(pair("M88 405 L84 462"), "cloth.shade", 18)
    buckles = form(pair(box(72, 426, 100, 444, 4)), _STEEL, edge=2.5) + stroke(
        pair("M80 435 L92 435"), _RUBBER, 5
    )
    pouches = form(box(-24, 464, 24, 530, 6) + pair(box(38, 464, 104, 530, 6)), "cloth", edge=3)
    flaps = stroke(
        path("M-24 482 L0 490 24 482 M0 396 L0 430") + pair("M38 482 L71 490 104 482"), "cloth.edge", 3.5
    )
    return Outfit(shirt + pads + marks + collar + vest + straps + buckles + pouches + flaps)


def lab_coat() -> Outfit:
    shirt = form(symmetric("M0 418 C24 418 44 408 48 390 L70 400 60 540 0 540"), "cloth")
    collar = form(pair("M0 420 C20 412 38 398 45 380 L56 396 C52 416 42 432 26 444"), "cloth", edge=3)
    buttons = fill(oval(0, 452, 4.5) + oval(0, 480, 4.5), "trim")
    coat = torso("M0 600 L30 540 C44 490 56 440 54 394", _LINEN)
    lapels = form(
        pair("M30 540 C44 490 56 440 52 386 L70 394 L98 428 L78 440 L94 454 C80 486 58 516 30 540"),
        _LINEN,
        edge=3,
    )
    pens = cord("M-110 484 L-110 462", "second_trim", 6, 2.5) + cord("M-97 484 L-97 468", "cloth", 6, 2.5)
    pocket = form(box(-122, 480, -84, 530, 3), _LINEN, edge=2.5)
    return Outfit(shirt + collar + buttons + coat + pens + pocket + lapels)


def scrubs() -> Outfit:
    top = torso("M0 452 L52 394", "cloth")
    binding = form(symmetric("M0 450 L50 391 L66 399 L0 474"), "cloth.shade", edge=3)
    # A stethoscope hangs round the neck.
    tube = cord("M-50 384 C-78 392 -88 416 -86 444 M50 384 C76 392 86 412 86 432", _RUBBER, 7, 2)
    earpieces = cord("M-102 492 C-112 462 -100 446 -86 446 C-72 446 -60 462 -70 492", _STEEL, 5, 2.5)
    bell = form(oval(86, 442, 14), _STEEL, edge=3) + fill(oval(86, 442, 7), "trim")
    return Outfit(top + binding + tube + earpieces + bell)
