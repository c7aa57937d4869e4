"""The page in a real browser, with real key presses and clicks."""

from itertools import count

import pytest
from support import close, random_matrix

from linalg import eigen, power_iteration, steps, svd
from pca import read_table, steps_page

S = [[4, 1, 2, 2], [1, 2, 0, 1], [2, 0, 3, -2], [2, 1, -2, -1]]
LAST = len(list(steps(eigen, S)))


@pytest.fixture
def visit(browser, tmp_path):
    names = (f"{number}.html" for number in count())

    def open_page(function=eigen, A=S, fragment="", **options):
        path = tmp_path / next(names)
        path.write_text(steps_page(function, A, **options), encoding="utf-8")
        browser.open(path.as_uri() + fragment)

    yield open_page
    assert browser.complaints() == []


def position(browser):
    """The step, on which the words, the slider and the address must agree."""
    words, slider, fragment = browser.evaluate(
        "[position.textContent, slider.valueAsNumber, location.hash]"
    )
    assert words.startswith(f"Step {slider} of ") and fragment == f"#step={slider}"
    return slider


def jump(browser, wanted):
    browser.send(
        "/execute/async",
        script="addEventListener('hashchange', () => arguments[1]()); location.hash = arguments[0]",
        args=[f"#step={wanted}"],
    )


def entries(browser):
    told = browser.each("#matrix rect", "e.dataset.entry")
    return [float(words.split()[-1][:-1].replace("−", "-")) for words in told]


def test_a_step_that_can_be_worked_by_hand(browser, visit):
    visit(eigen, [[2, 1], [1, 2]], method="jacobi")
    assert (position(browser), browser.each(".number")) == (0, ["2", "1", "1", "2"])
    browser.press("Right")
    assert (position(browser), browser.each(".number")) == (1, ["3", "0", "0", "1"])
    assert "45°" in browser.text("#sentence")
    assert browser.text("#ending") == "The run is complete after 1 step."


def test_the_keys(browser, visit):
    visit()
    for keys, expected in [
        (["Left"], 0),
        (["Right", "Right", "Left"], 1),
        (["Shift+Right"], 3),  # two reflections make a 4 × 4 matrix tridiagonal
        (["Shift+Left"], 1),
        (["End", "Right"], LAST),
        (["Home"], 0),
    ]:
        browser.press(*keys)
        assert position(browser) == expected, keys


def test_the_slider_the_buttons_and_the_curve(browser, visit):
    visit()
    browser.click("#slider")
    middle = position(browser)
    assert abs(middle - LAST / 2) <= 1
    browser.press("Right")  # one step, though the slider has the focus and knows this key too
    browser.click("#forward")
    browser.click("#forward")
    browser.click("#back")
    assert position(browser) == middle + 2
    browser.press("End")
    browser.click("#curve")
    assert 0.35 * LAST < position(browser) < 0.55 * LAST


def test_play_runs_to_the_end_and_space_pauses(browser, visit):
    visit()
    browser.click("#play")
    assert browser.text("#play") == "Pause"
    browser.press("Space")
    assert browser.text("#play") == "Play"
    browser.click("#speed option[value='60']")
    browser.click("#play")
    browser.wait_until("document.getElementById('play').textContent === 'Play'")
    assert position(browser) == LAST


def test_the_address(browser, visit):
    visit(fragment="#step=5")
    assert position(browser) == 5
    for wanted, expected in [(2, 2), (10**30, LAST), (-3, 0), (7, 7), ("x", 0)]:
        jump(browser, wanted)
        assert position(browser) == expected


@pytest.mark.parametrize(
    ("function", "A", "method"),
    [
        (eigen, S, "power"),  # a matrix and a vector by turns
        (svd, random_matrix(3, 5), "golub-kahan"),
        (svd, random_matrix(9, 7), "lanczos"),  # a matrix that grows
        (svd, random_matrix(20, 20), "jacobi"),
    ],
)
def test_changes_add_up_to_each_steps_matrix_in_any_order(browser, visit, function, A, method):
    visit(function, A, method=method, first=200)
    run = list(steps(function, A, method=method))[:200]
    for number in (len(run), 1, len(run) // 2, 2):
        jump(browser, number)
        step = run[number - 1]
        close(entries(browser), [x for row in step.matrix for x in row], 5e-4, relative=True)
        assert browser.text("#sentence") == str(step)


def test_the_outline_goes_round_the_changed_entries(browser, visit):
    visit(svd, [[3, 1, 0], [0, 2, 4], [0, 5, 6]], "#step=1", method="golub-kahan")
    box = "['x', 'y', 'width', 'height'].map(side => e.getBBox()[side])"
    x, y, width, height = browser.each("#matrix rect", box)[4]
    # The first column and row are done already, so the first reflection changes the last 2 × 2.
    close(browser.each("#matrix .outline", box), [[x, y, 2 * width, 2 * height]], 0.01)


def test_colour_goes_by_the_log_of_the_size(browser, visit):
    visit(svd, [[1, -1, 1e-4, 1e-8, 1e-12, 1e-16, 1e-30, 0]])
    fills = browser.each("#matrix rect", "e.getAttribute('fill')")
    ramp = browser.each("#legend stop", "e.getAttribute('stop-color')")
    assert fills == [ramp[-1], *ramp[::-2], ramp[0], "white"]
    assert browser.each("#legend text")[1:6] == ["≤ 1e-16", "1e-12", "1e-8", "1e-4", "1"]


def test_the_mark_follows_the_curve(browser, visit):
    # From (1, 1) the residual of diag(2, 1) all but halves at each step: a line, on a log scale.
    visit(power_iteration, [[2, 0], [0, 1]], start=[1, 1])
    marks = []
    for number in (10, 20, 30):
        jump(browser, number)
        marks += browser.each("#now circle", "['x', 'y'].map(k => e.getBoundingClientRect()[k])")
    first, middle, last = marks
    assert first[0] < last[0] and first[1] < last[1]
    close(middle, [(a + b) / 2 for a, b in zip(first, last)], 0.1)


def test_a_failed_run_says_so_at_its_end(browser, visit):
    visit(power_iteration, [[0, -1], [1, 0]], "#step=4", max_iter=4)
    assert browser.text("#ending").startswith("The run failed after 4 steps")


def test_users_text_stays_text(browser, visit, tmp_path):
    names = ["a_b & 50%", "<b>", "</script><b>$run", "키"]
    (tmp_path / "t.csv").write_text(",".join(names) + "\n1,2,3,4\n5,6,7,9\n", encoding="utf-8")
    title = "</title><b>&amp; $script"
    visit(svd, read_table(tmp_path / "t.csv"), title=title)
    assert browser.text("h1") == browser.text("title") == title
    assert all(name in browser.text("#sentence") for name in names)
    assert browser.each("b") == []


def test_a_narrow_window_needs_no_sideways_scrolling(browser, visit):
    visit(svd, random_matrix(20, 20), first=5)
    assert browser.each(".number") == []
    browser.send("/window/rect", width=500, height=900)
    try:
        browser.wait_until("innerWidth <= 500 && curve.getBBox().width < innerWidth")
        assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert browser.evaluate("matrix.getBBox().width <= matrix.clientWidth")
    finally:
        browser.send("/window/rect", width=1200, height=900)
