#include "viewer/window_input.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace cleave {
namespace {

#ifdef __APPLE__
constexpr int kCommandModifier = GLFW_MOD_SUPER;
#else
constexpr int kCommandModifier = GLFW_MOD_CONTROL;
#endif

int upper_case(unsigned character) {
    return static_cast<int>(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

bool typing() { return ImGui::GetIO().WantTextInput; }

}  // namespace

WindowInput::WindowInput(GLFWwindow* window) : window_(window) {
    static const auto stir = [](GLFWwindow* from) -> WindowInput& {
        WindowInput& input = *static_cast<WindowInput*>(glfwGetWindowUserPointer(from));
        input.stirred_ = true;
        return input;
    };
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        if (key != GLFW_KEY_UNKNOWN) stir(w).events_.emplace_back(Key{key, scancode, action, modifiers});
    });
    glfwSetCharCallback(window,
                        [](GLFWwindow* w, unsigned character) { stir(w).events_.emplace_back(Character{character}); });
    glfwSetDropCallback(
        window, [](GLFWwindow* w, int count, const char** paths) { stir(w).dropped_.assign(paths, paths + count); });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
        stir(w).events_.emplace_back(Button{button, action, modifiers});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        stir(w).events_.emplace_back(Scroll{x, y});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        stir(w).events_.emplace_back(Move{{static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(
        window, [](GLFWwindow* w, int entered) { ImGui_ImplGlfw_CursorEnterCallback(stir(w).window_, entered); });
    glfwSetWindowFocusCallback(
        window, [](GLFWwindow* w, int focused) { ImGui_ImplGlfw_WindowFocusCallback(stir(w).window_, focused); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { stir(w); });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { stir(w); });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { stir(w); });
}

bool WindowInput::wait(double seconds) {
    if (seconds > 0 && !stirred_) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(stirred_, false);
}

int WindowInput::deliver(Character event) {
    if (typing()) ImGui_ImplGlfw_CharCallback(window_, event.code);
    if (!typing() && event.code < 128) chords_.push_back({upper_case(event.code)});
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
    return 1;
}

int WindowInput::deliver(Scroll event) {
    if (cursor_) mouse_.place(window_, *cursor_);
    ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y);
    // Notches add up.
    return events_.size() > 1 && std::holds_alternative<Scroll>(events_[1]) ? 0 : 1;
}

int WindowInput::deliver(Key event) {
    // A dialog's field takes this long to get or lose the keyboard, and what is typed meanwhile is meant for
    // afterwards.
    constexpr int kFramesForFocus = 5;
    const auto [key, scancode, action, modifiers] = event;
    // GLFW numbers the left four and then the right four in that order.
    if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER)
        modifiers_[(key - GLFW_KEY_LEFT_SHIFT) % 4] = action != GLFW_RELEASE;
    if (action == GLFW_RELEASE || key >= GLFW_KEY_LEFT_SHIFT) {
        ImGui_ImplGlfw_KeyCallback(window_, key, scancode, action, modifiers);
        return 0;
    }
    // AltGr is Control and Alt on Windows, and types characters.
    const bool control = (modifiers & kCommandModifier) != 0 && (modifiers & GLFW_MOD_ALT) == 0;
    if (!control && key < GLFW_KEY_ESCAPE) {
        if (!typing()) tapped_.push_back(key);
        return 0;
    }

    const char* name = control ? glfwGetKeyName(key, scancode) : nullptr;
    const Chord chord{name != nullptr && name[0] > 0 ? upper_case(name[0]) : key, control};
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
    std::apply(ui::overrule_modifiers, modifiers_);
    return frames_to_wait_ > 0;
}

std::vector<Chord> WindowInput::take_chords() { return std::exchange(chords_, {}); }
std::vector<std::string> WindowInput::take_dropped() { return std::exchange(dropped_, {}); }

glm::dvec3 WindowInput::take_flight() {
    // A held key counts only if it went down as a key for flying, and not as part of Ctrl+S.
    const auto down = [&](int key) { return std::ranges::find(tapped_, key) != tapped_.end() ? 1.0 : 0.0; };
    const auto held = [&](int key) { return glfwGetKey(window_, key) == GLFW_PRESS; };
    const glm::dvec3 flight(down(GLFW_KEY_D) - down(GLFW_KEY_A), down(GLFW_KEY_E) - down(GLFW_KEY_Q),
                            down(GLFW_KEY_W) - down(GLFW_KEY_S));
    std::erase_if(tapped_, [&](int key) { return !held(key); });
    return flight * (held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT) ? 4.0 : 1.0);
}

}  // namespace cleave
