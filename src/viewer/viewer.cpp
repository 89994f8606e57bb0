#include "viewer/viewer.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "cleave/support/threads.hpp"
#include "cleave/text/printable.hpp"
#include "jobs/error_text.hpp"
#include "render/gl.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"
#include "viewer/app.hpp"
#include "viewer/backdrop.hpp"
#include "viewer/commands.hpp"
#include "viewer/gui.hpp"
#include "viewer/help.hpp"
#include "viewer/layout.hpp"
#include "viewer/live_picture.hpp"
#include "viewer/overlays.hpp"
#include "viewer/picture_area.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

// ImGui takes a few frames to settle after an event.
constexpr int kFramesAfterEvent = 3;
// An idle viewer checks the model's file for changes at this interval.
constexpr double kIdleSeconds = 0.5;
constexpr double kProgressSeconds = 0.1;
// Playback slows down rather than skip more than this.
constexpr double kLongestStepSeconds = 0.1;
// Only a swap waits for the display, so an animation that has shown nothing new pauses for this long instead.
constexpr double kUnshownFrameSeconds = 1.0 / 120;
// While input is waiting, frames are not shown, so that it takes no time. The window stands still for no longer than
// this many seconds or, if that is longer, the time of this many frames.
constexpr double kCatchUpSeconds = 0.1;
constexpr double kCatchUpFrames = 3;

void note_hidden_cells(ui::Rect picture) {
    const ui::Vec top_right(picture.end().x - ui::em(), picture.corner.y + ui::em() * 0.8F);
    ui::draw_text(top_right, "Tiny cells follow when the full picture is ready", ui::tones().dim, {1, 0});
}

}  // namespace

// Runs the event loop. A frame is worked out only after an event, and is drawn only if it looks different.
class Viewer {
public:
    explicit Viewer(const ViewerStart& start)
        : window_(start.window_size, start.ui_scale.value_or(preferences_.stored().ui_scale)),
          input_(window_.handle()),
          app_(preferences_.stored(), start.ui_scale.value_or(preferences_.stored().ui_scale)) {
        if (!preferences_.problem().empty()) app_.notices().error(preferences_.problem());
        View view = start.view;
        if (!start.keep_theme) view.settings.theme = app_.preferences().theme;
        app_.editor().settings().theme = view.settings.theme;
        app_.document().writer().protect(start.view_file);
        if (start.path) app_.editor().set_path({view.model, start.path});
        app_.document().writer().protect(start.path_file);
        for (const std::string& file : start.sequence_files) app_.document().writer().protect(file);
        start.sequence ? app_.show(*start.sequence) : app_.document().open(view, start.choose_vantage);
        if (!start.sets_file.empty()) app_.document().open_sets(start.sets_file);
        const bool example = is_example(view.model);
        window_.set_title(example ? "cleave"
                                  : printable(std::filesystem::path(view.model).filename().string()) + " - cleave");
        fit_interface();
        window_.show();
        // Mesa learns the window's size only at a swap.
        glClear(GL_COLOR_BUFFER_BIT);
        window_.swap_buffers();
    }

    App& app() { return app_; }

    void run() {
        while (!app_.quitting() && glfwWindowShouldClose(window_.handle()) == GLFW_FALSE) {
            tick(seconds_to_wait());
            if (window_.minimised()) glfwWaitEvents();
        }
        glfwHideWindow(window_.handle());
        app_.document().finish_writing();
    }

    // Waits for an event, for at most `wait` seconds, and does whatever is then due.
    void tick(double wait) {
        const bool busy = app_.jobs().busy();
        const bool had_input = input_.wait(wait);
        if (window_.minimised()) {
            moving_ = false;
            return;
        }
        const bool news = poll_background_work();
        if (had_input || news) request_frame();
        if (ui::seconds_until_tooltip() == 0) frames_due_ = std::max(frames_due_, 1);
        if (frames_due_ > 0 || busy || was_busy_) {
            was_busy_ = busy;
            const bool changed = draw_frame(frames_due_ > 0 && moving_);
            frames_due_ = changed || moving_ ? kFramesAfterEvent : std::max(frames_due_ - 1, 0);
            if (!ImGui::IsAnyMouseDown()) succeeds([&] { preferences_.store(app_.preferences()); });
        }
        if (seconds_until_refining() == 0 && refine_picture()) frames_due_ = std::max(frames_due_, 1);
    }

    void request_frame() { frames_due_ = kFramesAfterEvent; }

    double seconds_to_wait() {
        const bool busy = was_busy_ || app_.jobs().busy();
        if (app_.jobs().generation() != generation_ || input_.has_undelivered()) return 0;
        if (frames_due_ > 0) return moving_ && !shown_ ? kUnshownFrameSeconds : 0;
        return std::min(
            {busy ? kProgressSeconds : kIdleSeconds, ui::seconds_until_tooltip(), seconds_until_refining()});
    }

private:
    // A drag or a playback keeps its draft until it ends, or the picture would flicker at each pause.
    double seconds_until_refining() const {
        const bool at_rest = !ImGui::IsAnyMouseDown() && !moving_ && !input_.has_undelivered();
        return at_rest ? picture_.seconds_until_refining() : kInfinity;
    }

    // Returns true if the full picture is now ready to be shown.
    bool refine_picture() {
        bool complete = false;
        succeeds([&] { complete = picture_.refine(); });
        if (!complete) return false;
        if (picture_.needs_frame()) app_.request_redraw();
        return picture_is_new_ = true;
    }

    // Shows an exception as a notice, and then returns false. Unlike Notices::attempt(), it works between frames.
    bool succeeds(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            app_.notices().error(describe(error));
            return false;
        }
    }

    // Collects the results and errors of background jobs. Returns true if there is anything new to show.
    bool poll_background_work() {
        for (const std::string& error : app_.jobs().take_errors()) app_.notices().error(error);
        const bool was_opening = app_.document().opening();
        succeeds([&] {
            if (app_.update_document()) window_.set_title(app_.editor().model().name + " - cleave");
        });
        if (!app_.editor().has_model() && !was_opening) app_.document().open(std::string(examples()[0].source));
        return app_.notices().update() || app_.jobs().generation() != generation_;
    }

    void fit_interface() {
        const float scale = static_cast<float>(app_.layout().scale) * window_.desktop_scale();
        // A window learns its density only once it is shown, and again when it moves to another screen.
        const float density = std::exchange(density_, window_.pixels_per_unit());
        if (gui_ && gui_->scale() == scale && density == density_) return;
        gui_.emplace(window_, scale);
        app_.request_redraw();
    }

    void handle_input(double seconds) {
        app_.notices().attempt([&] { app_.document().open_together(input_.take_dropped()); });
        for (const Chord chord : input_.take_chords()) {
            // This also keeps a tooltip out of a screenshot.
            ui::hide_tooltips();
            app_.notices().attempt([&] { run_chord(app_, chord); });
        }
        const glm::dvec3 flight = input_.take_flight();
        moving_ = false;
        if (!app_.editor().has_model() || app_.notices().attempt([&] { advance(flight, seconds); })) return;
        // Playback and camera animation stop, because they would fail again in every frame.
        app_.set_playing(false);
        app_.editor().rig().stop();
    }

    // Advances keyboard flight, playback and camera animation.
    void advance(glm::dvec3 flight, double seconds) {
        if (flight != glm::dvec3(0) && !app_.dialog().is_open()) {
            app_.editor().rig().travel(flight * (seconds * app_.preferences().fly_speed));
            moving_ = true;
        }
        // Each step of playback is a new frame to work out, which waiting input would have to wait for.
        if (!input_.has_undelivered()) app_.play(std::min(seconds, kLongestStepSeconds));
        app_.take_results();
        app_.workspace().update();
        app_.editor().rig().set_subject(app_.workspace().subject());
        moving_ |= app_.editor().rig().advance(seconds) || app_.playing();
    }

    // Sets the picture's size, and returns its rectangle. It fills the area that the panels leave, except that a
    // screenshot is laid out as `cleave render` would.
    ui::Rect place_picture(const FreeArea& free, bool screenshot) {
        Settings& settings = app_.editor().settings();
        const float density = window_.pixels_per_unit();
        const glm::ivec2 pixels =
            glm::clamp(glm::ivec2(glm::round(free.picture.size * density)), 1, kLargestPictureSide);
        settings.size = picture_size(settings.workspace, pixels);
        const PictureRoom room =
            screenshot ? PictureRoom{settings.size} : PictureRoom{pixels, free.results.has_value()};
        if (std::exchange(room_, room) != room) app_.request_redraw();
        return {free.picture.corner, ui::Vec(room.size) / density};
    }

    // Returns true if the settings or a job's result changed, so that the frame had to be rebuilt.
    bool update_picture() {
        const Settings& settings = app_.settings();
        const float density = window_.pixels_per_unit();
        const std::uint64_t generation = std::exchange(generation_, app_.jobs().generation());
        if (!app_.editor().has_model()) return false;
        app_.editor().rig().store_default_view();
        if (!app_.take_redraw_request() && drawn_ == settings && generation == generation_) return false;

        if (!drawn_ || drawn_->threads != settings.threads) set_thread_limit(settings.threads.value_or(0));
        drawn_ = settings;
        // A finished job often changes only a number in a panel. The frame is then the same and is not drawn again.
        succeeds([&] {
            app_.update_frame(room_);
            picture_is_new_ |= picture_.set_frame(app_.shown_frame(), gui_->scale() * density);
        });
        return true;
    }

    // Runs `work` in a transparent ImGui window that covers the picture, and shows any exception as a notice.
    void over_picture(ui::Rect rect, const std::function<void()>& work) {
        if (!app_.editor().has_model()) return;
        app_.notices().attempt([&] {
            const ui::Panel panel(
                "picture", rect,
                ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
            ImGui::PushClipRect(ui::im(rect.corner), ui::im(rect.end()), false);
            work();
            ImGui::PopClipRect();
        });
    }

    bool draw_frame(bool continuing) {
        const double now = glfwGetTime();
        const double seconds = continuing ? now - last_frame_at_ : 1.0 / 60;
        last_frame_at_ = now;
        // A screenshot is taken one frame after it was requested, so that the menu has closed.
        const bool screenshot = app_.take_screenshot_request();

        fit_interface();
        app_.jobs().begin_frame();
        const bool input_queued = input_.deliver();
        gui_->begin_frame(input_.mouse());
        ui::begin_tooltips();
        handle_input(seconds);
        ui::apply_theme(app_.settings().theme);
        // The window is cleared to the panels' colour, which costs a software renderer far less than blending it in.
        // It is not pushed on the style stack, which is emptied when a panel throws.
        const ImVec4 window_colour = std::exchange(ImGui::GetStyle().Colors[ImGuiCol_WindowBg], ImVec4());
        const FreeArea free = draw_panels(app_);
        const ui::Rect room = free.picture;
        ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = window_colour;
        const ui::Rect rect = place_picture(free, screenshot);
        if (free.results && !screenshot) over_picture(rect, [&] { draw_inset_results(app_, *free.results); });
        if (!screenshot) over_picture(rect, [&] { area_.handle_mouse(app_, rect); });
        const bool changed = update_picture();
        over_picture(rect, [&] { draw_overlays(app_, rect); });
        if (!screenshot) {
            if (picture_.hides_cells()) over_picture(rect, [&] { note_hidden_cells(rect); });
            app_.notices().draw(room);
            if (!app_.notices().attempt([&] { help_overlay(app_); })) app_.layout().help_shown = false;
        }
        // A modal dialog that fails is closed, because it would block all other input.
        if (!app_.notices().attempt([&] { app_.dialog().draw(app_.preferences().recent); })) app_.dialog().close();
        if (changed) app_.jobs().drop_unwanted();

        const bool looks_new = gui_->end_frame() || picture_is_new_;
        const bool catching_up = input_.has_undelivered() && now < catch_up_until_;
        shown_ = input_.take_damage() || screenshot || (looks_new && !catching_up && !app_.quitting());
        // A screenshot that is laid out differently would flash if it were shown.
        const bool rearranged = screenshot && info_of(app_.settings().workspace).has_observer;
        if (shown_) present(room, rect, screenshot, !rearranged);
        return input_queued || changed || app_.screenshot_requested();
    }

    // Returns the bottom left corner of a rectangle, in OpenGL's pixels.
    glm::ivec2 corner_pixel(ui::Vec top_left, glm::ivec2 size) const {
        const glm::ivec2 from_top(glm::round(top_left * window_.pixels_per_unit()));
        return {from_top.x, window_.pixels().y - from_top.y - size.y};
    }

    void draw_backdrop(const Frame& background, glm::ivec2 corner) {
        const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(ui::tones().panel);
        glClearColor(panel.x, panel.y, panel.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        gui_->draw_panels();
        picture_.draw_background(background, corner);
    }

    void present(ui::Rect room, ui::Rect rect, bool screenshot, bool swap) {
        const double started_at = glfwGetTime();
        const glm::ivec2 corner = corner_pixel(rect.corner, room_.size);
        // Each step runs even if one before it failed, so that the interface can show why.
        bool drawn = succeeds([&] { screenshot ? picture_.finish() : picture_.try_full_picture(); });
        const Frame background = picture_.background();
        succeeds([&] {
            backdrop_.show({window_.pixels(), corner, background, gui_->find_panels(room)},
                           [&] { draw_backdrop(background, corner); });
        });
        drawn &= succeeds([&] { picture_.show(corner); });
        gui_->draw_others();
        if (screenshot && drawn)
            succeeds([&] { app_.document().writer().save_screenshot(read_pixels(corner, room_.size)); });
        if (swap) window_.swap_buffers();
        picture_is_new_ = false;
        const double now = glfwGetTime();
        catch_up_until_ = now + std::max(kCatchUpSeconds, kCatchUpFrames * (now - started_at));
    }

    PreferencesFile preferences_;
    Window window_;
    std::optional<Gui> gui_;
    WindowInput input_;
    App app_;
    LivePicture picture_{app_.editor().bench()};
    Backdrop backdrop_;
    PictureArea area_;

    PictureRoom room_;
    std::optional<Settings> drawn_;
    int frames_due_ = kFramesAfterEvent;
    std::uint64_t generation_ = 0;
    float density_ = 1;
    double last_frame_at_ = 0;
    double catch_up_until_ = 0;
    bool shown_ = false;  // whether the last frame reached the screen
    bool picture_is_new_ = false;
    bool moving_ = false;
    bool was_busy_ = false;
};

void run_viewer(const ViewerStart& start) { Viewer(start).run(); }

HostedViewer::HostedViewer(const ViewerStart& start) : viewer_(std::make_unique<Viewer>(start)) {}
HostedViewer::~HostedViewer() = default;

App& HostedViewer::app() { return viewer_->app(); }
void HostedViewer::request_frame() { viewer_->request_frame(); }

double HostedViewer::tick() {
    viewer_->tick(0);
    return viewer_->seconds_to_wait();
}

}  // namespace cleave
