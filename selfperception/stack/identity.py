"""The kind of body that an IDENTITY.md names, by its Creature line or its emoji."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from avatar_errors import quoted

MAX_CHARACTERS = 20_000  # Only this much of a file is searched.

_CREATURE_LABELS = (
    "creature species theme what_i_am criatura creatura especie espece wesen kreatur thema tema "
    "существо тема 生物 物种 物種 种族 種族 形态 形象 身份 主题 生き物 正体 テーマ "
    "생물 생명체 종족 정체 테마"
)
_EMOJI_LABELS = "emoji emojis signature эмодзи 表情 表情符号 表情符號 絵文字 이모지 이모티콘"
# For each kind: its words in the Latin alphabet, then those in other scripts, and its emoji.
_SIGNS = {
    "human": "human person humano humain mensch человек 人类 人類 人間 인간 🧑 👩 👨 👤",
    "robot": "robot bot android droid cyborg automaton mech mecha robo roboter "
    "робот 机器人 機器人 ロボット 로봇 🤖 🦾",
    "orb": "orb sphere wisp esfera сфера шар 光球 オーブ 구체 🔮",
    "ghost": "ghost phantom spectre specter spirit fantasma fantome geist gespenst "
    "призрак дух 幽灵 幽靈 鬼魂 幽霊 おばけ 유령 👻",
    "cat": "cat kitten kitty feline gato gata gatto katze kater "
    "кот кошка котик 猫 貓 ねこ ネコ 고양이 🐱 🐈 😺 😸 😼",
    "dog": "dog puppy pup hound shiba corgi retriever perro cachorro chien hund "
    "собака пес 狗 犬 いぬ 강아지 🐶 🐕 🐩",
    "fox": "fox kitsune fennec zorro raposa renard volpe fuchs лиса лис 狐狸 狐 きつね キツネ 여우 🦊",
    "wolf": "wolf wolves lobo loup lupo волк 狼 オオカミ 늑대 🐺",
    "bear": "bear grizzly oso urso orso медведь 熊 くま クマ 곰 🐻 🧸",
    "rabbit": "rabbit bunny hare conejo coelho lapin coniglio hase kaninchen "
    "кролик заяц 兔 うさぎ ウサギ 토끼 🐰 🐇",
    "owl": "owl buho coruja hibou chouette gufo eule сова 猫头鹰 貓頭鷹 フクロウ 梟 부엉이 올빼미 🦉",
    "dragon": "dragon wyrm wyvern dragao drago drache дракон 龙 龍 竜 ドラゴン 드래곤 🐉 🐲",
    "lobster": "lobster crayfish langosta lagosta homard aragosta hummer "
    "омар лобстер 龙虾 龍蝦 ロブスター 랍스터 바닷가재 🦞",
    # Other things, whose names hold one of the words above.
    "": "熊猫 熊貓 浣熊 恐龙 恐龍 恐竜 龙猫",
}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MARKUP = " \t*_`#>+-"
_TEMPLATE = re.compile(r"\(.*\)|\[.*\]|<.*>")
# "not a cat", "her human", "cat-like": none of these says what the agent is.
_NOT_ITSELF = re.compile(
    r"(?:\b(?:not|no|non|nor|my|your|his|her|their|for|than)[ -](?:an? |the )?|不是|非)\Z"
)
_LIKENESS = re.compile(r"['\u2019]s\b|-(?:like|ish|loving|friendly|cent)")


class NamedKind(NamedTuple):
    kind: str
    reason: str


def kind_by_creature(text: str) -> NamedKind | None:
    for label, value in _values(text, _CREATURE_LABELS):
        if kind := _kind_in(value):
            return NamedKind(kind, f"its {label} line says {quoted(value)}")
    return None


def kind_by_emoji(text: str) -> NamedKind | None:
    for _, value in _values(text, _EMOJI_LABELS):
        if kind := _kind_in(value):
            return NamedKind(kind, f"its emoji is {quoted(value)}")
    return None


def _values(text: str, labels: str) -> Iterator[tuple[str, str]]:
    """Each of these labels that stands in the text, with its value, unless that is a template's."""
    wanted = {_plain(label).replace("_", " ") for label in labels.split()}
    lines = _COMMENT.sub("", unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])).splitlines()
    rows = [_cells(line) for line in lines if re.search(r"[^\s|:-]", line)]
    for cells, below in zip(rows, [*rows[1:], [""]], strict=False):
        for column, cell in enumerate(cells):
            # A label may come in two languages, as in "Creature (生物)".
            if wanted.isdisjoint(
                " ".join(re.findall(r"\w+", part)) for part in re.split(r"[(/]", _plain(cell))
            ):
                continue
            is_heading_row = len(cells) > 2 and len(below) == len(cells)
            if is_heading_row or column == 0:
                beside = below[column] if is_heading_row else " ".join(cells[1:]).strip()
                value = beside or (below[0] if len(below) == 1 else "")
                if value and not _TEMPLATE.fullmatch(value):
                    yield cell, value


def _cells(line: str) -> list[str]:
    """A table's cells, or a label and its value, or the line alone."""
    cells = line.strip().strip("|").split("|") if line.lstrip().startswith("|") else line.split(":", 1)
    if len(cells) == 2 and not cells[1].strip(_MARKUP) and ":" not in line:
        cells = cells[:1]
    return [cell.strip(_MARKUP + ":") for cell in cells]


def _kind_in(value: str) -> str | None:
    """The first kind that is named. Of two in a row, as in "robot cat", the second is the body."""
    text, found = _plain(value), None
    for match in _pattern().finditer(text):
        if _NOT_ITSELF.search(text, 0, match.start()) or _LIKENESS.match(text, match.end()):
            continue
        if found and not (match[0].isalpha() and text[found.end() : match.start()] in ("", " ", "-")):
            break
        found = match
    return (_kinds().get(found[0], _kinds().get(found[0][:-1])) or None) if found else None


def _plain(text: str) -> str:
    """In lower case, without the accents of Latin letters."""
    return unicodedata.normalize(
        "NFC", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    )


@cache
def _kinds() -> dict[str, str]:
    return {_plain(sign): kind for kind, signs in _SIGNS.items() for sign in signs.split()}


@cache
def _pattern() -> re.Pattern[str]:
    """Words of alphabets stand alone. Other scripts and emoji have no spaces around them."""
    letter = r"[a-z\u0400-\u04ff]"
    signs = sorted(_kinds(), key=len, reverse=True)
    return re.compile(
        "|".join(f"(?<!{letter}){sign}s?(?!{letter})" if re.match(letter, sign) else sign for sign in signs)
    )
