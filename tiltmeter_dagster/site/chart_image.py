"""The chart as an image to take away. It carries its dates, intervals and caveats, since no page goes with it."""

from font_source_sans_pro import font_files_ttf
from resvg_py import svg_to_bytes

from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.site.rendering import render


def chart_svg(ratings: Ratings, presentation: Presentation, marks: list[str]) -> bytes:
    """`marks` are printed across the top, such as that it is a draft."""
    return render("chart.svg", ratings=ratings, presentation=presentation, marks=marks)


def as_png(svg: bytes) -> bytes:
    """With a font of our own, so that the machine's fonts make no difference."""
    fonts = [font_files_ttf[name] for name in ("SourceSansPro", "SourceSansProBold")]
    return svg_to_bytes(svg.decode(), zoom=2, skip_system_fonts=True, font_files=fonts)
