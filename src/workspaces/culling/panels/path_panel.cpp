#include "workspaces/culling/panels/path_panel.hpp"

#include <algorithm>

#include "report/number_text.hpp"
#include "workspaces/culling/observer_sketches.hpp"

namespace cleave {
namespace {

// A walk is recorded and played at this rate. A camera that stands by itself is shown for longer, to be taken in.
constexpr double kFramesPerSecond = 10;
constexpr double kLoneFramesPerSecond = 2;

// In a narrower panel, each row of buttons becomes two.
bool has_room_for_row() { return ui::room().x >= ui::em() * 17.5F; }

bool is_known(const PathCounts& counts, PathFigure figure) {
    return counts.rasterised || figure != PathFigure::lost_pixels;
}

}  // namespace

PathPanel::PathPanel(ViewEditor& editor, PanelHost& host, CullingPicture& picture)
    : editor_(editor),
      host_(host),
      picture_(picture),
      meter_(editor.bench().jobs()),
      arriving_(editor.bench().jobs(), "Preparing the path") {}

CameraRow PathPanel::camera_now() const {
    const Camera camera = editor_.rig().camera(CameraRole::culling);
    return path_through(editor_.model(), {&camera, 1}).front();
}

void PathPanel::update(bool moving) {
    meter_.set_moving(moving);
    playing_ &= host_.playing();
    if (const Shared<Arrival> arrival = arriving_.take()) adopt(*arrival);
    if (recording_ && recording_->model != editor_.model().source) recording_.reset();
    if (recording_ && since_recorded_.milliseconds() >= 1000 / kFramesPerSecond) record();
    if (picture_.set_path(recording_ ? recording_->cameras : editor_.path())) host_.request_redraw();
}

void PathPanel::record() {
    const CameraRow now = camera_now();
    if (recording_->cameras->back() == now) return;
    CameraPath longer = *recording_->cameras;
    longer.push_back(now);
    recording_->cameras = share(std::move(longer));
    since_recorded_ = {};
}

void PathPanel::stop_recording() {
    record();
    const ModelPath recorded = *std::exchange(recording_, std::nullopt);
    if (recorded.cameras->size() == 1) return host_.announce("The camera did not move, so nothing was recorded");
    editor_.set_path(recorded);
}

void PathPanel::generate() {
    const CameraSource source{.from = ViewsFrom::inside};
    arriving_.start([source, model = editor_.bench().model(), settings = editor_.settings()](Progress& progress) {
        const std::vector<Camera> cameras = cameras_from(source, model, settings, progress);
        return Arrival{.path = {model->source, share(path_through(*model, cameras))}, .stands = true};
    });
}

void PathPanel::open() {
    host_.ask_for_input("Open a path: ex ey ez tx ty tz", [this](const std::filesystem::path& file) {
        arriving_.start([file, model = editor_.model().source](Progress& progress) {
            Arrival arrival{.path = {model}};
            const auto warn = [&](std::string_view line) { arrival.warnings.emplace_back(line); };
            arrival.path.cameras = share(read_path(file, warn, &progress));
            return arrival;
        });
    });
}

void PathPanel::adopt(const Arrival& arrival) {
    if (arrival.path.model != editor_.model().source) return;
    editor_.set_path(arrival.path);
    if (arrival.stands && editor_.settings().vantage != Vantage::inside) editor_.rig().choose_vantage(Vantage::inside);
    if (arrival.warnings.empty()) return;
    const std::size_t more = arrival.warnings.size() - 1;
    host_.announce(arrival.warnings.front() + (more > 0 ? " (and " + count_text(more, "more warning") + ")" : ""));
}

std::optional<double> PathPanel::position() const {
    const Shared<CameraPath> path = editor_.path();
    if (!path || place_.path.lock() != path || place_.camera != camera_now()) return std::nullopt;
    return place_.position;
}

void PathPanel::go_to(double position) {
    const Shared<CameraPath> path = editor_.path();
    const Model& model = editor_.model();
    const auto frame = static_cast<std::size_t>(position);
    CameraRow at = (*path)[frame];
    if (frame + 1 < path->size() && is_next_step(model, at, (*path)[frame + 1])) {
        const CameraRow& next = (*path)[frame + 1];
        const double along = position - static_cast<double>(frame);
        at = {glm::mix(at.eye, next.eye, along), glm::mix(at.target, next.target, along)};
    }
    editor_.rig().put({.eye = model.from_file(at.eye), .target = model.from_file(at.target)}, CameraRole::culling);
    place_ = {path, position, camera_now()};
}

void PathPanel::start_playing() {
    const double from = position().value_or(0);
    go_to(from + 1 < static_cast<double>(editor_.path()->size()) ? from : 0);
    playing_ = true;
}

bool PathPanel::play(double seconds) {
    // The user takes over by moving the camera, or by changing the path.
    const std::optional<double> from = position();
    if (!from) return false;
    const CameraPath& path = *editor_.path();
    const auto frame = static_cast<std::size_t>(*from);
    if (frame + 1 >= path.size()) return false;
    const bool walks = is_next_step(editor_.model(), path[frame], path[frame + 1]);
    const double to = *from + seconds * (walks ? kFramesPerSecond : kLoneFramesPerSecond);
    go_to(std::min(to, static_cast<double>(path.size() - 1)));
    return true;
}

void PathPanel::step(int steps) {
    const std::optional<double> from = position();
    const double to = from ? (steps > 0 ? std::floor(*from) : std::ceil(*from)) + steps : 0;
    go_to(std::clamp(to, 0.0, static_cast<double>(editor_.path()->size() - 1)));
}

void PathPanel::source_buttons() {
    const ui::Enabled idle{!recording_, "Stop recording first."};
    const ui::Enabled has_path = recording_ ? idle : ui::Enabled{editor_.path() != nullptr, "There is no path yet."};
    const bool is_level = level_of(editor_.model(), editor_.settings()).is_level();
    const bool one_row = has_room_for_row();

    if (ui::button(recording_ ? "Stop###record" : "Record###record",
                   "Records the camera as a path, ten times a second while you walk, fly or turn it.",
                   one_row ? 0.19F : 0.5F)) {
        if (recording_) {
            stop_recording();
        } else {
            recording_ = ModelPath{editor_.model().source, share(CameraPath{camera_now()})};
        }
    }
    if (ui::button("On floors", "Stands 100 cameras on the level's floors, as --from inside does.", one_row ? 0.34F : 1,
                   recording_ ? idle : ui::Enabled{is_level, "This model has no floor to stand on."})) {
        generate();
    }
    if (ui::button("Open…", "Reads a path from a file with a camera on each line.", 0.36F, idle)) open();
    if (ui::button("Save…", "Writes the path to a file, which --path reads too.", 0.55F, has_path)) {
        host_.ask_for_output("Save the path", "-path.txt",
                             [path = editor_.path()](const std::filesystem::path& file) { write_path(file, *path); });
    }
    if (ui::button("Clear", "Forgets the path, so that Tune and Find worst view choose their own cameras again.", 1,
                   has_path)) {
        editor_.set_path({});
    }
}

void PathPanel::playback_buttons(const PathCounts* counts, bool has_sets) {
    const ui::OnlyIf only_if({can_play(), recording_ ? "Stop recording first." : "There is no path yet."});
    const bool one_row = has_room_for_row();
    if (ui::button(playing_ ? "Pause###play" : "Play###play",
                   "Moves the camera along the path, as Space does. The arrow keys step it.", one_row ? 0.19F : 0.5F)) {
        host_.set_playing(!playing_);
    }
    if (ui::button("Go to worst", "Goes to the frame with the tallest column.", one_row ? 0.34F : 1,
                   {counts != nullptr, "The path has not been measured yet."}) &&
        counts != nullptr) {
        host_.set_playing(false);
        go_to(static_cast<double>(worst_frame(counts->frames, figure_)));
    }
    auto chosen = static_cast<int>(figure_);
    ui::combo("##figure", path_figures(has_sets), chosen, "What the graph shows for each frame.");
    figure_ = static_cast<PathFigure>(chosen);
}

void PathPanel::draw() {
    source_buttons();
    const CullMethod method = picture_.method(editor_.settings());
    if (!method.sets && figure_ == PathFigure::lost_pixels) figure_ = PathFigure::drawn;
    const Shared<PathCounts> counts =
        can_play() && method.tree ? meter_.latest(method, editor_.settings(), editor_.path()) : nullptr;
    playback_buttons(counts && is_known(*counts, figure_) ? counts.get() : nullptr, method.sets != nullptr);

    const ui::Vec size = glm::max(ui::room(), ui::Vec(1, ui::em() * 3));
    if (recording_) {
        return empty_graph(size, "Recording: " + count_text(recording_->cameras->size(), "frame") +
                                     ". Move the camera, then press Stop.");
    }
    if (!editor_.path())
        return empty_graph(size, "Record a walk, or stand cameras on the floors, to graph every frame.");
    if (!counts || !is_known(*counts, figure_)) return empty_graph(size, "Measuring the path…");
    const std::optional<double> before = position();
    const std::optional<std::size_t> clicked = path_graph(size, *counts, figure_, before, editor_.settings().theme);
    if (!clicked || before == static_cast<double>(*clicked)) return;
    host_.set_playing(false);
    go_to(static_cast<double>(*clicked));
}

}  // namespace cleave
