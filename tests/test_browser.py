"""Neo4j Browser in Chromium. `KG_SCREENSHOTS` names a folder for what it saw."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from graph_schema.resource import resource

ORDERS = [
    "The pump bearing was overheating because of low oil. The bearing was replaced.",
    "Pump seal leaking oil. Replaced seal.",
    "MOTOR BRG OVERHEATING",
    "Pump is noisy due to cavitation.",
    "电机轴承过热。原因是润滑油不足。",
]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_guide_opens_and_its_queries_draw_a_styled_graph(trained, tmp_path):
    orders = [{"id": f"WO-{i}", "text": text} for i, text in enumerate(ORDERS, 1)]
    trained.cypher("CALL kg.ingest($orders)", orders=orders)
    shots = Path(os.environ.get("KG_SCREENSHOTS", tmp_path))
    outside = []

    def local_only(route):
        if urlsplit(route.request.url).hostname == "localhost":
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        page.route("**/*", local_only)
        page.goto(re.search(r"Browser +(\S+)", trained.greeting)[1])
        page.get_by_test_id("password").fill(trained.workspace.secret("neo4j-password"))
        page.get_by_test_id("connect").click()

        frames = page.get_by_test_id("frame")
        guide = frames.filter(has=page.get_by_test_id("carousel")).filter(has_text="guide")
        expect(guide).to_contain_text("Your work orders as a graph")
        expect(frames.first).to_contain_text("Your work orders as a graph")
        page.screenshot(path=shots / "guide.png")
        ran = 0
        for slide in range(3):
            if slide:
                guide.get_by_test_id("nextSlide").first.click()
            for query in guide.locator("pre.runnable").all():
                before = frames.count()
                query.click()
                page.get_by_test_id("editor-Run").click()
                expect(frames).to_have_count(before + 1)
                if slide:
                    expect(frames.first).to_contain_text(re.compile(r"streaming [1-9]\d* records"))
                else:
                    expect(frames.first.locator("g.relationship").first).to_be_attached()
                    fault = frames.first.locator("g.node:has(circle[fill='#EE918B'])")
                    expect(fault.first).to_contain_text(re.compile("bearing|seal|pump|oil"))
                    page.wait_for_timeout(1500)  # for the layout to settle
                    frames.first.screenshot(path=shots / f"graph-{ran}.png")
                ran += 1
        page.screenshot(path=shots / "answers.png")
    assert ran == (resource("cypher") / "browser/guide.html").read_text().count("<pre ")
    assert outside == []
