// Numbers as bars, one under another, each with its name and its value.

function drawBars(svg, bars, low, high) {
  const pitch = clamp(pictureHeight() / bars.length, 14, 44);
  const longest = Math.max(12, ...bars.map(({ text }) => text.length));
  const [left, right] = [44, svg.clientWidth - 7.5 * longest - 8];
  const x = (value) => left + (right - left) * ((value - low) / (high - low));
  clear(svg, pitch * bars.length + 4);
  bars.forEach(({ name, value, text }, i) => {
    const y = (i + 0.5) * pitch;
    add(svg, "text", { x: left - 8, y, class: "end" }, name);
    add(svg, "rect", {
      x: x(Math.min(value, 0)),
      y: y - 0.36 * pitch,
      width: Math.abs(x(value) - x(0)),
      height: 0.72 * pitch,
      class: value < 0 ? "bar negative" : "bar",
      "data-place": `bar ${i}`,
      "data-entry": `${name} is ${text}.`,
    });
    add(svg, "text", { x: svg.clientWidth, y, class: "end value" }, text);
  });
  add(svg, "path", { class: "axis", d: `M${x(0)} 0v${pitch * bars.length}` });
}

function drawVariances(svg, { rows, at, names }) {
  const bars = upTo(rows).map((i) => {
    const text = `${rounded(at(i, 0), 4)} (${(100 * at(i, 1)).toFixed(1)}%)`;
    return { name: names[0][i], value: at(i, 1), text };
  });
  drawBars(svg, bars, 0, at(0, 1));
}
