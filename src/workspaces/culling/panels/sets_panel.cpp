#include "workspaces/culling/panels/sets_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bake/bake_model.hpp"
#include "bake/sets_file.hpp"
#include "frame/words.hpp"
#include "report/number_text.hpp"
#include "ui/slider.hpp"
#include "workspaces/common/panels/look_controls.hpp"

namespace cleave {
namespace {

constexpr std::string_view kBakingLabel = "Baking";

Record figures_of_sets(const Shared<BakedSets>& baked, Progress& /*progress*/) { return sets_record(*baked); }

std::string error_sentence(const Record& figures) {
    const auto text = [&](std::string_view key) { return std::ranges::find(figures, key, &Field::key)->figure.text; };
    return fmt::format(
        "The sets are sampled. From {} other cameras, they keep {} of what frustum culling does, and lose {} of the "
        "pixels, or {} at worst.",
        text("views"), text("kept"), text("wrong_mean"), text("wrong_worst"));
}

// While the count is automatic, the slider rests where the last bake had it.
void automatic_count_slider(const Setting& setting, double least, std::optional<std::uint32_t> used) {
    const Value given = setting.get();
    double value = given.empty() ? used.value_or(static_cast<std::uint32_t>(least)) : given[0];
    const ui::Scale scale{least, setting.limits.slider_max, true, true, setting.limits.max};
    if (ui::slider(setting.label, value, scale, setting.help, given.empty() ? "auto" : "")) setting.set({value});
}

}  // namespace

SetsPanel::SetsPanel(ViewEditor& editor, PanelHost& host, CullingPicture& picture)
    : editor_(editor),
      host_(host),
      picture_(picture),
      baking_(editor.bench().jobs(), kBakingLabel),
      search_(editor.bench().jobs(), "Finding the worst view"),
      figures_(editor.bench().jobs(), "Describing the sets", Pace::at_once, figures_of_sets) {}

std::string SetsPanel::error_text(const Shared<BakedSets>& baked) {
    const Shared<Record> figures = figures_.current(baked);
    return figures ? error_sentence(*figures) : "";
}

void SetsPanel::take_results() {
    Workbench& bench = editor_.bench();
    if (editor_.settings().workspace != Workspace::culling) search_.cancel();
    if (baking_source_ != editor_.model().source) baking_.cancel();
    if (const Shared<BakedSets> baked = baking_.take()) {
        // If only other objects are left out now, the sets are kept until they fit again.
        if (baking_whole_.lock() != bench.whole_model() && baked->fingerprint != fingerprint_of(editor_.model().mesh))
            return host_.announce("The model changed during the bake, so its sets were dropped");
        bench.set_sets(baked);
        editor_.settings().use_sets = true;
        host_.announce("Baked in " + time_text(baked->bake_ms));
        host_.request_redraw();
    }
}

void SetsPanel::update() {
    const Shared<WorstLoss> found = search_.take();
    if (!found || found->sets.lock() != editor_.bench().held_sets()) return;
    if (!found->camera)
        return host_.announce("No pixel was lost in small pictures from " + count_text(found->tried, "camera"));
    host_.set_playing(false);
    editor_.go_to(*found->camera, found->source);
}

ui::Enabled SetsPanel::sets_in_use() const {
    const Settings& settings = editor_.settings();
    if (!settings.use_sets) return {false, "Tick Use baked sets first."};
    if (settings.vantage == Vantage::cutaway) return {false, "A cutaway shows what walls hide, so choose Inside."};
    return {!settings.ortho, "An orthographic camera is in no cell."};
}

void SetsPanel::bake_buttons() {
    if (baking_.busy()) {
        const std::optional<Activity> activity = editor_.bench().jobs().activity();
        const bool known = activity && activity->label == kBakingLabel;
        const std::string done = known ? fmt::format(" at {:.0f}%", activity->fraction * 100) : "";
        if (ui::button("Cancel" + done + "###bake", "Stops the bake, and keeps any earlier sets.", 0.5F))
            baking_.cancel();
    } else if (ui::button("Bake###bake",
                          "Finds what can be seen from each place, so that what walls hide need not be drawn. You can "
                          "go on working meanwhile.",
                          0.5F)) {
        // The sets are measured as a player would use them.
        const CameraSource cameras = measuring_cameras(editor_.model(), editor_.settings());
        baking_source_ = editor_.model().source;
        baking_whole_ = editor_.bench().whole_model();
        baking_.start([model = editor_.bench().model(), settings = editor_.settings_for(cameras)](Progress& progress) {
            return bake_model(model, settings, progress);
        });
    }
    if (ui::button("Open…###sets", "Reads the JSON of sets that were baked for this model.")) {
        host_.ask_for_input("Open baked sets", [this](const std::filesystem::path& file) { host_.open_sets(file); });
    }
}

void SetsPanel::find_worst(const Shared<BakedSets>& baked) {
    CameraSource source = measuring_cameras(editor_.model(), editor_.settings());
    source.path = editor_.path();
    search_.start(
        [baked, source, model = editor_.bench().model(), settings = editor_.settings_for(source)](Progress& progress) {
            Progress placing(&progress, 0, 0);
            const std::vector<Camera> cameras = cameras_from(source, model, settings, placing);
            const std::vector<double> lost = lost_shares(model->mesh, baked->sets, cameras, settings.size, progress);
            const auto worst = std::ranges::max_element(lost);
            return WorstLoss{baked, source, cameras.size(),
                             *worst > 0 ? std::optional(cameras[worst - lost.begin()]) : std::nullopt};
        });
}

void SetsPanel::camera_rows(const BakedSets& baked) {
    const ui::Enabled in_use = sets_in_use();
    const ui::OnlyIf only_if(in_use);
    const KeptBySets kept = kept_by(baked.sets, editor_.rig().camera(CameraRole::culling), false);
    const std::size_t in_set = triangles_of(baked.sets, kept.clusters);
    const double share = static_cast<double>(in_set) / static_cast<double>(baked.sets.triangles.size());
    ui::value_row(kept.cell ? "This cell keeps" : "In no cell: keeps",
                  fmt::format("{}  ({})", count_text(in_set), percent_text(share)),
                  "The triangles in the set of the camera's cell, whichever way it looks. An eye in no cell, such as "
                  "one inside a wall, keeps them all.");
    const Shared<MeasuredView> measured = in_use.when ? picture_.measured(editor_.settings()) : nullptr;
    ui::value_row("Pixels lost here", count_text(measured ? measured->view.counts.lost_pixels : 0),
                  "The pixels of this view in which something that the set leaves out should be seen.");
}

void SetsPanel::file_buttons(const Shared<BakedSets>& baked) {
    const auto save = [&](const std::string& title, const std::string& ending) {
        host_.ask_for_output(title, ending,
                             [baked, model = editor_.bench().model()](const std::filesystem::path& path) {
                                 write_sets(path, *model, *baked);
                             });
    };
    if (ui::button("Save…###save sets", "Writes the sets as JSON, which Open and --sets read.", 0.5F))
        save("Save the sets", "-sets.json");
    if (ui::button("Export as C…", "Writes the geometry, the clusters, the cells and their sets as C arrays."))
        save("Export the sets as C arrays", "-sets.h");
}

void SetsPanel::results(const Shared<BakedSets>& baked) {
    file_buttons(baked);
    editor_.control("use-sets");
    editor_.control("cell-map");
    camera_rows(*baked);
    if (ui::button(
            "Find worst view",
            "Goes to where the sets lose the most pixels: along the path if there is one, and otherwise among "
            "cameras that stand on the floors, or around an object. Its pictures are small, so it may miss a few pixels.",
            1, search_.busy() ? ui::Enabled{false, "The search is running."} : sets_in_use())) {
        find_worst(baked);
    }
    ui::note(error_text(baked));
}

void SetsPanel::bake_settings() {
    Settings& settings = editor_.settings();
    const Shared<BakedSets> baked = editor_.bench().held_sets();
    const BakeSettings used = baked ? baked->sets.settings : BakeSettings{};
    automatic_count_slider(editor_.setting("samples"), 10'000, used.samples);
    automatic_count_slider(editor_.setting("view-cells"), 1, used.view_cells);
    editor_.control("cluster-triangles");
    if (ui::button("Choose automatically", "Lets the samples and the view cells follow the model's size again.", 1,
                   {settings.samples || settings.view_cells, "Both are automatic already."})) {
        settings.samples = settings.view_cells = std::nullopt;
    }
    back_faces_control(editor_);
    editor_.control("mark-lost");
    const Shared<Record> figures = baked ? figures_.current(baked) : nullptr;
    if (!figures) return;
    for (const Field& field : *figures) {
        if (!field.label.empty()) ui::value_row(field.label, field.figure.text, field.help);
    }
}

void SetsPanel::draw() {
    ui::heading("Baked visibility");
    bake_buttons();
    const Shared<BakedSets> baked = editor_.bench().held_sets();
    const bool fits = editor_.bench().sets_fit();
    if (fits) results(baked);
    if (ui::fold("Bake settings", "The samples, cells and clusters of the next bake, and the figures of the last."))
        bake_settings();
    if (!baked) return;

    // These come and go with the settings above, so they are below them.
    std::vector<std::string> advice{"the sets were baked for other triangles than these, so they are not used"};
    if (fits) {
        advice = sets_advice(editor_.model(), editor_.settings(), *baked);
        if (auto mismatch = back_face_mismatch(*baked, editor_.settings())) advice.push_back(std::move(*mismatch));
    }
    // A sentence that begins with the model's name keeps that as it is.
    for (const std::string& line : advice)
        ui::note((line.starts_with(editor_.model().name) ? line : capitalised(line)) + ".", 1, ui::tones().warning);
}

}  // namespace cleave
