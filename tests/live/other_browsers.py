"""The learner's path in Firefox and WebKit, by Selenium: Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from lab import PANEL
from our_bank import bank

BINARY = shutil.which("firefox-esr") or shutil.which("firefox")
ENTER, RIGHT = "\ue007", "\ue014"  # WebDriver's codes for these keys
SECONDS = 300  # only a failing test waits this long


@contextmanager
def firefox(downloads):
    """A Firefox in which every name leads to loopback."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (BINARY and shutil.which("geckodriver")):
        pytest.skip("Firefox and geckodriver must be on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = BINARY
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1200, 1000)
        try:
            yield Window(driver)
        finally:
            driver.save_screenshot(str(downloads / "last.png"))


@contextmanager
def webkit(downloads):
    """WebKitGTK, which has Safari's engine. It needs a screen, and downloads to its HOME."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKitWebDriver and Xvfb must be on the PATH.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            environment = {**os.environ, "DISPLAY": display, "HOME": str(downloads)}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                try:
                    yield Window(driver)
                finally:
                    driver.save_screenshot(str(downloads / "last.png"))
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, SECONDS).until(lambda driver: condition())

    def value(self, expression, *values):
        """Wait until a JavaScript expression gives something, and return that."""
        script = f"try {{ return {expression} }} catch {{}}"
        return self.until(lambda: self.driver.execute_script(script, *values))

    def find(self, selector, text="", inside="document"):
        found = f"[...{inside}.querySelectorAll(arguments[0])]"
        test = "each => each.checkVisibility() && each.textContent.includes(arguments[1])"
        return self.value(f"{found}.find({test})", selector, text)

    def cell(self, text):
        """Scroll to the first cell with this text. Returns JavaScript for that cell."""
        holds = "cell => cell.model.sharedModel.getSource().includes(arguments[0])"
        index = self.value(f"{PANEL}.content.widgets.findIndex({holds}) + 1", text) - 1
        self.value(f"{PANEL}.content.scrollToItem({index}, 'center') && true")
        return f"{PANEL}.content.widgets[{index}]"

    def run_all(self):
        self.value(f"{PANEL}.sessionContext.session.kernel.status === 'idle'")
        self.value("jupyterapp.commands.execute('notebook:run-all-cells') && true")

    def learn(self):
        """In lesson 5: write a function, play a move, move a slider, and answer in a card."""
        code, typed = bank()["moves-of-one-disk"], bank()["faster-monks"]
        answer = self.cell(f"def {code.function}(")
        set_source = f"!{answer}.model.sharedModel.setSource(arguments[0])"
        self.value(set_source, code.reference_answer())
        self.run_all()
        self.find(".he", "✓", self.cell(f".check({code.function})") + ".node")

        board = self.find(".he-play", inside=self.cell("he.play(") + ".node")
        before = board.text
        board.send_keys("ac")
        self.until(lambda: board.text != before)

        chart = self.cell("he.plots.growth") + ".node"
        self.find(".noUi-handle", inside=chart).send_keys(RIGHT)
        self.find("[aria-label*='11 disks'], [alt*='11 disks']", inside=chart)

        card = self.cell(f'"{typed.id}"') + ".node"
        self.find(".he input", inside=card).send_keys(str(typed.reference_answer()), ENTER)
        self.find(".he", "✓", card)

    def error_of(self, code):
        """Run code in the kernel, and return the name of the error that it ends with."""
        run = f"{PANEL}.sessionContext.session.kernel.requestExecute({{code: arguments[0]}})"
        self.value(f"{run}.done.then(reply => window.reply = reply.content) && true", code)
        return self.value("window.reply.ename")

    def assert_verdicts_are_kept(self):
        for text in ('"faster-monks"', '"moves-of-one-disk"'):
            self.find(".jp-OutputArea", "✓", self.cell(text) + ".node")
