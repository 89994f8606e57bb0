// The part of GLFW that the viewer and ImGui call, for a page's canvas. scripts/input.js sends the events. Emscripten's
// own GLFW names keys by what they type, rounds a trackpad's motion up to whole notches, and loses a drag that leaves
// the window.
//
// Screen coordinates are the display's pixels, as they are on X11 and Windows.
#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/val.h>
#include <imgui.h>

#include <array>
#include <bitset>
#include <string>
#include <utility>

#include "web/page.hpp"

struct GLFWcursor {
    const char* css_name;
};

struct GLFWwindow {
    void* user_pointer = nullptr;
    int width = 0;
    int height = 0;
    float density = 1;
    double cursor_x = -1;
    double cursor_y = -1;
    const GLFWcursor* cursor = nullptr;
    bool focused = true;
    std::bitset<GLFW_KEY_LAST + 1> keys;
    std::bitset<GLFW_MOUSE_BUTTON_LAST + 1> buttons;

    GLFWkeyfun on_key = nullptr;
    GLFWcharfun on_character = nullptr;
    GLFWcursorposfun on_move = nullptr;
    GLFWmousebuttonfun on_button = nullptr;
    GLFWscrollfun on_scroll = nullptr;
    GLFWcursorenterfun on_hover = nullptr;
    GLFWwindowfocusfun on_focus = nullptr;
    GLFWframebuffersizefun on_resize = nullptr;
};

namespace {

GLFWwindow canvas;

template <class... Arguments>
void send(void (*callback)(GLFWwindow*, Arguments...), Arguments... arguments) {
    if (callback == nullptr) return;
    callback(&canvas, arguments...);
    cleave::page::wake();
}

template <class T>
void store(T* into, T value) {
    if (into != nullptr) *into = value;
}

int held_modifiers() {
    return (canvas.keys[GLFW_KEY_LEFT_SHIFT] ? GLFW_MOD_SHIFT : 0) |
           (canvas.keys[GLFW_KEY_LEFT_CONTROL] ? GLFW_MOD_CONTROL : 0);
}

// What a key types serves as its scancode.
void key_event(int key, int character, bool down) {
    if (key == GLFW_KEY_UNKNOWN || (!down && !canvas.keys[key])) return;
    const int action = !down ? GLFW_RELEASE : canvas.keys[key] ? GLFW_REPEAT : GLFW_PRESS;
    canvas.keys[key] = down;
    send(canvas.on_key, key, character, action, held_modifiers());
}

void modifiers_event(bool shift, bool control) {
    if (canvas.keys[GLFW_KEY_LEFT_SHIFT] != shift) key_event(GLFW_KEY_LEFT_SHIFT, 0, shift);
    if (canvas.keys[GLFW_KEY_LEFT_CONTROL] != control) key_event(GLFW_KEY_LEFT_CONTROL, 0, control);
}

// The browser's bits for the left, right and middle buttons are in GLFW's order.
void pointer_event(double x, double y, unsigned buttons) {
    canvas.cursor_x = x;
    canvas.cursor_y = y;
    send(canvas.on_move, x, y);
    for (int button = GLFW_MOUSE_BUTTON_LEFT; button <= GLFW_MOUSE_BUTTON_MIDDLE; ++button) {
        const bool down = (buttons >> button & 1) != 0;
        if (canvas.buttons[button] == down) continue;
        canvas.buttons[button] = down;
        send(canvas.on_button, button, down ? GLFW_PRESS : GLFW_RELEASE, held_modifiers());
    }
}

void focus_event(bool focused) {
    canvas.focused = focused;
    // A key that is released elsewhere would stay down.
    for (int key = 0; key <= GLFW_KEY_LAST; ++key) key_event(key, 0, false);
    send(canvas.on_focus, int{focused});
}

void resize_event(int width, int height, float density) {
    if (canvas.width == width && canvas.height == height && canvas.density == density) return;
    canvas.width = width;
    canvas.height = height;
    canvas.density = density;
    send(canvas.on_resize, width, height);
}

void tell_page(const char* service, const std::string& text) {
    emscripten::val::module_property("page").call<void>(service, text);
}

}  // namespace

EMSCRIPTEN_BINDINGS(glfw) {
    using emscripten::function;
    function("key", key_event);
    function("setModifiers", modifiers_event);
    function("pointer", pointer_event);
    function("focus", focus_event);
    function("resize", resize_event);
    function(
        "character", +[](unsigned character) { send(canvas.on_character, character); });
    function(
        "scroll", +[](double x, double y) { send(canvas.on_scroll, x, y); });
    function(
        "hover", +[](bool inside) { send(canvas.on_hover, int{inside}); });
    function(
        "typing", +[] { return ImGui::GetIO().WantTextInput; });
}

// clang-format off
GLFWwindow* glfwGetCurrentContext() { return &canvas; }
double glfwGetTime() { return emscripten_get_now() / 1e3; }
void glfwPostEmptyEvent() { cleave::page::wake(); }
void glfwSetClipboardString(GLFWwindow*, const char* text) { tell_page("copyText", text); }

void glfwSetWindowUserPointer(GLFWwindow*, void* pointer) { canvas.user_pointer = pointer; }
void* glfwGetWindowUserPointer(GLFWwindow*) { return canvas.user_pointer; }
void glfwGetFramebufferSize(GLFWwindow*, int* x, int* y) { store(x, canvas.width); store(y, canvas.height); }
void glfwGetWindowSize(GLFWwindow*, int* x, int* y) { glfwGetFramebufferSize(&canvas, x, y); }
void glfwGetWindowContentScale(GLFWwindow*, float* x, float* y) { store(x, canvas.density); store(y, canvas.density); }
int glfwGetWindowAttrib(GLFWwindow*, int attribute) { return attribute == GLFW_FOCUSED && canvas.focused; }
void glfwGetCursorPos(GLFWwindow*, double* x, double* y) { store(x, canvas.cursor_x); store(y, canvas.cursor_y); }
int glfwGetMouseButton(GLFWwindow*, int button) { return canvas.buttons[button] ? GLFW_PRESS : GLFW_RELEASE; }
int glfwGetKey(GLFWwindow*, int key) { return canvas.keys[key] ? GLFW_PRESS : GLFW_RELEASE; }

GLFWkeyfun glfwSetKeyCallback(GLFWwindow*, GLFWkeyfun f) { return std::exchange(canvas.on_key, f); }
GLFWcharfun glfwSetCharCallback(GLFWwindow*, GLFWcharfun f) { return std::exchange(canvas.on_character, f); }
GLFWcursorposfun glfwSetCursorPosCallback(GLFWwindow*, GLFWcursorposfun f) { return std::exchange(canvas.on_move, f); }
GLFWmousebuttonfun glfwSetMouseButtonCallback(GLFWwindow*, GLFWmousebuttonfun f) { return std::exchange(canvas.on_button, f); }
GLFWscrollfun glfwSetScrollCallback(GLFWwindow*, GLFWscrollfun f) { return std::exchange(canvas.on_scroll, f); }
GLFWcursorenterfun glfwSetCursorEnterCallback(GLFWwindow*, GLFWcursorenterfun f) { return std::exchange(canvas.on_hover, f); }
GLFWwindowfocusfun glfwSetWindowFocusCallback(GLFWwindow*, GLFWwindowfocusfun f) { return std::exchange(canvas.on_focus, f); }
GLFWframebuffersizefun glfwSetFramebufferSizeCallback(GLFWwindow*, GLFWframebuffersizefun f) { return std::exchange(canvas.on_resize, f); }

// These events never come. A new density is a resize, and dropped files go to PageViewer.
GLFWdropfun glfwSetDropCallback(GLFWwindow*, GLFWdropfun) { return nullptr; }
GLFWwindowrefreshfun glfwSetWindowRefreshCallback(GLFWwindow*, GLFWwindowrefreshfun) { return nullptr; }
GLFWwindowiconifyfun glfwSetWindowIconifyCallback(GLFWwindow*, GLFWwindowiconifyfun) { return nullptr; }
GLFWwindowcontentscalefun glfwSetWindowContentScaleCallback(GLFWwindow*, GLFWwindowcontentscalefun) { return nullptr; }
GLFWmonitorfun glfwSetMonitorCallback(GLFWmonitorfun) { return nullptr; }
GLFWerrorfun glfwSetErrorCallback(GLFWerrorfun) { return nullptr; }

// Events have already been delivered when the viewer gets its tick, and pasted text arrives as characters.
void glfwPollEvents() {}
void glfwWaitEventsTimeout(double) {}
const char* glfwGetClipboardString(GLFWwindow*) { return nullptr; }

// ImGui refers to these, for features that the viewer does not use.
int glfwGetInputMode(GLFWwindow*, int) { return GLFW_CURSOR_NORMAL; }
void glfwSetInputMode(GLFWwindow*, int, int) {}
void glfwSetCursorPos(GLFWwindow*, double, double) {}
const float* glfwGetJoystickAxes(int, int* count) { *count = 0; return nullptr; }
const unsigned char* glfwGetJoystickButtons(int, int* count) { *count = 0; return nullptr; }
void glfwDestroyCursor(GLFWcursor*) {}
// clang-format on

// The viewer asks only whether a key types ASCII, and which.
const char* glfwGetKeyName(int /*key*/, int scancode) {
    static std::array<char, 2> name{};
    name[0] = static_cast<char>(scancode);
    return scancode > 0 && scancode < 128 ? name.data() : nullptr;
}

GLFWcursor* glfwCreateStandardCursor(int shape) {
    // In the order of GLFW's shapes.
    static std::array<GLFWcursor, 6> cursors{
        {{"default"}, {"text"}, {"crosshair"}, {"pointer"}, {"ew-resize"}, {"ns-resize"}}};
    return shape <= GLFW_VRESIZE_CURSOR ? &cursors.at(shape - GLFW_ARROW_CURSOR) : nullptr;
}

void glfwSetCursor(GLFWwindow* /*window*/, GLFWcursor* cursor) {
    if (std::exchange(canvas.cursor, cursor) != cursor)
        tell_page("setCursor", cursor != nullptr ? cursor->css_name : "");
}
