"""The page in a real browser, with real key presses, clicks and taps. It opens as a file."""

import re
from functools import partial
from itertools import count, pairwise
from math import dist, log, sqrt

import pytest
from support import ROOT, close, random_matrix

from linalg import Matrix, eigen, power_iteration, steps, svd
from pca import PCA, TSNE, BayesianPCA, ProbabilisticPCA, read_table, steps_page
from pca.cli.main import main

S = [[4, 1, 2, 2], [1, 2, 0, 1], [2, 0, 3, -2], [2, 1, -2, -1]]
AIR, IRIS = ROOT / "demos/data/airquality.csv", ROOT / "demos/data/iris.csv"
LAST = len(list(steps(eigen, S)))
# From 0 to 1, for a colour that the browser gives as rgb(0 to 255) or as color(srgb 0 to 1).
BRIGHTNESS = (
    r"(c => c.match(/[\d.]+/g).reduce((sum, x) => sum + x / (c[0] === 'r' ? 255 : 1), 0) / 3)"
    "(getComputedStyle(e).{})"
)


@pytest.fixture
def visit(browser, tmp_path):
    browser.emulate()
    names = (f"{number}.html" for number in count())

    def open_page(function=eigen, A=S, fragment="", **options):
        path = tmp_path / next(names)
        path.write_text(steps_page(function, A, **options), encoding="utf-8")
        browser.open(path.as_uri() + fragment)

    yield open_page
    assert browser.complaints() == []


@pytest.fixture
def command(browser, tmp_path):
    """Run a command with --html, and open its page."""
    browser.emulate()
    paths = (tmp_path / f"command{number}.html" for number in count())

    def open_page(*arguments):
        path = next(paths)
        assert main([*map(str, arguments), "--html", str(path)]) == 0
        browser.open(path.as_uri())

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


def table(browser, title):
    """The numbers in the table whose title starts with these words."""
    rows = f"[aria-label^='{title}'] tr:has(td)"
    cells = browser.each(rows, "[...e.querySelectorAll('td')].map(cell => cell.textContent)")
    return [[float(cell.replace("−", "-")) for cell in row] for row in cells]


def test_a_step_that_can_be_worked_by_hand(browser, visit):
    visit(eigen, [[2, 1], [1, 2]], method="jacobi")
    assert (position(browser), browser.each(".number")) == (0, ["2", "1", "1", "2"])
    browser.press("Right")
    assert (position(browser), browser.each(".number")) == (1, ["3", "0", "0", "1"])
    assert "45°" in browser.text("#sentence")
    assert (
        browser.text("#ending") == "The run is complete after 1 step. The eigenvalues are 3 and 1."
    )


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
        close(entries(browser), [x for row in step.matrix for x in row], 5e-6, relative=True)
        assert browser.text("#sentence") == str(step)


def test_the_outline_goes_round_the_changed_entries(browser, visit):
    visit(svd, [[3, 1, 0], [0, 2, 4], [0, 5, 6]], "#step=1", method="golub-kahan")
    box = "['x', 'y', 'width', 'height'].map(side => e.getBBox()[side])"
    x, y, width, height = browser.each("#matrix rect", box)[4]
    # The first column and row are done already, so the first reflection changes the last 2 × 2.
    close(browser.each("#matrix .outline", box), [[x, y, 2 * width, 2 * height]], 0.01)


def test_ordinary_numbers_differ_in_colour_and_a_tiny_one_is_not_zero(browser, visit):
    visit(svd, [[9, 5, 2, 1e-3, 1e-30, 0, -9]])
    *positive, zero, _ = browser.each("#matrix rect", BRIGHTNESS.format("fill"))
    assert all(b - a > 0.05 for a, b in pairwise(positive[:4]))
    assert positive[3] < positive[4] < zero == 1
    assert len(set(browser.each("#matrix rect", "getComputedStyle(e).fill"))) == 7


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
    visit(power_iteration, [[0, -1], [1, 0]], "#step=4", max_iter=3)
    assert browser.text("#verdict") == "No answer."
    assert browser.each("#result", BRIGHTNESS.format("backgroundColor"))[0] < 0.5
    assert browser.text("#ending").startswith("The run failed after 4 steps")


def test_users_text_stays_text(browser, visit, tmp_path):
    names = ["a_b & 50%", "<b>", "</script><b>$run", "키"]
    (tmp_path / "t.csv").write_text(",".join(names) + "\n1,2,3,4\n5,6,7,9\n", encoding="utf-8")
    title = "</title><b>&amp; $script"
    visit(svd, read_table(tmp_path / "t.csv"), title=title)
    assert browser.text("h1") == browser.text("title") == title
    assert all(name in browser.text("#sentence") for name in names)
    assert browser.each("b") == []


def test_space_presses_the_button_that_has_the_focus(browser, visit):
    visit()
    browser.click("#forward")
    browser.press("Space")
    assert (position(browser), browser.text("#play")) == (2, "Play")


def test_the_address_keeps_up_with_play(browser, visit):
    visit(power_iteration, [[0, -1], [1, 0]], first=5000)
    browser.press("Space")
    browser.wait_until("Number(location.hash.split('=')[1]) > 3")
    assert browser.text("#play") == "Pause"


def test_close_values_are_told_apart(browser, visit):
    # The eigenvalues are the mean of the diagonal ± √0.05, and √0.05 is 0.2236.
    for big, expected in [(1e3, ["999.976", "1000.42"]), (1e6, ["999999.976", "1000000.42"])]:
        visit(eigen, [[big + 0.1, 0.2], [0.2, big + 0.3]], "#step=1", method="jacobi")
        assert browser.each(".number")[::3] == expected
        assert browser.text("#ending").endswith(f"are {expected[1]} and {expected[0]}.")


def test_the_bulge_stands_out(browser, visit):
    B = [[1, 2, 0, 0], [0, 3, 4, 0], [0, 0, 5, 6], [0, 0, 0, 7], [0] * 4, [0] * 4]
    for A, entry in [(B, "(2, 1)"), (list(zip(*B)), "(1, 2)")]:
        visit(svd, A, "#step=2", method="golub-kahan")  # the shift, and then the first rotation
        [told] = browser.each("#matrix .bulge", "e.dataset.entry")
        assert told.startswith(f"Entry {entry}") and entry in browser.text("#sentence")
        fills = browser.each("#matrix rect", "getComputedStyle(e).fill")
        assert fills.count(*browser.each("#matrix .bulge", "getComputedStyle(e).fill")) == 1


def test_gaps_do_not_look_like_zeros(browser, visit):
    visit(ProbabilisticPCA(1).fit, [[0, None], [1, 2], [2, 5], [4, 7], [3, 7]])
    zero, gap = browser.each("#matrix rect", "[getComputedStyle(e).fill, e.dataset.entry]")[:2]
    assert zero[0] != gap[0] and gap[1] == "Entry (1, 2) is missing."


def test_an_arrow_turns_in_two_dimensions_and_bars_stand_for_more(browser, visit):
    visit(eigen, [[2, 1], [1, 2]], method="power", start=[1, 0])
    for x, y in [(1, 0), (2, 1), (5, 4)]:
        browser.press("Right")
        [(width, height)] = browser.each(
            ".arrow.current", "[e.getBBox().width, e.getBBox().height]"
        )
        close(height / width, y / x, 1e-3)
    browser.press("End")
    assert browser.text("#ending").endswith("The eigenvalues are 3 and 1.")
    assert browser.each("#tables td") == ["0.707107"] * 3 + ["−0.707107"]
    visit(power_iteration, [[3, 0, 0], [0, 2, 0], [0, 0, 1]], "#step=2", start=[1, 1, 1])
    widths = browser.each(".bar", "e.getBBox().width")
    close([width / widths[2] for width in widths], [3, 2, 1], 1e-3)


def centres(browser, selector=".point"):
    box = "e.getBBox().x + e.getBBox().width / 2, e.getBBox().y + e.getBBox().height / 2"
    return browser.each(f"#matrix {selector}", f"[{box}]")


@pytest.mark.parametrize("offset", [0, 1e9 + 0.25])
def test_a_cloud_is_centred_gets_its_axes_and_is_projected(browser, visit, offset):
    visit(PCA().fit, [[offset + x, y] for x, y in [(12, 21), (8, 19), (11, 22), (9, 18)]])
    chapters = ["Input", "Means", "Centre", "Covariance", "Solver", "Components", "Variances"]
    assert browser.each("#chapters button") == [*chapters, "Scores"]
    browser.press("Right")
    close(centres(browser, ".middle"), [[sum(x) / 4 for x in zip(*centres(browser))]], 0.1)
    browser.press("Right", "Right", "Right")
    browser.click("#skip")
    assert browser.text("#position").endswith("Components")
    # The deviations are √4.5 and √0.5, along the diagonals.
    first, second = browser.each(".arrow", "[e.getBBox().width, e.getBBox().height]")
    close([*first, *second], [3 * second[0]] * 2 + [second[0]] * 2, 0.1)
    browser.press("Right", "Right")
    (x, y), *others = feet = centres(browser, ".foot")
    close([a + b for a, b in others], [x + y] * 3, 0.1)  # all on the diagonal
    close(feet[:2], feet[2:], 0.1)
    browser.press("Right")
    assert browser.text("#ending").endswith("The variances are 4.5 and 0.5.")


def test_a_map_gathers_and_is_coloured_by_label(browser, visit):
    X = [[10 * (i % 2) + x, y, z] for i, (x, y, z) in enumerate(random_matrix(20, 3))]
    visit(TSNE(perplexity=5, init="random").fit, X, labels=["<b>", "</script>"] * 10)
    browser.press("End")
    points, fills = centres(browser), browser.each(".point", "getComputedStyle(e).fill")
    assert fills == fills[:2] * 10 and fills[0] != fills[1]
    for point, fill in zip(points, fills):
        nearest = sorted(points, key=partial(dist, point))[1]
        assert fills[points.index(nearest)] == fill
    assert set(browser.each("#legend span")) == {"<b>", "</script>"} and browser.each("b") == []


def test_a_long_table_is_sampled_and_keeps_its_labels(browser, visit):
    X = [[i, i % 7] for i in range(3000)]
    visit(PCA(solver="svd").fit, X, labels=[i % 7 for i in range(3000)])
    told = [re.findall(r"\d+", words) for words in browser.each(".point", "e.dataset.entry")]
    assert len(told) == 500 and "500 of the 3,000 rows" in browser.text("#matrix-caption")
    assert all(int(row) == int(x) + 1 and label == y for row, label, x, y in told)


@pytest.mark.parametrize(
    ("function", "A"),
    [
        (PCA(whiten=True, standardize=True).fit, read_table(IRIS)),
        (PCA(solver="power", center=False).fit, [[1, 2, 0], [3, 1, 0], [0, 5, 0]]),
        (PCA().fit, [[1], [2], [4]]),
        (PCA().fit, [[1e-200, 2e-200], [3e-200, 1e-200]]),
        (PCA(1, solver="dual").fit, random_matrix(3, 60)),
        (PCA(standardize=True).fit_covariance, [[4, 1, 0], [1, 2, 0], [0, 0, 0]]),
        (PCA(1).fit_covariance, Matrix.diagonal(range(1, 52))),
        (TSNE(1, perplexity=2, max_iter=3).fit, random_matrix(6, 2)),
        (eigen, [[0]]),
        (ProbabilisticPCA(1).fit, [[1, None], [None, None], [2, 5], [4, 7], [3, 7]]),
        (ProbabilisticPCA(1, solver="em", standardize=True).fit, random_matrix(8, 3)),
        (ProbabilisticPCA(2).fit, [[None] + random_matrix(1, 59)[0], *random_matrix(5, 60, 1)]),
        (BayesianPCA().fit, random_matrix(30, 3)),  # It keeps no component.
        (BayesianPCA().fit, [[None, 0, 0, 0], *random_matrix(30, 4)]),
    ],
)
def test_every_stage_of_an_odd_run_is_drawn(browser, visit, function, A):
    visit(function, A)
    drawn = "show => (location.hash = `#step=${show}`, dispatchEvent(new Event('hashchange')), "
    drawn += "document.querySelector('main').innerHTML)"
    some = "[0, 1, 2, 3, 4, 5, 6].flatMap(i => [i, Math.max(slider.max - i, 0)])"
    assert not re.search(
        "NaN|undefined|Infinity", "".join(browser.evaluate(f"{some}.map({drawn})"))
    )


def test_a_phone_shows_values_answers_a_tap_and_keeps_its_controls_in_view(browser, visit):
    browser.emulate(phone=True)
    visit(svd, [[i + j / 8 for j in range(6)] for i in range(6)])
    assert browser.each(".number")[:3] == ["0", "0.125", "0.25"]
    browser.tap("#matrix rect:nth-of-type(9)")
    assert browser.text("#pointed") == "Entry (2, 3) is 1.25."
    browser.tap("#forward")
    browser.wait_until("slider.value === '1'")
    for scroll in (0, 2000):
        browser.evaluate(f"scrollTo(0, {scroll})")
        for box in browser.each("#controls > *", "e.getBoundingClientRect()"):
            assert min(box["width"], box["height"]) >= 44 and 0 <= box["top"] < box["bottom"] <= 720
    assert browser.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_finger_need_only_come_near_a_point(browser, visit):
    browser.emulate(phone=True)
    visit(PCA().fit, [[1, 2], [5, 3], [9, 9]], labels=["a", "b", "c"])
    browser.tap(".point:nth-of-type(2)", beside=15)
    assert browser.text("#pointed") == "Row 2 (b) is at (5, 3)."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colour_scheme_is_followed(browser, visit, scheme):
    browser.emulate(scheme=scheme)
    visit(svd, [[0, 1], [-1, 0.1]])
    [paper] = browser.each("html", BRIGHTNESS.format("backgroundColor"))
    assert (paper < 0.2) if scheme == "dark" else (paper > 0.8)
    cells = browser.each("#matrix rect", BRIGHTNESS.format("fill"))
    inks = browser.each(".number", BRIGHTNESS.format("fill"))
    assert cells[0] == paper and all(abs(cell - ink) > 0.4 for cell, ink in zip(cells, inks))


def test_filled_values_are_never_shown_as_data(browser, command):
    command("fit", AIR, "--missing", "impute")
    assert "It had 44 missing values: 37 in Ozone and 7 in Solar.R." in browser.text("#sentence")
    assert "filled in" in browser.text("#matrix-caption")
    where = "[Number(e.parentNode.firstChild.textContent), e.cellIndex]"
    lines = [line.split(",") for line in AIR.read_text().splitlines()]
    missing = [[i, j] for i, row in enumerate(lines) for j, x in enumerate(row, 1) if x in "NA"]
    for _ in "input", "centred":
        assert browser.each("td.filled", where) == missing
        assert len(browser.each(".hollow.point")) == 42
        browser.press("Right", "Right")
    browser.press("Home")
    told = browser.each(".point", "e.dataset.entry")
    assert [told[i].count("filled in") for i in (3, 4, 5)] == [0, 2, 1]


def test_rows_keep_their_numbers_when_others_are_dropped(browser, command):
    command("fit", AIR, "--missing", "drop")
    assert "It leaves out 42 rows" in browser.text("#sentence")
    assert browser.each("th[scope=row]")[:7] == ["1", "2", "3", "4", "7", "8", "9"]
    assert browser.each(".point", "e.dataset.entry")[-1] == "Row 153 is at (223, 20)."
    browser.press("End")
    assert browser.each(".point", "e.dataset.entry")[4].startswith("Row 7 ")


def test_a_heat_map_of_sampled_rows_has_their_own_numbers(browser, visit):
    X = [[i, None if i == 1234 else i % 7] for i in range(1, 2001)]
    visit(ProbabilisticPCA(1).fit, X, first=1)
    told = browser.each("#matrix rect", "e.dataset.entry")
    assert len(told) == 1000 and "Entry (1234, 2) is missing." in told
    assert all(re.fullmatch(r"Entry \((\d+), 1\) is \1\.", words) for words in told[::2])
    assert int(browser.each("#matrix text.end")[-1]) > 1900


def test_probabilistic_pca_ends_on_its_own_results(browser, visit):
    # λ is 4.5 and 0.5, so σ² = 0.5 and W = 2(1, 1)/√2. Then z = Wᵀ(x − μ)/4.5.
    visit(ProbabilisticPCA(1).fit, [[12, 21], [8, 19], [11, 22], [9, 18]], "#step=2")
    assert table(browser, "The means") == [[10, 20]]
    browser.press("End")
    assert browser.text("#ending").endswith("The noise variance σ² is 0.5.")
    close(table(browser, "The weights W"), [[sqrt(2)]] * 2, 1e-5)
    close(table(browser, "The scores"), [[sqrt(8) / 3], [-sqrt(8) / 3]] * 2, 1e-5)


def test_filled_values_are_seen_to_settle(browser, visit):
    # y = 2x, so the missing value starts at the mean of its column, 5, and ends at 10.
    visit(ProbabilisticPCA(1).fit, [[1, 2], [2, 4], [3, 6], [4, 8], [5, None]], "#step=2")
    guesses = []
    while "Weights" not in browser.text("#position"):
        guesses.append(float(browser.text("td.filled")))
        assert len(browser.each(".hollow.point")) == 1
        assert len(table(browser, "The weights W")) == (2 if len(guesses) > 1 else 0)
        browser.press("Right")
    assert guesses[0] == 5 < guesses[1] < guesses[2] < guesses[-1] == 10


def test_a_rotation_is_the_last_chapter(browser, command):
    # Varimax turns the loadings (√0.8, ±√0.2) of two variables through 45°: to √0.9 and √0.1.
    command("fit", "1 0.6; 0.6 1", "--covariance", "--rotate", "varimax")
    assert browser.each("#chapters button")[-1] == "Rotation"
    browser.click("#chapters button:last-child")
    close(sorted(entries(browser)), [sqrt(0.1)] * 2 + [sqrt(0.9)] * 2, 1e-5)
    # Here the correlation is 0.8, and the rotated scores are C to the power −½ times each row.
    command("fit", "2 1; -2 -1; 1 2; -1 -2", "--rotate", "varimax")
    browser.press("End")
    assert browser.text("#ending").endswith("The rotated variances are 2.5 and 2.5.")
    close(sorted(table(browser, "The rotated scores")[0]), [0, sqrt(2)], 1e-5)


@pytest.mark.parametrize("method", ["exact", "tree"])
def test_t_sne_explains_its_cost_and_ends_on_one_value_of_it(browser, visit, method):
    model = TSNE(perplexity=4, method=method)
    visit(model.fit, random_matrix(15, 3))
    for start in "P says", "Q says", "The cost is the Kullback–Leibler divergence":
        browser.press("Right")
        assert browser.text("#sentence").startswith(start)
    browser.press("Right")
    browser.click("#skip")
    words = " ".join(browser.each("#story, #curve-caption"))
    [kl] = re.findall(r"\d+\.\d+", words)
    pairs = [pair for rows in zip(model.P_, model.Q_) for pair in zip(*rows) if pair[0]]
    close(float(kl), sum(p * log(p / q) for p, q in pairs), 1e-5)


@pytest.mark.parametrize("model", [PCA(1, solver="lanczos"), ProbabilisticPCA(1)])
def test_a_wide_table_opens_on_the_columns_that_vary_most(browser, visit, model):
    X = [[0, 0, *row, 9 * i, -20 * (i % 2)] for i, row in enumerate(random_matrix(6, 56))]
    visit(model.fit, X, first=1)
    assert browser.each("#variables select", "e.value") == ["x59", "x60"]
    assert browser.each(".point", "e.dataset.entry")[3] == "Row 4 is at (27, −20)."
    assert "x1" not in browser.each("#across option")


def test_play_passes_over_steps_with_no_picture(browser, visit):
    visit(PCA(solver="covariance").fit, random_matrix(60, 52), "#step=3")
    assert browser.evaluate("slider.max > 100")
    browser.click("#play")
    browser.wait_until("slider.value !== '3'")
    assert browser.text("#position").endswith("Components")


def test_a_start_that_misses_the_eigenvalue_gets_a_warning(browser, command):
    arguments = ["eigen", "2 1; 1 2", "--method", "power", "--dominant", "--start"]
    colours = []
    for start, verdict in [("1 0", "Answer."), ("1 -1", "Warning.")]:
        command(*arguments, start)
        browser.press("End")
        assert browser.text("#verdict") == verdict
        colours += browser.each("#verdict", "getComputedStyle(e).color")
    assert browser.text("#ending").endswith("the dominant eigenvalue, from a random start, is 3.")
    assert colours[0] != colours[1]


@pytest.mark.parametrize("scroll", [0, 300])
def test_a_tapped_value_is_in_view_and_is_kept(browser, visit, scroll):
    browser.emulate(phone=True)
    A = random_matrix(30, 30)
    visit(svd, A, first=3)
    browser.evaluate(f"scrollTo(0, {scroll})")
    browser.tap("#matrix rect:nth-of-type(425)")
    for number, matrix in enumerate([A, next(steps(svd, A)).matrix]):
        browser.wait_until(f"slider.value === '{number}'")
        value = f"{matrix[14][4]:.6g}".replace("-", "−")
        assert browser.text("#pointed") == f"Entry (15, 5) is {value}."
        [box, controls] = [
            browser.each(name, "e.getBoundingClientRect()")[0] for name in ("#pointed", "#controls")
        ]
        assert 0 <= box["top"] < box["bottom"] <= controls["top"]
        browser.tap("#forward")


def test_the_arrow_keys_work_after_a_click_in_a_table(browser, visit):
    visit(PCA().fit, random_matrix(4, 20))
    browser.click("tr:nth-child(2) td")
    browser.press("Right")
    assert position(browser) == 1
    # Someone who has only a keyboard can still scroll the table.
    browser.evaluate("up.focus()")
    browser.press("Tab", "Right")
    browser.wait_until("document.querySelector('.scrolling').scrollLeft > 0")
    assert position(browser) == 1
