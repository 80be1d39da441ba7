// Which stored file an address leads to. Python knows a notebook by its content (`copies` in
// housekeeping.py). Its last answer is remembered, as it takes seconds to start.
import { handouts } from "./built.js";
import * as work from "./work.js";

const { nameOf } = work;
const recall = (name) => JSON.parse(work.remembered(name)) ?? {};
const note = (name, value) => work.remember(name, JSON.stringify(value));

let siteFiles = {};
// `isOnSite` needs this. A page's buttons must not wait for it, as it asks the network.
export const siteIsKnown = work.siteFiles().then((files) => (siteFiles = files));
export const isOnSite = (path) => `app/files/${path}` in siteFiles;
// JupyterLite would take these signs for parts of an address.
export const plain = (name) => name.replace(/[%#?:\\/]/g, "_");

async function storedNotebooks() {
  await siteIsKnown;
  return (await work.storedFiles()).filter(({ path, type }) => type === "notebook" && !work.isKeptVersion(path));
}

// Changes whenever Python's answer may be out of date, but for which of several copies counts.
function stateOf(stored) {
  const elsewhere = stored.filter(({ path }) => !isOnSite(path)).map(({ path, created }) => [path, created]);
  return JSON.stringify([siteFiles["app/python/pyodide-lock.json"], Object.keys(handouts), elsewhere]);
}

// The answers of a copy are added to the file that counts when the copy is first seen, and again
// when its path is in `combine`.
export async function findCopies(language, combine = []) {
  const seen = (recall("copies").groups ?? []).flatMap(({ files }) => files);
  const unseen = (await storedNotebooks()).map(({ path }) => path).filter((path) => !seen.includes(path));
  const { groups, lines } = await work.ask("copies", language, { combine: [...combine, ...unseen] });
  note("copies", { groups, state: stateOf(await storedNotebooks()) });
  return { groups, lines };
}

// An address whose file was renamed, or whose handout has a new folder since the site was rebuilt.
function forwarded(address, paths) {
  const moves = recall("moves");
  if (paths.includes(address)) return address;
  if (paths.includes(moves[address]) || isOnSite(moves[address])) return moves[address];
  if (isOnSite(address) || !address.startsWith("homework-")) return address;
  return Object.keys(handouts).find((path) => nameOf(path) === nameOf(address)) ?? address;
}

export function noteMove(from, to) {
  const earlier = Object.entries(recall("moves")).map(([old, now]) => [old, now === from ? to : now]);
  note("moves", { ...Object.fromEntries(earlier), [from]: to });
}

// { path, files, original, isDivided }: the file to open, and the rest as Python gives it. With
// `isExact`, a copy is opened even if it does not count. `onWait` is called if Python must start.
export async function placeOf(address, { isExact, language, onWait }) {
  const stored = await storedNotebooks();
  const paths = stored.map((file) => file.path);
  const path = forwarded(address, paths);
  const alone = { path, files: [path], original: isOnSite(path) ? path : null };
  if (work.isKeptVersion(path) || paths.every(isOnSite)) return alone;
  const groupIn = (groups) =>
    (!isExact && groups.find(({ addresses }) => addresses.includes(path))) || groups.find(({ files }) => files.includes(path));
  const known = recall("copies");
  let [groups, lines] = [known.groups ?? [], []];
  const { files = [], addresses = [] } = groupIn(groups) ?? {};
  if (known.state !== stateOf(stored) || new Set([...files, ...addresses].filter((each) => paths.includes(each))).size > 1) {
    onWait();
    ({ groups, lines } = await findCopies(language).catch(() => ({ groups })));
    work.stopWorker();
  }
  const group = groupIn(groups);
  return group && paths.includes(group.files[0]) ? { ...group, lines, path: isExact ? path : group.files[0] } : alone;
}

// JupyterLite would overwrite a file of the new name, and could not save under some names.
// `original` is a path of the site's that the file may take.
export function renameSafely(app, words, { original, before } = {}) {
  const { contents } = app.serviceManager;
  const rename = contents.rename.bind(contents);
  contents.rename = async (from, typed) => {
    await Promise.all([siteIsKnown, before?.()]);
    const name = plain(nameOf(typed));
    const to = typed.replace(/[^/]*$/, () => (from.endsWith(".ipynb") ? name.replace(/(\.ipynb)?$/i, ".ipynb") : name));
    if (to === from) return contents.get(from, { content: false });
    const isStored = (await work.storedFiles()).some(({ path }) => path === to);
    if (isStored || (isOnSite(to) && to !== original)) throw new Error(work.fill(words.nameTaken, { name: nameOf(to) }));
    await work.keepFolderOf(to);
    const renamed = await rename(from, to);
    noteMove(from, to);
    work.otherTabs.postMessage([from]);
    return renamed;
  };
}

// Says which of a notebook's files counts, with a link to each.
export function copiesNote({ files: [counting, ...others], isDivided }, words, combine) {
  const link = (path) => work.element("a", { href: work.linkTo(path, true) }, path);
  const parts = { "{name}": [link(counting)], "{others}": others.flatMap((path) => [", ", link(path)]).slice(1) };
  const text = words.copies.split(/(\{\w+\})/).flatMap((piece) => parts[piece] ?? piece);
  const button = work.element("button", { onclick: () => combine(others) }, words.combine);
  return work.element("p", { className: "he-copies" }, ...text, ...(isDivided ? [" ", button] : []));
}
