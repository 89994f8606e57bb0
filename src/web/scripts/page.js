// The page's main function, its frame loop, and the services that src/web/page.hpp declares.

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
let stopped = false;

/**
 * Replaces the viewer with a message.
 * @param {string} message
 */
function stopWith(message) {
    if (stopped) return;
    stopped = true;
    canvas.hidden = true;
    element("message").hidden = false;
    element("message").textContent = message;
}

/** @param {unknown} error */
function crash(error) {
    console.error(error);
    stopWith(`cleave has stopped (${error}). Reload the page to return to your view.`);
}

/** Gives the viewer a tick before the next picture after an event, and otherwise as seldom as it asks. */
class FrameLoop {
    constructor() {
        /** @type {Program | null} */
        this.program = null;
        this.requested = false;
        this.timer = 0;
    }

    wake() {
        if (this.requested || stopped) return;
        this.requested = true;
        requestAnimationFrame(() => {
            this.requested = false;
            try {
                if (this.program) this.tick(this.program);
            } catch (error) {
                crash(error);
            }
        });
    }

    /** @param {Program} program */
    tick(program) {
        fitCanvas(program);
        const seconds = program.tick();
        clearTimeout(this.timer);
        // A timer and then a frame would take longer than the viewer asked for.
        if (seconds < 1 / 60) this.wake();
        else this.timer = setTimeout(() => this.wake(), seconds * 1000);
    }
}

/**
 * Resizing clears the canvas, so it is done only just before drawing.
 * @param {Program} program
 */
function fitCanvas(program) {
    const box = canvas.getBoundingClientRect();
    const width = Math.max(Math.round(box.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(box.height * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    program.resize(width, height, devicePixelRatio);
}

async function compileProgram() {
    const packed = await (await fetch(`data:;base64,${element("code").textContent}`)).blob();
    const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return WebAssembly.compile(bytes);
}

/** @param {WebAssembly.Module} code */
function workerStarter(code) {
    const source = new Blob([element("runtime").textContent ?? "", "\nserveAsWorker();"], { type: "text/javascript" });
    const url = URL.createObjectURL(source);
    return () => {
        const worker = new Worker(url);
        worker.postMessage(code);
        return worker;
    };
}

/** @param {WebAssembly.Module} code */
async function runViewer(code) {
    const loop = new FrameLoop();
    /** @type {(what: string) => (error: unknown) => void} */
    const refused = (what) => (error) => program.showError(`the browser could not ${what} (${error})`);
    const page = {
        wake: () => loop.wake(),
        /** @type {(name: string) => void} */
        setCursor: (name) => void (canvas.style.cursor = name),
        /** @type {(text: string) => void} */
        copyText: (text) => void (async () => navigator.clipboard.writeText(text))().catch(refused("copy it")),
        /** @type {(fragment: string) => void} */
        setFragment: (fragment) => history.replaceState(null, "", `#${fragment}`),
        address: () => location.href.split("#")[0],
        /** @type {(several: boolean) => void} */
        chooseFiles: (several) => chooseFiles(program, several),
        /** @type {(path: string) => void} */
        deliverFile: (path) => deliverFile(program, path),
        /** @type {(name: string, open: string[], others: string[]) => void} */
        savePage: (name, open, others) =>
            void savePage(program, original, name, open, others).catch(refused(`save ${name}`)),
    };
    const services = { page, channels: new Channels(), startWorker: workerStarter(code) };
    /** @type {Program} */
    const program = await startProgram(code, services, crash);
    prepareFolders(program);
    const saved = await unpackPage(program, element("files").textContent ?? "");

    element("message").hidden = true;
    canvas.hidden = false;
    fitCanvas(program);
    program.start(location.hash.slice(1), saved);
    listenToKeys(program);
    listenToPointer(program, canvas);
    listenToDrops(program);
    addEventListener("resize", () => loop.wake());
    addEventListener("hashchange", () => program.followLink(location.hash.slice(1)));
    loop.program = program;
    loop.wake();
}

async function main() {
    // The viewer copies its own multisampled picture into the canvas, which must therefore have one sample. Unless the
    // canvas is preserved, Chromium clears it at a frame's first draw call, even after such a copy.
    if (!canvas.getContext("webgl2", { alpha: false, antialias: false, depth: true, preserveDrawingBuffer: true })) {
        return stopWith("cleave needs WebGL 2, which this browser lacks or has turned off. " +
            "Turn on graphics acceleration in its settings, or try another browser.");
    }
    canvas.addEventListener("webglcontextlost", () =>
        stopWith("The browser has taken back its graphics memory. Reload the page to return to your view."));
    const code = await compileProgram().catch((error) =>
        stopWith(`This browser cannot run cleave, which needs WebAssembly with SIMD and exceptions (${error}).`));
    if (code) await runViewer(code);
}

main().catch(crash);
