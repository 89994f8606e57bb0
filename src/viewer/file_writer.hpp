#pragma once

#include <functional>
#include <list>

#include "camera/camera_path.hpp"
#include "figure/figure_page.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

class Notices;

// Writes exports, figures and screenshots in the background, and announces each one.
class FileWriter {
public:
    FileWriter(Workbench& bench, const Settings& settings, Notices& notices)
        : bench_(bench), settings_(settings), notices_(notices) {}

    // An exporter gets trees that are built for the current settings, even if the window still shows older ones.
    using Exporter = std::function<void(const std::filesystem::path&, Workbench&, const Settings&)>;
    void export_to(const std::filesystem::path& path, const Exporter& exporter);
    // The same, for an exporter that returns some sentences to show when it is done.
    using Reporter = std::function<std::string(const std::filesystem::path&, Workbench&, const Settings&, Progress&)>;
    void export_and_report(const std::filesystem::path& path, const Reporter& exporter);
    // Writes what `cleave render` would for these settings, as a PNG or an SVG. The camera path may be null.
    void save_figure(const std::filesystem::path& path, const Settings& settings, const Shared<CameraPath>& cameras);
    // Prevents exports from overwriting an input other than the model, such as a view file or a query file.
    void protect(const std::filesystem::path& input) { inputs_.push_back(input); }
    // Saves the image in the working folder, under the first unused number.
    void save_screenshot(Image image);

    // Draws composed figures, and announces finished files. Call it in every frame.
    void update();
    // Waits until every file has been written.
    void finish();

private:
    // A PNG whose page is being composed in the background. It is then drawn on this thread, which has OpenGL.
    struct PendingFigure {
        PendingFigure(Jobs& jobs, std::filesystem::path name)
            : path(std::move(name)), page(jobs, "Composing the figure") {}

        std::filesystem::path path;
        Task<FigurePage> page;
    };

    // Wraps `work` so that it runs with a synchronous workbench of its own, unless `path` is one of the inputs.
    template <class Work>
    auto on_own_bench(const std::filesystem::path& path, const Work& work) const;
    void draw_composed_figures();
    void write(const std::filesystem::path& path, const std::function<std::string(Progress&)>& work);

    Workbench& bench_;
    const Settings& settings_;
    Notices& notices_;
    std::vector<std::filesystem::path> inputs_;
    std::list<Task<std::string>> writing_;  // each gives the news of its file
    std::list<PendingFigure> composing_;
    int screenshots_ = 0;
};

}  // namespace cleave
