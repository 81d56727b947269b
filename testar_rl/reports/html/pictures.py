"""Screenshots as data URLs, made as small as a page's size limit needs."""

from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from math import sqrt

from PIL import Image

_NARROWEST = 64


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    width: int
    height: int
    """Those of the original, in whose pixels widgets' bounds are given."""


class Album:
    """Shares a number of bytes equally among a number of pictures."""

    def __init__(self, budget: int, count: int) -> None:
        self._allowance = budget * 3 // 4 // max(count, 1)

    def add_all(self, contents: Iterable[bytes]) -> list[Picture | None]:
        with ThreadPoolExecutor() as threads:  # Pillow works outside the interpreter's lock
            return list(threads.map(self.add, contents))

    def add(self, content: bytes) -> Picture | None:
        """None if it is missing or was cut off."""
        try:
            image = Image.open(BytesIO(content))
            width, height = image.size
            if len(content) <= self._allowance:
                return Picture(data_url(content, str(image.format).lower()), width, height)
            scale = min(0.5, 1.2 * sqrt(self._allowance / len(content)))  # a JPEG decodes quickly at half its size
            while len(content) > self._allowance:
                if scale * width < _NARROWEST:
                    return None
                content = _scaled(image, round(scale * width), round(scale * height) or 1)
                scale *= 0.95 * sqrt(self._allowance / len(content))
        except OSError:
            return None
        return Picture(data_url(content, "webp"), width, height)


def data_url(content: bytes, image_format: str) -> str:
    return f"data:image/{image_format};base64,{b64encode(content).decode()}"


def _scaled(image: Image.Image, width: int, height: int) -> bytes:
    image.thumbnail((width, height), Image.Resampling.HAMMING, reducing_gap=1)
    file = BytesIO()
    image.save(file, "webp", quality=60, method=0)
    return file.getvalue()
