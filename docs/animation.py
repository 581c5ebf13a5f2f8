"""Records docs/demo.gif from the real app. It needs what the browser tests need."""

import io
from pathlib import Path

from PIL import Image

from benchmarks.browser import chromium
from benchmarks.servers import app
from tests.browser.driver import Tab

SIZE = (1024, 576)
Frames = list[tuple[Image.Image, int]]  # each with its milliseconds


def record(tab: Tab) -> Frames:
    frames: Frames = []

    def take(milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(tab.settle().page.screenshot())).convert("RGB")
        frames.append((picture.resize(SIZE, Image.Resampling.LANCZOS), milliseconds))

    for example in ("Two blobs with a gap", "A cloud in 3D"):
        tab.pick("Example", example)
        tab.page.mouse.move(900, 20)
        tab.ready().page.wait_for_timeout(3000)
        take(1200)
        for update in range(tab.steps):
            tab["player"].press("ArrowRight")
            take(1800 if update == tab.steps - 1 else 550)
    return frames


def main() -> None:
    with app() as server, chromium() as browser:
        frames = record(Tab(browser, server.url, reduced_motion="reduce").ready())
    first, *rest = (picture.quantize(255, Image.Quantize.FASTOCTREE) for picture, _ in frames)
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        Path(__file__).with_name("demo.gif"), save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
