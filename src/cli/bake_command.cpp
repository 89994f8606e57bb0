#include <fmt/format.h>

#include <algorithm>

#include "bake/bake_model.hpp"
#include "bake/sets_file.hpp"
#include "camera/vantage.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace cleave {

void bake_command(const Request& request) {
    Batch batch(request, kSetsExtensions, Batch::Survey::always);
    const Settings& settings = batch.settings();
    const Shared<Model> model = batch.bench().model();
    if (settings.ortho) throw UsageError("sets serve perspective cameras only, so --ortho cannot measure them");
    const std::vector<Camera> cameras = batch.cameras_or(measuring_cameras(*model, settings));
    const Shared<BakedSets> baked =
        batch.watched("Baking", [&](Progress& progress) { return bake_model(model, settings, cameras, progress); });
    write_sets(request.output, *model, *baked);

    IgnoredFlags& flags = batch.flags();
    flags.use({"back-faces", "eye-height", "tree"});
    flags.use(settings.tree->group);
    flags.ignore({"eye", "target", "frozen-eye", "frozen-target"}, "bake places its own cameras");
    batch.finish();
    for (const std::string& advice : sets_advice(*model, settings, *baked)) print_warning(advice);
    const auto in_no_cell = [&](const Camera& camera) { return !kept_by(baked->sets, camera).cell; };
    if (const auto count = std::ranges::count_if(cameras, in_no_cell);
        count > 0 && level_of(*model, settings).is_level()) {
        print_warning(
            fmt::format("{} of the {} measuring cameras are in no view cell, so they keep everything and lose nothing",
                        count, cameras.size()));
    }
    print_report(sets_record(*baked), request.json);
    if (!request.json)
        print_result("The sets are sampled. The wrong pixels are from cameras that were not used for baking.\n");
}

}  // namespace cleave
