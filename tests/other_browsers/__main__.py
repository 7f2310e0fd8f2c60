"""`python -m tests.other_browsers [FOLDER]` plays and saves a sheet in Firefox and WebKit; FOLDER gets screenshots."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.api_players import ApiTable, accepted
from tests.other_browsers.drivers import eventually, firefox, webkit
from tests.server import RealServer

DECISION = "return document.querySelector('[name=decision]')?.value ?? ''"
NEXT_STEP = ".place:last-child, .choice:first-child .spot:first-of-type, .actions .primary"


def play_reterra(browser, site, keep):
    """The browser has the first seat, and the API the second."""
    created = accepted(f"{site}/api/v1/games/", {"game": "reterra", "name": "Zoé", "pace": "async"})
    table = ApiTable(site, created["code"], [created["token"]])
    table.tokens.append(accepted(f"{table.url}seats/", {"name": "Noé"})["token"])
    accepted(f"{table.url}start/", {}, token=table.tokens[0])
    browser.visit(site + created["link"])
    assert browser.run("window.stayed = true; return document.documentElement.classList.contains('js')")
    seen = set()
    while (state := table.state())["status"] != "finished":
        if not state["moves"]:
            other = table.state(1)
            assert table.post(1, other["decision"], other["moves"][0])[0] == 200
            continue
        decision = str(state["decision"])
        eventually(lambda decision=decision: browser.run(DECISION) == decision, f"the decision {decision}")
        if state["phase"] not in seen:
            seen.add(state["phase"])
            keep(state["phase"])
        browser.click(NEXT_STEP)
        eventually(lambda decision=decision: browser.run(DECISION) != decision, f"the answer to {decision}")
    eventually(lambda: browser.find(".final-scores"), "the final scores")
    assert all(winner in browser.text(".final-scores") for winner in state["winners"])
    assert browser.run("return window.stayed"), "The page was reloaded"
    keep("end")


def save_a_sheet(browser, site, keep):
    browser.visit(f"{site}/score/")
    browser.click(".start-sheet .choices label:first-child")
    browser.type(".name-1 input", "Zoé")
    browser.type(".name-2 input", "Noé")
    browser.click("[name=way][value=pad]")
    browser.type("#pad [aria-label='Reliques · Zoé']", "7")
    browser.type("#pad [aria-label='Reliques · Noé']", "3")
    keep("pad")
    browser.click("#pad .primary")
    eventually(lambda: "Zoé gagne avec 7" in " ".join(browser.text(".outcome").split()), "the sheet's result")
    keep("sheet")


def use(launch, site, screenshots):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, launch(Path(folder)) as browser:

        def keep(name):
            if screenshots:
                browser.screenshot(Path(screenshots) / f"{launch.__name__}-{name}.png")

        browser.resize(500, 900)
        save_a_sheet(browser, site, keep)
        play_reterra(browser, site, keep)
    return f"{launch.__name__} saved a sheet and played Reterra."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, RealServer(data) as server, ThreadPoolExecutor() as pool:
        for run in [pool.submit(use, launch, server.url, "".join(sys.argv[1:])) for launch in (firefox, webkit)]:
            print(run.result())
