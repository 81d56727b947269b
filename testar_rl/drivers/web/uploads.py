"""Files to upload. They are made in memory from their name alone, so that none of the user's can be sent."""

import mimetypes
from io import BytesIO
from pathlib import PurePath
from zipfile import ZipFile

from playwright.sync_api import FilePayload

_IMAGES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WEBP", ".bmp": "BMP", ".pdf": "PDF"}
_TEXTS = {
    ".csv": "name,amount\nExample,1\nSample,2\n",
    ".json": '{"name": "Example", "amount": 1}\n',
    ".xml": '<?xml version="1.0"?>\n<items><item>Example</item></items>\n',
    ".html": "<!doctype html>\n<title>Example</title><p>Example</p>\n",
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="24"/></svg>\n',
}


def generated_file(name: str) -> FilePayload:
    """A small file of the kind that the name says. One called `empty` is empty."""
    path = PurePath(name)
    content = b"" if path.stem == "empty" else _content(path.suffix.lower())
    return {
        "name": path.name,
        "mimeType": mimetypes.guess_type(name)[0] or "application/octet-stream",
        "buffer": content,
    }


def name_accepted_by(accept: str) -> str:
    """A file name that suits an `accept` attribute."""
    first = accept.partition(",")[0].strip().replace("image/*", "image/png")
    return "sample" + (first if first.startswith(".") else mimetypes.guess_extension(first) or ".txt")


def _content(suffix: str) -> bytes:
    file = BytesIO()
    if suffix in _IMAGES:
        from PIL import Image

        Image.new("RGB", (64, 64), "teal").save(file, _IMAGES[suffix])
    elif suffix == ".zip":
        with ZipFile(file, "w") as archive:
            archive.writestr("sample.txt", _content(".txt"))
    else:
        file.write(_TEXTS.get(suffix, "An example file.\n").encode())
    return file.getvalue()
