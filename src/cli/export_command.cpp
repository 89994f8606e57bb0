#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "cleave/text/ascii.hpp"
#include "cleave/text/blanks.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "export/compact_export.hpp"
#include "export/exports.hpp"

namespace cleave {
namespace {

struct AttributeName {
    std::string_view name;
    bool CompactAttributes::*wanted;
};

constexpr std::array<AttributeName, 3> kAttributeNames{{{"uvs", &CompactAttributes::uvs},
                                                        {"normals", &CompactAttributes::normals},
                                                        {"colours", &CompactAttributes::colours}}};

CompactAttributes parse_attributes(const std::string& typed) {
    if (typed.empty()) return {};
    CompactAttributes attributes{false, false, false};
    const std::string text = lower_case(typed);
    if (text == "none") return attributes;
    std::istringstream names(text + ',');
    for (std::string name; std::getline(names, name, ',');) {
        // NOLINTNEXTLINE(readability-qualified-auto): under MSVC, an array's iterator is no pointer.
        const auto known = std::ranges::find(kAttributeNames, trimmed(name), &AttributeName::name);
        if (known == kAttributeNames.end())
            throw UsageError(
                fmt::format("--attributes takes none, or any of uvs,normals,colours, not '{}'", printable(typed)));
        attributes.*known->wanted = true;
    }
    return attributes;
}

void export_compact_command(const Request& request) {
    const CompactAttributes wanted = parse_attributes(request.attributes);
    Batch batch(request, kHeaderExtensions);
    const Shared<Tree> tree = batch.bench().tree(batch.settings());
    const Shared<CompactSummary> summary = batch.watched("Rounding", [&](Progress& progress) {
        return export_compact(request.output, *tree, batch.settings(), wanted, batch.camera_source(), progress);
    });
    for (const auto& [name, member] : kAttributeNames) {
        if (!request.attributes.empty() && wanted.*member && !(summary->attributes.*member))
            print_warning(
                fmt::format("{}: it has no {}, so the header has none", printable(batch.model().source), name));
    }
    batch.flags().use(
        {"eye", "target", "up", "up-axis", "fov", "near", "far", "ortho", "size", "vantage", "back-faces"});
    if (batch.settings().vantage == Vantage::inside) batch.flags().use({"eye-height"});
    batch.finish();
    print_report(summary->record(), request.json);
}

}  // namespace

void export_command(const Request& request) {
    if (request.compact) return export_compact_command(request);
    if (!request.attributes.empty()) throw UsageError("--attributes needs --compact");
    if (request.has_many_cameras())
        throw UsageError("--path, --views and --from need --compact, whose rounding they measure");
    if (request.json)
        throw UsageError("--json needs --compact, which reports on its rounding; for the tree, use -o FILE.json");
    Batch batch(request, kTreeExtensions);
    export_tree(request.output, batch.bench(), batch.settings());
    if (extension_of(request.output) == ".obj") {
        if (batch.settings().cells == Cells::none) print_warning("--cells none is ignored: the file holds the leaves");
        batch.flags().use({"cells", "all-cells", "depth-range", "select", "isolate"});
        const Settings& settings = batch.settings();
        if (settings.isolate) batch.check_selection(settings);
        if (request.has_flag("select") && !settings.isolate) print_warning("--select is ignored: it needs --isolate");
        if (request.has_flag("isolate") && settings.isolate && settings.select.empty())
            print_warning("--isolate is ignored: there is no --select");
    }
    batch.finish();
}

}  // namespace cleave
