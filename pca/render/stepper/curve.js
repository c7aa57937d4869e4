// The residual at each step, on a log scale. Each stage measures something of its own, so the
// curve breaks between stages.

const PLOT = { left: 58, right: 18, top: 8, bottom: 264, height: 304 };
const MOST_POWERS_OF_TEN = 20; // A fall to 1e-60 in one step would flatten the rest of the curve.

let curve = null; // This is the curve as it was last drawn.

function markCurve(svg, step) {
  if (curve?.width !== svg.clientWidth) curve = drawCurve(svg, Math.max(last, 1));
  curve.mark(step);
}

// Draws the curve, and returns what is needed to mark a step on it and to find one.
function drawCurve(svg, last) {
  const right = svg.clientWidth - PLOT.right;
  const residuals = stepNumbers.map((s) => Number(frames[s].residual?.replace("inf", "Infinity")));
  const logs = residuals.map(Math.abs).map(Math.log10);
  const { low, high } = decades(logs.filter(Number.isFinite));
  const x = (step) => PLOT.left + ((right - PLOT.left) * clamp(step, 0, last)) / last;
  const y = (log) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (clamp(log, low, high) - low)) / (high - low);

  clear(svg, PLOT.height);
  drawAxes(svg, { x, y, low, high, last });
  for (const [stage, start] of stageStarts.entries()) {
    if (Number.isNaN(logs[start])) continue; // This stage has no residual.
    const stretch = logs.slice(start, stageStarts[stage + 1]);
    const kept = extremes(stretch, Math.ceil(last / (svg.clientWidth || 1)));
    const points = kept.map((i) => `${x(start + i)} ${y(stretch[i])}`);
    add(svg, "path", { class: "divider", d: `M${x(start - 0.5)} ${PLOT.top}V${PLOT.bottom}` });
    add(svg, "path", { class: "trace", d: `M${points.join("L")}` });
    if (last <= 60 || points.length === 1) {
      add(svg, "path", { class: "dots", d: points.map((point) => `M${point}h0`).join("") });
    }
  }

  const now = add(svg, "g", { id: "now" });
  add(now, "line", { y1: PLOT.top, y2: PLOT.bottom });
  const dot = add(now, "circle", {});
  return {
    width: svg.clientWidth,
    mark(step) {
      now.setAttribute("transform", `translate(${x(step)})`);
      dot.setAttribute("r", Number.isNaN(logs[step]) ? 0 : 5);
      dot.setAttribute("cy", y(logs[step]) || PLOT.top);
    },
    stepAt: (offset) => Math.round((last * (offset - PLOT.left)) / (right - PLOT.left)),
  };
}

// Where each group of values is least and greatest. With a group to a pixel the curve looks the
// same, and a residual that swings 100,000 times does not stall the browser.
function extremes(values, groupSize) {
  const kept = new Set();
  for (let start = 0; start < values.length; start += groupSize) {
    const group = values.slice(start, start + groupSize);
    kept.add(start + group.indexOf(Math.min(...group)));
    kept.add(start + group.indexOf(Math.max(...group)));
  }
  return [...kept].sort((a, b) => a - b);
}

// The powers of ten at the ends of the axis. The lower is clear of every residual that fits.
function decades(logs) {
  const high = logs.length ? Math.ceil(logs.reduce((a, b) => Math.max(a, b))) : 0;
  const least = logs.reduce((a, b) => Math.min(a, b), high);
  return { high, low: Math.max(Math.ceil(least) - 1, high - MOST_POWERS_OF_TEN) };
}

function drawAxes(svg, { x, y, low, high, last }) {
  const spacing = roundSpacing((high - low) / 10);
  const exponents = [low];
  for (let exponent = high; exponent >= low + spacing; exponent -= spacing) {
    exponents.push(exponent);
  }
  for (const exponent of exponents) {
    const label = (exponent === low ? "≤ " : "") + powerOfTen(exponent);
    add(svg, "path", { class: "rule", d: `M${x(0)} ${y(exponent)}H${x(last)}` });
    add(svg, "text", { x: x(0) - 8, y: y(exponent), class: "end" }, label);
  }
  for (let step = 0; step <= last; step += roundSpacing(last / 6)) {
    add(svg, "text", { x: x(step), y: PLOT.bottom + 15 }, step);
  }
  add(svg, "text", { x: x(last / 2), y: PLOT.bottom + 32 }, "step");
}
