// Finds the shortcut that a key stands for, in any keyboard layout.
#pragma once

namespace cleave {

// Returns the key of a Chord. `position` is GLFW's code, which names the key in that place on a US keyboard, and
// `character` is what the key types in the user's layout.
constexpr int shortcut_key(int position, unsigned character, bool control) {
    // A Russian layout has no Latin letters at all.
    if (character >= 128) return position;
    // A French layout types digits only with Shift, and has its minus sign among them.
    if (control && position >= '0' && position <= '9' && character != '-') return position;
    return static_cast<int>(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

}  // namespace cleave
