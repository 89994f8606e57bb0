// The window's events, passed on in their order however slow the frames are. The mouse goes to ImGui; keys go to it
// only while text is typed, and are shortcuts otherwise.
#pragma once

#include <array>
#include <deque>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "viewer/ui/imgui_versions.hpp"

namespace cleave {

struct Chord {
    int key = 0;  // a character in upper case, whatever the keyboard's layout; or a GLFW key that types none
    bool control = false;

    bool operator==(const Chord&) const = default;
};

class WindowInput {
public:
    explicit WindowInput(GLFWwindow* window);
    WindowInput(const WindowInput&) = delete;

    // Sleeps until something happens, or for so long. True if the user did something or the window needs drawing.
    bool wait(double seconds);
    ui::Mouse& mouse() { return mouse_; }
    // Before each frame: passes on the events that are due. True while more frames are needed for what is queued.
    bool deliver();

    std::vector<Chord> take_chords();
    std::vector<std::string> take_dropped();
    // Rightward, upward and ahead, from the keys that fly; faster with Shift.
    glm::dvec3 take_flight();

private:
    struct Key {
        int key;
        int scancode;
        int action;
        int modifiers;
    };
    struct Character {
        unsigned code;
    };
    struct Move {
        ImVec2 to;
    };
    struct Button {
        int button;
        int action;
        int modifiers;
    };
    struct Scroll {
        double x;
        double y;
    };
    using Event = std::variant<Key, Character, Move, Button, Scroll>;

    // Each returns how many frames the next event must wait for this one's effect.
    int deliver(Key event);
    int deliver(Character event);
    int deliver(Move event);
    int deliver(Button event);
    int deliver(Scroll event);

    GLFWwindow* window_;
    ui::Mouse mouse_;
    std::optional<ImVec2> cursor_;  // as last delivered
    bool stirred_ = true;
    std::deque<Event> events_;
    int frames_to_wait_ = 0;
    std::array<bool, 4> modifiers_{};  // as delivered: Shift, Control, Alt and Super
    std::vector<Chord> chords_;
    std::vector<std::string> dropped_;
    std::vector<int> tapped_;
};

}  // namespace cleave
