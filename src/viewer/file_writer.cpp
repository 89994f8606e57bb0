#include "viewer/file_writer.hpp"

#include <fmt/format.h>

#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "export/vector_figure.hpp"
#include "frame/words.hpp"
#include "jobs/error_text.hpp"
#include "render/renderer.hpp"
#include "settings/command_line.hpp"
#include "ui/notices.hpp"
#include "workspaces/pictures.hpp"
#include "writers/output_file.hpp"

namespace cleave {

void FileWriter::update() {
    draw_composed_figures();
    writing_.remove_if([&](Task<std::string>& task) {
        if (!task.at_rest()) return false;
        if (const Shared<std::string> news = task.take()) notices_.news(*news);
        return true;
    });
}

void FileWriter::finish() {
    for (PendingFigure& figure : composing_) figure.page.wait();
    draw_composed_figures();
    for (Task<std::string>& task : writing_) task.wait();
}

void FileWriter::write(const std::filesystem::path& path, const std::function<std::string(Progress&)>& work) {
    writing_.emplace_back(bench_.jobs(), "Saving").start([path, work](Progress& progress) {
        const std::string report = work(progress);
        return "Saved " + printable(path.string()) + (report.empty() ? "" : "\n" + report);
    });
}

void FileWriter::export_to(const std::filesystem::path& path, const Exporter& exporter) {
    export_and_report(
        path, [exporter](const std::filesystem::path& file, Workbench& bench, const Settings& settings, Progress&) {
            exporter(file, bench, settings);
            return std::string();
        });
}

template <class Work>
auto FileWriter::on_own_bench(const std::filesystem::path& path, const Work& work) const {
    return [path, work, model = bench_.whole_model(), sets = bench_.held_sets(), settings = settings_,
            inputs = inputs_](Progress& progress) {
        refuse_to_overwrite(path, inputs);
        Jobs jobs(progress);
        Workbench bench(jobs);
        bench.set_model(model);
        bench.set_sets(sets);
        bench.update(settings);
        return work(path, bench, settings, progress);
    };
}

void FileWriter::export_and_report(const std::filesystem::path& path, const Reporter& exporter) {
    write(path, on_own_bench(path, exporter));
}

void FileWriter::save_figure(const std::filesystem::path& path, const Settings& settings,
                             const Shared<CameraPath>& cameras) {
    const auto compose =
        on_own_bench(path, [=](const std::filesystem::path& file, Workbench& bench, const Settings&, Progress&) {
            refuse_to_overwrite(file, bench.whole_model()->files);
            Pictures pictures(bench);
            pictures.set_path(cameras);
            return compose_figure(pictures, settings);
        });
    if (extension_of(path) == ".png") return composing_.emplace_back(bench_.jobs(), path).page.start(compose);
    write(path, [=](Progress& progress) {
        OutputFile file(path);
        const FigurePage page = compose(progress);
        write_vector_figure(file, page.frame, page.drawings, page.settings, &progress);
        file.commit();
        return std::string();
    });
}

void FileWriter::draw_composed_figures() {
    composing_.remove_if([&](PendingFigure& figure) {
        if (!figure.page.at_rest()) return false;
        const Shared<FigurePage> page = figure.page.take();
        if (!page) return true;
        try {
            Renderer renderer;
            write(figure.path, [path = figure.path, page, picture = share(render_picture(renderer, *page))](Progress&) {
                write_file(path, encode_figure(*page, *picture));
                return capitalised(missing_text_warning(*page).value_or(""));
            });
        } catch (const std::exception& error) {
            notices_.error(printable(figure.path.string()) + ": " + describe(error));
        }
        return true;
    });
}

void FileWriter::save_screenshot(Image image) {
    std::error_code ignored;
    std::filesystem::path path;
    while (path.empty() || std::filesystem::exists(path, ignored)) {
        path = path_for_user(fmt::format("cleave-{:03}.png", ++screenshots_));
    }
    write(path, [path, picture = share(std::move(image))](Progress&) {
        write_file(path, encode_png(*picture));
        return std::string();
    });
}

}  // namespace cleave
