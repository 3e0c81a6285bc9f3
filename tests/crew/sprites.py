"""A small pack with two costumes, in which each picture is one colour."""

from PIL import Image

COLORS = {
    "neutral.png": (200, 0, 0),
    "joy.png": (0, 200, 0),
    "winter/neutral.png": (0, 0, 200),
    "winter/sadness.png": (200, 200, 0),
}


def paint(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), color).save(path)


def sprites(folder):
    for name, color in COLORS.items():
        paint(folder / name, color)
    (folder / "description.txt").write_text("A red fox in a green coat.\n")
    (folder / "winter/description.txt").write_text("A red fox in a scarf.\n")
    return folder


def middle(image):
    return image.convert("RGB").getpixel((image.width // 2, image.height // 2))
