// The matrix as a heat map, with the entries that the step changed outlined and any bulge marked.

const DIGITS = 16; // A float has this many digits. An entry below them all is only rounding error.
const MARGIN = { left: 26, top: 20, edge: 2 };
const NUMBER_ROOM = { width: 30, height: 15 }; // A smaller cell, in pixels, shows no number.
const GRID_ROOM = 6; // A smaller cell has no lines round it.
const LETTER = 0.65; // a digit's width, as a proportion of the font's size

// The hue is the sign. The depth goes mostly by size, so that ordinary numbers differ, and a little
// by its logarithm, so that a small one can be seen to fade and is never taken for zero.
function colour(x, peak) {
  if (Number.isNaN(x)) return "url(#hatching)";
  if (!x) return "var(--paper)";
  const ratio = Math.min(Math.abs(x) / peak, 1);
  const depth = 5 + 13 * clamp(1 + Math.log10(ratio) / DIGITS, 0, 1) + 82 * ratio ** 0.75;
  const hue = x > 0 ? "var(--positive)" : "var(--negative)";
  return `color-mix(in srgb, ${hue} ${depth.toFixed(1)}%, var(--paper))`;
}

// The number of a row or column, from 1. Those of a table are the data's own, though some are cut.
function numberOf({ picture }, kind, index) {
  const own = picture === "matrix" ? {} : { rows: run.rowNumbers, variables: run.columnNumbers };
  return own[kind]?.[index] ?? index + 1;
}

function drawMatrix(svg, matrix) {
  const { rows, columns, entries, whole } = matrix;
  const digits = `${numberOf(matrix, matrix.down, rows - 1)}`.length;
  const left = matrix.down === "variables" ? 104 : Math.max(MARGIN.left, 9 * digits + 6);
  const room = svg.clientWidth - left - MARGIN.edge;
  const height = clamp(Math.min(pictureHeight() / rows, Math.max(room / columns, 16)), 0.5, 72);
  const width = Math.min(room / columns, 120);
  const cell = { width, height, x: (j) => left + j * width, y: (i) => MARGIN.top + i * height };
  clear(svg, cell.y(rows) + MARGIN.edge);
  entries.forEach((_, place) => drawEntry(svg, cell, matrix, place));
  drawIndices(svg, cell, matrix);
  drawOutline(svg, cell, matrix);
  drawColourKeys(matrix);
  const isCut = matrix.picture !== "matrix" && (rows < whole[0] || columns < whole[1]);
  return `It is ${isCut ? `${whole.join(" × ")}, cut down to ` : ""}${rows} × ${columns}.`;
}

function drawEntry(svg, { width, height, x, y }, matrix, place) {
  const [i, j] = [Math.floor(place / matrix.columns), place % matrix.columns];
  const [value, text] = [matrix.at(i, j), minus(matrix.entries[place])];
  const [row, column] = [numberOf(matrix, matrix.down, i), numberOf(matrix, matrix.across, j)];
  const isBulge = matrix.bulge.includes(place);
  const what = `${isBulge ? ", the bulge," : ""} is ${text === "NA" ? "missing" : text}`;
  add(svg, "rect", {
    x: x(j),
    y: y(i),
    width,
    height,
    class: isBulge ? "bulge" : "",
    fill: colour(value, matrix.peak),
    stroke: Math.min(width, height) > GRID_ROOM ? "var(--rule)" : "none",
    "data-place": `entry ${i} ${j}`,
    "data-entry": `Entry (${row}, ${column})${what}.`,
  });
  if (width < NUMBER_ROOM.width || height < NUMBER_ROOM.height) return;
  const font = Math.min(clamp(width / 6.5, 10.5, 16), height - 4);
  const letters = (width - 4) / (font * LETTER); // A longer number is shown on a tap.
  const shorter = Number.isFinite(value) ? [5, 4, 3, 2, 1].map((n) => rounded(value, n)) : [];
  const forms = [text, ...shorter];
  const shown = forms.find(({ length }) => length <= letters) ?? forms.at(-1);
  const style = `font-size: ${font * Math.min(1, letters / shown.length)}px`;
  const kind = isBulge || text === "NA" ? "number inverse" : "number";
  add(svg, "text", { x: x(j + 0.5), y: y(i + 0.5), class: kind, style }, shown);
}

// Rows and columns count from 1, as the sentences do.
function drawIndices(svg, { width, height, x, y }, matrix) {
  const { rows, columns, names, down, across } = matrix;
  const every = roundSpacing(15 / height);
  for (let i = every; i <= rows; i += every) {
    const number = numberOf(matrix, down, i - 1);
    const name = down === "variables" ? shortened(names[0][i - 1], 13) : number;
    add(svg, "text", { x: x(0) - 6, y: y(i - 0.5), class: "end" }, name);
  }
  const apart = roundSpacing((11 * String(columns).length) / width);
  for (let j = apart; j <= columns; j += apart) {
    const number = numberOf(matrix, across, j - 1);
    const name = across && width > 48 ? shortened(names[1][j - 1], Math.floor(width / 8)) : number;
    add(svg, "text", { x: x(j - 0.5), y: y(0) - 10 }, name);
  }
}

function drawOutline(svg, { width, height, x, y }, { columns, active }) {
  let outline = "";
  for (const place of active) {
    const [i, j] = [Math.floor(place / columns), place % columns];
    const edges = [
      [`M${x(j)} ${y(i)}h${width}`, active.has(place - columns)],
      [`M${x(j)} ${y(i + 1)}h${width}`, active.has(place + columns)],
      [`M${x(j)} ${y(i)}v${height}`, j > 0 && active.has(place - 1)],
      [`M${x(j + 1)} ${y(i)}v${height}`, j + 1 < columns && active.has(place + 1)],
    ];
    for (const [edge, shared] of edges) if (!shared) outline += edge;
  }
  add(svg, "path", { class: "outline", d: outline });
}

function drawColourKeys({ peak, active, bulge, entries }) {
  const negative = entries.some((text) => text.startsWith("-")) ? [-1] : [];
  for (const ratio of peak ? [...negative, 0, 1e-8, 0.25, 1] : [0]) {
    addKey(rounded(ratio * peak, 2), { style: `background: ${colour(ratio * peak, peak)}` });
  }
  if (active.size) addKey("changed", { class: "changed" });
  if (bulge.length) addKey("the bulge", { class: "bulge" });
  if (entries.includes("NA")) addKey("missing (NA)", { class: "gap" });
}
