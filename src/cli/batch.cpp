#include "cli/batch.hpp"

#include "export/output_file.hpp"
#include "scene/exports.hpp"

namespace cleave {

Batch::Batch(const Request& request, std::span<const std::string_view> extensions)
    : request_(request), view_(view_of(request)) {
    if (!extensions.empty()) {
        if (const auto cause = unknown_extension(request.output, extensions)) throw UsageError(*cause);
    }
    for (const std::string& output : {request.output, request.save_view}) {
        for (const std::string& input : {view_.model, request.rays, request.spheres}) {
            if (!output.empty() && !input.empty()) refuse_to_overwrite(output, input);
        }
    }
    if (!request.output.empty()) {
        for (const std::string& view_file : {request.view_file, request.model})
            refuse_to_overwrite(request.output, view_file);
        const auto place = [](const std::string& path) {
            return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
        };
        if (!request.save_view.empty() && place(request.output) == place(request.save_view)) {
            throw UsageError("--output and --save-view name the same file");
        }
    }
    bench_.set_model(watched("Loading", [&](Progress& progress) { return open_model(view_.model, progress); }));
    for (const std::string& warning : model().warnings) print_warning(warning);
    bench_.update(settings());
}

void Batch::finish() {
    for (const std::string& warning : bench_.warnings()) print_warning(warning);
    if (!request_.save_view.empty()) write_view(request_.save_view, view_);
}

}  // namespace cleave
