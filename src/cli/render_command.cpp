#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bake/bake_model.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "cli/animation.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "export/exports.hpp"
#include "export/vector_figure.hpp"
#include "figure/figure_page.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "settings/all_settings.hpp"
#include "workspaces/pictures.hpp"
#include "writers/output_file.hpp"

namespace cleave {
namespace {

// Writes one figure after another. Whatever they have in common, such as a tree or a texture, is made only once.
class FigureWriter {
public:
    FigureWriter(Workbench& bench, bool as_vectors, const Shared<CameraPath>& path)
        : bench_(bench), pictures_(bench), as_vectors_(as_vectors) {
        pictures_.set_path(path);
    }

    void write(const std::filesystem::path& name, const Settings& settings, Progress& progress) {
        OutputFile file(name);
        if (!as_vectors_ && !context_) {
            context_.emplace();
            renderer_.emplace();
        }
        bench_.update(settings);
        const FigurePage page = compose_figure(pictures_, settings);
        if (as_vectors_) {
            write_vector_figure(file, page.frame, page.drawings, page.settings, &progress);
        } else {
            const std::string bytes = encode_figure(page, render_picture(*renderer_, page));
            file.write(bytes);
            png_hashes_.insert(std::hash<std::string>()(bytes));
            if (const auto warning = missing_text_warning(page)) warnings_.insert(*warning);
        }
        file.commit();
        has_diagram_ |= page.frame.diagram != nullptr;
        for (const std::string& warning : bench_.warnings()) warnings_.insert(warning);
    }

    bool has_diagram() const { return has_diagram_; }
    bool wrote_one_picture() const { return png_hashes_.size() == 1; }

    // Batch::finish() prints those of the last trees, so they are left out here.
    void print_warnings() {
        for (const std::string& warning : bench_.warnings()) warnings_.erase(warning);
        for (const std::string& warning : warnings_) print_warning(warning);
    }

private:
    Workbench& bench_;
    std::optional<OffscreenContext> context_;
    std::optional<Renderer> renderer_;
    Pictures pictures_;
    bool as_vectors_;
    bool has_diagram_ = false;
    std::set<std::string> warnings_;
    std::set<std::size_t> png_hashes_;
};

// A swept setting counts as a flag, so that it gets the same warning if it has no effect.
Request with_first_step(Request request) {
    const std::optional<Sweep>& sweep = request.sweep;
    if (!sweep) return request;
    const auto is_swept = [&](const auto& flag) { return flag.first == sweep->name; };
    if (std::erase_if(request.flags, is_swept) > 0)
        print_warning(fmt::format("--{} is ignored: --sweep steps it", sweep->name));
    request.flags.emplace_back(sweep->name, sweep->values[0]);
    return request;
}

void write_frames(Batch& batch, FigureWriter& writer, const Animation& animation, const std::string& output) {
    const std::size_t count = animation.frame_count();
    for (std::size_t frame = 0; frame < count; ++frame) batch.protect_inputs(frame_file_name(output, frame, count));
    batch.watched("Drawing frames", [&](Progress& progress) {
        for (std::size_t frame = 0; frame < count; ++frame) {
            progress.report(frame, count);
            Progress within(&progress, 0, 0);
            writer.write(frame_file_name(output, frame, count), animation.settings_at(frame), within);
        }
        return count;
    });
    if (count > 1 && writer.wrote_one_picture()) print_warning("all the frames are the same");
    const std::filesystem::path next = frame_file_name(output, count, count);
    std::error_code ignored;
    if (std::filesystem::exists(next, ignored))
        print_warning(printable(next.string()) +
                      " already exists, and a video encoder would take it for the next frame");
}

void note_unused_figure_flags(IgnoredFlags& flags, const Settings& settings, bool has_diagram) {
    if (!settings.lines) flags.ignore({"crease-angle"}, "it is for --lines");
    if (settings.lines) flags.ignore({"colour", "opacity", "mark-wrong", "mark-lost"}, "a line drawing has no fills");
    if (!has_diagram) flags.ignore({"diagram"}, "only a small BSP in the Draw order workspace has one");
    if (!settings.labels && !settings.build_step) flags.ignore({"diagram"}, "it is drawn only with --labels");
    if (settings.background == Background::white && settings.theme == Theme::dark)
        flags.ignore({"theme"}, "a white background takes the light theme's colours");
    if (settings.section == SectionAxis::none) flags.ignore({"section-at", "section-flip"}, "there is no --section");
    if (settings.workspace == Workspace::draw_order)
        flags.ignore({"order"}, "the Draw order workspace has --left-order and --right-order");
    if (settings.workspace != Workspace::tree && settings.workspace != Workspace::culling)
        flags.ignore({"cells", "order"}, "only the Tree and Culling workspaces use it");
    if (settings.colour != Colouring::cost) flags.ignore({"cost-scale"}, "it is for --colour cost");
    if (settings.select.empty()) flags.ignore({"isolate"}, "there is no --select");
    // The Draw order workspace marks the plane of a selected node too.
    if (settings.workspace == Workspace::draw_order) flags.use({"select"});
    if (!info_of(settings.workspace).has_observer) flags.use({"frozen-eye", "frozen-target"});
}

void warn_of_unused_sets(Workbench& bench, const Settings& settings) {
    const Shared<BakedSets> baked = bench.sets(settings);
    if (!baked) return;
    if (settings.workspace != Workspace::tree && settings.workspace != Workspace::culling) {
        print_warning("--sets is ignored: only the Tree and Culling workspaces cull with sets");
    } else if (settings.vantage == Vantage::cutaway &&
               (settings.workspace == Workspace::culling || !settings.frozen.eye)) {
        print_warning("--sets is ignored: a cutaway shows what walls hide");
    } else if (const auto mismatch = back_face_mismatch(*baked, settings)) {
        print_warning(*mismatch);
    }
}

}  // namespace

void render_command(const Request& request) {
    const Request stepped = with_first_step(request);
    Batch batch(stepped, kPictureExtensions);
    const bool as_vectors = extension_of(stepped.output) == ".svg";
    if (batch.settings().lines && !as_vectors)
        throw UsageError("a line drawing is an SVG; give -o a name that ends in .svg, or give --no-lines");

    const Shared<CameraPath> path = batch.camera_source() ? batch.camera_source()->path : nullptr;
    FigureWriter writer(batch.bench(), as_vectors, path);
    Settings last = batch.settings();
    if (stepped.makes_frames) {
        const Animation animation(batch.settings(), stepped.sweep, path);
        write_frames(batch, writer, animation, stepped.output);
        last = animation.settings_at(animation.frame_count() - 1);
    } else {
        batch.watched("Drawing", [&](Progress& progress) {
            writer.write(stepped.output, last, progress);
            return true;
        });
    }
    writer.print_warnings();
    note_unused_figure_flags(batch.flags(), last, writer.has_diagram());
    if (last.workspace == Workspace::tree) batch.check_selection(last);
    warn_of_unused_sets(batch.bench(), last);
    batch.finish();
}

}  // namespace cleave
