// A saved page is this page with files in its "files" element. Each holds the code that reads it.

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<SavedFile>}
 */
async function savedFile(name, bytes) {
    try {
        return { name, text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
    } catch {
        const reader = new FileReader();
        reader.readAsDataURL(new Blob([bytes]));
        await new Promise((ok, fail) => Object.assign(reader, { onload: ok, onerror: fail }));
        return { name, url: String(reader.result) };
    }
}

/**
 * @param {Program} program
 * @param {HTMLElement} original the document as it was loaded
 * @param {string} name
 * @param {string[]} open
 * @param {string[]} others the files that those need
 */
async function savePage(program, original, name, open, others) {
    const files = await Promise.all([...open, ...others].map((file) => savedFile(file, program.FS.readFile(file))));
    const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
    const saved = { format: "cleave-page", version: 1, open, files };
    // With no "<" in it, no name or caption can end the element.
    const json = JSON.stringify(saved, null, 1).replace(/</g, "\\u003c");
    /** @type {HTMLElement} */ (copy.querySelector("#files")).textContent = json;
    download(name, ["<!DOCTYPE html>\n", copy.outerHTML]);
}

/**
 * Copies a saved page's files into the working folder, and returns the names of those to open.
 * @param {Program} program
 * @param {string} json
 */
async function unpackPage(program, json) {
    /** @type {SavedFiles} */
    const { open, files } = JSON.parse(json);
    for (const { name, text, url } of files) {
        const bytes = text ?? new Uint8Array(await (await fetch(url ?? "")).arrayBuffer());
        storeFile(program, `${WORKING_FOLDER}/${name}`, bytes);
    }
    return open;
}
