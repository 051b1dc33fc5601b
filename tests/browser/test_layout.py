"""No screen has clipped text, overlapping controls or a small target."""

from tests.browser.flet_host import hosted
from tests.browser.player import sees, tap
from tests.browser.walk import PROBE, TESTED_SIZES, walk
from tests.server.table_client import eventually

FAULTY_SCREEN = """
import flet as ft
def main(page):
    def button(label, size=48, **more):
        return ft.TextButton(ft.Icon(ft.Icons.ADD, semantics_label=label), width=size, height=size, **more)
    def show(_event):
        page.controls = [
            ft.Text("Sound words"),
            ft.Text("Too long for one line", width=80, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS),
            ft.Text("Deshacer", width=40),
            ft.Text("Too tall for its box", width=60, height=20),
            ft.Stack([button("Under"), button("Over", left=24)], width=99, height=48),
            button("Tiny", 40),
            ft.Column([ft.Text(f"Row {n}") for n in range(9)], height=70, scroll=ft.ScrollMode.AUTO),
        ]
    page.theme = ft.Theme(visual_density=ft.VisualDensity.STANDARD)
    page.add(ft.Button("Show", on_click=show))
"""


def test_each_screen(open_app, new_device, bones):
    page = open_app(on=new_device(device_scale_factor=1, optimised=True))
    faults = list(walk(page, bones, TESTED_SIZES))
    assert not faults, "\n".join(faults)


def test_the_check_finds_each_kind_of_fault_and_no_other(new_device, tmp_path):
    with hosted(FAULTY_SCREEN, new_device(installed=False, device_scale_factor=1), tmp_path / "log") as page:
        sees(page, "Show")
        page.evaluate(PROBE)
        tap(page, "Show")
        sees(page, "Sound words")
        eventually(lambda: len(page.evaluate("layout.faults()")) > 1)
        assert page.evaluate("layout.faults()") == [
            'small target: "Tiny" is 40×40',
            'overlap: "Under" and "Over"',
            'clipped text: "Too long for one line" loses its end',
            'clipped text: "Deshacer" breaks inside a word',
            'clipped text: "Too tall for its box"',
        ]
