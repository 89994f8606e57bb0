#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "export/output_file.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "scene/exports.hpp"
#include "scene/scene.hpp"

namespace cleave {

void render_command(const Request& request) {
    Batch batch(request, kPictureExtensions);
    OutputFile file(request.output);
    const OffscreenContext context;
    Scene scene(batch.bench());
    Renderer renderer;
    renderer.draw(scene.frame(batch.settings()));
    file.write(encode_png(renderer.picture()));
    file.commit();
    batch.finish();
}

}  // namespace cleave
