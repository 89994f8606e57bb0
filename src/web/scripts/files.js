// The program works in one folder in memory. The user's files are copied into it, and what it writes is downloaded.

const WORKING_FOLDER = "/files";
// This matches the folder that main_web.cpp sets.
const PREFERENCES_FILE = "/configuration/cleave/preferences.json";
const PREFERENCES_KEY = "cleave-preferences";

/**
 * @param {Program} program
 * @param {string} path
 * @param {Uint8Array | string} bytes
 */
function storeFile(program, path, bytes) {
    program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    program.FS.writeFile(path, bytes, { canOwn: true });
}

/**
 * Lists a dropped file, or the files in and below a dropped folder, with their paths.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesUnder(entry) {
    if (entry.isFile) {
        const file = await new Promise((ok, fail) => /** @type {FileSystemFileEntry} */ (entry).file(ok, fail));
        return [[entry.fullPath.slice(1), file]];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
        if (batch.length === 0) return found;
        for (const child of batch) found.push(...(await filesUnder(child)));
    }
}

/**
 * The same for a handle. In a page that was opened from disk, Chromium can read a folder in this way only.
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @returns {Promise<[string, File][]>}
 */
async function filesOfHandle(handle, path) {
    if (handle.kind === "file") return [[path, await /** @type {FileSystemFileHandle} */ (handle).getFile()]];
    const found = [];
    for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values())
        found.push(...(await filesOfHandle(child, `${path}/${child.name}`)));
    return found;
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<[string, File][]>}
 */
async function droppedFiles(item) {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) {
        const handle = await item.getAsFileSystemHandle?.();
        return handle ? filesOfHandle(handle, handle.name) : filesUnder(entry);
    }
    const file = item.getAsFile();
    return file ? [[file.name, file]] : [];
}

/**
 * @param {Program} program
 * @param {[string, File][]} files
 * @param {boolean} chosen whether they answer the program's request, and were not dropped
 */
async function openFiles(program, files, chosen) {
    const names = [];
    for (const [name, file] of files) {
        if (!program.acceptsFile(name, file.size)) continue;
        try {
            storeFile(program, `${WORKING_FOLDER}/${name}`, new Uint8Array(await file.arrayBuffer()));
            names.push(name);
        } catch (error) {
            program.showError(`${name}: the browser cannot read it (${error})`);
        }
    }
    if (names.length > 0) program.openFiles(names, chosen);
}

/** @param {Program} program */
function listenToDrops(program) {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        Promise.all([...(event.dataTransfer?.items ?? [])].map(droppedFiles)).then(
            (lists) => openFiles(program, lists.flat(), false),
            (error) => program.showError(`the browser cannot read the dropped folder (${error})`));
    });
}

/**
 * @param {Program} program
 * @param {boolean} several
 */
function chooseFiles(program, several) {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: several });
    input.onchange = () => openFiles(program, [...(input.files ?? [])].map((file) => [file.name, file]), true);
    input.click();
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
function download(name, parts) {
    const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // Nothing says when the browser has finished with the bytes.
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Returns what `use` does with the browser's storage, or null where the user has turned that off.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
    try {
        return use(localStorage);
    } catch {
        return null;
    }
}

/**
 * @param {Program} program
 * @param {string} path a file that the program has just written
 */
function deliverFile(program, path) {
    // The parts of a saved page are downloaded with it.
    if (path.startsWith(`${WORKING_FOLDER}/.page/`)) return;
    const bytes = program.FS.readFile(path);
    if (path !== PREFERENCES_FILE) download(path.slice(path.lastIndexOf("/") + 1), [bytes]);
    else withStorage((storage) => storage.setItem(PREFERENCES_KEY, new TextDecoder().decode(bytes)));
}

/** @param {Program} program */
function prepareFolders(program) {
    program.FS.mkdirTree(WORKING_FOLDER);
    program.FS.chdir(WORKING_FOLDER);
    const preferences = withStorage((storage) => storage.getItem(PREFERENCES_KEY));
    if (preferences) storeFile(program, PREFERENCES_FILE, preferences);
}
