// What all views share. Python joins the files in this folder into one script, this one first.

// kinds[name](el, data, host) fills el, and may return a function that tidies up.
const kinds = {};
// A host links a view to its kernel. Its `memory` outlasts a change of scene. A host that has no
// cell for a diagnosis's answers takes them in `keepAnswers`.
const noKernel = () => ({ hasKernel: false, send() {}, onMessage() {}, report() {}, memory: {} });

// An element. Children that are strings stay text. "onclick" and the like add listeners.
function h(tag, attributes = {}, ...children) {
  const el = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) el.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) el.setAttribute(name, value === true ? "" : value);
  }
  el.append(...children.flat().filter((child) => child != null && child !== false));
  return el;
}

// fill("Peg {peg}", { peg: "A" }) is "Peg A".
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

// A disabled button would drop the keyboard focus, and the notebook would get the next key.
function setUsable(control, usable) {
  control.setAttribute("aria-disabled", String(!usable));
}

function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// Run actions[event.key] for keys pressed inside el, and keep those keys from the notebook.
function onKeys(el, actions) {
  el.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const presses = (key === " " || key === "Enter") && event.target.closest("button, summary");
    const types = event.target.matches("select, textarea, input[type=text]");
    if (!actions[key] || presses || types || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key](event);
  });
}

// Keep the notebook from acting on keys pressed inside el (X would cut the cell), but let it have
// the two that people need there: Shift+Enter to run, and Ctrl+S to save.
function keepKeys(el) {
  if (el.dataset.lmSuppressShortcuts) return;
  el.dataset.lmSuppressShortcuts = "true";
  // JupyterLab listens for this on the box itself, and would cancel Ctrl+Z.
  el.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
  el.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  el.addEventListener("keydown", (event) => {
    const runs = event.key === "Enter" && event.shiftKey;
    const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
    const cell = el.closest(".jp-Cell");
    if (!cell || !(runs || saves)) return;
    event.preventDefault();
    event.stopPropagation();
    if (runs) cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  });
}

// After Shift+Enter the next cell has the focus, where A inserts a cell and 5 makes a heading. If
// the very next key is a character, give it and the focus to el instead. Taking the focus at once
// would stop Shift+Enter from going on down the notebook.
function takeFirstKey(el) {
  const over = new AbortController();
  const end = () => (over.abort(), el.classList.remove("he-awaits-key"));
  function type(keys, takesFocus) {
    if (takesFocus) el.focus();
    let text = ""; // it replaces what a box held
    for (const key of keys) {
      if (el.matches("input") && key !== "Enter") {
        el.value = text = key === "Backspace" ? text.slice(0, -1) : text + key;
        el.dispatchEvent(new Event("input"));
      } else {
        el.dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
    }
  }
  function onKey(event) {
    if (["Shift", "CapsLock", "AltGraph"].includes(event.key)) return;
    end();
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || !/^\S$/.test(event.key) || !el.isConnected) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    type([event.key], true);
  }
  const attached = new ResizeObserver(() => {
    if (!el.isConnected) return;
    attached.disconnect();
    const cell = el.closest(".jp-Cell");
    let awaitsKey = cell && [cell, cell.nextElementSibling].includes(document.activeElement);
    // labextension/early-keys.js calls this with the keys that were typed before el appeared.
    function receive(keys, hasMovedOn) {
      awaitsKey = !hasMovedOn && !keys.length;
      if (keys.length) type(keys, !hasMovedOn);
    }
    el.dispatchEvent(new CustomEvent("hanoi-edu-takes-keys", { bubbles: true, detail: receive }));
    if (!awaitsKey) return;
    el.classList.add("he-awaits-key");
    const options = { capture: true, signal: over.signal };
    window.addEventListener("keydown", onKey, options);
    window.addEventListener("pointerdown", end, options);
    window.addEventListener("focusin", end, options);
  });
  attached.observe(el);
}

// tell(message) and ask(message) both send to the kernel, and ask() says so if no reply comes.
// onReply gets only the reply to the latest message, which Python knows by its `ticket`.
function kernelRequests(host, words, say, onReply) {
  let [ticket, timer] = [0, 0];
  const stopWaiting = () => clearTimeout(timer);
  function tell(message) {
    stopWaiting();
    try {
      host.send({ ...message, ticket: ++ticket });
    } catch {
      // The kernel has gone. If a reply is due, ask() will say so.
    }
  }
  function ask(message) {
    tell(message);
    timer = setTimeout(() => {
      say(words.waiting);
      timer = setTimeout(() => say(words.silent), 6000);
    }, 400);
  }
  host.onMessage((reply) => {
    if (reply.ticket !== ticket) return;
    stopWaiting();
    onReply(reply);
  });
  return { tell, ask, stopWaiting };
}

// Show a scene in place of what el held. Returns a function that tidies up.
function mount(el, scene, host = noKernel()) {
  const root = h("div", { class: `he he-${scene.kind} mathjax_ignore tex2jax_ignore` });
  keepKeys(root);
  el.style.minHeight = `${el.offsetHeight}px`; // the page below must not jump meanwhile
  el.replaceChildren(root);
  const tidy = kinds[scene.kind](root, scene.data, host);
  const images = [...root.querySelectorAll("img")].map((image) => image.decode());
  Promise.allSettled(images).then(() => (el.style.minHeight = ""));
  return typeof tidy === "function" ? tidy : () => {};
}

function embed(el, scene) {
  mount(el, scene);
}

// anywidget 0.11 gives a script two seconds to load. If a busy computer takes longer, the view is
// drawn but never hears from the kernel. By now it has loaded, so let messages skip that gate.
async function keepListening(model) {
  const widget = await model.widget_manager?.get_model(model.get("own_id"));
  const plain = widget && Object.getPrototypeOf(widget.constructor).prototype?._handle_comm_msg;
  if (plain) widget.comm?.on_msg(plain.bind(widget));
}

function renderWidget({ model, el }) {
  keepListening(model).catch(() => {}); // other front ends have neither the gate nor this way in
  let tidy = () => {};
  let listeners = [];
  const host = {
    hasKernel: true,
    memory: {},
    send: (message) => model.send(message),
    onMessage: (listener) => listeners.push(listener),
    // Tells labextension/saving.js what to save for this view.
    report(report) {
      const detail = { id: model.get("own_id"), ...report };
      window.dispatchEvent(new CustomEvent("hanoi-edu-report", { detail }));
    },
  };
  const draw = () => {
    tidy();
    listeners = [];
    tidy = mount(el, model.get("scenes")[model.get("shown")], host);
  };
  model.on("msg:custom", (message) => listeners.forEach((listener) => listener(message)));
  model.on("change:scenes", draw);
  model.on("change:shown", draw);
  draw();
  const attached = new ResizeObserver(() => nameSliders(el.closest(".he-sliders")));
  attached.observe(el);
  return () => {
    attached.disconnect();
    tidy();
  };
}

// ipywidgets gives a slider's handle no name for a screen reader, and lets the notebook take its keys.
function nameSliders(box) {
  for (const slider of box?.querySelectorAll(".widget-slider") ?? []) {
    keepKeys(slider);
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

// Markup that Python has drawn, with any text of the user's already escaped.
kinds.markup = (el, { markup }) => {
  el.innerHTML = markup;
  for (const image of el.querySelectorAll("img")) image.decoding = "sync";
  for (const text of el.querySelectorAll(".he-text")) text.tabIndex = 0; // it may scroll
};

kinds.stack = (el, { scenes }, host) => {
  const tidies = scenes.map((scene) => mount(el.appendChild(h("div")), scene, host));
  return () => tidies.forEach((tidy) => tidy());
};

// Sliders for a page with no kernel. The scenes were drawn ahead, the last slider varying fastest.
kinds.sliders = (el, { sliders, scenes }, host) => {
  const view = h("div");
  let tidy = () => {};
  const rows = sliders.map(({ name, labels, at }) => {
    const input = h("input", { type: "range", max: labels.length - 1, value: at, oninput: draw });
    const readout = h("span");
    el.append(h("label", { class: "he-row" }, name, input, readout));
    return { input, readout, labels };
  });
  function draw() {
    let index = 0;
    for (const { input, readout, labels } of rows) {
      readout.textContent = labels[input.value];
      input.setAttribute("aria-valuetext", labels[input.value]);
      index = index * labels.length + Number(input.value);
    }
    tidy();
    tidy = mount(view, scenes[index], host);
  }
  el.append(view);
  draw();
  return () => tidy();
};

// Switches above a picture. Switch i adds 2^i to the number of the picture that is shown.
kinds.toggles = (el, { labels, pictures }, { memory }) => {
  memory.switches ??= labels.map(() => false);
  const picture = h("div");
  const draw = () => {
    picture.innerHTML = pictures[memory.switches.reduce((sum, on, i) => sum + (on << i), 0)];
  };
  const switches = labels.map((label, i) => {
    const onchange = (event) => {
      memory.switches[i] = event.target.checked;
      draw();
    };
    return h("label", {}, h("input", { type: "checkbox", checked: memory.switches[i], onchange }), label);
  });
  el.append(h("div", { class: "he-row" }, switches), picture);
  draw();
};
