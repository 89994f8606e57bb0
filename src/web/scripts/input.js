// Passes the keyboard, the pointer and the wheel to the program, and leaves the browser its own shortcuts.

/**
 * GLFW's codes for the keys that are neither letters nor digits, by the browser's names for their places.
 * @type {Record<string, number>}
 */
const KEY_CODES = {
    Space: 32, Quote: 39, Comma: 44, Minus: 45, Period: 46, Slash: 47, Semicolon: 59, Equal: 61, BracketLeft: 91,
    Backslash: 92, BracketRight: 93, Backquote: 96, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Delete: 261,
    ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269,
    NumpadEnter: 335,
};
const UNKNOWN_KEY = -1;

// A notch of the wheel, by a wheel event's unit: pixels, lines or pages.
const NOTCHES = [100, 3, 1];
const PINCH_NOTCH = 12;

/** @param {KeyboardEvent} event */
function keyCode(event) {
    return /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].charCodeAt(0) ?? KEY_CODES[event.code] ?? UNKNOWN_KEY;
}

/**
 * Returns the code point that the key types, or 0.
 * @param {KeyboardEvent} event
 */
function typedCharacter(event) {
    return [...event.key].length === 1 ? event.key.codePointAt(0) ?? 0 : 0;
}

/**
 * Whether Control or Command is held, and not as the half of AltGr.
 * @param {KeyboardEvent | MouseEvent} event
 */
function holdsCommand(event) {
    return (event.ctrlKey || event.metaKey) && !event.altKey;
}

/**
 * The viewer gets plain keys and, as any editor in a page does, undo, redo and copy. The function keys and all other
 * combinations are the browser's.
 * @param {KeyboardEvent} event
 * @param {boolean} typing whether a text field has the focus
 */
function isForViewer(event, typing) {
    // With Alt or AltGr, some layouts type brackets and other signs.
    if (event.altKey) return /^[^a-z0-9 ]$/iu.test(event.key);
    if (!holdsCommand(event)) return !(event.key === "Tab" && event.shiftKey);
    const letter = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
    if (typing && /^(a|x|backspace|arrowleft|arrowright)$/.test(letter)) return true;
    return letter === "z" || (!event.shiftKey && (letter === "c" || (letter === "y" && event.ctrlKey)));
}

/** @param {Program} program */
function listenToKeys(program) {
    addEventListener("keydown", (event) => {
        const command = holdsCommand(event);
        program.setModifiers(event.shiftKey, command);
        const typing = program.typing();
        if (!isForViewer(event, typing)) return;
        const character = typedCharacter(event);
        program.key(keyCode(event), character, true);
        // macOS sends no release for a key that was pressed with Command.
        if (command) program.key(keyCode(event), character, false);
        else if (character) program.character(character);
        if (command || event.key === "Tab" || (typing && character)) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
        program.setModifiers(event.shiftKey, holdsCommand(event));
        program.key(keyCode(event), 0, false);
    });
    document.addEventListener("paste", (event) => {
        if (!program.typing()) return;
        // ImGui drops the characters that arrive while Control is held.
        program.setModifiers(false, false);
        for (const letter of event.clipboardData?.getData("text") ?? "") program.character(letter.codePointAt(0) ?? 0);
    });
    addEventListener("focus", () => program.focus(true));
    addEventListener("blur", () => program.focus(false));
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 */
function listenToPointer(program, canvas) {
    /** @param {MouseEvent} event */
    const follow = (event) => {
        program.setModifiers(event.shiftKey, false);
        program.pointer(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, event.buttons);
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
        canvas.addEventListener(type, (event) => event.isPrimary && follow(event));
    }
    // A drag goes on outside the window.
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointerenter", () => program.hover(true));
    canvas.addEventListener("pointerleave", () => program.hover(false));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());

    // A pinch on a trackpad arrives as the wheel with Control, but with no press of that key.
    let controlPressed = false;
    addEventListener("keydown", (event) => (controlPressed = event.ctrlKey));
    addEventListener("keyup", (event) => (controlPressed = event.ctrlKey));
    addEventListener("blur", () => (controlPressed = false));
    canvas.addEventListener("wheel", (event) => {
        if ((event.ctrlKey && controlPressed) || event.metaKey) return;
        event.preventDefault();
        follow(event);
        const notch = event.ctrlKey ? PINCH_NOTCH : NOTCHES[event.deltaMode];
        program.scroll(-event.deltaX / notch, -event.deltaY / notch);
    }, { passive: false });
}
