#include "viewer/figure_dialog.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cleave/support/error.hpp"
#include "export/exports.hpp"
#include "figure/figure_page.hpp"
#include "ui/controls.hpp"
#include "ui/slider.hpp"
#include "viewer/app.hpp"
#include "viewer/file_actions.hpp"

namespace cleave {
namespace {

// The settings of a figure that looks as the window does, and is as large.
Settings as_shown(const App& app) {
    Settings shown = app.settings();
    shown.label_scale = ui::em() / kFontSize * ImGui::GetIO().DisplayFramebufferScale.y;
    shown.labels = true;
    shown.size = size_with_bands(shown, app.shown_frame());
    return shown;
}

// The text and the lines grow with the figure.
void resize_figure(App& app, glm::ivec2 size) {
    const Settings shown = as_shown(app);
    const glm::dvec2 growth = glm::dvec2(size) / glm::dvec2(shown.size);
    const double scale = app.settings().label_scale * shown.label_scale * std::min(growth.x, growth.y);
    const Limits& limits = app.editor().setting("label-scale").limits;
    app.figure_choices().size = size;
    app.figure_choices().label_scale = std::clamp(std::round(scale * 20) / 20, limits.min, limits.max);
}

void size_presets(App& app) {
    static constexpr std::array<Choice, 4> kPresets{
        {{.label = "As shown", .help = "The size of the picture in the window."},
         {.label = "Twice that", .help = "The same picture, with twice the detail."},
         {.label = "1920 × 1080", .help = "A whole slide."},
         {.label = "3840 × 2160", .help = "A whole slide with twice the detail, which also suits print."}}};
    const glm::ivec2 shown = as_shown(app).size;
    const std::array<glm::ivec2, 4> sizes{shown, glm::min(shown * 2, kLargestPictureSide), {1920, 1080}, {3840, 2160}};
    auto chosen = static_cast<int>(std::ranges::find(sizes, app.figure_choices().size) - sizes.begin());
    ui::row_label("Size");
    if (ui::segments("size", kPresets, chosen)) resize_figure(app, sizes.at(chosen));
}

void side_slider(App& app, std::string_view label, int axis) {
    glm::ivec2 size = app.figure_choices().size;
    double side = size[axis];
    const ui::Scale scale{.min = 16, .max = kLargestPictureSide, .integer = true, .logarithmic = true};
    if (!ui::slider(label, side, scale, "In pixels. Click the number to type one.")) return;
    size[axis] = static_cast<int>(side);
    resize_figure(app, size);
}

void figure_toggles(App& app) {
    FigureChoices& choices = app.figure_choices();
    ImGui::AlignTextToFramePadding();
    ui::checkbox("Labels", choices.labels, app.editor().setting("labels").help);
    if (app.shown_frame().diagram) {
        const ui::OnlyIf only_if({choices.labels || app.settings().build_step, "The diagram comes with the labels."});
        ImGui::SameLine();
        app.editor().control("diagram");
    }
    ImGui::SameLine();
    app.editor().control("hidden-lines");
}

void caption_field(const Setting& setting) {
    std::string text = setting.text(setting.get());
    text.resize(static_cast<std::size_t>(setting.limits.max));
    ui::row_label(setting.label);
    const ImVec2 size(ui::room().x, ImGui::GetFrameHeight() + ui::em());
    if (ImGui::InputTextMultiline("##caption", text.data(), text.size() + 1, size))
        setting.set(setting.parse(text.substr(0, text.find('\0'))));
    ui::tooltip(setting.help);
}

void figure_options(App& app, FigureFormat format) {
    size_presets(app);
    if (ImGui::BeginTable("figure", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        side_slider(app, "Width", 0);
        ui::button_row(app.editor().setting("background"));
        figure_toggles(app);

        ImGui::TableNextColumn();
        side_slider(app, "Height", 1);
        const Setting& scale = app.editor().setting("label-scale");
        ui::slider(scale.label, app.figure_choices().label_scale,
                   {.min = scale.limits.min,
                    .max = scale.limits.slider_max,
                    .max_typed = scale.limits.max,
                    .suffix = scale.suffix},
                   scale.help);
        if (format == FigureFormat::line_drawing) app.editor().control("crease-angle");
        ImGui::EndTable();
    }
    caption_field(app.editor().setting("caption"));
}

void save_chosen_figure(App& app, FigureFormat format, const std::filesystem::path& path) {
    const bool lines = format == FigureFormat::line_drawing;
    const std::array<std::string_view, 1> only_svg{".svg"};
    if (const auto cause = lines ? unknown_extension(path, only_svg) : unknown_extension(path, kPictureExtensions))
        throw Error(*cause);
    Settings settings = app.settings();
    settings.size = app.figure_choices().size;
    settings.label_scale = app.figure_choices().label_scale;
    settings.labels = app.figure_choices().labels;
    settings.lines = lines;
    app.document().writer().save_figure(path, settings, app.editor().path());
}

}  // namespace

void ask_to_save_figure(App& app, FigureFormat format) {
    if (app.figure_choices().size.x == 0) resize_figure(app, as_shown(app).size);
    const bool lines = format == FigureFormat::line_drawing;
    const std::string extension = format == FigureFormat::png ? ".png" : ".svg";
    app.dialog().ask(
        {.title = lines ? "Save a line drawing" : "Save a figure",
         .extensions = {extension},
         .proposed_name = model_stem(app) + (lines ? "-lines" : "-figure") + extension,
         .answer = [&app, format](const std::filesystem::path& path) { save_chosen_figure(app, format, path); },
         .options = [&app, format] { figure_options(app, format); },
         .option_rows = 5.7F});
}

}  // namespace cleave
