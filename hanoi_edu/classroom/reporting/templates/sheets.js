// Cuts each quiz into an even number of pages, so that no sheet holds two students' questions.
// Browsers ignore `break-before: right`, and tell no script where their own pages end.
const ROOM = (252 * 96) / 25.4; // px; with its margins, such a page fits both A4 and Letter

const heightOf = (element) => element.getBoundingClientRect().height;

// The places in an element where a line of its source ends.
function* lineEnds(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("h2, li, tr, math, .boards")) continue;
    for (const { index } of node.data.matchAll(/\n/g)) yield [node, index + 1];
  }
}

// Cut what does not fit from the only block on a page, and return it. What has no such place shrinks.
function cutOff(block, page) {
  const range = new Range();
  range.setStart(block, 0);
  const bottom = page.getBoundingClientRect().top + ROOM - 30; // leaves room for borders and margins
  const place = [...lineEnds(block)].findLast((end) => {
    range.setEnd(...end);
    return range.toString().trim() && range.getBoundingClientRect().bottom <= bottom;
  });
  if (!place) {
    block.style.zoom = ROOM / heightOf(page);
    return [];
  }
  range.setEndAfter(block);
  range.setStart(...place);
  return [...range.extractContents().children].filter((rest) => rest.textContent.trim() || rest.querySelector("div"));
}

function paginate(quiz) {
  const waiting = [...quiz.children];
  const newPage = () => quiz.appendChild(Object.assign(document.createElement("div"), { className: "page" }));
  quiz.replaceChildren();
  while (waiting.length) {
    const page = newPage();
    do page.append(waiting.shift());
    while (waiting.length && heightOf(page) <= ROOM);
    if (heightOf(page) <= ROOM) break;
    const last = page.lastElementChild;
    if (page.children.length === 1) waiting.unshift(...cutOff(last, page));
    else waiting.unshift(page.removeChild(last));
  }
  if (quiz.children.length % 2) {
    const spare = newPage();
    spare.classList.add("soft");
    spare.textContent = quiz.dataset.spare;
  }
}

document.querySelectorAll(".quiz").forEach(paginate);
