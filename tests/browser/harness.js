// Opens the built page from disk in headless Chromium, and drives it as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const builtPage = resolve(process.env.CLEAVE_PAGE ?? "build-web/cleave.html");
// The screenshots and downloads are kept here.
export const results = resolve(builtPage, "../check");
rmSync(results, { recursive: true, force: true });
mkdirSync(results);

const PATIENCE_MS = 180000;

export function startChromium() {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        chromiumSandbox: process.getuid() !== 0,
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync"],
    });
}

export async function until(what, holds) {
    for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(100))
        assert.ok(Date.now() < deadline, `still waiting for ${what}`);
}

export class Viewer {
    // The test fails if the page asks for anything but itself, or leaves an error in the console that was not expected.
    static async open(test, browser, { file = builtPage, fragment = "", prepare, ...options } = {}) {
        const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
        context.setDefaultTimeout(PATIENCE_MS);
        const viewer = new Viewer();
        const page = (viewer.page = await context.newPage());
        const address = pathToFileURL(file).href;
        viewer.errors = [];
        page.on("pageerror", (error) => viewer.errors.push(String(error)));
        page.on("console", (line) => {
            const failed = line.type() === "error" || /INVALID_/.test(line.text());
            if (failed) viewer.errors.push(line.text());
        });
        context.on("request", (request) => {
            const url = request.url();
            if (url !== address && !/^(blob|data):/.test(url)) viewer.errors.push(`asked for ${url}`);
        });
        test.after(async () => {
            await context.close();
            assert.deepEqual(viewer.errors, []);
        });
        if (prepare) await page.addInitScript(prepare);
        await page.goto(address + fragment);
        viewer.devtools = await context.newCDPSession(page);
        return viewer;
    }

    async shows(model) {
        await until(`${model} to open`, async () => (await this.page.title()) === `${model} - cleave`);
        await this.frames();
    }

    // ImGui takes a few frames to answer an event.
    async frames(count = 5) {
        for (let i = 0; i < count; ++i) await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }

    // The address follows the view, so it tells the settings.
    setting(name) {
        return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(name);
    }

    reaches(name, value) {
        return until(`${name} to be ${value}`, () => this.setting(name) === value);
    }

    async reports(pattern) {
        await until(`an error like ${pattern}`, () => this.errors.length > 0);
        assert.match(this.errors.shift(), pattern);
    }

    async click(x, y) {
        await this.page.mouse.click(x, y);
        await this.frames();
    }

    async drag(from, to) {
        await this.page.mouse.move(...from);
        await this.page.mouse.down();
        await this.frames(2);
        await this.page.mouse.move(...to, { steps: 3 });
        await this.page.mouse.up();
        await this.frames();
    }

    // A trackpad's pinch is the wheel with Control, but with no press of that key.
    pinch(x, y) {
        const wheel = { type: "mouseWheel", x, y, deltaX: 0, deltaY: -6, modifiers: 2 };
        return this.devtools.send("Input.dispatchMouseEvent", wheel);
    }

    async drop(...files) {
        const data = { items: [], files, dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"])
            await this.devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }

    // Returns the path of the file that `action` makes the page download.
    async download(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        const path = join(results, download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }

    screenshot(name, clip) {
        return this.page.screenshot({ path: join(results, `${name}.png`), clip });
    }

    // Waits until the picture has stopped changing, and returns it.
    async stillPicture(name, clip) {
        let [picture, repeats] = [Buffer.alloc(0), 0];
        await until(`${name} to stand still`, async () => {
            await sleep(400);
            await this.frames();
            const next = await this.screenshot(name, clip);
            repeats = next.equals(picture) ? repeats + 1 : 0;
            picture = next;
            return repeats === 2;
        });
        return picture;
    }
}
