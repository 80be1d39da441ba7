/* exported fitSlide, fitView */
// Lay out a slide: the size of its text, the text above or beside the view, and the view's zoom.

const TEXT_SIZES = [48, 44, 40, 36, 32];
const SIZES_OF_LITTLE_TEXT = [60, 54];
const TEXT_COLUMNS = [0, 500, 620, 760, 940, 1120]; // pixels beside the view; 0 is above it
const LEAST_COLUMN = 13.5; // in units of the text's size
const COLUMN_GAP = 50;
const LARGEST_ZOOM = 3.1;
const LEGIBLE_ZOOM = 1.7;
const PLAYER_WIDTH = 940;
const VIEW_WIDTHS = [1500, 980, 800, 660, 540, 440];

// The sizes that a view can take at zoom 1. Its parts may stand in a row, and its pictures may shrink.
function shapesOf(view) {
  const shapes = [];
  const hasPlayer = view.querySelector(".he-player");
  const hasParts = [...view.children].filter((part) => part.offsetHeight).length > 1;
  const mayBeRow = !hasPlayer && (hasParts || view.querySelector(".he-feedback, .he-stack > :nth-child(2)"));
  const pictures = [...view.querySelectorAll("img, svg")].filter((picture) => picture.clientWidth);
  let natural = null;
  view.style.zoom = 1;
  for (const isRow of mayBeRow ? [false, true] : [false]) {
    view.classList.toggle("row", isRow);
    for (const most of hasPlayer ? [PLAYER_WIDTH] : isRow ? VIEW_WIDTHS.slice(0, 1) : VIEW_WIDTHS) {
      Object.assign(view.style, { width: hasPlayer ? `${most}px` : "max-content", maxWidth: `${most}px` });
      natural ??= pictures.map((picture) => picture.clientWidth);
      const shrunk = Math.min(1, ...pictures.map((picture, index) => picture.clientWidth / natural[index]));
      shapes.push({ isRow, shrunk, width: Math.max(view.offsetWidth, view.scrollWidth) + 1, height: view.offsetHeight + 1 });
    }
  }
  view.style.maxWidth = "";
  return shapes;
}

// The shape and zoom at which a view is largest in a box. Of two that are nearly equal, the wider.
function largestIn(shapes, width, height) {
  const scaled = shapes.map((shape) => {
    const zoom = Math.max(Math.min(width / shape.width, height / shape.height, LARGEST_ZOOM), 0.1);
    return { ...shape, zoom, size: zoom * shape.shrunk };
  });
  return scaled.reduce((best, each) => (each.size > best.size * 1.03 ? each : best));
}

const controlsHeight = (stage) => (stage.querySelector(".controls") ? 56 : 0);

// Zoom the view to the room that fitSlide gave to its stage.
function fitView(stage) {
  const view = stage.querySelector(".view");
  const room = stage.room - controlsHeight(stage);
  const { isRow, width, zoom } = largestIn(shapesOf(view), stage.across, room);
  view.classList.toggle("row", isRow);
  Object.assign(view.style, { width: `${width}px`, zoom });
  // Borders and lines of text round differently at each zoom.
  for (let turn = 0; turn < 12 && view.offsetHeight * view.style.zoom > room - 2; turn++) view.style.zoom *= 0.99;
  stage.style.height = controlsHeight(stage) ? `${stage.room}px` : "";
}

function fitSlide(slide) {
  const content = slide.querySelector(".content");
  const stage = slide.querySelector(".stage");
  const texts = [...content.querySelectorAll(":scope > .text")];
  content.style.overflow = "hidden"; // a scroll bar would change the measures
  const shapes = stage && shapesOf(stage.querySelector(".view"));
  const { clientWidth: width, clientHeight: height } = content;
  // A view that is only kept in sight gives way to the text.
  const textWeight = "keeps" in slide.dataset ? 1.6 : 0.9;

  function arrange({ size, column }) {
    content.style.setProperty("--size", `${size}px`);
    content.style.setProperty("--column", `${column}px`);
    content.classList.toggle("beside", column > 0);
  }

  function tried(size, column) {
    arrange({ size, column });
    const left = height - texts.reduce((sum, text) => sum + text.offsetHeight, 0) - 2;
    const spare = SIZES_OF_LITTLE_TEXT.includes(size) ? height * 0.4 : 0;
    const fits = left >= spare && (!column || column >= size * LEAST_COLUMN) && texts.every((text) => text.scrollWidth <= text.clientWidth + 1);
    const [across, room] = column ? [width - column - COLUMN_GAP, height] : [width, left];
    const view = stage ? largestIn(shapes, across - 4, room - controlsHeight(stage)).size : 1;
    const score = view * Math.min(view / LEGIBLE_ZOOM, 1) * size ** textWeight * (column ? 0.9 : 1);
    return { size, column, across: across - 4, room, score: fits ? score : 0 };
  }

  const columns = stage && texts.some((text) => text.innerText.trim()) ? TEXT_COLUMNS : [0];
  const sizes = stage ? TEXT_SIZES : [...SIZES_OF_LITTLE_TEXT, ...TEXT_SIZES];
  const layouts = sizes.flatMap((size) => columns.map((column) => tried(size, column)));
  let best = layouts.reduce((one, other) => (other.score > one.score ? other : one));
  // Too much for one slide: it scrolls.
  if (!best.score) best = { size: TEXT_SIZES.at(-1), column: 0, across: width - 40, room: height * 0.7 };
  arrange(best);
  if (stage) fitView(Object.assign(stage, { across: best.across, room: best.room }));
  content.style.overflow = "";
}
