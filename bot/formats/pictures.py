"""Checking an uploaded picture, and making the small copy that is stored."""

import io
import math
import struct
from contextlib import suppress

from PIL import Image, ImageOps

from bot.common.errors import Refusal

_KINDS = ("PNG", "JPEG", "GIF", "WEBP")
_MAX_PIXELS = 4096 * 4096
_KEPT_PIXELS = 1600 * 1600
_LONGEST_SIDE = 16_383  # that a WebP can have
_QUALITY = 80


def shrunk(content: bytes, max_bytes: int) -> bytes:
    """As a WebP with no metadata, since a photograph's may say where it was taken."""
    try:
        with Image.open(io.BytesIO(content), formats=_KINDS) as opened:
            if not opened.info.get("progressive"):  # any other JPEG can be read at a fraction
                opened.draft("RGB", _kept_size(opened))
            if opened.width * opened.height > _MAX_PIXELS:
                raise Image.DecompressionBombError
            opened.load()
            is_bare = opened.format == "WEBP" and opened.info.keys().isdisjoint({"exif", "xmp"})
            if is_bare and not getattr(opened, "is_animated", False) and len(content) <= max_bytes:
                return content
            image = _in_eight_bits(opened)
    except Image.DecompressionBombError:
        raise Refusal(
            "That picture is too large. The limit is 4096 × 4096, or as many pixels."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(
            "That file is not a picture that I can read. Upload a whole PNG, JPEG, GIF or WebP."
        ) from None
    image.thumbnail(_kept_size(image))
    with suppress(SyntaxError, TypeError, ValueError, struct.error):  # its EXIF may be damaged
        image = ImageOps.exif_transpose(image)
    while True:
        image.save(file := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
        if file.tell() <= max_bytes:
            return file.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)


def _kept_size(image: Image.Image) -> tuple[int, int]:
    """By area, so that a long screenshot stays wide enough to read."""
    by_area = math.sqrt(_KEPT_PIXELS / (image.width * image.height))
    scale = min(1, by_area, _LONGEST_SIDE / max(image.size))
    return max(int(image.width * scale), 1), max(int(image.height * scale), 1)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return image.point(lambda value: value / 257).convert("L").convert("RGB")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
