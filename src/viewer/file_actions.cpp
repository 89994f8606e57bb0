#include "viewer/file_actions.hpp"

#include "cleave/import/from_memory.hpp"
#include "export/compact_export.hpp"
#include "export/exports.hpp"
#include "export/mended_export.hpp"
#include "figure/figure_page.hpp"
#include "settings/command_line.hpp"
#include "settings/examples.hpp"
#include "viewer/app.hpp"

namespace cleave {
namespace {

void attribute_boxes(const Mesh& mesh, CompactAttributes& wanted) {
    const auto box = [](const std::string& label, bool& on, bool present) {
        const ui::OnlyIf only_if({present, "The model has none."});
        on = on && present;
        ImGui::SameLine();
        ui::checkbox(label, on, "Leaving these out saves their bytes, and lets more vertices be shared.");
    };
    ui::text("Vertices have", ui::tones().dim);
    box("Texture coordinates", wanted.uvs, !mesh.uvs.empty());
    box("Normals", wanted.normals, !mesh.normals.empty());
    box("Colours", wanted.colours, !mesh.colours.empty());
}

}  // namespace

std::string model_stem(App& app) {
    const std::string& source = app.editor().model().source;
    return is_example(source) ? source.substr(source.find(':') + 1) : std::filesystem::path(source).stem().string();
}

void ask_to_open(App& app) {
    std::vector<std::string> extensions = model_extensions();
    extensions.emplace_back(".json");
    app.dialog().ask({"Open a model or a view file", extensions, "",
                      [&app](const std::filesystem::path& path) { app.document().open(path.string()); }});
}

void ask_to_save_view(App& app) {
    app.dialog().ask(
        {"Save the view", {".json"}, model_stem(app) + "-view.json", [&app](const std::filesystem::path& path) {
             app.document().save_view(path);
         }});
}

void ask_to_export(App& app, const std::string& title, const std::string& ending,
                   const FileWriter::Exporter& exporter) {
    app.dialog().ask(
        {title,
         {ending.substr(ending.find('.'))},
         model_stem(app) + ending,
         [&app, exporter](const std::filesystem::path& path) { app.document().writer().export_to(path, exporter); }});
}

void ask_to_export_tree(App& app, const TreeType& type, const std::string& ending) {
    ask_to_export(app, "Export the " + std::string(type.noun), ending,
                  [&type](const std::filesystem::path& path, Workbench& bench, Settings settings) {
                      settings.tree = &type;
                      export_tree(path, bench, settings);
                  });
}

void ask_to_export_compact(App& app, const TreeType& type) {
    const auto wanted = std::make_shared<CompactAttributes>();
    const auto save = [&app, &type, wanted](const std::filesystem::path& path) {
        app.document().writer().export_and_report(
            path, [&type, attributes = *wanted](const std::filesystem::path& file, Workbench& bench,
                                                const Settings& settings, Progress& progress) {
                return export_compact(file, *bench.tree(type, settings), settings, attributes, {}, progress).sentence();
            });
    };
    app.dialog().ask({"Export the " + std::string(type.noun) + " in 16 bits",
                      {".h"},
                      model_stem(app) + "_compact.h",
                      save,
                      [&app, wanted] { attribute_boxes(app.editor().model().mesh, *wanted); }});
}

void ask_to_export_order(App& app, const std::string& ending) {
    ask_to_export(app, "Export: " + std::string(exported_order(app.settings())->title), ending, export_order);
}

void ask_to_export_mended(App& app) {
    const auto exporter = [path = app.editor().path()](const std::filesystem::path& file, Workbench& bench,
                                                       const Settings& settings, Progress& progress) {
        return export_mended(file, draw_order_plan(bench.model(), settings, path), settings.growth, progress)
            .sentence();
    };
    app.dialog().ask({"Export the mended mesh",
                      {".obj"},
                      model_stem(app) + "-mended.obj",
                      [&app, exporter](const std::filesystem::path& path) {
                          app.document().writer().export_and_report(path, exporter);
                      }});
}

void copy_command(App& app) {
    View view = app.document().view();
    view.settings.size = size_with_bands(view.settings, app.shown_frame());
    // The suffix avoids overwriting the model's texture, which often has the same name as the model.
    std::string command = shell_command(view, model_stem(app) + (view.settings.lines ? "-render.svg" : "-render.png"));
    const Workspace workspace = app.settings().workspace;
    Workbench& bench = app.editor().bench();
    const bool shows_sets = bench.sets_fit() && (workspace == Workspace::tree || workspace == Workspace::culling);
    const std::filesystem::path sets = shows_sets ? bench.held_sets()->file : "";
    if (!sets.empty()) command += " --sets " + shell_quoted(path_for_user(sets));
    ImGui::SetClipboardText(command.c_str());
    std::string news = "Copied a command that renders this picture";
    if (shows_sets && sets.empty()) news += ", once you add --sets FILE";
    const bool shows_path =
        workspace == Workspace::culling || (workspace == Workspace::draw_order && view.settings.growth > 1);
    if (app.editor().path() && shows_path) news += ". It lacks the path, which File > Save a figure keeps";
    app.notices().news(news);
}

}  // namespace cleave
