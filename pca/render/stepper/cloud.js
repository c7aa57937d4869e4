// Rows as points: a cloud that is centred, gets its axes and is projected; and a map.

const REACH = 2; // the ellipse and the arrows go out this many standard deviations
const COLOURS = 10;
const classes = [...new Set(labels ?? [])].sort(new Intl.Collator("en", { numeric: true }).compare);
const labelColour = (label) => `var(--label-${labels ? classes.indexOf(label) % COLOURS : 0})`;
let lastDrawn = []; // where each point was on the screen, so that it can glide from there

// The two variables to show at first are those that vary most. Standardised variables all vary
// alike, so then they are the one that weighs most in PC1, and the one that weighs most in PC2.
// If values were filled in, at least one of the two has some.
function tellingPair() {
  if (variables.length < 3) return [0, 1];
  const V = stages.some(({ chapter }) => chapter === "standardise") && latest("axes");
  const size = (i, j) => (V ? Math.abs(V.at(Math.min(i, V.rows - 1), j)) : 0);
  const ranked = (i) => run.bySpread.toSorted((j, k) => size(i, k) - size(i, j));
  const [first] = ranked(0);
  const others = ranked(1).filter((j) => j !== first);
  const filled = new Set(run.filled.flat());
  return [first, others.find((j) => filled.has(first) || filled.has(j)) ?? others[0]];
}

function drawCloud(svg, matrix, step) {
  const { picture } = matrix;
  const projecting = picture === "projection";
  const hasTwo = variables.length > 1;
  const [a, b] = ["across", "up"].map((id) => byId(id).selectedIndex);
  const pair = (M, i) => [M.at(i, a), hasTwo ? M.at(i, b) : 0];
  const data = picture === "filling" ? "filling" : "cloud";
  const [Z, C, V] = [data, "ellipse", "axes"].map((kind) => latest(kind, step));
  const points = upTo(Z?.rows ?? 0).map((i) => pair(Z, i));
  const [xx, xy] = C?.rows ? pair(C, a) : [];
  const outline = C?.rows ? ellipse(xx, xy, hasTwo ? C.at(b, b) : 0, REACH) : [];
  const variances = latest("variances") ?? { at: () => xx ?? 1 };
  const arrows = upTo(Math.min(V?.rows ?? 0, projecting ? 1 : 2)).map((i) =>
    pair(V, i).map((weight) => REACH * Math.sqrt(variances.at(i, 0)) * weight),
  );

  const axes = hasTwo ? [variables[a], variables[b]] : variables;
  const plane = drawPlane(svg, [...points, ...outline, ...arrows], axes);
  if (outline.length && !projecting) plane.line(outline, "ellipse");
  arrows.forEach((_, i) => plane.through(pair(V, i), projecting ? "axis" : "guide"));
  const feet = [];
  if (projecting) {
    points.forEach((point, i) => {
      const foot = pair(V, 0).map((weight) => matrix.at(i, 0) * weight);
      plane.line([point, foot], "drop");
      feet.push(foot);
    });
  }
  if (Z) drawPoints(plane, points, Z, hasTwo ? [a, b] : [0]);
  arrows.forEach((tip, i) => plane.arrow(tip, `PC${i + 1}`, "component"));
  for (const foot of feet) plane.line([foot, foot], feet.length > 30 ? "foot" : "foot large");
  if (feet.length) addKey("its place on PC1", { class: "round foot" });
  if (picture === "means") drawMiddle(plane, pair(matrix, 0));
  if (matrix.chapter === "centre" && latest("means")) drawMiddle(plane, [0, 0]);
  const told = {
    ellipse: outline.length ? "The ellipse is its shape, two standard deviations out." : "",
    axes: "Each arrow is two standard deviations long.",
    projection: "A line takes each point to its place on PC1.",
  }[picture];
  const flattened = V && variables.length > 2;
  return [told, flattened ? "Seen in only two of the variables, lengths and angles change." : ""];
}

function drawMap(svg, matrix) {
  const shown = matrix.columns > 1 ? [0, 1] : [0];
  const points = upTo(matrix.rows).map((i) => [matrix.at(i, 0), matrix.at(i, 1)]);
  const names = shown.map((j) => `${matrix.across ? "" : "dimension "}${matrix.names[1][j]}`);
  const height = matrix.columns > 1 ? pictureHeight() : 160;
  drawPoints(drawPlane(svg, points, names, height), points, matrix, shown);
}

function drawMiddle({ x, y, inside }, [a, b]) {
  add(inside, "path", { class: "middle", d: `M${x(a) - 9} ${y(b)}h18m-9 -9v18` });
  addKey("the middle", { class: "middle" });
}

function drawPoints({ x, y, inside }, points, matrix, shown) {
  const r = points.length > 200 ? 2.75 : points.length > 30 ? 3.75 : 6;
  const glides = !isHurried() && !matchMedia("(prefers-reduced-motion)").matches;
  lastDrawn = points.map(([a, b], i) => {
    const [cx, cy, from] = [x(a), y(b), lastDrawn[i]];
    const text = (j) => minus(matrix.entries[i * matrix.columns + j]);
    const where = shown.map((j) => text(j) + (isFilled(matrix, i, j) ? " filled in" : ""));
    const name = matrix.names[0][i].replace(/^\d+$/, "Row $&");
    const entry = `${name}${labels ? ` (${labels[i]})` : ""} is at (${where.join(", ")}).`;
    const fill = labelColour(labels?.[i]);
    const kind = run.filled[i].length ? "point hollow" : "point";
    const about = { "data-place": `point ${i}`, "data-entry": entry };
    const point = add(inside, "circle", { cx, cy, r, fill, color: fill, class: kind, ...about });
    if (from && glides) {
      const translate = [`${from[0] - cx}px ${from[1] - cy}px`, "0 0"];
      point.animate({ translate }, { duration: 450, easing: "ease-in-out" });
    }
    return [cx, cy];
  });
  for (const label of classes.slice(0, COLOURS)) {
    addKey(shortened(label, 30), { class: "round", style: `background: ${labelColour(label)}` });
  }
  if (classes.length > COLOURS) {
    add(byId("legend"), "span", {}, `and ${classes.length - COLOURS} more, whose colours repeat`);
  }
  if (run.filled.flat().length) addKey("a row with a filled value", { class: "round hollow" });
}
