"""The simulated server in real Chromium, to see messages as members do."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE_WIDTH = 390

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def browser_page(url, width, height, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale, timezone_id="UTC")
        await page.goto(url)
        await settled(page)
        yield page
        await browser.close()


async def settled(page):
    await page.wait_for_function("() => window.simcordPreview?.ready === true")


async def snap(lists, viewer, path, width=PHONE_WIDTH, height=1400, dm=False, scale=1):
    """Save the end of the channel, or of the viewer's DMs, as the viewer sees it."""
    channel, who = (viewer.dm_channel, viewer.member.user) if dm else (lists.channel, viewer.member)
    shown = lists.env.preview(
        channel, viewers=[who], layout="channel", display="fixed", width=width, height=height
    )
    async with shown as preview, browser_page(preview.url, 1600, height + 300, scale) as page:
        await page.locator("#preview-app").screenshot(path=path)
