"""The drawings. All are in the units of a bust: x = 0 is the centre line, and y runs from 0 to 512.

A person's skull runs from y = 104 to the chin near 364, and is 112 wide on each side. The eyes are at
(±50, 254), the mouth at y = 314, and the shoulders begin near y = 400. The light comes from the upper left.
"""
