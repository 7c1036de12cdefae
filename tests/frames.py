"""What any frame of any figure must be."""

import re


def sound(scene, position):
    still = scene.still(position)
    if still.error:
        raise AssertionError(f"at {still.values}") from still.error
    assert still.caption.rstrip("”)").endswith((".", "?")), still.caption
    assert not re.search(
        r"\b(nan|inf|None)\b|np\.|\de[-+]\d|−0(\.0+)?(?![.\d]*[1-9])\b", still.caption
    )
    moving = still.svg if scene.controls else scene.explorer.sheet.backdrop
    assert "<path" in moving or "<text" in moving, f"nothing is drawn at {still.values}"
    return still
