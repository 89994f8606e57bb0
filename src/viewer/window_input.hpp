// The window's events. The mouse goes to ImGui; keys go to it only while text is typed, and are shortcuts otherwise.
#pragma once

#include <deque>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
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
    ui::ButtonQueue& buttons() { return buttons_; }
    // Before each frame: passes on the keys that are due. True while more frames are needed for what is queued.
    bool deliver();

    std::vector<Chord> take_chords();
    std::vector<std::string> take_dropped();
    // Rightward, upward and ahead, from the keys that fly; faster with Shift.
    glm::dvec3 take_flight();

private:
    // A key's, or else a typed character's.
    struct KeyEvent {
        int key = 0;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
        unsigned character = 0;
    };

    // Returns how many frames the next event must wait for this one's effect.
    int deliver(const KeyEvent& event);

    GLFWwindow* window_;
    ui::ButtonQueue buttons_;
    std::optional<ImVec2> cursor_;
    bool stirred_ = true;
    std::deque<KeyEvent> keys_;
    int frames_to_wait_ = 0;
    int frames_owed_ = 0;  // ImGui takes a press and its release in frames of their own
    std::vector<Chord> chords_;
    std::vector<std::string> dropped_;
    std::vector<int> tapped_;
};

}  // namespace cleave
