#include "viewer/viewer.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/threads.hpp"
#include "render/gl.hpp"
#include "render/renderer.hpp"
#include "scene/examples.hpp"
#include "viewer/app.hpp"
#include "viewer/camera_moves.hpp"
#include "viewer/commands.hpp"
#include "viewer/layout.hpp"
#include "viewer/panels/bars.hpp"
#include "viewer/picture_area.hpp"
#include "viewer/ui/gui.hpp"

namespace cleave {
namespace {

// ImGui takes a few frames to settle after an event.
constexpr int kFramesAfterEvent = 3;
// How often a resting viewer looks at the model's file; one such look after an event also lets a tooltip appear.
constexpr double kRestSeconds = 0.5;
constexpr double kProgressSeconds = 0.1;
constexpr double kLongestStepSeconds = 0.1;
// In diagonals of the model a second.
constexpr double kFlySpeed = 0.2;

// Runs the window: a frame is drawn only when something has changed, and the picture only when it has.
class Viewer {
public:
    Viewer(const ViewerStart& start, const Preferences& preferences)
        : window_(start.window_size, start.ui_scale.value_or(preferences.ui_scale)),
          input_(window_.handle()),
          app_(window_) {
        app_.preferences = preferences;
        app_.ui_scale = start.ui_scale.value_or(preferences.ui_scale);
        View view = start.view;
        if (!start.keep_theme) view.settings.theme = preferences.theme;
        app_.settings.theme = view.settings.theme;
        app_.document.open(view);
        const bool example = is_example(view.model);
        window_.set_title(example ? "cleave"
                                  : printable(std::filesystem::path(view.model).filename().string()) + " - cleave");
        fit_interface();
        glfwShowWindow(window_.handle());
        // Mesa learns the window's size only at a swap.
        glClear(GL_COLOR_BUFFER_BIT);
        glfwSwapBuffers(window_.handle());
    }

    App& app() { return app_; }

    void run(const std::function<void()>& after_frame) {
        int frames_due = kFramesAfterEvent;
        bool late_frame_due = false;
        while (!app_.quitting && glfwWindowShouldClose(window_.handle()) == GLFW_FALSE) {
            const bool busy = app_.jobs.activity().has_value();
            const double before = glfwGetTime();
            const double patience = busy || was_busy_ ? kProgressSeconds : kRestSeconds;
            const bool stirred = input_.wait(frames_due > 0 || app_.jobs.generation() != generation_ ? 0 : patience);
            const bool news = take_news();
            if (stirred) late_frame_due = true;
            if (stirred || news) frames_due = kFramesAfterEvent;
            const bool late = late_frame_due && glfwGetTime() - before > kRestSeconds * 0.95;
            if (frames_due == 0 && !busy && !was_busy_ && !late) continue;

            if (late) late_frame_due = false;
            was_busy_ = busy;
            const bool changed = draw_frame(frames_due > 0 && moving_);
            frames_due = changed || moving_ ? kFramesAfterEvent : std::max(frames_due - 1, 0);
            after_frame();
        }
        glfwHideWindow(window_.handle());
        app_.document.finish_writing();
    }

private:
    // What happened in the background. True if there is anything new to show.
    bool take_news() {
        const std::vector<std::string> errors = app_.jobs.take_errors();
        for (const std::string& error : errors) app_.notices.error(error);
        const bool was_opening = app_.document.opening();
        if (app_.document.update()) {
            const Model& model = app_.model();
            window_.set_title(model.name + " - cleave");
            if (!is_example(model.source)) app_.dialog.start_in(std::filesystem::absolute(model.source).parent_path());
            app_.rig.stop();
            app_.playing = app_.workspace().plays_at_once() && app_.settings.steps == 0;
        }
        if (!app_.bench.model() && !was_opening) app_.document.open(std::string(examples()[0].source));
        return app_.notices.expire() || !errors.empty() || app_.jobs.generation() != generation_;
    }

    void fit_interface() {
        const float scale = static_cast<float>(app_.ui_scale) * window_.desktop_scale();
        if (gui_ && gui_->scale() == scale) return;
        gui_.emplace(window_, scale);
        app_.redraw_wanted = true;
    }

    void take_keys(double seconds) {
        for (const std::string& path : input_.take_dropped()) app_.document.open(path);
        for (const Chord chord : input_.take_chords()) run_chord(app_, chord);
        const glm::dvec3 flight = input_.take_flight();
        moving_ = false;
        if (!app_.bench.model()) return;
        if (flight != glm::dvec3(0) && !app_.dialog.is_open()) {
            const double reach = seconds * kFlySpeed * app_.preferences.fly_speed * app_.model().bounds.diagonal();
            app_.rig.put(flown(app_.rig.camera(), flight * reach));
            moving_ = true;
        }
        if (app_.playing) app_.playing = app_.workspace().play(seconds);
        app_.workspace().update();
        moving_ |= app_.rig.advance(seconds) || app_.playing;
    }

    // True if the picture was drawn anew.
    bool update_picture(ui::Rect rect) {
        Settings& settings = app_.settings;
        const float density = window_.pixels_per_unit();
        const auto largest = static_cast<int>(app_.control.setting_at(&settings.size).limits.most);
        settings.size = glm::clamp(glm::ivec2(glm::round(rect.size * density)), 1, largest);
        const std::uint64_t generation = std::exchange(generation_, app_.jobs.generation());
        if (!app_.bench.model()) return false;
        if (!std::exchange(app_.redraw_wanted, false) && drawn_ == settings && generation == generation_) return false;

        if (!drawn_ || drawn_->threads != settings.threads) set_thread_limit(settings.threads.value_or(0));
        drawn_ = settings;
        try {
            app_.bench.update(settings);
            Frame frame = app_.scene.frame(settings);
            // Picking is prepared once the first picture has what it needs.
            if (!app_.jobs.activity() || picking_for_.lock() == app_.bench.model()) {
                picking_for_ = app_.bench.model();
                app_.bench.plain_packed();
            }
            // A finished job is often only a figure for the panels.
            if (frame != app_.frame || line_scale_ != gui_->scale() * density) {
                line_scale_ = gui_->scale() * density;
                app_.frame = std::move(frame);
                renderer_.draw(app_.frame, line_scale_);
            }
        } catch (const std::exception& error) {
            app_.notices.error(describe(error));
        }
        return true;
    }

    bool draw_frame(bool continuing) {
        const double now = glfwGetTime();
        const double seconds = continuing ? std::min(now - last_frame_at_, kLongestStepSeconds) : 1.0 / 60;
        last_frame_at_ = now;
        if (window_.pixels().x < 1 || window_.pixels().y < 1) {
            // Minimised: the news waits until it is restored.
            generation_ = app_.jobs.generation();
            app_.redraw_wanted = true;
            moving_ = false;
            return false;
        }
        // A frame later, so that the menu that asked for it is gone.
        const bool screenshot = std::exchange(app_.screenshot_wanted, false);

        fit_interface();
        app_.jobs.begin_frame();
        const bool input_queued = input_.deliver();
        gui_->begin_frame(input_.mouse());
        take_keys(seconds);
        ui::apply_theme(app_.settings.theme);
        const ui::Rect rect = draw_panels(app_);
        bool changed = false;
        {
            const ui::Panel panel(
                "picture", rect,
                ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
            ImGui::PushClipRect(ui::im(rect.corner), ui::im(rect.end()), false);
            if (app_.bench.model() && !screenshot) area_.handle_mouse(app_, rect);
            changed = update_picture(rect);
            if (app_.bench.model()) draw_overlays(app_, rect);
            ImGui::PopClipRect();
        }
        if (!screenshot) {
            app_.notices.draw(rect);
            help_overlay(app_);
        }
        app_.dialog.draw(app_.preferences.recent);
        if (changed) app_.jobs.drop_unwanted();
        present(rect, screenshot);
        return input_queued || changed || app_.screenshot_wanted;
    }

    void present(ui::Rect rect, bool screenshot) {
        const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(ui::tones().panel);
        glClearColor(panel.x, panel.y, panel.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        const glm::ivec2 from_top(glm::round(rect.corner * window_.pixels_per_unit()));
        const glm::ivec2 corner(from_top.x, window_.pixels().y - from_top.y - app_.settings.size.y);
        renderer_.show(corner);
        gui_->draw_frame();
        if (screenshot) app_.document.save_screenshot(read_pixels(corner, app_.settings.size));
        glfwSwapBuffers(window_.handle());
    }

    Window window_;
    std::optional<ui::Gui> gui_;
    WindowInput input_;
    Renderer renderer_;
    App app_;
    PictureArea area_;

    std::optional<Settings> drawn_;
    std::weak_ptr<const Model> picking_for_;
    std::uint64_t generation_ = 0;
    float line_scale_ = 0;
    double last_frame_at_ = 0;
    bool moving_ = false;
    bool was_busy_ = false;
};

}  // namespace

void run_viewer(const ViewerStart& start) {
    std::filesystem::path path = preferences_path();
    Preferences saved;
    std::string complaint;
    try {
        saved = read_preferences(path);
    } catch (const Error& error) {
        // It may be a newer release's, so it is left as it is.
        complaint = std::string(error.what()) + "; preferences are not kept until it is mended or removed";
        path.clear();
    }
    Viewer viewer(start, saved);
    App& app = viewer.app();
    if (!complaint.empty()) app.notices.error(complaint);
    viewer.run([&] {
        if (path.empty() || app.preferences == saved || ImGui::IsAnyMouseDown()) return;
        saved = app.preferences;
        try {
            write_preferences(path, saved);
        } catch (const Error& error) {
            app.notices.error(error.what());
            path.clear();
        }
    });
}

}  // namespace cleave
