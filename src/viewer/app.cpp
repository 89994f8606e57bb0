#include "viewer/app.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "settings/examples.hpp"
#include "viewer/file_actions.hpp"
#include "writers/output_file.hpp"

namespace cleave {

App::App(Preferences preferences, double ui_scale)
    : preferences_(std::move(preferences)),
      layout_{.scale = ui_scale},
      jobs_(glfwPostEmptyEvent),
      workspaces_{tree_panels(editor_, *this, pictures_), culling_panels(editor_, *this, pictures_),
                  order_panels(editor_, *this, pictures_), impacts_panels(editor_, *this, pictures_),
                  fleet_panels(editor_, *this, pictures_)} {}

void App::set_theme(Theme theme) { preferences_.theme = editor_.settings().theme = theme; }

void App::set_ui_scale(double scale) { preferences_.ui_scale = layout_.scale = clamped_ui_scale(scale); }

void App::switch_to(Workspace next) {
    if (next == settings().workspace) return;
    editor_.choose_workspace(next);
    playing_ = workspace().plays_automatically();
}

bool App::update_document() {
    if (!document_.update()) return false;
    begin_view();
    const std::string& source = editor_.model().source;
    if (!is_example(source)) dialog_.start_in(std::filesystem::absolute(source).parent_path());
    return true;
}

void App::begin_view() {
    editor_.rig().stop();
    pictures_.fleet.restart();
    playing_ = workspace().plays_automatically() && settings().steps == 0;
    request_redraw();
}

void App::show(ViewSequence sequence) {
    if (document_.show(std::move(sequence))) begin_view();
}

void App::show(View view, const Shared<ViewSequence>& sequence) {
    view.settings.size = settings().size;
    document_.restore(view, sequence);
    if (!document_.opening()) begin_view();
}

ui::Enabled App::can_step_view(int views) const {
    const Shared<ViewSequence>& sequence = document_.sequence();
    if (!sequence) return {false, "No sequence is open. Drop several view files on the window, or take Help > Tour."};
    const auto position = static_cast<std::ptrdiff_t>(sequence->position) + views;
    if (position < 0) return {false, "This is the first view."};
    return {position < std::ssize(sequence->views), "This is the last view."};
}

void App::step_view(int views) {
    if (!can_step_view(views).when) return;
    ViewSequence stepped = *document_.sequence();
    stepped.position += views;
    show(std::move(stepped));
}

void App::play(double seconds) {
    if (!playing_) return;
    const Snapshot before = snapshot();
    playing_ = workspace().play(seconds);
    history_.ignore(before, snapshot());
}

Snapshot App::snapshot() {
    Snapshot state{document_.view(),      layout_.scale,         preferences_.fly_speed,
                   editor_.rig().flies(), editor_.model_path(),  editor_.bench().held_sets(),
                   document_.sequence(),  editor_.race_choices()};
    // These two follow the window's size, which is not a change to undo.
    state.view.settings.size = glm::ivec2(1);
    state.view.settings.camera = editor_.rig().given_pose();
    return state;
}

void App::record_changes() {
    // Notches of the wheel that follow each other within this time are one step.
    constexpr double kWheelSeconds = 0.5;
    // While a model loads, the settings on screen are about to be replaced.
    if (!editor_.has_model() || document_.opening()) return;
    const ImGuiIO& io = ImGui::GetIO();
    if (std::ranges::count(io.MouseClicked, true) > 0) end_step();
    // A drag's last move may arrive with its release, and the controls have yet to apply it.
    const bool dragging = ImGui::IsAnyMouseDown() || std::ranges::count(io.MouseReleased, true) > 0;
    history_.observe(snapshot(), dragging || glfwGetTime() < wheel_turned_at_ + kWheelSeconds);
    if (io.MouseWheel != 0) wheel_turned_at_ = glfwGetTime();
}

void App::end_step() {
    if (!document_.opening()) history_.end_step(snapshot());
}

void App::restore(std::optional<Snapshot> state, const std::string& verb) {
    if (!state) return;
    announce(verb + change_name(snapshot(), *state));
    View view = state->view;
    view.settings.size = settings().size;
    const bool same_workspace = view.settings.workspace == settings().workspace;
    // A simulation that is running goes on, and is not replayed from its start.
    if (playing_ && same_workspace) view.settings.steps = std::max(view.settings.steps, settings().steps);
    if (view.settings.theme != settings().theme) set_theme(view.settings.theme);
    if (state->ui_scale != layout_.scale) set_ui_scale(state->ui_scale);
    preferences_.fly_speed = state->fly_speed;
    editor_.rig().set_flies(state->flies);
    editor_.set_path(state->path);
    editor_.race_choices() = state->race;
    request_redraw();
    editor_.rig().stop();
    document_.restore(view, state->sequence, state->sets);
    playing_ = workspace().plays_automatically() && (playing_ || !same_workspace);
    if (!document_.opening()) history_.ignore(*state, snapshot());
}

void App::update_frame(const PictureRoom& room) {
    Workbench& bench = editor_.bench();
    bench.update(settings());
    pictures_.order.curve().set_path(editor_.path());
    frame_ = pictures_.frame(settings(), room);
    // The tree for picking is built only after the jobs for the first picture have finished, so as not to delay them.
    if (!jobs_.busy() || picking_for_.lock() == bench.model()) {
        picking_for_ = bench.model();
        bench.picking();
    }
}

void App::ask_for_input(const std::string& title, std::function<void(const std::filesystem::path&)> answer) {
    dialog_.ask({title, {}, "", [this, answer = std::move(answer)](const std::filesystem::path& path) {
                     document_.writer().protect(path);
                     answer(path);
                 }});
}

void App::ask_for_output(const std::string& title, const std::string& ending, Writer writer) {
    ask_to_export(*this, title, ending,
                  [writer = std::move(writer)](const std::filesystem::path& path, Workbench& bench, const Settings&) {
                      refuse_to_overwrite(path, bench.whole_model()->files);
                      writer(path);
                  });
}

void App::set_playing(bool playing) {
    playing_ = playing;
    if (!playing) return;
    if (!document_.opening()) history_.mark(snapshot());
    workspace().start_playing();
}

void App::step(int steps) {
    playing_ = false;
    workspace().step(steps);
}

}  // namespace cleave
