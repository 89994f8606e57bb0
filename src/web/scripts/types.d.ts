// The types that the page's scripts share. The scripts are joined into one, so each sees the others' names.

/** The compiled program. The functions from `start` on are bound in src/web/*_web.cpp. */
interface Program {
    FS: {
        mkdirTree(path: string): void;
        chdir(path: string): void;
        readFile(path: string): Uint8Array;
        writeFile(path: string, bytes: Uint8Array | string, options?: { canOwn: boolean }): void;
    };
    stackSave(): number;
    stackRestore(pointer: number): void;

    start(fragment: string, savedFiles: string[]): void;
    /** Runs a tick of the viewer's loop, and returns the seconds for which it can wait for an event. */
    tick(): number;
    followLink(fragment: string): void;
    openFiles(names: string[], chosen: boolean): void;
    /** Returns false, and tells the user, if a file of this size is past the limit. */
    acceptsFile(name: string, bytes: number): boolean;
    showError(message: string): void;
    serveAsReader(): void;

    resize(width: number, height: number, density: number): void;
    focus(focused: boolean): void;
    hover(inside: boolean): void;
    setModifiers(shift: boolean, control: boolean): void;
    key(key: number, character: number, down: boolean): void;
    character(character: number): void;
    pointer(x: number, y: number, buttons: number): void;
    scroll(x: number, y: number): void;
    typing(): boolean;
}

/** Emscripten's runtime. Its argument's fields become the C++ code's module properties. */
declare function createProgram(options: object): Promise<Program>;

/** A file in a saved page. It has `text` if it is UTF-8, and otherwise the data URL of its bytes. */
interface SavedFile {
    name: string;
    text?: string;
    url?: string;
}

/** The files of a saved page, and the names of those to open. */
interface SavedFiles {
    format: "cleave-page";
    version: number;
    open: string[];
    files: SavedFile[];
}

// Debian 12's TypeScript is older than these standards.
interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
interface FileSystemDirectoryHandle {
    values(): AsyncIterable<FileSystemHandle>;
}
declare var DecompressionStream: new (format: string) => TransformStream<Uint8Array, Uint8Array>;
declare namespace WebAssembly {
    var Suspending: (new (wait: (milliseconds: number) => Promise<void>) => Function) | undefined;
    function promising(run: Function): (fiber: number) => Promise<void>;
}
