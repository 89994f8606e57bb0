#include "cli/batch.hpp"

#include "bake/sets_file.hpp"
#include "export/exports.hpp"
#include "report/number_text.hpp"
#include "settings/all_settings.hpp"
#include "workbench/open_model.hpp"
#include "writers/output_file.hpp"

namespace cleave {

namespace {

std::vector<std::filesystem::path> named_inputs(const Request& request, const View& view) {
    return {view.model, view_file_of(request), request.rays, request.spheres, request.path, request.sets};
}

// Checks the output paths as far as possible before the model is loaded.
void check_outputs(const Request& request, const View& view) {
    namespace fs = std::filesystem;
    const std::vector<fs::path> inputs = named_inputs(request, view);
    if (!request.makes_frames) refuse_to_overwrite(request.output, inputs);
    refuse_to_overwrite(request.save_path, inputs);
    if (!request.save_view.empty()) check_view_target(request.save_view);

    const std::array<std::pair<std::string, std::string>, 3> outputs{
        {{"--output", request.output}, {"--save-view", request.save_view}, {"--save-path", request.save_path}}};
    std::map<fs::path, std::string> flags_by_file;
    for (const auto& [flag, file] : outputs) {
        if (file.empty()) continue;
        const auto [earlier, is_new] = flags_by_file.emplace(fs::weakly_canonical(fs::absolute(file)), flag);
        if (!is_new) throw UsageError(earlier->second + " and " + flag + " name the same file");
        if (!request.makes_frames || file != request.output) OutputFile::check_possible(file);
    }
}

std::optional<CameraSource> camera_source_of(const Request& request) {
    if (!request.has_many_cameras()) return std::nullopt;
    if (request.path.empty()) {
        CameraSource source{.from = request.from.value_or(ViewsFrom::outside)};
        if (request.views > 0) source.count = request.views;
        return source;
    }
    if (request.views > 0 || request.from) throw UsageError("give --path, or --views and --from, but not both");
    return CameraSource{share(read_path(request.path, print_warning))};
}

void ignore_unused_heights(IgnoredFlags& flags, const Settings& settings) {
    const bool inside = settings.vantage == Vantage::inside;
    const bool cutaway = settings.vantage == Vantage::cutaway;
    const bool observed = info_of(settings.workspace).has_observer || settings.frozen.eye;
    if (!cutaway && !(inside && observed)) flags.ignore({"cut-height"}, "this --vantage shows no cutaway");
    if (settings.section != SectionAxis::none && !info_of(settings.workspace).has_observer)
        flags.ignore({"cut-height"}, "--section takes the place of that cut");
    if (!inside && !(cutaway && settings.workspace == Workspace::impacts))
        flags.ignore({"eye-height"}, "--vantage is not inside");
}

}  // namespace

Batch::Batch(const Request& request, std::span<const std::string_view> extensions, Survey survey)
    : request_(request), view_(view_of(request)), flags_(*request.command, view_.settings) {
    if (!extensions.empty()) {
        if (const auto cause = unknown_extension(request.output, extensions)) throw UsageError(*cause);
    }
    check_outputs(request, view_);
    camera_source_ = camera_source_of(request);
    const bool surveyed =
        survey == Survey::always || settings().vantage != Vantage::outside || request.from == ViewsFrom::inside;
    bench_.set_model(watched("Loading", [&](Progress& progress) {
        return surveyed ? open_surveyed_model(view_.model, progress) : open_model(view_.model, progress);
    }));
    ignore_unused_heights(flags_, settings());
    if (!request.makes_frames) protect_inputs(request.output);
    refuse_to_overwrite(request.save_view, model().files);
    refuse_to_overwrite(request.save_path, model().files);
    for (const std::string& warning : model().warnings) print_warning(warning);
    bench_.update(settings());
    load_sets();
    if (!camera_source_) return;
    const std::string placed = camera_source_->path ? "--path gives the cameras" : "--views places its own cameras";
    flags_.ignore({"eye", "target", "frozen-eye", "frozen-target"}, placed);
    if (camera_source_->stands_on_floors()) {
        flags_.use({"eye-height"});
    } else if (!camera_source_->path) {
        flags_.ignore({"near", "far"}, placed);
    }
}

void Batch::protect_inputs(const std::filesystem::path& output) const {
    refuse_to_overwrite(output, named_inputs(request_, view_));
    refuse_to_overwrite(output, model().files);
}

std::vector<Camera> Batch::cameras(const Camera& single) {
    std::vector<Camera> found = *watched("Placing cameras", [&](Progress& progress) {
        return camera_source_ ? cameras_from(*camera_source_, bench_.model(), settings(), progress)
                              : std::vector{single};
    });
    if (camera_source_ && !camera_source_->path && found.size() < camera_source_->count)
        print_warning("only " + count_text(found.size(), "place") + " to stand could be found");
    used_cameras_ = path_through(model(), found);
    return found;
}

std::vector<Camera> Batch::cameras_or(const CameraSource& usual) {
    if (!camera_source_) camera_source_ = usual;
    if (!camera_source_->path && !request_.from) camera_source_->from = usual.from;
    if (camera_source_->stands_on_floors()) flags_.use({"near", "far"});
    return cameras(Camera{});
}

void Batch::check_selection(const Settings& settings) {
    if (settings.select.empty()) return;
    const Shared<Tree> tree = bench_.tree(settings);
    if (tree->nodes().path_to(tree->follow(settings.select)) != settings.select)
        print_warning("--select names a node that this tree lacks, so its nearest ancestor is selected");
}

void Batch::load_sets() {
    if (request_.sets.empty()) return flags_.ignore({"use-sets", "cell-map", "mark-lost"}, "no --sets are given");
    bench_.set_sets(
        watched("Reading sets", [&](Progress& progress) { return read_sets(request_.sets, model(), &progress); }));
    flags_.use({"use-sets"});
    if (!settings().use_sets) {
        print_warning("--sets is ignored: --no-use-sets turns them off");
    } else if (settings().ortho) {
        print_warning("--sets hide nothing from an orthographic camera, which is in no cell");
    }
}

void Batch::finish() {
    for (const TreeType* type : tree_types()) {
        if (!bench_.has_built(*type))
            flags_.ignore(type->group, "no " + std::string(type->noun) + " is built with these settings");
    }
    if (!bench_.has_built(*settings().tree))
        flags_.ignore({"tree"}, "no " + std::string(settings().tree->noun) + " is built with these settings");
    if (bench_.has_joined_polygons()) flags_.use({"max-corners", "plane-thickness"});
    if (!bench_.has_used_table()) flags_.ignore(kTableGroup, "no ordering table is used; see --order");
    for (const std::string& warning : flags_.warnings(request_)) print_warning(warning);
    for (const std::string& warning : bench_.warnings()) print_warning(warning);
    if (!request_.save_view.empty()) write_view(request_.save_view, view_);
    if (!request_.save_path.empty()) write_path(request_.save_path, used_cameras_);
}

}  // namespace cleave
