// The controls of a timeline from step 0 to step `last`: play, pause, step, scrub and speed.
//
// onStep(index, ms) draws a step; ms is the time it may spend on an animation, 0 for a jump.
// mayAdvance(next), if given, can hold back a step forward, which also pauses.
// The keys work anywhere inside `root`. The caller places `.el`, and calls `.pause()` to tidy up.
function transport(root, { last, words, onStep, mayAdvance = () => true, keys = {}, pace = 800 }) {
  let timer = null;
  const named = (word) => ({ "aria-label": words[word], title: words[word], "data-do": word });
  const jump = (index) => {
    control.pause();
    control.go(index);
  };
  const back = () => {
    control.pause();
    control.go(control.index - 1, 250);
  };
  const forward = () => {
    control.pause();
    advance(400);
  };
  const toggle = () => (timer === null ? control.play() : control.pause());

  function advance(ms) {
    if (control.index >= last || !mayAdvance(control.index + 1)) return false;
    control.go(control.index + 1, ms);
    return true;
  }

  function tick() {
    const wait = pace / speed.value;
    const going = root.isConnected && advance(wait > 60 ? wait * 0.85 : 0);
    if (going && control.index < last) timer = setTimeout(tick, wait);
    else control.pause();
  }

  const playButton = button(words.play, toggle, { class: "he-main", "data-do": "play" });
  const backward = [
    button("⇤", () => jump(0), named("first")),
    button(`‹ ${words.back}`, back, { "data-do": "back" }),
  ];
  const onward = [
    button(`${words.forward} ›`, forward, { "data-do": "forward" }),
    button("⇥", () => jump(last), named("last")),
  ];
  const timeline = h("input", { type: "range", max: last, value: 0, ...named("timeline") });
  timeline.addEventListener("input", () => jump(Number(timeline.value)));
  const speeds = [0.5, 1, 2, 4, 16, 64];
  const options = speeds.map((value) => h("option", { value, selected: value === 1 }, `${value}×`));
  const speed = h("select", named("speed"), options);

  const control = {
    el: h("div", { class: "he-row he-transport" }, playButton, backward, onward, timeline, speed),
    index: 0,
    go(index, ms = 0) {
      control.index = timeline.value = Math.max(0, Math.min(last, index));
      backward.forEach((each) => setUsable(each, control.index > 0));
      onward.forEach((each) => setUsable(each, control.index < last));
      onStep(control.index, ms);
    },
    play() {
      control.pause();
      if (control.index === last) control.go(0);
      playButton.textContent = words.pause;
      timer = setTimeout(tick, 0);
    },
    pause() {
      clearTimeout(timer);
      timer = null;
      if (playButton.textContent !== words.play) playButton.textContent = words.play;
    },
  };
  root.tabIndex = -1; // so that the keys work after a click anywhere in the view
  onKeys(root, {
    ArrowLeft: back,
    ArrowRight: forward,
    PageUp: back, // a presenter's remote sends these two
    PageDown: forward,
    Home: () => jump(0),
    End: () => jump(last),
    " ": toggle,
    ...keys,
  });
  return control;
}
