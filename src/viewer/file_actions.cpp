#include "viewer/file_actions.hpp"

#include "cleave/import/from_memory.hpp"
#include "scene/command_line.hpp"
#include "scene/examples.hpp"
#include "scene/exports.hpp"
#include "viewer/app.hpp"

namespace cleave {
namespace {

std::string model_stem(const App& app) {
    const std::string& source = app.model().source;
    return is_example(source) ? source.substr(source.find(':') + 1) : std::filesystem::path(source).stem().string();
}

void ask_to_export(App& app, const std::string& title, const std::string& ending, const Document::Exporter& exporter) {
    app.dialog.ask({title,
                    {ending.substr(ending.find('.'))},
                    model_stem(app) + ending,
                    [&app, exporter](const std::filesystem::path& path) { app.document.export_to(path, exporter); }});
}

}  // namespace

void ask_to_open(App& app) {
    std::vector<std::string> extensions = model_extensions();
    extensions.emplace_back(".json");
    app.dialog.ask({"Open a model or a view file", extensions, "",
                    [&app](const std::filesystem::path& path) { app.document.open(path.string()); }});
}

void ask_to_save_view(App& app) {
    app.dialog.ask(
        {"Save the view", {".json"}, model_stem(app) + "-view.json", [&app](const std::filesystem::path& path) {
             app.document.save_view(path);
         }});
}

void ask_to_export_tree(App& app, TreeKind tree, const std::string& ending) {
    ask_to_export(app, tree == TreeKind::octree ? "Export the octree" : "Export the BSP", ending,
                  [tree](const std::filesystem::path& path, Workbench& bench, Settings settings) {
                      settings.tree = tree;
                      export_tree(path, bench, settings);
                  });
}

void ask_to_export_order(App& app, const std::string& ending) {
    ask_to_export(app, "Export: " + std::string(order_title(exported_order(app.settings))), ending, export_order);
}

void copy_command(App& app) {
    app.window.set_clipboard(shell_command(app.document.view(), model_stem(app) + ".png"));
    app.notices.news("Copied a command that renders this picture");
}

}  // namespace cleave
