// What the two pictures share. Text goes in through textContent alone, so it is never markup.

const byId = (id) => document.getElementById(id);
const clamp = (x, low, high) => Math.max(low, Math.min(high, x));

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function clear(svg, height) {
  svg.replaceChildren();
  svg.setAttribute("height", height);
}

// The least of 1, 2, 5, 10, 20, 50, … that is no smaller than x, for the spacing of labels.
function roundSpacing(x) {
  const power = 10 ** Math.floor(Math.log10(Math.max(x, 1)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((spacing) => spacing >= x);
}

function powerOfTen(exponent) {
  return Math.abs(exponent) < 3 ? String(Number(`1e${exponent}`)) : `1e${exponent}`;
}
