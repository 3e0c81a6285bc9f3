"""The projector: a look, put into words. It has no clock, I/O, randomness or pixels."""

from selfperception.projector.notices import PIPELINE_VERSION, Notice
from selfperception.projector.projection import SelfPerceptionProjection, project

__all__ = ["PIPELINE_VERSION", "Notice", "SelfPerceptionProjection", "project"]
