#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "scene/exports.hpp"

namespace cleave {

void export_command(const Request& request) {
    Batch batch(request, kTreeExtensions);
    export_tree(request.output, batch.bench(), batch.settings());
    batch.finish();
}

}  // namespace cleave
