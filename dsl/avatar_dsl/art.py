"""Someone else's art as plain data: its costumes, and the hash of each image. No pixel is read here.

Revisions, restores and comparisons can then treat art as they treat traits, and a block needs no image.
"""

from __future__ import annotations

import hashlib
import json
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, PrivateAttr

from avatar_dsl.caching import cached_property
from avatar_dsl.declarations import PACK, VRM, RendererError
from avatar_dsl.errors import ValueProblem, printable, quoted
from avatar_dsl.expression_labels import LABEL_RULE, sort_labels
from avatar_dsl.fields import Checked
from avatar_dsl.vocabulary import fold, suggestion
from avatar_dsl.worn_art import WornArt, is_picture_label, list_expressions

DEFAULT_COSTUME = "default"
MAX_COSTUMES = 100
MAX_COSTUME_NAME = 64
MAX_DESCRIPTION = 400

# From an image's hash to the bytes of its file. It raises `RendererError` if it cannot give them.
Images = Callable[[str], bytes]


def clean_description(value: object) -> str:
    """The Captain's words for a costume, on one line. Raises `ValueProblem`."""
    if not isinstance(value, str):
        raise ValueProblem(f"a description must be text, not {quoted(value)}")
    text = _one_line(value)
    if len(text) > MAX_DESCRIPTION:
        raise ValueProblem(
            f"the description is {len(text):,} characters long", f"The limit is {MAX_DESCRIPTION}."
        )
    return text


def costume_name(value: object) -> str:
    """Raises `ValueProblem`. The profile language reads a name such as 2024 as a number."""
    name = ""
    if isinstance(value, str | int) and not isinstance(value, bool):
        name = _one_line(str(value))
    if not 0 < len(name) <= MAX_COSTUME_NAME:
        hint = f"A name is text of 1 to {MAX_COSTUME_NAME} characters."
        raise ValueProblem(f"{quoted(value)} is not a costume's name", hint)
    return name


def _one_line(text: str) -> str:
    """Safe to print. Invisible marks, which Persian and emoji use, are dropped so that none becomes "?"."""
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return " ".join(printable(visible).split())


def _check_labels(labelled: dict[str, Any]) -> dict[str, Any]:
    for label in labelled:
        if not is_picture_label(label):
            raise ValueProblem(f"{quoted(label)} is not a label", LABEL_RULE)
    return labelled


_Labelled = AfterValidator(_check_labels)
_Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Pixels = Annotated[int, Field(ge=0, le=1 << 16)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Box = tuple[_Share, _Share, _Share, _Share]  # Left, top, right and bottom, as shares of a picture's sides.
_Name = Annotated[str, Field(max_length=1024), AfterValidator(printable)]

WHOLE: _Box = (0.0, 0.0, 1.0, 1.0)


class Picture(Checked):
    """One image, or one row of cells in a sprite sheet."""

    image: _Hash  # SHA-256 of the file.
    cell: tuple[_Pixels, _Pixels, _Pixels, _Pixels] | None = None  # The first one's left, top, width, height.
    frames: Annotated[int, Field(ge=1, le=64)] = 1  # How many cells the row has.
    fps: Annotated[float, Field(gt=0, le=60)] = 8.0
    # The played frame that is the still picture, where the first is another label's too.
    still: Annotated[int, Field(ge=0, exclude_if=lambda number: not number)] = 0


class Crop(Checked):
    """The Captain's boxes for a costume. A frame that has none shows our guess."""

    bust: _Box | None = None
    head: _Box | None = None


class Costume(Checked):
    """Pictures by their labels. No two of them give the same card."""

    pictures: Annotated[dict[str, Picture], _Labelled] = Field(default_factory=dict)
    description: Annotated[str, BeforeValidator(clean_description)] = ""
    # The art's own words, told where the Captain's `description` is empty. Empty, they change no digest.
    own_description: Annotated[
        str, BeforeValidator(clean_description), Field(exclude_if=lambda text: not text)
    ] = ""
    # Our guess at the part of each picture that these two frames should show.
    bust: _Box = WHOLE
    head: _Box = WHOLE
    crop: Crop = Field(default_factory=Crop, exclude_if=lambda crop: crop == Crop())

    def box(self, frame: str) -> _Box:
        """The part of each picture that this frame shows."""
        boxes = {"card": WHOLE, "bust": self.crop.bust or self.bust, "head": self.crop.head or self.head}
        return boxes[frame]


class VrmModel(Checked):
    """A VRM model, which the host draws."""

    file: _Name  # Its name, or the address that a ProbOS record gives.
    hash: _Hash | None = None  # None if the file was not read.
    presets: Annotated[dict[str, _Name], _Labelled] = Field(default_factory=dict)


class Art(Checked):
    """A pack of images, or a VRM model with its thumbnail. `load_profile` makes it from files.

    Its fields are public, since a profile's JSON holds them. Its methods are internal, and may change.
    """

    model_config = ConfigDict(ignored_types=(cached_property,))

    costumes: Annotated[
        dict[Annotated[str, BeforeValidator(costume_name)], Costume],
        Field(min_length=1, max_length=MAX_COSTUMES),
    ]
    model: VrmModel | None = None

    _images: Images | None = PrivateAttr(None)

    @classmethod
    def of_unread_model(cls, file: str) -> Self:
        """Nothing is known of it but its name."""
        return cls(costumes={DEFAULT_COSTUME: Costume()}, model=VrmModel(file=printable(file[:1024])))

    @property
    def renderer(self) -> Literal["pack", "vrm"]:
        return VRM if self.model else PACK

    @cached_property
    def digest(self) -> str:
        """It changes with any image or description."""
        return _digest(self.model_dump(mode="json"))

    @cached_property
    def expression_labels(self) -> tuple[str, ...]:
        """Those of all its costumes."""
        if self.model:
            return list_expressions(VRM, tuple(self.model.presets))
        labels: set[str] = set()
        for costume in self.costumes.values():
            labels.update(list_expressions(PACK, tuple(costume.pictures)))
        return sort_labels(labels)

    def __eq__(self, other: object) -> bool:
        """Where the images are kept makes no difference."""
        return isinstance(other, Art) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def hashes(self) -> set[str]:
        hashes: set[str] = set()
        for costume in self.costumes.values():
            hashes.update(picture.image for picture in costume.pictures.values())
        return hashes

    def image(self, image_hash: str) -> bytes:
        """The bytes of its file. Raises `RendererError`."""
        if self._images is None:
            advice = "Read the art with load_profile, or get the profile from its crew."
            raise RendererError(f"this profile names images, but does not hold them. {advice}")
        return self._images(image_hash)

    def with_images(self, images: Images | None) -> Art:
        """The same art, drawn from these images."""
        art = Art(costumes=self.costumes, model=self.model)
        art._images = images
        return art

    def described(self, costume: str, description: str) -> Art:
        """Raises `InputError` for a description that is too long."""
        changed = self.costumes[costume].model_copy(update={"description": description})
        return self.with_costume(costume, changed)

    def with_costume(self, name: str, costume: Costume) -> Art:
        return Art(costumes=self.costumes | {name: costume}, model=self.model).with_images(self._images)

    def cropped(self, costume: str, crop: Crop) -> Art:
        changed = self.costumes[costume].model_copy(update={"crop": crop})
        return self.with_costume(costume, changed)

    def costume_named(self, written: object) -> str:
        """The name as the art spells it, or with none, its default costume. Raises `ValueProblem`."""
        if written in (None, ""):
            return DEFAULT_COSTUME if DEFAULT_COSTUME in self.costumes else min(self.costumes)
        name = costume_name(written)
        if name in self.costumes:
            return name
        for costume in self.costumes:
            if fold(costume) == fold(name):
                return costume
        raise ValueProblem(f"unknown costume {quoted(name)}", suggestion(name, self.costumes))

    def worn(self, name: str) -> WornArt:
        if name not in self._worn:
            self._worn[name] = self._wear(name)
        return self._worn[name]

    def _wear(self, name: str) -> WornArt:
        costume = self.costumes[name]
        labels = tuple(costume.pictures)
        presets: tuple[str, ...] = ()
        model_identity = None
        if self.model:
            labels = tuple(self.model.presets)
            presets = tuple(self.model.presets.values())
            # A model's file may be renamed. Only one that was not read is known by its name.
            model_identity = self.model.hash or self.model.file
        version = _digest([name, costume.model_dump(mode="json"), model_identity])
        costume_to_tell = name if len(self.costumes) > 1 else None
        description = costume.description or costume.own_description
        return WornArt(
            self.renderer,
            version[:12],
            costume_to_tell,
            description,
            labels,
            presets,
            is_self_described=description != costume.description,
        )

    @cached_property
    def _worn(self) -> dict[str, WornArt]:
        return {}


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
