// The learner's files, which JupyterLite keeps in IndexedDB, and what both of our pages do with them.
import { handouts } from "./built.js";
import allWords from "./words.js";

export const site = new URL("..", import.meta.url);
const DATABASE = `JupyterLite Storage - ${site.pathname}app/`;
const MANIFEST = "hanoi-edu-site.json";
// JupyterLite calls its kernel "python", which an installed JupyterLab does not know.
const KERNELSPEC = { name: "python3", display_name: "Python 3", language: "python" };

// Tabs tell each other the paths that they open or change, so that none saves over newer work.
export const otherTabs = new BroadcastChannel(DATABASE);

export const remembered = (name) => localStorage.getItem(`hanoi-edu ${site.pathname} ${name}`);
export const remember = (name, value) => localStorage.setItem(`hanoi-edu ${site.pathname} ${name}`, value);
// An address leads to the copy that counts, unless it is exact.
export const linkTo = (path, isExact) => new URL(`app/notebooks/index.html?${new URLSearchParams({ path })}${isExact ? "&exact" : ""}`, site);
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_whole, name) => values[name]);
export const knownLanguage = (...codes) => codes.find((code) => Object.hasOwn(allWords, code)) ?? Object.keys(allWords)[0];
export const nameOf = (path) => path.split("/").pop();
export const textOf = (cell) => [cell.source].flat().join("");
export const isKeptVersion = (path) => /(^|\/)before-(reset|restore|update)\//.test(path);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function until(isTrue) {
  while (!isTrue()) await new Promise((done) => setTimeout(done, 20));
}

// The site's files. After a new build, the browser may hold old copies of some: then those are
// fetched again, and the page is reloaded.
export async function siteFiles() {
  const seen = remembered("files");
  const response = await fetch(new URL(MANIFEST, site), { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return JSON.parse(seen ?? "{}");
  const { files } = await response.json();
  const old = JSON.parse(seen) ?? files;
  const changed = Object.keys(old).filter((name) => files[name] && files[name] !== old[name]);
  const refetch = async (name) => (await fetch(new URL(name, site), { cache: "reload" })).blob();
  await Promise.all(changed.map((name) => refetch(name.split("/").map(encodeURIComponent).join("/"))));
  remember("files", JSON.stringify(files));
  if (changed.length) await new Promise(() => location.reload());
  return files;
}

class Overtaken extends Error {}

// Run `use` on the store of files, in one transaction. Returns the result of the request it returns.
function withStore(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error ?? new Overtaken());
      opening.result.close();
    };
  });
}

// Each is a model of Jupyter's contents API: { path, type, format, content, last_modified }.
export async function storedFiles() {
  return (await withStore((store) => store.getAll())).filter(({ type }) => type !== "directory");
}

function put(store, path, model) {
  const now = new Date().toISOString();
  const name = nameOf(path);
  store.put({ created: now, last_modified: now, writable: true, size: 0, ...model, name, path }, path);
  putFolderOf(store, path);
}

function putFolderOf(store, path) {
  const folder = path.split("/").slice(0, -1).join("/");
  if (folder) put(store, folder, { type: "directory", format: "json", content: null });
}

// Store `files`, and tell the other tabs. If one of them is no longer as it was in `read`, another
// tab has saved it meanwhile: then nothing is stored, and this fails with Overtaken.
export async function storeUnlessChanged(files, read) {
  await withStore((store) => {
    for (const file of files) {
      store.get(file.path).onsuccess = ({ target: { result } }) => {
        if (result?.last_modified === read.find(({ path }) => path === file.path)?.last_modified) put(store, file.path, file);
        else store.transaction.abort();
      };
    }
  });
  otherTabs.postMessage(files.map(({ path }) => path));
}

// A file cannot be saved without its folder, which a new build may lack.
export const keepFolderOf = (path) => withStore((store) => putFolderOf(store, path));

// `path` if it is not `taken`, or else the like of "name-2.ipynb".
function freePath(path, taken) {
  let free = path;
  for (let number = 2; taken.includes(free); number++) free = path.replace(/(\.ipynb)?$/, `-${number}$1`);
  return free;
}

// Move stored files into before-reset/.
export async function setAside(files) {
  const taken = (await storedFiles()).map(({ path }) => path);
  await withStore((store) => {
    for (const file of files) {
      put(store, freePath(`before-reset/${file.path}`, taken), file);
      store.delete(file.path);
    }
  });
  otherTabs.postMessage(files.map(({ path }) => path));
}

function notebookIn(text) {
  try {
    const notebook = JSON.parse(text);
    return Array.isArray(notebook.cells) && notebook.metadata ? notebook : null;
  } catch {
    return null;
  }
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

// What a stored file holds on a disk: a text, or bytes.
export function contentOf({ format, content }) {
  if (format !== "json") return format === "base64" ? bytesOf(content) : content;
  if (!content?.cells) return JSON.stringify(content);
  return JSON.stringify({ ...content, metadata: { ...content.metadata, kernelspec: KERNELSPEC } }, null, 1);
}

export function base64Of(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content]));
  });
}

async function forPython(file) {
  return [file.path, { content: await base64Of(contentOf(file)), saved: Date.parse(file.last_modified) / 1000 }];
}

function fromPython([path, { content, saved }]) {
  const notebook = path.endsWith(".ipynb") && notebookIn(new TextDecoder().decode(bytesOf(content)));
  const model = notebook ? { type: "notebook", format: "json", content: notebook } : { type: "file", format: "base64", content };
  return { ...model, path, last_modified: new Date(saved * 1000).toISOString() };
}

export function send(worker, request) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    worker.onerror = ({ message }) => reject(new Error(message ?? "worker.js"));
    port1.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.error) reject(new Error(reply.error));
      else resolve(reply);
    };
    worker.postMessage(request, [port2]);
  });
}

let worker = null;
let lastTask = Promise.resolve();

// Have housekeeping.py do a task with the stored files, and store what it changes.
export function ask(task, language, options = {}) {
  async function run() {
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    await send(worker, ""); // the slow start comes first, so that the files read next are fresh
    const read = await storedFiles();
    const files = Object.fromEntries(await Promise.all(read.map(forPython)));
    const { result, changed } = await send(worker, JSON.stringify({ task, language, files, handouts, options }));
    const storing = storeUnlessChanged(Object.entries(changed).map(fromPython), read);
    return storing.then(() => result, (error) => (error instanceof Overtaken ? run() : Promise.reject(error)));
  }
  const done = lastTask.then(run);
  lastTask = done.catch(stopWorker);
  return done;
}

export function stopWorker() {
  worker?.terminate();
  worker = null;
}
