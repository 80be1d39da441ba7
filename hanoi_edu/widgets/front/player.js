// he.watch: one timeline, and panels that all show the same step of it.
function showPlayer(el, data, { memory }) {
  const { words } = data;
  if (!data.steps.length) return el.append(h("p", { class: "he-notice" }, data.notice));

  const run = new PlayerRun(data);
  const last = run.steps.length - 1;
  const code = new CodePanel(data.listing, run, words);
  // A board shows the pegs, and often they and n are all the variables that there are.
  const variables = data.variables.length || !run.board ? new VariablesPanel(run, words, openWhole) : null;
  const whole = new WholePanel(run, words, () => showWhole(false));
  const stack = new StackPanel(run, words, openWhole);
  const tree = new TreePanel(run, data, (call) => jump(call.start), openResult);
  const picture = data.picture && picturePanel(run, data);
  const printed = run.prints.length && !run.board ? new PrintedPanel(run, words) : null;
  const quiz = new Predictor(run, words, (index) => control.go(index, 400));
  const sentence = h("p", { role: "status" });
  const [counter, depth, calls] = [h("span"), h("span"), h("span")];
  const named = { tabindex: 0, role: "group", "aria-label": words.tree };
  const scroller = h("div", { class: "he-levels", ...named }, stack.el, tree.el);
  const frames = h("div", { class: "he-stacked", ...named, "aria-label": words.stack });
  let skipped = null; // while stepping over a call: the step that ends it

  function onStep(index, ms) {
    const step = run.steps[index];
    const [key, facts] = run.sentence(skipped ?? step, Boolean(skipped));
    if (sentence.contains(document.activeElement)) el.focus({ preventScroll: true });
    sentence.replaceChildren(...fillWithCode(words.steps[key], facts));
    if (run.wholeResults.has(step.index) && !skipped) {
      const opener = button(facts.value, () => openWhole(step.call), { class: "he-cut", title: words.openValue });
      sentence.querySelector("[data-fact=value]")?.replaceChildren(opener);
    }
    sentence.title = sentence.textContent;
    sentence.className = ["illegal", "raise", "stop"].includes(key) ? "he-bad" : "";
    counter.textContent = fill(words.counter, { number: index + 1, count: last + 1 });
    setText(depth, fill(words.depth, { count: step.frame.depth }));
    const { distinct, left } = run.calls[step.started - 1];
    const tally = tree.layout.foldRepeats ? words.unfolded : tree.markRepeats ? words.distinct : words.calls;
    setText(calls, fill(tally, { count: step.started, distinct, left }));
    Object.assign(el.dataset, { step: index, kind: key });
    setUsable(overButton, index < last);
    for (const panel of [code, variables, whole, stack, tree, picture, printed, quiz]) panel?.show(step, ms);
    code.reveal(step);
    printed?.reveal();
    if (!covered()) frames.scrollTop = frames.scrollHeight;
    tree.reveal(scroller, covered());
  }

  // The pixels of the tree's box that the stack takes.
  const covered = () => (stack.el.parentNode === scroller ? stack.el.offsetWidth : 0);

  function showWhole(isOn) {
    if (!isOn && whole.el.contains(document.activeElement)) wholeButton.focus();
    whole.el.hidden = !isOn;
    wholeButton.setAttribute("aria-pressed", isOn);
    whole.show(now());
  }

  function openWhole(owner, name) {
    whole.owner = owner;
    showWhole(true);
    whole.scrollTo(owner, name);
    whole.box.focus();
  }

  function openResult(call) {
    jump(call.end);
    openWhole(call);
  }

  function jump(index) {
    control.pause();
    if (index !== undefined) control.go(index);
  }

  function stepOver() {
    const end = run.over(control.index);
    skipped = run.steps[end] ?? null;
    // Land back in the caller, unless its next step is already another call.
    const resumes = skipped?.kind === "return" && ["line", "return"].includes(run.steps[end + 1]?.kind);
    jump(skipped ? end + resumes : control.index + 1);
    skipped = null;
  }

  // A button that stays down. apply(isOn) is called at once, and again after each press.
  function toggle(name, atFirst, apply) {
    let isOn = memory[name] ?? atFirst; // a slider above the player does not undo a press
    const press = () => {
      toggler.setAttribute("aria-pressed", (isOn = memory[name] = !isOn));
      apply(isOn);
      tree.fit();
      jump(control.index);
    };
    const toggler = button(words[name], press, { "aria-pressed": String(isOn), "data-do": name });
    apply(isOn);
    return toggler;
  }

  const predict = toggle("predict", data.predict, (isOn) => (quiz.isOn = tree.secret = isOn));
  const repeats = [
    toggle("markRepeats", data.repeats !== "", (isOn) => (tree.markRepeats = isOn)),
    toggle("foldRepeats", data.repeats === "fold", (isOn) => (tree.layout.foldRepeats = isOn)),
  ];
  const now = () => run.steps[control.index];
  const keys = {
    ArrowDown: stepOver,
    ArrowUp: () => jump(now().call.parent?.start),
    n: () => jump(run.calls[now().started]?.start),
    f: () => now().call.children.length && tree.setOpen(now().call),
    v: () => showWhole(whole.el.hidden),
    p: () => predict.click(),
    ...Object.fromEntries([0, 1, 2].map((place) => [place + 1, () => quiz.answer(place)])),
  };
  const control = transport(el, {
    last,
    words,
    onStep,
    keys,
    mayAdvance: (next) => !quiz.holds(next),
  });
  const overButton = button(words.over, stepOver, { "data-do": "over", title: words.overHint });
  control.el.querySelector("[data-do=forward]").after(overButton);
  control.el.append(predict, screenButton(words, 900));
  growWithPage(el);

  const action = (name, onclick) => button(words[name], onclick, { "data-do": name });
  const wholeButton = action("whole", () => showWhole(whole.el.hidden));
  wholeButton.setAttribute("aria-pressed", false);
  const name = run.calls[0].label.name.replace(/[^\p{L}\p{N}_]/gu, "");
  const options = () => ({
    predict: quiz.isOn,
    repeats: tree.layout.foldRepeats ? "fold" : tree.markRepeats ? "mark" : "",
  });
  const saves = [
    action("saveTree", () => downloadSvg(`${name}-tree.svg`, tree.el)),
    picture && action(run.board ? "saveBoard" : "savePicture", () =>
      downloadSvg(`${name}-${run.board ? "board" : "picture"}.svg`, picture.svg),
    ),
    action("savePlayer", () => downloadPlayer(`${name}.html`, { ...data, ...options() })),
  ];
  const titles = [
    playerPanel(words.stack, depth),
    playerPanel(words.tree, calls, ...(run.calls.some((call) => call.repeat) ? repeats : [])),
  ];
  const keyHints = words.keys.split(/(?<=, |，)/).map((hint) => h("span", {}, hint));
  if (data.notice) {
    el.append(
      h(
        "p",
        { class: "he-notice" },
        h("span", {}, data.notice),
        data.hasTrouble && action("showMe", () => jump(run.trouble)),
      ),
    );
  }
  el.append(
    control.el,
    h("div", { class: "he-sentence" }, sentence, counter),
    quiz.el,
    h("div", { class: "he-upper" }, code.el, (picture ?? printed)?.el),
    (picture && printed?.el) || "",
    variables?.el ?? "",
    whole.el,
    h("div", { class: "he-panel he-lower" }, h("div", { class: "he-titles" }, titles[0], frames, titles[1]), scroller),
    h("div", { class: "he-footer" }, h("p", {}, keyHints), wholeButton, saves),
  );
  el.style.setProperty("--he-row", `${tree.row}px`);
  el.style.setProperty("--he-frame", `${stack.width}px`);
  el.style.setProperty("--he-lines", data.listing.length);
  el.style.setProperty("--he-depth", Math.min(run.depth, 4));
  el.classList.toggle("he-pictured", Boolean(picture && !run.board));
  el.classList.toggle("he-tight", tree.isTight);

  // The width is known only once the notebook has put the player on the page.
  let width = 0;
  function refit() {
    if (width && (width === scroller.offsetWidth || !scroller.offsetWidth)) return;
    width = scroller.offsetWidth || 1;
    // Beside a picture of data, a few long lines may scroll, so that both stay in view.
    const needed = data.picture && !run.board ? 350 : Math.max(code.width, 324);
    el.classList.toggle("he-narrow", width > 1 && needed > width * 0.6);
    const isPhone = el.classList.toggle("he-phone", width > 1 && width < 480);
    (isPhone ? frames : scroller).prepend(stack.el);
    variables?.fit();
    tree.fit(Math.max(scroller.clientWidth - covered() - 1, 200));
    control.go(control.index);
  }
  const resized = new ResizeObserver(() => requestAnimationFrame(refit));
  resized.observe(scroller);
  const tallest = 360; // enough for 10 disks, and for fib(8) with its results
  scroller.style.height = `${Math.min(tree.height, tallest)}px`;
  scroller.style.overflowY = tree.height > tallest ? "scroll" : "hidden";
  control.index = data.opensAt ?? (data.repeats && !data.predict ? last : 0);
  refit();
  return () => {
    resized.disconnect();
    control.pause();
  };
}

kinds.player = showPlayer;
