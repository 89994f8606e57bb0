// A page's child process is a worker that runs a second copy of the program. Its memory is its own, so Assimp can crash
// or hang in it, as it can in the desktop's reader. See cleave/platform/child_process_web.cpp.

/** The ends of the streams of bytes between the page and its workers, numbered -1, -2 and so on. */
class Channels {
    constructor() {
        /** @type {Map<number, {port: Worker, inbox: Uint8Array[], closed: boolean}>} */
        this.ends = new Map();
        this.last = 0;
    }

    /** @param {Worker} port a worker or, within one, its global object */
    connect(port) {
        const end = { port, inbox: /** @type {Uint8Array[]} */ ([]), closed: false };
        port.onmessage = ({ data }) => (data === null ? (end.closed = true) : end.inbox.push(data));
        port.onerror = () => (end.closed = true);
        this.ends.set(--this.last, end);
        return this.last;
    }

    /** @param {number} number */
    stopChild(number) {
        this.ends.get(number)?.port.terminate();
        this.ends.delete(number);
    }

    /**
     * @param {number} number
     * @param {Uint8Array} bytes a view of the program's memory
     */
    send(number, bytes) {
        const copy = bytes.slice();
        this.ends.get(number)?.port.postMessage(copy, [copy.buffer]);
    }

    /**
     * Returns the number of bytes received, or -1 once the other end has gone.
     * @param {number} number
     * @param {Uint8Array} into
     */
    receive(number, into) {
        const end = this.ends.get(number);
        if (!end?.inbox.length) return end?.closed === false ? 0 : -1;
        const [first] = end.inbox;
        const count = Math.min(first.length, into.length);
        into.set(first.subarray(0, count));
        end.inbox[0] = first.subarray(count);
        if (count === first.length) end.inbox.shift();
        return count;
    }
}

/** A worker's main function. Its first message is the program's code, and it sends null when it has ended. */
function serveAsWorker() {
    const parent = /** @type {Worker} */ (/** @type {unknown} */ (self));
    parent.onmessage = async ({ data: code }) => {
        const channels = new Channels();
        channels.connect(parent);
        const exit = () => parent.postMessage(null);
        (await startProgram(code, { channels, exit, printErr: () => {} }, exit)).serveAsReader();
    };
}
