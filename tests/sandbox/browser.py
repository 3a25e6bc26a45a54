"""The sandbox's page in Chromium, for any test: `async with open_page(sandbox) as page`."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.process import PATIENCE

NAMES = ("chromium", "chromium-browser", "google-chrome")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}


def chromium():
    """The browser's path. Without one the test is skipped, or fails in CI."""
    if path := next(filter(None, map(shutil.which, NAMES)), None):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"no browser is installed: none of {', '.join(NAMES)} is on PATH")


@asynccontextmanager
async def open_page(sandbox_or_url, device=DESKTOP):
    """A Playwright page, connected as Ada in #general. A script error on it fails the test."""
    path, errors = chromium(), []
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=path) as browser:
        page = await browser.new_page(**device)
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(getattr(sandbox_or_url, "page_url", sandbox_or_url))
        await page.get_by_text("is online").wait_for(state="attached")
        try:
            yield page
        finally:
            assert errors == []


async def run(page, line):
    """Paste a whole line, such as `/attack from:Peru to:Brazil`, and press Enter."""
    await page.get_by_role("combobox", name="Message", exact=True).fill(line)
    await page.keyboard.press("Enter")


async def read_then_tap(control):
    """The bot takes a tap on a screen that has only just appeared for the second half of a double tap."""
    await control.wait_for()
    await control.page.wait_for_timeout(600)
    await control.click()


def messages(page):
    """The open channel's messages, oldest first."""
    return page.get_by_role("log").get_by_role("article")


def pictures(page):
    """The pictures in them, oldest first. `src` changes whenever a picture is replaced."""
    return page.get_by_role("log").locator(".picture img")


async def switch_user(page, name):
    """Act as another member. On a phone, open the drawer first."""
    await page.get_by_role("group", name="Playing as").get_by_role("button", name=name).click()
    await expect(page.locator("#me")).to_contain_text(name)
