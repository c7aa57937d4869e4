// A matrix as a table of numbers with headings: a step of a fit, or a part of the answer.

function drawTable(parent, matrix) {
  const { rows, columns, entries, names, whole, down, across } = matrix;
  const title = matrix.matrix[0].toUpperCase() + matrix.matrix.slice(1);
  if (!rows) return add(parent, "p", { class: "aside" }, `${title} is too large to show.`);
  if (!columns) return;
  const onlyFilled = matrix.picture === "filling";
  const shown = upTo(rows).filter((i) => !onlyFilled || run.filled[i].length);
  const part = (kind, count, all, noun) => {
    const some = `${count} of ${all.toLocaleString("en")}`;
    if (kind === "variables") return `the ${some} variables that vary most`;
    if (kind !== "rows") return `the first ${some} ${noun}`;
    return onlyFilled ? "rows that had missing values" : `${some} rows`;
  };
  const kept = [
    shown.length < whole[0] && part(down, shown.length, whole[0], "rows"),
    names[1].length < whole[1] && part(across, columns, whole[1], "columns"),
  ].filter(Boolean);
  add(parent, "p", { class: "aside" }, kept.length ? `${title}: ${kept.join(", and ")}` : title);
  const box = add(parent, "div", { class: "scrolling", tabindex: 0, "aria-label": title });
  const table = add(box, "table");
  const head = add(table, "tr");
  for (const name of ["", ...names[1].slice(0, columns)]) add(head, "th", { scope: "col" }, name);
  // Weights and covariances can be compared with one another, so they are coloured.
  const coloured = across === "variables" && ["components", "variables"].includes(down);
  for (const i of shown) {
    const row = add(table, "tr");
    add(row, "th", { scope: "row" }, names[0][i]);
    for (const j of upTo(columns)) {
      const text = entries[i * columns + j];
      const cell = add(row, "td", text === "NA" ? { class: "gap" } : {}, minus(text));
      if (isFilled(matrix, i, j)) Object.assign(cell, { className: "filled", title: "filled in" });
      if (coloured) cell.style.background = colour(matrix.at(i, j), matrix.peak);
    }
  }
}
