// The window's events. The mouse goes to ImGui; keys go to it only while text is typed, and are shortcuts otherwise.
#pragma once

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
    // Hands ImGui what it could not have seen in the frame before.
    // True while ImGui may still have typing or clicks queued.
    bool after_frame();

    std::vector<Chord> take_chords();
    std::vector<std::string> take_dropped();
    // Rightward, upward and ahead, from the keys that fly; faster with Shift.
    glm::dvec3 take_flight();

private:
    void on_key(int key, int scancode, int action, int modifiers);
    void on_character(unsigned character);

    GLFWwindow* window_;
    ui::ButtonQueue buttons_;
    std::optional<ImVec2> cursor_;
    bool stirred_ = true;
    int frames_owed_ = 0;  // from 1.87 on, ImGui takes a key, its character and its release in frames of their own
    std::vector<Chord> chords_;
    std::vector<std::string> dropped_;
    std::vector<int> tapped_;
    // A key that goes down and up within one frame would be lost on ImGui 1.86, so it comes up after the frame.
    struct Release {
        int key;
        int scancode;
        int modifiers;
    };
    std::vector<Release> releases_;
};

}  // namespace cleave
