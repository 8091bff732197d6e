"""A knight's portrait: any common picture in, a small one out."""

import io

from bot.errors import BadInput, OverLimit

MOST_BYTES = 10_000_000
MOST_PIXELS = 25_000_000
SIDE = 512
FILE_NAME = "portrait.webp"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def check_size(size: int) -> None:
    """For an attachment, before it is downloaded."""
    if size > MOST_BYTES:
        raise OverLimit(f"A portrait may be at most {MOST_BYTES // 1_000_000} MB.")


def shrink(saved: bytes) -> bytes:
    """Only the pixels are kept, and not where or when a photograph was taken."""
    from PIL import Image, ImageOps  # Here, so that only the workshop loads Pillow.

    too_large = OverLimit(f"A portrait may be at most {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        with Image.open(io.BytesIO(saved), formats=_FORMATS) as picture:
            picture.draft("RGB", (SIDE, SIDE))
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("I cannot read that portrait. Send a PNG, JPEG, WebP or GIF.") from None
    upright.thumbnail((SIDE, SIDE))
    small = io.BytesIO()
    upright.save(small, "WEBP")
    return small.getvalue()
