#include "viewer/window_input.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "cleave/platform/user.hpp"
#include "viewer/keyboard_layout.hpp"

namespace cleave {
namespace {

constexpr int kCommandModifier = kShortcutsUseCommandKey ? GLFW_MOD_SUPER : GLFW_MOD_CONTROL;

bool typing() { return ImGui::GetIO().WantTextInput; }

}  // namespace

WindowInput::WindowInput(GLFWwindow* window) : window_(window) {
    static const auto note_event = [](GLFWwindow* from) -> WindowInput& {
        WindowInput& input = *static_cast<WindowInput*>(glfwGetWindowUserPointer(from));
        input.had_event_ = true;
        return input;
    };
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        if (key != GLFW_KEY_UNKNOWN) note_event(w).events_.emplace_back(Key{key, scancode, action, modifiers});
    });
    glfwSetCharCallback(
        window, [](GLFWwindow* w, unsigned character) { note_event(w).events_.emplace_back(Character{character}); });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        note_event(w).dropped_.assign(paths, paths + count);
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
        note_event(w).events_.emplace_back(Button{button, action, modifiers});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        note_event(w).events_.emplace_back(Scroll{x, y});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        note_event(w).events_.emplace_back(Move{{static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(
        window, [](GLFWwindow* w, int entered) { ImGui_ImplGlfw_CursorEnterCallback(note_event(w).window_, entered); });
    glfwSetWindowFocusCallback(
        window, [](GLFWwindow* w, int focused) { ImGui_ImplGlfw_WindowFocusCallback(note_event(w).window_, focused); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { note_event(w).damaged_ = true; });
    glfwSetWindowIconifyCallback(window, [](GLFWwindow* w, int) { note_event(w).damaged_ = true; });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { note_event(w).damaged_ = true; });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { note_event(w); });
}

bool WindowInput::wait(double seconds) {
    if (seconds > 0 && !had_event_) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(had_event_, false);
}

int WindowInput::deliver(Character event) {
    if (typing()) ImGui_ImplGlfw_CharCallback(window_, event.code);
    if (!typing()) chords_.push_back({shortcut_key(std::exchange(typed_with_, GLFW_KEY_UNKNOWN), event.code, false)});
    return 0;
}

int WindowInput::deliver(Move event) {
    cursor_ = event.to;
    mouse_.place(window_, event.to);
    return 0;
}

int WindowInput::deliver(Button event) {
    if (cursor_) mouse_.place(window_, *cursor_);
    mouse_.press(window_, event.button, event.action, event.modifiers);
    // A drag becomes a step of the history in the frame after its release. A key must not come between the two.
    return event.action == GLFW_RELEASE ? 2 : 1;
}

int WindowInput::deliver(Scroll event) {
    if (cursor_) mouse_.place(window_, *cursor_);
    ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y);
    // Consecutive scroll events accumulate within one frame.
    return events_.size() > 1 && std::holds_alternative<Scroll>(events_[1]) ? 0 : 1;
}

int WindowInput::deliver(Key event) {
    // A dialog's text field needs this many frames to gain or lose the keyboard focus. Later keys wait until it has.
    constexpr int kFramesForFocus = 5;
    const auto [key, scancode, action, modifiers] = event;
    // GLFW's key codes run Shift, Control, Alt, Super for the left side, and then the same for the right.
    if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER)
        modifiers_[(key - GLFW_KEY_LEFT_SHIFT) % 4] = action != GLFW_RELEASE;
    if (action == GLFW_RELEASE || key >= GLFW_KEY_LEFT_SHIFT) {
        ImGui_ImplGlfw_KeyCallback(window_, key, scancode, action, modifiers);
        return 0;
    }
    // AltGr is Control and Alt on Windows, and types characters.
    const bool control = (modifiers & kCommandModifier) != 0 && (modifiers & GLFW_MOD_ALT) == 0;
    // A key that types is a shortcut once its character arrives, which is the next event.
    const bool types = !control && key < GLFW_KEY_ESCAPE;
    typed_with_ = types ? key : GLFW_KEY_UNKNOWN;
    if (types) {
        if (!typing()) flight_keys_.push_back(key);
        return 0;
    }

    const char* name = control ? glfwGetKeyName(key, scancode) : nullptr;
    const Chord chord{name != nullptr ? shortcut_key(key, static_cast<unsigned char>(name[0]), true) : key, control};
    if (!typing() || chord == Chord{'Q', true} || key == GLFW_KEY_ESCAPE) chords_.push_back(chord);
    if (!typing()) return control ? kFramesForFocus : 0;
    ImGui_ImplGlfw_KeyCallback(window_, key, scancode, action, modifiers);
    return key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER || key == GLFW_KEY_ESCAPE ? kFramesForFocus : 1;
}

bool WindowInput::deliver() {
    frames_to_wait_ = std::max(frames_to_wait_ - 1, 0);
    for (; frames_to_wait_ == 0 && !events_.empty(); events_.pop_front()) {
        frames_to_wait_ = std::visit([this](auto event) { return deliver(event); }, events_.front());
    }
    std::apply(ui::override_modifiers, modifiers_);
    return frames_to_wait_ > 0;
}

std::vector<Chord> WindowInput::take_chords() { return std::exchange(chords_, {}); }
std::vector<std::string> WindowInput::take_dropped() { return std::exchange(dropped_, {}); }

glm::dvec3 WindowInput::take_flight() {
    // A held key moves the camera only if it was pressed by itself, and not as part of a shortcut such as Ctrl+S.
    const auto down = [&](int key) { return std::ranges::find(flight_keys_, key) != flight_keys_.end() ? 1.0 : 0.0; };
    const auto held = [&](int key) { return glfwGetKey(window_, key) == GLFW_PRESS; };
    const glm::dvec3 flight(down(GLFW_KEY_D) - down(GLFW_KEY_A), down(GLFW_KEY_E) - down(GLFW_KEY_Q),
                            down(GLFW_KEY_W) - down(GLFW_KEY_S));
    std::erase_if(flight_keys_, [&](int key) { return !held(key); });
    return flight * (held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT) ? 4.0 : 1.0);
}

}  // namespace cleave
