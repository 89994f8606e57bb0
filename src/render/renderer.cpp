#include "render/renderer.hpp"

#include <algorithm>

#include "cleave/support/error.hpp"
#include "render/canvas.hpp"
#include "render/model_renderer.hpp"
#include "render/sketch_renderer.hpp"

namespace cleave {
namespace {

constexpr int kSamples = 4;
// A larger picture is not multisampled, which would take gigabytes.
constexpr std::int64_t kMostSampledPixels = 20'000'000;

void copy_picture(glm::ivec2 size, glm::ivec2 to) {
    glBlitFramebuffer(0, 0, size.x, size.y, to.x, to.y, to.x + size.x, to.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

struct Renderer::Parts {
    ModelRenderer models;
    SketchRenderer sketches;
    Program screen{"screen"};
    GlObject no_attributes{GlKind::vertex_array};
    UploadCache<GlObject> images;
    glm::ivec2 size{0};
    std::optional<Canvas> sampled;
    std::optional<Canvas> resolved;

    void resize(glm::ivec2 wanted) {
        if (size == wanted) return;
        size = glm::ivec2(0);
        const bool huge = std::int64_t{wanted.x} * wanted.y > kMostSampledPixels;
        sampled.emplace(wanted, huge ? 0 : std::min(kSamples, gl_limit(GL_MAX_SAMPLES)), true);
        resolved.emplace(wanted, 0, false);
        size = wanted;
    }

    // With the image or, if there is none, the background.
    void cover(const Shared<Image>& image, const Palette& palette) {
        screen.use();
        screen.set("has_image", image != nullptr);
        screen.set("top", unit_colour(palette.background_top));
        screen.set("bottom", unit_colour(palette.background_bottom));
        if (image) glBindTexture(GL_TEXTURE_2D, images.get(image, upload_image).id());
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(no_attributes.id());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, float pixel_scale) {
    Parts& parts = *parts_;
    parts.models.drop_dead();
    parts.sketches.drop_dead();
    parts.images.drop_dead();
    glDisable(GL_SCISSOR_TEST);
    parts.resize(frame.size);
    parts.sampled->bind(GL_FRAMEBUFFER);

    const Palette& palette = palette_of(frame.theme);
    const glm::vec4 divider = glm::mix(unit_colour(palette.background_bottom), unit_colour(palette.faint), 0.4F);
    glClearColor(divider.r, divider.g, divider.b, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    for (const Pane& pane : frame.panes) {
        const PaneView view(pane, pixel_scale);
        glViewport(pane.left, 0, pane.size.x, pane.size.y);
        parts.cover(nullptr, palette);
        for (const ModelLayer& layer : pane.models) parts.models.draw(layer, view, palette);
        if (pane.overlay) parts.cover(pane.overlay, palette);
        for (const SketchLayer& layer : pane.sketches) parts.sketches.draw(layer, view);
    }
    parts.resolved->bind(GL_DRAW_FRAMEBUFFER);
    copy_picture(frame.size, {0, 0});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (glGetError() == GL_OUT_OF_MEMORY) throw Error("the OpenGL driver is out of memory");
}

void Renderer::show(glm::ivec2 corner) const {
    if (parts_->size.x == 0) return;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    parts_->resolved->bind(GL_READ_FRAMEBUFFER);
    copy_picture(parts_->size, corner);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Renderer::picture() const {
    parts_->resolved->bind(GL_READ_FRAMEBUFFER);
    return read_pixels({0, 0}, parts_->size);
}

Image read_pixels(glm::ivec2 corner, glm::ivec2 size) {
    Image image = Image::filled(size, Colour(0));
    glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    }
    return image;
}

}  // namespace cleave
