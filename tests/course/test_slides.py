"""`hanoi-edu export DIR --slides`, in a browser at 1920 by 1080."""

import pytest
from course.learners import run
from our_lessons import sources

MINE = """# Mine

Can a function call itself?

## Predict

We add two numbers.

This paragraph is background, which the lecturer may tell.

`x` 是多少？Is it odd? Run the cell.

```python
x = 20 + 22
print(x)
```

## Choose

<!-- exercise: legal-move -->

<!-- exercise: first-move -->

## Play

```python
he.play(1)
```

## Slide

```python
he.explore(lambda n: f"{n * 111} grams", n=(1, 3))
```

## Step

Step through the calls.

```python
def down(n):
    return n and down(n - 1)

he.watch(down, 1)
```

## End

**That is all.**
"""
TOML = """title = "Mine"
languages = ["en", "zh"]
withhold_solutions = ["first-move"]
[[units]]
title = "Week 1"
notebooks = [3, "mine.md"]
"""
# Goes through every step of a deck, and lists what does not fit or is too small to read.
FAULTS = """async () => {
  const faults = [];
  const shown = () => document.querySelector(".slide:not([hidden])");
  const frame = () => new Promise(requestAnimationFrame);
  async function check(slide) {
    await frame(), await frame();
    const [content, view] = [slide.querySelector(".content"), slide.querySelector(".view")];
    const parts = [...slide.querySelectorAll("h1, .part, .controls")];
    const isOutside = (box) => box.left < 0 || box.top < 0 || box.right > 1920 || box.bottom > 1030;
    const found = {
      scrolls: content.scrollHeight > content.clientHeight + 1
        || content.scrollWidth > content.clientWidth + 1,
      outside: parts.some((part) => isOutside(part.getBoundingClientRect())),
      shrunk: view && view.style.zoom < 0.9,
    };
    for (const name in found) if (found[name]) faults.push(`${location.hash} ${name}`);
  }
  for (const slide of document.querySelectorAll(".slide")) {
    for (let step = 0; step <= slide.dataset.steps; step++) {
      if (shown() !== slide) return [`${location.hash} is out of turn`];
      await check(slide);
      document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown", bubbles: true}));
    }
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name, text in {"course.toml": TOML, "mine.md": MINE}.items():
        (folder / name).write_text(text, encoding="utf-8")
    run("build", folder)
    run("export", folder / "讲 义", "--slides", "--course", folder / "course.zip")
    return folder / "讲 义"


@pytest.fixture(scope="module")
def our_decks(tmp_path_factory):
    run("export", folder := tmp_path_factory.mktemp("decks"), "--slides")
    return folder


@pytest.fixture
def project(visit):
    return lambda path, **options: visit(path, width=1920, height=1080, **options)


@pytest.fixture
def mine(project, decks):
    tab = project(decks / "mine.html")
    yield tab.page
    assert tab.errors == tab.outside == []


def shown(page):
    return page.locator(".slide:visible").inner_text()


def go_to(page, words):
    """With the one button of a remote."""
    for _press in range(30):
        if words in shown(page):
            return
        page.keyboard.press("PageDown")
    pytest.fail(f"No slide says {words}")


@pytest.mark.parametrize("deck", ["zh/03_plan_to_function", "mine"])
def test_no_slide_overflows(project, decks, deck):
    tab = project(decks / f"{deck}.html")
    assert tab.page.locator(".slide").count() > 6
    assert tab.page.evaluate(FAULTS) == tab.errors == tab.outside == []


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["", "zh"], ids=["en", "zh"])
@pytest.mark.parametrize("source", sources(), ids=lambda source: source.stem)
def test_no_slide_of_our_course_overflows(project, our_decks, source, language):
    tab = project(our_decks / language / f"{source.stem}.html")
    assert tab.page.evaluate(FAULTS) == tab.errors == tab.outside == []


def test_too_much_for_one_slide_scrolls_and_is_noticed(mine):
    mine.evaluate("document.querySelector('.text .part').append('Many words. '.repeat(400))")
    assert mine.evaluate(FAULTS) == ["#1 scrolls", "#1 outside"]


def test_the_contents_lead_to_a_deck_in_each_language(project, decks):
    page = project(decks / "index.html").page
    page.get_by_role("link", name="中文").click()
    page.get_by_role("link", name="3.").click()
    page.get_by_role("button", name="下一张幻灯片").click()
    page.reload()
    assert page.locator("nav output").inner_text().startswith("2 / ")


def test_a_prediction_is_answered_on_the_next_slide_and_background_is_in_the_notes(mine):
    go_to(mine, "Is it odd?")
    assert "42" not in shown(mine) and "background" not in shown(mine)
    assert "Run the cell" not in shown(mine)
    with mine.expect_popup() as opened:
        mine.keyboard.press("s")
    assert "background" in opened.value.locator("body").inner_text()
    opened.value.keyboard.press("PageDown")
    assert "42" in shown(mine) and "x 是多少？" in shown(mine)


def test_a_choice_is_shown_to_the_room_before_its_answer(mine):
    go_to(mine, "Which of these moves is legal?")
    assert mine.locator(".he-option:visible").count() == 4
    assert not mine.locator(".he-option.right").count() and "smallest" not in shown(mine)
    mine.keyboard.press("PageDown")
    assert "Disk 1 from B to A" in mine.locator(".he-option.right").inner_text()
    assert "smallest" in shown(mine)
    mine.keyboard.press("PageUp")
    assert not mine.locator(".he-option.right").count()


def test_a_withheld_answer_is_not_shown(mine):
    go_to(mine, "What is the first move?")
    mine.keyboard.press("PageDown")
    assert "Start again" in shown(mine)
    (revealed,) = mine.locator(".he-option.right").all_text_contents()
    assert "Disk 1 from B to A" in revealed, "Only the question before it is answered."


def test_boards_and_sliders_work(mine):
    go_to(mine, "Start again")
    for peg in (0, 2):
        mine.locator(".he-pegs button:visible").nth(peg).click()
    assert "Solved!" in shown(mine)
    go_to(mine, "111 grams")
    mine.get_by_role("slider").fill("2")
    assert "333 grams" in shown(mine)


def test_a_remote_enlarges_a_player_steps_it_and_goes_on(mine):
    go_to(mine, "Step through the calls.")
    mine.keyboard.press("PageDown")
    assert "Step through" not in shown(mine) and "Step 1 of" in shown(mine)
    assert mine.locator(".he-player").bounding_box()["width"] > 1700
    for key, step in [("PageDown", 2), ("PageDown", 3), ("PageUp", 2)]:
        mine.keyboard.press(key)
        assert f"Step {step} of" in shown(mine)
    go_to(mine, "That is all.")


def test_slides_are_not_mixed_with_another_export(tmp_path, capsys):
    run("export", tmp_path, "--slides", "--live", status=2)
    assert "--slides goes only with --course" in capsys.readouterr().err
