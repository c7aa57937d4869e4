// Which step is shown, and the ways to choose another: buttons, slider, keys, curve and address.

const READING_TIME = 4000; // Play spends this many milliseconds on a step outside the solver.
const ADDRESS_TIME = 400; // Browsers limit how often the address may change.
const MOST_CHAPTERS = 12; // More buttons than this would be no help.
const chapterStarts = startsOf(chapterAt);
let step = 0;
let timer = null; // The timer is set only during play.
let addressTimer = null;
let tabbedTo = null; // A table that is reached with the Tab key keeps the arrow keys, to scroll.

const isHurried = () => timer !== null && inSolver(step) && byId("speed").value > 1;
const nextAfter = (starts) => starts.find((start) => start > step) ?? last;

function show(wanted) {
  step = clamp(wanted, 0, last);
  byId("slider").value = step;
  byId("skip").hidden = !(isStory && inSolver(step) && !inSolver(last));
  const chapter = chapterStarts.findLastIndex((start) => start <= step);
  [...byId("chapters").children].forEach((button, i) => {
    button.ariaCurrent = i === chapter ? "step" : null;
    if (i === chapter) byId("chapters").scrollLeft = button.offsetLeft - 120;
  });
  drawScene(step);
  addressTimer ??= setTimeout(remember, ADDRESS_TIME);
}

function remember() {
  clearTimeout(addressTimer);
  addressTimer = null;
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
  byId("play").textContent = "Pause";
  byId("story").ariaLive = "off"; // A screen reader could not keep up.
  advanceAfter(0);
}

function advanceAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    let next = step + 1;
    while (next < last && inSolver(next) && !hasMatrix[next]) next++; // There is nothing to see.
    if (next >= last) return goTo(last);
    const began = performance.now();
    show(next);
    const stay = inSolver(step) ? 1000 / byId("speed").value : READING_TIME;
    advanceAfter(stay - (performance.now() - began));
  }, wait);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
  byId("story").ariaLive = "polite";
}

function playOrPause() {
  if (timer) goTo(step);
  else play();
}

// The step that a key asks for, if any.
function stepFor({ key, target, shiftKey, altKey, ctrlKey, metaKey }) {
  // These belong to the browser.
  if (altKey || ctrlKey || metaKey || target === tabbedTo) return undefined;
  const starts = isStory ? chapterStarts : stageStarts;
  return {
    ArrowLeft: shiftKey ? (starts.findLast((start) => start < step) ?? 0) : step - 1,
    ArrowRight: shiftKey ? nextAfter(starts) : step + 1,
    Home: 0,
    End: last,
  }[key];
}

addEventListener("keydown", (event) => {
  const wanted = stepFor(event);
  if (wanted !== undefined) {
    event.preventDefault(); // Otherwise a slider that has the focus would move a second time.
    pause();
    show(wanted);
  } else if (event.key === " " && !event.target.matches("button, select")) {
    event.preventDefault();
    playOrPause();
  }
});
addEventListener("keyup", (event) => stepFor(event) !== undefined && remember());
addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target.matches(".scrolling")) tabbedTo = target;
});
addEventListener("pointerdown", () => (tabbedTo = null));
addEventListener("hashchange", followAddress);
// A phone's height changes whenever it is scrolled, so only a new width is drawn for.
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) drawScene(step);
  drawnWidth = innerWidth;
});

byId("back").onclick = () => goTo(step - 1);
byId("forward").onclick = () => goTo(step + 1);
byId("skip").onclick = () => goTo(nextAfter(startsOf(inSolver)));
byId("play").onclick = playOrPause;
byId("slider").oninput = (event) => {
  pause();
  show(event.target.valueAsNumber);
};
byId("slider").onchange = remember;
byId("variables").onchange = () => drawScene(step);
byId("curve").onclick = (event) => {
  goTo(curve.stepAt(event.clientX - byId("curve").getBoundingClientRect().left));
};
byId("matrix").onpointermove = byId("matrix").onpointerdown = readOut;

for (const start of chapterStarts.length <= MOST_CHAPTERS ? chapterStarts : []) {
  add(byId("chapters"), "button", {}, chapterAt(start)).onclick = () => goTo(start);
}
offerVariables();
byId("slider").max = last;
byId("speed").value = last > 200 ? 15 : isStory && last > 30 ? 4 : 1;
followAddress();
