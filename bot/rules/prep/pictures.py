"""Checking an uploaded picture, and making the small copy that is stored."""

import io
import struct
from contextlib import suppress

from PIL import Image, ImageOps

from bot.rules.errors import Refusal

_KINDS = ("PNG", "JPEG", "GIF", "WEBP")
_MAX_PIXELS = 4096 * 4096
_LONGEST_SIDE = 1600
_QUALITY = 80


def shrunk(content: bytes, max_bytes: int) -> bytes:
    """As a WebP with no metadata, since a photograph's may say where it was taken."""
    try:
        with Image.open(io.BytesIO(content), formats=_KINDS) as opened:
            if not opened.info.get("progressive"):  # any other JPEG can be read at a fraction
                opened.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
            if opened.width * opened.height > _MAX_PIXELS:
                raise Image.DecompressionBombError
            opened.load()
            is_bare = opened.format == "WEBP" and opened.info.keys().isdisjoint({"exif", "xmp"})
            if is_bare and not getattr(opened, "is_animated", False) and len(content) <= max_bytes:
                return content
            image = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal("That picture is too large. Scale it to 4096 × 4096 or less.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(
            "That file is not a picture that I can read. Upload a whole PNG, JPEG, GIF or WebP."
        ) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    with suppress(SyntaxError, TypeError, ValueError, struct.error):  # its EXIF may be damaged
        image = ImageOps.exif_transpose(image)
    while True:
        image.save(file := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
        if file.tell() <= max_bytes:
            return file.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
