"""Outfit styles. The first two accents colour the trim, and every accent is also a pin on the chest."""

from __future__ import annotations

from functools import cache

from avatar_renderer.art.body import ARM, arms, fitted, neck, torso
from avatar_renderer.geometry import box, curve, oval, symmetric
from avatar_renderer.shapes import Drawing, both_sides, fill, form, group, mirrored, stroke


@cache
def dressed_body(style: str, build: str) -> Drawing:
    styles = {"uniform": _uniform, "casual": _casual, "formal": _formal, "robe": _robe, "tactical": _tactical}
    return fitted(styles[style](), build)


@cache
def accent_pins(count: int, build: str) -> Drawing:
    """Below the longest hair and above the strip at any height, and framed so as to show on any cloth."""
    if not count:
        return ()
    left = 54 - 5.5 * count
    frame = form(box(left - 1.5, 307.5, left + 11 * count + 0.5, 322.5, 2.5), "metal", edge=1.2)
    pins = group(fill(box(left + 11 * n, 309, left + 11 * n + 10, 321), f"accent{n}") for n in range(count))
    return fitted(frame + pins, build)


def _folds(*paths: str) -> Drawing:
    return group(stroke(path, "cloth.deep", 2.2) for path in paths)


def _uniform() -> Drawing:
    yoke_line = curve("M0 288 C30 284 66 272 100 268")
    yoke = symmetric((*yoke_line, *curve("M100 200 L0 200")))
    collar = curve("M2 213 C14 212 25 206 30 196 C33 202 35 210 36 218 C28 228 14 232 2 233")
    return (
        neck()
        + arms(
            ARM,
            "cloth",
            fill("M80 220 L140 220 140 278 80 268", "cloth.deep"),
            stroke("M80 268 Q110 270 140 278", "trim", 5, "none"),
            _folds("M100 372 Q114 380 128 376"),
        )
        + torso(
            "M0 222 L32 212",
            fill(yoke, "cloth.deep"),
            both_sides(stroke(yoke_line, "trim", 5, "none")),
            stroke("M0 230 L0 450", "cloth.edge", 2, "none"),
            both_sides(_folds("M82 336 Q70 352 54 360")),
        )
        + group(form(oval(0, y, 4), "second_trim", edge=1.3) for y in (310, 342, 374, 406))
        + both_sides(
            form("M54 221 L96 232 Q100 238 94 244 L52 231 Q48 225 54 221", "trim", edge=1.4),
            fill(oval(58, 227.5, 2.2), "trim.edge"),
            form(collar, "cloth"),
            stroke("M3.5 215.5 C15 214.5 25 209 30 200", "trim", 3.6, "none"),
        )
    )


def _casual() -> Drawing:
    bare = "M92 290 L122 290 C128 330 126 370 131 450 L97 450 C96 400 90 360 86 320"
    sleeve = "M90 233 C114 240 124 262 128 290 L133 326 C118 335 100 338 84 335 L78 300"
    neckline = "M0 243 C20 243 35 232 38 216"
    band = symmetric(curve(f"{neckline} L46 219 C43 240 24 252 0 252"))
    return (
        neck()
        + both_sides(stroke("M7 226 Q16 221 28 222", "skin.deep", 1.8))
        + arms(bare, "skin", fill("M80 320 L140 316 140 334 Q110 348 80 344", "skin.shade"))
        + arms(sleeve, "cloth", stroke("M80 331 Q108 336 136 321", "second_trim", 9, "none"))
        + torso(
            neckline,
            both_sides(_folds("M86 300 Q76 322 72 342")),
            _folds("M-60 384 Q-20 404 26 398", "M-40 262 Q-28 274 -10 277"),
            stroke("M-64 296 L-30 296", "cloth.deep", 2.4, "none"),
            stroke("M-64 296 L-63 324 Q-62 333 -47 335 Q-32 333 -31 324 L-30 296", "cloth.deep", 1.6, "none"),
        )
        + form(band, "trim", edge=1.4)
    )


def _formal() -> Drawing:
    shirt = symmetric(curve("M0 223 L28 212 32 208 40 222 36 290 0 362"))
    tie = symmetric(curve("M0 238 L5 238 12 330 0 360"))
    lapel = curve("M33 208 L52 224 62 254 49 260 60 272 C46 306 22 340 -1 366 C16 310 30 262 33 208")
    return (
        neck()
        + arms(ARM, "cloth", _folds("M100 372 Q114 380 128 376"))
        + torso("M0 300 L32 212", stroke("M0 364 Q-2 410 6 450", "cloth.edge", 2, "none"))
        + form(
            shirt,
            "shirt",
            both_sides(stroke("M34 214 C30 262 16 310 0 360", "shirt.shade", 9, "none")),
            edge=1,
        )
        + form(tie, "trim", stroke("M5 238 L12 340", "trim.shade", 7, "none"), edge=1.4)
        + form(symmetric(curve("M0 224 L9 226 6 241 0 242")), "trim", edge=1.4)
        + both_sides(form("M0 223 C12 219 23 210 28 197 L35 212 C32 226 26 238 19 246", "shirt", edge=1.3))
        + form("M-70 316 L-63 301 -56 309 -50 303 -44 317", "second_trim", edge=1.2)
        + stroke("M-73 317 L-41 318.5", "cloth.edge", 3, "none")
        + form(lapel, "cloth.shade")
        + mirrored(form(lapel, "cloth.light"))
        + form(oval(-1, 380, 4), "cloth.deep", edge=1.3)
    )


def _robe() -> Drawing:
    sleeve = "M86 230 C112 238 124 260 131 292 C141 338 156 396 166 450 L70 450 70 310"
    hood = symmetric(curve("M0 178 C30 176 56 184 66 204 C72 216 72 226 66 236 L0 250"))
    under = curve("M-31 207 C-27 230 -12 256 16 282 L-2 303 C-30 276 -46 246 -50 219")
    over = curve("M31 207 C26 250 -14 304 -58 360 L-34 364 C8 312 44 262 50 219")
    sash = curve("M-82 354 Q0 366 82 354 L80 388 Q0 398 -80 388")
    return (
        form(hood, "cloth", fill(symmetric(curve("M0 186 C26 186 46 192 52 216 L0 240")), "cloth.deep"))
        + neck()
        + arms(
            sleeve, "cloth", _folds("M106 290 C114 340 124 400 128 450", "M124 320 C134 360 144 410 148 450")
        )
        + torso(
            "M0 266 L32 212",
            _folds(
                "M-66 270 Q-62 310 -66 350", "M22 322 Q16 340 14 358", "M-40 396 L-46 450", "M36 396 L42 450"
            ),
        )
        + form(under, "trim.shade")
        + form(over, "trim", stroke("M44 218 C38 258 4 306 -38 360", "trim.light", 3))
        + form(sash, "second_trim", stroke("M-84 372 Q0 384 84 370", "second_trim.shade", 7))
        + form("M-36 376 L-22 378 -26 450 -46 450", "second_trim.shade")
        + form(oval(-28, 376, 11, 13), "second_trim")
    )


def _tactical() -> Drawing:
    vest = symmetric(curve("M0 256 C16 256 32 250 40 222 L68 228 C66 262 70 290 86 308 L81 450 0 450"))
    collar = symmetric(curve("M0 208 C14 208 26 203 31 192 C37 200 40 210 41 221 C32 236 16 241 0 241"))
    pad = curve("M86 228 C114 228 134 250 135 284 C122 292 106 292 92 286 C94 266 92 246 86 228")
    pouches = group(
        form(box(x - 19, 344, x + 19, 398, 5), "cloth")
        + form(box(x - 19, 344, x + 19, 361, 4), "cloth.light", edge=1.4)
        + form(box(x - 4, 355, x + 4, 367, 1.5), "second_trim", edge=1.2)
        for x in (-47, 0, 47)
    )
    return (
        neck()
        + arms(ARM, "cloth", stroke("M84 322 Q110 326 136 318", "cloth.deep", 13, "none"))
        + torso("M0 222 L32 212")
        + form(
            vest,
            "cloth.deep",
            *(stroke(f"M-66 {y} L-12 {y}", "cloth.light", 3.4, "none") for y in (312, 322, 332)),
        )
        + form(symmetric(curve("M0 268 L40 268 54 280 50 300 0 302")), "cloth")
        + stroke("M-34 274 L34 274", "cloth.light", 3.4)
        + pouches
        + both_sides(
            form(box(45, 246, 63, 259, 2.5), "metal", edge=1.3),
            fill(box(49, 250.5, 59, 254.5), "metal.edge"),
            form(
                pad,
                "cloth",
                stroke("M88 270 Q112 280 138 268", "trim", 8, "none"),
                stroke("M98 238 Q116 242 124 258", "cloth.light", 5),
            ),
        )
        + form(collar, "cloth", stroke("M-38 212 Q0 240 38 212", "cloth.deep", 2.4))
    )
