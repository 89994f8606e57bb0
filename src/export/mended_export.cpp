#include "export/mended_export.hpp"

#include "export/exports.hpp"
#include "report/number_text.hpp"
#include "writers/obj_files.hpp"

namespace cleave {

std::string MendSummary::sentence() const {
    return count_text(triangles, "triangle") + " paint " + percent_text(wrong_after) + " of pixels wrongly; " +
           count_text(triangles_before) + " painted " + percent_text(wrong_before) + ".";
}

MendSummary export_mended(const std::filesystem::path& path, const MendPlan& plan, double growth, Progress& progress) {
    check_output(path, kMendedExtensions, *plan.model);
    // It is opened first, so that a path that cannot be written is reported before the long search.
    OutputFile file(path);

    Progress mending(&progress, 0, 0.9F);
    Progress before(&progress, 0.9F, 0.95F);
    Progress after(&progress, 0.95F, 1);
    const MendedSort mended = mend_sort(plan, growth, mending);
    const OrderSource result = mended.source(growth);
    const MendSummary summary{plan.model->mesh.triangles.size(), result.surface().size(),
                              mended.wrong_share(mended.source(1), before), mended.wrong_share(result, after)};
    write_mesh_obj(file, path, result.surface(), plan.model->files);
    return summary;
}

}  // namespace cleave
