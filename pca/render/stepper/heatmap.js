// The matrix as a heat map of magnitudes, with the entries that the step changed outlined.

const DECADES = 16; // a float's digits: anything smaller beside the largest entry is rounding error
// From pale to dark, changing fastest at the dark end, where most entries are.
const RAMP = [
  [254, 249, 214], [238, 245, 190], [212, 237, 182], [178, 223, 184], [138, 208, 190],
  [96, 190, 200], [66, 156, 206], [50, 92, 176], [28, 12, 72],
];
const MARGIN = { left: 30, top: 20, edge: 2 };
const NUMBER_ROOM = { width: 56, height: 18 }; // the least cell, in pixels, that shows its number
const GRID_ROOM = 6; // and the least that has lines round it

// Where a size stands on a log scale that ends at 10^top: from 0 to 1.
function level(size, top) {
  return clamp(1 + (Math.log10(size) - top) / DECADES, 0, 1);
}

function colour(height) {
  const along = height * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  const mix = (from, i) => Math.round(from + (along - stop) * (RAMP[stop + 1][i] - from));
  return `rgb(${RAMP[stop].map(mix)})`;
}

function drawMatrix(svg, matrix, top) {
  const { rows, columns, entries } = matrix;
  const room = svg.clientWidth - MARGIN.left - MARGIN.edge;
  const tallest = clamp(innerHeight - 330, 380, 640);
  const height = clamp(Math.min(tallest / rows, Math.max(room / columns, 16)), 1, 64);
  const width = Math.min(room / columns, rows === columns && columns > 10 ? height : 96);
  const cell = {
    width,
    height,
    x: (j) => MARGIN.left + j * width,
    y: (i) => MARGIN.top + i * height,
  };
  clear(svg, cell.y(rows) + MARGIN.edge);
  entries.forEach((text, place) => {
    drawEntry(svg, cell, Math.floor(place / columns), place % columns, text, top);
  });
  drawIndices(svg, cell, matrix);
  drawOutline(svg, cell, matrix);
}

function drawEntry(svg, { width, height, x, y }, i, j, text, top) {
  const size = Math.abs(Number(text));
  const shade = size ? level(size, top) : 0;
  const shown = text.replace(/^-/, "−");
  add(svg, "rect", {
    x: x(j),
    y: y(i),
    width,
    height,
    fill: size ? colour(shade) : "white",
    stroke: Math.min(width, height) > GRID_ROOM ? "var(--rule)" : "none",
    "data-entry": `Entry (${i + 1}, ${j + 1}) is ${shown}.`,
  });
  if (width >= NUMBER_ROOM.width && height >= NUMBER_ROOM.height) {
    const number = add(svg, "text", { x: x(j + 0.5), y: y(i + 0.5), class: "number" }, shown);
    number.classList.toggle("on-dark", shade > 0.79);
    number.style.fontSize = `${Math.min(15, height - 5, (1.6 * (width - 6)) / shown.length)}px`;
  }
}

// Rows and columns count from 1, as the sentences do.
function drawIndices(svg, { width, height, x, y }, { rows, columns }) {
  const down = roundSpacing(15 / height);
  for (let i = down; i <= rows; i += down) {
    add(svg, "text", { x: x(0) - 6, y: y(i - 0.5), class: "end" }, i);
  }
  const across = roundSpacing((11 * String(columns).length) / width);
  for (let j = across; j <= columns; j += across) {
    add(svg, "text", { x: x(j - 0.5), y: y(0) - 10 }, j);
  }
}

// A bold line goes round the active entries, and a fine one between them.
function drawOutline(svg, { width, height, x, y }, { columns, active }) {
  const paths = { outline: "", inside: "" };
  for (const place of active) {
    const [i, j] = [Math.floor(place / columns), place % columns];
    const edges = [
      [`M${x(j)} ${y(i)}h${width}`, active.has(place - columns)],
      [`M${x(j)} ${y(i + 1)}h${width}`, active.has(place + columns)],
      [`M${x(j)} ${y(i)}v${height}`, j > 0 && active.has(place - 1)],
      [`M${x(j + 1)} ${y(i)}v${height}`, j + 1 < columns && active.has(place + 1)],
    ];
    for (const [edge, shared] of edges) paths[shared ? "inside" : "outline"] += edge;
  }
  if (Math.min(width, height) > GRID_ROOM) add(svg, "path", { class: "inside", d: paths.inside });
  add(svg, "path", { class: "outline", d: paths.outline });
}

function drawLegend(svg, top) {
  clear(svg, 38);
  const swatch = { y: 4, width: 20, height: 14 };
  const left = MARGIN.left + 48;
  const width = Math.min(svg.clientWidth - left - 84, 320);
  add(svg, "rect", { ...swatch, x: MARGIN.left, class: "rule" });
  add(svg, "text", { x: MARGIN.left + 10, y: 29 }, "0");
  const ramp = add(svg, "linearGradient", { id: "ramp" });
  RAMP.forEach((stop, i) => {
    add(ramp, "stop", { offset: i / (RAMP.length - 1), "stop-color": `rgb(${stop})` });
  });
  add(svg, "rect", { ...swatch, x: left, width, fill: "url(#ramp)" });
  for (let decade = 0; decade <= DECADES; decade += width > 240 ? 4 : 8) {
    const label = (decade ? "" : "≤ ") + powerOfTen(top - DECADES + decade);
    add(svg, "text", { x: left + (width * decade) / DECADES, y: 29 }, label);
  }
  add(svg, "rect", { ...swatch, x: left + width + 44, class: "outline" });
  add(svg, "text", { x: left + width + 54, y: 29 }, "changed");
}
