"""Running EM to convergence, with extrapolation (SQUAREM: Varadhan and Roland, 2008).

Near a maximum, each step of EM is about a fixed fraction of the last. Two steps reveal that
fraction, and so where the path will end. An extrapolation to that point is kept only if it raises
the likelihood, so the likelihood still never falls.

It stops when a whole round, of two steps and an extrapolation, gains at most `tol` for each row.
Like any EM, it finds a local maximum. It is slowest when few rows have more than k observed
entries.
"""

from collections.abc import Callable, Iterator
from math import exp, hypot, isfinite, log

from linalg import ConvergenceError, Floats, Matrix, Narration, Step, Steps
from linalg.core.messages import Advice, Message, Option

from ...algorithms.probabilistic_em import Sums
from ...algorithms.probabilistic_pca import Parameters
from ...render.english import counted
from .em import EM, weight_matrix

GROWTH = 4.0  # The limit on extrapolation grows by this factor on success, or else shrinks.

# A fit is the final parameters, and the log-likelihood after each step.
Fit = tuple[Parameters, list[float]]


class EMStep(Step):
    """A step whose matrix is W, and whose residual is the gain for each row.

    If values are missing, `filled()` gives the data as the model fills it in after this step.
    """

    parameters: Parameters
    filled: Callable[[], Matrix] | None = None


def run_em(em: EM, start: Parameters, tol: float, max_iter: int, unit: float) -> Steps[Fit]:
    """Run EM from `start`. An extrapolation counts as a step. The rows are the data/`unit`."""
    state = em.expect(start)
    history = [state.log_likelihood]
    for count, (kind, after) in enumerate(_ascent(em, state, tol * em.n_rows), 1):
        if count > max_iter:
            raise ConvergenceError(
                Message(
                    f"EM did not converge in {counted(max_iter, 'step')}: use fewer components",
                    Advice(", or raise ", Option("max_iter"), " or ", Option("tol")),
                ),
                (state.model, history),
            )
        yield _narrate(em, kind, state, after, unit)
        state = after
        history.append(state.log_likelihood)
    return state.model, history[1:] or history


def _ascent(em: EM, state: Sums, tol: float) -> Iterator[tuple[str, Sums]]:
    """Each state that improves on the last, and the kind of move that led to it."""
    reach = GROWTH
    while True:
        first, path = state, [state.model]
        for _ in range(2):
            after = em.expect(em.maximize(state))
            if not em.gain(state, after) > 0:  # Nothing is left but rounding error.
                break
            state = after
            path.append(state.model)
            yield "em", state
        k = len(state.model.weights)
        if 0 < k == len(first.model.weights):
            path += [state.model] * (3 - len(path))
            guess, length = _extrapolated(path, reach, em)
            # Extrapolation magnifies errors in the directions that settle quickly. A step of EM
            # removes those errors again.
            landed = em.expect(em.maximize(em.expect(em.safeguarded(guess, state.model))))
            if em.gain(state, landed) > 0:
                state, reach = landed, max(reach, GROWTH * length)
                yield "extrapolation", state
            else:
                reach = max(1.0, length / GROWTH)
        if em.gain(first, state) <= tol:
            return


def _extrapolated(path: list[Parameters], reach: float, em: EM) -> tuple[Parameters, float]:
    """Where three successive points are heading, and how far that is: t = 1 gives the third."""
    a, b, c = (_flattened(parameters, em.deviations) for parameters in path)
    step = [y - x for x, y in zip(a, b)]
    bend = [z - y - r for y, z, r in zip(b, c, step)]
    t = max(1.0, min(reach, hypot(*step) / hypot(*bend))) if any(bend) else 1.0
    *entries, log_noise = (x + 2 * t * r + t * t * v for x, r, v in zip(a, step, bend))
    d = len(em.deviations)
    *weights, mean = (
        [x * s for x, s in zip(entries[i : i + d], em.deviations)]
        for i in range(0, len(entries), d)
    )
    noise = exp(min(log_noise, log(max(em.deviations))))
    return Parameters(weights, mean, max(noise, em.least_noise)), t


def _flattened(parameters: Parameters, deviations: Floats) -> list[float]:
    """The parameters as one list, in which no column's units outweigh another's."""
    weights, mean, noise = parameters
    return [x / s for vector in (*weights, mean) for x, s in zip(vector, deviations)] + [log(noise)]


def _narrate(em: EM, kind: str, before: Sums, after: Sums, unit: float) -> Narration:
    parameters, gain = after.model, em.gain(before, after) / em.n_rows
    weights, mean, noise = parameters
    move = (
        "Infer each z, and refit the model" if kind == "em" else "Extrapolate along the path of EM"
    )
    outcome = (
        f"the fit gains {gain:.3g} per row" if isfinite(gain) else f"k falls to {len(weights)}"
    )
    sentence = f"{move}: {outcome}, and σ is {unit * noise:.6g}."
    everything = [(range(len(mean)), range(len(weights)))]
    step = EMStep(
        "maximise", kind, sentence, lambda: weight_matrix(parameters, unit), everything, gain
    )
    step.parameters = parameters
    yield step
