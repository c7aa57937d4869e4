// Which step is shown, and the ways to choose another: buttons, slider, keys, curve and address.

const { frames, stages, ending } = await unpack(byId("run").textContent);
const last = frames.length - 1;
const starts = stageStarts(frames);
let curve = drawCurve(byId("curve"), frames);
let step = 0;
let timer = null; // set while playing

function show(wanted) {
  step = clamp(wanted, 0, last);
  const frame = frames[step];
  const stage = stages[frame.stage];
  const matrix = matrixAt(frames, step);
  const top = Math.ceil(Math.log10(stage.peak || 1));
  byId("slider").value = step;
  byId("position").textContent = `Step ${step} of ${last} · ${stage.title}`;
  byId("sentence").textContent = frame.sentence;
  byId("ending").textContent = step === last ? ending : "";
  byId("matrix-caption").textContent =
    `Shown: ${stage.matrix}, ${matrix.rows} × ${matrix.columns}. Colour is an entry's size.`;
  byId("curve-caption").textContent = stage.residual
    ? `Residual ${frame.residual}: ${stage.residual}.`
    : "The residual, step by step. This step has none.";
  byId("pointed").textContent = "";
  drawMatrix(byId("matrix"), matrix, top);
  drawLegend(byId("legend"), top);
  curve.mark(step);
}

// Browsers limit how often the address may change, so it is written only when a move has ended.
function remember() {
  history.replaceState(null, "", `#step=${step}`);
}

function goTo(wanted) {
  pause();
  show(wanted);
  remember();
}

function followAddress() {
  goTo(Number(/^#step=(\d+)/.exec(location.hash)?.[1] ?? 0));
}

function play() {
  if (step === last) show(0);
  clearInterval(timer);
  const advance = () => (step + 1 < last ? show(step + 1) : goTo(last));
  timer = setInterval(advance, 1000 / byId("speed").value);
  byId("play").textContent = "Pause";
  byId("story").ariaLive = "off"; // a screen reader could not keep up
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
  byId("story").ariaLive = "polite";
}

function playOrPause() {
  if (timer) goTo(step);
  else play();
}

// The step that a key asks for, if any.
function stepFor({ key, shiftKey, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return undefined; // these belong to the browser
  return {
    ArrowLeft: shiftKey ? (starts.findLast((start) => start < step) ?? 0) : step - 1,
    ArrowRight: shiftKey ? (starts.find((start) => start > step) ?? last) : step + 1,
    Home: 0,
    End: last,
  }[key];
}

addEventListener("keydown", (event) => {
  const wanted = stepFor(event);
  if (wanted !== undefined) {
    event.preventDefault(); // or a slider that has the focus would move a second time
    pause();
    show(wanted);
  } else if (event.key === " " && !event.target.matches("select")) {
    event.preventDefault();
    event.target.blur(); // or a button that has the focus would be pressed as well
    playOrPause();
  }
});
addEventListener("keyup", (event) => stepFor(event) !== undefined && remember());
addEventListener("hashchange", followAddress);
addEventListener("resize", () => {
  curve = drawCurve(byId("curve"), frames);
  show(step);
});

byId("back").onclick = () => goTo(step - 1);
byId("forward").onclick = () => goTo(step + 1);
byId("play").onclick = playOrPause;
byId("speed").onchange = () => timer && play();
byId("slider").oninput = (event) => {
  pause();
  show(event.target.valueAsNumber);
};
byId("slider").onchange = remember;
byId("curve").onclick = (event) => {
  goTo(curve.stepAt(event.clientX - byId("curve").getBoundingClientRect().left));
};
byId("matrix").onpointermove = (event) => {
  byId("pointed").textContent = event.target.dataset.entry ?? "";
};

byId("slider").max = last;
byId("speed").value = last > 200 ? 15 : 1;
followAddress();
