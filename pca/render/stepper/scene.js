// What is shown at a step: its words, its picture, and beside that its numbers or the residual.

const PICTURES = {
  matrix: drawMatrix,
  weights: drawMatrix,
  vector: drawVector,
  variances: drawVariances,
  map: drawMap,
};
const VERDICTS = {
  complete: "Answer.",
  doubtful: "Warning.",
  estimate: "Estimate.",
  failed: "No answer.",
  cut: "Cut short.",
};
let pointedAt = null; // The entry, point or bar whose value is read out, from step to step.

function drawScene(step) {
  const [frame, matrix] = [frames[step], matrixAt(step)];
  const within = hasSolverChapter && inSolver(step) ? "Solver: " : "";
  byId("position").textContent = `Step ${step} of ${last} · ${within}${matrix.title}`;
  byId("sentence").textContent = frame.sentence;
  byId("result").hidden = step < last;
  byId("result").className = run.outcome;
  byId("verdict").textContent = step < last ? "" : VERDICTS[run.outcome];
  byId("ending").textContent = step < last ? "" : run.ending;
  drawPicture(matrix, step);
  drawNumbers(matrix, step);
}

function drawPicture(matrix, step) {
  const svg = byId("matrix");
  // A row with a missing value has no place in a cloud.
  const picture = matrix.entries.includes("NA") ? "matrix" : matrix.picture;
  const draw = PICTURES[picture] ?? drawCloud;
  byId("legend").replaceChildren();
  byId("variables").hidden = draw !== drawCloud || variables.length < 3;
  let told = [`Not shown: ${matrix.matrix}, which is too large.`];
  if (inSolver(step)) told.push("Play passes over the steps that have no picture.");
  if (matrix.rows && !matrix.columns) {
    told = ["There is nothing to draw, because the model has no component."];
    clear(svg, 0);
  } else if (matrix.rows || (draw === drawCloud && stageAt(0).across)) {
    told = [`Shown: ${matrix.matrix}.`, draw(svg, matrix, step)].flat();
  } else {
    clear(svg, 0);
  }
  const [sampled, all] = [stageAt(0).names[0].length, stageAt(0).whole[0]];
  if (sampled < all && (draw === drawCloud || matrix.down === "rows")) {
    told.push(`These are ${sampled} of the ${all.toLocaleString("en")} rows, chosen at random.`);
    if (run.filled.flat().length) told.push("Rows with missing values were preferred.");
  }
  byId("matrix-caption").textContent = told.filter(Boolean).join(" ");
  showPointed();
}

function showPointed() {
  const svg = byId("matrix");
  const found = svg.querySelector(`[data-place="${pointedAt}"]`);
  const hint = svg.querySelector("[data-entry]") && "Tap or point at the picture to read a value.";
  svg.querySelector(".pointed")?.classList.remove("pointed");
  found?.classList.add("pointed");
  byId("pointed").textContent = found?.dataset.entry ?? hint ?? "";
}

function drawNumbers(matrix, step) {
  const tables = byId("tables");
  const isTable = !inSolver(step) && Boolean(matrix.across);
  const scrolled = [...tables.querySelectorAll(".scrolling")].map((box) => {
    return { title: box.ariaLabel, top: box.scrollTop, left: box.scrollLeft };
  });
  tables.replaceChildren();
  if (matrix.picture === "filling") drawTable(tables, matrix);
  for (const table of tablesBeside(step)) drawTable(tables, table);
  if (isTable && matrix.picture !== "filling") drawTable(tables, matrix);
  // A table that is still there stays where it was scrolled to, so that one row can be watched.
  for (const box of tables.querySelectorAll(".scrolling")) {
    box.scrollTo(scrolled.find(({ title }) => title === box.ariaLabel) ?? {});
  }
  byId("residual").hidden = isTable || !stages.some(({ residual }) => residual);
  byId("curve-caption").textContent = matrix.residual
    ? `Residual ${frames[step].residual}: ${matrix.residual}.`
    : "The residual, step by step. This step has none.";
  if (!byId("residual").hidden) markCurve(byId("curve"), step);
}

// Says what is under the pointer. A finger is wider than a point, so the nearest one will do.
function readOut({ target, clientX, clientY }) {
  const distance = (point) => {
    const { x, y, width, height } = point.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const near = [...byId("matrix").querySelectorAll(".point")].filter((p) => distance(p) < 24);
  const found = target.dataset.entry ? target : near.sort((p, q) => distance(p) - distance(q))[0];
  if (!found) return;
  pointedAt = found.dataset.place;
  showPointed();
}

function offerVariables() {
  tellingPair().forEach((chosen, axis) => {
    const menu = byId(["across", "up"][axis]);
    for (const name of variables) add(menu, "option", {}, name);
    menu.selectedIndex = Math.min(chosen, variables.length - 1);
  });
}
