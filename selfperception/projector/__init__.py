"""The projector: a look, put into words. It has no clock, I/O, randomness or pixels."""

from typing import TYPE_CHECKING

from selfperception.projector.notices import PIPELINE_VERSION, Notice

if TYPE_CHECKING:
    from selfperception.projector.projection import SelfPerceptionProjection, project
else:

    def __getattr__(name: str) -> object:
        """These two load the profile's models, which code that needs only the version should not wait for."""
        if name not in ("SelfPerceptionProjection", "project"):
            raise AttributeError(f"module 'selfperception.projector' has no attribute {name!r}")
        from selfperception.projector import projection

        return getattr(projection, name)


__all__ = ["PIPELINE_VERSION", "Notice", "SelfPerceptionProjection", "project"]
