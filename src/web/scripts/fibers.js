// Starts the compiled program, and gives it the fibers of cleave/platform/browser.hpp. The page and its workers both
// run this.

/** Switches between the page's stack and the fibers', of which one runs in each turn of the browser's event loop. */
class Fibers {
    /** @param {(error: unknown) => void} onCrash */
    constructor(onCrash) {
        this.canSuspend = WebAssembly.Suspending !== undefined;
        this.onCrash = onCrash;
        /** @type {(() => void)[]} */
        this.waiting = [];
        // A message arrives as soon as the browser has dealt with input and drawing. A timer would be held back.
        this.turns = new MessageChannel();
        this.turns.port1.onmessage = () => this.waiting.shift()?.();
        /** @type {Pick<Program, "stackSave" | "stackRestore">} */
        this.stack = { stackSave: () => 0, stackRestore: () => {} };
        // The stack pointer between events.
        this.idle = 0;
        /** @type {(fiber: number) => Promise<void>} */
        this.run = async () => {};
    }

    /**
     * @param {number} fiber
     * @param {number} stackTop
     */
    start(fiber, stackTop) {
        const caller = this.stack.stackSave();
        this.stack.stackRestore(stackTop);
        this.run(fiber).then(() => this.stack.stackRestore(this.idle), this.onCrash);
        this.stack.stackRestore(caller);
    }

    /** @param {number} milliseconds */
    async suspend(milliseconds) {
        const own = this.stack.stackSave();
        this.stack.stackRestore(this.idle);
        if (milliseconds > 0) await new Promise((wake) => setTimeout(wake, milliseconds));
        await new Promise((wake) => {
            this.waiting.push(() => wake(null));
            this.turns.port2.postMessage(null);
        });
        this.stack.stackRestore(own);
    }
}

/**
 * @param {WebAssembly.Module} code
 * @param {object} services what the C++ code finds as module properties
 * @param {(error: unknown) => void} onCrash is called if a fiber traps
 */
async function startProgram(code, services, onCrash) {
    const fibers = new Fibers(onCrash);
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, done) => {
        const { Suspending } = WebAssembly;
        if (Suspending) imports.env.cleave_suspend = new Suspending((milliseconds) => fibers.suspend(milliseconds));
        WebAssembly.instantiate(code, imports).then((instance) => {
            const run = /** @type {Function} */ (instance.exports.cleave_run_fiber);
            fibers.run = Suspending ? WebAssembly.promising(run) : async (fiber) => run(fiber);
            done(instance);
        }, onCrash);
    };
    const program = await createProgram({ ...services, fibers, instantiateWasm });
    Object.assign(fibers, { stack: program, idle: program.stackSave() });
    return program;
}
