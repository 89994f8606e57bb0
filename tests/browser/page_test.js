// scripts/check-systems web runs this. The models are those of Debian's assimp-testmodels, unless CLEAVE_DROP names
// another and its texture, with a colon between.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { builtPage, results, startChromium, until, Viewer } from "./harness.js";

const MODELS = "/usr/share/assimp/models";
const [MODEL, TEXTURE] = process.env.CLEAVE_DROP?.split(":") ??
    [`${MODELS}/3DS/cube_with_diffuse_texture.3DS`, `${MODELS}/3DS/test.png`];

// Places in a window of 1280 by 720.
const PICTURE = { x: 300, y: 160, width: 680, height: 520 };
const MIDDLE = [640, 400];
const TABS = { "culling": 549, "draw-order": 635, "impacts": 723, "fleet": 793 };
const FILE_MENU = { saveView: 2, savePage: 3, figures: 7, exports: 8 };

let browser;
before(() => startChromium().then((started) => (browser = started)));
after(() => browser.close());

// Accepts the proposed name, and returns the path of the download. A row with a submenu takes that one's first item.
async function saveFromMenu(viewer, row) {
    await viewer.click(30, 17);
    await viewer.click(70, 54 + 24 * row);
    if (row >= FILE_MENU.figures) await viewer.click(330, 54 + 24 * row);
    await viewer.stillPicture(`dialog-${row}`);
    // The tabs come from a copy of an earlier frame by now. A blank strip would compress to a few hundred bytes.
    assert.ok((await viewer.screenshot("tabs", { x: 450, y: 0, width: 380, height: 34 })).length > 2000);
    return viewer.download(() => viewer.page.keyboard.press("Enter"));
}

function written(name, bytes) {
    writeFileSync(join(results, name), bytes);
    return join(results, name);
}

test("the page is under 12 MB", () => assert.ok(statSync(builtPage).size < 12e6));

test("both sliders, the trackpad and every workspace work, and the address follows", async (t) => {
    const viewer = await Viewer.open(t, browser);
    await viewer.shows("Ship");
    await viewer.screenshot("start");
    await viewer.drag([179, 206], [215, 206]);
    await until("more triangles in a leaf", () => Number(viewer.setting("max-triangles")) > 50);
    await viewer.drag([178, 236], [148, 236]);
    await until("a lower depth", () => Number(viewer.setting("max-depth") ?? 99) < 8);
    await viewer.screenshot("sliders");
    await viewer.page.keyboard.press("Control+z");
    await viewer.reaches("max-depth", null);

    await viewer.page.mouse.move(...MIDDLE);
    await viewer.page.mouse.wheel(0, 4);
    await until("a small scroll to move the camera", () => viewer.setting("eye"));
    const scrolledTo = viewer.setting("eye");
    await viewer.pinch(...MIDDLE);
    await until("a pinch to move the camera", () => viewer.setting("eye") !== scrolledTo);
    const screenshot = await viewer.download(() => viewer.page.keyboard.press("p"));
    assert.equal(readFileSync(screenshot, "latin1").slice(1, 4), "PNG");

    for (const [workspace, x] of Object.entries(TABS)) {
        await viewer.click(x, 17);
        await viewer.reaches("workspace", workspace);
        await viewer.frames();
        await viewer.screenshot(workspace);
    }
});

test("a dropped model finds its texture, and a saved page reopens it", async (t) => {
    const viewer = await Viewer.open(t, browser, { fragment: "#cleave=1&model=example:ring" });
    await viewer.shows("Ring of slats");
    // A JSON file that is no view must not keep the model from opening.
    await viewer.drop(MODEL, TEXTURE, resolve("tests/browser/package.json"));
    await viewer.shows(basename(MODEL));
    const picture = await viewer.stillPicture("dropped", PICTURE);
    await viewer.screenshot("dropped-window");
    const file = await saveFromMenu(viewer, FILE_MENU.savePage);
    // A page holds only the files that its model has read.
    assert.ok(readFileSync(file, "utf8").includes(readFileSync(TEXTURE, "base64")));
    await viewer.page.close();

    const saved = await Viewer.open(t, browser, { file });
    await saved.shows(basename(MODEL));
    assert.ok(picture.equals(await saved.stillPicture("reopened", PICTURE)));
});

test("a folder can be dropped, a texture may come late, and files are downloaded", async (t) => {
    const folder = join(results, "dropped-folder");
    mkdirSync(join(folder, "textures"), { recursive: true });
    copyFileSync(MODEL, join(folder, "in-folder.3ds"));
    copyFileSync(TEXTURE, join(folder, "textures", basename(TEXTURE)));
    const viewer = await Viewer.open(t, browser, { fragment: "#cleave=1&model=example:ring" });
    await viewer.shows("Ring of slats");
    await viewer.drop(MODEL);
    await viewer.shows(basename(MODEL));
    const bare = await viewer.stillPicture("untextured", PICTURE);
    await viewer.drop(TEXTURE);
    await until("the texture to show", async () => !bare.equals(await viewer.stillPicture("textured", PICTURE)));
    await viewer.drop(folder);
    await viewer.shows("in-folder.3ds");
    assert.ok(!bare.equals(await viewer.stillPicture("from-folder", PICTURE)));

    const tree = JSON.parse(readFileSync(await saveFromMenu(viewer, FILE_MENU.exports), "utf8"));
    assert.ok(tree.materials.some((material) => material.texture));
    assert.equal(readFileSync(await saveFromMenu(viewer, FILE_MENU.figures), "latin1").slice(1, 4), "PNG");
});

test("the tour runs to its end, and a released page reopens with its path and sets", async (t) => {
    const viewer = await Viewer.open(t, browser);
    await viewer.shows("Ship");
    await viewer.click(273, 17);
    await viewer.click(300, 78);
    for (const name of readdirSync("assets/tour").sort()) {
        await viewer.reaches("caption", JSON.parse(readFileSync(`assets/tour/${name}`, "utf8")).settings.caption);
        await viewer.page.keyboard.press("PageDown");
    }
    await viewer.screenshot("tour");
    await viewer.page.close();

    const files = readFileSync("tests/released/page-1.json", "utf8");
    const page = readFileSync(builtPage, "utf8").replace(/\{"format": "cleave-page".*\}/, () => files);
    const released = await Viewer.open(t, browser, { file: written("released.html", page) });
    await released.shows("hut.obj");
    await released.stillPicture("released");
    const again = readFileSync(await saveFromMenu(released, FILE_MENU.savePage), "utf8");
    for (const { name } of JSON.parse(files).files) assert.ok(again.includes(`"name": "${name}"`), name);
});

test("a saved page holds a sequence, whose names and captions stay text", async (t) => {
    const markup = "<img src=x onerror=console.error(1)><!--";
    const model = join(results, `${markup}.obj`);
    copyFileSync(`${MODELS}/OBJ/box_without_lineending.obj`, model);
    const captions = [`</script>${markup} é`, "Second"];
    const views = [basename(model), "example:ring"].map((name, i) => written(`slide-${i}.json`,
        JSON.stringify({ format: "cleave-view", version: 1, model: name, settings: { caption: captions[i] } })));
    const viewer = await Viewer.open(t, browser, { fragment: "#cleave=1&model=example:ring" });
    await viewer.shows("Ring of slats");
    await viewer.drop(...views, model);
    await viewer.reaches("caption", captions[0]);
    await viewer.page.keyboard.press("PageDown");
    await viewer.reaches("caption", captions[1]);
    const file = await saveFromMenu(viewer, FILE_MENU.savePage);
    await viewer.page.close();

    const saved = await Viewer.open(t, browser, { file });
    await saved.shows(basename(model));
    await saved.screenshot("sequence");
    await saved.page.keyboard.press("PageDown");
    await saved.reaches("caption", captions[1]);
    await saved.page.reload();
    await saved.shows("Ring of slats");
    await saved.page.keyboard.press("PageUp");
    await saved.reaches("caption", captions[0]);
});

test("a link reopens its view at any size and density, and waits for a model that it lacks", async (t) => {
    const viewer = await Viewer.open(t, browser, {
        fragment: "#cleave=1&model=example:walls&max-depth=3&wireframe=on",
        deviceScaleFactor: 1.5,
    });
    await viewer.shows("Three walls");
    const { settings } = JSON.parse(readFileSync(await saveFromMenu(viewer, FILE_MENU.saveView), "utf8"));
    assert.deepEqual([settings["max-depth"], settings.wireframe], [3, true]);
    await viewer.page.setViewportSize({ width: 700, height: 500 });
    await viewer.frames();
    const pixels = await viewer.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(pixels, [1050, 750]);
    await viewer.screenshot("small-and-dense");

    await viewer.page.evaluate(() => (location.hash = "cleave=1&model=example:ring&max-depth=x"));
    await viewer.reports(/the link: "max-depth" takes a whole number/);
    await viewer.page.evaluate(() => (location.hash = "cleave=1&model=cube.ply&max-depth=2"));
    await viewer.reports(/cube.ply: a link does not hold its model/);
    await viewer.drop(`${MODELS}/PLY/cube.ply`);
    await viewer.shows("cube.ply");
    await viewer.page.keyboard.press("]");
    await viewer.reaches("max-depth", "3");
});

test("chosen files open, bad ones get a message, and the browser keeps its shortcuts", async (t) => {
    const viewer = await Viewer.open(t, browser, {
        fragment: "#cleave=1&model=example:ring",
        viewport: { width: 640, height: 400 },
    });
    await viewer.shows("Ring of slats");
    const gltf = ["BoxTextured.gltf", "BoxTextured0.bin", "CesiumLogoFlat.png"];
    const choices = [gltf.map((name) => `glTF2/BoxTextured-glTF/${name}`), ["STL/triangle.stl"],
        ["OBJ/cube_usemtl.obj", "OBJ/cube_usemtl.mtl"], ["FBX/box.fbx"], ["Collada/duck.dae"], ["3MF/box.3mf"]];
    for (const files of choices) {
        const picker = viewer.page.waitForEvent("filechooser");
        // Playwright takes a moment to put itself in the picker's place.
        await viewer.frames();
        await viewer.page.keyboard.press("o");
        await (await picker).setFiles(files.map((file) => `${MODELS}/${file}`));
        await viewer.shows(basename(files[0]));
    }

    // This worker traps as soon as it is given the file, as Assimp does on some damaged ones.
    await viewer.page.evaluate(() => {
        const { Worker } = window;
        const trap = `
            const receive = Channels.prototype.receive;
            Channels.prototype.receive = function (...given) {
                if (receive.apply(this, given) > 0) throw new WebAssembly.RuntimeError("unreachable");
                return 0;
            };
            serveAsWorker();`;
        window.Worker = function () {
            window.Worker = Worker;
            return new Worker(URL.createObjectURL(new Blob([document.getElementById("runtime").textContent, trap])));
        };
    });
    await viewer.drop(MODEL);
    await viewer.reports(/Assimp crashed while reading it/);
    await viewer.drop(written("damaged.gltf", "{"));
    await viewer.reports(/damaged.gltf: /);
    const header = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
        "element face 6000000\nproperty list uchar int vertex_indices\nend_header\n";
    await viewer.drop(written("many.ply", header + " ".repeat(2e6)));
    await viewer.reports(/many.ply: .* 4000000 is the limit/);
    const huge = written("huge.obj", "");
    truncateSync(huge, 2 ** 30 + 1);
    await viewer.drop(huge);
    await viewer.reports(/huge.obj: it is larger than 1 GB/);
    truncateSync(huge);
    await viewer.shows("box.3mf");

    await viewer.page.evaluate(() => {
        window.taken = [];
        addEventListener("keydown", (event) => event.defaultPrevented && window.taken.push(event.key));
    });
    for (const chord of ["Control+1", "Control+s", "Control+-", "Control+Shift+C", "F12", "Alt+d", "Control+y"])
        await viewer.page.keyboard.press(chord);
    assert.deepEqual(await viewer.page.evaluate(() => window.taken), ["y"]);
});

test("a browser that cannot switch stacks opens a model, and asks before a long one", async (t) => {
    const viewer = await Viewer.open(t, browser, {
        prepare: () => delete WebAssembly.Suspending,
        fragment: "#cleave=1&model=example:ring",
        viewport: { width: 800, height: 450 },
    });
    await viewer.shows("Ring of slats");
    await viewer.drop(MODEL, TEXTURE);
    await viewer.shows(basename(MODEL));

    // The time that Assimp will take is judged by the file's size.
    await viewer.drop(written("long.dae", readFileSync(`${MODELS}/Collada/duck.dae`, "utf8") + " ".repeat(40e6)));
    await viewer.stillPicture("waiting");
    await viewer.shows(basename(MODEL));
    await viewer.click(660, 436);
    await viewer.shows("long.dae");
});

test("a browser without WebGL 2 is told so", async (t) => {
    const { page } = await Viewer.open(t, browser, {
        prepare: () => (HTMLCanvasElement.prototype.getContext = () => null),
    });
    await page.getByText("cleave needs WebGL 2").waitFor();
});
