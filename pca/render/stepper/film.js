// The recorded run. Each frame holds only the entries that changed: frames.py describes the form.
// The frames after the last step are tables. `run.beside` has the step at which each is shown.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const run = await unpack(document.getElementById("run").textContent);
const { fields, stages, last, labels } = run;
const frames = fields.stage.map((_, i) =>
  Object.fromEntries(Object.keys(fields).map((name) => [name, fields[name][i] ?? undefined])),
);
const stepNumbers = [...Array(last + 1).keys()];
const variables = stages.find((s) => s.across === "variables" && s.whole[1])?.names[1] ?? [];
const stageAt = (step) => stages[frames[step].stage];
const tablesBeside = (step) =>
  run.beside.flatMap((at, i) => (at === step ? [matrixAt(last + 1 + i)] : []));

// Whether a step has a matrix. One that is too large to draw is recorded with no rows.
let rowsNow = 0;
const hasMatrix = frames.map(({ shape }) => (rowsNow = shape?.[0] ?? rowsNow) > 0);

// Whether an entry is an estimate that stands in for a missing value of the data.
const isFilled = (matrix, i, j) =>
  matrix.down === "rows" &&
  matrix.across === "variables" &&
  run.filled[i].includes(j) &&
  !Number.isNaN(matrix.at(i, j));

function places(differences = []) {
  let place = 0;
  return differences.map((difference) => (place += difference));
}

// The matrix at a step, rebuilt from the last frame that started afresh. Its entries are text.
function matrixAt(step) {
  let first = step;
  while (!frames[first].shape) first--;
  const [rows, columns] = frames[first].shape;
  const entries = Array(rows * columns).fill("0");
  for (const { changed, values } of frames.slice(first, step + 1)) {
    const texts = values.split(" ");
    places(changed).forEach((place, i) => (entries[place] = texts[i]));
  }
  const at = (i, j) => (j < columns ? Number(entries[i * columns + j]) : 0);
  const { active, bulge = [] } = frames[step];
  return { ...stageAt(step), rows, columns, entries, at, bulge, active: new Set(places(active)) };
}

// The matrix of the latest step, up to this one, that has such a picture. There may be none.
function latest(picture, step = last) {
  const found = stepNumbers.findLast((s) => s <= step && stageAt(s).picture === picture);
  return found === undefined ? undefined : matrixAt(found);
}

// The first step of each stretch in which something stays the same.
function startsOf(something) {
  return stepNumbers.filter((step) => !step || something(step) !== something(step - 1));
}

const stageStarts = startsOf((step) => frames[step].stage);

// A fit is in chapters. In a PCA the solver's moves are one of them. Any other run is in stages.
const isStory = stages.some(({ chapter }) => chapter !== "input" && chapter !== "solver");
const inSolver = (step) => stageAt(step).chapter === "solver";
const hasSolverChapter = stages.some(({ chapter }) => chapter === "covariance");
const chapterAt = (step) => (hasSolverChapter && inSolver(step) ? "Solver" : stageAt(step).title);
