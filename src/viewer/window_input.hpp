// Queues the window's events and delivers them in order, however slow the frames are. Mouse events go to ImGui. Keys go
// to ImGui only while a text field has the focus, and are shortcuts otherwise.
#pragma once

#include <array>
#include <deque>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ui/imgui_versions.hpp"

namespace cleave {

struct Chord {
    int key = 0;  // an upper-case character in any keyboard layout, or the GLFW code of a non-printing key
    bool control = false;

    bool operator==(const Chord&) const = default;
};

class WindowInput {
public:
    explicit WindowInput(GLFWwindow* window);
    WindowInput(const WindowInput&) = delete;

    // Waits for an event, for at most `seconds`. Returns true if there was input or the window needs a redraw.
    bool wait(double seconds);
    ui::Mouse& mouse() { return mouse_; }
    // Delivers the events that are due. Call this before each frame. Returns true while queued events need more frames.
    bool deliver();
    bool has_undelivered() const { return !events_.empty(); }
    // Returns true if the window has lost its pixels since the last call, by being uncovered, restored or resized.
    bool take_damage() { return std::exchange(damaged_, false); }

    std::vector<Chord> take_chords();
    std::vector<std::string> take_dropped();
    // Returns the (right, up, forward) movement from the W A S D Q E keys, scaled up while Shift is held.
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
    bool had_event_ = true;
    bool damaged_ = true;
    std::deque<Event> events_;
    int frames_to_wait_ = 0;
    std::array<bool, 4> modifiers_{};  // as delivered: Shift, Control, Alt and Super
    int typed_with_ = -1;              // the key whose character comes next, if any
    std::vector<Chord> chords_;
    std::vector<std::string> dropped_;
    std::vector<int> flight_keys_;
};

}  // namespace cleave
