import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop.geometry import Mapping, contains, spot
from testar_rl.drivers.desktop.observing import location_of
from testar_rl.drivers.desktop.windows import Window
from tests.support.desktop import python_app

boxes = st.builds(Rect, st.integers(-500, 500), st.integers(-500, 500), st.integers(1, 900), st.integers(1, 900))


@pytest.mark.parametrize(
    ("title", "dialog", "location"),
    [
        ("*notes.txt - Editor", False, "window"),
        ("Properties of notes.txt", True, "dialog Properties of"),
        ("Rename “Plan B”", True, "dialog Rename"),
        ("Find - Untitled 3", True, "dialog Find"),
    ],
)
def test_the_location_leaves_out_the_document(title, dialog, location):
    assert location_of(Window(1, Rect(0, 0, 9, 9), title=title, dialog=dialog)) == location


@settings(derandomize=True, max_examples=50)
@given(boxes, st.tuples(st.floats(-1, 2), st.floats(-1, 2)), st.sampled_from([1, 2, 3]))
def test_a_click_stays_in_its_box_at_any_scale(box, point, scale):
    mapping = Mapping(scale, 40, 20)
    assert contains(mapping.box(box), spot(mapping.box(box), point))


@pytest.mark.parametrize(("units", "pixels", "scale"), [(510, 520, 1), (510, 1040, 2), (400, 600, 1.5), (-1, 520, 1)])
def test_the_scale_is_told_from_a_windows_width(units, pixels, scale):
    assert Mapping.between(units, pixels).scale == scale


def test_a_folder_chooser_offers_folders(use):
    app = use(python_app("gtk3", "--folders"))
    app.click("File", "Browse")
    assert app.until(lambda: app.offered() == {"Choose a Folder": "select"})
    app.do("select", "Choose a Folder", "Documents")
    assert app.shows("opened Documents")
