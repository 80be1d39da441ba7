// The player's Save buttons. They need no kernel.

function downloadText(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function downloadSvg(name, svg) {
  const copy = svg.cloneNode(true);
  for (const disk of copy.querySelectorAll(".he-faded")) disk.setAttribute("opacity", 0.3);
  const { x, y, width, height } = svg.viewBox.baseVal;
  copy.prepend(svgElement("rect", { x, y, width, height, fill: "#fff" }));
  const legal = new XMLSerializer().serializeToString(copy).replace(/[\0-\b\v\f\x0e-\x1f]/g, " ");
  downloadText(name, "image/svg+xml", legal);
}

// A script cannot read its own file, but each function knows its own text. So this list names
// all that the player needs; a browser test opens the saved page to see that none is missing.
function downloadPlayer(name, data) {
  const parts = [
    h,
    fill,
    button,
    setUsable,
    reducedMotion,
    onKeys,
    BoardView,
    transport,
    zoomToFit,
    fillScreen,
    screenButton,
    growWithPage,
    svgElement,
    setAttributes,
    TreeLayout,
    TreePanel,
    PlayerRun,
    fillWithCode,
    Predictor,
    playerPanel,
    scrollWithin,
    variableSpans,
    longestRow,
    CodePanel,
    VariablesPanel,
    StackPanel,
    setText,
    latestRows,
    rowLength,
    WholePanel,
    picturePanel,
    DataPanel,
    PagesPanel,
    SketchPanel,
    BoardPanel,
    lineCounts,
    PrintedPanel,
    downloadText,
    downloadSvg,
    downloadPlayer,
    showPlayer,
  ];
  const readable = [...document.styleSheets].filter(
    (sheet) => !sheet.href || sheet.href.startsWith(location.origin),
  );
  const rules = readable.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const page = h(
    "html",
    { lang: data.language },
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", {}, data.labels[0].full),
    h("style", {}, [...new Set(rules.filter((rule) => /\.he\b/.test(rule)))].join("\n")),
    h("main", { style: "max-width:980px;margin:2em auto" }, h("div", { class: "he he-player" })),
    h(
      "script",
      {},
      `"use strict";${parts.join("\n")}\nshowPlayer(document.querySelector(".he"), ${json}, { memory: {} });`,
    ),
  );
  downloadText(name, "text/html", `<!doctype html>${page.outerHTML}`);
}
