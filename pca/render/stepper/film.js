// The recorded run. Each frame holds only the entries that changed: film.py describes the form.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function places(gaps) {
  let place = 0;
  return gaps.map((gap) => (place += gap));
}

// The matrix at a step, rebuilt from the last frame that started afresh.
function matrixAt(frames, step) {
  let first = step;
  while (!frames[first].shape) first--;
  const [rows, columns] = frames[first].shape;
  const entries = Array(rows * columns).fill("0");
  for (const { changed, values } of frames.slice(first, step + 1)) {
    places(changed).forEach((place, i) => (entries[place] = values[i]));
  }
  return { rows, columns, entries, active: new Set(places(frames[step].active)) };
}

// The first step of each stretch that is all in one stage.
function stageStarts(frames) {
  return [...frames.keys()].filter((step) => frames[step].stage !== frames[step - 1]?.stage);
}
